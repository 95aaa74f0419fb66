//! The eight nights: candles, tops, the tally and the champion.

use std::time::Duration;

use super::*;
use crate::driver::Area;

/// From the set-up or the end page: the starter takes a pot, and the table stops.
fn win(app: &Parlor, spin_off: [&str; 2]) {
    app.tap(if app.can_tap("Play again") { "Play again" } else { "Start the game" });
    enter(app, &spin_off);
    enter(app, &["Gimel"]);
    app.tap_each(&["Pause", "End the game now"]);
}

fn pass_days(app: &Parlor, days: u64) {
    app.device.date.set(app.device.date.get() + Duration::from_secs(days * 24 * 3600));
}

#[test]
fn the_menorah_has_the_night_s_candles_at_the_right_and_lights_the_newest_first() {
    let device = device_at("2026-12-06T17");
    device.put("settings.json", r#"{"version": 1}"#);
    let app = Parlor::start_on(device, PHONE);
    app.expect("The third night of Chanukah");
    app.tap_each(&["Dreidel", "Eight nights"]);
    let menorah = app.all("Menorah").remove(0);
    let drawings = || {
        Vec::from_iter(
            menorah
                .query_descendants()
                .match_inherits("Drawing")
                .find_all()
                .iter()
                .skip(1)
                .map(|drawing| Area::of(drawing).left),
        )
    };
    let candles = drawings();
    assert!(candles.len() == 3 && candles.iter().all(|&left| left > Area::of(&menorah).centre().x));
    app.wait(300);
    assert_eq!(drawings(), [candles[0], candles[1], candles[2], candles[2]]);
    assert!(candles[2] < candles[1]);
    app.wait(600);
    assert_eq!(drawings().len(), 6);
}

#[test]
fn the_wait_ends_while_the_app_is_open() {
    let app = set_up(device_at("2026-12-02T16"), json!({}));
    app.expect("2 days until Chanukah");
    pass_days(&app, 2);
    app.wait(61_000);
    app.expect("The first night of Chanukah");
}

#[test]
fn a_chanukah_has_a_tally_new_tops_and_a_champion_whose_picture_is_saved() {
    let mut app =
        set_up(device_at("2026-12-05T18"), json!({"players": players(2), "real_top": true}));
    win(&app, ["Nun", "Hey"]);
    win(&app, ["Hey", "Nun"]);
    app.tap("Undo");
    assert_eq!(app.device.json(CHRONICLE)["games"].as_array().unwrap().len(), 1);
    app.tap_each(&["Pause", "End the game now"]);
    win(&app, ["Hey", "Nun"]);
    app.kill_and_restart();
    app.tap_each(&["Dreidel", "Eight nights"]);
    app.expect("In the lead: Ben");
    app.expect("Ben: Games: 3 · Wins: 2 · Gimels: 2 · Biggest pot: 2");
    app.tap("Silver");
    assert!(!app.can_tap("Glass") && !app.can_tap("Night 3") && !app.can_tap("Save as a picture"));
    assert_eq!(app.device.json(CHOICES)["look"], 2);

    pass_days(&app, 30);
    app.tap_each(&["Back", "Eight nights", "Save as a picture"]);
    app.expect("The dreidel champion\nBen");
    app.wait_until(|app| !app.device.saved_files.borrow().is_empty());
    let (name, png) = app.device.saved_files.take().remove(0);
    if let Some(folder) = std::env::var_os("PARLOR_SHOTS") {
        std::fs::write(std::path::Path::new(&folder).join("dreidel-champion.png"), &png).unwrap();
    }
    let picture = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    assert_eq!((&*name, picture.info().size()), ("Dreidel champion 2027-01-04.png", (1080, 1080)));
}

#[test]
fn a_game_of_version_1_that_is_finished_now_counts() {
    let mut app = Parlor::start_on(still_device(), PHONE);
    continue_after(&mut app, 2, "g");
    app.tap_each(&["Pause", "End the game now", "End the game", "Eight nights"]);
    app.expect("Eight evenings from 2026-11-10");
    app.expect("Ana: Games: 1 · Wins: 1");
}

#[test]
fn somebody_who_leaves_and_comes_back_has_played_one_game() {
    let app = real_game(json!({"players": players(3)}));
    enter(&app, &["Nun"]);
    app.tap_each(&[
        "Pause",
        "Join or leave",
        "Let Ana leave",
        "Pause",
        "Join or leave",
        "Add a player",
    ]);
    relatives::add(&app, "Ana");
    app.tap_each(&["Pause", "End the game now", "Eight nights"]);
    app.expect("Ana: Games: 1 · Wins: 1");
}
