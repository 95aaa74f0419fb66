//! Dreidel in a session. Everything lies open, so every seat is shown the record itself.

use super::{Action, Table};
use crate::Record;
use crate::session::{Occupant, Seat, Seated, Viewer};

impl Seated for Table {
    type Scene = Record<Self>;

    fn to_move(&self) -> Option<usize> {
        self.turn()
    }

    fn scene(record: &Record<Self>, _: Viewer) -> Record<Self> {
        record.clone()
    }

    fn actor(&self, action: &Action) -> Seat {
        match (action, self.turn()) {
            (Action::Spin { .. }, Some(player)) => Seat::Player(player),
            _ => Seat::Host,
        }
    }

    fn occupant(&self, player: usize) -> Occupant {
        let is_computer = self.seats().get(player).is_some_and(|seat| seat.player().computer);
        if is_computer { Occupant::Computer } else { Occupant::Here }
    }
}
