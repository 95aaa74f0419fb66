//! What the Dreidel room stores: the game in progress, and the choices of the set-up.

mod choices;
pub(super) mod names;
mod notes;

pub(super) use choices::{Choices, fitted};
pub(super) use notes::{GameNotes, SavedGame};
