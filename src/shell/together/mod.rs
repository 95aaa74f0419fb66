//! Playing between devices: hosting a room, and visiting one. What is said in it is each game's own.

mod guests;
mod hosting;
mod invitation;
mod joining;
mod poster;
mod trouble;
mod visit;

use relay::protocol::About;
use serde::{Deserialize, Serialize};

pub(crate) use self::hosting::{Host, Hosting};
pub(super) use self::joining::Joining;
pub(crate) use self::poster::Poster;
pub use self::visit::Ticket;
pub(crate) use self::visit::Visit;

/// A game's messages: their name, and a version that rises when an older Parlor would misread them.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(crate) game: &'static str,
    pub(crate) version: u32,
}

impl From<Dialect> for About {
    fn from(Dialect { game, version }: Dialect) -> Self {
        Self { game: game.to_owned(), version }
    }
}

/// A whole view, as a host sends it.
#[derive(Serialize, Deserialize)]
struct Numbered<V> {
    number: u64,
    view: V,
}

/// What a guest sends. Its place among the guest's messages is the number of the last view that the
/// guest had, and how many it has sent since.
#[derive(Serialize, Deserialize)]
struct Asked<A> {
    view: u64,
    count: u32,
    ask: A,
}
