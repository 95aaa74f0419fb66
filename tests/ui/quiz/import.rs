//! The preview of a file: what it asks, changing a reading, and opening a file again.

use std::fs;
use std::path::Path;

use serde_json::Value;
use slint::platform::Key;

use super::stored::menu_with;
use super::*;
use crate::driver::{DESKTOP, PHONE, TABLET};

/// Nothing shows that the last column is worth reading.
const WEEKS: &str = "\
Question,A,B,Answer,Week
Do cats purr?,yes,no,A,Cats
Do dogs fly?,yes,no,B,Dogs
";
const CAPITALS: &str = "Question,Answer\nPeru's capital?,Lima\nKenya's capital?,Nairobi\n";

fn tap_all(app: &Parlor, labels: &[&str]) {
    for label in labels {
        app.tap(label);
        app.settle();
    }
}

fn back_to_menu(app: &Parlor) {
    while !app.sees("My boards") || app.can_tap("Keep for later") {
        app.back();
    }
}

fn stored(app: &Parlor, folder: &str) -> Vec<Value> {
    app.settle();
    let names = app.device.files().into_iter().filter(|name| name.starts_with(folder));
    names.map(|name| app.device.json(&name)).collect()
}

#[test]
fn every_hard_file_shows_its_right_answers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/questions/tests/hard");
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let app = menu(DESKTOP);
    for file in serde_json::from_slice::<Vec<Value>>(&expected).unwrap() {
        let name = file["file"].as_str().unwrap();
        open_file(&app, name, fs::read(folder.join(name)).unwrap());
        assert!(app.can_tap("Keep for later") || file["may_ask"] == true, "{name}");
        for label in ["Always the first choice", "Yes, it is right"] {
            if app.can_tap(label) {
                tap_all(&app, &[label]);
            }
        }
        assert!(app.can_tap("Keep for later"), "{name}");
        for question in file["questions"].as_array().unwrap() {
            let answer = question["answer"].as_str().unwrap().replace('\n', " ");
            app.expect(&format!("The right answer: {answer}"));
        }
        app.back();
        app.back();
    }
}

#[test]
fn a_role_is_changed_with_a_tap_and_remembered_for_the_same_headings() {
    let mut app = menu(TABLET);
    open_file(&app, "One.csv", WEEKS);
    app.expect("Columns that are not used: Week");
    tap_all(&app, &["Column Week: Ignore", "Topic"]);
    assert!(!app.sees("not used"));
    tap_all(&app, &["Keep for later"]);
    assert_eq!(stored(&app, "quiz/boards/")[0]["board"]["topics"][1]["name"], "Dogs");
    let sample: Value = serde_json::from_str(LAYOUTS).unwrap();
    assert_eq!(stored(&app, "quiz/layouts"), [sample]);

    app.restart();
    app.tap("Quiz Board");
    open_file(&app, "Two.csv", WEEKS.replace("cats", "lions"));
    assert!(app.can_tap("Column Week: Topic"));
}

const LAYOUTS: &str = include_str!("../../samples/quiz/layouts.json");

#[test]
fn the_sample_of_layouts_opens() {
    let app = menu_with(&[("quiz/layouts.json", LAYOUTS)]);
    app.tap("Quiz Board");
    open_file(&app, "Weeks.csv", WEEKS);
    app.expect("These roles are the ones you chose");
    assert!(app.can_tap("Column Week: Topic"));
}

#[test]
fn a_role_is_changed_by_keyboard_and_the_focus_comes_back() {
    let app = menu(DESKTOP);
    open_file(&app, "One.csv", WEEKS);
    let press = |tabs: usize| {
        (0..tabs).for_each(|_| _ = app.key(Key::Tab));
        app.key(Key::Return);
        app.settle();
        app.wait(50);
    };
    app.tap("Name of the board");
    press(5);
    app.expect("What does the column Week hold?");
    // The close button, and then the roles.
    press(1 + 6);
    assert!(app.can_tap("Column Week: Topic"));
    press(0);
    app.expect("What does the column Week hold?");
}

#[test]
fn every_column_is_in_reach_on_a_phone() {
    let app = menu(PHONE);
    open_file(&app, "One.csv", WEEKS);
    tap_all(&app, &["Later columns", "Later columns", "Column Week: Ignore", "Explanation"]);
    assert!(app.can_tap("Column Week: Explanation"));
}

#[test]
fn the_row_of_headings_is_changed() {
    let app = menu(TABLET);
    open_file(&app, "Young.csv", "Emo,Pentu\nkoira,koiranpentu\nlehmä,vasikka\nhevonen,varsa\n");
    app.tap_starting("No headings");
    tap_all(&app, &["Row 1: Emo, Pentu"]);
    assert!(app.can_tap("Headings in row 1"));
    app.expect("Questions: 3");
}

#[test]
fn a_guess_is_confirmed_before_anything_is_kept() {
    let app = menu(TABLET);
    open_file(&app, "Facts.csv", "Question,Answer\nThe Sun is a star.,1\nBats are birds.,0\n");
    app.expect("The answers 1 and 0 seem to stand for true and false.");
    assert!(!app.can_tap("Keep for later") && !app.can_tap("Keep and play"));
    tap_all(&app, &["Yes, it is right", "Keep and play"]);
    assert!(app.can_tap("Start the game"));
}

#[test]
fn answers_without_choices_stay_open_until_choices_are_asked_for() {
    let app = menu(TABLET);
    open_file(&app, "Capitals.csv", CAPITALS);
    app.expect("The right answer: Lima");
    tap_all(&app, &["Keep and play", "Study alone"]);
    assert!(app.can_tap("Show the answer"));
    app.back();

    open_file(&app, "Capitals.csv", CAPITALS);
    tap_all(&app, &["Drawn choices"]);
    app.expect("The wrong choices are not from your file");
    tap_all(&app, &["Keep and play", "Replace it"]);
    tap_all(&app, &["Study alone", "Start afresh"]);
    answer(&app, "Lima");
}

#[test]
fn a_changed_file_says_what_changed_and_may_replace_its_board() {
    let changed = SHEET.replace("kittens,B", "kittens,C").replace("dream", "dig");
    for (answer, boards) in [("Replace it", 1), ("Keep both", 2)] {
        let app = menu(TABLET);
        open_file(&app, "Pets.csv", SHEET);
        app.fill("Name of the board", "Period 2");
        tap_all(&app, &["Keep for later"]);
        app.back();
        open_file(&app, "Pets.csv", changed.clone());
        tap_all(&app, &["Keep for later"]);
        for text in ["1 question has another right answer", "Do cats climb?", "1 question is gone"]
        {
            app.expect(text);
        }
        tap_all(&app, &[answer]);
        let stored = stored(&app, "quiz/boards/");
        assert_eq!(stored.len(), boards);
        assert!(stored.iter().all(|board| board["title"] == "Period 2"));
        assert!(stored.iter().any(|board| board.to_string().contains("Do dogs dig?")));
    }
}

#[test]
fn a_replaced_bank_deals_its_new_questions() {
    let app = menu(TABLET);
    for (count, labels) in [(70, &["Keep for later"][..]), (80, &["Keep for later", "Replace it"])]
    {
        open_file(&app, "Sums.txt", sums(count));
        tap_all(&app, labels);
        app.back();
    }
    tap_all(&app, &["Sums"]);
    app.expect("30 of the bank's 80 questions");
    assert_eq!(stored(&app, "quiz/banks/").len(), 1);
}

#[test]
fn a_file_that_is_not_read_is_named_with_the_way_to_export_it() {
    let app = menu(TABLET);
    open_file(&app, "Test.pdf", "%PDF-1.7");
    app.expect("This is a PDF. Copy its text");
}

#[test]
fn tour_of_the_preview() {
    let mut app = menu(TABLET);
    let sheet = "\
Domanda,Giusta,X,Y,Z,Livello,Autore
Quale fiume attraversa Roma?,Il Tevere,Il Po,L'Arno,L'Adige,2,Anna
Quale pianeta è detto rosso?,Marte,Giove,Venere,Nettuno,1,Anna

Question,A,B,Answer,Week
Do cats purr?,yes,no,A,Cats
";
    open_file(&app, "Due.csv", sheet);
    app.stop("quiz-columns");
    app.tap_starting("Column Domanda");
    app.stop("quiz-roles");
    app.back();
    app.tap("Headings in row 1");
    app.stop("quiz-headings");
    back_to_menu(&app);
    open_file(&app, "Capitals.csv", CAPITALS);
    app.stop("quiz-open");
    tap_all(&app, &["Keep for later"]);
    app.back();
    open_file(&app, "Capitals.csv", CAPITALS.replace("Lima", "Cusco").replace("Kenya", "Chad"));
    tap_all(&app, &["Keep for later"]);
    app.stop("quiz-replace");
    app.end_tour();
}
