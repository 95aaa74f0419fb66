//! The rhythm of a turn: the spin, a moment to read it, the coins, the ante, the next player.
//!
//! The game itself is always ahead: an action is played and saved first, and then revealed.

use std::time::Duration;

use games::dreidel::{self, Action, Event, Letter};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::DreidelTable;
use super::view::Cloth;
use crate::dreidel::top::{Pose, Spin};
use crate::shell::Table;
use crate::sound::Sound;

/// Shorter than a screen's refresh, so that no frame is missed.
const FRAME: Duration = Duration::from_millis(12);
/// How long a letter lies before the next player may spin. It also swallows a double tap.
const READING: Duration = Duration::from_millis(600);
/// The same for a Gimel, which is its spinner's moment until the sparks have gone.
const FLOURISH: Duration = Duration::from_millis(1500);
/// How long coins are in the air.
const FLIGHT: Duration = Duration::from_millis(1000);
/// How long the computer waits before it spins, and the last position is shown.
pub(super) const BREATH: Duration = Duration::from_millis(600);

pub(super) enum Beat {
    /// The top spins over the table as it was `before`.
    Spinning {
        spin: Spin,
        has_landed: bool,
        before: Box<dreidel::Table>,
        events: Vec<Event>,
    },
    /// The letter of the player in `seat` is shown, and taps still do nothing.
    Reading {
        seat: usize,
    },
    /// Coins fly. The next player need not wait for them.
    Paying,
    Waiting,
}

impl DreidelTable {
    /// Begins to show the action that has just been played.
    pub(super) fn follow_action(&mut self) {
        let Some(record) = self.record() else { return };
        let Some((before, events)) = record.last_step() else { return };
        match record.actions().last() {
            _ if !self.sitting.is_running() => self.recall(),
            Some(&Action::Spin { letter, .. }) if self.hands.spun_by_hand => {
                self.pose = Pose::lying(letter);
                self.reveal(events);
            }
            Some(&Action::Spin { letter, .. }) => self.spin_top(letter, before, events),
            Some(Action::Stop) => self.recall(),
            _ => {
                self.come_to_rest();
                self.reveal(events);
            }
        }
    }

    fn spin_top(&mut self, letter: Letter, before: dreidel::Table, events: Vec<Event>) {
        self.come_to_rest();
        // Every device at the table draws the same way for it.
        let game = self.sitting.notes().and_then(|notes| notes.id).unwrap_or_default();
        let step = self.record().map_or(0, |record| record.actions().len());
        let mut way = Xoshiro256PlusPlus::seed_from_u64(u64::from(game) << 32 | step as u64);
        let spin = Spin::new(self.pose, letter, self.hands.flick, &mut way);
        if self.shell.reduce_motion() {
            self.pose = spin.pose(spin.duration());
            self.shell.play(Sound::Topple);
            self.reveal(events);
            if self.is_shared() {
                // The others are still watching it spin.
                self.beat_began += spin.duration();
            }
            return;
        }
        self.shell.play(Sound::Whirr);
        (self.events, self.revealed) = (Vec::new(), 0);
        self.begin_beat(Beat::Spinning { spin, has_landed: false, before: before.into(), events });
    }

    /// Sets the timer for when [`Self::advance`] has something to do, if it ever will unprompted.
    pub(super) fn wait_for_beat(&self) {
        let beat = match self.beat {
            Beat::Spinning { .. } => Some(FRAME),
            _ => self
                .beat_length()
                .map(|length| (self.beat_began + length).saturating_sub(self.shell.now())),
        };
        let timed = self.record().filter(|_| self.clock.is_running());
        let tick = timed.and_then(|game| Cloth::next_tick(game, self.clock.read(self.shell.now())));
        match beat.into_iter().chain(tick).min().filter(|_| self.sitting.is_running()) {
            Some(delay) => self.this.after(&self.timer, delay, Self::advance),
            None => self.timer.stop(),
        }
    }

    /// Moves on to where things should be by now.
    fn advance(&mut self) {
        let elapsed = self.elapsed();
        let is_due = self.beat_length().is_some_and(|length| elapsed >= length);
        match &mut self.beat {
            Beat::Spinning { spin, has_landed, events, .. } => {
                self.pose = spin.pose(elapsed);
                if elapsed >= spin.lands_after() && !std::mem::replace(has_landed, true) {
                    self.shell.play(Sound::Topple);
                }
                if !is_due {
                    self.cloth.show_top(&self.pose);
                    return self.wait_for_beat();
                }
                let events = std::mem::take(events);
                self.reveal(events);
            }
            _ if !is_due => {}
            Beat::Reading { .. } => {
                self.cloth.celebrate(false);
                self.begin_beat(Beat::Paying);
            }
            Beat::Paying if self.revealed < self.events.len() => {
                self.reveal_up_to(self.events.len());
                self.begin_beat(Beat::Paying);
            }
            Beat::Paying | Beat::Waiting => self.come_to_rest(),
        }
        self.wait_for_beat();
        self.go_on();
    }

    fn beat_length(&self) -> Option<Duration> {
        match &self.beat {
            Beat::Spinning { spin, .. } => Some(spin.duration()),
            Beat::Reading { .. } if has_gimel(&self.events) => Some(FLOURISH),
            Beat::Reading { .. } => Some(READING),
            Beat::Paying if self.revealed < self.events.len() => Some(FLIGHT - READING),
            Beat::Paying if self.sitting.in_play().is_none() => Some(FLIGHT + BREATH),
            Beat::Paying => Some(FLIGHT),
            Beat::Waiting => None,
        }
    }

    fn elapsed(&self) -> Duration {
        self.shell.now().saturating_sub(self.beat_began)
    }

    fn begin_beat(&mut self, beat: Beat) {
        self.beat = beat;
        self.beat_began = self.shell.now();
    }

    /// Shows what an action caused, but holds back the ante, so that the two are not muddled.
    fn reveal(&mut self, events: Vec<Event>) {
        let spinner = events.iter().find_map(|event| match *event {
            Event::Spun { seat, .. } | Event::SpunOff { seat, .. } => Some(seat),
            _ => None,
        });
        let ante =
            events.iter().position(|e| matches!(e, Event::Anted { .. } | Event::Swept { .. }));
        (self.events, self.revealed) = (events, 0);
        self.reveal_up_to(ante.unwrap_or(self.events.len()));
        self.begin_beat(spinner.map_or(Beat::Paying, |seat| Beat::Reading { seat }));
        self.announce();
    }

    fn reveal_up_to(&mut self, end: usize) {
        let news = &self.events[self.revealed..end];
        if has_gimel(news) {
            self.shell.play(Sound::Fanfare);
            self.cloth.celebrate(true);
        }
        if self.state().is_some_and(|table| self.cloth.throw_coins(table, news)) {
            self.shell.play(Sound::Coins);
        }
        self.revealed = end;
    }

    /// Skips to the end of whatever is moving.
    pub(super) fn come_to_rest(&mut self) {
        if let Beat::Spinning { spin, events, .. } = &mut self.beat {
            self.pose = spin.pose(spin.duration());
            self.events = std::mem::take(events);
        }
        self.revealed = self.events.len();
        self.cloth.clear_air();
        self.begin_beat(Beat::Waiting);
    }

    /// Shows the last action of the record, as if it had been played a while ago.
    pub(super) fn recall(&mut self) {
        self.come_to_rest();
        let Some(record) = self.sitting.scene() else { return };
        self.events = record.last_step().map(|(_, events)| events).unwrap_or_default();
        self.revealed = self.events.len();
        let lying = record.actions().iter().rev().find_map(|action| match *action {
            Action::Spin { letter, .. } => Some(Pose::lying(letter)),
            _ => None,
        });
        self.pose = lying.unwrap_or(Pose::STANDING);
    }
}

fn has_gimel(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Spun { letter: Letter::Gimel, .. }))
}
