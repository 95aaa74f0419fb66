//! The second click of a pair never acts on what the first one brought up.

use parlor::internal::PickedFile;

use crate::driver::{DESKTOP, PHONE, Parlor, label_of};

#[test]
fn keep_and_play_stops_at_the_set_up() {
    let app = Parlor::start(DESKTOP);
    let bytes = b"Question,A,B,Answer\nOne and one?,2,3,A\n".to_vec();
    app.device.file_to_pick.replace(Some(PickedFile { name: "Sums.csv".into(), bytes }));
    for label in ["Quiz Board", "Add questions", "Open a file"] {
        app.tap(label);
        app.settle();
    }
    app.double_click("Keep and play");
    assert!(app.can_tap("Start the game") && !app.device.path("quiz/saves").exists());
}

/// The labels of the controls after each step of `way`.
fn pages(way: &[&str], click: fn(&Parlor, &str)) -> Vec<Vec<String>> {
    let app = Parlor::start(PHONE);
    let step = |label: &&str| {
        click(&app, label);
        app.settle();
        app.controls().iter().map(label_of).collect()
    };
    way.iter().map(step).collect()
}

#[test]
fn two_clicks_lead_where_one_does_in_every_room() {
    let ways: [&[&str]; 3] = [
        &["Dreidel", "Start the game", "Pause", "End the game now", "Cancel", "Play on", "Back"],
        &["Durak", "Tutorial", "Options", "Rules", "Back", "Back", "Past games", "Back"],
        &["Quiz Board", "Exam 1", "Start the game", "Testing for 100", "Pass", "Discard", "Back"],
    ];
    for way in ways {
        let once = |app: &Parlor, label: &str| {
            app.tap(label);
            app.wait(230);
        };
        assert_eq!(pages(way, Parlor::double_click), pages(way, once));
    }
}

#[test]
fn a_control_that_stays_in_place_takes_every_click() {
    let app = Parlor::start(DESKTOP);
    app.tap("Dreidel");
    app.double_click("More: Tokens each");
    assert_eq!(app.device.json("dreidel/choices.json")["tokens"], 12);
}
