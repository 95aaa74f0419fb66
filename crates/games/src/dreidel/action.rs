//! What can be done at the table, what follows from it, and how a game ends.
//!
//! A seat is an index into [`Table::seats`](super::Table::seats). It stays the same for the whole
//! game, whoever joins or leaves.

use serde::{Deserialize, Serialize};

use super::{Letter, Player};

/// One step of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// The player whose turn it is has spun.
    Spin {
        /// What fell.
        letter: Letter,
        /// The seconds played since the spin-off ended. A spin of the spin-off ignores it.
        at: u32,
    },
    /// Somebody takes a new seat, after the last, with the starting number of tokens.
    Join(Player),
    /// The player in this seat goes, and leaves their tokens in the pot.
    Leave(usize),
    /// The table agrees to stop.
    Stop,
    /// The table skips what is left of the spin-off. The lot has fallen on this seat, which is one of
    /// those [still in it](super::Table::spin_off).
    Start(usize),
}

/// Why an [`Action`] is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Nothing can be done after the end.
    #[error("the game is over")]
    Over,
    /// A spin is dated before the one that it follows.
    #[error("a spin cannot be earlier than the spin before it")]
    TimeRunsBack,
    /// Twelve are seated already.
    #[error("the table is full")]
    TableFull,
    /// The seat does not exist, or its player has left.
    #[error("nobody sits in seat {0}")]
    EmptySeat(usize),
    /// The seat has lost the spin-off, or that is over.
    #[error("seat {0} is not in the spin-off")]
    NotInSpinOff(usize),
}

/// Something that an [`Action`] caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// `seat` spun `letter` in the spin-off.
    SpunOff { seat: usize, letter: Letter },
    /// Several players share the highest letter of the spin-off, and spin again.
    Tied { letter: Letter },
    /// `seat` won the spin-off.
    Starts { seat: usize },
    /// The stake went up to `stake`, before the spin that follows.
    StakeRose { stake: u32 },
    /// `seat` spun `letter` on their turn.
    Spun { seat: usize, letter: Letter },
    /// `seat` took `tokens` from the pot, for Gimel or Hey.
    Took { seat: usize, tokens: u32 },
    /// `seat` put `tokens` in the pot, for Shin.
    Paid { seat: usize, tokens: u32 },
    /// `seat` put `tokens` in the pot, as an ante.
    Anted { seat: usize, tokens: u32 },
    /// `seat` is out.
    Out { seat: usize },
    /// A player sat down in `seat`.
    Joined { seat: usize },
    /// The player in `seat` went, and put `tokens` in the pot.
    Left { seat: usize, tokens: u32 },
    /// `seat` is the last one in, and took the pot's `tokens`.
    Swept { seat: usize, tokens: u32 },
    /// The game is over.
    Ended(Finish),
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// One player was left.
    LastPlayer,
    /// The time was up and the round was finished.
    TimeUp,
    /// The table agreed to stop.
    Stopped,
}

/// A seat's place at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Whose place it is.
    pub seat: usize,
    /// From 1. Players who are level share a place.
    pub place: usize,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What ended it.
    pub finish: Finish,
    /// Every seat, best first: those still in by their tokens, then the others by how long they lasted.
    pub standings: Vec<Standing>,
}

impl Outcome {
    /// The seats that share first place.
    pub fn winners(&self) -> impl Iterator<Item = usize> {
        self.standings.iter().filter(|standing| standing.place == 1).map(|standing| standing.seat)
    }
}
