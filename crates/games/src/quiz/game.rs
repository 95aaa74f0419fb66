//! The rules of a game between teams. The countdown is the caller's: only its end is an action.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Card, Play, ShuffledBoard, Tile, Verdict};
use crate::Game;

/// The board and the teams. The first team picks first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The questions.
    pub board: ShuffledBoard,
    /// The teams' names, in the order of play. The rules only count them.
    pub teams: Vec<String>,
    /// A wrong answer costs a team no more than it has.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stops_at_zero: bool,
}

impl Setup {
    /// A game on `board` between teams of these names.
    pub fn new(board: ShuffledBoard, teams: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { board, teams: teams.into_iter().map(Into::into).collect(), stops_at_zero: false }
    }
}

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The number of teams, which is outside [`Quiz::TEAMS`].
    #[error("a game needs two to six teams, not {0}")]
    Teams(usize),
}

/// What the moderator can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Opens a tile for the team whose pick it is.
    Pick(Tile),
    /// The countdown ran out, or was ended. The team may still answer or pass.
    TimeUp,
    /// Gives the choice at this place.
    Answer(usize),
    /// Offers the question to the next team.
    Pass,
    /// Declines a question that was passed.
    Discard,
    /// Leaves the revealed answer.
    Continue,
    /// Changes a score by hand, at any time, even after the end.
    Correct {
        /// Whose score.
        team: usize,
        /// What is added to it.
        points: i32,
    },
    /// Ends the game with the scores as they are. An open question counts as not played.
    End,
}

/// Why an action is not allowed, in a [`Quiz`] or a [`Study`](super::Study).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The action belongs to another phase.
    #[error("that cannot be done now")]
    NotNow,
    /// The tile is a gap, or off the board.
    #[error("there is no question on that tile")]
    NoQuestion,
    /// The tile has been played.
    #[error("that question has been played")]
    AlreadyPlayed,
    /// The question has no choice at that place, or an order does not hold each choice once.
    #[error("the question has no such choice")]
    NoSuchChoice,
    /// There is no team of that number.
    #[error("there is no such team")]
    NoSuchTeam,
}

/// What an action caused, beyond a change of [`Phase`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A question was answered or discarded.
    Settled(Play),
    /// The game ended.
    Ended,
}

/// Where a turn stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// A team chooses a tile.
    Picking,
    /// The picker thinks about this question.
    Thinking(Tile),
    /// The picker must answer or pass.
    TimeUp(Tile),
    /// The next team answers or discards.
    Passed(Tile),
    /// The right answer is shown.
    Revealed(Play),
    /// The game has ended.
    Over,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The teams with the most points. More than one is a tie.
    pub winners: Vec<usize>,
}

/// A game between teams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    board: ShuffledBoard,
    scores: Vec<i64>,
    plays: Vec<Play>,
    phase: Phase,
    stops_at_zero: bool,
}

impl Quiz {
    /// How many teams can play.
    pub const TEAMS: RangeInclusive<usize> = 2..=6;

    /// The questions.
    pub fn board(&self) -> &ShuffledBoard {
        &self.board
    }

    /// Each team's points, which may be negative.
    pub fn scores(&self) -> &[i64] {
        &self.scores
    }

    /// Where the turn stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The team that picks now, or that picked the question on show.
    pub fn picker(&self) -> usize {
        match self.phase {
            Phase::Revealed(play) => play.picker,
            _ => self.plays.len() % self.scores.len(),
        }
    }

    /// The team that must act, or that has just settled the question on show.
    pub fn team(&self) -> usize {
        match self.phase {
            Phase::Passed(_) => (self.picker() + 1) % self.scores.len(),
            Phase::Revealed(play) => play.team,
            _ => self.picker(),
        }
    }

    /// The question on show.
    pub fn card(&self) -> Option<Card<'_>> {
        match self.phase {
            Phase::Thinking(tile) | Phase::TimeUp(tile) | Phase::Passed(tile) => {
                self.board.card(tile)
            }
            Phase::Revealed(play) => self.board.card(play.tile),
            Phase::Picking | Phase::Over => None,
        }
    }

    /// The questions settled so far, in the order of play.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// What became of a tile, if it has been played.
    pub fn play_on(&self, tile: Tile) -> Option<Play> {
        self.plays.iter().find(|play| play.tile == tile).copied()
    }

    /// The questions settled so far: the missed ones first, and otherwise in the order of play.
    pub fn report(&self) -> Vec<(Card<'_>, Play)> {
        let with_card = |play: &Play| Some((self.board.card(play.tile)?, *play));
        let mut report: Vec<_> = self.plays.iter().filter_map(with_card).collect();
        report.sort_by_key(|(_, play)| !play.was_missed());
        report
    }

    fn pick(&self, tile: Tile) -> Result<Phase, Refusal> {
        self.board.card(tile).ok_or(Refusal::NoQuestion)?;
        self.play_on(tile).map_or(Ok(Phase::Thinking(tile)), |_| Err(Refusal::AlreadyPlayed))
    }

    fn settle(&mut self, choice: Option<usize>) -> Result<Phase, Refusal> {
        let card = self.card().ok_or(Refusal::NotNow)?;
        let (picker, team, value) = (self.picker(), self.team(), i64::from(card.value()));
        let (verdict, points) = match choice {
            None => (Verdict::Discarded, 0),
            Some(place) if place >= card.choices().len() => return Err(Refusal::NoSuchChoice),
            Some(place) if place == card.answer() => (Verdict::Right, value),
            Some(_) if self.stops_at_zero => (Verdict::Wrong, -self.scores[team].clamp(0, value)),
            Some(_) => (Verdict::Wrong, -value),
        };
        let play = Play { tile: card.tile(), picker, team, choice, verdict, points };
        self.scores[team] += points;
        self.plays.push(play);
        Ok(Phase::Revealed(play))
    }
}

impl Game for Quiz {
    type Setup = Setup;
    type SetupError = SetupError;
    type Action = Action;
    type Refusal = Refusal;
    type Event = Event;
    type Outcome = Outcome;

    fn start(setup: &Setup) -> Result<Self, SetupError> {
        let teams = setup.teams.len();
        if !Self::TEAMS.contains(&teams) {
            return Err(SetupError::Teams(teams));
        }
        let (board, stops_at_zero) = (setup.board.clone(), setup.stops_at_zero);
        Ok(Self {
            board,
            scores: vec![0; teams],
            plays: Vec::new(),
            phase: Phase::Picking,
            stops_at_zero,
        })
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        use Phase::{Over, Passed, Picking, Revealed, Thinking, TimeUp};
        self.phase = match (*action, self.phase) {
            (Action::Correct { team, points }, _) => {
                *self.scores.get_mut(team).ok_or(Refusal::NoSuchTeam)? += i64::from(points);
                return Ok(Vec::new());
            }
            (Action::Pick(tile), Picking) => self.pick(tile)?,
            (Action::TimeUp, Thinking(tile)) => TimeUp(tile),
            (Action::Pass, Thinking(tile) | TimeUp(tile)) => Passed(tile),
            (Action::Answer(place), Thinking(_) | TimeUp(_) | Passed(_)) => {
                self.settle(Some(place))?
            }
            (Action::Discard, Passed(_)) => self.settle(None)?,
            (Action::Continue, Revealed(_)) => {
                if self.plays.len() < self.board.board().question_count() { Picking } else { Over }
            }
            (Action::End, phase) if phase != Over => Over,
            _ => return Err(Refusal::NotNow),
        };
        Ok(match self.phase {
            Revealed(play) => vec![Event::Settled(play)],
            Over => vec![Event::Ended],
            _ => Vec::new(),
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        let best = self.scores.iter().max().filter(|_| self.phase == Phase::Over)?;
        let winners = (0..self.scores.len()).filter(|&team| self.scores[team] == *best);
        Some(Outcome { winners: winners.collect() })
    }
}
