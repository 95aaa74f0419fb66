//! Durak between people: two Parlors through real sockets, and several people at one device.

use games::durak::{Move, Rules, Seat};
use serde_json::json;

use super::{AtTable, SAVE, easy_move, reached, save_of, spoken};
use crate::driver::{DESKTOP, Device, PHONE, Parlor, Phone, Relay, Way, label_of};

/// A host with a deck of 20, which makes for short games.
fn host(relay: Option<&Relay>) -> Parlor {
    let host = Parlor::start(DESKTOP);
    relay.into_iter().for_each(|relay| host.use_relay(relay));
    host.tap_each(&["Durak", "Play with friends", "Choose the table", "20 cards", "Easy", "OK"]);
    host.fill("Your name", "Hana");
    host
}

fn seat_guest(host: &Parlor, way: &Way, name: &str) -> Parlor {
    let guest = Parlor::start_as_guest(PHONE, way);
    guest.await_text("Your name");
    guest.fill("Your name", name);
    host.await_text(name);
    guest
}

fn go_back_in(guest: &Parlor) {
    guest.tap("Join a game");
    guest.tap_starting("Go back to room");
}

/// Whether `app` shows exactly the cards of `seat` in the hand.
fn holds(app: &Parlor, host: &Parlor, seat: Seat) -> bool {
    let mut held = Vec::from_iter(app.hand().iter().map(label_of));
    let mut dealt = Vec::from_iter(host.game().state().position().hand(seat).iter().map(spoken));
    held.sort();
    dealt.sort();
    held == dealt
}

/// Plays until the game has `moves` moves or is over. Seats beyond `players` are computers'.
fn play(players: &[&Parlor], moves: usize) {
    let host = players[0];
    loop {
        let game = host.game();
        let (position, played) = (*game.state().position(), game.actions().len());
        let Some(seat) = position.to_move().filter(|_| played < moves) else { return };
        if let Some(app) = players.get(seat).filter(|_| position.legal_moves() != [Move::Pass]) {
            let asks = ["You attack ", "Beat ", "You cannot beat", "dd a card, or press Done"];
            let is_asked =
                |app: &Parlor| asks.iter().any(|ask| app.sees(ask)) && !app.sees("Trying again");
            app.await_others(|app| {
                holds(app, host, seat) && is_asked(app) && !app.sees("Connecting")
            });
            app.wait(500);
            app.make(easy_move(&game));
        }
        host.await_others(|host| host.game().actions().len() > played);
    }
}

#[test]
fn two_parlors_play_a_game_through_drops_and_restarts_and_both_keep_it() {
    let relay = Relay::start(0);
    let (port, mut host) = (relay.port(), host(Some(&relay)));
    let way = host.invite();
    let mut guest = seat_guest(&host, &way, "Gil");
    guest.tap("Allow hints and undo");
    host.await_text("for hints and undo");
    host.tap("Deal");
    guest.await_text("Hana, 6 cards");
    assert!(!host.sees("Hint") && !guest.sees("Undo"), "only one of the two agreed");
    assert_eq!(host.device.json(SAVE)["notes"]["deal"], json!(null));
    play(&[&host, &guest], 4);

    guest.kill_and_restart();
    host.await_text("away");
    go_back_in(&guest);
    play(&[&host, &guest], 8);

    drop(relay);
    guest.await_text("The connection is lost");
    let _relay = Relay::start(port);
    host.await_others(|host| !host.sees("away") && !host.sees("Trying again"));
    play(&[&host, &guest], 12);

    host.kill_and_restart();
    guest.await_text("Waiting for the host");
    assert!(
        !host.device.files().iter().any(|file| file.starts_with("durak/logs/")),
        "a log shows the hands"
    );
    host.tap("Continue Durak");
    guest.await_others(|guest| !guest.sees("Waiting for the host"));
    play(&[&host, &guest], usize::MAX);

    guest.await_text("The host may deal again.");
    host.await_others(|host| host.can_tap("Rematch"));
    let ([games, wins, _, ties, losses], theirs) = (host.figures(), guest.figures());
    assert_eq!((games, theirs), (1, [1, losses, 0, ties, wins]));
    guest.tap("Log");
    guest.expect("Hana holds");
    guest.tap_each(&["Back", "Result", "Review"]);
    guest.expect("Bout 1");
    host.tap("Rematch");
    guest.await_others(|guest| guest.hand().len() == 6 && guest.can_tap("Options"));

    guest.restart();
    guest.tap_each(&["Durak", "Statistics"]);
    guest.expect("With friends");
    guest.tap_each(&["Back", "Past games"]);
    guest.expect("1 opponent · With friends · 20 cards");
}

#[test]
fn the_table_waits_for_a_guest_until_a_computer_stands_in_and_gives_the_seat_back() {
    let host = host(None);
    host.tap("More: Opponents");
    let way = host.invite();
    let guest = seat_guest(&host, &way, "Gil");
    host.tap("Deal");
    guest.await_text("Boris, 6 cards");
    guest.back();
    while host.game().state().position().to_move() != Some(1) {
        play(&[&host], host.game().actions().len() + 1);
    }
    host.await_text("Waiting for Gil to come back");
    let waited_at = host.game().actions().len();
    host.wait(10_000);
    assert_eq!(host.game().actions().len(), waited_at);

    // Somebody else with the code gets no seat, no card and no move.
    let stranger = Phone::dial(&way, 99);
    host.await_others(|_| stranger.all("sitters").is_array());
    stranger.ask(json!({ "sit": { "name": "Gil", "agrees": true } }));
    for revision in 0..20 {
        stranger.ask(json!({ "deed": { "play": { "revision": revision, "action": easy_move(&host.game()) } } }));
    }
    stranger.ask(json!({ "sit": { "name": "Eve", "agrees": true } }));
    host.await_others(|_| stranger.all("sitters/3/name") == "Eve");
    assert_eq!((stranger.own("game"), host.game().actions().len()), (json!(null), waited_at));

    host.tap_each(&["Stand in", "Options"]);
    host.await_others(|host| host.game().actions().len() > waited_at);
    guest.tap_starting("Go back to room");
    guest.await_others(|guest| holds(guest, &host, 1));
    assert_eq!(
        host.device.json(SAVE)["notes"]["company"]["people"][1]["has_stand_in"],
        json!(null)
    );

    host.tap_each(&["Give up", "End the game"]);
    guest.await_text("The host ended the game");
    assert_eq!((host.figures(), guest.figures()), ([1, 0, 0, 0, 1], [0; 5]));
}

#[test]
fn a_table_that_agrees_has_hints_and_undo_and_a_lost_seat_can_be_given_to_another_device() {
    let host = host(None);
    let way = host.invite();
    let guest = seat_guest(&host, &way, "Gil");
    [&host, &guest].into_iter().for_each(|app| app.tap("Allow hints and undo"));
    host.await_text("Everybody agrees");
    host.tap("Deal");
    let mover = || host.game().state().position().to_move();
    while mover() != Some(1) {
        play(&[&host, &guest], host.game().actions().len() + 1);
    }
    let before = host.game().actions().len();
    guest.await_others(|guest| guest.can_tap("Hint"));
    guest.tap("Hint");
    guest.await_text("Your chances");
    play(&[&host, &guest], before + 1);
    guest.await_others(|guest| guest.can_tap("Undo"));
    assert!(!host.can_tap("Undo"));
    guest.tap("Undo");
    host.await_others(|host| host.game().actions().len() == before);
    host.expect("Taken back: “Gil");

    drop(guest);
    let spare = Parlor::start_as_guest(PHONE, &way);
    spare.await_text("Waits for a seat");
    host.tap_each(&["Options", "Who is playing"]);
    host.await_others(|host| host.can_tap("Give the seat of Gil"));
    host.tap("Give the seat of Gil");
    spare.await_others(|spare| holds(spare, &host, 1));
}

#[test]
fn people_at_one_device_never_see_each_other_s_hands() {
    let app = host(None);
    app.tap("A person here");
    app.fill("Name of player 2", "Gil");
    app.tap("Deal");
    let mut holder = 0;
    while let Some(seat) = app.game().state().position().to_move() {
        let game = app.game();
        if game.state().position().legal_moves() != [Move::Pass] {
            if std::mem::replace(&mut holder, seat) != seat {
                app.wait_until(|app| {
                    app.sees(["Hand the device to Hana", "Hand the device to Gil"][seat])
                });
                assert!(app.hand().is_empty());
                app.tap("Show my cards");
            }
            app.wait_until(|app| holds(app, app, seat));
            app.wait(1500);
            app.make(easy_move(&game));
        }
        app.wait_until(|app| app.game().actions().len() > game.actions().len());
    }
    app.wait_until(|app| app.can_tap("Rematch"));
    assert!(app.log().contains("Players: Hana, Gil\n") && app.figures()[0] == 1);
}

#[test]
fn an_undo_while_the_device_changes_hands_shows_no_hand() {
    let app = host(None);
    app.tap_each(&["A person here", "Allow hints and undo", "Deal"]);
    app.wait(5000);
    if app.can_tap("Show my cards") {
        app.tap("Show my cards");
        app.wait(1500);
    }
    app.make(easy_move(&app.game()));
    app.tap("Undo");
    assert!(
        app.game().actions().is_empty() && app.hand().is_empty() && app.can_tap("Show my cards")
    );
}

#[test]
fn a_visit_leaves_the_guest_s_own_game_alone_and_either_side_may_end_it() {
    let host = host(None);
    let way = host.invite();
    let own = reached(Rules::default(), |position| position.to_move() == Some(1));
    let device = Device::new();
    device.put(SAVE, save_of(&own).to_string());
    let guest = Parlor::start_on(device, PHONE);
    guest.join(&way);
    guest.await_text("The host will deal");
    guest.wait(5000);
    guest.settle();
    host.tap("Deal");
    guest.await_text("Hana, 6 cards");
    host.tap_each(&["Back", "New game", "End the game"]);
    guest.await_others(|guest| {
        guest.device.files().iter().any(|file| file.starts_with("durak/games/"))
    });

    host.tap_each(&["Back", "Play with friends", "Deal", "Give up"]);
    guest.await_others(|guest| guest.can_tap("Options"));
    guest.tap_each(&["Options", "Who is playing", "Leave the table", "Leave the table"]);
    host.await_others(|host| {
        host.device.json(SAVE)["notes"]["company"]["people"][1]["has_stand_in"] == true
    });
    assert!(guest.can_tap("Continue Durak") && guest.game().actions() == own.actions());
}

#[test]
fn tour() {
    let mut host = host(None);
    host.tap_each(&[
        "Choose the table",
        "36 cards",
        "OK",
        "More: Opponents",
        "More: Opponents",
        "More: Opponents",
    ]);
    let way = host.invite();
    let mut guest = seat_guest(&host, &way, "Александра Вишневская-Ли");
    host.tap("A person here");
    host.stop("durak-friends");
    guest.stop("durak-guest");
    host.tap("Deal");
    guest.await_text("Hana, 6 cards");
    guest.back();
    guest.stop("join");
    host.await_text("away");
    host.stop("durak-company");
    guest.end_tour();
    host.end_tour();
}
