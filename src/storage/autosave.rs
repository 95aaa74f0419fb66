//! A game in progress: a session and its notes, kept in step with a file
//! that other windows share.

use std::cell::Cell;
use std::rc::Rc;

use games::session::{self, Rejection, Seat, Seated, Session};
use games::{Game, Record};
use parlor_jobs::document::{Migration, encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Document, Revision, Store};

type Action<N> = <<N as Notes>::Game as Game>::Action;
type Refusal<N> = <<N as Notes>::Game as Game>::Refusal;
type Sequel<N> = Rc<dyn Fn(&Saved<N>)>;

/// What a room keeps beside a game's record, such as names or a countdown. It names the save file.
pub(crate) trait Notes: Clone + Serialize + DeserializeOwned + 'static {
    /// The game that these notes go with.
    type Game: Seated<Setup: Serialize + DeserializeOwned, Action: Serialize + DeserializeOwned>;
    /// Where in the data folder the game is saved, until its table is turned to another file.
    const FILE: &'static str;
    /// The steps that bring older versions of that file up to date.
    const MIGRATIONS: &[Migration] = &[];

    /// Whether these notes can belong to `record`. A save where they cannot is set aside as damaged.
    fn fit(&self, _record: &Record<Self::Game>) -> bool {
        true
    }

    /// The seat of whoever works this device.
    fn seat(&self) -> Seat {
        Seat::Host
    }

    /// Tells the session what these notes know: who sits where, and how far undo goes.
    fn arrange(&self, _session: &mut Session<Self::Game>) {}

    /// An undo has kept this many actions, and taken back the others.
    fn note_undo(&mut self, _kept: usize, _undone: Vec<Action<Self>>) {}

    /// Zeroes what changes just by time passing.
    fn forget_clocks(&mut self) {}
}

/// A game as it is stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Saved<N: Notes> {
    pub(crate) notes: N,
    pub(crate) record: Record<N::Game>,
}

impl<N: Notes> Document for Saved<N> {
    const MIGRATIONS: &[Migration] = N::MIGRATIONS;

    fn is_consistent(&self) -> bool {
        self.notes.fit(&self.record)
    }
}

impl<N: Notes> Saved<N> {
    /// Whether they differ in no more than a clock. A window that only stops its clock has not
    /// played on, and must not cost another a move.
    fn are_level(mut one: Self, mut other: Self) -> bool {
        one.notes.forget_clocks();
        other.notes.forget_clocks();
        encode(&one) == encode(&other)
    }
}

/// How a window stood to the stored game that it has taken up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lag {
    /// It has missed nothing.
    None,
    /// Another window had played on.
    Behind,
    /// Another window had played on, and this one's last save gave way to that.
    Overtaken,
}

/// A save replaces only the revision that it was made from. If another window has played on, that
/// one's game stays, and this one has to [catch up](Self::catch_up).
pub(crate) struct Autosave<N: Notes> {
    store: Rc<Store>,
    file: String,
    game: Option<(Session<N::Game>, N)>,
    /// The file as this window last read or wrote it.
    revision: Revision,
    is_changed: bool,
    /// That revision has reached the disk, or at least not given way to another.
    stands: Rc<Cell<bool>>,
    sequel: Sequel<N>,
}

impl<N: Notes> Autosave<N> {
    pub(crate) fn new(store: &Rc<Store>) -> Self {
        Self {
            store: Rc::clone(store),
            file: N::FILE.to_owned(),
            game: None,
            revision: Revision::default(),
            is_changed: false,
            stands: Rc::new(Cell::new(true)),
            sequel: Rc::new(|_| ()),
        }
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// Lets go of the game, and from now on keeps step with `file`.
    pub(crate) fn turn_to(&mut self, file: &str) {
        let sequel = Rc::clone(&self.sequel);
        *self = Self { file: file.to_owned(), sequel, ..Self::new(&self.store) };
    }

    pub(crate) fn set_sequel(&mut self, sequel: impl Fn(&Saved<N>) + 'static) {
        self.sequel = Rc::new(sequel);
    }

    pub(crate) fn game(&self) -> Option<(&Session<N::Game>, &N)> {
        self.game.as_ref().map(|(session, notes)| (session, notes))
    }

    /// Reads the file. If it holds a game that this window has not seen, takes that up.
    pub(crate) fn catch_up(&mut self) -> Option<Lag> {
        let (theirs, revision) = self.store.open_unless::<Saved<N>>(&self.file, &self.revision)?;
        let Some(theirs) = theirs else {
            // The file is gone or set aside. The game in memory is saved with its next change.
            self.revision = revision;
            return None;
        };
        let lag = match self.saved().is_none_or(|ours| Saved::are_level(ours, theirs.clone())) {
            true => Lag::None,
            false if self.stands.get() => Lag::Behind,
            false => Lag::Overtaken,
        };
        self.replace(theirs.clone());
        self.is_changed = false;
        self.follow(revision, theirs);
        Some(lag)
    }

    /// Goes on with another game.
    pub(crate) fn replace(&mut self, Saved { notes, record }: Saved<N>) {
        let session = match self.game.take() {
            Some((mut session, _)) => {
                session.replace(record);
                session
            }
            None => Session::new(record),
        };
        self.game = Some((session, notes));
        self.change(|_, _| ());
    }

    /// `None` without a game.
    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        revision: session::Revision,
        action: Action<N>,
    ) -> Option<Result<(), Rejection<Refusal<N>>>> {
        let played = self.game.as_mut()?.0.submit(seat, revision, action);
        Some(played.map(|_| _ = self.change(|_, _| ())))
    }

    /// `None` without a game.
    pub(crate) fn change<R>(
        &mut self,
        change: impl FnOnce(&mut Session<N::Game>, &mut N) -> R,
    ) -> Option<R> {
        let (session, notes) = self.game.as_mut()?;
        let result = change(session, notes);
        notes.arrange(session);
        self.is_changed = true;
        Some(result)
    }

    /// Starts one write for all changes since the last. It reads nothing and waits for nothing.
    pub(crate) fn save(&mut self) {
        if let Some(saved) = std::mem::take(&mut self.is_changed).then(|| self.saved()).flatten() {
            let revision =
                self.store.save_over(&self.file, &self.revision, &saved, Saved::are_level);
            self.follow(revision, saved);
        }
    }

    fn saved(&self) -> Option<Saved<N>> {
        let (session, notes) = self.game()?;
        Some(Saved { notes: notes.clone(), record: session.record().clone() })
    }

    fn follow(&mut self, revision: Revision, saved: Saved<N>) {
        (self.revision, self.stands) = (revision, Rc::default());
        let (stands, sequel) = (Rc::clone(&self.stands), Rc::clone(&self.sequel));
        self.store.when_written(&self.file, &self.revision, move || {
            stands.set(true);
            sequel(&saved);
        });
    }
}
