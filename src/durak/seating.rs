//! Where everybody sits, as seen from one seat.

use games::durak::{Durak, Scene, Seat};
use games::session::{self, View};

/// Which seat is "you". The opponents follow it round the table in the order of their portraits.
#[derive(Clone, Copy)]
pub(super) struct Seating {
    pub(super) you: Seat,
    players: usize,
}

impl Seating {
    pub(super) fn new(you: Seat, game: &Durak) -> Self {
        Self { you, players: game.position().rules().players }
    }

    /// `None` for somebody who only looks on.
    pub(super) fn of(view: &View<Scene>) -> Option<Self> {
        let session::Seat::Player(you) = view.seat else { return None };
        Some(Self::new(you, view.scene.stand_in().state()))
    }

    /// How far round from you `seat` is.
    pub(super) fn place(self, seat: Seat) -> usize {
        (seat + self.players - self.you) % self.players
    }

    pub(super) fn opponents(self) -> impl Iterator<Item = Seat> {
        (1..self.players).map(move |place| (self.you + place) % self.players)
    }
}
