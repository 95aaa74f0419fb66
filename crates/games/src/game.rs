//! The one interface that all games share.

use std::error::Error;

/// A game in progress: a state that only checked actions can change.
///
/// A game is deterministic. Whatever chance produces (the deal, a letter spun, the order of
/// choices) is part of its setup or of an action.
///
/// ```
/// use std::convert::Infallible;
///
/// use games::{Game, Record};
///
/// /// Matches are taken from a heap, one to three at a time.
/// #[derive(Clone)]
/// struct Heap(u8);
///
/// #[derive(Debug, thiserror::Error)]
/// #[error("take one to three of the matches that are left")]
/// struct BadTake;
///
/// impl Game for Heap {
///     type Setup = u8;
///     type SetupError = Infallible;
///     type Action = u8;
///     type Refusal = BadTake;
///     type Event = ();
///     type Outcome = ();
///
///     fn start(&matches: &u8) -> Result<Self, Infallible> {
///         Ok(Self(matches))
///     }
///
///     fn apply(&mut self, take: &u8) -> Result<Vec<()>, BadTake> {
///         self.0 = self.0.checked_sub(*take).filter(|_| (1..=3).contains(take)).ok_or(BadTake)?;
///         Ok(Vec::new())
///     }
///
///     fn outcome(&self) -> Option<()> {
///         (self.0 == 0).then_some(())
///     }
/// }
///
/// assert!(Record::<Heap>::replay(5, [3, 2])?.state().outcome().is_some());
/// assert!(Record::<Heap>::replay(5, [3, 3]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game: Clone {
    /// Everything that is settled before the first action.
    type Setup: Clone;
    /// Why a setup cannot be played.
    type SetupError: Error;
    /// One step of play.
    type Action: Clone;
    /// Why an action is not allowed.
    type Refusal: Error;
    /// Something that an action caused, for logs and animations.
    type Event;
    /// How a game ended.
    type Outcome;

    /// Checks `setup` and returns the opening state.
    fn start(setup: &Self::Setup) -> Result<Self, Self::SetupError>;

    /// Plays `action` and says what happened, in order. A refusal leaves the state untouched.
    fn apply(&mut self, action: &Self::Action) -> Result<Vec<Self::Event>, Self::Refusal>;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Self::Outcome>;
}
