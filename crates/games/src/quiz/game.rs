//! A game of multiple-choice questions under Review rules. The countdown is the caller's: only its end
//! is an action.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Action, Card, Outcome, Play, Refusal, SetupError, ShuffledBoard, Tile};
use crate::Game;
use crate::contest::{self, Contest, Spot};

/// The board and the teams. The first team picks first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The questions.
    pub board: ShuffledBoard,
    /// The teams' names, in the order of play. The rules only count them.
    pub teams: Vec<String>,
}

impl Setup {
    /// A game on `board` between teams of these names.
    pub fn new(board: ShuffledBoard, teams: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { board, teams: teams.into_iter().map(Into::into).collect() }
    }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A game between teams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    board: ShuffledBoard,
    contest: Contest,
    plays: Vec<Play>,
}

impl Quiz {
    /// How many teams can play.
    pub const TEAMS: RangeInclusive<usize> = Contest::TEAMS;

    /// The questions.
    pub fn board(&self) -> &ShuffledBoard {
        &self.board
    }

    /// Each team's points, which may be negative.
    pub fn scores(&self) -> &[i64] {
        self.contest.scores()
    }

    /// Where the turn stands.
    pub fn phase(&self) -> Phase {
        let (phase, spot) = (self.contest.phase(), self.contest.play().map(|play| play.spot));
        match (phase, spot, self.plays.last()) {
            (contest::Phase::Over, ..) => Phase::Over,
            (contest::Phase::Revealed, _, Some(&play)) => Phase::Revealed(play),
            (contest::Phase::Passed, Some(Spot::Tile(_, tile)), _) => Phase::Passed(tile),
            (_, Some(Spot::Tile(_, tile)), _) if self.contest.is_time_up() => Phase::TimeUp(tile),
            (_, Some(Spot::Tile(_, tile)), _) => Phase::Thinking(tile),
            _ => Phase::Picking,
        }
    }

    /// The team that picks now, or that picked the question on show.
    pub fn picker(&self) -> usize {
        self.contest.picker()
    }

    /// The team that must act, or that has just settled the question on show.
    pub fn team(&self) -> usize {
        self.contest.team().unwrap_or(self.picker())
    }

    /// The question on show.
    pub fn card(&self) -> Option<Card<'_>> {
        match self.phase() {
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
}

impl Game for Quiz {
    type Setup = Setup;
    type SetupError = SetupError;
    type Action = Action;
    type Refusal = Refusal;
    type Event = Event;
    type Outcome = Outcome;

    fn start(setup: &Setup) -> Result<Self, SetupError> {
        let contest = Contest::start(&contest::Setup::new(
            setup.board.round().clone(),
            vec![""; setup.teams.len()],
        ))?;
        Ok(Self { board: setup.board.clone(), contest, plays: Vec::new() })
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        let was_over = self.phase() == Phase::Over;
        let settled = self.contest.apply(action)?.first().and_then(Play::of);
        self.plays.extend(settled);
        let ended = (!was_over && self.phase() == Phase::Over).then_some(Event::Ended);
        Ok(settled.map(Event::Settled).into_iter().chain(ended).collect())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.contest.outcome()
    }
}
