//! Pictures and formulas: on the screen, in a shared file, on paper and in the data folder.

use std::fs;

use super::*;
use crate::driver::TABLET;

const MISSING: &str = "This picture is not on this device.";

fn pictures(app: &Parlor) -> Vec<String> {
    app.settle();
    app.device.files().into_iter().filter(|name| name.starts_with("quiz/pictures/")).collect()
}

/// What one of Science Lab's buttons in My boards saves.
fn saved(label: &str) -> (String, Vec<u8>) {
    let app = menu(TABLET);
    app.tap_each(&["My boards", "Science Lab", label]);
    app.settle();
    app.device.saved_files.borrow_mut().pop().expect("a file was saved")
}

/// Opens a tile, and waits for what it shows.
fn open(app: &Parlor, tile: &str) {
    press(app, tile);
    app.audit();
    app.settle();
}

#[test]
fn a_shared_board_brings_its_pictures_which_stay_while_anything_shows_them() {
    let (name, file) = saved("Share as a file");
    assert_eq!(name, "Science Lab.parlor");
    let app = menu(TABLET);
    open_file(&app, &name, file);
    assert_eq!(pictures(&app), [""; 0]);
    assert!(!app.sees("Drawn choices"));
    app.fill("Name of the board", "Shared");
    app.tap("Keep and play");
    let stored = pictures(&app);
    assert_eq!(stored.len(), 10);
    let written = |name: &String| fs::metadata(app.device.path(name)).unwrap().modified().unwrap();
    let times: Vec<_> = stored.iter().map(written).collect();
    app.tap_each(&["Show rules", "Less: Doubles"]);
    app.expect("The game ends with a final.");
    app.tap_each(&["Start the game", "Matter for 200", "Nobody"]);
    assert!(pictures(&app).iter().map(written).eq(times));

    app.back();
    app.tap_each(&["My boards", "Shared", "Delete", "Delete for good"]);
    assert_eq!(pictures(&app), stored);
    app.back();
    app.tap("Classes");
    app.tap_starting("Delete the game");
    app.tap("Delete for good");
    assert_eq!(pictures(&app), [""; 0]);
}

#[test]
fn a_picture_that_is_not_there_is_described_and_a_bad_formula_shows_its_source() {
    let text = format!("\"What is \\(\\nosuch\\)?\n![A red fox](picture:{})\"", "0".repeat(32));
    let app = menu(TABLET);
    import(
        &app,
        "Foxes.csv",
        format!("Topic,Value,Question,A,B,Answer\nFoxes,100,{text},yes,no,A\n"),
    );
    app.tap("Start the game");
    open(&app, "Foxes for 100");
    for text in [MISSING, "A red fox", r"\nosuch"] {
        app.expect(text);
    }
    app.snap("quiz-missing");
    assert!(!app.sees("picture:") && !app.can_tap("Enlarge the picture"));
}

#[test]
fn the_preview_says_that_a_linked_picture_is_left_out() {
    let app = menu(TABLET);
    open_file(
        &app,
        "Graphs.gift",
        r#"[html]Which rises? {=One <img src\="https\://example.org/1.png"> ~Two}"#,
    );
    app.expect("Some pictures in this file are only links.");
    app.expect("The right answer: One");
}

#[test]
fn the_key_and_the_worksheet_are_pdfs() {
    for (label, name) in [
        ("Answer key as PDF", "Science Lab Answer key.pdf"),
        ("Worksheet as PDF", "Science Lab Worksheet.pdf"),
    ] {
        let saved = saved(label);
        assert_eq!(saved.0, name);
        let pdf = String::from_utf8_lossy(&saved.1);
        assert!(pdf.starts_with("%PDF-") && pdf.matches("/Subtype /Image").count() >= 6);
    }
}

#[test]
fn tour_of_pictures_and_formulas() {
    let mut app = menu(TABLET);
    app.tap_each(&["Science Lab", "Start the game"]);
    open(&app, "Matter for 200");
    assert!(!app.sees(MISSING));
    app.stop("quiz-gallery");
    app.tap_each(&["Pass", "Discard", "Continue"]);
    open(&app, "Forces and Motion for 300");
    app.stop("quiz-picture");
    app.tap("Enlarge the picture");
    app.stop("quiz-enlarged");
    app.back();
    open(&app, "Answered");
    app.stop("quiz-judging");
    app.tap_each(&["Right", "Continue"]);
    open(&app, "Living Things for 200");
    app.stop("quiz-formula");
    app.tap_each(&["Answered", "Wrong", "Scores and teams", "End the game now"]);
    open(&app, "Go through the questions");
    app.stop("quiz-report-pictures");
    app.end_tour();
}
