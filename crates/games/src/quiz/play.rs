//! What became of one question in a game of teams.

use super::{Tile, Verdict};
use crate::contest::{self, Spot, Try};

/// How a question was settled. Teams and choices are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl Play {
    /// Under Review rules a question is on a tile, and is settled by one try.
    pub(super) fn of(play: &contest::Play) -> Option<Self> {
        let Spot::Tile(_, tile) = play.spot else { return None };
        let Try { team, choice, verdict, points } = play.deciding()?;
        Some(Self { tile, picker: play.picker, team, choice, verdict, points })
    }

    /// Whether the picker passed.
    pub fn was_passed(&self) -> bool {
        self.team != self.picker
    }

    /// Whether nobody gave the right answer.
    pub(super) fn was_missed(&self) -> bool {
        self.verdict != Verdict::Right
    }
}
