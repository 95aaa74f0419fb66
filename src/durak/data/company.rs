//! The people at a table of several.

use std::ops::Not;

use games::durak::Seat;
use games::session::Occupant;
use relay::DeviceId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Company {
    /// For each seat, its person. The others are computers'.
    pub(crate) people: Vec<Option<Person>>,
    /// Everybody agreed to hints and undo.
    pub(crate) allows_help: bool,
    /// The person here who holds the host's device.
    #[serde(default)]
    pub(crate) holder: Seat,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    /// It may be empty.
    pub(crate) name: String,
    /// Without one, the person is at the host's device.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) device: Option<DeviceId>,
    /// A computer plays for them until they are back.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) has_stand_in: bool,
}

impl Company {
    pub(crate) fn person(&self, seat: Seat) -> Option<&Person> {
        self.people.get(seat)?.as_ref()
    }

    pub(crate) fn person_mut(&mut self, seat: Seat) -> Option<&mut Person> {
        self.people.get_mut(seat)?.as_mut()
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> {
        (0..self.people.len()).filter(|&seat| self.person(seat).is_some())
    }

    /// Those at other devices.
    pub(crate) fn guests(&self) -> impl Iterator<Item = (Seat, DeviceId)> {
        self.seats().filter_map(|seat| Some((seat, self.person(seat)?.device?)))
    }

    pub(crate) fn seat_of(&self, device: DeviceId) -> Option<Seat> {
        self.guests().find(|&(_, own)| own == device).map(|(seat, _)| seat)
    }

    pub(crate) fn occupant(&self, seat: Seat) -> Occupant {
        match self.person(seat) {
            None | Some(Person { has_stand_in: true, .. }) => Occupant::Computer,
            Some(Person { device: Some(_), .. }) => Occupant::Elsewhere,
            Some(_) => Occupant::Here,
        }
    }

    /// Whether the person in `seat` takes turns at one device with another.
    pub(crate) fn shares_device(&self, seat: Seat) -> bool {
        let is_here = |&seat: &Seat| self.occupant(seat) == Occupant::Here;
        is_here(&seat) && self.seats().filter(is_here).count() > 1
    }
}
