//! Which puzzles have been solved, and which of the player's own games hold one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Exercise, GameNotes};
use crate::storage::Document;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Puzzles {
    /// Parlor's own, by their numbers from 1.
    pub(crate) solved: BTreeMap<usize, Solved>,
    /// The won endings that the player let slip, by the ids of their games.
    pub(crate) slips: BTreeMap<String, Slip>,
    /// The ids of the latest games that have been searched for one.
    pub(crate) searched: BTreeSet<String>,
}

impl Document for Puzzles {}

/// From the worse way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Solved {
    WithHelp,
    Alone,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Slip {
    /// The number of moves before it.
    pub(crate) moves: usize,
    pub(crate) solved: Option<Solved>,
}

impl Puzzles {
    pub(crate) const FILE: &str = "durak/puzzles.json";
    /// So many of the latest games are searched.
    pub(crate) const GAMES_SEARCHED: usize = 100;

    /// Notes that the exercise of these notes has been won.
    pub(super) fn solve(&mut self, notes: &GameNotes) {
        let how = if notes.helped { Solved::WithHelp } else { Solved::Alone };
        match (notes.exercise, &notes.played_on) {
            (Some(Exercise::Puzzle(number)), _) => {
                let best = self.solved.entry(number).or_insert(how);
                *best = how.max(*best);
            }
            (Some(Exercise::Slip), Some(from)) => {
                if let Some(slip) = self.slips.get_mut(&from.game) {
                    slip.solved = slip.solved.max(Some(how));
                }
            }
            _ => {}
        }
    }

    pub(crate) fn note_search(&mut self, game: &str, slip: Option<usize>) {
        if let Some(moves) = slip {
            self.slips.entry(game.to_owned()).or_insert(Slip { moves, solved: None });
        }
        self.searched.insert(game.to_owned());
        while self.searched.len() > Self::GAMES_SEARCHED {
            self.searched.pop_first();
        }
    }
}
