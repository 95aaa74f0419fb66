//! The data folder. No method fails: what goes wrong is reported once, and the game goes on.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;

/// A struct that is stored as a JSON object with a `version` beside its own fields.
pub(crate) trait Document: Serialize + DeserializeOwned {
    /// The version that is written. A file with any other is set aside.
    const VERSION: u32;

    /// Whether its fields agree with each other. A file where they do not is set aside as damaged.
    fn is_sound(&self) -> bool {
        true
    }
}

/// Something that the user should know about their data.
#[derive(Debug)]
pub(crate) enum Trouble {
    /// A write failed, for the reason given.
    CannotSave(io::Error),
    /// A file could not be understood, and is kept under this name.
    Damaged(String),
    /// A file comes from a later Parlor, and is kept under this name.
    Newer(String),
    /// This file could not be opened, for the reason given. It may well be whole.
    CannotOpen(String, io::Error),
}

/// Tells one content of a file from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp(u64);

impl Stamp {
    fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// Reads and writes the files of the data folder, by names such as `durak/game.json`.
pub(crate) struct Store {
    root: Option<PathBuf>,
    report: Box<dyn Fn(Trouble)>,
    told_cannot_save: Cell<bool>,
    /// What each document held when it was last read or written here.
    seen: RefCell<HashMap<String, Stamp>>,
    /// Files that could not be opened, or not be moved away. They must not be overwritten.
    untouchable: RefCell<HashSet<PathBuf>>,
    /// Documents whose last update could not be written, so that the caller's copy is ahead.
    behind: RefCell<HashSet<String>>,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    document: &'a T,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// How to tell the user about a file that cannot be used, given the name that it is kept under.
type Unusable = fn(String) -> Trouble;

fn parse<T: Document>(bytes: &[u8]) -> Result<T, Unusable> {
    // Windows editors put a byte-order mark in front.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match serde_json::from_slice::<Header>(bytes).map(|header| header.version) {
        Ok(version) if version > T::VERSION.into() => Err(Trouble::Newer),
        Ok(version) if version == u64::from(T::VERSION) => {
            serde_json::from_slice(bytes).ok().filter(T::is_sound).ok_or(Trouble::Damaged)
        }
        _ => Err(Trouble::Damaged),
    }
}

impl Store {
    pub(crate) fn new(root: Option<PathBuf>, report: impl Fn(Trouble) + 'static) -> Self {
        Self {
            root,
            report: Box::new(report),
            told_cannot_save: Cell::new(false),
            seen: RefCell::default(),
            untouchable: RefCell::default(),
            behind: RefCell::default(),
        }
    }

    /// The document, or `None` if there is none. A file that cannot be used is set aside.
    pub(crate) fn load<T: Document>(&self, name: &str) -> Option<T> {
        let (path, bytes) = self.read(name)?;
        let document = parse(&bytes).map_err(|trouble| self.set_aside(path, trouble)).ok()?;
        self.seen.borrow_mut().insert(name.to_owned(), Stamp::of(&bytes));
        Some(document)
    }

    /// Writes the document and says whether that worked. A damaged or newer file is set aside first,
    /// even if it appeared while the app was running.
    pub(crate) fn save<T: Document>(&self, name: &str, document: &T) -> bool {
        if self.stamp(name) != self.last_seen(name) {
            self.load::<T>(name);
        }
        self.write_document(name, document)
    }

    /// What a file holds now.
    pub(super) fn stamp(&self, name: &str) -> Option<Stamp> {
        self.read(name).map(|(_, bytes)| Stamp::of(&bytes))
    }

    /// What a document held when it was last read or written here.
    pub(super) fn last_seen(&self, name: &str) -> Option<Stamp> {
        self.seen.borrow().get(name).copied()
    }

    /// Loads the document, changes it and saves it while other windows wait, and returns it. The
    /// caller's `current` copy stands in where there is no file, or none could be written.
    pub(crate) fn update<T: Document>(
        &self,
        name: &str,
        current: T,
        change: impl FnOnce(&mut T),
    ) -> T {
        let _lock = self.root.as_deref().and_then(files::lock);
        let behind = self.behind.borrow_mut().remove(name);
        let mut document = self.load(name).filter(|_| !behind).unwrap_or(current);
        change(&mut document);
        if !self.write_document(name, &document) {
            self.behind.borrow_mut().insert(name.to_owned());
        }
        document
    }

    /// Whether the last [`Self::update`] of a document could not be written.
    pub(crate) fn is_behind(&self, name: &str) -> bool {
        self.behind.borrow().contains(name)
    }

    /// Reports trouble, its own or that of a store on another thread. That saving fails is said once.
    pub(crate) fn tell(&self, trouble: Trouble) {
        if !matches!(trouble, Trouble::CannotSave(_)) || !self.told_cannot_save.replace(true) {
            (self.report)(trouble);
        }
    }

    /// Writes a text that only ever grows. A file that holds anything but its beginning has been
    /// edited or damaged, and is set aside first.
    pub(crate) fn extend_text(&self, name: &str, text: &str) {
        match self.read(name) {
            Some((_, old)) if old == text.as_bytes() => return,
            Some((path, old)) if !text.as_bytes().starts_with(&old) => {
                self.set_aside(path, Trouble::Damaged);
            }
            _ => {}
        }
        self.attempt(name, |path| files::write(path, text.as_bytes()));
    }

    /// Deletes a file, if it is there.
    pub(crate) fn remove(&self, name: &str) {
        if self.path(name).is_ok_and(|path| path.exists()) {
            self.attempt(name, |path| fs::remove_file(path));
        }
    }

    /// The names, folder included, of the files in `folder` that end in `.extension`, sorted.
    pub(crate) fn list(&self, folder: &str, extension: &str) -> Vec<String> {
        let entries = self.path(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter(|entry| entry.path().extension().is_some_and(|found| found == extension))
            .filter_map(|entry| Some(format!("{folder}/{}", entry.file_name().to_str()?)))
            .collect();
        names.sort();
        names
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let root = self.root.as_ref().ok_or_else(|| io::Error::from(io::ErrorKind::NotFound))?;
        Ok(root.join(name))
    }

    fn read(&self, name: &str) -> Option<(PathBuf, Vec<u8>)> {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        let path = self.path(name).ok()?;
        match fs::read(&path) {
            Ok(bytes) => return Some((path, bytes)),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
            Err(error) if error.kind() == IsADirectory => self.set_aside(path, Trouble::Damaged),
            Err(error) => {
                if self.untouchable.borrow_mut().insert(path.clone()) {
                    self.tell(Trouble::CannotOpen(path.display().to_string(), error));
                }
            }
        }
        None
    }

    fn write_document<T: Document>(&self, name: &str, document: &T) -> bool {
        self.attempt(name, |path| {
            let mut json = serde_json::to_vec_pretty(&Versioned { version: T::VERSION, document })?;
            json.push(b'\n');
            files::write(path, &json)?;
            self.seen.borrow_mut().insert(name.to_owned(), Stamp::of(&json));
            Ok(())
        })
    }

    fn attempt(&self, name: &str, change: impl FnOnce(&Path) -> io::Result<()>) -> bool {
        let result = self.path(name).and_then(|path| {
            if self.untouchable.borrow().contains(&path) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            change(&path)
        });
        result.map_err(|error| self.tell(Trouble::CannotSave(error))).is_ok()
    }

    fn set_aside(&self, path: PathBuf, trouble: Unusable) {
        if self.untouchable.borrow().contains(&path) {
            return;
        }
        let kept = files::set_aside(&path).unwrap_or_else(|_| {
            self.untouchable.borrow_mut().insert(path.clone());
            path
        });
        (self.report)(trouble(kept.display().to_string()));
    }
}

#[cfg(test)]
#[path = "store_tests.rs"]
mod tests;
