//! What the Dreidel room stores: the game in progress, the choices of the set-up, and the games played.

pub(super) mod calendar;
mod choices;
mod chronicle;
pub(super) mod names;
mod notes;
mod season;

pub(super) use choices::{Choices, fitted};
pub(super) use chronicle::Chronicle;
pub(super) use notes::{GameNotes, SavedGame};
pub(super) use season::{Season, Tally};
