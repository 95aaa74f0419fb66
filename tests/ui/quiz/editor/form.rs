//! The question form: both kinds, pictures, symbols, doubles, the final and the tie-break.

use parlor::internal::Program;
use parlor_jobs::picture::{Add, Pixels};
use questions::PictureId;
use serde_json::json;
use slint::platform::Key;

use super::*;
use crate::driver::{DESKTOP, PHONE, TABLET};

fn reference(shade: u8, description: &str) -> String {
    PictureId::of(&picture(shade).bytes).reference(description)
}

#[test]
fn switching_the_kind_loses_nothing_and_the_next_tile_follows_suit() {
    let app = editor(PHONE);
    app.tap_each(&["Dogs for 100", "Open question"]);
    app.expect("It still needs its answer.");
    app.fill("Answer", "Most do");
    app.expect("Saved, and ready to play.");
    app.tap("Multiple choice");
    assert_eq!(app.value("Choice B"), "never");
    app.tap("Open question");
    assert_eq!(app.value("Answer"), "Most do");

    app.tap("Next");
    type_on(&app, "Why?\tTo warn");
    let typed = tile(&app, 1, 1);
    assert_eq!([&typed["open"], &typed["open_answer"]], [&json!(true), &json!("To warn")]);
    app.tap_each(&["Done", "Back", "Pets", "Export as CSV"]);
    app.settle();
    let (_, csv) = last_saved(&app);
    assert!(csv.contains("Most do") && csv.contains("To warn"), "{csv}");
    assert_eq!(csv.matches("only puppies").count(), 1);
}

#[test]
fn a_picture_goes_into_the_last_field_from_a_file_a_drop_or_the_clipboard() {
    let app = editor(TABLET);
    app.tap("Cats for 100");
    pick_picture(&app, picture(1));
    type_on(&app, "A cat");
    assert_eq!(app.value("Question"), "Do cats purr?");
    assert_eq!(tile(&app, 0, 0)["text"], format!("Do cats purr?\n{}", reference(1, "A cat")));

    app.fill("Choice B", "");
    app.app().offer(Ok(picture(2)));
    rest(&app);
    assert_eq!(tile(&app, 0, 0)["choices"][1], reference(2, ""));

    app.tap("Explanation");
    let pixels = Pixels { width: 2, height: 2, rgba: vec![200; 16].into() };
    app.device.copied_picture.replace(Some(Add::Pixels(pixels)));
    app.chord(Key::Control, "v");
    rest(&app);
    assert_eq!(app.value("Explanation: description of picture 1"), "");
    let files = app.device.files();
    assert_eq!(files.iter().filter(|name| name.starts_with("quiz/pictures/")).count(), 3);
    assert!(!app.sees("picture:"));

    app.tap("Question: remove picture 1");
    assert_eq!(tile(&app, 0, 0)["text"], "Do cats purr?");
    app.tap("Undo");
    assert_eq!(app.value("Question: description of picture 1"), "A cat");
    assert_eq!(app.value("Choice A"), "yes");
}

#[test]
fn what_is_no_picture_is_refused_and_the_form_stays() {
    let app = editor(TABLET);
    app.tap("Cats for 100");
    let before = board(&app);
    app.tap("Add a picture");
    work(&app, "From the clipboard");
    app.expect("There is no picture on the clipboard.");
    app.app().offer(Ok(PickedFile { name: "Pets.csv".into(), bytes: SHEET.into() }));
    rest(&app);
    app.expect("PNG");
    assert_eq!((app.value("Question").as_str(), board(&app)), ("Do cats purr?", before));

    for shade in 0..7 {
        app.app().offer(Ok(picture(shade)));
        rest(&app);
    }
    app.expect("The most pictures that fit here: 6.");
}

#[test]
fn symbols_go_in_at_the_cursor_and_a_formula_is_previewed() {
    let app = editor(PHONE);
    app.tap("Dogs for 200, empty");
    app.fill("Choice A", "HO");
    app.key(Key::LeftArrow);
    app.tap_each(&["Lowered digits", "Lowered 2"]);
    assert_eq!(tile(&app, 1, 1)["choices"][0], "H₂O");

    app.fill("Question", "Is ");
    assert!(!app.sees("Preview"));
    app.tap_each(&["Fraction", "Signs", "π"]);
    type_on(&app, "r");
    assert_eq!(tile(&app, 1, 1)["text"], r"Is \(\frac{\pi r}{b}\)");
    app.expect("Preview: Question");
}

#[test]
fn the_keyboard_alone_reaches_the_symbols_and_comes_back() {
    let app = editor(DESKTOP);
    app.tap("Dogs for 200, empty");
    type_on(&app, "Area?\tm");
    app.chord(Key::Alt, Key::DownArrow);
    type_on(&app, "\t\n\t\t\t\t\t\t\t\t\n!");
    app.tap("Add a choice");
    type_on(&app, "ha");
    assert_eq!(tile(&app, 1, 1)["choices"], json!(["m²!", "", "", "", "ha"]));
}

#[test]
fn a_double_a_final_and_a_tie_break_are_kept() {
    let mut app = editor(TABLET);
    app.tap_each(&["Cats for 300", "A double", "Done", "Final, empty", "Open question"]);
    for (field, text) in [("Topic", "Wolves"), ("Question", "Who?"), ("Answer", "Us")] {
        app.fill(field, text);
    }
    app.tap_each(&["Done", "Tie-break, empty"]);
    type_on(&app, "How many?");
    app.kill_and_restart();
    app.tap_each(&["Quiz Board", "My boards", "Pets", "Edit"]);
    assert!(app.can_tap("Final") && app.can_tap("Tie-break, unfinished"));
    assert_eq!(tile(&app, 0, 2)["double"], true);
    assert_eq!(board(&app)["final"]["topic"], "Wolves");
}
