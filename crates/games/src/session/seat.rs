//! The places at a session, and who fills them.

use serde::{Deserialize, Serialize};

/// A place from which a game is seen, and perhaps played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Seat {
    /// The player or team of this number, from 0.
    Player(usize),
    /// Whoever works the device that holds the session. The host acts for the table as a whole and
    /// for the players who are [`Occupant::Here`], and sees no more than a spectator, apart from
    /// what a moderator needs.
    Host,
    /// Sees what lies open, and does nothing.
    Spectator,
}

/// Who plays in a player's seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Occupant {
    /// A person at the host's device.
    #[default]
    Here,
    /// A computer player.
    Computer,
    /// A person at another device.
    Elsewhere,
}
