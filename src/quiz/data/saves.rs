//! The names of the saved games, each of which is a file.

use serde::{Deserialize, Serialize};

use super::{GameNotes, fresh_name};
use crate::shell::Shell;
use crate::storage::{Document, Notes, Store};

const FOLDER: &str = "quiz/saves";

/// A game's file. They sort from the oldest, which may be the one game of a Parlor that kept no others.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct GameId(String);

impl GameId {
    /// Every file that may hold a game.
    pub(crate) fn stored(store: &Store) -> impl DoubleEndedIterator<Item = Self> + use<> {
        std::iter::once(Self::default()).chain(store.list(FOLDER, "json").into_iter().map(Self))
    }

    pub(crate) fn fresh(shell: &Shell) -> Self {
        Self(format!("{FOLDER}/{}.json", fresh_name(shell)))
    }

    pub(crate) fn file(&self) -> &str {
        &self.0
    }
}

impl Default for GameId {
    fn default() -> Self {
        Self(GameNotes::FILE.to_owned())
    }
}

/// The game that was opened last, to which Continue leads.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct LastGame {
    pub(crate) game: GameId,
}

impl LastGame {
    pub(crate) const FILE: &str = "quiz/last-game.json";
}

impl Document for LastGame {}
