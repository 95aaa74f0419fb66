//! The rules of play: turns, payments, going out and the three endings.

use std::cmp::Reverse;

use super::spin_off::{Progress, SpinOff};
use super::stakes::Schedule;
use super::{
    Action, Elimination, Ending, Event, Finish, HouseRules, Letter, Outcome, Player, Refusal, Seat,
    Setup, SetupError, Stakes, Standing,
};
use crate::Game;

/// A game of dreidel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    ending: Ending,
    rules: HouseRules,
    starting_tokens: u32,
    seats: Vec<Seat>,
    pot: u32,
    stakes: Stakes,
    phase: Phase,
    turn: usize,
    /// The seat with which every round begins.
    starter: usize,
    actions: u64,
    spins: u32,
    seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Phase {
    SpinOff(SpinOff),
    Play,
    Over(Finish),
}

impl Game for Table {
    type Setup = Setup;
    type SetupError = SetupError;
    type Action = Action;
    type Refusal = Refusal;
    type Event = Event;
    type Outcome = Outcome;

    /// The opening state has the first ante in the pot, and the spin-off to come.
    fn start(setup: &Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let seats = setup.players.iter().map(|player| Seat::new(player.clone(), setup.tokens));
        let mut table = Self {
            ending: setup.ending,
            rules: setup.house_rules,
            starting_tokens: setup.tokens,
            seats: seats.collect(),
            pot: 0,
            stakes: Stakes::CLASSIC,
            phase: Phase::SpinOff(SpinOff::among(0..setup.players.len())),
            turn: 0,
            starter: 0,
            actions: 0,
            spins: 0,
            seconds: 0,
        };
        table.ante(&mut |_| ());
        if let Some(schedule) = table.schedule() {
            table.stakes = schedule.opening();
        }
        Ok(table)
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        self.check(action)?;
        let mut events = Vec::new();
        self.play(action, &mut |event| events.push(event));
        Ok(events)
    }

    fn outcome(&self) -> Option<Outcome> {
        let Phase::Over(finish) = self.phase else { return None };
        let place =
            |seat: &Seat| 1 + self.seats.iter().filter(|s| s.merit() > seat.merit()).count();
        let mut standings: Vec<_> = (self.seats.iter().enumerate())
            .map(|(index, seat)| Standing { seat: index, place: place(seat) })
            .collect();
        standings.sort_by_key(|standing| Reverse(self.seats[standing.seat].merit()));
        Some(Outcome { finish, standings })
    }
}

impl Table {
    /// Every seat that has been taken, in the order of play. Seats whose player left stay in the list.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The tokens in the pot.
    pub fn pot(&self) -> u32 {
        self.pot
    }

    /// The seat that spins next, unless the game is over.
    pub fn turn(&self) -> Option<usize> {
        (!matches!(self.phase, Phase::Over(_))).then_some(self.turn)
    }

    /// During the spin-off, the seats in its current round, each with its letter once spun.
    pub fn spin_off(&self) -> Option<&[(usize, Option<Letter>)]> {
        match &self.phase {
            Phase::SpinOff(spin_off) => Some(spin_off.contenders()),
            _ => None,
        }
    }

    /// The spins so far, without those of the spin-off.
    pub fn spins(&self) -> u32 {
        self.spins
    }

    /// The seconds played at the last spin.
    pub fn seconds(&self) -> u32 {
        self.seconds
    }

    /// The stakes for a spin made when `seconds` have been played.
    pub fn stakes_at(&self, seconds: u32) -> Stakes {
        self.schedule().map_or(self.stakes, |schedule| self.stakes.advanced(seconds, &schedule))
    }

    /// Whether another player can join.
    pub fn has_room(&self) -> bool {
        self.seats.iter().filter(|seat| !seat.has_left()).count() < *Setup::PLAYERS.end()
    }

    fn check(&self, action: &Action) -> Result<(), Refusal> {
        match *action {
            _ if self.turn().is_none() => Err(Refusal::Over),
            Action::Spin { at, .. } if at < self.seconds => Err(Refusal::TimeRunsBack),
            Action::Join(_) if !self.has_room() => Err(Refusal::TableFull),
            Action::Leave(seat) if self.seats.get(seat).is_none_or(Seat::has_left) => {
                Err(Refusal::EmptySeat(seat))
            }
            Action::Start(seat)
                if self.spin_off().is_none_or(|all| all.iter().all(|c| c.0 != seat)) =>
            {
                Err(Refusal::NotInSpinOff(seat))
            }
            _ => Ok(()),
        }
    }

    /// Plays an action that is known to be allowed. Simulations call it with a `tell` that does nothing.
    pub(super) fn play(&mut self, action: &Action, tell: &mut impl FnMut(Event)) {
        self.actions += 1;
        match (action, &mut self.phase) {
            (&Action::Spin { letter, .. }, Phase::SpinOff(spin_off)) => {
                spin_off.note(letter);
                tell(Event::SpunOff { seat: self.turn, letter });
                self.judge_spin_off(tell);
            }
            (&Action::Spin { letter, at }, _) => self.take_turn(letter, at, tell),
            (Action::Join(player), _) => self.join(player, tell),
            (&Action::Leave(seat), _) => self.leave(seat, tell),
            (Action::Stop, _) => self.end(Finish::Stopped, tell),
            (&Action::Start(seat), _) => self.begin_with(seat, tell),
        }
    }

    fn judge_spin_off(&mut self, tell: &mut impl FnMut(Event)) {
        let Phase::SpinOff(spin_off) = &mut self.phase else { return };
        match spin_off.judge() {
            Progress::Next(seat) => self.turn = seat,
            Progress::Tie { letter, next } => {
                self.turn = next;
                tell(Event::Tied { letter });
            }
            Progress::Winner(seat) => self.begin_with(seat, tell),
        }
    }

    fn begin_with(&mut self, seat: usize, tell: &mut impl FnMut(Event)) {
        (self.phase, self.turn, self.starter) = (Phase::Play, seat, seat);
        tell(Event::Starts { seat });
    }

    fn take_turn(&mut self, letter: Letter, at: u32, tell: &mut impl FnMut(Event)) {
        self.keep_time(at, tell);
        let seat = self.turn;
        tell(Event::Spun { seat, letter });
        match letter {
            Letter::Nun => {}
            Letter::Gimel => self.take(self.pot, tell),
            Letter::Hey if self.rules.hey_rounds_down => self.take(self.pot / 2, tell),
            Letter::Hey => self.take(self.pot.div_ceil(2), tell),
            Letter::Shin => {
                let due = self.stakes.current * self.rules.shin_cost;
                self.charge(seat, due, |tokens| Event::Paid { seat, tokens }, tell);
            }
        }
        if self.pot <= u32::from(self.rules.ante_at_one) {
            self.ante(tell);
        }
        self.pass_turn(tell);
    }

    fn keep_time(&mut self, at: u32, tell: &mut impl FnMut(Event)) {
        // Rises that fell due are those that the table was shown, so they come before the new pace.
        let stakes = self.stakes_at(at);
        if stakes.current > self.stakes.current {
            tell(Event::StakeRose { stake: stakes.current });
        }
        self.spins = self.spins.saturating_add(1);
        self.seconds = at;
        self.stakes = self.schedule().map_or(stakes, |schedule| stakes.replanned(at, &schedule));
    }

    fn schedule(&self) -> Option<Schedule> {
        let Ending::RisingStakes { minutes } = self.ending else { return None };
        let players = self.seats.len();
        let tokens = self.starting_tokens * players as u32;
        Some(Schedule::new(minutes, players, tokens, self.spins, self.seconds))
    }

    fn take(&mut self, tokens: u32, tell: &mut impl FnMut(Event)) {
        self.pot -= tokens;
        self.seats[self.turn].receive(tokens);
        tell(Event::Took { seat: self.turn, tokens });
    }

    /// Collects round the table, from the spinner last, and stops when one player is left: so an
    /// ante never puts everybody out.
    fn ante(&mut self, tell: &mut impl FnMut(Event)) {
        for seat in self.seats_after(self.turn) {
            if self.seats[seat].is_in() && self.last_player().is_none() {
                self.charge(
                    seat,
                    self.stakes.current,
                    |tokens| Event::Anted { seat, tokens },
                    tell,
                );
            }
        }
    }

    fn charge(
        &mut self,
        seat: usize,
        due: u32,
        payment: impl FnOnce(u32) -> Event,
        tell: &mut impl FnMut(Event),
    ) {
        let paid = self.seats[seat].give(due);
        self.pot += paid;
        if paid > 0 {
            tell(payment(paid));
        }
        let is_out = match self.rules.elimination {
            Elimination::CannotPay => paid == 0,
            Elimination::AtZero => self.seats[seat].tokens() == 0,
            Elimination::Never => false,
        };
        if is_out {
            self.seats[seat].go_out(self.actions);
            tell(Event::Out { seat });
        }
    }

    fn pass_turn(&mut self, tell: &mut impl FnMut(Event)) {
        if let Some(seat) = self.last_player() {
            return self.sweep(seat, tell);
        }
        let time_is_up =
            matches!(self.ending, Ending::TimeLimit { minutes } if self.seconds >= minutes * 60);
        for seat in self.seats_after(self.turn) {
            if seat == self.starter && time_is_up {
                return self.end(Finish::TimeUp, tell);
            }
            if self.seats[seat].is_in() {
                self.turn = seat;
                return;
            }
        }
    }

    fn join(&mut self, player: &Player, tell: &mut impl FnMut(Event)) {
        let seat = self.seats.len();
        self.seats.push(Seat::new(player.clone(), self.starting_tokens));
        if let Phase::SpinOff(spin_off) = &mut self.phase {
            spin_off.add(seat);
        }
        tell(Event::Joined { seat });
    }

    fn leave(&mut self, seat: usize, tell: &mut impl FnMut(Event)) {
        let tokens = self.seats[seat].give(u32::MAX);
        self.pot += tokens;
        self.seats[seat].leave(self.actions);
        tell(Event::Left { seat, tokens });
        if let Some(winner) = self.last_player() {
            self.sweep(winner, tell);
        } else if let Phase::SpinOff(spin_off) = &mut self.phase {
            spin_off.remove(seat);
            self.judge_spin_off(tell);
        } else if seat == self.turn {
            self.pass_turn(tell);
        }
    }

    fn sweep(&mut self, seat: usize, tell: &mut impl FnMut(Event)) {
        let tokens = std::mem::take(&mut self.pot);
        self.seats[seat].receive(tokens);
        tell(Event::Swept { seat, tokens });
        self.end(Finish::LastPlayer, tell);
    }

    fn end(&mut self, finish: Finish, tell: &mut impl FnMut(Event)) {
        self.phase = Phase::Over(finish);
        tell(Event::Ended(finish));
    }

    /// The one player who is still in, if there is only one.
    fn last_player(&self) -> Option<usize> {
        let mut playing = (0..self.seats.len()).filter(|&seat| self.seats[seat].is_in());
        playing.next().filter(|_| playing.next().is_none())
    }

    /// Once round the table, ending with `seat`.
    fn seats_after(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (seat + 1..self.seats.len()).chain(0..=seat)
    }
}
