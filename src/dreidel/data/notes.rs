//! What the app knows about a game beyond its spins.

use games::Record;
use games::dreidel::{Action, Letter, Setup, Table};
use games::session::Session;
use serde::{Deserialize, Serialize};

use crate::storage::{Notes, Saved};

pub(crate) type SavedGame = Saved<GameNotes>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct GameNotes {
    /// The family spins its own top.
    pub(crate) real_top: bool,
    /// The time played when the clock last stopped.
    pub(crate) seconds: u32,
    /// Letters of the computer's that an undo went back past, the next one last. They fall again,
    /// so that undo never buys a new spin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) owed: Vec<Letter>,
    /// The end page has been shown. Until then a finished game can still be continued, to see it.
    #[serde(default)]
    pub(crate) closed: bool,
}

impl Notes for GameNotes {
    type Game = Table;
    const FILE: &'static str = "dreidel/game.json";

    /// Undo is for a letter that was entered wrongly.
    fn arrange(&self, session: &mut Session<Table>) {
        session.set_undo_floor(if self.real_top { 0 } else { usize::MAX });
    }

    fn note_undo(&mut self, _: usize, undone: Vec<Action>) {
        self.closed = false;
        self.owed.extend(undone.into_iter().skip(1).rev().filter_map(|action| match action {
            Action::Spin { letter, .. } => Some(letter),
            _ => None,
        }));
    }

    fn forget_clocks(&mut self) {
        self.seconds = 0;
    }
}

impl SavedGame {
    /// A game about to begin, if `setup` can be played.
    pub(crate) fn of(setup: Setup, real_top: bool) -> Option<Self> {
        let notes = GameNotes { real_top, ..GameNotes::default() };
        Some(Self { notes, record: Record::new(setup).ok()? })
    }
}
