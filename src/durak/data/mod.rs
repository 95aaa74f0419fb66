//! What the Durak room stores: the games in progress, past games, logs, statistics, puzzles and
//! preferences.

pub(super) mod archive;
mod company;
pub(super) mod log;
mod notes;
mod outcome;
mod preferences;
mod puzzles;
pub(super) mod rating;
mod sequel;
mod series;
mod statistics;

pub(super) use company::{Company, Person};
pub(super) use notes::{Exercise, GameNotes, SavedGame, Score, Slot, Start};
pub(super) use preferences::{Options, Preferences, Speed};
pub(super) use puzzles::{Puzzles, Solved};
pub(super) use sequel::{Records, settle, settle_visit};
pub(super) use series::Match;
pub(super) use statistics::{LONGEST_NAME, Statistics, Tally};
