//! A table of several Parlors, through real sockets.

use super::*;
use crate::driver::{Phone, Relay, Way};

pub(super) fn add(guest: &Parlor, name: &str) {
    guest.fill("Name of the new player", name);
    guest.tap("Join the game");
}

pub(super) fn arrive(way: &Way, name: &str) -> Parlor {
    let guest = Parlor::start_on(still_device(), PHONE);
    guest.join(way);
    guest.await_text("Who is joining?");
    add(&guest, name);
    guest
}

/// Whoever has the turn spins, and then both show the same table.
fn take_turn(host: &Parlor, guest: &Parlor) {
    let (played, turn) = (actions(host).len(), saved(host).state().turn().unwrap());
    let (spinner, other) = if turn < 2 { (host, guest) } else { (guest, host) };
    spinner.await_others(|app| app.sees("It is") && app.can_tap(SPIN));
    other.wait(2_000);
    spinner.wait(2_000);
    assert!(!other.can_tap(SPIN));
    spinner.tap(SPIN);
    host.await_others(|host| actions(host).len() > played);
    let table = |app: &Parlor| {
        Vec::from_iter(
            app.texts()
                .into_iter()
                .filter(|text| text.contains("token") || text.starts_with("It is")),
        )
    };
    host.wait(6_000);
    guest.await_others(|guest| table(guest) == table(host));
}

#[test]
fn two_homes_play_one_game_through_restarts_and_both_keep_the_tally() {
    let relay = Relay::start(0);
    let device = still_device();
    device.put(CHOICES, json!({"version": 1, "players": players(2)}).to_string());
    let mut host = Parlor::start_on(device, PHONE);
    host.use_relay(&relay);
    host.tap_each(&["Dreidel", "Relatives far away"]);
    let way = host.invite();
    let mut guest = arrive(&way, "Savta");
    guest.await_text("Remove Savta");
    guest.tap("Add a player");
    add(&guest, "ana");
    guest.await_text("ana 2");
    host.tap_each(&["Start the game", SKIP]);
    guest.await_text("starts!");
    (0..4).for_each(|_| take_turn(&host, &guest));

    guest.kill_and_restart();
    guest.tap("Join a game");
    guest.tap_starting("Go back to room");
    guest.await_text("Savta: ");
    host.kill_and_restart();
    guest.await_text("Waiting for the host");
    assert!(!guest.can_tap(SPIN));
    host.tap("Continue Dreidel");
    guest.await_others(|guest| !guest.sees("Waiting for the host") && !guest.sees("Connecting"));
    (0..4).for_each(|_| take_turn(&host, &guest));

    host.tap_each(&["Pause", "End the game now", "End the game"]);
    guest.await_text("The host may start another game.");
    let scores = |app: &Parlor| app.device.json(CHRONICLE)["games"][0]["scores"].take();
    assert!(scores(&guest) == scores(&host) && scores(&host)[3]["name"] == "ana 2");
    assert!(!guest.device.path(GAME).exists());
    host.tap("Play again");
    guest.await_text("Savta: 9 tokens");
}

#[test]
fn a_latecomer_joins_and_the_host_spins_for_them_while_they_are_away() {
    let host = real_game(json!({"players": players(2)}));
    host.tap_each(&["Pause", "Relatives far away"]);
    let guest = arrive(&host.invite(), "Savta");
    guest.await_text("Savta: 10 tokens");
    host.tap("To the game");
    enter(&host, &["Nun", "Shin"]);
    guest.await_others(|guest| guest.sees("Shin: Ben puts in 1") && guest.can_tap(SPIN));
    assert!(!host.can_tap(SPIN) && !host.can_tap("Nun"));
    host.tap("Pause");
    guest.await_others(|guest| !guest.can_tap(SPIN));
    host.tap("Play on");
    drop(guest);
    host.await_others(|host| host.can_tap(SPIN));
    host.tap(SPIN);
    assert_eq!(saved(&host).state().spins(), 3);
}

#[test]
fn a_guest_spins_and_leaves_only_for_its_own_seats() {
    let host = real_game(json!({"players": players(2)}));
    host.tap_each(&["Pause", "Relatives far away"]);
    let phone = Phone::dial(&host.invite(), 1);
    host.await_others(|_| phone.all("has_room") == true);
    host.tap("To the game");
    phone.ask(json!({"sit": {"name": "x".repeat(900), "emblem": 0}}));
    host.await_others(|_| phone.own("sitters/0") == 2 && phone.all("game/is_paused") == false);
    let spin = || json!({"spin": {"revision": phone.all("game/view/revision"), "flick": {"right": 1e30, "down": 0}}});
    let early = spin();
    phone.ask(spin());
    phone.ask(json!({"leave": {"emblem": 0}}));
    phone.ask(json!({"sit": {"name": "Two", "emblem": 0}}));
    host.await_others(|_| phone.own("sitters/1") == 3);
    assert_eq!(saved(&host).state().spins(), 0);
    assert_eq!(phone.all("sitters/2/name"), "x".repeat(16));

    enter(&host, &["Nun", "Nun"]);
    host.await_others(|_| phone.all("game/view/scene/actions").as_array().unwrap().len() == 6);
    for ask in
        [early, spin(), spin(), json!({"leave": {"emblem": 3}}), json!({"leave": {"emblem": 3}})]
    {
        phone.ask(ask);
    }
    host.await_others(|_| phone.own("sitters") == json!([2]));
    assert_eq!(saved(&host).state().spins(), 3);
}

#[test]
fn one_player_here_is_enough_and_guests_keep_their_seats_while_the_host_is_in_settings() {
    let host = set_up(still_device(), json!({"players": players(2)}));
    host.tap_each(&["Remove Ben", "Start the game"]);
    host.expect("It takes two to play");
    host.tap("Relatives far away");
    let guest = arrive(&host.invite(), "Savta");
    assert!(host.device.awake.get());
    host.await_text("Savta");
    host.tap_each(&["Back", "Back", "Settings", "Back", "Dreidel", "Start the game"]);
    guest.await_text("Savta: 9 tokens");
    assert_eq!(saved(&host).setup().players.len(), 2);
}
