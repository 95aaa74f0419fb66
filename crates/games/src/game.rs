//! The one interface that all games share.

use std::error::Error;

/// A game in progress: a state that only checked actions can change.
///
/// A game is deterministic. Whatever chance produces (the deal, a letter spun, the order of
/// choices) is part of its setup or of an action.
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
