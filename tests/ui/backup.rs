//! Saving a backup on one device and restoring it on another.

use parlor::internal::PickedFile;

use crate::driver::{Device, PHONE, Parlor};

/// A sample of each stored format, by its place in the data folder.
const STORED: [(&str, &str); 7] = [
    ("dreidel/game.json", include_str!("../samples/dreidel/game-1.json")),
    ("durak/games/1.json", include_str!("../samples/durak/past-game.json")),
    ("durak/statistics.json", include_str!("../samples/durak/statistics.json")),
    ("quiz/banks/b.json", include_str!("../samples/quiz/bank.json")),
    ("quiz/boards/a.json", include_str!("../samples/quiz/board.json")),
    ("quiz/boards/b.json", include_str!("../samples/quiz/bank-entry.json")),
    ("quiz/game.json", include_str!("../samples/quiz/game.json")),
];

fn backup() -> Vec<u8> {
    let device = Device::new();
    STORED.iter().for_each(|(name, content)| device.put(name, content));
    let app = Parlor::start_on(device, PHONE);
    app.tap("Settings");
    app.tap("Save a backup");
    app.settle();
    let (name, bytes) = app.device.saved_files.take().pop().unwrap();
    assert!(name.starts_with("parlor-backup-2") && name.ends_with(".zip"), "{name}");
    bytes
}

pub fn choose(app: &Parlor, bytes: &[u8]) {
    app.device.file_to_pick.replace(Some(PickedFile { name: "b.zip".into(), bytes: bytes.into() }));
    app.tap("Restore");
    app.settle();
}

fn contents(app: &Parlor) -> Vec<(Vec<u8>, String)> {
    let read = |name: String| (std::fs::read(app.device.path(&name)).unwrap(), name);
    app.device.files().into_iter().map(read).collect()
}

fn with_a_game_of_its_own() -> Parlor {
    let app = Parlor::start(PHONE);
    app.tap("Dreidel");
    app.tap_starting("Start");
    while app.back() {}
    app.tap("Settings");
    app
}

#[test]
fn a_restore_says_what_it_adds_and_replaces_and_keeps_the_rest() {
    let (backup, mut app) = (backup(), with_a_game_of_its_own());
    app.device.put("quiz/boards/own.json", STORED[4].1);
    let before = contents(&app);
    choose(&app, &backup);
    app.expect("It adds:\n• Quiz boards: 2\n• Saved games: 1\n• Past games: 1\n• Statistics");
    app.expect("It replaces, on this device:\n• Saved games: 1");
    app.tap("Cancel");
    assert_eq!(contents(&app), before);

    choose(&app, &backup);
    app.stop("restore");
    app.tap("Restore");
    app.settle();
    app.expect("The backup is restored.");
    for (name, content) in STORED.into_iter().chain([("quiz/boards/own.json", STORED[4].1)]) {
        assert_eq!(std::fs::read_to_string(app.device.path(name)).unwrap(), content, "{name}");
    }
    choose(&app, &backup);
    app.expect("already here");

    // The room has let go of its own game, and plays the restored one.
    let players = &app.device.json("dreidel/game.json")["record"]["setup"]["players"];
    app.back();
    app.tap_starting("Continue");
    app.expect(players[0]["name"].as_str().unwrap());
    app.end_tour();
}

#[test]
fn a_damaged_or_foreign_file_changes_nothing() {
    let (backup, app) = (backup(), with_a_game_of_its_own());
    let before = contents(&app);
    let mut garbled = backup.clone();
    garbled[100] ^= 1;
    for (bytes, reason) in [
        (&backup[..backup.len() / 2], "damaged or cut short"),
        (b"Question,Answer", "not a Parlor backup"),
        (&garbled, "damaged or cut short"),
        (b"", "not a Parlor backup"),
    ] {
        choose(&app, bytes);
        app.expect(reason);
        assert_eq!(contents(&app), before);
    }
}
