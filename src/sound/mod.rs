//! The app's sounds, synthesised when they are asked for.

mod recipes;
mod track;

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
