//! The player's name and results, in which each game counts once.

use std::collections::BTreeMap;

use games::durak::Level;
use serde::{Deserialize, Serialize};

use super::Score;
use crate::shell::tidy_name;
use crate::storage::Document;

pub(crate) const LONGEST_NAME: usize = 24;
/// Only the game in progress is ever counted, so the last few are enough to recognise it again.
const IDS_KEPT: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Statistics {
    name: String,
    total: Tally,
    levels: BTreeMap<Level, Tally>,
    /// The games with other people.
    #[serde(skip_serializing_if = "Tally::is_empty")]
    company: Tally,
    /// The ids of the games that were counted last.
    counted: Vec<String>,
}

impl Document for Statistics {}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tally {
    pub(crate) games: u32,
    pub(crate) wins: u32,
    /// Those of the wins that had an undo or a hint.
    pub(crate) helped_wins: u32,
    pub(crate) ties: u32,
    pub(crate) losses: u32,
    /// Wins in a row, up to the last game.
    pub(crate) streak: u32,
    pub(crate) best_streak: u32,
}

impl Tally {
    fn is_empty(&self) -> bool {
        self.games == 0
    }

    fn add(&mut self, score: Score, helped: bool) {
        let won = score == Score::Win;
        for (figure, grows) in [
            (&mut self.games, true),
            (&mut self.wins, won),
            (&mut self.helped_wins, won && helped),
            (&mut self.ties, score == Score::Tie),
            (&mut self.losses, score == Score::Loss),
        ] {
            *figure = figure.saturating_add(grows.into());
        }
        self.streak = if won { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}

impl Statistics {
    pub(crate) const FILE: &str = "durak/statistics.json";

    pub(crate) fn name(&self) -> String {
        tidy_name(&self.name, LONGEST_NAME)
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name = tidy_name(name, LONGEST_NAME);
    }

    pub(crate) fn total(&self) -> Tally {
        self.total
    }

    pub(crate) fn against(&self, level: Level) -> Tally {
        self.levels.get(&level).copied().unwrap_or_default()
    }

    pub(crate) fn in_company(&self) -> Tally {
        self.company
    }

    /// Erases the name and the figures. What was counted stays known, or the last game would count again.
    pub(crate) fn reset(&mut self) {
        *self = Self { counted: std::mem::take(&mut self.counted), ..Self::default() };
    }

    pub(super) fn has_counted(&self, id: &str) -> bool {
        self.counted.iter().any(|counted| counted == id)
    }

    /// Counts a game, unless that has been done. One with other people has no level.
    pub(super) fn count(&mut self, id: &str, level: Option<Level>, score: Score, helped: bool) {
        if self.has_counted(id) {
            return;
        }
        self.counted.insert(0, id.to_owned());
        self.counted.truncate(IDS_KEPT);
        self.total.add(score, helped);
        level
            .map_or(&mut self.company, |level| self.levels.entry(level).or_default())
            .add(score, helped);
    }
}
