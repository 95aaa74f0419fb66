//! A bank, edited in place.

use parlor::internal::Disk;
use serde_json::json;

use super::*;
use crate::driver::{PHONE, TABLET};

/// Ninety sums, in the editor.
pub(super) fn bank(size: Size) -> Parlor {
    let app = menu(size);
    keep_and_edit(&app, "Sums", &sums(90));
    app
}

fn texts(app: &Parlor) -> Vec<String> {
    let text = |question: &Value| question["text"].as_str().unwrap().to_owned();
    stored(app, "quiz/banks/")["questions"].as_array().unwrap().iter().map(text).collect()
}

fn listed(app: &Parlor) -> Value {
    stored(app, "quiz/boards/")["bank"].take()
}

fn beside(app: &Parlor) -> Parlor {
    let second = app.second_window();
    second.tap_each(&["Quiz Board", "My boards", "Sums"]);
    work(&second, "Edit");
    second
}

#[test]
fn a_question_is_found_changed_and_changed_back() {
    let app = bank(PHONE);
    app.expect("90 questions");
    app.tap("Next page");
    app.expect("21. 20 + 1?");
    app.fill("Search the questions", "? 77");
    rest(&app);
    app.expect("Found: 2 of 90");
    app.tap("78. 77 + 1?");
    for (field, text) in [("Question", "77 and 1?"), ("Topic", "Big"), ("Points", "500")] {
        app.fill(field, text);
    }
    app.tap("B is the right answer");
    app.tap("Undo");
    work(&app, "Done");
    assert!(app.can_tap("78. 77 and 1?"));
    let changed = stored(&app, "quiz/banks/")["questions"][77].take();
    assert_eq!([&changed["topic"], &changed["value"]], [&json!("Big"), &json!(500)]);
    assert_eq!(changed["answer"], 0);

    work(&app, "Undo");
    assert_eq!(texts(&app)[77], "77 + 1?");
    assert!(app.can_tap("78. 77 + 1?") && !app.can_tap("Undo"));
}

#[test]
fn a_form_opens_again_after_a_kill() {
    let mut app = bank(TABLET);
    app.tap("2. 1 + 1?");
    app.fill("Question", "One and one?");
    let sample = include_str!("../../../samples/quiz/form.json");
    assert_eq!(stored(&app, "quiz/forms/"), serde_json::from_str::<Value>(sample).unwrap());
    app.kill_and_restart();
    app.tap_each(&["Quiz Board", "My boards", "Sums"]);
    work(&app, "Edit");
    assert_eq!(app.value("Question"), "One and one?");
    work(&app, "Done");
    assert!(app.can_tap("2. One and one?"));
    assert_eq!(texts(&app).len(), 90);
    assert!(!app.device.files().iter().any(|name| name.starts_with("quiz/forms/")));
}

#[test]
fn adding_and_deleting_keep_the_count_and_what_has_been_played() {
    let app = menu(TABLET);
    import(&app, "Sums", sums(90));
    work(&app, "Start the game");
    let played = |app: &Parlor| {
        let (texts, used) = (texts(app), listed(app)["used"].take());
        let text = |at: &Value| texts[at.as_u64().unwrap() as usize].clone();
        used.as_array().unwrap().iter().map(text).collect::<Vec<_>>()
    };
    let mut expected = played(&app);
    assert_eq!(expected.len(), 30);
    let app = beside(&app);
    for _ in 0..4 {
        work(&app, "Delete question 1");
    }
    expected.retain(|text| !["0 + 1?", "1 + 1?", "2 + 1?", "3 + 1?"].contains(&text.as_str()));
    work(&app, "Undo");
    app.tap_each(&["Add a question", "Open question"]);
    app.fill("Question", "Half of 8?");
    app.fill("Answer", "4");
    app.back();
    rest(&app);
    assert!(app.can_tap("88. Half of 8?"));
    assert_eq!((&listed(&app)["questions"], texts(&app)[0].as_str()), (&json!(88), "3 + 1?"));
    assert_eq!(played(&app), expected);
}

#[test]
fn an_unfinished_question_is_left_only_after_asking() {
    let app = bank(TABLET);
    let before = stored(&app, "quiz/banks/");
    app.tap_each(&["Add a question", "Done", "1. 0 + 1?"]);
    app.fill("Choice A", "");
    app.tap_each(&["Done", "Cancel"]);
    assert_eq!(app.value("Choice B"), "0");
    app.tap_each(&["Back", "Leave it unsaved"]);
    assert!(app.can_tap("1. 0 + 1?"));
    assert_eq!(stored(&app, "quiz/banks/"), before);
}

#[test]
fn two_windows_keep_each_others_changes() {
    let first = bank(TABLET);
    let second = beside(&first);
    first.tap("3. 2 + 1?");
    first.fill("Question", "Mine?");
    work(&second, "Delete question 1");
    work(&first, "Done");
    assert_eq!(texts(&first)[..3], ["1 + 1?", "Mine?", "3 + 1?"]);

    second.tap("2. 2 + 1?");
    second.fill("Question", "Theirs?");
    work(&second, "Done");
    second.expect("Yours is kept as a new one.");
    let all = texts(&first);
    assert_eq!([&all[1], &all[89]], ["Mine?", "Theirs?"]);
    assert_eq!(listed(&first)["questions"], 90);
}

#[test]
fn changes_made_in_the_same_instant_both_stand() {
    let first = bank(TABLET);
    let second = beside(&first);
    // Each has read the bank before either writes it.
    for (app, label) in [(&first, "Delete question 1"), (&second, "Delete question 3")] {
        let mut controls = app.controls().into_iter();
        controls.find(|it| label_of(it) == label).unwrap().invoke_accessible_default_action();
        app.device.folder.finish();
    }
    [&first, &second, &first].into_iter().for_each(rest);
    assert_eq!(texts(&first)[..2], ["1 + 1?", "3 + 1?"]);
}
