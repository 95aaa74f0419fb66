//! What the app knows about a game beyond its moves.

use std::ops::Not;

use chrono::{DateTime, FixedOffset, SubsecRound};
use games::Record;
use games::durak::{Durak, Level, Move, Outcome, Seat};
use games::session::{self, Occupant, Session};
use serde::{Deserialize, Serialize};

use super::{Company, LONGEST_NAME};
use crate::shell::fits;
use crate::storage::{Migration, Notes, Saved};

pub(crate) type SavedGame = Saved<GameNotes>;

/// How a game went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Win,
    Tie,
    Loss,
}

/// A game about to begin.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) record: Record<Durak>,
    pub(crate) seat: Seat,
    pub(crate) level: Level,
    /// Its number, if it has one.
    pub(crate) deal: Option<u64>,
    pub(crate) company: Option<Company>,
    /// The player has been shown this deal's hands, so a win counts as helped.
    pub(crate) hands_seen: bool,
    /// The id of the finished game whose moves `record` begins with.
    pub(crate) played_on_from: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameNotes {
    /// Names the game's log and its place in the archive. Ids sort by age.
    pub(crate) id: String,
    pub(crate) started: DateTime<FixedOffset>,
    pub(super) name: String,
    /// The player's seat. Unless there is company, computers have the others.
    #[serde(default, skip_serializing_if = "is_first")]
    pub(crate) seat: Seat,
    pub(crate) level: Level,
    /// A deal between people has no number.
    pub(crate) deal: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) company: Option<Company>,
    /// Makes the opponents answer the same way after an undo or a restart.
    pub(crate) seed: u64,
    /// The player used undo or a hint, or had seen the hands.
    pub(crate) helped: bool,
    /// The player gave up, or began another game before this one was over.
    pub(crate) left: bool,
    /// The game was another device's, whose host ended it before its time.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) called_off: bool,
    pub(super) played_on: Option<PlayedOn>,
    pub(super) undos: Vec<Undo>,
}

fn is_first(seat: &Seat) -> bool {
    *seat == Seat::default()
}

/// Where a game branched off a finished one.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlayedOn {
    pub(super) game: String,
    pub(super) moves: usize,
}

/// The moves that one undo took back, and how many it kept.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Undo {
    pub(super) kept: usize,
    pub(super) moves: Vec<Move>,
}

impl Notes for GameNotes {
    type Game = Durak;
    const FILE: &'static str = "durak/game.json";
    /// Version 2 may have several people, and a deal without a number.
    const MIGRATIONS: &[Migration] = &[Some];

    fn fit(&self, record: &Record<Durak>) -> bool {
        let is_file_name = (1..=40).contains(&self.id.len())
            && self.id.bytes().all(|sign| sign.is_ascii_digit() || sign == b'-');
        let players = record.setup().rules().players;
        let fills_table = |company: &Company| {
            company.people.len() == players
                && company.person(self.seat).and(company.person(company.holder)).is_some()
                && company.people.iter().flatten().all(|person| fits(&person.name, LONGEST_NAME))
        };
        let is_seated = self.seat < players && self.company.as_ref().is_none_or(fills_table);
        is_file_name && is_seated && self.attempts(record).is_some()
    }

    fn seat(&self) -> session::Seat {
        session::Seat::Player(self.company.as_ref().map_or(self.seat, |company| company.holder))
    }

    fn arrange(&self, session: &mut Session<Durak>) {
        for seat in 0..session.record().setup().rules().players {
            let alone = if seat == self.seat { Occupant::Here } else { Occupant::Computer };
            session
                .seat(seat, self.company.as_ref().map_or(alone, |company| company.occupant(seat)));
        }
        let game = session.record().state();
        // With a stand-in, a person's moves would count as a computer's, which undo passes over.
        let is_gone = |company: &Company, seat| company.occupant(seat) == Occupant::Computer;
        let is_out = |company: &Company| {
            company.seats().any(|seat| !game.position().is_in(seat) || is_gone(company, seat))
        };
        // A result that is known has been counted, and stays.
        let is_fixed = self.score(game).is_some() || self.company.as_ref().is_some_and(is_out);
        session.set_undo_floor(match is_fixed || !self.allows_help() {
            true => usize::MAX,
            false => self.played_on.as_ref().map_or(0, |from| from.moves),
        });
        if self.left {
            session.abandon();
        }
    }

    fn note_undo(&mut self, kept: usize, moves: Vec<Move>) {
        self.undos.push(Undo { kept, moves });
        self.helped = true;
    }
}

impl GameNotes {
    pub(crate) fn new(start: &Start, name: String, seed: u64, now: DateTime<FixedOffset>) -> Self {
        let moves = start.record.actions().len();
        Self {
            id: now.to_utc().format("%Y-%m-%d-%H%M%S-%6f").to_string(),
            started: now.trunc_subsecs(0),
            name,
            seat: start.seat,
            level: start.level,
            deal: start.deal,
            company: start.company.clone(),
            seed,
            // One device cannot tell who else has used the help that a table allows.
            helped: start.hands_seen
                || start.company.as_ref().is_some_and(|company| company.allows_help),
            left: false,
            called_off: false,
            played_on: start.played_on_from.clone().map(|game| PlayedOn { game, moves }),
            undos: Vec::new(),
        }
    }

    /// The same game as the guest in `seat` keeps it. Until it is closed, that is without the computers'
    /// seed and what has been undone.
    pub(crate) fn for_guest(&self, seat: Seat, is_closed: bool) -> Self {
        let person = self.company.as_ref().and_then(|company| company.person(seat));
        Self {
            name: person.map(|person| person.name.clone()).unwrap_or_default(),
            seat,
            seed: if is_closed { self.seed } else { 0 },
            called_off: self.left,
            undos: if is_closed { self.undos.clone() } else { Vec::new() },
            ..self.clone()
        }
    }

    pub(crate) fn allows_help(&self) -> bool {
        self.company.as_ref().is_none_or(|company| company.allows_help)
    }

    /// A game played on from a review does not count: the first ending did, and its hands were seen. Nor
    /// does one that its host ended while this guest was still in it.
    pub(crate) fn counts(&self, game: &Durak) -> bool {
        self.played_on.is_none() && !self.is_cut_short(game)
    }

    pub(crate) fn is_cut_short(&self, game: &Durak) -> bool {
        self.called_off && game.position().is_in(self.seat)
    }

    /// Whether leaving `game` now would count as a loss.
    pub(crate) fn is_at_stake(&self, game: &Durak) -> bool {
        self.score(game).is_none() && self.counts(game)
    }

    /// Whether nothing more will be played.
    pub(crate) fn is_closed(&self, game: &Durak) -> bool {
        self.left || game.position().to_move().is_none()
    }

    /// Known as soon as the player is out, though others may still be playing.
    pub(crate) fn score(&self, game: &Durak) -> Option<Score> {
        match game.position().outcome() {
            _ if !game.position().is_in(self.seat) => Some(Score::Win),
            Some(Outcome::Tie) => Some(Score::Tie),
            Some(Outcome::Fool(_)) => Some(Score::Loss),
            None => self.left.then_some(Score::Loss),
        }
    }

    /// The game as it stood before each undo, and then as it stands. `None` if the undos do not fit.
    pub(super) fn attempts(&self, record: &Record<Durak>) -> Option<Vec<Record<Durak>>> {
        let mut attempts = vec![record.clone()];
        for undo in self.undos.iter().rev() {
            let moves = attempts.last()?.actions().get(..undo.kept)?.iter().chain(&undo.moves);
            attempts.push(Record::replay(record.setup().clone(), moves.copied()).ok()?);
        }
        attempts.reverse();
        Some(attempts)
    }
}
