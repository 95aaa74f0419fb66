//! Time that passes only while a game is being played.

use std::time::Duration;

/// It begins stopped. Moments are readings of the shell's clock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stopwatch {
    banked: Duration,
    running_since: Option<Duration>,
}

impl Stopwatch {
    pub(crate) fn at(reading: Duration) -> Self {
        Self { banked: reading, running_since: None }
    }

    pub(crate) fn read(&self, now: Duration) -> Duration {
        self.banked + now.saturating_sub(self.running_since.unwrap_or(now))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Lets it run from `now`, or stops it there.
    pub(crate) fn run(&mut self, run: bool, now: Duration) {
        *self = Self { banked: self.read(now), running_since: run.then_some(now) };
    }
}
