//! A visit to every page and sheet of the editor.

use super::bank::bank;
use super::*;
use crate::driver::TABLET;

#[test]
fn tour_of_the_editor() {
    let mut app = editor(TABLET);
    app.tap_each(&["Add a topic", "Cats for 300", "A double"]);
    app.stop("quiz-tile-place");
    app.tap_each(&["Done", "Dogs for 200, empty"]);
    app.fill("Question", "Which dog sleeps for ");
    app.tap("Fraction");
    pick_picture(&app, picture(200));
    type_on(&app, "A beagle");
    assert_eq!(app.value("Question: description of picture 1"), "A beagle");
    app.tap("Choice A");
    pick_picture(&app, picture(20));
    app.tap("Raised digits");
    app.stop("quiz-tile");
    app.tap_each(&["Done", "Final, empty", "Open question", "Add a picture"]);
    app.stop("quiz-final");
    app.tap("Done");
    app.stop("quiz-editor");
    app.tap("Edit the topic Dogs");
    app.stop("quiz-topic");
    app.tap_each(&["Done", "Edit the row for 200"]);
    app.stop("quiz-row");
    app.tap_each(&["Done", "Back", "Exam 1", "Edit a copy"]);
    app.stop("quiz-editor-full");
    app.end_tour();
}

#[test]
fn tour_of_a_bank() {
    let mut app = bank(TABLET);
    app.tap("2. 1 + 1?");
    app.fill("Topic", "Small numbers");
    app.fill("Points", "200");
    app.stop("quiz-bank-question");
    work(&app, "Done");
    app.stop("quiz-bank");
    app.end_tour();
}
