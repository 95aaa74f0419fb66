//! Documents and logs by name. No method fails or waits for a write: what goes wrong is reported
//! once, and the game goes on.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet};
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use parlor_jobs::backup::Files;
use parlor_jobs::document::{decode, encode};

use super::writer::{Redo, Write, Writer};
use super::{Document, News, Trouble, Unusable};
use crate::platform::{Content, Disk};

/// A file as it was read or written, which a later write is made from. The default is no file.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Revision(Content);

/// Reads and writes the stored files, by names such as `durak/game.json`.
pub(crate) struct Store {
    writer: Rc<Writer>,
    /// The files that could not be opened, of which the user has been told.
    unopened: RefCell<HashSet<String>>,
}

/// Leaves a file to whoever changed it, unless they damaged it.
fn give_way<T: Document>() -> Redo {
    Box::new(|theirs| decode::<T>(theirs).map(|_| Some(theirs.into())))
}

impl Store {
    pub(crate) fn new(disk: Rc<dyn Disk>, tell: impl Fn(News) + 'static) -> Self {
        Self { writer: Writer::new(disk, Box::new(tell)), unopened: RefCell::default() }
    }

    /// The document, or `None` if there is none. A file that cannot be used is set aside.
    pub(crate) fn load<T: Document>(&self, name: &str) -> Option<T> {
        self.open(name).0
    }

    /// The same, with the revision to make a change from.
    pub(crate) fn open<T: Document>(&self, name: &str) -> (Option<T>, Revision) {
        self.understand(name, self.revision(name))
    }

    /// The same, unless the file is still the revision `known`.
    pub(crate) fn open_unless<T: Document>(
        &self,
        name: &str,
        known: &Revision,
    ) -> Option<(Option<T>, Revision)> {
        let revision = self.revision(name);
        (revision != *known).then(|| self.understand(name, revision))
    }

    fn understand<T: Document>(&self, name: &str, revision: Revision) -> (Option<T>, Revision) {
        match revision.0.as_deref().map(decode).transpose() {
            Ok(document) => (document, revision),
            Err(why) => {
                let write = Write { from: revision.0, to: None, redo: give_way::<T>() };
                self.writer.set_aside(name, write, why);
                (None, Revision::default())
            }
        }
    }

    /// A file as it is now, with this window's unfinished writes.
    fn revision(&self, name: &str) -> Revision {
        let Writer { disk, .. } = &*self.writer;
        let read = || {
            disk.read(name).unwrap_or_else(|error| {
                if self.unopened.borrow_mut().insert(name.to_owned()) {
                    self.writer.report(Trouble::CannotOpen(disk.place(name), error));
                }
                None
            })
        };
        Revision(self.writer.ahead(name).unwrap_or_else(read))
    }

    /// Replaces the revision `from`. If another window has replaced it first, that one's stays, and
    /// [`News::Changed`] follows.
    pub(crate) fn save<T: Document>(&self, name: &str, from: &Revision, document: &T) -> Revision {
        self.write(name, from, Some(encode(document).into()), give_way::<T>())
    }

    /// The same, but it also replaces a document that `is_level` with the one of `from`.
    pub(super) fn save_over<T: Document + 'static>(
        &self,
        name: &str,
        from: &Revision,
        document: &T,
        is_level: fn(T, T) -> bool,
    ) -> Revision {
        let to: Content = Some(encode(document).into());
        let (base, ours) = (from.0.clone(), to.clone());
        let redo = move |theirs: &[u8]| {
            let found = decode(theirs)?;
            let base = base.as_deref().and_then(|base| decode(base).ok());
            let stands = base.is_some_and(|base| is_level(base, found));
            Ok(if stands { ours.clone() } else { Some(theirs.into()) })
        };
        self.write(name, from, to, Box::new(redo))
    }

    /// Changes `document`, which is the revision `from`. If another window has changed it too, `change`
    /// is made again on that one's, and [`News::Changed`] follows.
    pub(crate) fn update<T: Document>(
        &self,
        name: &str,
        from: &Revision,
        document: &mut T,
        change: impl Fn(&mut T) + 'static,
    ) -> Revision {
        change(document);
        let redo = move |theirs: &[u8]| {
            let mut document = decode(theirs)?;
            change(&mut document);
            Ok(Some(encode(&document).into()))
        };
        self.write(name, from, Some(encode(document).into()), Box::new(redo))
    }

    /// Writes a text that only ever grows. A file that disagrees with it has been edited or damaged,
    /// and is set aside first.
    pub(crate) fn extend_text(&self, name: &str, text: &str) {
        let text: Arc<[u8]> = text.as_bytes().into();
        let ours = Arc::clone(&text);
        let redo = move |theirs: &[u8]| {
            let (shorter, longer) =
                if theirs.len() < ours.len() { (theirs, &*ours) } else { (&*ours, theirs) };
            longer.starts_with(shorter).then(|| Some(longer.into())).ok_or(Unusable::Damaged)
        };
        self.write(name, &Revision::default(), Some(text), Box::new(redo));
    }

    /// Writes a file, whatever it holds. With `after`, the disk gets it only once it has that file.
    pub(crate) fn put(&self, name: &str, bytes: &[u8], after: Option<&str>) -> Revision {
        let to = Some(Arc::from(bytes));
        let ours = to.clone();
        let redo = Box::new(move |_: &[u8]| Ok(ours.clone()));
        self.writer.write(name, Write { from: None, to: to.clone(), redo }, after);
        Revision(to)
    }

    /// Replaces the bytes that [`Self::fetch`] gave. `done` hears whether the new ones stand, or have
    /// given way to another window's.
    pub(crate) fn replace(
        &self,
        name: &str,
        from: &[u8],
        to: &[u8],
        done: impl FnOnce(bool) + 'static,
    ) {
        let done = Rc::new(Cell::new(Some(done)));
        let tell = move |stands| _ = done.take().map(|done| done(stands));
        let give_way = tell.clone();
        let redo = move |theirs: &[u8]| {
            give_way(false);
            Ok(Some(theirs.into()))
        };
        let ours = self.write(name, &Revision(Some(from.into())), Some(to.into()), Box::new(redo));
        self.when_written(name, &ours, move || tell(true));
    }

    /// Deletes a file, if it is there.
    pub(crate) fn remove(&self, name: &str) {
        self.write(name, &Revision::default(), None, Box::new(|_| Ok(None)));
    }

    /// Sets aside a file of which a job has found that it cannot be used.
    pub(crate) fn set_aside(&self, name: &str, why: Unusable) {
        let write = Write { from: None, to: None, redo: Box::new(move |_| Err(why)) };
        self.writer.write(name, write, None);
    }

    /// Runs `then` once the disk has taken or refused `revision`, and never if that gives way.
    pub(crate) fn when_written(
        &self,
        name: &str,
        revision: &Revision,
        then: impl FnOnce() + 'static,
    ) {
        self.writer.when_written(name, &revision.0, Box::new(then));
    }

    /// Whether the disk has refused the last change to a file.
    pub(crate) fn is_unsaved(&self, name: &str) -> bool {
        self.writer.has_failed(name)
    }

    /// The names, folder included, of the files in `folder` that end in `.extension`, sorted.
    pub(crate) fn list(&self, folder: &str, extension: &str) -> Vec<String> {
        let ending = format!(".{extension}");
        let fits = |name: &String| {
            name.ends_with(&ending) && name.rsplit_once('/').is_some_and(|(own, _)| own == folder)
        };
        self.names_under(folder).into_iter().filter(fits).collect()
    }

    /// The names of all files in `folder` and under it. The top folder's name is empty.
    pub(crate) fn names_under(&self, folder: &str) -> BTreeSet<String> {
        self.writer.retry();
        let mut names = BTreeSet::from_iter(self.writer.disk.list(folder));
        for (name, exists) in self.writer.names() {
            if exists && name.starts_with(folder) {
                names.insert(name);
            } else {
                names.remove(&name);
            }
        }
        names
    }

    /// Reads those of the files that exist, however large or many, off the UI thread.
    pub(crate) fn fetch(&self, names: Vec<String>, done: impl FnOnce(io::Result<Files>) + 'static) {
        let (mut files, mut on_disk) = (Files::new(), Vec::new());
        for name in names {
            match self.writer.ahead(&name) {
                Some(content) => files.extend(content.map(|bytes| (name, bytes.to_vec().into()))),
                None => on_disk.push(name),
            }
        }
        let join = move |read: io::Result<Vec<(String, Vec<u8>)>>| {
            done(read.map(|read| {
                files.extend(read.into_iter().map(|(name, bytes)| (name, bytes.into())));
                files
            }));
        };
        self.writer.disk.fetch(on_disk, Box::new(join));
    }

    /// Has every copy in memory read again, as another window may have changed the files.
    pub(crate) fn forget_copies(&self) {
        self.writer.note_surprise();
    }

    /// Rises whenever copies in memory may be out of date.
    pub(super) fn generation(&self) -> u64 {
        self.writer.surprises()
    }

    /// Whether a write is with the disk.
    pub(crate) fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }

    /// Waits until the disk has taken or refused everything.
    pub(crate) fn finish(&self) {
        self.writer.retry();
        self.writer.disk.finish();
    }

    fn write(&self, name: &str, from: &Revision, to: Content, redo: Redo) -> Revision {
        self.writer.write(name, Write { from: from.0.clone(), to: to.clone(), redo }, None);
        Revision(to)
    }
}

#[cfg(test)]
#[path = "store_tests.rs"]
mod tests;
