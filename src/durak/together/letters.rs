//! What goes between a host and the guests at its table. docs/protocol.md describes it.

use games::durak::{Level, Move, Rules, Scene, Seat};
use games::session::{self, View};
use relay::DeviceId;
use serde::{Deserialize, Serialize};

use super::party::{Member, Party};
use crate::durak::data::{GameNotes, SavedGame};
use crate::shell::Deed;
use crate::storage::Document;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// To be seated under this name, with this vote on hints and undo.
    Sit {
        name: String,
        agrees: bool,
    },
    Deed(Deed<Move>),
    Leave,
}

/// What everybody in the room is told.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Table {
    pub(super) terms: Terms,
    /// The seats, and after them those who wait for one.
    pub(super) sitters: Vec<Sitter>,
    pub(super) allows_help: bool,
    /// No game is under way.
    pub(super) is_gathering: bool,
}

/// What is played.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Terms {
    pub(super) rules: Rules,
    /// That of the computers, unless they differ.
    pub(super) level: Option<Level>,
    pub(super) match_to: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sitter {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) agrees: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    Computer,
    /// At the host's device.
    Here,
    Elsewhere,
    Away,
    /// Away, with a computer playing for them.
    StoodIn,
    Waiting,
}

/// What only one guest is told.
#[derive(Serialize, Deserialize)]
pub(super) struct Own {
    /// Its place among the sitters.
    pub(super) sitter: Option<usize>,
    pub(super) game: Option<Game>,
    /// The whole of the last game that it has played to the end, for its log, review and statistics.
    pub(super) ended: Option<SavedGame>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    pub(super) view: View<Scene>,
    pub(super) notes: GameNotes,
}

impl Table {
    /// `playing` is the notes of a game that is under way.
    pub(super) fn of(
        party: &Party,
        terms: Terms,
        playing: Option<&GameNotes>,
        is_present: impl Fn(DeviceId) -> bool,
    ) -> Self {
        let company =
            playing.and_then(|notes| notes.company.clone()).unwrap_or_else(|| party.company());
        let sitter = |member: Option<&Member>, place| Sitter {
            name: member.map(|member| member.person.name.clone()).unwrap_or_default(),
            place,
            agrees: member.is_some_and(|member| member.agrees),
        };
        let place = |seat: Seat| match company
            .person(seat)
            .map(|person| (person.device, person.has_stand_in))
        {
            None => Place::Computer,
            Some((None, _)) => Place::Here,
            Some((_, true)) => Place::StoodIn,
            Some((Some(device), _)) if is_present(device) => Place::Elsewhere,
            Some(_) => Place::Away,
        };
        let seated = party
            .seats
            .iter()
            .enumerate()
            .map(|(seat, member)| sitter(member.as_ref(), place(seat)));
        let sitters =
            seated.chain(party.waiting.iter().map(|member| sitter(Some(member), Place::Waiting)));
        Self {
            terms,
            sitters: sitters.collect(),
            allows_help: company.allows_help,
            is_gathering: playing.is_none(),
        }
    }

    pub(super) fn away(&self) -> Vec<Seat> {
        let is_away =
            |&seat: &Seat| matches!(self.sitters[seat].place, Place::Away | Place::StoodIn);
        (0..self.sitters.len()).filter(is_away).collect()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.terms.rules.check().is_ok() && self.sitters.len() <= 32
    }
}

impl Own {
    /// `notes` and `view_from` are those of the game on the host's table, and `ended` is the last that is over.
    pub(super) fn of(
        guest: DeviceId,
        party: &Party,
        notes: Option<&GameNotes>,
        view_from: impl Fn(session::Seat) -> Option<View<Scene>>,
        ended: Option<&SavedGame>,
    ) -> Self {
        let members = party.seats.iter().map(Option::as_ref).chain(party.waiting.iter().map(Some));
        let seat_in = |notes: &GameNotes| notes.company.as_ref()?.seat_of(guest);
        let game = |notes: &GameNotes| {
            let seat = seat_in(notes)?;
            Some(Game {
                view: view_from(session::Seat::Player(seat))?,
                notes: notes.for_guest(seat, false),
            })
        };
        let whole = |ended: &SavedGame| {
            Some(SavedGame {
                notes: ended.notes.for_guest(seat_in(&ended.notes)?, true),
                record: ended.record.clone(),
            })
        };
        Self {
            sitter: Vec::from_iter(members)
                .iter()
                .position(|member| member.is_some_and(|m| m.person.device == Some(guest))),
            game: notes.and_then(game),
            ended: ended.and_then(whole),
        }
    }

    /// Whether it can be shown and stored. One that comes from another device may be anything.
    pub(super) fn is_sound(&self) -> bool {
        let fits = |Game { view, notes }: &Game| {
            let game = SavedGame { notes: notes.clone(), record: view.scene.stand_in().clone() };
            notes.company.is_some()
                && view.seat == session::Seat::Player(notes.seat)
                && game.is_consistent()
        };
        let is_whole =
            |game: &SavedGame| game.is_consistent() && game.notes.is_closed(game.record.state());
        self.game.as_ref().is_none_or(fits) && self.ended.as_ref().is_none_or(is_whole)
    }
}
