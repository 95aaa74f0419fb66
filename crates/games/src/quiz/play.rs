//! What became of one question in a game of teams.

use serde::{Deserialize, Serialize};

use super::Tile;

/// How a question was settled. Teams and choices are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Play {
    /// The question.
    pub tile: Tile,
    /// The team that picked it.
    pub picker: usize,
    /// The team that settled it: the picker, or after a pass the next one.
    pub team: usize,
    /// The place of the choice that was given, unless the question was discarded.
    pub choice: Option<usize>,
    /// How it ended.
    pub verdict: Verdict,
    /// What [`Self::team`] gained, or lost if negative.
    pub points: i64,
}

/// How a question ended, whether or not it was passed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The right choice was given.
    Right,
    /// A wrong choice was given.
    Wrong,
    /// It was passed, and the next team did not want it either.
    Discarded,
}

impl Play {
    /// Whether the picker passed.
    pub fn was_passed(&self) -> bool {
        self.team != self.picker
    }

    /// Whether nobody gave the right answer.
    pub(super) fn was_missed(&self) -> bool {
        self.verdict != Verdict::Right
    }
}
