//! What changes at a table of several devices: who may spin here, and what a guest takes from the host.

use std::time::Duration;

use games::Record;
use games::dreidel::{self, Action, Player};
use games::session::{Revision, Seat, View};
use relay::DeviceId;
use serde::{Deserialize, Serialize};

use super::DreidelTable;
use crate::dreidel::data::GameNotes;
use crate::dreidel::top::Flick;
use crate::shell::{Change, Stopwatch, Table};

/// The seats for which this device does not simply spin.
#[derive(Default, PartialEq)]
pub(in crate::dreidel) struct Company {
    /// Another device spins for them.
    pub elsewhere: Vec<usize>,
    /// Their device is gone, and the host may spin for them.
    pub away: Vec<usize>,
    /// The host has stopped the game, or cannot be reached.
    pub is_held: bool,
}

/// How the last spin was made.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Hands {
    pub(super) flick: Flick,
    /// With a real top, so that the one on screen only shows its letter.
    pub(super) spun_by_hand: bool,
}

/// A game, as its host tells the guests of it.
#[derive(Serialize, Deserialize)]
pub(in crate::dreidel) struct Told {
    pub id: u32,
    pub view: View<Record<dreidel::Table>>,
    /// The time played.
    seconds: u32,
    pub is_paused: bool,
    #[serde(flatten)]
    hands: Hands,
}

impl DreidelTable {
    pub fn set_company(&mut self, company: Company) {
        if std::mem::replace(&mut self.company, company) != self.company {
            self.run_clock();
            self.wait_for_beat();
            self.go_on();
        }
    }

    /// Whether other devices show this game too.
    pub(super) fn is_shared(&self) -> bool {
        self.sitting.is_visiting() || !self.company.elsewhere.is_empty()
    }

    /// This device's own game, unless another is on the table.
    pub fn saved(&self) -> Option<(&Record<dreidel::Table>, &GameNotes)> {
        self.sitting.saved().filter(|_| !self.sitting.is_visiting())
    }

    pub fn tell(&self) -> Option<Told> {
        Some(Told {
            id: self.saved()?.1.id.unwrap_or_default(),
            view: self.sitting.view_from(Seat::Spectator)?,
            seconds: self.seconds(),
            is_paused: !self.sitting.is_running(),
            hands: self.hands,
        })
    }

    /// Puts the host's game on the table, and shows what has happened since it was last told of.
    pub fn take_up(&mut self, Told { id, view, seconds, hands, .. }: Told) {
        let is_known = self.sitting.is_visiting()
            && self.sitting.notes().is_some_and(|notes| notes.id == Some(id));
        let actions = view.scene.actions();
        let change = match self
            .record()
            .filter(|known| is_known && known.setup() == view.scene.setup())
            .map(Record::actions)
        {
            None => Change::Began,
            Some(known) if known == actions => Change::Resumed,
            Some(known) if actions.split_last().is_some_and(|(_, earlier)| earlier == known) => {
                Change::Played
            }
            Some(_) => Change::Rewritten,
        };
        (self.hands, self.clock) = (hands, Stopwatch::at(Duration::from_secs(seconds.into())));
        self.visit(
            Some((view, GameNotes { id: Some(id), seconds, ..GameNotes::default() })),
            change,
        );
    }

    /// Spins for a guest, if the turn is one of its seats' and the table has not moved on.
    pub fn spin_for(&mut self, guest: DeviceId, revision: Revision, flick: Flick) {
        let turn = self.saved().and_then(|(record, notes)| {
            record.state().turn().filter(|seat| notes.guests.get(seat) == Some(&guest))
        });
        if let Some(seat) =
            turn.filter(|_| self.sitting.is_running() && self.revision() == Some(revision))
        {
            self.spin_as(seat, flick.within_reach());
        }
    }

    /// Gives `player` the next seat, at this device or a guest's.
    pub fn seat(&mut self, player: Player, guest: Option<DeviceId>) {
        let Some(seat) = self.sitting.in_play().map(|game| game.state().seats().len()) else {
            return;
        };
        // Somebody whose joining was undone may have had this seat.
        self.note(|notes| match guest {
            Some(guest) => _ = notes.guests.insert(seat, guest),
            None => _ = notes.guests.remove(&seat),
        });
        self.act(Action::Join(player)).ok();
    }
}
