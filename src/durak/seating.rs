//! Where everybody sits, as seen from one seat.

use games::durak::{Durak, Scene, Seat};
use games::session::{self, View};

use super::data::{Company, GameNotes};

/// How many computer players have a name and a portrait. The player's own portrait comes after theirs.
const CHARACTERS: usize = 6;
/// After that, each seat has one for a person.
const SEATS: usize = CHARACTERS + 1;

/// Which seat is "you", and who has the others.
#[derive(Clone, Copy)]
pub(super) struct Seating<'a> {
    pub(super) you: Seat,
    players: usize,
    pub(super) company: Option<&'a Company>,
}

/// The character of a computer among people. It goes by the seat, so that it is the same to all of them.
pub(super) fn computer_face(seat: Seat) -> usize {
    (seat + CHARACTERS - 1) % CHARACTERS
}

pub(super) fn person_face(seat: Seat) -> usize {
    SEATS + seat % SEATS
}

impl<'a> Seating<'a> {
    pub(super) fn new(notes: &'a GameNotes, game: &Durak) -> Self {
        Self {
            you: notes.seat,
            players: game.position().rules().players,
            company: notes.company.as_ref(),
        }
    }

    /// `None` for somebody who only looks on.
    pub(super) fn of(view: &View<Scene>, notes: Option<&'a GameNotes>) -> Option<Self> {
        let session::Seat::Player(you) = view.seat else { return None };
        let company = notes.and_then(|notes| notes.company.as_ref());
        Some(Self { you, players: view.scene.position().rules().players, company })
    }

    /// How far round from you `seat` is.
    pub(super) fn place(self, seat: Seat) -> usize {
        (seat + self.players - self.you) % self.players
    }

    pub(super) fn opponents(self) -> impl Iterator<Item = Seat> + use<> {
        let Self { you, players, .. } = self;
        (1..players).map(move |place| (you + place) % players)
    }

    /// The place of a seat's portrait in ui/art.slint, which for a computer is also that of its name.
    /// Against computers alone, they follow you round the table in that order.
    pub(super) fn face(self, seat: Seat) -> usize {
        match self.company {
            Some(company) if company.person(seat).is_some() => person_face(seat),
            Some(_) => computer_face(seat),
            None => self.place(seat).checked_sub(1).unwrap_or(CHARACTERS),
        }
    }
}
