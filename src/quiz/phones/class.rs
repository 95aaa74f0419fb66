//! What the pupils' phones do in a game: polls, the race of the buzzers, and stakes. It sees the game only
//! as a spectator does, and has no clock and no socket.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use games::contest::{Action, Phase, Scene, Spot};
use relay::DeviceId;

use super::letters::{Deed, Stage};
use crate::quiz::data::{Ballot, Pupil, Register, key};
use crate::shell::tidy_name;

/// The most characters in an answer to an open question.
pub(super) const LONGEST_ANSWER: usize = 100;
/// How long after the first press of a buzzer the others may still arrive.
pub(super) const GATHERING: Duration = Duration::from_millis(500);
/// A phone is believed to have been this much behind the host, and no more.
const MOST_LAG: Duration = Duration::from_secs(1);

/// A stretch of a game in which the phones are asked one thing: the question, the stage, the tries so far.
type Wait = (Option<Spot>, Stage, usize);

#[derive(Default)]
pub(super) struct Class {
    pub(super) register: Register,
    /// Numbers the waits. A deed counts only in the one that it was made in.
    turn: u64,
    wait: Option<Wait>,
    began: Duration,
    /// Each phone that has buzzed in this wait, and how long after it showed the buzzers open.
    presses: Vec<(DeviceId, Duration)>,
    /// Whose press gave a team the question.
    buzzer: Option<DeviceId>,
    /// The questions whose answers the phones have shown. An undo does not let a pupil think again.
    revealed: HashSet<Spot>,
}

/// What the phones of the team in turn have sent, for the moderator.
#[derive(Default, PartialEq, Debug)]
pub(crate) struct Poll {
    /// For each choice. It is empty unless choices are being polled.
    pub(crate) votes: Vec<usize>,
    pub(crate) passes: usize,
    /// What more of the team want than anything else.
    pub(crate) lead: Option<Action>,
    /// How many have sent something, of how many.
    pub(crate) turnout: Option<(usize, usize)>,
    /// Their answers, the commonest first, while the team is judged.
    pub(crate) answers: Vec<(Ballot, usize)>,
    pub(crate) buzzer: Option<String>,
}

pub(super) fn can_pass(quiz: &Scene) -> bool {
    !quiz.is_show && !quiz.is_race && matches!(quiz.phase, Phase::Thinking | Phase::Passed)
}

pub(super) fn is_struck(quiz: &Scene, place: usize) -> bool {
    quiz.asked.iter().flat_map(|(_, play)| &play.tries).any(|earlier| earlier.choice == Some(place))
}

impl Class {
    /// Turns are counted from `first_turn`, so that a deed from another game or start fits none of them.
    pub(super) fn new(register: Register, first_turn: u64) -> Self {
        Self { register, turn: first_turn, ..Self::default() }
    }

    pub(super) fn turn(&self) -> u64 {
        self.turn
    }

    pub(super) fn has_buzzed(&self, device: DeviceId) -> bool {
        self.presses.iter().any(|&(pressed, _)| pressed == device)
    }

    /// Takes note of how the game stands.
    pub(super) fn follow(&mut self, quiz: &Scene, now: Duration) {
        let play = quiz.asked.as_ref().map(|(_, play)| play);
        let wait = (
            play.map(|play| play.spot),
            Stage::of(quiz.phase),
            play.map_or(0, |play| play.tries.len()),
        );
        if self.wait.replace(wait) != Some(wait) {
            (self.turn, self.began) = (self.turn + 1, now);
            self.presses.clear();
            self.buzzer.take_if(|_| wait.1 != Stage::Answering);
        }
        self.revealed.extend(wait.0.filter(|_| wait.1 == Stage::Revealed));
        self.register.fit(quiz.teams.len());
        for pupil in &mut self.register.pupils {
            pupil
                .stake
                .take_if(|_| quiz.phase != Phase::Staking || !quiz.waiting.contains(&pupil.team));
        }
    }

    /// Takes a pupil's deed, and gives that pupil's team. `None` if it is late, or not this pupil's to do.
    pub(super) fn take(
        &mut self,
        device: DeviceId,
        turn: u64,
        deed: Deed,
        quiz: &Scene,
        now: Duration,
    ) -> Option<usize> {
        let (at, has_buzzed) =
            (self.register.find(device).filter(|_| turn == self.turn)?, self.has_buzzed(device));
        let (pupil, (card, _)) = (&mut self.register.pupils[at], quiz.asked.as_ref()?);
        let is_awaited = quiz.waiting.contains(&pupil.team);
        match (deed, Stage::of(quiz.phase)) {
            (Deed::Answer(_), _)
                if self.revealed.contains(&card.spot)
                    && pupil.ballot(&key(card.spot)).is_some() =>
            {
                return None;
            }
            (Deed::Answer(ballot), Stage::Answering) => {
                let ballot = match ballot {
                    Ballot::Choice(place)
                        if place < card.choices.len() && !is_struck(quiz, place) =>
                    {
                        ballot
                    }
                    Ballot::Pass if can_pass(quiz) && quiz.team == Some(pupil.team) => ballot,
                    Ballot::Words(typed) if card.choices.is_empty() => Ballot::Words(
                        Some(tidy_name(&typed, LONGEST_ANSWER))
                            .filter(|words| !words.is_empty())?,
                    ),
                    _ => return None,
                };
                pupil.cast(card.spot, ballot);
            }
            (Deed::Stake(points), Stage::Staking)
                if is_awaited && points <= quiz.highest_stakes[pupil.team] =>
            {
                pupil.stake = Some(points);
            }
            (Deed::Buzz(milliseconds), Stage::Buzzing) if is_awaited && !has_buzzed => {
                let least = now.saturating_sub(self.began + MOST_LAG);
                self.presses.push((device, Duration::from_millis(milliseconds.into()).max(least)));
            }
            _ => return None,
        }
        Some(pupil.team)
    }

    /// Whether a press waits for the others to arrive.
    pub(super) fn is_racing(&self) -> bool {
        !self.presses.is_empty()
    }

    /// Ends the race: the team of the quickest finger, however slow its connection.
    pub(super) fn winner(&mut self, quiz: &Scene) -> Option<usize> {
        let mut presses = std::mem::take(&mut self.presses);
        presses.sort_by_key(|&(_, took)| took);
        let team_of = |device| Some(self.register.pupils[self.register.find(device)?].team);
        let mut teams =
            presses.into_iter().filter_map(|(device, _)| Some((device, team_of(device)?)));
        let (device, team) = teams.find(|(_, team)| quiz.waiting.contains(team))?;
        self.buzzer = Some(device);
        Some(team)
    }

    /// The middle one of the stakes that a team's members have sent, so that no one of them decides alone.
    pub(super) fn stake(&self, team: usize, quiz: &Scene) -> Option<Action> {
        let mut stakes: Vec<_> =
            self.register.members(team).filter_map(|pupil| pupil.stake).collect();
        stakes.sort_unstable();
        let middle = stakes.get(stakes.len().checked_sub(1)? / 2)?;
        Some(Action::Stake { team, points: quiz.highest_stakes[team].min(*middle) })
    }

    pub(super) fn poll(&self, quiz: &Scene, is_present: impl Fn(DeviceId) -> bool) -> Poll {
        let Some((card, _)) = &quiz.asked else { return Poll::default() };
        let key = key(card.spot);
        let in_turn = || {
            self.register
                .pupils
                .iter()
                .filter(|pupil| quiz.team.is_none_or(|team| pupil.team == team))
        };
        let turnout = |has_sent: &dyn Fn(&Pupil) -> bool| {
            let asked =
                in_turn().filter(|pupil| has_sent(pupil) || is_present(pupil.phone())).count();
            (asked > 0).then(|| (in_turn().filter(|pupil| has_sent(pupil)).count(), asked))
        };
        let stands =
            |ballot: &&Ballot| !matches!(ballot, Ballot::Choice(place) if is_struck(quiz, *place));
        let tally = tally(in_turn().filter_map(|pupil| pupil.ballot(&key)).filter(stands));
        let votes_for =
            |ballot| tally.iter().find(|(own, _)| *own == ballot).map_or(0, |&(_, votes)| votes);
        let answered = turnout(&|pupil| pupil.ballot(&key).filter(stands).is_some());
        match (Stage::of(quiz.phase), quiz.team) {
            (Stage::Staking, Some(team)) => Poll {
                lead: self.stake(team, quiz),
                turnout: turnout(&|pupil| pupil.stake.is_some()),
                ..Poll::default()
            },
            (Stage::Answering, Some(_)) if answered.is_some() => Poll {
                votes: (0..card.choices.len())
                    .map(|place| votes_for(Ballot::Choice(place)))
                    .collect(),
                passes: votes_for(Ballot::Pass),
                lead: match &tally[..] {
                    [(_, first), (_, second), ..] if first == second => None,
                    [(Ballot::Choice(place), _), ..] => Some(Action::Answer(*place)),
                    [(Ballot::Pass, _), ..] if quiz.phase == Phase::Passed => Some(Action::Discard),
                    [(Ballot::Pass, _), ..] => Some(Action::Pass),
                    _ => None,
                },
                turnout: answered,
                // In a race an open question is judged at once, with its answer still hidden.
                answers: if quiz.is_race && card.choices.is_empty() {
                    tally.clone()
                } else {
                    Vec::new()
                },
                buzzer: in_turn()
                    .find(|pupil| Some(pupil.phone()) == self.buzzer)
                    .map(|pupil| pupil.name.clone()),
            },
            (Stage::Answering, None) => Poll { turnout: answered, ..Poll::default() },
            _ if quiz.phase == Phase::Judging => Poll { answers: tally, ..Poll::default() },
            _ => Poll::default(),
        }
    }
}

/// Each different ballot with its votes, the commonest first. Capitals make no difference.
fn tally<'a>(ballots: impl Iterator<Item = &'a Ballot>) -> Vec<(Ballot, usize)> {
    let folded = |ballot: &Ballot| match ballot {
        Ballot::Words(words) => Ballot::Words(words.to_lowercase()),
        other => other.clone(),
    };
    let (mut kinds, mut tally) = (Vec::new(), Vec::new());
    for ballot in ballots {
        let kind = folded(ballot);
        let at = kinds.iter().position(|known| *known == kind).unwrap_or_else(|| {
            kinds.push(kind);
            tally.push((ballot.clone(), 0));
            tally.len() - 1
        });
        tally[at].1 += 1;
    }
    tally.sort_by_key(|&(_, votes)| Reverse(votes));
    tally
}
