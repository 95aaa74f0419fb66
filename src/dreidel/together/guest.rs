//! Sitting at a table that another device hosts.

use games::dreidel::Player;
use relay::Heard;

use super::letters::{Ask, Own, Roll, Sitter};
use crate::dreidel::data::Chronicle;
use crate::dreidel::table::Company;
use crate::dreidel::{DIALECT, DreidelRoom};
use crate::shell::{Change, Room, Table, Ticket, Visit};
use crate::ui::{DreidelPage, DreidelSheet};

pub(crate) struct Guest {
    visit: Visit,
    /// As the host last told of them.
    pub(super) sitters: Vec<Sitter>,
    pub(super) has_room: bool,
    /// The places among them of this device's players.
    pub(super) own: Vec<usize>,
    /// The last game in which this device had a seat.
    played: Option<u32>,
}

impl Guest {
    pub(in crate::dreidel) fn players(&self) -> Vec<Player> {
        self.sitters.iter().map(|sitter| sitter.player.clone()).collect()
    }

    pub(in crate::dreidel) fn ask_for_seat(&mut self, Player { name, emblem, .. }: Player) {
        self.visit.ask(&Ask::Sit { name, emblem });
    }

    pub(in crate::dreidel) fn give_up_seat(&mut self, seat: usize) {
        if let Some(at) = self.sitters.iter().position(|sitter| sitter.seat == Some(seat)) {
            self.withdraw(at);
        }
    }

    pub(super) fn withdraw(&mut self, at: usize) {
        if let Some(sitter) = self.sitters.get(at) {
            self.visit.ask(&Ask::Leave { emblem: sitter.player.emblem });
        }
    }
}

impl DreidelRoom {
    pub(in crate::dreidel) fn sit_down(&mut self, ticket: Ticket) {
        let visit = Visit::begin(&self.shell, DIALECT, ticket, self.this.call1(Self::hear_host));
        self.guest = Some(Guest {
            visit,
            sitters: Vec::new(),
            has_room: false,
            own: Vec::new(),
            played: None,
        });
        self.jump(&[DreidelPage::People]);
    }

    pub(in crate::dreidel) fn stand_up(&mut self) {
        if self.guest.take().is_some() {
            self.table.visit(None, Change::Loaded);
            self.table.set_company(Company::default());
        }
    }

    /// Sends the host a spin that has been made at the table.
    pub(in crate::dreidel) fn send_wish(&mut self) {
        if let Some((guest, (revision, flick))) = self.guest.as_mut().zip(self.table.wish.take()) {
            guest.visit.ask(&Ask::Spin { revision, flick });
        }
    }

    fn hear_host(&mut self, heard: Heard) {
        let Some(guest) = &mut self.guest else { return };
        let Some((roll, Own { sitters: own, has_played })) = guest.visit.hear::<Roll, Own>(heard)
        else {
            if !guest.visit.is_up() {
                self.table.set_company(Company { is_held: true, ..Company::default() });
            }
            return;
        };
        if !roll.is_sound() {
            return guest.visit.reject();
        }
        let Roll { sitters, has_room, game } = roll;
        let is_stranger = guest.sitters.is_empty() && own.is_empty();
        let others = sitters.iter().enumerate().filter(|(at, _)| !own.contains(at));
        let elsewhere = others.filter_map(|(_, sitter)| sitter.seat).collect();
        let seated_in =
            game.as_ref().filter(|game| !game.view.is_over && !own.is_empty()).map(|game| game.id);
        let is_new = seated_in.is_some() && seated_in != guest.played;
        (guest.sitters, guest.has_room, guest.own, guest.played) =
            (sitters, has_room, own, seated_in.or(guest.played));
        if let Some(game) = game {
            if has_played {
                Chronicle::follow(
                    &self.chronicle,
                    game.id,
                    &game.view.scene,
                    self.shell.date().naive_local(),
                );
            }
            let is_held = game.is_paused;
            self.table.take_up(game);
            self.table.set_company(Company { elsewhere, is_held, ..Company::default() });
        }
        if is_new {
            self.go_to(DreidelPage::Table);
        } else if is_stranger && has_room {
            self.open_sheet(DreidelSheet::Join);
        }
    }
}
