//! The set-up's house rules, and choices or answers that need more than their own words.

use super::*;
use crate::driver::TABLET;

/// A game on `sheet` under these house rules, with the tile "Cats for 100" open.
fn open_question(sheet: &str, house_rules: &[&str]) -> Parlor {
    let app = menu(TABLET);
    import(&app, "Pets.csv", sheet);
    app.tap_each(house_rules);
    app.tap("Start the game");
    press(&app, "Cats for 100");
    app
}

fn one_question(cells: &str) -> String {
    format!("Topic,Value,Question,Choice 1,Choice 2,Choice 3,Choice 4,Answer\nCats,100,{cells}\n")
}

#[test]
fn an_answer_can_need_a_second_tap_and_a_double_click_is_not_that() {
    let mut app = open_question(SHEET, &["Confirm each answer", "Keep the choices in order"]);
    app.double_click("B: never");
    app.expect("Tap B again to confirm it for Red Team");
    app.key("a");
    app.stop("quiz-selected");
    assert!(!app.sees("The right answer"));
    press(&app, "A: yes");
    app.expect("Right! Red Team gains 100 points");

    app.tap("Continue");
    app.restart();
    app.tap("Continue Quiz Board");
    press(&app, "Cats for 200");
    press(&app, "B: yes");
    app.expect("Tap B again to confirm it for Blue Team");
    press(&app, "Pass");
    app.expect("Blue Team passed");
    app.end_tour();
}

#[test]
fn scores_can_stop_at_zero() {
    let app = open_question(SHEET, &["No negative scores"]);
    answer(&app, "yes");
    app.tap_each(&["Continue", "Dogs for 100"]);
    answer(&app, "never");
    app.expect("Wrong. Blue Team has no points to lose\nBlue Team answered: never");
    app.tap_each(&["Continue", "Cats for 300"]);
    answer(&app, "never");
    for text in ["Red Team loses 100 points", "Red Team: 0", "Blue Team: 0"] {
        app.expect(text);
    }
}

#[test]
fn choices_that_are_letters_get_numbers() {
    let sheet = one_question("Which vitamin is in lemons?,D,B12,C,A,C");
    let app = open_question(&sheet, &["Keep the choices in order"]);
    assert!(app.can_tap("1: D") && app.can_tap("4: A"));
    app.key("a");
    assert!(app.can_tap("Pass"));
    app.key("3");
    app.expect("The right answer is 3: C");
    app.expect("Right!");
}

#[test]
fn an_answer_that_refers_to_others_shows_them() {
    for (last, shown) in
        [("All of the above", "A: Bats\nB: Bees\nC: Owls"), ("A and C", "A: Bats\nC: Owls")]
    {
        let sheet = one_question(&format!("Which fly?,Bats,Bees,Owls,{last},D"));
        let app = open_question(&sheet, &["Keep the choices in order"]);
        assert!(!app.sees(shown));
        answer(&app, "Bees");
        app.expect(shown);
        app.snap("quiz-referents");
    }
}

#[test]
fn a_question_comes_back_paused_after_a_kill() {
    let mut app = open_question(SHEET, &[]);
    app.wait(4_000);
    app.kill_and_restart();
    app.tap("Continue Quiz Board");
    app.wait(2_000);
    app.expect("Paused: the question is for Red Team");
    app.expect("30 seconds left");
}

#[test]
fn the_set_up_leads_to_the_editor_whose_topic_is_typed_at_once() {
    let app = menu(TABLET);
    import(&app, "Pets.csv", SHEET);
    app.tap("Edit");
    app.tap("Edit the topic Cats");
    app.key("!");
    assert!(app.value("Name of the topic").contains('!'));
}

#[test]
fn own_boards_follow_the_exams_and_can_be_studied_without_a_set_up() {
    let app = menu(TABLET);
    import(&app, "Pets.csv", SHEET);
    app.back();
    let labels: Vec<_> = app.controls().iter().map(label_of).collect();
    assert_eq!(labels[1..6], ["Rules", "Exam 1", "Exam 2", "Pets", "General Knowledge"]);
    app.tap_each(&["My boards", "Pets", "Study alone"]);
    app.expect("Do cats purr?");
}
