//! A teacher's own questions: importing, My boards, the editor and exporting.

use std::collections::HashSet;

use parlor::internal::{PickedFile, Program};
use slint::platform::Key;

use super::*;
use crate::driver::{DESKTOP, TABLET};

#[test]
fn the_preview_shows_the_keys_and_what_was_skipped() {
    let app = menu(TABLET);
    open_file(&app, "Pets.csv", format!("{SHEET}Dogs,200,Do dogs fly?,yes,no,maybe,,\n"));
    app.expect("They make a board of 2 × 3.");
    app.expect("The right answer: yes");
    app.tap("Skipped: 1");
    for text in ["Row 7", "Do dogs fly?", "No choice is marked as the right one."] {
        app.expect(text);
    }
}

#[test]
fn an_ambiguous_key_waits_for_the_teacher() {
    let app = menu(TABLET);
    open_file(&app, "Sums.csv", "Question,A,B,C,Answer\nWhat is 1 + 1?,2,3,4,2\n");
    assert!(!app.can_tap("Keep and play"));
    app.fill("Name of the board", "Mine");
    for (meaning, right) in [("Its number, from 1", "3"), ("The answer itself", "2")] {
        app.tap(meaning);
        app.settle();
        app.expect(&format!("The right answer: {right}"));
    }
    app.tap("Keep for later");
    assert!(app.can_tap("Mine"));
}

#[test]
fn a_refused_file_says_why() {
    let app = menu(TABLET);
    for (content, reason) in [(vec![], "it is empty"), (vec![b'a'; (20 << 20) + 1], "20 MB")] {
        open_file(&app, "file", content);
        app.expect(reason);
        app.back();
    }
    app.app().offer(Err(std::io::Error::other("missing.csv: no such file")));
    app.settle();
    app.expect("The file could not be opened: missing.csv");
}

#[test]
fn a_file_from_the_command_line_is_kept_once() {
    let mut app = Parlor::start(DESKTOP);
    for (name, text) in [("Pets.csv", SHEET), ("Sums.txt", &sums(70))].repeat(2) {
        app.restart();
        app.app().offer(Ok(PickedFile { name: name.into(), bytes: text.into() }));
        app.settle();
        app.tap("Keep for later");
        app.settle();
    }
    for name in ["Pets", "Sums"] {
        assert_eq!(app.controls().iter().filter(|card| label_of(card) == name).count(), 1);
    }
}

#[test]
fn text_is_read_from_the_field_or_the_clipboard() {
    let app = menu(DESKTOP);
    app.tap("Add questions");
    app.tap("Paste");
    app.fill("Questions as text", &sums(2));
    app.tap("Read this text");
    app.settle();
    app.expect("Questions: 2");

    app.back();
    app.tap("Questions as text");
    app.chord(Key::Control, "a");
    app.chord(Key::Control, "x");
    app.tap("Read the clipboard");
    app.settle();
    app.expect("1 + 1?");

    app.back();
    app.tap("Clear");
    app.chord(Key::Control, "v");
    app.settle();
    app.expect("Questions: 2");
}

#[test]
fn the_template_and_an_export_read_back() {
    let app = menu(TABLET);
    app.tap("Add questions");
    app.tap("Save a template");
    app.back();
    import(&app, "Example.csv", last_saved(&app).1);
    app.expect("4 questions");
    app.back();

    for label in ["My boards", "Exam 1", "Export as CSV"] {
        app.tap(label);
    }
    let (name, exported) = last_saved(&app);
    assert_eq!(name, "Exam 1.csv");
    app.back();
    app.back();
    open_file(&app, "anything.csv", exported.clone());
    app.fill("Name of the board", "Again");
    for label in ["Keep for later", "Again", "Export as CSV"] {
        app.tap(label);
    }
    assert_eq!(last_saved(&app).1.replacen("Again", "Exam 1", 1), exported);
}

#[test]
fn a_bank_deals_unused_questions_first_even_after_a_restart() {
    let mut app = menu(TABLET);
    open_file(&app, "Sums.txt", sums(90));
    app.tap("Next page");
    app.expect("21 to 40 of 90");
    app.tap("Keep for later");
    app.settle();
    let mut asked = HashSet::new();
    for _ in 0..3 {
        app.restart();
        app.tap("Quiz Board");
        app.tap("Sums");
        app.settle();
        app.expect("30 of the bank's 90 questions");
        app.tap("Start the game");
        let saved = app.device.json(&last_game(&app));
        let board = saved["record"]["setup"]["board"]["board"].clone();
        let board: questions::Board = serde_json::from_value(board).unwrap();
        asked.extend(board.tiles().map(|(.., question)| question.text().to_owned()));
    }
    assert_eq!(asked.len(), 90);
}

#[test]
fn boards_are_copied_renamed_and_deleted() {
    for (name, content) in [("Pets", SHEET.to_owned()), ("Sums", sums(90))] {
        let mut app = menu(TABLET);
        open_file(&app, name, content);
        for label in ["Keep for later", name, "Make a copy"] {
            app.tap(label);
            app.settle();
        }
        app.fill("Name of the board", "Period 2");
        app.back();
        for label in [name, "Delete", "Delete for good"] {
            app.tap(label);
        }
        app.kill_and_restart();
        app.tap("Quiz Board");
        assert!(!app.sees(name));
        app.tap("Period 2");
        app.settle();
        assert!(app.can_tap("Start the game"));
    }
}
