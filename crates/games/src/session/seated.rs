//! What a session needs to know of a game beyond its rules.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Occupant, Seat, Viewer};
use crate::{Game, Record};

/// A [`Game`] that can be played in a [`Session`](super::Session).
pub trait Seated: Game {
    /// The game as one seat may know it: enough to draw its screen from. A game without secrets can
    /// use its own [`Record`].
    type Scene: Serialize + DeserializeOwned;

    /// The player for whom the game is waiting, if it waits for one.
    fn to_move(&self) -> Option<usize>;

    /// What `viewer` may know of `record`. It must not depend on anything that they may not.
    fn scene(record: &Record<Self>, viewer: Viewer) -> Self::Scene;

    /// The seat to which `action` belongs in this state: by default the player to move.
    fn actor(&self, _action: &Self::Action) -> Seat {
        self.to_move().map_or(Seat::Host, Seat::Player)
    }

    /// Whether the player to move has nothing to decide. Their undo does not stop at such a move.
    fn is_forced(&self) -> bool {
        false
    }

    /// Who fills a seat until the session is told otherwise, for a game whose record says so.
    fn occupant(&self, _player: usize) -> Occupant {
        Occupant::Here
    }
}
