//! Games on one device.

use parlor::internal::Sound;
use slint::LogicalPosition;
use slint::platform::Key;

use super::*;
use crate::driver::{Area, DESKTOP, label_of};

#[test]
fn a_whole_game_by_taps_on_a_phone_that_is_turned_and_killed() {
    let mut app = Parlor::start_on(still_device(), PHONE);
    app.set_insets(32.0, 24.0, 0.0, 0.0);
    app.tap("Dreidel");
    app.fill("Name of player 1", "Ana");
    for _ in 0..7 {
        app.tap("Less: Tokens each");
    }
    app.tap("To the last token");
    assert!(!app.device.awake.get());
    app.tap("Start the game");
    assert!(app.device.awake.get());
    app.expect("Ana: 2 tokens");
    app.expect("Lion: 2 tokens");
    app.expect("2 tokens are in the pot");

    spin(&app);
    app.rotate();
    spin(&app);
    assert_eq!(app.audit(), [""; 0]);
    let before = app.texts();
    app.kill_and_restart();
    app.tap("Continue Dreidel");
    assert_eq!(app.texts(), before);
    app.rotate();
    while !app.can_tap("Play again") {
        spin(&app);
    }
    expect_winner(&app);
    app.expect("6 tokens");
    assert!(!app.device.awake.get());
    app.tap("Play again");
    app.expect("Ana: 2 tokens");
}

#[test]
fn a_window_left_open_neither_takes_back_nor_misses_another_window_s_moves() {
    let app = real_game(json!({"players": players(2)}));
    app.wait(3_000);
    let mut ahead = app.device.json(GAME);
    let spin = json!({"spin": {"letter": "shin", "at": 4}});
    ahead["record"]["actions"].as_array_mut().unwrap().push(spin);
    app.device.put(GAME, ahead.to_string());
    while app.back() {}
    assert_eq!(app.device.json(GAME)["record"], ahead["record"]);

    app.tap("Continue Dreidel");
    // N, on a Russian keyboard.
    app.key("т");
    assert_eq!(saved(&app).actions().len(), 4);
}

#[test]
fn continue_in_a_window_that_has_fallen_behind_catches_up() {
    let behind = real_game(json!({"players": players(2)}));
    behind.back();
    let used = behind.second_window();
    used.tap("Continue Dreidel");
    enter(&used, &["Shin", "Shin", "Nun"]);
    behind.tap("Continue");
    behind.expect("It is Ben's turn");
    enter(&behind, &["Nun"]);
    assert_eq!(actions(&used).len(), 6);
}

#[test]
fn a_computer_s_spin_in_an_idle_window_gives_way_and_ends_its_play() {
    let mut seats = players(2);
    seats[1]["computer"] = true.into();
    let idle = set_up(still_device(), json!({"players": seats, "real_top": true}));
    idle.tap("Start the game");
    idle.tap("Shin");
    let used = idle.second_window();
    used.tap("Continue Dreidel");
    used.wait_until(|app| actions(app).len() == 2);
    used.tap("Pause");
    used.tap("Join or leave");
    used.tap("Add a player");
    used.tap("Join the game");
    used.app().set_foreground(false);
    used.wait(30);
    let played = used.device.json(GAME);
    idle.wait_until(|app| app.sees("went on in another window"));
    idle.wait(10_000);
    assert!(idle.can_tap("Continue"));
    assert_eq!(used.device.json(GAME), played);
}

#[test]
fn starting_asks_about_another_window_s_game_and_keeps_its_choices() {
    let first = set_up(still_device(), json!({"players": players(2)}));
    let second = first.second_window();
    for label in ["Dreidel", "More: Tokens each", "Start the game"] {
        second.tap(label);
    }
    let begun = second.device.json(GAME);
    first.tap_each(&["Start the game", "Cancel", "To the last token"]);
    assert_eq!(second.device.json(GAME), begun);
    let choices = first.device.json(CHOICES);
    assert_eq!((&choices["tokens"], &choices["ending"]), (&json!(11), &json!("last_token")));
}

#[test]
fn a_whole_game_by_keyboard() {
    let mut app = set_up(still_device(), json!({"tokens": 2, "ending": "last_token"}));
    app.resize(DESKTOP);
    app.chord(Key::Shift, Key::Tab);
    app.key(Key::Return);
    for _ in 0..200 {
        if app.can_tap("Play again") {
            break;
        }
        app.key(" ");
        app.wait(700);
    }
    expect_winner(&app);
    assert!(app.announcement().ends_with("wins!"));
}

#[test]
fn the_letter_is_saved_before_the_spin_and_told_after_it() {
    let mut app = set_up(Device::new(), json!({"players": players(3)}));
    app.tap("Start the game");
    let top = app.controls().into_iter().find(|control| label_of(control) == SPIN).unwrap();
    let middle = Area::of(&top).centre();
    // A flick that ends beyond the cloth.
    app.drag(middle, LogicalPosition::new(middle.x + 100.0, 10.0));
    let letter = saved(&app).state().spin_off().unwrap()[0].1.unwrap();
    for frame in 0..32 {
        app.snap(&format!("dreidel-spin-{frame:02}"));
        assert!(frame > 10 || !app.sees("Ana spins"));
        app.tap_at(middle);
        app.chord(Key::Control, "z");
        app.wait(50);
    }
    assert_eq!(actions(&app).len(), 1, "taps during the spin did something");
    app.expect(&format!("Ana spins {letter}"));
    assert_eq!(app.announcement(), format!("Ana spins {letter}\nIt is Ben's turn"));
    assert_eq!(*app.device.sounds.borrow(), [Sound::Whirr, Sound::Topple]);
    assert!(!app.sees("Undo"));

    app.wait(600);
    app.tap(SPIN);
    let letter = saved(&app).state().spin_off().unwrap()[1].1.unwrap();
    app.kill_and_restart();
    app.tap("Continue Dreidel");
    app.expect(&format!("Ben spins {letter}"));
}

#[test]
fn coins_land_before_the_ante_is_taken() {
    let app = set_up(Device::new(), json!({"players": players(4), "real_top": true}));
    app.tap("Start the game");
    enter(&app, &["Nun", "Hey", "Hey", "Hey", "Shin", "Shin", "Shin"]);
    app.tap("Gimel");
    app.expect("Gimel: Eli takes all 7");
    app.expect("Eli: 16 tokens");
    app.expect("0 tokens are in the pot");
    for frame in 0..15 {
        assert_eq!(app.sees("It is Eli's turn"), frame < 10, "the flourish is its spinner's");
        app.snap(&format!("dreidel-gimel-{frame:02}"));
        app.wait(150);
    }
    app.expect("Everyone puts in 1.");
    app.expect("Eli: 15 tokens");
    app.expect("4 tokens are in the pot");
    assert!(app.device.sounds.borrow().ends_with(&[Sound::Fanfare, Sound::Coins, Sound::Coins]));
}

#[test]
fn a_real_top_has_ties_results_and_undo_even_from_the_end() {
    let choices = json!({"players": players(3), "tokens": 1, "real_top": true});
    let app = set_up(still_device(), choices);
    app.tap("Start the game");
    enter(&app, &["Gimel", "Shin", "Gimel"]);
    app.expect("A tie on Gimel! Spin again.");
    enter(&app, &["Hey", "Nun"]);
    app.expect("Grandma Ruth starts!");
    app.key("h");
    app.key("h");
    app.expect("Hey: Grandma Ruth takes 2");
    app.wait(700);
    enter(&app, &["Shin"]);
    app.expect("Shin: Ana has nothing to put in");
    app.expect("Ana is out.");
    enter(&app, &["Shin"]);
    app.wait_until(|app| app.sees("Grandma Ruth wins!"));
    app.expect("Shin: 2");
    app.expect("The last pot, 1 token, went to Grandma Ruth.");
    app.tap("Undo");
    app.expect("Taken back: “Shin: Ben has nothing to put in”");
    app.tap("Undo");
    app.expect("Ana: 0 tokens");
    app.expect("It is Ana's turn");
}

#[test]
fn a_game_that_is_interrupted_in_its_last_moment_still_shows_its_winner() {
    let mut app = real_game(json!({"players": players(2), "tokens": 1}));
    app.tap("Gimel");
    app.kill_and_restart();
    app.tap("Continue Dreidel");
    app.expect("Ana wins!");
    app.tap("Undo");
    app.tap("Gimel");
    app.tap("Pause");
    app.expect("Ana wins!");
}

#[test]
fn the_computer_spins_by_itself_and_undo_does_not_change_its_letter() {
    let mut seats = players(2);
    seats[1]["computer"] = true.into();
    let mut app = set_up(still_device(), json!({"players": seats, "real_top": true}));
    app.tap("Start the game");
    let mut letters = Vec::new();
    for round in 0..6 {
        app.tap("Hey");
        app.wait_until(|app| actions(app).len() == 2);
        letters.push(actions(&app).remove(1));
        app.tap("Undo");
        assert!(actions(&app).is_empty() && !app.can_tap("Undo"));
        if round == 2 {
            app.kill_and_restart();
            app.tap("Continue Dreidel");
        }
    }
    letters.dedup();
    assert_eq!(letters.len(), 1);
}

#[test]
fn the_clock_runs_only_at_the_table_and_the_last_round_is_finished() {
    let mut app =
        real_game(json!({"players": players(2), "ending": {"time_limit": {"minutes": 2}}}));
    app.expect("2 minutes left");
    app.tap("Pause");
    app.wait(70_000);
    app.tap("Play on");
    app.app().set_foreground(false);
    app.wait(70_000);
    app.app().set_foreground(true);
    app.wait(55_000);
    app.expect("2 minutes left");
    app.wait(5_000);
    app.expect("1 minute left");
    app.restart();
    app.tap("Continue Dreidel");
    app.wait(60_000);
    app.expect("Last round!");
    enter(&app, &["Nun", "Nun"]);
    app.wait_until(|app| app.sees("A shared win: Ana, Ben!"));
}

#[test]
fn the_stake_rises_when_the_screen_said_it_would() {
    let app =
        real_game(json!({"players": players(12), "ending": {"rising_stakes": {"minutes": 10}}}));
    app.expect("Stake: 1\nRises to 2 in 2 min");
    app.wait(90_000);
    app.expect("Rises to 2 in 30 s");
    app.wait(30_000);
    app.expect("Shin: Put in 2");
    enter(&app, &["Shin"]);
    app.expect("Shin: Ana puts in 2");
}

#[test]
fn people_join_and_leave_and_are_remembered() {
    let app = real_game(json!({"players": players(2)}));
    for label in ["Pause", "Join or leave", "Add a player"] {
        app.tap(label);
    }
    app.fill("Name of the new player", "ben");
    app.tap("Join the game");
    app.expect("ben 2: 10 tokens");
    for label in ["Pause", "Join or leave", "Let Ana leave"] {
        app.tap(label);
    }
    app.expect("11 tokens are in the pot");
    app.expect("It is Ben's turn");
    app.tap("Pause");
    app.tap("End the game now");
    app.expect("ben 2 wins!");
    app.expect("The 11 tokens left in the pot count for nobody.");
    app.tap("Change the set-up");
    app.tap("Add ben 2");
    assert_eq!(app.device.json(CHOICES)["players"][2]["name"], "ben 2");
}

#[test]
fn back_goes_up_one_step_and_keeps_the_game() {
    let app = set_up(Device::new(), json!({}));
    let steps_back = |labels: &[&str], then: &[&str]| {
        labels.iter().for_each(|label| app.tap(label));
        for label in then {
            assert!(app.back());
            assert!(app.can_tap(label), "Back did not lead to {label}");
        }
    };
    steps_back(&["Rules"], &["Start the game"]);
    steps_back(&["House rules"], &["Start the game"]);
    steps_back(&["Start the game", "Pause", "Rules"], &[SPIN]);
    let to_join = ["Pause", "Join or leave", "Add a player"];
    steps_back(&to_join, &["Let Star leave", "Play on", SPIN, "Continue"]);
    steps_back(&["New game"], &["Continue", "Continue Dreidel"]);
    let to_end = ["Continue Dreidel", "Pause", "End the game now", "End the game"];
    steps_back(&to_end, &["Start the game", "Dreidel"]);
    assert!(!app.can_tap("Continue Dreidel"));
}

#[test]
fn stored_files_of_version_1_open() {
    let device = Device::new();
    device.put(GAME, include_str!("../../samples/dreidel/game-1.json"));
    device.put(CHOICES, include_str!("../../samples/dreidel/choices-1.json"));
    let app = Parlor::start_on(device, PHONE);
    app.tap("Continue Dreidel");
    for text in ["Pe: Ana puts in 4", "Ana: 7 tokens", "Eli: 9 tokens", "Stake: 4"] {
        app.expect(text);
    }
    app.back();
    app.expect("Add Eli");
    app.expect("Remove Grandma Ruth");
}

#[test]
fn a_damaged_or_illegal_save_is_set_aside_and_odd_choices_are_mended() {
    let sample = include_str!("../../samples/dreidel/game-1.json");
    for text in [&sample[..200], &sample.replace(r#""leave": 2"#, r#""leave": 7"#)] {
        let device = Device::new();
        device.put(GAME, text);
        let seat = json!({"name": "Ana", "emblem": 255, "computer": false});
        let choices = json!({"version": 1, "players": vec![seat; 20], "tokens": 0,
            "ending": {"time_limit": {"minutes": 0}}});
        device.put(CHOICES, choices.to_string());
        let app = Parlor::start_on(device, PHONE);
        app.expect("could not be read");
        for label in ["OK", "Dreidel", "Start the game"] {
            app.tap(label);
        }
        app.expect("Ana 12: 0 tokens");
        let kept = std::fs::read_to_string(app.device.path("dreidel/game.json.kept-1"));
        assert_eq!(kept.unwrap(), text);
    }
}

#[test]
fn the_clock_names_no_rise_after_the_chosen_time() {
    let app = real_game(
        json!({"players": players(2), "tokens": 3, "ending": {"rising_stakes": {"minutes": 10}}}),
    );
    app.expect("Stake: 1\nIt stays so until time is up");
    app.wait(605_000);
    app.expect("Rises to ");
}

#[test]
fn the_spin_off_of_twelve_is_settled_by_one_tap_among_those_still_in_it() {
    let app = set_up(still_device(), json!({"players": players(12), "real_top": true}));
    app.tap("Start the game");
    enter(&app, &["Nun"]);
    enter(&app, &["Hey"; 10]);
    for _ in 0..8 {
        app.tap(SKIP);
        assert!(app.sees("Ana starts!") || app.sees("Uncle Avi starts!"));
        assert!(!app.can_tap(SKIP));
        app.tap("Undo");
    }
}

#[test]
fn sound_text_and_language_are_changed_from_the_pause_and_default_names_follow() {
    let app = set_up(Device::new(), json!({}));
    app.tap_each(&[
        "Start the game",
        "Pause",
        "Sound, text and language",
        "Sound",
        "Larger text",
        "Русский",
    ]);
    app.back();
    app.back();
    app.expect("Звезда: 9 фишек");
    let settings = app.device.json("settings.json");
    assert_eq!((&settings["sound"], &settings["large_text"]), (&json!(false), &json!(true)));
}

#[test]
fn every_purse_of_twelve_shows_coins_and_the_richest_the_most() {
    let mut app = Parlor::start(PHONE);
    continue_after(&mut app, 12, "ggssssssssssg");
    let tokens = Vec::from_iter(saved(&app).state().seats().iter().map(|seat| seat.tokens()));
    for size in crate::driver::SIZES {
        app.resize(size);
        let coins = |purse: &i_slint_backend_testing::ElementHandle| {
            purse.query_descendants().match_inherits("Coin").find_all().len()
        };
        let mut shown = Vec::from_iter(tokens.iter().zip(app.all("Purse").iter().map(coins)));
        shown.sort();
        assert!(
            shown.len() == 12 && shown[0].1 > 0 && shown[0].1 < shown[11].1,
            "{size:?}: {shown:?}"
        );
        assert!(shown.is_sorted_by_key(|&(_, coins)| coins));
    }
}
