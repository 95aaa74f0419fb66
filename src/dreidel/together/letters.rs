//! What goes between a host and the guests at its table. docs/protocol.md describes it.

use games::dreidel::{Player, Setup};
use games::session::Revision;
use serde::{Deserialize, Serialize};

use crate::dreidel::table::Told;
use crate::dreidel::top::Flick;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// One more seat for this device.
    Sit { name: String, emblem: u8 },
    /// The host draws the letter.
    Spin { revision: Revision, flick: Flick },
    /// One of this device's players goes, by their place among the sitters.
    Leave(usize),
}

/// What everybody in the room is told. Each guest is also told the places of its own sitters.
#[derive(Serialize, Deserialize)]
pub(super) struct Roll {
    pub(super) sitters: Vec<Sitter>,
    pub(super) has_room: bool,
    /// The game under way, or the one that has just ended.
    pub(super) game: Option<Told>,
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
        self.sitters.len() <= *Setup::PLAYERS.end()
    }
}
