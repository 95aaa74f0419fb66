//! The time that a team has to think.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A countdown that can be stopped and saved. Moments are readings of the shell's clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Countdown {
    seconds: u16,
    /// What was left when it last stopped.
    left_ms: u64,
    paused: bool,
    #[serde(skip)]
    running_since: Option<Duration>,
}

impl Countdown {
    /// The lengths that can be chosen.
    pub(crate) const SECONDS: RangeInclusive<u16> = 5..=300;

    pub(crate) fn new(seconds: u16) -> Self {
        Self { seconds, left_ms: 1000 * u64::from(seconds), paused: false, running_since: None }
    }

    pub(crate) fn is_valid(&self) -> bool {
        Self::SECONDS.contains(&self.seconds) && self.left_ms <= Self::new(self.seconds).left_ms
    }

    pub(crate) fn seconds(&self) -> u16 {
        self.seconds
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub(crate) fn reset(&mut self) {
        *self = Self::new(self.seconds);
    }

    pub(crate) fn toggle_pause(&mut self) {
        self.paused = !self.paused;
    }

    /// Lets it run from `now` if `wanted` and not paused, and otherwise stops it there.
    pub(crate) fn run(&mut self, wanted: bool, now: Duration) {
        self.left_ms = self.left_ms(now);
        self.running_since = (wanted && !self.paused).then_some(now);
    }

    /// The number on the screen, which is 0 only when the time is up.
    pub(crate) fn seconds_left(&self, now: Duration) -> u64 {
        self.left_ms(now).div_ceil(1000)
    }

    /// How long until that number changes.
    pub(crate) fn next_tick(&self, now: Duration) -> Duration {
        Duration::from_millis(self.left_ms(now).saturating_sub(1) % 1000 + 1)
    }

    fn left_ms(&self, now: Duration) -> u64 {
        let spent = self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since));
        self.left_ms.saturating_sub(spent.as_millis() as u64)
    }
}
