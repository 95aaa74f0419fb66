//! What changes at a table of several people: one device that goes from hand to hand, and guests who are
//! away.

use games::Record;
use games::durak::{Durak, Move, Scene, Seat};
use games::session::{self, Occupant, Seated, View};

use super::DurakTable;
use crate::durak::data::{Company, GameNotes, Person};
use crate::shell::{Deed, Table};

impl DurakTable {
    /// This device's own game, secrets and all, unless another is on the table.
    pub(in crate::durak) fn saved(&self) -> Option<(&Record<Durak>, &GameNotes)> {
        self.sitting.saved().filter(|_| !self.sitting.is_visiting())
    }

    pub(in crate::durak) fn view_from(&self, seat: session::Seat) -> Option<View<Scene>> {
        self.sitting.view_from(seat).filter(|_| !self.sitting.is_tutorial())
    }

    /// Says whether people play at other devices, so that the game goes on behind any page, and which of
    /// them are away.
    pub(in crate::durak) fn share(&mut self, is_shared: bool, away: Vec<Seat>) {
        let is_shared = is_shared && !self.sitting.is_tutorial();
        if self.sitting.share(is_shared) {
            self.plan();
        } else if self.away == away {
            return;
        }
        self.away = away;
        self.go_on();
    }

    pub(in crate::durak) fn change_person(&mut self, seat: Seat, change: impl FnOnce(&mut Person)) {
        self.rewrite(|_, notes| {
            notes.company.as_mut().and_then(|company| company.person_mut(seat)).map(change);
        });
    }

    pub(super) fn company(&self) -> Option<&Company> {
        self.sitting.notes()?.company.as_ref()
    }

    /// The seat to move, if that is a guest who is away and has no stand-in.
    pub(super) fn awaited(&self) -> Option<Seat> {
        let mover = self.in_play()?.to_move()?;
        (self.away.contains(&mover) && self.company()?.occupant(mover) != Occupant::Computer)
            .then_some(mover)
    }

    /// The seat to move, if that is a person at this device who has yet to take it.
    pub(super) fn next_holder(&self) -> Option<Seat> {
        let (mover, company) = (self.in_play()?.to_move()?, self.company()?);
        let is_here = !self.sitting.is_visiting() && company.occupant(mover) == Occupant::Here;
        (is_here && (self.is_veiled || Some(mover) != self.you())).then_some(mover)
    }

    /// Whether the next holder has nothing to decide, so that the device need not change hands.
    pub(super) fn passes_unasked(&self) -> bool {
        self.next_holder().is_some()
            && self.saved().is_some_and(|(record, _)| record.state().is_forced())
    }

    pub(super) fn pass_for_next_holder(&mut self) {
        if let Some((seat, view)) = self.next_holder().zip(self.sitting.view()) {
            self.act_for(
                session::Seat::Player(seat),
                Deed::Play { revision: view.revision, action: Move::Pass },
            );
        }
    }

    pub(super) fn hand_over(&mut self) {
        if let Some(seat) = self.next_holder() {
            self.is_veiled = false;
            self.felt.clear();
            self.shell.ignore_second_click();
            self.rewrite(|_, notes| {
                notes.company.iter_mut().for_each(|company| company.holder = seat)
            });
        }
    }

    /// Whether any person is still in the game.
    pub(super) fn has_people_in(&self, game: &Durak) -> bool {
        self.company()
            .is_some_and(|company| company.seats().any(|seat| game.position().is_in(seat)))
    }
}
