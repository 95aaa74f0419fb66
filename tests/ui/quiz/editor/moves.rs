//! Moving tiles, topics and rows: by mouse, finger, keys and buttons.

use slint::LogicalPosition;
use slint::platform::Key;

use super::*;
use crate::driver::{Area, DESKTOP, PHONE, TABLET};

fn middle(app: &Parlor, label: &str) -> LogicalPosition {
    let control = app.controls().into_iter().find(|control| label_of(control) == label);
    Area::of(&control.unwrap_or_else(|| panic!("no {label:?} among {:#?}", app.texts()))).centre()
}

/// Each topic's name, and the last word of each of its questions.
fn layout(app: &Parlor) -> String {
    let topic = |topic: &Value| {
        let verb = |question: &Value| {
            question["text"].as_str().unwrap().split(' ').nth(2).unwrap_or("-").replace('?', "")
        };
        let verbs: Vec<_> = topic["questions"].as_array().unwrap().iter().map(verb).collect();
        format!("{}: {}", topic["name"].as_str().unwrap(), verbs.join(" "))
    };
    board(app)["topics"].as_array().unwrap().iter().map(topic).collect::<Vec<_>>().join(", ")
}

const AT_FIRST: &str = "Cats: purr climb swim, Dogs: bark - dream";

#[test]
fn a_mouse_swaps_tiles_and_moves_topics_and_rows() {
    let app = editor(DESKTOP);
    app.wait(600);
    for (from, to, then) in [
        ("Cats for 100", "Dogs for 200, empty", "Cats: - climb swim, Dogs: bark purr dream"),
        ("Edit the topic Dogs", "Cats for 300", "Dogs: bark - dream, Cats: purr climb swim"),
        ("Edit the row for 100", "Dogs for 300", "Cats: climb swim purr, Dogs: - dream bark"),
    ] {
        app.drag(middle(&app, from), middle(&app, to));
        assert_eq!(layout(&app), then);
        assert_eq!(board(&app)["values"], serde_json::json!([100, 200, 300]));
        app.tap("Undo");
        assert_eq!(layout(&app), AT_FIRST);
    }
    for nowhere in ["Play", "Edit the topic Dogs"] {
        app.drag(middle(&app, "Cats for 300"), middle(&app, nowhere));
        assert!(layout(&app) == AT_FIRST && !app.can_tap("Undo"));
    }
}

#[test]
fn a_finger_scrolls_taps_and_after_a_hold_drags() {
    let app = editor(PHONE);
    (0..4).for_each(|_| app.tap("Add a topic"));
    (0..4).for_each(|_| app.tap("Add a row"));
    let (cats, dogs) = (middle(&app, "Cats for 100"), middle(&app, "Dogs for 100"));
    app.swipe(cats, 600, dogs);
    assert!(layout(&app).starts_with("Cats: bark climb"), "{}", layout(&app));

    let before = layout(&app);
    app.swipe(dogs, 150, LogicalPosition::new(dogs.x, dogs.y - 40.0));
    app.wait(2_000);
    assert!(layout(&app) == before && !app.can_tap("Name of the board"));
    let spot = Area::of(&app.controls()[8]).centre();
    app.swipe(spot, 0, spot);
    assert!(app.can_tap("Done"));
}

#[test]
fn a_tile_held_at_the_edge_scrolls_the_board() {
    let app = editor(PHONE);
    (0..6).for_each(|_| app.tap("Add a topic"));
    let edge = LogicalPosition::new(180.0, 560.0);
    app.touch(middle(&app, "Cats for 100"), &[(600, edge), (3_000, edge)]);
    assert!(app.can_tap("Edit the row for 100") && !app.can_tap("Edit the topic Cats"));
}

#[test]
fn shift_and_the_arrows_move_what_has_the_focus() {
    let app = editor(TABLET);
    app.tap("Name of the board");
    type_on(&app, "\t\t\t");
    app.chord(Key::Shift, Key::RightArrow);
    assert_eq!(layout(&app), "Dogs: bark - dream, Cats: purr climb swim");
    app.key(Key::DownArrow);
    for key in [Key::UpArrow, Key::DownArrow, Key::LeftArrow] {
        app.chord(Key::Shift, key);
    }
    assert_eq!(layout(&app), "Dogs: bark purr dream, Cats: climb - swim");
    app.key(Key::Return);
    assert_eq!(app.value("Question"), "Do cats purr?");
    app.key(Key::Escape);
    app.key(Key::LeftArrow);
    app.chord(Key::Shift, Key::UpArrow);
    assert_eq!(layout(&app), "Dogs: purr bark dream, Cats: - climb swim");
    (0..4).for_each(|_| app.chord(Key::Control, "z"));
    assert_eq!(layout(&app), AT_FIRST);
}

#[test]
fn where_topics_are_bands_the_arrows_follow_the_screen() {
    let app = editor(PHONE);
    app.tap_each(&["Add a topic", "Add a topic", "Name of the board"]);
    type_on(&app, "\t\t\t\t");
    (0..5).for_each(|_| _ = app.key(Key::DownArrow));
    app.chord(Key::Shift, Key::RightArrow);
    assert!(layout(&app).starts_with("Cats: climb purr swim, Dogs: - bark dream"));
}

#[test]
fn buttons_make_the_same_moves() {
    let app = editor(PHONE);
    app.tap_each(&["Edit the topic Cats", "Move it later", "Done"]);
    app.tap_each(&["Edit the row for 300", "Move its questions up"]);
    app.fill("Points for this row", "250");
    app.tap_each(&["Done", "Cats for 100", "Swap with the tile of the topic before"]);
    app.expect("Dogs for 100");
    assert_eq!(layout(&app), "Dogs: purr dream -, Cats: bark swim climb");
    assert_eq!(board(&app)["values"], serde_json::json!([100, 250, 300]));
}

#[test]
fn a_move_spares_a_tile_that_its_window_has_not_seen() {
    let first = editor(TABLET);
    let second = first.second_window();
    second.tap_each(&["Quiz Board", "My boards", "Pets", "Edit", "Dogs for 200, empty"]);
    second.fill("Question", "Do dogs swim?");
    first.wait(600);
    first.drag(middle(&first, "Cats for 100"), middle(&first, "Dogs for 200, empty"));
    first.expect("changed in another window");
    assert_eq!(layout(&first), "Cats: purr climb swim, Dogs: bark swim dream");
}
