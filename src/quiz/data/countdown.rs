//! The time that a team has to think.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A countdown as it stood when it last stopped.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Countdown {
    seconds: u16,
    left_ms: u64,
    pub(crate) paused: bool,
}

impl Countdown {
    /// The lengths that can be chosen.
    pub(crate) const SECONDS: RangeInclusive<u16> = 5..=300;

    pub(crate) fn new(seconds: u16) -> Self {
        Self { seconds, left_ms: 1000 * u64::from(seconds), paused: false }
    }

    pub(crate) fn is_valid(self) -> bool {
        Self::SECONDS.contains(&self.seconds) && self.left_ms <= Self::new(self.seconds).left_ms
    }

    pub(crate) fn seconds(self) -> u16 {
        self.seconds
    }

    pub(crate) fn spent(self) -> Duration {
        Duration::from_millis(Self::new(self.seconds).left_ms - self.left_ms)
    }

    /// As it stands once `spent` has passed from its beginning.
    pub(crate) fn after(self, spent: Duration) -> Self {
        let left = Duration::from_secs(self.seconds.into()).saturating_sub(spent);
        Self { left_ms: left.as_millis() as u64, ..self }
    }

    /// The number on the screen, which is 0 only when the time is up.
    pub(crate) fn seconds_left(self) -> u64 {
        self.left_ms.div_ceil(1000)
    }

    /// No more than a screen shows of it.
    pub(crate) fn in_whole_seconds(self) -> Self {
        Self { left_ms: 1000 * self.seconds_left(), ..self }
    }

    /// How long until that number changes.
    pub(crate) fn next_tick(self) -> Duration {
        Duration::from_millis(self.left_ms.saturating_sub(1) % 1000 + 1)
    }
}
