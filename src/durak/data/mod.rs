//! What the Durak room stores: the game in progress, past games, logs, statistics and preferences.

pub(super) mod archive;
mod company;
pub(super) mod log;
mod notes;
mod preferences;
mod sequel;
mod statistics;

pub(super) use company::{Company, Person};
pub(super) use notes::{GameNotes, SavedGame, Score, Start};
pub(super) use preferences::{Options, Preferences, Speed};
pub(super) use sequel::settle;
pub(super) use statistics::{LONGEST_NAME, Statistics, Tally};
