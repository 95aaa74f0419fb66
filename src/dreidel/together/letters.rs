//! What goes between a host and the guests at its table. docs/protocol.md describes it.

use games::dreidel::{Player, Setup};
use games::session::Revision;
use serde::{Deserialize, Serialize};

use crate::dreidel::table::Told;
use crate::dreidel::top::Flick;

/// Guests are given no more seats in a game that has had this many, counting those who left.
pub(super) const MOST_SEATS: usize = 48;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// One more seat for this device.
    Sit { name: String, emblem: u8 },
    /// The host draws the letter.
    Spin { revision: Revision, flick: Flick },
    /// One of this device's players goes.
    Leave { emblem: u8 },
}

/// What everybody in the room is told.
#[derive(Serialize, Deserialize)]
pub(super) struct Roll {
    pub(super) sitters: Vec<Sitter>,
    pub(super) has_room: bool,
    /// The game under way, or the one that has just ended.
    pub(super) game: Option<Told>,
}

/// What only one guest is told.
#[derive(Serialize, Deserialize)]
pub(super) struct Own {
    /// The places of its players among the sitters.
    pub(super) sitters: Vec<usize>,
    /// It has had a seat in the game.
    pub(super) has_played: bool,
}

/// Somebody in the game that is under way, or else in the next.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sitter {
    #[serde(flatten)]
    pub(super) player: Player,
    pub(super) place: Place,
    /// In the game that is under way.
    pub(super) seat: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    /// At the host's device.
    Here,
    Elsewhere,
    Away,
}

impl Roll {
    /// One that comes from another device may be anything. Its record has been replayed by the rules.
    pub(super) fn is_sound(&self) -> bool {
        let seats = self.game.as_ref().map_or(0, |game| game.view.scene.state().seats().len());
        let is_seated = |sitter: &Sitter| sitter.seat.is_none_or(|seat| seat < seats);
        self.sitters.len() <= *Setup::PLAYERS.end()
            && self.sitters.iter().all(is_seated)
            && seats <= 2 * MOST_SEATS
    }
}
