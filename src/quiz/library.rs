//! The built-in boards and the user's own, each of which is a file, so that two windows lose none.
//!
//! A bank's questions are in a second file, which is only touched off the UI thread.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use questions::{Bank, Board, Question};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::storage::{Document, Store};

const FOLDER: &str = "quiz/boards";

static BUILT_IN: LazyLock<[(BoardId, Listing); 3]> = LazyLock::new(|| {
    [
        ("exam-1", include_str!("../../assets/boards/exam-1.json")),
        ("exam-2", include_str!("../../assets/boards/exam-2.json")),
        ("general-knowledge", include_str!("../../assets/boards/general-knowledge.json")),
    ]
    .map(|(name, json)| {
        let board: Board = serde_json::from_str(json).expect("the built-in boards are valid");
        (BoardId::BuiltIn(name.to_owned()), Listing::from(&board))
    })
});

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BoardId {
    BuiltIn(String),
    /// The name of its files, which begins with when it was made.
    Own(String),
}

impl BoardId {
    fn fresh(rng: &mut impl Rng) -> Self {
        let time = chrono::Utc::now().format("%Y%m%d-%H%M%S%3f");
        Self::Own(format!("{time}-{:08x}", rng.random::<u32>()))
    }

    pub(super) fn is_built_in(&self) -> bool {
        matches!(self, Self::BuiltIn(_))
    }

    fn file(&self) -> String {
        let (Self::BuiltIn(name) | Self::Own(name)) = self;
        format!("{FOLDER}/{name}.json")
    }

    fn bank_file(&self) -> String {
        self.file().replacen(FOLDER, "quiz/banks", 1)
    }
}

/// A board or a bank, as the library lists it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Listing {
    pub(super) title: String,
    #[serde(flatten)]
    pub(super) content: Content,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Content {
    Board(Draft),
    Bank {
        questions: usize,
        /// The headings of one deal, for its picture.
        topics: Vec<String>,
        values: Vec<u32>,
        /// The questions of every board played so far, by their places in the bank.
        used: Vec<usize>,
    },
}

impl Document for Listing {
    const VERSION: u32 = 1;
}

impl From<&Board> for Listing {
    fn from(board: &Board) -> Self {
        Self { title: board.title().to_owned(), content: Content::Board(board.into()) }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct StoredBank(Bank);

impl Document for StoredBank {
    const VERSION: u32 = 1;
}

/// A way to a bank's questions that can be taken to another thread.
pub(super) struct BankTicket {
    id: BoardId,
    held: Option<Arc<Bank>>,
}

impl BankTicket {
    /// The bank's place in the library, if its questions are these.
    pub(super) fn holds(self, store: &Store, questions: &[Question]) -> Option<BoardId> {
        let id = self.id.clone();
        self.redeem(store).filter(|bank| bank.questions() == questions).map(|_| id)
    }

    pub(super) fn redeem(self, store: &Store) -> Option<Arc<Bank>> {
        self.held.or_else(|| Some(Arc::new(store.load::<StoredBank>(&self.id.bank_file())?.0)))
    }
}

/// A bank that has been written off the UI thread, for [`Library::add_bank`].
pub(super) struct Shelved {
    id: BoardId,
    listing: Listing,
    /// Its questions, if they could not be written.
    unsaved: Option<Arc<Bank>>,
}

impl Shelved {
    pub(super) fn write(store: &Store, bank: Bank, rng: &mut impl Rng) -> Self {
        let (id, board) = (BoardId::fresh(rng), bank.deal(&[], rng).board);
        let content = Content::Bank {
            questions: bank.questions().len(),
            topics: board.topics().iter().map(|topic| topic.name().to_owned()).collect(),
            values: board.values().to_vec(),
            used: Vec::new(),
        };
        let listing = Listing { title: bank.title().to_owned(), content };
        let stored = StoredBank(bank);
        let saved = store.save(&id.bank_file(), &stored) && store.save(&id.file(), &listing);
        Self { id, listing, unsaved: (!saved).then(|| Arc::new(stored.0)) }
    }
}

pub(super) struct Library {
    store: Rc<Store>,
    own: BTreeMap<BoardId, Listing>,
    /// Banks that are only here, because the disk would not take them.
    unsaved: HashMap<BoardId, Arc<Bank>>,
}

impl Library {
    /// Reads nothing until [`Self::reload`].
    pub(super) fn new(store: &Rc<Store>) -> Self {
        Self { store: Rc::clone(store), own: BTreeMap::new(), unsaved: HashMap::new() }
    }

    /// Catches up with other windows. What could not be saved stays as it is here.
    pub(super) fn reload(&mut self) {
        self.save_what_is_left();
        self.own.retain(|id, _| self.unsaved.contains_key(id) || self.store.is_behind(&id.file()));
        for file in self.store.list(FOLDER, "json") {
            let id = BoardId::Own(file[FOLDER.len() + 1..file.len() - ".json".len()].to_owned());
            if !self.own.contains_key(&id) {
                self.own.extend(self.store.load(&file).map(|listing| (id, listing)));
            }
        }
    }

    /// Tries again to write whatever the disk would not take.
    fn save_what_is_left(&mut self) {
        for (id, listing) in &mut self.own {
            if let Some(bank) = self.unsaved.get(id) {
                if !self.store.save(&id.bank_file(), &StoredBank(Bank::clone(bank))) {
                    continue;
                }
                self.unsaved.remove(id);
            } else if !self.store.is_behind(&id.file()) {
                continue;
            }
            *listing = self.store.update(&id.file(), listing.clone(), |_| ());
        }
    }

    /// The built-in boards, then the user's, newest first.
    pub(super) fn all(&self) -> impl Iterator<Item = (&BoardId, &Listing)> {
        BUILT_IN.iter().map(|(id, listing)| (id, listing)).chain(self.own.iter().rev())
    }

    pub(super) fn get(&self, id: &BoardId) -> Option<&Listing> {
        self.all().find(|(other, _)| *other == id).map(|(_, listing)| listing)
    }

    pub(super) fn id_at(&self, place: usize) -> Option<BoardId> {
        self.all().nth(place).map(|(id, _)| id.clone())
    }

    /// The user's board that is just the same as `listing`.
    pub(super) fn find(&self, listing: &Listing) -> Option<BoardId> {
        self.own.iter().find(|(_, other)| *other == listing).map(|(id, _)| id.clone())
    }

    /// The newest bank of this title.
    pub(super) fn find_bank(&self, title: &str) -> Option<BankTicket> {
        let is_bank = |listing: &Listing| matches!(listing.content, Content::Bank { .. });
        let found =
            self.all().find(|(_, listing)| is_bank(listing) && listing.title == title.trim());
        found.map(|(id, _)| self.ticket(id))
    }

    pub(super) fn add(&mut self, listing: Listing, rng: &mut impl Rng) -> BoardId {
        let id = BoardId::fresh(rng);
        self.own.insert(id.clone(), listing);
        self.change(&id, |_| ());
        id
    }

    pub(super) fn add_bank(&mut self, Shelved { id, listing, unsaved }: Shelved) -> BoardId {
        self.unsaved.extend(unsaved.map(|bank| (id.clone(), bank)));
        self.own.insert(id.clone(), listing);
        id
    }

    /// Changes one of the user's boards as it is on disk, so that another window's typing is kept.
    pub(super) fn change(&mut self, id: &BoardId, change: impl FnOnce(&mut Listing)) {
        match self.own.get_mut(id) {
            Some(listing) if self.unsaved.contains_key(id) => change(listing),
            Some(listing) => *listing = self.store.update(&id.file(), listing.clone(), change),
            None => {}
        }
    }

    pub(super) fn remove(&mut self, id: &BoardId) {
        if self.own.remove(id).is_some() {
            self.unsaved.remove(id);
            self.store.remove(&id.file());
            self.store.remove(&id.bank_file());
        }
    }

    pub(super) fn ticket(&self, id: &BoardId) -> BankTicket {
        BankTicket { id: id.clone(), held: self.unsaved.get(id).cloned() }
    }
}
