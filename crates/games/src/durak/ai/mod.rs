//! The computer players and the coach. All of them work from a [`View`].

mod coach;
mod easy;
mod ending;
mod expert;
mod hard;
mod normal;
mod options;
mod puzzle;
mod reason;
mod solver;
mod tally;

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

pub use coach::{Analysis, Hint, Judgement, analyse, hint, judge};
pub use ending::{Solution, solve};
pub use expert::Trainer;
pub use puzzle::{Puzzle, last_slip};
pub use reason::Reason;

use super::{Move, Position, Seat, View};

/// A generator whose numbers are the same on every platform.
type Dice = rand::rngs::Xoshiro256PlusPlus;

/// Anything that can play a seat.
pub trait Player {
    /// A legal move. It depends on `view` and `seed` alone.
    fn choose(&self, view: &View, seed: u64) -> Move;
}

/// Parlor's own players, from the weakest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Always plays its cheapest card: the baseline for comparing programs.
    Easy,
    /// Plays like a decent person, by rules of thumb.
    #[default]
    Normal,
    /// Plays every move out in 1,000 random deals, and solves the ending.
    Hard,
    /// Searches with a learned evaluation, and reads the others' moves.
    Expert,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard, Self::Expert];
}

impl Player for Level {
    fn choose(&self, view: &View, seed: u64) -> Move {
        if let [only] = view.blind().moves()[..] {
            return only;
        }
        match self {
            Self::Easy => easy::choose(view.blind()),
            Self::Normal => normal::choose(view),
            Self::Hard => hard::choose(view, &mut Dice::seed_from_u64(seed)),
            Self::Expert => expert::choose(view, seed),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a level: use easy, normal, hard or expert")]
pub struct ParseLevelError(String);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |level: &Self| level.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| ParseLevelError(text.to_owned()))
    }
}

impl Position {
    /// Finishes the game with the `easy` level in every seat, without touching the heap. It is here
    /// for the benchmark, and is no stable interface.
    #[doc(hidden)]
    #[must_use]
    pub fn played_out(mut self) -> Self {
        while self.to_move().is_some() {
            self.play(easy::choose(&self));
        }
        self
    }

    /// Plays `policy` in every seat until `seat`'s fate is known, and returns its score.
    #[inline]
    fn score_with(mut self, seat: Seat, mut policy: impl FnMut(&Self) -> Move) -> f32 {
        while self.to_move().is_some() && !self.is_safe(seat) {
            self.play(policy(&self));
        }
        self.score(seat).unwrap_or(1.0)
    }

    #[inline]
    fn after_move(mut self, mv: Move) -> Self {
        self.play(mv);
        self
    }
}
