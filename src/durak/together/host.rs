//! Hosting a table: seats the guests who come, plays their moves, and tells each what it may know.

use std::rc::Rc;

use games::durak::Seat;
use games::session;
use relay::DeviceId;
use relay::protocol::Reason;

use super::letters::{Ask, Own, Place, Table as Roll, Terms};
use super::party::{Member, Party};
use crate::durak::data::{Company, GameNotes, SavedGame};
use crate::durak::{DIALECT, DurakRoom, lobby};
use crate::shell::{Dialect, Handle, Host, Hosting, Room, Shell, Table};
use crate::ui::DurakPage;

pub(crate) struct Hosted {
    pub(crate) hosting: Hosting<DurakRoom>,
    pub(super) party: Party,
    /// The id of the game whose company the party last took.
    followed: String,
    /// The last game between people that has ended, for a guest who was away then.
    ended: Option<SavedGame>,
    /// Those who have left the game that is under way, and get no seat in the next.
    departed: Vec<DeviceId>,
}

impl Hosted {
    pub(crate) fn new(shell: &Rc<Shell>, room: &Handle<DurakRoom>) -> Self {
        Self {
            hosting: Hosting::new(shell, room),
            party: Party::default(),
            followed: String::new(),
            ended: None,
            departed: Vec::new(),
        }
    }
}

impl Host for DurakRoom {
    const DIALECT: Dialect = DIALECT;
    const INVITATION: &'static str = "durak/invitation.key";
    type Ask = Ask;

    fn hosting(&mut self) -> &mut Hosting<Self> {
        &mut self.hosted.hosting
    }

    fn hear(&mut self, guest: DeviceId, ask: Ask) {
        let seat = self.playing().and_then(|notes| notes.company.as_ref()?.seat_of(guest));
        match (ask, seat) {
            (Ask::Deed(deed), Some(seat)) if !self.table.sitting().is_tutorial() => {
                self.table.act_for(session::Seat::Player(seat), deed)
            }
            (Ask::Sit { name, agrees }, None) if !self.hosted.party.greet(guest, &name, agrees) => {
                self.hosted.hosting.dismiss(guest, Reason::Full);
            }
            (Ask::Leave, None) => self.hosted.party.unseat(guest),
            (Ask::Leave, Some(seat)) => {
                self.hosted.hosting.dismiss(guest, Reason::Removed);
                self.hosted.departed.push(guest);
                self.table.change_person(seat, |person| person.has_stand_in = true);
            }
            _ => {}
        }
    }

    fn attend(&mut self) {
        self.follow_up();
    }
}

impl DurakRoom {
    /// The notes of this device's own game between people, while it is under way.
    pub(in crate::durak) fn playing(&self) -> Option<&GameNotes> {
        let (record, notes) = self.table.saved()?;
        (notes.company.is_some() && !notes.is_closed(record.state())).then_some(notes)
    }

    /// Opens the room again, if it was open. Guests in a game are waited for however long ago that was.
    pub(in crate::durak) fn reopen_table(&mut self) {
        let company = self.playing().and_then(|notes| notes.company.as_ref());
        let are_expected = company.is_some_and(|company| company.guests().next().is_some());
        self.hosted.hosting.attach(are_expected);
    }

    pub(in crate::durak) fn close_table(&mut self) {
        self.hosted.hosting.detach();
        self.table.share(false, Vec::new());
    }

    /// The table as everybody is told of it.
    pub(super) fn roll(&self) -> Roll {
        let (Hosted { hosting, party, .. }, preferences) = (&self.hosted, self.preferences.get());
        let terms = match self.table.saved().filter(|_| self.playing().is_some()) {
            Some((record, notes)) => Terms {
                rules: record.setup().rules(),
                level: notes.common_level(),
                match_to: notes.series.as_ref().map_or(1, |series| series.to),
            },
            None => Terms {
                rules: lobby::rules_for(&preferences, party.seats.len()),
                level: preferences.common_level(party.seats.len()),
                match_to: preferences.match_to(),
            },
        };
        Roll::of(party, terms, self.playing(), |device| hosting.has(device))
    }

    /// Brings the seats into line with the game and the guests, and the guests up to date.
    pub(in crate::durak) fn keep_table(&mut self) {
        self.welcome_back();
        let Hosted { hosting, party, followed, ended, .. } = &mut self.hosted;
        if let Some((record, notes)) = self.table.saved()
            && let Some(company) = &notes.company
        {
            let is_closed = notes.is_closed(record.state());
            if std::mem::replace(followed, notes.id.clone()) != notes.id || !is_closed {
                party.follow(company);
            }
            if is_closed && ended.as_ref().is_none_or(|ended| ended.notes.id != notes.id) {
                *ended = Some(SavedGame { notes: notes.clone(), record: record.clone() });
            }
        }
        party
            .waiting
            .retain(|member| member.person.device.is_some_and(|device| hosting.has(device)));
        if self.playing().is_none() {
            self.arrange_seats();
        }
        let roll = self.roll();
        let is_shared = self.playing().is_some() && self.hosted.hosting.is_inviting();
        self.table.share(is_shared, if roll.is_gathering { Vec::new() } else { roll.away() });

        let Hosted { hosting, party, ended, .. } = &mut self.hosted;
        let notes = self.table.saved().map(|(_, notes)| notes);
        let own = |guest| {
            (guest, Own::of(guest, party, notes, |seat| self.table.view_from(seat), ended.as_ref()))
        };
        let letters = Vec::from_iter(hosting.guests().map(own));
        hosting.tell(&roll, letters);
    }

    /// Between games, the table is as large as was chosen, or as its people need.
    fn arrange_seats(&mut self) {
        let (Hosted { hosting, party, departed, .. }, rules) =
            (&mut self.hosted, self.preferences.get().rules());
        if !hosting.is_inviting() {
            Vec::from_iter(party.company().guests())
                .into_iter()
                .for_each(|(_, guest)| party.unseat(guest));
        }
        departed.drain(..).for_each(|guest| party.unseat(guest));
        party.resize(rules.players);
        party.seat_waiting(rules.deck.most_players());
        party
            .member(0)
            .into_iter()
            .for_each(|host| host.person.name = self.records.statistics.get().name());
    }

    /// A guest who is back takes over from the computer.
    fn welcome_back(&mut self) {
        let Some(company) = self.playing().and_then(|notes| notes.company.as_ref()) else { return };
        let is_back = |&(seat, device): &(Seat, DeviceId)| {
            self.hosted.hosting.has(device)
                && company.person(seat).is_some_and(|person| person.has_stand_in)
        };
        for (seat, _) in Vec::from_iter(company.guests().filter(is_back)) {
            self.table.change_person(seat, |person| person.has_stand_in = false);
        }
    }

    /// The seat that the first of those who wait could take over.
    pub(super) fn vacant_seat(roll: &Roll) -> Option<Seat> {
        roll.away().first().copied().filter(|_| !roll.is_gathering)
    }

    /// Does what the button beside a sitter offers.
    pub(super) fn act_on_sitter(&mut self, at: usize) {
        let roll = self.roll();
        let Some(place) = roll.sitters.get(at).map(|sitter| sitter.place).filter(|_| at > 0) else {
            return;
        };
        let Hosted { hosting, party, .. } = &mut self.hosted;
        let waiting = at.checked_sub(party.seats.len()).and_then(|at| party.waiting.get(at));
        match (place, waiting.zip(Self::vacant_seat(&roll))) {
            (_, Some((Member { person, .. }, seat))) => {
                let newcomer = person.clone();
                self.table.change_person(seat, |person| *person = newcomer);
            }
            (Place::Away, _) if !roll.is_gathering => {
                self.table.change_person(at, |person| person.has_stand_in = true)
            }
            (Place::Computer, _) if roll.is_gathering => party.seats[at] = Some(Member::default()),
            (Place::Here, _) if roll.is_gathering => party.seats[at] = None,
            _ if roll.is_gathering || place == Place::Waiting => {
                let member = waiting.or_else(|| party.seats[at].as_ref());
                if let Some(guest) = member.and_then(|member| member.person.device) {
                    party.unseat(guest);
                    hosting.dismiss(guest, Reason::Removed);
                }
            }
            _ => {}
        }
    }

    /// Whether the party can be dealt to: it is more than the host, and all of it is here.
    pub(super) fn can_deal(roll: &Roll) -> bool {
        let people = roll
            .sitters
            .iter()
            .filter(|sitter| matches!(sitter.place, Place::Here | Place::Elsewhere));
        roll.is_gathering && people.count() > 1 && roll.away().is_empty()
    }

    /// Deals to the party. In a rematch with the same seats, the one after the fool attacks first.
    pub(in crate::durak) fn deal_to_party(&mut self) {
        let roll = self.roll();
        if !Self::can_deal(&roll) {
            return self.jump(&[DurakPage::People]);
        }
        let company = self.hosted.party.company();
        let devices = |company: &Company| {
            Vec::from_iter(company.people.iter().map(|p| p.as_ref().map(|p| p.device)))
        };
        let is_rematch =
            |game: &SavedGame| game.notes.company.as_ref().map(devices) == Some(devices(&company));
        let last = self.table.finished().filter(is_rematch);
        self.play(lobby::deal_in_company(&self.shell, &self.preferences.get(), company, last));
    }
}
