//! What the app knows about a game beyond its moves.

use std::ops::Not;

use chrono::{DateTime, FixedOffset, NaiveDateTime, SubsecRound, Utc};
use games::Record;
use games::durak::{Durak, Level, Move, Seat};
use games::session::{self, Occupant, Session};
use serde::{Deserialize, Serialize};

use super::{Company, LONGEST_NAME, Match};
use crate::shell::fits;
use crate::storage::{Migration, Notes, Saved};

pub(crate) type SavedGame = Saved<GameNotes>;

/// An id is the time at which its game began, in UTC.
const ID_FORMAT: &str = "%Y-%m-%d-%H%M%S-%6f";

/// How a game went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Win,
    Tie,
    Loss,
}

impl Score {
    pub(crate) fn points(self) -> f32 {
        match self {
            Self::Win => 1.0,
            Self::Tie => 0.5,
            Self::Loss => 0.0,
        }
    }
}

/// Each kind of game is saved in a place of its own, so that none ends another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Game,
    /// Played on from a review.
    Practice,
    Exercise,
}

impl Slot {
    pub(crate) const fn file(self) -> &'static str {
        match self {
            Self::Game => "durak/game.json",
            Self::Practice => "durak/practice.json",
            Self::Exercise => "durak/exercise.json",
        }
    }
}

/// A position that is played for its own sake. It leaves no log and no past game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Exercise {
    /// One of Parlor's own, by its number from 1.
    Puzzle(usize),
    /// A won ending that the player let slip.
    Slip,
    /// A position of a review, in which this move was a mistake.
    Retry(Move),
}

/// A game about to begin.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) record: Record<Durak>,
    pub(crate) seat: Seat,
    /// For each seat, who plays when a computer does.
    pub(crate) levels: Vec<Level>,
    /// Its number, if it has one.
    pub(crate) deal: Option<u64>,
    pub(crate) company: Option<Company>,
    /// The player has been shown this deal's hands, so a win counts as helped.
    pub(crate) hands_seen: bool,
    /// The id of the finished game whose moves `record` begins with.
    pub(crate) played_on_from: Option<String>,
    pub(crate) series: Option<Match>,
    pub(crate) exercise: Option<Exercise>,
}

impl Start {
    /// A plain game, for the first seat.
    pub(crate) fn new(record: Record<Durak>, levels: Vec<Level>) -> Self {
        Self {
            record,
            seat: Seat::default(),
            levels,
            deal: None,
            company: None,
            hands_seen: false,
            played_on_from: None,
            series: None,
            exercise: None,
        }
    }

    /// Goes on from the first `moves` of a finished game, against computers.
    pub(crate) fn branch(SavedGame { notes, record }: &SavedGame, moves: usize) -> Self {
        let (levels, mut record) = (notes.levels(record.state()), record.clone());
        record.rewind(moves);
        let (seat, deal, played_on_from) = (notes.seat, notes.deal, Some(notes.id.clone()));
        Self { seat, deal, played_on_from, ..Self::new(record, levels) }
    }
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
    /// That of every computer, or else of the first.
    pub(crate) level: Level,
    /// For each seat, where the computers' levels differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    levels: Vec<Level>,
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
    pub(crate) played_on: Option<PlayedOn>,
    pub(super) undos: Vec<Undo>,
    #[serde(default, rename = "match", skip_serializing_if = "Option::is_none")]
    pub(crate) series: Option<Match>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) exercise: Option<Exercise>,
}

fn is_first(seat: &Seat) -> bool {
    *seat == Seat::default()
}

/// Where a game branched off a finished one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PlayedOn {
    pub(crate) game: String,
    pub(crate) moves: usize,
}

/// The moves that one undo took back, and how many it kept.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Undo {
    pub(super) kept: usize,
    pub(super) moves: Vec<Move>,
}

impl Notes for GameNotes {
    type Game = Durak;
    const FILE: &'static str = Slot::Game.file();
    /// Version 2 may have several people, a deal without a number, several levels and a match.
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
        let is_whole = [0, players].contains(&self.levels.len())
            && self.series.as_ref().is_none_or(|series| series.fits(players))
            && (self.exercise.is_none() || self.played_on.is_some());
        is_file_name && is_seated && is_whole && self.attempts(record).is_some()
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
            false => self.moves_given(),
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
        let is_computer = |&(seat, _): &(Seat, Level)| {
            start.company.as_ref().map_or(seat != start.seat, |all| all.person(seat).is_none())
        };
        let seated = || start.levels.iter().copied().enumerate();
        let level = seated().find(is_computer).or(seated().next()).unwrap_or_default().1;
        let are_alike = seated().filter(is_computer).all(|(_, other)| other == level);
        Self {
            id: now.to_utc().format(ID_FORMAT).to_string(),
            started: now.trunc_subsecs(0),
            name,
            seat: start.seat,
            level,
            levels: if are_alike { Vec::new() } else { start.levels.clone() },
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
            series: start.series.clone(),
            exercise: start.exercise,
        }
    }

    pub(crate) fn time_of(id: &str) -> Option<DateTime<Utc>> {
        Some(NaiveDateTime::parse_from_str(id, ID_FORMAT).ok()?.and_utc())
    }

    /// For each seat of `game`, who plays when a computer does.
    pub(crate) fn levels(&self, game: &Durak) -> Vec<Level> {
        let level = |seat: Seat| self.levels.get(seat).copied().unwrap_or(self.level);
        (0..game.position().rules().players).map(level).collect()
    }

    /// The level of all the computers, if they have one.
    pub(crate) fn common_level(&self) -> Option<Level> {
        self.levels.is_empty().then_some(self.level)
    }

    /// How many moves had been played when this game began.
    pub(crate) fn moves_given(&self) -> usize {
        self.played_on.as_ref().map_or(0, |from| from.moves)
    }

    /// Whether the cards lie open, and the computer plays perfectly.
    pub(crate) fn is_puzzle(&self) -> bool {
        matches!(self.exercise, Some(Exercise::Puzzle(_) | Exercise::Slip))
    }

    /// How the match stands once this game of it is closed.
    pub(crate) fn match_after(&self, game: &Durak) -> Option<Match> {
        Some(self.series.as_ref().filter(|_| self.is_closed(game))?.after(self, game))
    }

    /// The same, unless it has been decided.
    pub(crate) fn match_to_continue(&self, game: &Durak) -> Option<Match> {
        self.match_after(game).filter(|series| series.loser().is_none())
    }

    /// Whether `seat` has lost: by the cards, or with a player who gave up against computers.
    pub(crate) fn is_fool(&self, game: &Durak, seat: Seat) -> bool {
        let has_given_up = self.company.is_none() && self.score(game) == Some(Score::Loss);
        let is_ally = game.position().rules().are_on_one_side(self.seat, seat);
        game.position().score(seat).map_or(has_given_up && is_ally, |score| score == 0.0)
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
        self.called_off && !self.is_safe(game)
    }

    /// Whether leaving `game` now would count as a loss.
    pub(crate) fn is_at_stake(&self, game: &Durak) -> bool {
        self.score(game).is_none() && self.counts(game)
    }

    /// Whether nothing more will be played.
    pub(crate) fn is_closed(&self, game: &Durak) -> bool {
        self.left || game.position().to_move().is_none()
    }

    /// Known as soon as the player and any partners are out, though others may still be playing.
    pub(crate) fn score(&self, game: &Durak) -> Option<Score> {
        match game.position().score(self.seat) {
            _ if self.is_safe(game) => Some(Score::Win),
            Some(0.5) => Some(Score::Tie),
            Some(_) => Some(Score::Loss),
            None => self.left.then_some(Score::Loss),
        }
    }

    fn is_safe(&self, game: &Durak) -> bool {
        game.position().is_safe(self.seat)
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
