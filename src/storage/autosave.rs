//! A game in progress that is saved after every change, for all three games.

use std::rc::Rc;

use games::{Game, Record};
use parlor_jobs::document::Migration;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Document, Revision, Store};

/// What a room keeps beside a game's record, such as names or a countdown. It names the save file.
pub(crate) trait Notes: Serialize + DeserializeOwned {
    /// The game that these notes go with.
    type Game: Game<Setup: Serialize + DeserializeOwned, Action: Serialize + DeserializeOwned>;
    /// Where in the data folder the game is saved.
    const FILE: &'static str;
    /// The steps that bring older versions of that file up to date.
    const MIGRATIONS: &[Migration] = &[];

    /// Whether these notes can belong to `record`. A save where they cannot is set aside as damaged.
    fn fit(&self, _record: &Record<Self::Game>) -> bool {
        true
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Saved<N: Notes> {
    notes: N,
    record: Record<N::Game>,
}

impl<N: Notes> Document for Saved<N> {
    const MIGRATIONS: &[Migration] = N::MIGRATIONS;

    fn is_consistent(&self) -> bool {
        self.notes.fit(&self.record)
    }
}

type Action<N> = <<N as Notes>::Game as Game>::Action;
type Played<G> = Result<Vec<<G as Game>::Event>, <G as Game>::Refusal>;

/// A record with its notes. Every method that changes either one saves both, unless another
/// window has saved since this one did: then that one's game stays, and this one [is behind](Self::is_behind).
pub(crate) struct Autosave<N: Notes> {
    store: Rc<Store>,
    saved: Saved<N>,
    /// The file as this window last read or wrote it.
    revision: Revision,
}

impl<N: Notes> Autosave<N> {
    /// Begins with `record`, in place of any game saved before.
    pub(crate) fn start(store: &Rc<Store>, record: Record<N::Game>, notes: N) -> Self {
        let (saved, revision) = (Saved { notes, record }, store.revision(N::FILE));
        let mut game = Self { store: Rc::clone(store), saved, revision };
        game.save();
        game
    }

    /// The game that was saved last, finished or not.
    pub(crate) fn resume(store: &Rc<Store>) -> Option<Self> {
        let (saved, revision) = store.open(N::FILE);
        Some(Self { store: Rc::clone(store), saved: saved?, revision })
    }

    /// Whether another window has saved since this one did. This reads the file.
    pub(crate) fn is_behind(&self) -> bool {
        self.store.revision(N::FILE).is_other_document::<Saved<N>>(&self.revision)
    }

    /// Runs `then` once the disk has taken or refused the last change, and never if that gives way.
    pub(crate) fn when_saved(&self, then: impl FnOnce() + 'static) {
        self.store.when_written(N::FILE, &self.revision, then);
    }

    pub(crate) fn record(&self) -> &Record<N::Game> {
        &self.saved.record
    }

    pub(crate) fn state(&self) -> &N::Game {
        self.saved.record.state()
    }

    pub(crate) fn notes(&self) -> &N {
        &self.saved.notes
    }

    /// Plays `action`. A refusal changes nothing.
    pub(crate) fn apply(&mut self, action: Action<N>) -> Played<N::Game> {
        self.saved.record.apply(action).inspect(|_| self.save())
    }

    /// Changes the record (to undo, say) and the notes together, in one write.
    pub(crate) fn change<R>(
        &mut self,
        change: impl FnOnce(&mut Record<N::Game>, &mut N) -> R,
    ) -> R {
        let result = change(&mut self.saved.record, &mut self.saved.notes);
        self.save();
        result
    }

    fn save(&mut self) {
        self.revision = self.store.save(N::FILE, &self.revision, &self.saved);
    }
}
