//! The one compare-and-swap: writes that wait for no disk, and replace only what they were made from.
//!
//! A write is remembered here until the disk has it, and stands in for the file meanwhile. If the file
//! has changed by then, the write is made again on what is there, or gives way to it. If the disk
//! fails, the write stays, and is tried again later.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::rc::Rc;

use super::Unusable;
use crate::platform::{Content, Disk, Swap, Swapped};

/// A restore writes thousands of files, and each write in progress costs a thread.
const MOST_AT_ONCE: usize = 8;

/// Something that the user should know about their data.
#[derive(Debug)]
pub(crate) enum Trouble {
    /// A write failed, for the reason given.
    CannotSave(io::Error),
    /// A file cannot be used, and is kept in this place.
    SetAside(Unusable, String),
    /// The file in this place could not be opened, for the reason given. It may well be whole.
    CannotOpen(String, io::Error),
}

/// What storage tells the app. It may come during any call to the store.
#[derive(Debug)]
pub(crate) enum News {
    Trouble(Trouble),
    /// A file holds something else than this window wrote, or began or ceased to fail.
    Changed,
}

/// Given what a file turned out to hold, says what it is to hold, or that it must be set aside.
pub(super) type Redo = Box<dyn Fn(&[u8]) -> Result<Content, Unusable>>;

/// A change to one file.
pub(super) struct Write {
    pub(super) from: Content,
    pub(super) to: Content,
    pub(super) redo: Redo,
}

/// All the writes to one file that the disk does not have yet.
#[derive(Default)]
struct Pending {
    from: Content,
    to: Content,
    redos: Vec<Redo>,
    /// Why `from` is to be set aside, and whether the user has been told.
    unusable: Option<(Unusable, bool)>,
    /// The file that must reach the disk first.
    after: Option<String>,
    /// It is in the queue or with the disk.
    is_under_way: bool,
    has_failed: bool,
    when_written: Vec<Box<dyn FnOnce()>>,
}

pub(super) struct Writer {
    pub(super) disk: Rc<dyn Disk>,
    pub(super) tell: Box<dyn Fn(News)>,
    pending: RefCell<BTreeMap<String, Pending>>,
    queue: RefCell<VecDeque<String>>,
    /// Files that have failed, or wait for another.
    stalled: RefCell<Vec<String>>,
    with_disk: Cell<usize>,
    surprises: Cell<u64>,
    told_cannot_save: Cell<bool>,
}

impl Writer {
    pub(super) fn new(disk: Rc<dyn Disk>, tell: Box<dyn Fn(News)>) -> Rc<Self> {
        Rc::new(Self {
            disk,
            tell,
            pending: RefCell::default(),
            queue: RefCell::default(),
            stalled: RefCell::default(),
            with_disk: Cell::default(),
            surprises: Cell::default(),
            told_cannot_save: Cell::default(),
        })
    }

    /// What a file is about to hold, if it is being written.
    pub(super) fn ahead(&self, name: &str) -> Option<Content> {
        self.pending.borrow().get(name).map(|pending| pending.to.clone())
    }

    /// The files that are being written, and whether each will then exist.
    pub(super) fn names(&self) -> Vec<(String, bool)> {
        let pending = self.pending.borrow();
        pending.iter().map(|(name, pending)| (name.clone(), pending.to.is_some())).collect()
    }

    pub(super) fn has_failed(&self, name: &str) -> bool {
        self.pending.borrow().get(name).is_some_and(|pending| pending.has_failed)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.with_disk.get() > 0
    }

    /// How often a file has turned out to hold something else than this window wrote.
    pub(super) fn surprises(&self) -> u64 {
        self.surprises.get()
    }

    pub(super) fn note_surprise(&self) {
        self.surprises.set(self.surprises.get() + 1);
        (self.tell)(News::Changed);
    }

    /// Starts a write. With `after`, it is held back until the disk has that file.
    pub(super) fn write(self: &Rc<Self>, name: &str, write: Write, after: Option<&str>) {
        let Write { from, to, redo } = write;
        let mut all = self.pending.borrow_mut();
        let begin = || Pending { from: from.clone(), to: from.clone(), ..Pending::default() };
        let pending = all.entry(name.to_owned()).or_insert_with(begin);
        let unseen = pending.to.take().filter(|ahead| Some(ahead) != from.as_ref());
        pending.to = unseen.and_then(|ahead| redo(&ahead).ok()).unwrap_or_else(|| to.clone());
        pending.redos.push(redo);
        pending.after = pending.after.take().or(after.map(str::to_owned));
        let is_surprise = pending.to != to;
        drop(all);
        if is_surprise {
            self.note_surprise();
        }
        self.send(name);
    }

    /// Moves `write.from` out of the way, unless the file is being written already.
    pub(super) fn set_aside(self: &Rc<Self>, name: &str, write: Write, why: Unusable) {
        let Write { from, to, redo } = write;
        let (redos, unusable) = (vec![redo], Some((why, false)));
        let pending = Pending { from, to, redos, unusable, ..Pending::default() };
        self.pending.borrow_mut().entry(name.to_owned()).or_insert(pending);
        self.send(name);
    }

    /// Runs `then` once the disk has taken or refused `content`, and never if it gives way.
    pub(super) fn when_written(&self, name: &str, content: &Content, then: Box<dyn FnOnce()>) {
        match self.pending.borrow_mut().get_mut(name) {
            Some(pending) if pending.to != *content => return,
            Some(pending) if pending.is_under_way => return pending.when_written.push(then),
            _ => {}
        }
        then();
    }

    /// Tries again whatever has stalled.
    pub(super) fn retry(self: &Rc<Self>) {
        self.stalled.take().iter().for_each(|name| self.send(name));
    }

    fn send(self: &Rc<Self>, name: &str) {
        let mut all = self.pending.borrow_mut();
        let after = all.get(name).and_then(|pending| pending.after.as_ref());
        let must_wait = after.is_some_and(|first| all.contains_key(first));
        match all.get_mut(name).filter(|pending| !pending.is_under_way) {
            Some(_) if must_wait => self.stalled.borrow_mut().push(name.to_owned()),
            Some(pending) => {
                pending.is_under_way = true;
                // The newest goes first, so that a move does not wait for a whole restore.
                self.queue.borrow_mut().push_front(name.to_owned());
            }
            None => {}
        }
        drop(all);
        self.feed_disk();
    }

    fn feed_disk(self: &Rc<Self>) {
        while self.with_disk.get() < MOST_AT_ONCE {
            let Some(name) = self.queue.borrow_mut().pop_front() else { return };
            let all = self.pending.borrow();
            let Pending { from, to, redos, unusable, .. } = &all[&name];
            let (from, to, redos) = (from.clone(), to.clone(), redos.len());
            let swap =
                Swap { name: name.clone(), from, to: to.clone(), set_aside: unusable.is_some() };
            let weak = Rc::downgrade(self);
            let done = move |result| {
                weak.upgrade().inspect(|writer| writer.hear_back(&name, (to, redos), result));
            };
            self.with_disk.set(self.with_disk.get() + 1);
            self.disk.swap(swap, Box::new(done));
        }
    }

    /// `sent` is the content that went to the disk, and how many writes had led to it.
    fn hear_back(self: &Rc<Self>, name: &str, sent: (Content, usize), result: io::Result<Swapped>) {
        self.with_disk.set(self.with_disk.get() - 1);
        let Some(mut pending) = self.pending.borrow_mut().remove(name) else { return };
        let (had_failed, ours) = (pending.has_failed, pending.to.clone());
        (pending.is_under_way, pending.has_failed) = (false, result.is_err());
        let is_made = matches!(result, Ok(Swapped::Made(_)));
        match result {
            Ok(Swapped::Made(kept)) => {
                if let Some(((why, _), kept)) = pending.unusable.take().zip(kept) {
                    self.report(Trouble::SetAside(why, self.disk.place(&kept)));
                }
                pending.from = sent.0;
                pending.redos.drain(..sent.1);
            }
            Ok(Swapped::Outdated(found)) => pending.redo_on(found),
            Err(error) => self.report_failure(name, &mut pending, error),
        }

        let (has_failed, is_surprise) = (pending.has_failed, pending.to != ours);
        let is_settled = pending.from == pending.to && !has_failed;
        let followers = pending.when_written.drain(..);
        let mut followers: Vec<_> = followers.filter(|_| !is_surprise).collect();
        if !is_settled && !has_failed {
            pending.when_written.append(&mut followers);
        }
        if !is_settled {
            self.pending.borrow_mut().insert(name.to_owned(), pending);
        }
        if has_failed {
            self.stalled.borrow_mut().push(name.to_owned());
        } else if is_made {
            self.retry();
        }
        if is_surprise {
            self.note_surprise();
        } else if has_failed != had_failed {
            (self.tell)(News::Changed);
        }
        if !has_failed {
            self.send(name);
        }
        self.feed_disk();
        followers.into_iter().for_each(|then| then());
    }

    fn report_failure(&self, name: &str, pending: &mut Pending, error: io::Error) {
        if let Some((why, is_told @ false)) = &mut pending.unusable {
            *is_told = true;
            self.report(Trouble::SetAside(*why, self.disk.place(name)));
        }
        let only_moves = pending.unusable.is_some() && pending.to.is_none();
        if !only_moves && !self.told_cannot_save.replace(true) {
            self.report(Trouble::CannotSave(error));
        }
    }

    pub(super) fn report(&self, trouble: Trouble) {
        (self.tell)(News::Trouble(trouble));
    }
}

impl Pending {
    /// Makes the writes again on what the file was `found` to hold. If that is nothing, they stand as
    /// they are.
    fn redo_on(&mut self, found: Content) {
        self.unusable = None;
        let redone = self.redos.iter().try_fold(found.clone(), |content, redo| match content {
            Some(bytes) => redo(&bytes).map_err(Some),
            None => Err(None),
        });
        match redone {
            Ok(content) => self.to = content,
            Err(why) => self.unusable = why.map(|why| (why, false)),
        }
        self.from = found;
    }
}
