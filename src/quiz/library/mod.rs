//! The built-in boards and the user's own, each of which is a file, so that two windows lose none.
//!
//! A bank's questions are in a second file, which is only touched off the UI thread.

pub(crate) mod boards;
mod export;
mod jobs;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use parlor_jobs::bank::NewBank;
use parlor_jobs::document;
use questions::Board;

use crate::quiz::data::{BoardId, Content, Listing};
use crate::shell::Shell;
use crate::storage::Revision;

static BUILT_IN: LazyLock<[(BoardId, Listing); 3]> = LazyLock::new(|| {
    [
        ("exam-1", include_str!("../../../assets/boards/exam-1.json")),
        ("exam-2", include_str!("../../../assets/boards/exam-2.json")),
        ("general-knowledge", include_str!("../../../assets/boards/general-knowledge.json")),
    ]
    .map(|(name, json)| {
        let board: Board = serde_json::from_str(json).expect("the built-in boards are valid");
        (BoardId::BuiltIn(name.to_owned()), Listing::from(&board))
    })
});

pub(crate) struct Library {
    shell: Rc<Shell>,
    own: BTreeMap<BoardId, Listing>,
}

impl Library {
    /// Reads nothing until [`Self::reload`].
    pub(crate) fn new(shell: &Rc<Shell>) -> Self {
        Self { shell: Rc::clone(shell), own: BTreeMap::new() }
    }

    /// Catches up with other windows.
    pub(crate) fn reload(&mut self) {
        let store = self.shell.store();
        let load = |id: BoardId| store.load(&id.file()).map(|listing| (id, listing));
        self.own = BoardId::stored(store).filter_map(load).collect();
    }

    /// The built-in boards, then the user's, newest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&BoardId, &Listing)> {
        BUILT_IN.iter().map(|(id, listing)| (id, listing)).chain(self.own.iter().rev())
    }

    pub(crate) fn get(&self, id: &BoardId) -> Option<&Listing> {
        self.all().find(|(other, _)| *other == id).map(|(_, listing)| listing)
    }

    pub(crate) fn id_at(&self, place: usize) -> Option<BoardId> {
        self.all().nth(place).map(|(id, _)| id.clone())
    }

    /// The user's board that is just the same as `listing`.
    pub(crate) fn find(&self, listing: &Listing) -> Option<BoardId> {
        self.own.iter().find(|(_, other)| *other == listing).map(|(id, _)| id.clone())
    }

    /// The newest bank of this title.
    pub(crate) fn find_bank(&self, title: &str) -> Option<BoardId> {
        let is_bank = |listing: &Listing| matches!(listing.content, Content::Bank { .. });
        let found =
            self.all().find(|(_, listing)| is_bank(listing) && listing.title == title.trim());
        found.map(|(id, _)| id.clone())
    }

    pub(crate) fn add(&mut self, listing: Listing) -> BoardId {
        let id = BoardId::fresh(&self.shell);
        self.shell.store().save(&id.file(), &Revision::default(), &listing);
        self.own.insert(id.clone(), listing);
        id
    }

    pub(crate) fn add_bank(&mut self, NewBank { stored, questions, sample }: NewBank) -> BoardId {
        let content = Content::Bank {
            questions,
            topics: sample.topics().iter().map(|topic| topic.name().to_owned()).collect(),
            values: sample.values().to_vec(),
            used: Vec::new(),
        };
        let listing = Listing { title: sample.title().to_owned(), content };
        let (id, store) = (BoardId::fresh(&self.shell), self.shell.store());
        store.put(&id.bank_file(), &stored, None);
        store.put(&id.file(), &document::encode(&listing), Some(&id.bank_file()));
        self.own.insert(id.clone(), listing);
        id
    }

    /// Changes one of the user's boards as it is stored, so that another window's typing is kept.
    pub(crate) fn change(&mut self, id: &BoardId, change: impl FnOnce(&mut Listing)) {
        let Some(listing) = self.own.get_mut(id) else { return };
        let (stored, revision) = self.shell.store().open(&id.file());
        *listing = stored.unwrap_or_else(|| listing.clone());
        change(listing);
        self.shell.store().save(&id.file(), &revision, listing);
    }

    pub(crate) fn remove(&mut self, id: &BoardId) {
        if self.own.remove(id).is_some() {
            self.shell.store().remove(&id.file());
            self.shell.store().remove(&id.bank_file());
        }
    }
}
