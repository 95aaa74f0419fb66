//! The app's sounds: synthesised when they are asked for, and played off the UI thread.

#[cfg(not(target_os = "linux"))]
mod cpal_output;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse_output;
mod recipes;
mod speaker;
mod track;

#[cfg(not(target_os = "linux"))]
use cpal_output::CpalOutput as SystemOutput;
#[cfg(target_os = "linux")]
use pulse_output::PulseOutput as SystemOutput;
pub(crate) use speaker::Speaker;

/// A short sound that a game can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// The top spins, for about two seconds.
    Whirr,
    /// The top falls on its side.
    Topple,
    /// Coins change hands.
    Coins,
    /// One card is laid down.
    Card,
    /// Several cards are dealt, drawn or swept up.
    Shuffle,
    /// One of the countdown's last seconds.
    Tick,
    /// The countdown reaches zero.
    TimeUp,
    /// A right answer.
    Right,
    /// A wrong answer.
    Wrong,
    /// A Gimel, or a game won.
    Fanfare,
}
