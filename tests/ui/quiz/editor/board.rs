//! Writing a board: what is kept, and what Undo takes back.

use slint::platform::Key;

use super::*;
use crate::driver::TABLET;

#[test]
fn the_editor_keeps_half_a_question_through_a_crash() {
    let mut app = menu(TABLET);
    for label in ["Add questions", "Write a board", "Edit the topic Topic 2"] {
        app.tap(label);
    }
    app.fill("Name of the topic", "Owls");
    app.tap("Done");
    app.tap("Owls for 200, empty");
    app.fill("Question", "Who hoots?");
    app.fill("Choice C", "An ow");

    app.kill_and_restart();
    app.tap("Quiz Board");
    app.tap("Untitled board");
    app.expect("This board has no finished question yet.");
    for label in ["My boards", "Untitled board", "Edit", "Owls for 200, unfinished", "Choice C"] {
        app.tap(label);
    }
    app.key(Key::End);
    app.key("l");
    app.fill("Choice A", "A cat");
    app.expect("Now tap the letter of the right answer.");
    app.tap("C is the right answer");
    app.tap("Remove choice B");
    app.fill("Points for this row", "0");
    app.expect("Type a whole number");
    app.fill("Points for this row", "250");
    app.tap_each(&["Clear the tile", "Undo", "Done", "Edit the row for 250", "Remove the row"]);
    app.tap_each(&["Undo", "Play", "Start the game"]);
    press(&app, "Owls for 250");
    app.expect("Who hoots?");
    answer(&app, "An owl");
    app.expect("Red Team gains 250 points");
}

#[test]
fn editing_a_built_in_board_leaves_it_and_a_game_on_it_alone() {
    let app = menu(TABLET);
    app.tap("Exam 1");
    app.tap("Start the game");
    app.back();
    for label in
        ["My boards", "Exam 1", "Edit a copy", "Edit the topic Testing", "Remove the topic"]
    {
        app.tap(label);
    }
    app.tap("Add a row");
    assert!(app.can_tap("Exceptions for 600, empty") && !app.sees("Testing"));
    app.back();
    assert!(app.can_tap("Copy of Exam 1"));
    app.back();
    app.tap("Continue the game");
    assert!(app.can_tap("Testing for 100"));
}

#[test]
fn a_question_is_typed_straight_through_and_undo_shows_what_it_takes_back() {
    let app = menu(TABLET);
    for label in ["Add questions", "Write a board", "Topic 1 for 100, empty"] {
        app.tap(label);
    }
    let tab = char::from(Key::Tab);
    for key in format!("Who?{tab}An owl\nA cat").chars() {
        app.key(key);
    }
    let stored = || {
        let file = app.device.files().into_iter().find(|name| name.starts_with("quiz/boards/"));
        app.device.json(&file.unwrap())["board"].take()
    };
    let question = stored()["topics"][0]["questions"][0].take();
    assert_eq!((&question["text"], &question["answer"]), (&"Who?".into(), &().into()));
    assert_eq!(question["choices"], serde_json::json!(["An owl", "A cat", "", ""]));

    app.fill("Points for this row", "2000000");
    assert_eq!(stored()["values"][0], 100);
    app.tap("Next");
    app.expect("Topic 1 for 200");
    app.tap("Undo");
    app.expect("Topic 1 for 100");
}
