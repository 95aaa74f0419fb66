//! A class at play: the moderator's taps and keys, the countdown, the report, and studying alone.

use parlor::internal::{Program, Sound};
use slint::platform::Key;

use super::*;
use crate::driver::{Area, DESKTOP, PHONE, TABLET};

#[track_caller]
fn expect_scores(app: &Parlor, red: i32, blue: i32) {
    let texts = app.texts();
    for plate in [format!("Red Team: {red}"), format!("Blue Team: {blue}")] {
        assert!(texts.contains(&plate), "no {plate:?} among {texts:#?}");
    }
}

#[test]
fn a_whole_game_by_taps_has_all_five_outcomes() {
    let mut app = game(TABLET);
    app.set_insets(24.0, 48.0, 30.0, 0.0);
    assert!(app.device.awake.get());
    app.expect("Red Team choose a question");

    press(&app, "Cats for 100");
    assert!(!app.sees("They purr") && !app.sees("right answer"));
    answer(&app, "yes");
    app.expect("Right! Red Team gains 100 points");
    app.expect("They purr at any age.");
    assert!(!app.sees("never"), "the right answer stands alone");
    press(&app, "Continue");

    app.expect("Blue Team choose a question");
    press(&app, "Cats for 200");
    press(&app, "End the countdown now");
    app.expect("Time is up, choose an answer or pass to the other team");
    answer(&app, "never");
    expect_scores(&app, 100, -200);
    press(&app, "Continue");

    app.rotate();
    press(&app, "Cats for 300");
    press(&app, "Pass");
    app.expect("Red Team passed, Blue Team answer or discard the question");
    answer(&app, "yes");
    press(&app, "Continue");

    press(&app, "Dogs for 100");
    press(&app, "Pass");
    app.kill_and_restart();
    app.set_insets(24.0, 48.0, 30.0, 0.0);
    app.expect("Pets: 3 of 5 played");
    app.tap("Continue Quiz Board");
    answer(&app, "never");
    expect_scores(&app, 0, 100);
    press(&app, "Continue");

    press(&app, "Cats for 200, answered wrong");
    app.expect("Blue Team answered: never");
    press(&app, "Continue");
    expect_scores(&app, 0, 100);

    for label in ["Dogs for 300", "Pass", "Discard"] {
        press(&app, label);
    }
    app.expect("The right answer is");
    press(&app, "Continue");
    app.expect("Blue Team wins!");
    assert_eq!(app.announcement(), "Blue Team wins!");
    assert!(!app.device.awake.get());

    app.tap("Go through the questions");
    app.expect("Missed: 3");
    app.tap("Save as CSV");
    let (name, csv) = last_saved(&app);
    assert_eq!(name, "Pets results.csv");
    let expected = [
        "Cats,200,Do cats climb?,yes,Blue Team,,never,wrong,Blue Team,-200",
        "Dogs,100,Do dogs bark?,yes,Blue Team,Red Team,never,wrong,Red Team,-100",
        "Dogs,300,Do dogs dream?,yes,Red Team,Blue Team,,discarded,Blue Team,0",
        "Cats,100,Do cats purr?,yes,Red Team,,yes,right,Red Team,100",
        "Cats,300,Do cats swim?,yes,Red Team,Blue Team,yes,right,Blue Team,300",
    ];
    let of_game = format!("{},,Pets,0,100", app.device.date.get().date_naive());
    assert_eq!(Vec::from_iter(csv.lines().skip(1)), expected.map(|row| format!("{row},{of_game}")));
    assert!(csv.contains("Date,Class,Board,Final score: Red Team,Final score: Blue Team\r\n"));
    app.tap("Show one by one");
    app.tap("Next");
    app.expect("Blue Team passed, and Red Team answered: never");
}

#[test]
fn a_whole_game_by_keyboard() {
    let app = game(DESKTOP);
    app.key(Key::Return);
    // Right from 200 meets a gap, and lands on the nearest tile.
    let ways: [&[Key]; 5] = [
        &[],
        &[Key::DownArrow, Key::RightArrow],
        &[Key::DownArrow],
        &[Key::LeftArrow],
        &[Key::UpArrow],
    ];
    for (way, question) in ways.into_iter().zip(["purr", "bark", "dream", "swim", "climb"]) {
        way.iter().for_each(|&key| _ = app.key(key));
        app.key(Key::Return);
        app.wait(300);
        app.expect(question);
        app.key("x");
        app.key("p");
        app.key("x");
        app.expect("Discarded");
        app.chord(Key::Control, "z");
        app.key(choice(&app, "yes")[..1].to_lowercase());
        app.key(Key::Return);
    }
    app.expect("Place 1: Blue Team with 600");
}

#[test]
fn keys_still_work_when_the_cursor_is_scrolled_away() {
    let app = menu((360, 400));
    app.tap("Exam 1");
    app.tap("Start the game");
    app.key(Key::Return);
    app.expect("UML and Design for 500");
    app.wait(30);
    app.key(Key::Return);
    app.key(Key::Return);
    app.wait(300);
    app.expect("Which keyword");
}

#[test]
fn a_double_tap_is_one_tap() {
    let app = game(TABLET);
    app.double_click("Dogs for 300");
    app.expect("Question for Red Team");
    app.wait(500);

    let pass = app.controls().into_iter().find(|control| label_of(control) == "Pass").unwrap();
    let spot = Area::of(&pass).centre();
    app.tap_at(spot);
    app.expect("Red Team passed");
    app.wait(200);
    app.tap_at(spot);
    app.expect("Red Team passed");
}

#[test]
fn the_countdown_runs_only_in_view_and_does_nothing_at_zero() {
    let mut app = game(TABLET);
    app.tap("Cats for 100");
    app.wait(10_100);
    app.expect("20 seconds left");

    let stops: [fn(&Parlor); 3] =
        [|app| _ = app.key(" "), |app| app.app().set_foreground(false), |app| _ = app.key("s")];
    let starts: [fn(&Parlor); 3] =
        [|app| _ = app.key(" "), |app| app.app().set_foreground(true), |app| _ = app.back()];
    for (stop, start) in stops.into_iter().zip(starts) {
        stop(&app);
        app.wait(5_000);
        start(&app);
        app.expect("20 seconds left");
    }
    app.restart();
    app.wait(5_000);
    app.tap("Continue Quiz Board");
    app.expect("20 seconds left");

    app.wait(25_000);
    app.expect("Time is up");
    expect_scores(&app, 0, 0);
    let heard = [&[Sound::Tick; 5][..], &[Sound::TimeUp]].concat();
    assert_eq!(*app.device.sounds.borrow(), heard);
    app.tap("Undo");
    app.expect("30 seconds left");
}

#[test]
fn teams_are_named_corrected_and_remembered() {
    let mut app = menu(TABLET);
    import(&app, "Pets.csv", SHEET);
    app.tap("More: Teams");
    app.expect("2 teams pick once more than the rest");
    app.fill("Name of team 3", "Owls");
    app.tap("Countdown");
    app.restart();
    for label in ["Quiz Board", "Pets", "Start the game", TILES[0]] {
        press(&app, label);
    }
    assert!(!app.can_tap("Pause the countdown"));
    answer(&app, "yes");
    for label in ["Continue", TILES[1], "Pass"] {
        press(&app, label);
    }
    app.expect("Blue Team passed, Owls answer or discard the question");

    app.tap("Scores and teams");
    app.fill("Score of Owls", "-250");
    app.tap("Give 100 to Owls");
    app.fill("Name of team 2", "Bats");
    app.back();
    app.expect("Owls: -150");
    app.tap("Undo");
    app.expect("The change of score is taken back.");
    app.expect("Owls: 0");
    app.expect("Bats passed");

    app.tap("Scores and teams");
    app.tap("Give 100 to Bats");
    app.tap("End the game now");
    app.expect("It is a tie!");
    app.tap("Undo");
    app.expect("Bats passed");
}

#[test]
fn a_missed_question_comes_back_until_it_is_right() {
    let mut app = menu(PHONE);
    import(&app, "Pets.csv", SHEET);
    app.tap("Study alone");
    let turns = [
        ("purr", "never"),
        ("bark", "yes"),
        ("climb", "yes"),
        ("swim", "yes"),
        ("dream", "yes"),
        ("purr", "only kittens"),
        ("purr", "yes"),
    ];
    for (question, given) in turns {
        app.expect(question);
        answer(&app, given);
        app.tap("Continue");
        if question == "climb" {
            app.kill_and_restart();
            app.expect("Pets: 2 of 5 learnt");
            app.tap("Continue Quiz Board");
        }
    }
    app.expect("4 of 5 were right the first time.");
    app.tap("Go through the questions");
    app.expect("Missed 2 times, with: never; only kittens");
}

#[test]
fn back_leads_up_from_every_page_and_loses_no_game() {
    let app = game(TABLET);
    press(&app, TILES[0]);
    answer(&app, "yes");
    app.tap("Continue");
    app.back();
    let ways: [&[&str]; 6] = [
        &["Rules"],
        &["Exam 1"],
        &["Add questions", "Paste"],
        &["My boards", "Pets"],
        &["Continue the game", "Cats for 100, answered right"],
        &["Continue the game", "Scores and teams"],
    ];
    for way in ways {
        way.iter().for_each(|label| app.tap(label));
        for _ in way {
            assert!(!app.can_tap("Continue the game"), "{way:?} skips a step");
            assert!(app.back());
        }
        app.expect("Pets: 1 of 5 played");
        assert!(!app.device.awake.get());
    }
    assert!(app.back());
    assert!(!app.back(), "Back leaves the app from Home");
}
