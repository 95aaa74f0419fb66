//! Who is to sit where in the next game.

use games::durak::Seat;
use relay::DeviceId;

use crate::durak::data::{Company, LONGEST_NAME, Person};
use crate::shell::tidy_name;

/// The most guests who can wait for a seat.
const MOST_WAITING: usize = 8;

/// A person, and whether they would allow hints and undo.
#[derive(Clone, Default)]
pub(super) struct Member {
    pub(super) person: Person,
    pub(super) agrees: bool,
}

/// The first seat is the host's own. Those who share the host's device also share the host's vote.
pub(super) struct Party {
    pub(super) seats: Vec<Option<Member>>,
    /// Guests who came during a game, or to a full table.
    pub(super) waiting: Vec<Member>,
}

impl Default for Party {
    fn default() -> Self {
        Self { seats: vec![Some(Member::default()), None], waiting: Vec::new() }
    }
}

impl Party {
    /// Takes the seats from a game's company. Its votes stay as they are known here, or as they were then.
    pub(super) fn follow(&mut self, company: &Company) {
        let member = |(seat, person): (Seat, &Option<Person>)| {
            let person = Person { has_stand_in: false, ..person.clone()? };
            let known = self
                .seats
                .get(seat)
                .and_then(Option::as_ref)
                .filter(|known| known.person == person);
            Some(Member { agrees: known.map_or(company.allows_help, |known| known.agrees), person })
        };
        self.seats = company.people.iter().enumerate().map(member).collect();
        self.waiting.retain(|member| {
            member.person.device.and_then(|device| company.seat_of(device)).is_none()
        });
    }

    pub(super) fn company(&self) -> Company {
        let people = self.seats.iter().map(|seat| Some(seat.as_ref()?.person.clone())).collect();
        let voters = self
            .seats
            .iter()
            .enumerate()
            .filter_map(|(seat, member)| Some((seat, member.as_ref()?)));
        let mut voters =
            voters.filter(|(seat, member)| *seat == 0 || member.person.device.is_some());
        Company { people, allows_help: voters.all(|(_, member)| member.agrees), holder: 0 }
    }

    pub(super) fn member(&mut self, seat: Seat) -> Option<&mut Member> {
        self.seats.get_mut(seat)?.as_mut()
    }

    /// Takes a guest's name and vote. A new guest waits for a seat. `false` if too many do.
    pub(super) fn greet(&mut self, device: DeviceId, name: &str, agrees: bool) -> bool {
        let person = Person {
            name: tidy_name(name, LONGEST_NAME),
            device: Some(device),
            has_stand_in: false,
        };
        let mut members = self.seats.iter_mut().flatten().chain(&mut self.waiting);
        if let Some(known) = members.find(|member| member.person.device == Some(device)) {
            *known = Member { person, agrees };
        } else if self.waiting.len() < MOST_WAITING {
            self.waiting.push(Member { person, agrees });
        } else {
            return false;
        }
        true
    }

    /// Gives a guest's seat back to a computer.
    pub(super) fn unseat(&mut self, device: DeviceId) {
        self.seats
            .iter_mut()
            .for_each(|seat| _ = seat.take_if(|member| member.person.device == Some(device)));
        self.waiting.retain(|member| member.person.device != Some(device));
    }

    /// Makes the table this large, by adding or taking away computers. It never loses a person.
    pub(super) fn resize(&mut self, players: usize) {
        while let Some(free) =
            self.seats.iter().rposition(Option::is_none).filter(|_| self.seats.len() > players)
        {
            self.seats.remove(free);
        }
        self.seats.resize(players.max(self.seats.len()), None);
    }

    /// Seats those who wait: in computers' places, and then in new ones while there are fewer than `most`.
    pub(super) fn seat_waiting(&mut self, most: usize) {
        while !self.waiting.is_empty() {
            let has_room = self.seats.len() < most;
            match self.seats.iter_mut().find(|seat| seat.is_none()) {
                Some(free) => *free = Some(self.waiting.remove(0)),
                None if has_room => self.seats.push(None),
                None => return,
            }
        }
    }
}
