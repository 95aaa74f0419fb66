//! Tests of the store against damaged files, failing disks and a second window.

use std::rc::Rc;

use super::*;

#[derive(Serialize, Deserialize, Debug, Default, PartialEq)]
struct Tally {
    count: u32,
}

impl Document for Tally {
    const VERSION: u32 = 1;
}

fn store_in(root: &Path) -> (Store, Rc<RefCell<Vec<Trouble>>>) {
    let troubles = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&troubles);
    (Store::new(Some(root.into()), move |trouble| sink.borrow_mut().push(trouble)), troubles)
}

#[test]
fn unusable_files_are_kept_whole_and_reported_once_each() {
    let folder = tempfile::tempdir().unwrap();
    let (store, troubles) = store_in(folder.path());
    let cases: [(&[u8], Unusable); 6] = [
        (b"", Trouble::Damaged),
        (br#"{"version": 1, "cou"#, Trouble::Damaged),
        (b"\xff\x00\x13", Trouble::Damaged),
        (br#"{"version": 1, "count": -4}"#, Trouble::Damaged),
        (br#"{"count": 4}"#, Trouble::Damaged),
        (br#"{"version": 2, "count": 4}"#, Trouble::Newer),
    ];
    for (index, (bytes, trouble)) in cases.into_iter().enumerate() {
        fs::write(folder.path().join("t.json"), bytes).unwrap();
        assert!(store.save("t.json", &Tally { count: 7 }));
        assert_eq!(store.load("t.json"), Some(Tally { count: 7 }));
        let kept = folder.path().join(format!("t.json.kept-{}", index + 1));
        assert_eq!(fs::read(&kept).unwrap(), bytes);
        let expected = [trouble(kept.display().to_string())];
        assert_eq!(format!("{:?}", troubles.take()), format!("{expected:?}"));
    }
}

#[test]
fn a_file_saved_by_a_windows_editor_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.json"), "\u{feff}{\"version\": 1,\r\n\"count\": 3}").unwrap();
    assert_eq!(store_in(folder.path()).0.load("t.json"), Some(Tally { count: 3 }));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_counting_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (store, troubles) = store_in(&file.path().join("under-a-file"));
    let mut tally = Tally::default();
    for _ in 0..3 {
        tally = store.update("t.json", tally, |tally| tally.count += 1);
    }
    assert_eq!(tally.count, 3);
    assert!(matches!(troubles.take()[..], [Trouble::CannotSave(_)]));
}

#[test]
fn two_windows_lose_no_update() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let (store, _) = store_in(folder.path());
                for _ in 0..40 {
                    store.update("t.json", Tally::default(), |tally| tally.count += 1);
                }
            });
        }
    });
    assert_eq!(store_in(folder.path()).0.load("t.json"), Some(Tally { count: 80 }));
}

#[test]
fn a_growing_text_is_set_aside_only_when_somebody_else_changed_it() {
    let folder = tempfile::tempdir().unwrap();
    let (store, troubles) = store_in(folder.path());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    store.extend_text("log.txt", "one\n");
    store.extend_text("log.txt", "one\ntwo\n");
    assert!(troubles.take().is_empty());

    fs::write(folder.path().join("log.txt"), "one (a good move)\ntwo\n").unwrap();
    store.extend_text("log.txt", "one\ntwo\nthree\n");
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
    assert!(!store.save("t.json", &Tally::default()));
    assert_eq!(store.load("t.json"), Some(Tally { count: 9 }));
}
