//! The rules of a game between teams. The countdown is the caller's: only its end is an action.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::round::worth;
use super::{Action, Card, Play, Refusal, Round, Setup, SetupError, Spot, Tile, Try, Verdict};
use crate::Game;

/// Where a turn stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// A team chooses a tile.
    Picking,
    /// Only the topic is shown, until the stakes are in.
    Staking,
    /// The question is read out, and the buzzers are closed.
    Reading,
    /// Any team that has not tried may buzz.
    Buzzing,
    /// One team thinks about the question, or in the final all do.
    Thinking,
    /// The next team answers or discards.
    Passed,
    /// The right answer is shown, and the moderator judges what was said.
    Judging,
    /// The question is settled.
    Revealed,
    /// The game has ended.
    Over,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The teams with the most points, or the one of them that won the tie-break. More than one is
    /// a tie.
    pub winners: Vec<usize>,
}

/// A game between teams. Its events are the questions that an action settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    setup: Arc<Setup>,
    scores: Vec<i64>,
    plays: Vec<Play>,
    phase: Phase,
    round: usize,
    is_board_skipped: bool,
    picker: usize,
    /// The question that is being asked, with the tries so far.
    asking: Option<Play>,
    /// The team that answers it now.
    answering: Option<usize>,
    /// The teams that may yet stake or buzz, or that wait to be judged, in that order.
    waiting: Vec<usize>,
    stakes: Vec<Option<u32>>,
    is_time_up: bool,
}

impl Contest {
    /// How many teams can play.
    pub const TEAMS: RangeInclusive<usize> = 2..=6;

    /// Each team's points, which may be negative.
    pub fn scores(&self) -> &[i64] {
        &self.scores
    }

    /// Where the turn stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn is_time_up(&self) -> bool {
        self.is_time_up
    }

    pub(crate) fn round(&self) -> usize {
        self.round
    }

    pub(crate) fn picker(&self) -> usize {
        self.play().map_or(self.picker, |play| play.picker)
    }

    /// The one team that must act or be judged, or that has just settled the question on show.
    pub fn team(&self) -> Option<usize> {
        match self.phase {
            Phase::Picking => Some(self.picker),
            Phase::Staking => self.waiting.first().copied(),
            Phase::Revealed => Some(self.play()?.tries.last()?.team),
            _ => self.answering,
        }
    }

    pub(crate) fn waiting(&self) -> &[usize] {
        &self.waiting
    }

    /// The question on show, with the tries so far.
    pub fn play(&self) -> Option<&Play> {
        self.asking.as_ref().or(self.plays.last().filter(|_| self.phase == Phase::Revealed))
    }

    /// The text and the choices of that question.
    pub(crate) fn card(&self) -> Option<Card<'_>> {
        self.setup.card(self.play()?.spot)
    }

    /// The questions settled so far, in the order of play.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// The most that a team can stake on the question on show: its score, or on a double the board's
    /// highest value if that is more, or in the final the board's lowest if it has no points.
    pub(crate) fn highest_stake(&self, team: usize) -> u32 {
        let score =
            self.scores.get(team).map_or(0, |&score| score.clamp(0, u32::MAX.into()) as u32);
        match self.play().map(|play| play.spot) {
            Some(Spot::Final) if score > 0 => score,
            Some(Spot::Final) => self.values().min().unwrap_or(0),
            _ => self.values().fold(score, u32::max),
        }
    }

    pub(super) fn board(&self) -> &Round {
        self.setup.rounds().nth(self.round).unwrap_or(&self.setup.board)
    }

    /// What the rows are worth in this round.
    pub(super) fn values(&self) -> impl Iterator<Item = u32> {
        self.board().board().values().iter().map(|&value| worth(value, self.round))
    }

    pub(super) fn stake(&self, team: usize) -> Option<u32> {
        self.stakes[team]
    }

    /// Whether the question on show goes to the first team to buzz.
    pub(super) fn is_race(&self) -> bool {
        self.play().is_some_and(|play| match play.spot {
            Spot::Tile(..) => self.setup.show.is_some() && !play.is_double,
            Spot::Final => false,
            Spot::TieBreak => true,
        })
    }

    fn is_final(&self) -> bool {
        self.play().is_some_and(|play| play.spot == Spot::Final)
    }

    fn is_played(&self, spot: Spot) -> bool {
        self.plays.iter().any(|play| play.spot == spot)
    }

    fn teams(&self) -> std::ops::Range<usize> {
        0..self.scores.len()
    }

    fn leaders(&self) -> Vec<usize> {
        let best = self.scores.iter().max();
        self.teams().filter(|&team| Some(&self.scores[team]) == best).collect()
    }

    fn pick(&mut self, tile: Tile) -> Result<Phase, Refusal> {
        let spot = Spot::Tile(self.round, tile);
        self.setup.card(spot).ok_or(Refusal::NoQuestion)?;
        if self.is_played(spot) { Err(Refusal::AlreadyPlayed) } else { Ok(self.ask(spot)) }
    }

    fn ask(&mut self, spot: Spot) -> Phase {
        let (picker, show) = (self.picker, self.setup.show.as_ref());
        let is_double = show.is_some_and(|show| show.doubles.contains(&spot));
        let phase;
        (phase, self.waiting, self.answering) = match spot {
            Spot::Final => (Phase::Staking, self.teams().collect(), None),
            Spot::TieBreak => (Phase::Reading, self.leaders(), None),
            Spot::Tile(..) if is_double => (Phase::Staking, vec![picker], Some(picker)),
            Spot::Tile(..) if show.is_some() => (Phase::Reading, self.teams().collect(), None),
            Spot::Tile(..) => (Phase::Thinking, Vec::new(), Some(picker)),
        };
        self.asking = Some(Play { spot, picker, is_double, was_passed: false, tries: Vec::new() });
        phase
    }

    /// Takes a team off the list of those that are waited for.
    fn admit(&mut self, team: usize) -> Result<(), Refusal> {
        let place = self.waiting.iter().position(|&other| other == team);
        self.waiting.remove(place.ok_or(Refusal::NotWaitedFor)?);
        Ok(())
    }

    fn call(&mut self, team: usize) -> Result<Phase, Refusal> {
        self.admit(team)?;
        self.answering = Some(team);
        Ok(Phase::Thinking)
    }

    fn put_up(&mut self, team: usize, points: u32) -> Result<Phase, Refusal> {
        if points > self.highest_stake(team) {
            return Err(Refusal::StakeTooHigh);
        }
        self.admit(team)?;
        self.stakes[team] = Some(points);
        Ok(if self.waiting.is_empty() { Phase::Thinking } else { Phase::Staking })
    }

    fn pass(&mut self) -> Phase {
        self.asking.iter_mut().for_each(|play| play.was_passed = true);
        self.answering = Some((self.picker + 1) % self.scores.len());
        Phase::Passed
    }

    fn reveal(&mut self) -> Phase {
        if self.is_final() {
            self.waiting = self.teams().collect();
            self.waiting.sort_by_key(|&team| self.scores[team]);
            self.answering = Some(self.waiting.remove(0));
        }
        Phase::Judging
    }

    fn choose(&mut self, place: usize) -> Result<Phase, Refusal> {
        let (card, play) = self.card().zip(self.play()).ok_or(Refusal::NotNow)?;
        let is_struck = play.tries.iter().any(|earlier| earlier.choice == Some(place));
        if place >= card.choices().len() || is_struck {
            return Err(Refusal::NoSuchChoice);
        }
        self.score(Some(place), verdict(card.key() == Some(place)))
    }

    /// Notes the answering team's try, and goes on to the next team or to the end of the question.
    fn score(&mut self, choice: Option<usize>, verdict: Verdict) -> Result<Phase, Refusal> {
        let (team, card) = self.answering.zip(self.card()).ok_or(Refusal::NotNow)?;
        let value = i64::from(self.stakes[team].unwrap_or(card.value()));
        let points = match verdict {
            Verdict::Right => value,
            Verdict::Wrong if self.setup.stops_at_zero => -self.scores[team].clamp(0, value),
            Verdict::Wrong => -value,
            Verdict::Discarded => 0,
        };
        self.scores[team] += points;
        let attempt = Try { team, choice, verdict, points };
        self.asking.iter_mut().for_each(|play| play.tries.push(attempt));
        self.answering = None;
        Ok(if self.waiting.is_empty() || (self.is_race() && verdict == Verdict::Right) {
            self.settle()
        } else if self.is_race() {
            Phase::Buzzing
        } else {
            self.answering = Some(self.waiting.remove(0));
            Phase::Judging
        })
    }

    fn settle(&mut self) -> Phase {
        if let Some(play) = self.close() {
            self.picker = match play.deciding() {
                _ if self.setup.show.is_none() => (play.picker + 1) % self.scores.len(),
                Some(Try { team, verdict: Verdict::Right, .. }) => team,
                _ => play.picker,
            };
            self.plays.push(play);
        }
        Phase::Revealed
    }

    fn close(&mut self) -> Option<Play> {
        self.answering = None;
        self.waiting.clear();
        self.stakes.fill(None);
        self.asking.take()
    }

    fn is_due(&self, spot: Spot) -> bool {
        self.setup.card(spot).is_some() && !self.is_played(spot)
    }

    fn has_next_round(&self) -> bool {
        self.round + 1 < self.setup.rounds().count()
    }

    /// The question that is due once the last board is done.
    fn closing_question(&self) -> Option<Spot> {
        let is_wanted = |&spot: &Spot| spot == Spot::Final || self.leaders().len() > 1;
        [Spot::Final, Spot::TieBreak].into_iter().find(|&spot| self.is_due(spot)).filter(is_wanted)
    }

    /// Whether [`Action::SkipBoard`] is allowed: a round, the final or the tie-break is still to come.
    pub(super) fn can_skip_board(&self) -> bool {
        self.phase == Phase::Picking && (self.has_next_round() || self.closing_question().is_some())
    }

    /// What follows a settled question.
    fn go_on(&mut self) -> Phase {
        let is_due = |tile| self.is_due(Spot::Tile(self.round, tile));
        if !self.is_board_skipped && self.board().tiles().any(is_due) {
            Phase::Picking
        } else if self.has_next_round() {
            (self.round, self.is_board_skipped) = (self.round + 1, false);
            self.picker = self.teams().min_by_key(|&team| self.scores[team]).unwrap_or(0);
            Phase::Picking
        } else {
            self.closing_question().map_or(Phase::Over, |spot| self.ask(spot))
        }
    }

    fn end(&mut self) -> Phase {
        let tried = self.close().filter(|play| !play.tries.is_empty());
        self.plays.extend(tried);
        Phase::Over
    }
}

fn verdict(is_right: bool) -> Verdict {
    if is_right { Verdict::Right } else { Verdict::Wrong }
}

impl Game for Contest {
    type Setup = Setup;
    type SetupError = SetupError;
    type Action = Action;
    type Refusal = Refusal;
    type Event = Play;
    type Outcome = Outcome;

    fn start(setup: &Setup) -> Result<Self, SetupError> {
        let teams = setup.teams.len();
        if !Self::TEAMS.contains(&teams) {
            return Err(SetupError::Teams(teams));
        }
        Ok(Self {
            setup: Arc::new(setup.clone()),
            scores: vec![0; teams],
            plays: Vec::new(),
            phase: Phase::Picking,
            round: 0,
            is_board_skipped: false,
            picker: 0,
            asking: None,
            answering: None,
            waiting: Vec::new(),
            stakes: vec![None; teams],
            is_time_up: false,
        })
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Play>, Refusal> {
        use Phase::{
            Buzzing, Judging, Over, Passed, Picking, Reading, Revealed, Staking, Thinking,
        };
        let (is_race, is_final, settled) = (self.is_race(), self.is_final(), self.plays.len());
        let is_open = self.card().is_some_and(Card::is_open);
        let is_review = self.setup.show.is_none() && !is_race;
        self.phase = match (*action, self.phase) {
            (Action::Correct { team, points }, _) => {
                *self.scores.get_mut(team).ok_or(Refusal::NoSuchTeam)? += i64::from(points);
                return Ok(Vec::new());
            }
            (Action::TimeUp, Thinking | Buzzing) if !self.is_time_up => {
                self.is_time_up = true;
                return Ok(Vec::new());
            }
            (Action::Pick(tile), Picking) => self.pick(tile)?,
            (Action::Stake { team, points }, Staking) => self.put_up(team, points)?,
            (Action::OpenBuzzers, Reading) => Buzzing,
            (Action::Buzz(team), Buzzing) | (Action::Call(team), Reading | Buzzing) => {
                self.call(team)?
            }
            (Action::Pass, Thinking) if is_review => self.pass(),
            (Action::Answer(place), Thinking | Passed) if !is_final => self.choose(place)?,
            // In a race the answer stays hidden, for the others to steal.
            (Action::Reveal, Thinking | Passed) if is_final || (is_open && !is_race) => {
                self.reveal()
            }
            (Action::Judge(is_right), Judging) => self.score(None, verdict(is_right))?,
            (Action::Judge(true), Thinking) if is_race && is_open => {
                self.score(None, Verdict::Right)?
            }
            // A team that buzzed or staked cannot pass, so its silence is a wrong answer.
            (Action::Judge(false), Thinking) if !is_review && !is_final => {
                self.score(None, Verdict::Wrong)?
            }
            (Action::Discard, Passed) => self.score(None, Verdict::Discarded)?,
            (Action::Discard, Reading | Buzzing) => self.settle(),
            (Action::Continue, Revealed) => self.go_on(),
            (Action::SkipBoard, _) if self.can_skip_board() => {
                self.is_board_skipped = true;
                self.go_on()
            }
            (Action::End, phase) if phase != Over => self.end(),
            _ => return Err(Refusal::NotNow),
        };
        self.is_time_up = false;
        Ok(self.plays[settled..].to_vec())
    }

    fn outcome(&self) -> Option<Outcome> {
        let leaders = (self.phase == Phase::Over).then(|| self.leaders())?;
        let tie_break = self.plays.last().filter(|play| play.spot == Spot::TieBreak);
        let winner =
            tie_break.filter(|play| play.verdict() == Verdict::Right).and_then(Play::deciding);
        let winner = winner.map(|right| right.team).filter(|team| leaders.contains(team));
        Some(Outcome { winners: winner.map_or(leaders, |team| vec![team]) })
    }
}
