//! Quiz Board's files: real samples still open, bad ones are set aside, and a failed save is told.

use std::fs;

use super::*;
use crate::driver::{Device, TABLET};

const GAME: &str = include_str!("../../samples/quiz/game.json");
pub(super) const BOARD: &str = include_str!("../../samples/quiz/board.json");

pub(super) fn menu_with(files: &[(&str, &str)]) -> Parlor {
    let device = Device::new();
    files.iter().for_each(|(name, content)| device.put(name, content));
    let app = Parlor::start_on(device, TABLET);
    app.wait(30);
    app
}

#[test]
fn the_samples_open() {
    let app = menu_with(&[
        ("quiz/game.json", GAME),
        ("quiz/study.json", include_str!("../../samples/quiz/study.json")),
        ("quiz/setup.json", include_str!("../../samples/quiz/setup.json")),
        ("quiz/boards/a.json", BOARD),
        ("quiz/boards/b.json", include_str!("../../samples/quiz/bank-entry.json")),
        ("quiz/banks/b.json", include_str!("../../samples/quiz/bank.json")),
    ]);
    app.tap("Continue Quiz Board");
    for text in ["Do cats climb?", "Owls: 100", "Question for Blue Team", "45 seconds left"] {
        app.expect(text);
    }
    app.back();
    app.expect("Pets: 1 of 5 learnt");
    app.tap("Pets");
    app.expect("1 unfinished question is left out.");
    app.back();
    app.tap("Sums");
    app.settle();
    app.expect("30 of the bank's 70 questions");
    app.tap("Start the game");
    app.expect("Owls choose a question");
}

#[test]
fn an_impossible_game_is_set_aside() {
    let spoilt = [
        GAME[..GAME.len() / 2].to_owned(),
        GAME.replace("\"continue\"", "\"discard\""),
        GAME.replace("\"seconds\": 45", "\"seconds\": 0"),
    ];
    for game in spoilt {
        let app = menu_with(&[("quiz/game.json", &game)]);
        app.expect("A stored file could not be read");
        app.tap("OK");
        assert!(!app.can_tap("Continue Quiz Board"));
        assert_eq!(fs::read_to_string(app.device.path("quiz/game.json.kept-1")).unwrap(), game);
    }
}

#[test]
fn an_impossible_board_takes_no_other_with_it() {
    let ragged = BOARD.replacen("100,", "100, 150,", 1).replace("Pets", "Ragged");
    let app = menu_with(&[("quiz/boards/a.json", &ragged), ("quiz/boards/b.json", BOARD)]);
    app.tap("Quiz Board");
    app.tap("OK");
    assert!(app.can_tap("Pets") && !app.sees("Ragged"));
    assert!(app.device.path("quiz/boards/a.json.kept-1").exists());
}

#[test]
fn boards_and_banks_play_on_where_nothing_can_be_saved() {
    let app = menu_with(&[("quiz", "a file where the folder should be")]);
    app.tap("Quiz Board");
    open_file(&app, "Sums", sums(70));
    app.tap("Keep for later");
    app.settle();
    app.expect("Parlor cannot save");
    app.tap("OK");
    app.back();
    import(&app, "Pets", SHEET);
    for board in ["Sums", "Pets"] {
        app.back();
        app.tap(board);
        app.settle();
        app.tap("Start the game");
        app.expect("Red Team choose a question");
    }
}

#[test]
fn a_bank_that_could_not_be_saved_is_saved_once_there_is_room() {
    let mut app = menu_with(&[("quiz", "a file where the folder should be")]);
    app.tap("Quiz Board");
    open_file(&app, "Sums", sums(70));
    app.tap("Keep for later");
    app.settle();
    app.tap("OK");
    fs::remove_file(app.device.path("quiz")).unwrap();
    app.back();
    app.restart();
    app.tap("Quiz Board");
    app.tap("Sums");
    app.settle();
    app.expect("30 of the bank's 70 questions");
}

#[test]
fn the_editor_says_saved_only_of_what_is() {
    let app = menu_with(&[("quiz", "a file where the folder should be")]);
    for label in ["Quiz Board", "Add questions", "Write a board", "OK", "Topic 1 for 100, empty"] {
        app.tap(label);
    }
    app.fill("Question", "Who?");
    app.expect("Not saved");
    app.expect("It still needs at least two choices.");
    assert!(!app.sees("Saved"));
    app.snap("not-saved");

    fs::remove_file(app.device.path("quiz")).unwrap();
    app.fill("Question", "Why?");
    app.expect("Saved. It still needs");
    assert!(!app.sees("Not saved"));
}
