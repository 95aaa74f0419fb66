//! What the app knows about a game beyond its moves.

use chrono::{DateTime, FixedOffset, SubsecRound};
use games::Record;
use games::durak::{Durak, Level, Move, Outcome, Seat};
use games::session::{self, Occupant, Session};
use serde::{Deserialize, Serialize};

use crate::storage::{Notes, Saved};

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
    pub(crate) deal: u64,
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
    /// The player's seat. Computers have the others.
    #[serde(default, skip_serializing_if = "is_first")]
    pub(crate) seat: Seat,
    pub(crate) level: Level,
    pub(crate) deal: u64,
    /// Makes the opponents answer the same way after an undo or a restart.
    pub(crate) seed: u64,
    /// The player used undo or a hint, or had seen the hands.
    pub(crate) helped: bool,
    /// The player gave up, or began another game before this one was over.
    pub(crate) left: bool,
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

    fn fit(&self, record: &Record<Durak>) -> bool {
        let is_file_name = (1..=40).contains(&self.id.len())
            && self.id.bytes().all(|sign| sign.is_ascii_digit() || sign == b'-');
        let is_seated = self.seat < record.setup().rules().players;
        is_file_name && is_seated && self.attempts(record).is_some()
    }

    fn seat(&self) -> session::Seat {
        session::Seat::Player(self.seat)
    }

    fn arrange(&self, session: &mut Session<Durak>) {
        let opponents = (0..session.record().setup().rules().players).filter(|&s| s != self.seat);
        opponents.for_each(|seat| session.seat(seat, Occupant::Computer));
        // A result that is known has been counted, and stays.
        session.set_undo_floor(match self.score(session.record().state()) {
            Some(_) => usize::MAX,
            None => self.played_on.as_ref().map_or(0, |from| from.moves),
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
            seed,
            helped: start.hands_seen,
            left: false,
            played_on: start.played_on_from.clone().map(|game| PlayedOn { game, moves }),
            undos: Vec::new(),
        }
    }

    /// A game played on from a review does not count: the first ending did, and its hands were seen.
    pub(crate) fn counts(&self) -> bool {
        self.played_on.is_none()
    }

    /// Whether leaving `game` now would count as a loss.
    pub(crate) fn is_at_stake(&self, game: &Durak) -> bool {
        self.score(game).is_none() && self.counts()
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
