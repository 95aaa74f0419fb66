//! A game in progress that is on disk after every change, for all three games.

use std::rc::Rc;

use games::{Game, Record};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::store::Stamp;
use super::{Document, Store};

/// What a room keeps beside a game's record, such as names or a countdown. It names the save file.
pub(crate) trait Notes: Serialize + DeserializeOwned {
    /// The game that these notes go with.
    type Game: Game<Setup: Serialize + DeserializeOwned, Action: Serialize + DeserializeOwned>;
    /// Where in the data folder the game is saved.
    const FILE: &'static str;
    /// The version of that file's format.
    const VERSION: u32;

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
    const VERSION: u32 = N::VERSION;

    fn is_sound(&self) -> bool {
        self.notes.fit(&self.record)
    }
}

type Action<N> = <<N as Notes>::Game as Game>::Action;
type Played<G> = Result<Vec<<G as Game>::Event>, <G as Game>::Refusal>;

/// A record with its notes. Every method that changes either one saves both before it returns.
pub(crate) struct Autosave<N: Notes> {
    store: Rc<Store>,
    saved: Saved<N>,
    /// The file as this window last read or wrote it.
    known: Option<Stamp>,
}

impl<N: Notes> Autosave<N> {
    /// Begins with `record`, in place of any game saved before.
    pub(crate) fn start(store: &Rc<Store>, record: Record<N::Game>, notes: N) -> Self {
        let (saved, known) = (Saved { notes, record }, store.stamp(N::FILE));
        let mut game = Self { store: Rc::clone(store), saved, known };
        game.save();
        game
    }

    /// The game that was saved last, finished or not.
    pub(crate) fn resume(store: &Rc<Store>) -> Option<Self> {
        let saved = store.load(N::FILE)?;
        Some(Self { store: Rc::clone(store), saved, known: store.last_seen(N::FILE) })
    }

    /// Whether another window has saved since this one did.
    pub(crate) fn is_overtaken(&self) -> bool {
        self.store.stamp(N::FILE) != self.known && self.store.load::<Saved<N>>(N::FILE).is_some()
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
        let moves = |saved: &Saved<N>| serde_json::to_vec(&saved.record).ok();
        let overtaken_at = self.is_overtaken().then(|| moves(&self.saved));
        let result = change(&mut self.saved.record, &mut self.saved.notes);
        // A window that only stops its clock must not take back another window's moves.
        if overtaken_at.is_none_or(|before| before != moves(&self.saved)) {
            self.save();
        }
        result
    }

    fn save(&mut self) {
        if self.store.save(N::FILE, &self.saved) {
            self.known = self.store.last_seen(N::FILE);
        }
    }
}
