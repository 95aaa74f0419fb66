//! Hosting a table: seats the guests' players, spins for them, and tells everybody what lies on it.

use std::rc::Rc;

use games::dreidel::{Action, Player, Setup};
use rand::RngExt;
use relay::DeviceId;
use relay::protocol::Reason;

use super::letters::{Ask, MOST_SEATS, Own, Place, Roll, Sitter};
use crate::dreidel::data::{SavedGame, fitted};
use crate::dreidel::table::Company;
use crate::dreidel::{DIALECT, DreidelRoom};
use crate::shell::{Dialect, Handle, Host, Hosting, Room, Shell, Table};

pub(crate) struct Hosted {
    pub(crate) hosting: Hosting<DreidelRoom>,
    /// The guests' players: those in the game that is under way, who stay for the next.
    party: Vec<(DeviceId, Player)>,
}

impl Hosted {
    pub(crate) fn new(shell: &Rc<Shell>, room: &Handle<DreidelRoom>) -> Self {
        Self { hosting: Hosting::new(shell, room), party: Vec::new() }
    }

    pub(in crate::dreidel) fn has_party(&self) -> bool {
        !self.party.is_empty()
    }
}

impl Host for DreidelRoom {
    const DIALECT: Dialect = DIALECT;
    const INVITATION: &'static str = "dreidel/invitation.key";
    type Ask = Ask;

    fn hosting(&mut self) -> &mut Hosting<Self> {
        &mut self.hosted.hosting
    }

    fn hear(&mut self, guest: DeviceId, ask: Ask) {
        match ask {
            Ask::Sit { name, emblem } if self.has_room() => {
                let seated =
                    Vec::from_iter(self.sitters().into_iter().map(|(sitter, _)| sitter.player));
                let player = fitted(&Player::new(name, emblem), &seated);
                if self.is_playing() {
                    self.table.seat(player, Some(guest))
                } else {
                    self.hosted.party.push((guest, player))
                }
            }
            Ask::Spin { revision, flick } => self.table.spin_for(guest, revision, flick),
            Ask::Leave { emblem } => {
                let is_meant = |(sitter, device): &(Sitter, _)| {
                    sitter.player.emblem == emblem && *device == Some(guest)
                };
                self.sitters().iter().position(is_meant).into_iter().for_each(|at| self.unseat(at));
            }
            Ask::Sit { .. } => {}
        }
    }

    fn attend(&mut self) {
        self.table.has_news = true;
        self.follow_up();
    }
}

impl DreidelRoom {
    /// Whether this device's own game is under way.
    pub(in crate::dreidel) fn is_playing(&self) -> bool {
        self.table.saved().is_some_and(|(record, _)| record.state().turn().is_some())
    }

    /// Opens the room again, if it was open. Guests in a game are waited for however long ago that was.
    pub(in crate::dreidel) fn reopen_table(&mut self) {
        self.hosted.hosting.attach(self.is_playing() && !self.guests_in_game().is_empty());
        self.table.has_news = true;
    }

    /// A new game for the players here, and for as many of the guests' as there is room for.
    pub(in crate::dreidel) fn new_game(
        &self,
        mut setup: Setup,
        real_top: bool,
    ) -> Option<SavedGame> {
        let seats = setup.players.len()..;
        let guests = self.party_beside(&setup.players);
        setup.players.extend(guests.iter().map(|(_, player)| player.clone()));
        let devices = seats.zip(guests).map(|(seat, (device, _))| (seat, device));
        SavedGame::of(self.shell.rng().random(), setup, real_top, devices.collect())
    }

    /// The players of the game on the table who are at this device.
    pub(in crate::dreidel) fn players_here(&self) -> Vec<Player> {
        let is_here = |(seat, _): &(usize, Player)| self.device_of(*seat).is_none();
        self.table.players().into_iter().filter(is_here).map(|(_, player)| player).collect()
    }

    /// Brings the table into line with who is connected, and the guests up to date.
    pub(in crate::dreidel) fn keep_table(&mut self) {
        if !self.hosted.hosting.is_inviting() {
            self.hosted.party.clear();
        } else if self.is_playing() {
            self.hosted.party = self.guests_in_game();
        }
        let sitters = self.sitters();
        let seats = |place| {
            sitters.iter().filter(|(s, _)| s.place == place).filter_map(|(s, _)| s.seat).collect()
        };
        self.table.set_company(Company {
            elsewhere: seats(Place::Elsewhere),
            away: seats(Place::Away),
            is_held: false,
        });
        let own = |guest| {
            let own = (0..sitters.len()).filter(|&at| sitters[at].1 == Some(guest)).collect();
            let has_played = self
                .table
                .saved()
                .is_some_and(|(_, notes)| notes.guests.values().any(|&device| device == guest));
            (guest, Own { sitters: own, has_played })
        };
        let letters = Vec::from_iter(self.hosted.hosting.guests().map(own));
        if !letters.is_empty() {
            let sitters = sitters.into_iter().map(|(sitter, _)| sitter).collect();
            let roll = Roll { sitters, has_room: self.has_room(), game: self.table.tell() };
            self.hosted.hosting.tell(&roll, letters);
        }
    }

    /// The people of the game under way, or else of the next, each with their device.
    pub(super) fn sitters(&self) -> Vec<(Sitter, Option<DeviceId>)> {
        let sitter = |player, seat, device: Option<DeviceId>| {
            let place = device.map_or(Place::Here, |device| {
                if self.hosted.hosting.has(device) { Place::Elsewhere } else { Place::Away }
            });
            (Sitter { player, place, seat }, device)
        };
        if self.is_playing() {
            let seated = self.table.players().into_iter();
            return seated
                .map(|(seat, player)| sitter(player, Some(seat), self.device_of(seat)))
                .collect();
        }
        let here = &self.lobby.choices().players;
        let guests = self
            .party_beside(here)
            .into_iter()
            .map(|(device, player)| sitter(player, None, Some(device)));
        here.iter().map(|player| sitter(player.clone(), None, None)).chain(guests).collect()
    }

    /// Takes a guest's player off the table, and shows the door to a device that has no other.
    pub(super) fn remove_sitter(&mut self, at: usize) {
        let Some(&(_, Some(guest))) = self.sitters().get(at) else { return };
        self.unseat(at);
        if self.sitters().iter().all(|&(_, device)| device != Some(guest)) {
            self.hosted.hosting.dismiss(guest, Reason::Removed);
        }
    }

    /// Whoever has this seat in the game leaves it.
    pub(in crate::dreidel) fn vacate(&mut self, seat: usize) {
        if let Some(at) = self.sitters().iter().position(|(sitter, _)| sitter.seat == Some(seat)) {
            self.unseat(at);
        }
    }

    fn unseat(&mut self, at: usize) {
        let sitters = self.sitters();
        let is_guest = sitters.get(at).is_some_and(|(_, device)| device.is_some());
        let in_party = sitters.iter().take(at).filter(|(_, device)| device.is_some()).count();
        if is_guest && in_party < self.hosted.party.len() {
            self.hosted.party.remove(in_party);
        }
        if let Some(seat) = sitters.get(at).and_then(|(sitter, _)| sitter.seat) {
            self.table.act(Action::Leave(seat)).ok();
        }
    }

    fn has_room(&self) -> bool {
        let seats = self
            .table
            .record()
            .filter(|_| self.is_playing())
            .map_or(0, |game| game.state().seats().len());
        self.sitters().len() < *Setup::PLAYERS.end() && seats < MOST_SEATS
    }

    fn device_of(&self, seat: usize) -> Option<DeviceId> {
        self.table.saved()?.1.guests.get(&seat).copied()
    }

    fn guests_in_game(&self) -> Vec<(DeviceId, Player)> {
        self.table
            .players()
            .into_iter()
            .filter_map(|(seat, player)| Some((self.device_of(seat)?, player)))
            .collect()
    }

    /// The party, with names and emblems unlike those of the players `here`.
    fn party_beside(&self, here: &[Player]) -> Vec<(DeviceId, Player)> {
        let mut seated = here.to_vec();
        let party = self.hosted.party.iter().take(Setup::PLAYERS.end().saturating_sub(here.len()));
        let fit = |(device, player): &(DeviceId, Player)| {
            let player = fitted(player, &seated);
            seated.push(player.clone());
            (*device, player)
        };
        party.map(fit).collect()
    }
}
