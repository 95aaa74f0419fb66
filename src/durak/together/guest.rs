//! Sitting at a table that another device hosts.

use games::durak::Move;
use relay::Heard;

use super::letters::{Ask, Game, Own, Table as Roll};
use crate::durak::data::{self, SavedGame};
use crate::durak::{DIALECT, DurakRoom};
use crate::shell::{Change, Room, Table, Ticket, Visit};
use crate::ui::{DurakPage, DurakPeopleWords, Screen};

pub(crate) struct Guest {
    visit: Visit,
    /// The table as the host last told of it, and this guest's place among its sitters.
    pub(super) roll: Option<(Roll, Option<usize>)>,
    /// This guest's vote on hints and undo, once it is known.
    pub(super) agrees: Option<bool>,
    ended: Option<SavedGame>,
}

impl DurakRoom {
    pub(in crate::durak) fn sit_down(&mut self, ticket: Ticket) {
        let visit = Visit::begin(
            &self.shell,
            DIALECT,
            ticket,
            self.this.then(Room::follow_up).call1(Self::hear_host),
        );
        self.guest = Some(Guest { visit, roll: None, agrees: None, ended: None });
        self.jump(&[DurakPage::People]);
    }

    pub(in crate::durak) fn stand_up(&mut self) {
        if self.guest.take().is_some() {
            self.table.share(false, Vec::new());
            self.table.visit(None, Change::Loaded);
        }
    }

    /// The game on the table, once nothing more will be played in it.
    pub(in crate::durak) fn finished(&self) -> Option<SavedGame> {
        self.guest.as_ref().map_or_else(|| self.table.finished(), |guest| guest.ended.clone())
    }

    /// Sends the host what has been done at the table.
    pub(in crate::durak) fn send_deed(&mut self) {
        if let Some((guest, deed)) = self.guest.as_mut().zip(self.table.sitting().take_deed()) {
            guest.visit.ask(&Ask::Deed(deed));
        }
    }

    /// Tells the host this guest's name and vote, unless it has them, or the game has begun.
    pub(super) fn introduce(&mut self) {
        let Some(Guest { visit, roll: Some((roll, at)), agrees, .. }) = &mut self.guest else {
            return;
        };
        let (name, known) =
            (self.records.statistics.get().name(), at.and_then(|at| roll.sitters.get(at)));
        let agrees = *agrees.get_or_insert(known.is_some_and(|sitter| sitter.agrees));
        if known.is_none_or(|sitter| {
            roll.is_gathering && (&sitter.name, sitter.agrees) != (&name, agrees)
        }) {
            visit.ask(&Ask::Sit { name, agrees });
        }
    }

    pub(super) fn ask_to_leave(&mut self) {
        let leave = self.this.call(|room| {
            if let Some(guest) = &mut room.guest {
                guest.visit.ask(&Ask::Leave);
                guest.visit.tear_up_ticket();
                room.shell.navigate(|nav| nav.invoke_open(Screen::Home));
            }
        });
        self.shell.ask(self.shell.global::<DurakPeopleWords>().invoke_ask_leave(), leave);
    }

    fn hear_host(&mut self, heard: Heard) {
        let Some(guest) = &mut self.guest else { return };
        let Some((roll, own)) = guest.visit.hear::<Roll, Own>(heard) else { return };
        if !roll.is_sound() || !own.is_sound() {
            return guest.visit.reject();
        }
        let is_new = |ended: &SavedGame| {
            guest.ended.as_ref().is_none_or(|known| known.notes.id != ended.notes.id)
        };
        if let Some(ended) = own.ended.filter(is_new) {
            data::settle_visit(self.shell.store(), &self.records, &ended);
            guest.ended = Some(ended);
        }
        let away = if roll.is_gathering { Vec::new() } else { roll.away() };
        guest.roll = Some((roll, own.sitter));
        self.introduce();
        // Without a seat in the host's game, it is this device's own that lies on the table.
        self.table.share(own.game.is_some(), away);
        match own.game {
            Some(game) => self.take_up(game),
            None if self.table.sitting().is_visiting() => {
                self.table.visit(None, Change::Loaded);
                self.jump(&[DurakPage::People]);
            }
            None => {}
        }
    }

    /// Puts the host's view on the table, and tells the table what has happened since the last.
    fn take_up(&mut self, Game { view, notes }: Game) {
        let sitting = self.table.sitting();
        let before = sitting.view().filter(|_| {
            sitting.is_visiting() && sitting.notes().is_some_and(|old| old.id == notes.id)
        });
        let moves: &[Move] = view.scene.stand_in().actions();
        let is_new = before.is_none();
        let change = match before {
            // What was sent in answer to it may have been lost.
            Some(before) if *before == view => Change::Resumed,
            Some(before)
                if moves
                    .split_last()
                    .is_some_and(|(_, earlier)| earlier == before.scene.stand_in().actions()) =>
            {
                Change::Played
            }
            Some(_) => Change::Rewritten,
            None => Change::Began,
        };
        self.table.visit(Some((view, notes)), change);
        if is_new {
            self.jump(&[DurakPage::Table]);
        }
    }
}
