//! What the app knows about a game beyond its spins.

use std::collections::BTreeMap;

use games::Record;
use games::dreidel::{Action, Letter, Setup, Table};
use games::session::{Occupant, Seated, Session};
use parlor_jobs::document::Migration;
use relay::DeviceId;
use serde::{Deserialize, Serialize};

use crate::storage::{Notes, Saved};

pub(crate) type SavedGame = Saved<GameNotes>;
type Guests = BTreeMap<usize, DeviceId>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct GameNotes {
    /// Tells it from other games. One that was begun before version 2 has none until it is played on.
    #[serde(default)]
    pub(crate) id: Option<u32>,
    /// The seats of those who play at other devices.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) guests: Guests,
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
    /// Version 2 may have guests, nameless players, and a start by lot.
    const MIGRATIONS: &[Migration] = &[Some];

    fn arrange(&self, session: &mut Session<Table>) {
        for seat in 0..session.record().state().seats().len() {
            let at_home = session.record().state().occupant(seat);
            session.seat(
                seat,
                if at_home == Occupant::Here && self.guests.contains_key(&seat) {
                    Occupant::Elsewhere
                } else {
                    at_home
                },
            );
        }
        // Undo is for a letter that was entered wrongly.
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
    pub(crate) fn of(id: u32, setup: Setup, real_top: bool, guests: Guests) -> Option<Self> {
        let notes = GameNotes { id: Some(id), guests, real_top, ..GameNotes::default() };
        Some(Self { notes, record: Record::new(setup).ok()? })
    }
}
