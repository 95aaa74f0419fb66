//! A game in progress that is on disk after every change, for all three games.

use std::rc::Rc;

use games::{Game, Record};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
#[serde(bound = "", remote = "Self")]
struct Saved<N: Notes> {
    notes: N,
    record: Record<N::Game>,
}

impl<N: Notes> Serialize for Saved<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de, N: Notes> Deserialize<'de> for Saved<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Some(Self::deserialize(deserializer)?)
            .filter(|saved| saved.notes.fit(&saved.record))
            .ok_or_else(|| serde::de::Error::custom("the notes do not fit the record"))
    }
}

impl<N: Notes> Document for Saved<N> {
    const VERSION: u32 = N::VERSION;
}

type Action<N> = <<N as Notes>::Game as Game>::Action;
type Played<G> = Result<Vec<<G as Game>::Event>, <G as Game>::Refusal>;

/// A record with its notes. Every method that changes either one saves both before it returns.
pub(crate) struct Autosave<N: Notes> {
    store: Rc<Store>,
    saved: Saved<N>,
    /// The record as this window last read or wrote it.
    on_disk: Option<Value>,
}

fn as_json<N: Notes>(saved: &Saved<N>) -> Option<Value> {
    serde_json::to_value(&saved.record).ok()
}

impl<N: Notes> Autosave<N> {
    /// Begins with `record`, in place of any game saved before.
    pub(crate) fn start(store: &Rc<Store>, record: Record<N::Game>, notes: N) -> Self {
        let mut game =
            Self { store: Rc::clone(store), saved: Saved { notes, record }, on_disk: None };
        game.save();
        game
    }

    /// The game that was saved last, finished or not.
    pub(crate) fn resume(store: &Rc<Store>) -> Option<Self> {
        let saved = store.load(N::FILE)?;
        Some(Self { on_disk: as_json(&saved), saved, store: Rc::clone(store) })
    }

    /// Whether another window has moved, or begun another game, since this one last saved.
    pub(crate) fn is_overtaken(&self) -> bool {
        self.on_disk.is_some()
            && self.store.load::<Saved<N>>(N::FILE).is_some_and(|now| as_json(&now) != self.on_disk)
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
        // A window that only stops its clock must not take back another window's moves.
        if as_json(&self.saved) != self.on_disk || !self.is_overtaken() {
            self.save();
        }
        result
    }

    fn save(&mut self) {
        if self.store.save(N::FILE, &self.saved) {
            self.on_disk = as_json(&self.saved);
        }
    }
}
