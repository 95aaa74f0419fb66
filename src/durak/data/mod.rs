//! What the Durak room stores: the game in progress, past games, logs, statistics and preferences.

mod archive;
mod log;
mod notes;
mod preferences;
mod saved_game;
mod statistics;

pub(super) use archive::PastGame;
pub(super) use notes::{GameNotes, Start, Verdict};
pub(super) use preferences::{Options, Preferences, Speed};
pub(super) use saved_game::{SavedGame, must_pass};
pub(super) use statistics::{Statistics, Tally};
