//! Home, Settings and About, and what the shell does for every screen.

use slint::platform::Key;

use crate::driver::{Device, PHONE, Parlor, TABLET, label_of};

#[test]
fn tour() {
    let mut app = Parlor::start(PHONE);
    app.stop("home");
    app.tap("Settings");
    app.stop("settings");
    assert!(app.back());
    app.tap("About");
    app.expect("Credits");
    app.stop("about");
    app.device.put("settings.json", "{");
    app.restart();
    app.stop("warning");
    app.end_tour();
}

#[test]
fn back_leaves_the_app_only_from_home() {
    let app = Parlor::start(PHONE);
    for screen in ["Dreidel", "Durak", "Quiz Board", "Settings", "About"] {
        app.tap(screen);
        assert!(!app.can_tap("About"), "{screen} did not open");
        assert!(app.back());
        assert!(app.can_tap("About"), "Back from {screen} did not reach Home");
    }
    assert!(!app.back());
}

#[test]
fn no_move_reads_a_file_on_the_ui_thread() {
    let games: [(&[&str], &str, &[&str]); 3] = [
        (&["Dreidel", "Start the game"], "dreidel/game.json", &[" "]),
        (&["Durak", "New game"], "durak/game.json", &["\u{f703}", "\n", "d", "t"]),
        (&["Quiz Board", "Exam 1", "Start the game"], "quiz/saves/", &["\u{f701}", "\n", "a"]),
    ];
    for (way, file, keys) in games {
        let app = Parlor::start(TABLET);
        way.iter().for_each(|label| app.tap(label));
        app.settle();
        app.device.reads.set(0);
        let file = app.device.files().into_iter().find(|name| name.starts_with(file)).unwrap();
        let moves = || app.device.json(&file)["record"]["actions"].as_array().unwrap().len();
        for key in keys.iter().cycle().take(60).take_while(|_| moves() < 4) {
            app.key(*key);
            app.wait(500);
            app.settle();
        }
        assert!(moves() >= 4, "{file} was not played");
        assert_eq!(app.device.reads.get(), 0, "{file}");
    }
}

#[test]
fn settings_are_set_by_keyboard_and_survive_a_second_start() {
    let mut app = Parlor::start(TABLET);
    app.tap("Settings");
    // Backwards, past Restore, Save a backup and the relay's address.
    for _ in 0..4 {
        app.chord(Key::Shift, Key::Tab);
    }
    app.key(" ");
    app.restart();
    app.tap("Settings");
    let switch = app.controls().into_iter().find(|control| label_of(control) == "Reduce motion");
    assert_eq!(switch.unwrap().accessible_checked(), Some(true));
}

#[test]
fn a_sheet_keeps_the_focus_and_gives_it_back() {
    let device = Device::new();
    device.put("settings.json", r#"{"version": 99}"#);
    let app = Parlor::start_on(device, PHONE);
    app.expect("newer Parlor");
    // Close, OK, and round again to OK; then backwards past Close to OK.
    for _ in 0..4 {
        app.key(Key::Tab);
    }
    for _ in 0..2 {
        app.chord(Key::Shift, Key::Tab);
    }
    app.key(Key::Return);
    assert!(!app.sees("newer Parlor"));
    app.key(Key::Tab);
    app.key(Key::Return);
    assert!(app.back(), "the keyboard did not open the first game");
    assert_eq!(app.device.json("settings.json.kept-1")["version"], 99);
}

#[test]
fn the_audit_notices_a_control_out_of_reach() {
    let mut app = Parlor::start(PHONE);
    assert_eq!(app.audit(), [""; 0]);
    app.resize((360, 90));
    assert_ne!(app.audit(), [""; 0]);
}
