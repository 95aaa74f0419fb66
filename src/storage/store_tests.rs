//! Tests of the store against damaged files, failing disks and a second window.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::*;
use crate::platform::Folder;
use crate::storage::Stored;

#[derive(Clone, Serialize, Deserialize, Debug, Default, PartialEq)]
struct Tally {
    count: u32,
}

impl Document for Tally {}

fn store_in(root: &Path) -> (Rc<Store>, Rc<RefCell<Vec<Trouble>>>) {
    let troubles = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&troubles);
    let tell = move |news| {
        if let News::Trouble(trouble) = news {
            sink.borrow_mut().push(trouble);
        }
    };
    (Rc::new(Store::new(Rc::new(Folder::new(Some(root.into()))), tell)), troubles)
}

fn count_in(root: &Path) -> Option<u32> {
    store_in(root).0.load::<Tally>("t.json").map(|tally| tally.count)
}

#[test]
fn unusable_files_are_kept_whole_and_reported_once_each() {
    let folder = tempfile::tempdir().unwrap();
    let (store, troubles) = store_in(folder.path());
    let cases: [(&[u8], Unusable); 6] = [
        (b"", Unusable::Damaged),
        (br#"{"version": 1, "cou"#, Unusable::Damaged),
        (b"\xff\x00\x13", Unusable::Damaged),
        (br#"{"version": 1, "count": -4}"#, Unusable::Damaged),
        (br#"{"count": 4}"#, Unusable::Damaged),
        (br#"{"version": 2, "count": 4}"#, Unusable::Newer),
    ];
    for (index, (bytes, why)) in cases.into_iter().enumerate() {
        fs::write(folder.path().join("t.json"), bytes).unwrap();
        // It is found by a read, or else by the write.
        if index % 2 == 0 {
            assert_eq!(store.load::<Tally>("t.json"), None);
        }
        store.save("t.json", &Revision::default(), &Tally { count: 7 });
        store.finish();
        assert_eq!(count_in(folder.path()), Some(7));
        let kept = folder.path().join(format!("t.json.kept-{}", index + 1));
        assert_eq!(fs::read(&kept).unwrap(), bytes);
        let expected = [Trouble::SetAside(why, kept.display().to_string())];
        assert_eq!(format!("{:?}", troubles.take()), format!("{expected:?}"));
    }
}

#[test]
fn a_save_replaces_only_the_revision_that_it_was_made_from() {
    let folder = tempfile::tempdir().unwrap();
    let (ahead, behind) = (store_in(folder.path()).0, store_in(folder.path()).0);
    let shared = ahead.save("t.json", &Revision::default(), &Tally { count: 1 });
    ahead.save("t.json", &shared, &Tally { count: 9 });
    ahead.finish();

    let (followed, generation) = (Rc::new(Cell::new(false)), behind.generation());
    let mut revision = shared;
    for count in [2, 3] {
        revision = behind.save("t.json", &revision, &Tally { count });
        let followed = Rc::clone(&followed);
        behind.when_written("t.json", &revision, move || followed.set(true));
        behind.finish();
        assert_eq!(count_in(folder.path()), Some(9));
    }
    assert!(behind.generation() > generation && !followed.get());
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_gets_everything_later() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("data");
    fs::write(&root, "a file in the folder's place").unwrap();
    let (store, troubles) = store_in(&root);
    let tally = Stored::<Tally>::new(&store, "t.json");
    for _ in 0..3 {
        tally.change(|tally| tally.count += 1);
        store.finish();
    }
    assert!(tally.reload().count == 3 && store.is_unsaved("t.json"));
    assert!(matches!(troubles.take()[..], [Trouble::CannotSave(_)]));

    fs::remove_file(&root).unwrap();
    store.finish();
    assert!(count_in(&root) == Some(3) && !store.is_unsaved("t.json"));
}

#[test]
fn two_windows_lose_no_update() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let (store, _) = store_in(folder.path());
                let tally = Stored::<Tally>::new(&store, "t.json");
                for step in 1..=40 {
                    tally.change(|tally| tally.count += 1);
                    if step % 4 == 0 {
                        store.finish();
                    }
                }
            });
        }
    });
    assert_eq!(count_in(folder.path()), Some(80));
}

#[test]
fn the_same_change_in_two_windows_counts_twice() {
    let folder = tempfile::tempdir().unwrap();
    let windows = [(); 2].map(|()| store_in(folder.path()).0);
    let tallies = windows.each_ref().map(|store| Stored::<Tally>::new(store, "t.json"));
    assert!(tallies.iter().all(|tally| tally.get().count == 0));
    for (store, tally) in windows.iter().zip(tallies) {
        tally.change(|tally| tally.count += 1);
        store.finish();
    }
    assert_eq!(count_in(folder.path()), Some(2));
}

#[test]
fn a_file_waits_for_the_one_that_it_depends_on() {
    let folder = tempfile::tempdir().unwrap();
    let (store, _) = store_in(folder.path());
    fs::write(folder.path().join("banks"), "a file in the folder's place").unwrap();
    store.put("banks/a.json", b"questions", None);
    store.put("boards/a.json", b"title", Some("banks/a.json"));
    store.finish();
    assert_eq!(store.list("boards", "json"), ["boards/a.json"]);
    assert!(!folder.path().join("boards/a.json").exists());

    store.finish();
    fs::remove_file(folder.path().join("banks")).unwrap();
    store.finish();
    assert_eq!(fs::read(folder.path().join("boards/a.json")).unwrap(), b"title");
}

#[test]
fn a_growing_text_is_set_aside_only_when_somebody_else_changed_it() {
    let folder = tempfile::tempdir().unwrap();
    let (store, troubles) = store_in(folder.path());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let extend = |texts: &[&str]| {
        texts.iter().for_each(|text| store.extend_text("log.txt", text));
        store.finish();
    };
    extend(&["one\n"]);
    extend(&["one\n", "one\ntwo\n"]);
    extend(&["one\ntwo\n"]);
    assert!(troubles.take().is_empty());

    fs::write(folder.path().join("log.txt"), "one (a good move)\ntwo\n").unwrap();
    extend(&["one\ntwo\nthree\n"]);
    assert_eq!(read("log.txt.kept-1"), "one (a good move)\ntwo\n");
    assert_eq!(read("log.txt"), "one\ntwo\nthree\n");
    assert_eq!(troubles.take().len(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_opened_is_neither_moved_nor_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (store, troubles) = store_in(folder.path());
    // A link to itself fails to open even for root, which permissions would not.
    let path = folder.path().join("t.json");
    std::os::unix::fs::symlink(&path, &path).unwrap();
    assert_eq!(store.load::<Tally>("t.json"), None);
    assert_eq!(store.load::<Tally>("t.json"), None);
    assert!(matches!(troubles.take()[..], [Trouble::CannotOpen(..)]));

    fs::remove_file(&path).unwrap();
    fs::write(&path, r#"{"version": 1, "count": 9}"#).unwrap();
    store.save("t.json", &Revision::default(), &Tally::default());
    store.finish();
    assert_eq!(store.load("t.json"), Some(Tally { count: 9 }));
}
