//! Whole data folders as releases wrote them, and a backup of each version: everything in them opens.

use std::fs;
use std::path::Path;

use parlor::internal::PickedFile;

use crate::backup::choose;
use crate::driver::{Device, Parlor, TABLET, files_under};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/folder-1");
const BACKUP: &[u8] = include_bytes!("../samples/backup-1.zip");

fn released() -> impl Iterator<Item = (String, Vec<u8>)> {
    let read = |name: String| (name.clone(), fs::read(Path::new(FOLDER).join(name)).unwrap());
    files_under(Path::new(FOLDER)).into_iter().map(read)
}

/// Goes from Home through `way`, looks for each of `texts`, and comes back.
#[track_caller]
fn visit(app: &Parlor, way: &[&str], texts: &[&str]) {
    for label in way {
        app.tap_starting(label);
        app.settle();
    }
    texts.iter().for_each(|text| app.expect(text));
    while !app.can_tap("About") {
        app.back();
    }
}

fn opens_whole(app: &Parlor) {
    visit(app, &["Dreidel"], &["Continue"]);
    visit(app, &["Continue Dreidel"], &["Nina", "Савва", "Candle"]);
    visit(app, &["Continue Quiz Board"], &["Otters", "Times 3"]);
    visit(app, &["Quiz Board"], &["Rivers: 0 of 5 learnt"]);
    visit(app, &["Quiz Board", "Times tables"], &["30 of the bank's 77 questions"]);
    visit(app, &["Durak", "Statistics"], &["Wins with help: 1"]);
    visit(app, &["Durak", "Past games", "Log of the game"], &["Deal number"]);
    app.tap_each(&["Durak", "Past games"]);
    app.settle();
    let reviews = app.texts().into_iter().filter(|text| text.starts_with("Review the game of"));
    assert_eq!(reviews.count(), 6);
    visit(app, &[], &[]);
    visit(app, &["Continue Durak"], &["Bout 1"]);

    let files = app.device.files();
    assert!(!files.iter().any(|name| name.contains(".kept-")), "{files:#?}");
    for (name, content) in released().filter(|(name, _)| name.split('/').count() > 2) {
        assert!(fs::read(app.device.path(&name)).unwrap().starts_with(&content), "{name}");
    }
    assert_eq!(app.device.json("durak/statistics.json")["total"]["games"], 5);
}

#[test]
fn the_folder_opens_whole() {
    let device = Device::new();
    released().for_each(|(name, content)| device.put(&name, content));
    opens_whole(&Parlor::start_on(device, TABLET));
}

/// Starts the app on a copy of a folder of samples.
pub fn start_on_samples(folder: &str) -> Parlor {
    let (device, folder) = (Device::new(), Path::new(SAMPLES).join(folder));
    for name in files_under(&folder) {
        device.put(&name, fs::read(folder.join(&name)).unwrap());
    }
    Parlor::start_on(device, TABLET)
}

#[test]
fn the_folders_of_a_host_and_a_guest_open_whole() {
    let host = start_on_samples("together/host");
    visit(&host, &["Continue Durak"], &["Gil, "]);
    visit(&host, &["Durak", "Statistics"], &["With friends"]);
    host.tap("Settings");
    assert_eq!(host.value("Address of a relay"), "https://relay.example.org");

    let guest = start_on_samples("together/guest");
    visit(&guest, &["Join a game"], &["8433 8386"]);
    visit(&guest, &["Durak", "Past games", "Log of the game"], &["Hana"]);
    for files in [host.device.files(), guest.device.files()] {
        assert!(!files.iter().any(|name| name.contains(".kept-")), "{files:#?}");
    }
}

#[test]
fn matches_practice_puzzles_and_seasons_open_whole() {
    type Visit<'a> = (&'a [&'a str], &'a [&'a str]);
    let folders: [(&str, &[Visit]); 6] = [
        (
            "durak/match",
            &[
                (&["Continue Durak"], &["Game 2 · Bout 1", "partner"]),
                (&["Durak"], &["Teams of 2 · Mixed levels · 36 cards · Match to 3"]),
                (&["Durak", "Statistics"], &["Your rating: 1058", "Teams of 2"]),
            ],
        ),
        ("durak/practice", &[(&["Durak", "Past games"], &["2026-11-10"])]),
        ("durak/puzzles", &[(&["Durak", "Puzzles"], &["Solved: 2 of"])]),
        ("durak/own-puzzle", &[(&["Durak", "Puzzles"], &["2026-01-0"])]),
        (
            "dreidel/host",
            &[(
                &["Continue Dreidel", "Pause", "Relatives far away"],
                &["ana 2", "Has lost the connection"],
            )],
        ),
        (
            "dreidel/nights",
            &[(
                &["Dreidel", "Eight nights"],
                &["Ben: Games: 3 · Wins: 2 · Gimels: 2 · Biggest pot: 2"],
            )],
        ),
    ];
    for (folder, visits) in folders {
        let app = start_on_samples(folder);
        visits.iter().for_each(|(way, texts)| visit(&app, way, texts));
        if app.device.path("durak/exercise.json").exists() {
            // Beginning a puzzle reads the last one.
            visit(&app, &["Durak", "Puzzles", "Today's puzzle"], &["Only one move wins"]);
        }
        let files = app.device.files();
        assert!(!files.iter().any(|name| name.contains(".kept-")), "{files:#?}");
    }
}

#[test]
fn its_backup_restores_whole() {
    let app = Parlor::start(TABLET);
    app.tap("Settings");
    choose(&app, BACKUP);
    app.tap("Restore");
    app.settle();
    for (name, content) in released() {
        assert_eq!(fs::read(app.device.path(&name)).unwrap(), content, "{name}");
    }
    app.back();
    opens_whole(&app);
}

#[test]
fn a_backup_and_a_shared_board_of_version_2_open_whole() {
    let app = Parlor::start(TABLET);
    app.tap("Settings");
    choose(&app, &fs::read(format!("{SAMPLES}/backup-2.zip")).unwrap());
    app.tap("Restore");
    app.settle();
    app.back();
    visit(
        &app,
        &["Continue Quiz Board"],
        &["Energy", "Blue Team stake in secret", "Blue Team: -100"],
    );
    visit(&app, &["Quiz Board"], &["Continue with Period 2", "Shared lab: 1 of 20 learnt"]);
    visit(&app, &["Quiz Board", "Open sums"], &["30 of the bank's 70 questions"]);
    let files = app.device.files();
    assert_eq!(files.iter().filter(|name| name.ends_with(".png")).count(), 10);
    assert!(!files.iter().any(|name| name.contains(".kept-")), "{files:#?}");

    let bytes = fs::read(format!("{SAMPLES}/quiz/board-2.parlor")).unwrap();
    app.device.file_to_pick.replace(Some(PickedFile { name: "Lab.parlor".into(), bytes }));
    let way = ["Quiz Board", "Add questions", "Open a file"];
    visit(&app, &way, &["They make a board of 5 × 4.", "Questions: 22"]);
}
