//! Open questions, Show rules and the tie-break, played through the screens.

use questions::MixedBoard;
use serde_json::json;
use slint::platform::Key;

use super::*;
use crate::driver::{DESKTOP, TABLET};

/// A choice for 100 and an open question for 200, which the board marks as its double.
fn board(title: &str) -> String {
    let cats = json!([
        { "text": "Do cats purr?", "choices": ["yes", "never", "only kittens"], "answer": 0 },
        { "text": "What is a young cat called?", "answer": "A kitten" },
    ]);
    json!({
        "format": "parlor-board", "version": 2, "title": title, "values": [100, 200],
        "topics": [{ "name": "Cats", "questions": cats }], "doubles": [[0, 1]],
        "final": { "topic": "Big cats", "text": "Which cat runs fastest?", "answer": "The cheetah" },
    })
    .to_string()
}

fn start(size: Size, choices: &[&str]) -> Parlor {
    let app = menu(size);
    import(&app, "Cats.json", board("Cats"));
    app.tap_each(choices);
    press(&app, "Start the game");
    app
}

fn keys(app: &Parlor, keys: &str) {
    keys.chars().for_each(|key| _ = app.key(key));
}

#[test]
fn an_open_question_is_answered_aloud_and_then_judged() {
    let app = start(TABLET, &[]);
    app.tap("Cats for 200");
    assert!(!app.sees("A kitten"));
    app.double_click("Pass");
    app.expect("Red Team passed, Blue Team answer or discard the question");
    app.double_click("Answered");
    app.expect("The right answer: A kitten");
    app.expect("Is the answer of Blue Team right?");
    app.tap("Wrong");
    app.expect("Wrong. Blue Team loses 200 points");
    app.tap_each(&["Undo", "Right"]);
    app.expect("Blue Team: 200");
}

#[test]
fn a_whole_show_by_taps_has_a_steal_a_double_and_a_final() {
    let mut app = start(TABLET, &["Show rules"]);
    press(&app, "Cats for 100");
    answer(&app, "yes");
    app.expect("First tap the team that answers.");
    app.tap("Red Team was first");
    let never = choice(&app, "never");
    press(&app, &never);
    app.expect("Wrong. Red Team loses 100 points\nThe other teams may buzz");
    assert!(!app.can_tap(&never) && !app.can_tap("Red Team was first"));
    app.tap("Blue Team was first");
    answer(&app, "yes");
    app.tap("Continue");
    app.expect("Blue Team choose a question");

    app.tap("Cats for 200");
    app.expect("Blue Team stake from 0 to 200");
    assert!(!app.sees("young cat") && !app.can_tap("Stake"));
    app.tap_each(&["1", "5", "0", "0"]);
    app.expect("The highest stake is 200.");
    assert!(!app.can_tap("Stake"));
    app.tap_each(&["1", "5", "0", "Stake", "Answered", "Right", "Continue"]);

    app.expect("Big cats");
    app.expect("Red Team stake in secret, from 0 to 100");
    app.tap_each(&["7", "3"]);
    assert!(!app.sees("73") && !app.sees("fastest"));
    app.tap("Stake");
    app.kill_and_restart();
    app.tap_each(&["Continue Quiz Board", "All", "Stake", "Answered"]);
    app.expect("Red Team staked 73. Is their answer right?");
    app.tap_each(&["Right", "Wrong", "Continue"]);
    for text in ["Blue Team wins!", "Place 1: Blue Team with 0", "Place 2: Red Team with -27"] {
        app.expect(text);
    }
    app.tap_each(&["Go through the questions", "Save as CSV"]);
    let csv = last_saved(&app).1;
    let last = "Big cats,final,Which cat runs fastest?,The cheetah,,,,wrong,Blue Team,-250,";
    assert!(csv.lines().count() == 6 && csv.lines().nth(4).unwrap().starts_with(last), "{csv}");
}

#[test]
fn buzzer_keys_count_only_while_open_and_a_late_one_gives_no_answer() {
    let app = start(DESKTOP, &["Show rules", "Less: Doubles"]);
    app.tap("Cats for 200");
    keys(&app, "zx\nxmzn");
    app.wait(1_000);
    app.expect("Question for Blue Team");
    assert!(!app.sees("A kitten"));
    app.while_holding(Key::DownArrow, || app.expect("A kitten"));
    keys(&app, "nm");
    assert!(!app.sees("A kitten") && app.sees("The other teams may buzz"));
    keys(&app, "я");
    app.wait(1_000);
    keys(&app, "y");
    app.expect("Right! Red Team gains 200 points");
    app.chord(Key::Control, "z");
    app.expect("Question for Red Team");
}

#[test]
fn a_second_round_is_worth_double_and_the_last_team_opens_it() {
    let app = menu(TABLET);
    open_file(&app, "More.json", board("More cats"));
    app.tap("Keep for later");
    app.back();
    import(&app, "Cats.json", board("Cats"));
    app.tap_each(&["Show rules", "Less: Doubles", "Add a second round"]);
    assert!(!app.can_tap("Cats"));
    app.tap_each(&["More cats", "Start the game", "Cats for 100", "Nobody", "Continue"]);
    app.tap_each(&["Cats for 200", "Red Team was first", "Right", "Continue"]);
    app.expect("Second round: More cats");
    app.expect("Blue Team choose a question");
    assert!(app.can_tap("Cats for 400"));
    app.tap_each(&["Scores and teams", "End the game now", "Play again"]);
    assert!(app.can_tap("Start the game") && app.can_tap("Second round: More cats"));
}

#[test]
fn a_lesson_that_runs_out_goes_straight_to_the_final() {
    let app = start(TABLET, &["Show rules"]);
    app.tap_each(&["Scores and teams", "Skip the rest of the board"]);
    app.expect("Red Team stake in secret");
}

#[test]
fn two_rounds_from_one_bank_share_no_question() {
    let app = menu(TABLET);
    let row = |n: usize| format!("Topic {},Question {n}?,Answer {n}\n", n.min(5));
    let sheet = format!("Topic,Question,Answer\n{}", String::from_iter((0..90).map(row)));
    import(&app, "Bank.csv", sheet);
    app.tap_each(&["Show rules", "Add a second round", "Bank"]);
    app.settle();
    app.tap("Start the game");
    let setup = app.device.json(&last_game(&app))["record"]["setup"].take();
    let [first, second] = [&setup["board"], &setup["show"]["second"]]
        .map(|round| serde_json::from_value::<MixedBoard>(round["board"].clone()).unwrap());
    assert!(second.items().all(|question| first.items().all(|other| other != question)));
}

#[test]
fn a_sum_breaks_a_tie_under_review_rules() {
    let app = start(TABLET, &["A tie-break question"]);
    for tile in ["Cats for 100", "Cats for 200"] {
        app.tap_each(&[tile, "Pass", "Discard", "Continue"]);
    }
    app.expect(r"\times");
    app.tap_each(&["Red Team was first", "Wrong", "Blue Team was first", "Right"]);
    app.expect("Right! Blue Team wins the tie-break");
    app.tap("Continue");
    for text in ["Blue Team wins!", "Place 2: Red Team with 0"] {
        app.expect(text);
    }
}

#[test]
fn a_student_judges_their_own_open_answer() {
    let app = menu(TABLET);
    import(&app, "Cats.json", board("Cats"));
    app.tap("Study alone");
    answer(&app, "yes");
    app.tap("Continue");
    assert!(!app.sees("A kitten"));
    app.tap_each(&["Show the answer", "I did not", "Continue"]);
    keys(&app, "ry\n");
    app.expect("1 of 2 were right the first time.");
    app.tap("Go through the questions");
    app.expect("Missed 1 time");
}

#[test]
fn tour_of_a_show() {
    let mut app = menu(TABLET);
    import(&app, "Cats.json", board("Cats"));
    app.tap_each(&["More: Teams"; 4]);
    app.tap_each(&["Show rules", "Add a second round"]);
    app.stop("quiz-second-round");
    app.tap("No second round");
    app.stop("quiz-show-setup");
    app.tap_each(&["Start the game", "Cats for 100"]);
    app.stop("quiz-reading");
    app.tap("Green Team was first");
    answer(&app, "never");
    app.stop("quiz-steal");
    app.tap_each(&["Nobody", "Continue", "Cats for 200", "5"]);
    app.stop("quiz-double");
    app.tap_each(&["Stake", "Answered", "Right", "Continue"]);
    (0..6).for_each(|_| app.tap_each(&["All", "Stake"]));
    app.tap("Answered");
    app.stop("quiz-final");
    app.end_tour();
}
