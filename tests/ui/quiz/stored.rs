//! Quiz Board's files: real samples still open, bad ones are set aside, and two windows lose nothing.

use std::fs;

use super::*;
use crate::driver::{Device, TABLET};

const GAME: &str = include_str!("../../samples/quiz/game.json");
const BOARD: &str = include_str!("../../samples/quiz/board.json");

fn menu_with(files: &[(&str, &str)]) -> Parlor {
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
    app.tap("Start afresh");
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
