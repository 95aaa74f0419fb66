//! The player's name and results, in which each game counts once.

use std::collections::BTreeMap;

use games::durak::{DeckSize, Level};
use serde::{Deserialize, Serialize};

use super::outcome::{Ending, Outcome};
use super::{Score, rating};
use crate::shell::tidy_name;
use crate::storage::Document;

pub(crate) const LONGEST_NAME: usize = 24;
/// Only a saved or a visited game is ever counted, so a few are enough to recognise it again.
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tables: Vec<(Variant, Tally)>,
    /// The rating after each of the last games that were rated.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ratings: Vec<i16>,
    pub(crate) honours: Honours,
    /// The ids of the games that were counted last.
    counted: Vec<String>,
}

impl Document for Statistics {}

/// A kind of table, as the statistics tell them apart.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub(crate) players: usize,
    pub(crate) teams: bool,
    pub(crate) deck: DeckSize,
    pub(crate) transfer: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Honours {
    pub(crate) matches_won: u32,
    pub(crate) matches_lost: u32,
    pub(crate) epaulettes_given: u32,
    pub(crate) epaulettes_worn: u32,
}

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
    pub(crate) const RATINGS_KEPT: usize = 300;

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

    /// The kinds of table that have been played at, from the smallest.
    pub(crate) fn tables(&self) -> Vec<(Variant, Tally)> {
        let mut tables = self.tables.clone();
        tables.sort_by_key(|(at, _)| (at.players, at.teams, usize::from(at.deck), at.transfer));
        tables
    }

    /// From the earliest.
    pub(crate) fn ratings(&self) -> &[i16] {
        &self.ratings
    }

    /// Erases the name and the figures. What was counted stays known, or the last game would count again.
    pub(crate) fn reset(&mut self) {
        *self = Self { counted: std::mem::take(&mut self.counted), ..Self::default() };
    }

    pub(super) fn has_counted(&self, id: &str) -> bool {
        self.counted.iter().any(|counted| counted == id)
    }

    /// Makes the ids of a game's result and ending the last to be forgotten.
    pub(super) fn keep_ids_of(&mut self, game: &str) {
        self.counted.sort_by_key(|id| !id.starts_with(game));
    }

    /// Counts a game, unless that has been done.
    pub(super) fn count(&mut self, outcome: &Outcome) {
        let Outcome { score, helped, ref contest, .. } = *outcome;
        if !self.is_first_count(&outcome.id) {
            return;
        }
        self.total.add(score, helped);
        let rules = contest.rules;
        let (players, teams, deck, transfer) =
            (rules.players, rules.teams, rules.deck, rules.transfer);
        let variant = Variant { players, teams, deck, transfer };
        let place =
            self.tables.iter().position(|(known, _)| *known == variant).unwrap_or_else(|| {
                self.tables.push((variant, Tally::default()));
                self.tables.len() - 1
            });
        self.tables[place].1.add(score, helped);
        if outcome.in_company {
            return self.company.add(score, helped);
        }
        if let Some(level) = outcome.level {
            self.levels.entry(level).or_default().add(score, helped);
        }
        // Help earns no points, and saves none.
        let before = self.ratings.last().copied().unwrap_or(rating::FIRST);
        let after = contest.rate(before, self.ratings.len(), score);
        if !helped || after < before {
            self.ratings.push(after);
            self.ratings.drain(..self.ratings.len().saturating_sub(Self::RATINGS_KEPT));
        }
    }

    pub(super) fn count_ending(&mut self, Ending { id, honours: more }: &Ending) {
        if self.is_first_count(id) {
            let own = &mut self.honours;
            own.matches_won = own.matches_won.saturating_add(more.matches_won);
            own.matches_lost = own.matches_lost.saturating_add(more.matches_lost);
            own.epaulettes_given = own.epaulettes_given.saturating_add(more.epaulettes_given);
            own.epaulettes_worn = own.epaulettes_worn.saturating_add(more.epaulettes_worn);
        }
    }

    fn is_first_count(&mut self, id: &str) -> bool {
        let is_new = !self.has_counted(id);
        if is_new {
            self.counted.insert(0, id.to_owned());
            self.counted.truncate(IDS_KEPT);
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_saved_game_is_recognised_after_any_number_of_visits() {
        let mut statistics = Statistics::default();
        assert!(statistics.is_first_count("own"));
        for visit in 0..3 * IDS_KEPT {
            statistics.keep_ids_of("own");
            assert!(statistics.is_first_count(&format!("visit {visit}")));
        }
        assert!(statistics.has_counted("own") && !statistics.has_counted("visit 0"));
    }
}
