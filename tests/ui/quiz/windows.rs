//! Two windows on one data folder: neither ever overwrites the other.

use parlor::internal::Program;
use serde_json::Value;

use super::stored::{BOARD, menu_with};
use super::*;
use crate::driver::TABLET;

fn record(app: &Parlor, file: &str) -> Value {
    app.device.json(file)["record"].take()
}

/// Answers the open question, and plays another.
fn play_on(app: &Parlor) {
    answer(app, "yes");
    press(app, "Continue");
    press(app, TILES[1]);
    answer(app, "yes");
}

/// Two windows, with the first question open in both.
fn at_a_question() -> (Parlor, Parlor) {
    let first = game(TABLET);
    press(&first, TILES[0]);
    let second = first.second_window();
    second.tap("Continue Quiz Board");
    (first, second)
}

#[test]
fn an_idle_window_s_countdown_gives_way_and_leaves_the_game() {
    let (idle, used) = at_a_question();
    play_on(&used);
    let played = used.device.json(&last_game(&used));
    idle.wait(30_000);
    assert_eq!(used.device.json(&last_game(&used)), played);
    idle.expect("went on in another window");
    idle.expect("Pets: 2 of 5 played");
    idle.tap("Continue the game");
    idle.expect("Blue Team gains 200");
}

#[test]
fn a_window_that_only_stops_its_countdown_costs_the_other_no_move() {
    let (idle, used) = at_a_question();
    idle.wait(3_000);
    idle.app().set_foreground(false);
    idle.wait(30);
    answer(&used, "yes");
    assert_eq!(record(&used, &last_game(&used))["actions"].as_array().unwrap().len(), 2);
    assert!(!used.sees("another window"));
}

#[test]
fn a_window_on_home_leaves_the_other_s_countdown_alone() {
    let used = game(TABLET);
    press(&used, TILES[0]);
    used.wait(10_000);
    used.second_window().expect("Pets: 0 of 5 played");
    used.app().catch_up();
    used.expect("20 seconds left");
    assert!(!used.sees("Paused"));
}

#[test]
fn continue_catches_up_from_the_menu_and_from_home() {
    for (backs, label) in [(1, "Continue the game"), (2, "Continue Quiz Board")] {
        let (behind, used) = at_a_question();
        (0..backs).for_each(|_| _ = behind.back());
        play_on(&used);
        behind.tap(label);
        behind.expect("Blue Team gains 200");
        press(&behind, "Continue");
        assert_eq!(record(&used, &last_game(&used))["actions"].as_array().unwrap().len(), 6);
    }
}

#[test]
fn a_move_in_a_study_that_has_fallen_behind_gives_way() {
    let behind = menu(TABLET);
    import(&behind, "Pets.csv", SHEET);
    behind.tap("Study alone");
    let used = behind.second_window();
    used.tap("Continue Quiz Board");
    answer(&used, "yes");
    press(&used, "Continue");
    let played = record(&used, "quiz/study.json");
    answer(&behind, "never");
    behind.expect("went on in another window");
    behind.expect("Do dogs bark?");
    assert_eq!(record(&used, "quiz/study.json"), played);
}

#[test]
fn starting_a_study_asks_about_what_another_window_began_even_meanwhile() {
    let (start, file) = ("Study alone", "quiz/study.json");
    let first = menu(TABLET);
    first.tap("Exam 1");
    let second = first.second_window();
    second.tap_each(&["Quiz Board", "Exam 2", start]);
    first.tap(start);
    first.expect("what is in progress (Exam 2");

    second.back();
    second.tap_each(&["General Knowledge", start, "Start afresh"]);
    let begun = record(&second, file);
    first.tap("Start afresh");
    first.expect("what is in progress (General Knowledge");
    assert_eq!(record(&second, file), begun);
    first.tap("Start afresh");
    assert!(record(&second, file).to_string().contains("Exam 1"));
}

#[test]
fn two_windows_play_a_game_each() {
    let first = game(TABLET);
    let second = first.second_window();
    second.tap_each(&["Quiz Board", "Exam 2", "Start the game"]);
    first.app().catch_up();
    press(&first, TILES[0]);
    answer(&first, "yes");
    second.app().catch_up();
    assert!(first.sees("Red Team: 100") && second.sees("Red Team: 0"));
    second.back();
    second.expect("Pets: 1 of 5 played");
}

/// Two editors of one board, the first on the form of a tile.
fn editors(tile: &str) -> (Parlor, Parlor) {
    let first = menu_with(&[("quiz/boards/a.json", BOARD)]);
    let second = first.second_window();
    for label in ["Quiz Board", "My boards", "Pets", "Edit"] {
        first.tap(label);
        second.tap(label);
    }
    first.tap(tile);
    first.tap("Question");
    (first, second)
}

#[test]
fn a_keystroke_never_replaces_a_question_that_its_window_has_not_seen() {
    let retyped: fn(&Parlor) = |app| {
        app.tap("Cats for 100");
        app.fill("Question", "Two?");
    };
    // This moves the second topic's questions to where the first window is typing.
    let moved: fn(&Parlor) = |app| {
        app.tap("Edit the topic Cats");
        app.tap("Remove the topic");
    };
    for (change, question) in [(retyped, "Two?"), (moved, "Do dogs bark?")] {
        let (first, second) = editors("Cats for 100");
        change(&second);
        let stored = second.device.json("quiz/boards/a.json");
        first.key("x");
        first.expect("changed in another window");
        assert_eq!(first.value("Question"), question);
        assert_eq!(second.device.json("quiz/boards/a.json"), stored);
    }
}

#[test]
fn typing_brings_back_a_board_that_another_window_has_deleted() {
    let (first, second) = editors("Cats for 100");
    second.back();
    for label in ["Pets", "Delete", "Delete for good"] {
        second.tap(label);
    }
    first.app().catch_up();
    first.fill("Question", "One?");
    let stored = first.device.json("quiz/boards/a.json").to_string();
    assert!(stored.contains("One?") && stored.contains("Do dogs bark?"));
}

#[test]
fn two_windows_keep_each_others_boards_and_typing() {
    let first = menu_with(&[("quiz/boards/a.json", BOARD)]);
    let second = first.second_window();
    let both = [(&first, "Cats for 100", "One"), (&second, "Dogs for 100", "Two")];
    for (app, tile, name) in both {
        app.tap("Quiz Board");
        open_file(app, name, sums(3));
        for label in ["Keep for later", "Pets", "Edit", tile] {
            app.tap(label);
        }
    }
    for (app, _, name) in both {
        app.fill("Question", &format!("{name}?"));
    }
    let stored = first.device.json("quiz/boards/a.json").to_string();
    assert!(stored.contains("One?") && stored.contains("Two?"));
    first.back();
    first.back();
    assert!(first.can_tap("One") && first.can_tap("Two"));
}

#[test]
fn undo_does_not_take_back_another_window_s_typing() {
    let first = menu_with(&[("quiz/boards/a.json", BOARD)]);
    let second = first.second_window();
    for (app, tile, text) in [(&first, "Cats for 100", "One?"), (&second, "Dogs for 100", "Two?")] {
        for label in ["Quiz Board", "My boards", "Pets", "Edit", tile] {
            app.tap(label);
        }
        app.fill("Question", text);
    }
    first.tap("Undo");
    assert!(first.device.json("quiz/boards/a.json").to_string().contains("Two?"));
}
