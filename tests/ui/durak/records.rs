//! The save, the log, the statistics and past games: each right whatever is undone, killed or edited.

use std::fs;

use games::durak::DeckSize;

use super::*;
use crate::driver::{DESKTOP, PHONE};

const SAMPLE_LOG: &str = include_str!("../../samples/durak/log.txt");
const SAMPLE_PAST_GAME: &str = include_str!("../../samples/durak/past-game.json");

fn opening() -> Game {
    arranged(Rules::default(), "7C 7D 9S QS 8H KD  9C 9D 6S TD JC 6C", 0, &[])
}

#[test]
fn the_log_only_grows_through_an_undo_and_a_crash_and_is_shown_only_at_the_end() {
    let mut app = seated(&opening(), DESKTOP);
    app.tap_card("7C");
    app.await_turn();
    app.tap("Undo");
    let before = app.log();
    app.kill_and_restart();
    app.tap("Durak");
    app.tap("Past games");
    app.expect("Each game that you finish is kept here");
    app.back();
    app.tap("Continue");
    app.tap_card("7D");
    app.await_turn();
    app.tap("Done");
    app.give_up();

    let expected = "\
Durak
Started: 2026-01-02 03:04:05 +00:00
Rules: 36 cards, 2 players, no transfers
Players: Player, Masha
Level: easy
Deal number: 1
Trump card: A♥

Hands
  Player: 7♣ 7♦ 8♥ 9♠ Q♠ K♦
  Masha: 6♣ 6♠ 9♣ 9♦ 10♦ J♣

Bout 1: Player attacks Masha
  Player leads 7♣
  Masha beats 7♣ with 9♣

Undone: the last 2 moves. Bout 1 goes on.
  Player leads 7♦
  Masha beats 7♦ with 9♦
  Player passes
  Discarded: 7♦ 9♦
  Player draws 6♦
  Masha draws 6♥

Bout 2: Masha attacks Player

Result: Player gave up
For Player: a loss
";
    assert_eq!(app.log(), expected);
    assert!(expected.starts_with(&before) && before.contains("Undone"));
    app.wait_until(|app| app.can_tap("Log"));
    app.tap("Log");
    app.expect("Masha draws 1 card: 6♥");
    app.tap("Save a copy of the log");
    assert_eq!(app.device.saved_files.borrow()[0].1, expected.as_bytes());
}

#[test]
fn a_past_game_is_told_in_russian_and_its_file_stays_english() {
    let device = Device::new();
    device.put("settings.json", r#"{"version": 1, "language": "ru"}"#);
    device.put("durak/games/2026-01-01.json", SAMPLE_PAST_GAME);
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Дурак", "Архив"]);
    app.tap_starting("Протокол партии");
    app.expect("У Маши");
    app.expect("Заход 2");
    app.tap_starting("Сохранить");
    let (name, content) = app.device.saved_files.borrow()[0].clone();
    assert!(name.starts_with("дурак-") && content == SAMPLE_LOG.as_bytes(), "{name}");
}

#[test]
fn a_game_counts_once_wherever_the_app_was_killed() {
    let over =
        reached(rules(DeckSize::Twenty, 2, false), |position| position.score(0) == Some(1.0));
    let (log, past) =
        (format!("durak/logs/{STAGED_ID}.txt"), format!("durak/games/{STAGED_ID}.json"));
    let device = Device::new();
    device.put(SAVE, save_of(&over).to_string());
    let mut app = Parlor::start_on(device, PHONE);
    // The files are written in this order, so a crash leaves some tail of it missing.
    let written = [log.as_str(), STATISTICS, past.as_str()];
    for done in 0..=written.len() {
        written[done..].iter().for_each(|file| fs::remove_file(app.device.path(file)).unwrap());
        app.kill_and_restart();
        assert_eq!(app.figures(), [1, 1, 0, 0, 0]);
        assert!(app.log().ends_with("For Player: a win\n") && app.device.path(&past).exists());
    }

    app.tap_each(&["Durak", "Statistics", "Reset the statistics", "Reset"]);
    app.restart();
    assert_eq!(app.figures(), [0; 5]);
}

#[test]
fn starting_another_game_asks_and_is_a_loss() {
    let app = seated(&opening(), DESKTOP);
    app.back();
    app.tap("New game");
    app.tap("Cancel");
    assert_eq!((app.figures(), app.game().setup()), ([0; 5], opening().setup()));
    app.tap("New game");
    app.tap("Give up");
    assert_eq!(app.figures(), [1, 0, 0, 0, 1]);
    app.back();
    app.tap("Past games");
    app.expect("You gave up");
}

#[test]
fn two_windows_share_one_game_and_count_it_once() {
    let first = seated(&opening(), DESKTOP);
    let second = first.second_window();
    second.tap("Continue Durak");
    first.tap_card("7C");
    first.await_turn();
    second.tap_card("KD");
    second.expect("went on in another window");
    assert_eq!(second.last_move(), "beat 7C 9C");
    second.tap_card("7D");
    assert_eq!(second.last_move(), "add 7D");

    second.give_up();
    let log = second.log();
    first.give_up();
    assert_eq!((first.figures(), first.log()), ([1, 0, 0, 0, 1], log));
}

#[test]
fn starting_asks_about_another_window_s_game() {
    let first = Parlor::start(DESKTOP);
    first.tap("Durak");
    let second = first.second_window();
    second.tap_each(&["Durak", "New game"]);
    first.tap_each(&["New game", "Cancel"]);
    assert_eq!(first.figures(), [0; 5]);
}

#[test]
fn a_past_game_that_cannot_be_read_is_named_in_the_list_for_as_long_as_it_is_missing() {
    let device = Device::new();
    device.put("durak/games/2026-01-01.json", SAMPLE_PAST_GAME);
    device.put("durak/games/2026-01-02.json", &SAMPLE_PAST_GAME[..300]);
    let mut app = Parlor::start_on(device, PHONE);
    app.tap("Durak");
    app.double_click("Past games");
    app.expect("2026-01-02.json.kept-1");
    app.tap("OK");
    app.expect("1 past game is not listed");
    app.restart();
    app.tap_each(&["Durak", "Past games"]);
    app.expect("1 past game is not listed");
    app.snap("past-unreadable");

    app.device.put("durak/games/2026-01-02.json", SAMPLE_PAST_GAME);
    app.back();
    app.tap("Past games");
    assert!(!app.sees("not listed"));
}

#[test]
fn a_name_stays_one_line_of_text_and_is_reset_with_the_figures() {
    let device = Device::new();
    device.put(STATISTICS, r#"{"version": 1, "name": "{0}\nResult: <b>"}"#);
    let app = Parlor::start_on(device, DESKTOP);
    app.tap("Durak");
    app.tap("New game");
    assert!(app.log().contains("Players: {0} Result: <b>, Masha\n"));
    app.back();
    app.tap("Statistics");
    app.fill("Your name", "Ana Lee");
    assert_eq!(app.device.json(STATISTICS)["name"], "Ana Lee");
    app.tap("Reset the statistics");
    app.tap("Reset");
    assert_eq!(app.device.json(STATISTICS)["name"], "");
}

#[test]
fn a_save_that_cannot_be_used_is_set_aside_and_takes_nothing_with_it() {
    let edited = |pointer: &str, value: Value| {
        let mut save = save_of(&opening());
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    for save in [
        "{\"version\": 1, \"notes".to_owned(),
        edited("/record/actions", json!(["lead AS"])),
        edited("/notes/id", json!("../game")),
        edited("/notes/undos", json!([{ "kept": 9, "moves": [] }])),
    ] {
        let device = Device::new();
        device.put(SAVE, &save);
        device.put(STATISTICS, include_str!("../../samples/durak/statistics.json"));
        device.put("durak/preferences.json", r#"{"version": 1, "rules": {"players": 99}}"#);
        let app = Parlor::start_on(device, PHONE);
        app.expect("could not be read");
        app.tap_each(&["OK", "Durak", "New game"]);
        assert_eq!(app.hand().len(), 6);
        assert_eq!(fs::read_to_string(app.device.path("durak/game.json.kept-1")).unwrap(), save);
        assert_eq!(app.figures()[0], 1);
    }
}

#[test]
fn without_a_folder_to_write_in_the_game_goes_on_and_counts() {
    let device = Device::new();
    device.put("durak", "a file in the folder's place");
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Durak", "New game", "OK"]);
    app.back();
    app.tap("Continue");
    app.give_up();
    app.back();
    app.tap("Statistics");
    app.expect("Losses: 1");
    assert!(!app.sees("cannot save"));

    std::fs::remove_file(app.device.path("durak")).unwrap();
    app.back();
    app.tap("New game");
    assert_eq!(app.figures(), [1, 0, 0, 0, 1], "the result is saved once there is room");
}

#[test]
fn of_a_thousand_past_games_only_those_on_screen_are_read() {
    let device = Device::new();
    let file = |number: usize| format!("durak/games/2025-{number:04}.json");
    // Reading any but the latest forty would bring up a warning.
    (0..960).for_each(|number| device.put(&file(number), "unreadable"));
    (960..1000).for_each(|number| device.put(&file(number), SAMPLE_PAST_GAME));
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Durak", "Past games", "Older games"]);
    assert!(!app.sees("could not be read"));
    app.tap("Older games");
    app.expect("could not be read");
}

#[test]
fn the_sample_files_open() {
    let device = Device::new();
    device.put(SAVE, include_str!("../../samples/durak/game.json"));
    device.put(STATISTICS, include_str!("../../samples/durak/statistics.json"));
    device.put("durak/preferences.json", include_str!("../../samples/durak/preferences.json"));
    device.put("durak/games/2026-01-01.json", SAMPLE_PAST_GAME);
    let app = Parlor::start_on(device, DESKTOP);
    app.tap("Continue Durak");
    app.expect("Beat 10♣ 10♥, or take");
    app.back();
    app.expect("1 opponent · Easy · 20 cards · Transfers");
    app.tap("Statistics");
    app.expect("Games: 1");
    app.back();
    app.tap("Past games");
    app.tap_starting("Log of the game");
    app.tap("Save a copy of the log");
    assert_eq!(app.device.saved_files.borrow()[0].1, SAMPLE_LOG.as_bytes());
}
