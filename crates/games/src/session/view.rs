//! What a session tells one seat.

use serde::{Deserialize, Serialize};

use super::Seat;

/// Tells one state of a session from all its others. It only grows, through an undo too.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn advance(&mut self) {
        self.0 += 1;
    }
}

/// All that one seat may know at one revision. `S` is the game's [`Scene`](super::Seated::Scene).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View<S> {
    /// Whose view it is.
    pub seat: Seat,
    /// The revision that an action made from this view answers.
    pub revision: Revision,
    /// Whether the game has ended, by its rules or because it was abandoned.
    pub is_over: bool,
    /// Whether this seat has a decision to take back.
    pub can_undo: bool,
    /// The game.
    pub scene: S,
}

/// For whom a scene is made.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    pub(super) seat: Seat,
    pub(super) is_over: bool,
}

impl Viewer {
    /// The player whose secrets may be shown, if any.
    pub fn player(self) -> Option<usize> {
        match self.seat {
            Seat::Player(player) => Some(player),
            Seat::Host | Seat::Spectator => None,
        }
    }

    /// Whether this is the host, who moderates a game that has a moderator.
    pub fn is_host(self) -> bool {
        self.seat == Seat::Host
    }

    /// Whether every secret may be shown, as it may once the game is over.
    pub fn sees_everything(self) -> bool {
        self.is_over
    }
}
