//! The built-in boards and the user's own, each of which is a file, so that two windows lose none.
//!
//! A bank's questions are in a second file, which is only touched off the UI thread.

pub(crate) mod boards;
mod built_in;
mod export;
mod jobs;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use parlor_jobs::bank::NewBank;
use parlor_jobs::{ByteBuf, document};

use self::built_in::BUILT_IN;
pub(super) use self::built_in::built_in_picture;
use crate::quiz::data::{BoardId, Listing};
use crate::shell::Shell;
use crate::storage::Revision;

/// How many of the built-in boards come before the user's.
const EXAMS: usize = 2;

pub(crate) struct Library {
    shell: Rc<Shell>,
    /// Each with the revision of its file.
    own: BTreeMap<BoardId, (Listing, Revision)>,
}

impl Library {
    /// Reads nothing until [`Self::reload`].
    pub(crate) fn new(shell: &Rc<Shell>) -> Self {
        Self { shell: Rc::clone(shell), own: BTreeMap::new() }
    }

    /// Catches up with other windows.
    pub(crate) fn reload(&mut self) {
        let stored: BTreeSet<_> = BoardId::stored(self.shell.store()).collect();
        self.own.retain(|id, _| stored.contains(id));
        stored.iter().for_each(|id| self.reload_one(id));
    }

    /// The same for one of the user's boards.
    pub(crate) fn reload_one(&mut self, id: &BoardId) {
        let known = self.own.get(id).map(|(_, revision)| revision.clone()).unwrap_or_default();
        match self.shell.store().open_unless(&id.file(), &known) {
            Some((Some(listing), revision)) => self.own.insert(id.clone(), (listing, revision)),
            Some((None, _)) => self.own.remove(id),
            None => None,
        };
    }

    /// The two exams, the user's boards from the newest on, and the other built-in ones.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&BoardId, &Listing)> {
        let own = self.own.iter().rev().map(|(id, (listing, _))| (id, listing));
        let built_in = BUILT_IN.iter().map(|(id, listing)| (id, listing));
        built_in.clone().take(EXAMS).chain(own).chain(built_in.skip(EXAMS))
    }

    pub(crate) fn get(&self, id: &BoardId) -> Option<&Listing> {
        self.all().find(|(other, _)| *other == id).map(|(_, listing)| listing)
    }

    pub(crate) fn id_at(&self, place: usize) -> Option<BoardId> {
        self.all().nth(place).map(|(id, _)| id.clone())
    }

    /// The user's board that is just the same as `listing`.
    pub(crate) fn find(&self, listing: &Listing) -> Option<BoardId> {
        self.own.iter().find(|(_, (other, _))| other == listing).map(|(id, _)| id.clone())
    }

    pub(crate) fn add(&mut self, listing: Listing) -> BoardId {
        let id = BoardId::fresh(&self.shell);
        let revision = self.shell.store().save(&id.file(), &Revision::default(), &listing);
        self.own.insert(id.clone(), (listing, revision));
        id
    }

    pub(crate) fn add_bank(&mut self, bank: NewBank) -> BoardId {
        self.put(None, Listing::from(&bank), Some(&bank.stored), None)
    }

    /// Stores a listing, new or in place of `old`, after the file of its bank, and that `after` another.
    pub(crate) fn put(
        &mut self,
        old: Option<BoardId>,
        listing: Listing,
        bank: Option<&ByteBuf>,
        after: Option<&str>,
    ) -> BoardId {
        let (id, store) = (old.unwrap_or_else(|| BoardId::fresh(&self.shell)), self.shell.store());
        let bank_file = id.bank_file();
        match bank {
            Some(bank) => _ = store.put(&bank_file, bank, after),
            None if self.own.contains_key(&id) => store.remove(&bank_file),
            None => {}
        }
        let revision =
            store.put(&id.file(), &document::encode(&listing), bank.map(|_| &*bank_file).or(after));
        self.own.insert(id.clone(), (listing, revision));
        id
    }

    /// Takes back a board that another window has deleted, so that it can be changed.
    pub(crate) fn keep(&mut self, id: &BoardId, listing: &Listing) {
        self.own.entry(id.clone()).or_insert_with(|| (listing.clone(), Revision::default()));
    }

    /// Changes one of the user's boards. If another window has changed it too, `change` is made again
    /// on that one's.
    pub(crate) fn change(&mut self, id: &BoardId, change: impl Fn(&mut Listing) + 'static) {
        if let Some((listing, revision)) = self.own.get_mut(id) {
            *revision = self.shell.store().update(&id.file(), revision, listing, change);
        }
    }

    pub(crate) fn remove(&mut self, id: &BoardId) {
        if self.own.remove(id).is_some() {
            self.shell.store().remove(&id.file());
            self.shell.store().remove(&id.bank_file());
            self.shell.store().remove(&id.form_file());
        }
    }
}
