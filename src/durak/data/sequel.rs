//! Everything that follows on disk from the saved game.
//!
//! The save is the one truth, and is written first. The log, the statistics and the archive are then
//! brought into line with it by steps that can be repeated, and are repeated whenever a save is
//! opened. So a game counts once and its log is right, wherever the app was killed.

use super::outcome::{Ending, Outcome};
use super::{Puzzles, SavedGame, Score, Slot, Statistics, archive, log};
use crate::storage::{Store, Stored};

/// Where the results of games are kept.
#[derive(Clone)]
pub(crate) struct Records {
    pub(crate) statistics: Stored<Statistics>,
    pub(crate) puzzles: Stored<Puzzles>,
}

pub(crate) fn settle(store: &Store, records: &Records, game: &SavedGame) {
    let (notes, state) = (&game.notes, game.record.state());
    if notes.exercise.is_some() {
        if notes.score(state) == Some(Score::Win) {
            let notes = notes.clone();
            records.puzzles.change(move |puzzles| puzzles.solve(&notes));
        }
        return;
    }
    // A log shows every hand, which the host of other people must not see before they do.
    if notes.company.is_none() || notes.is_closed(state) {
        store.extend_text(&log::file(&notes.id), &log::text(game));
    }
    let statistics = &records.statistics;
    if let Some(outcome) =
        Outcome::of(notes, state).filter(|o| !statistics.get().has_counted(&o.id))
    {
        statistics.change(move |all| all.count(&outcome));
    }
    if let Some(ending) = Ending::of(notes, state).filter(|e| !statistics.get().has_counted(&e.id))
    {
        statistics.change(move |all| all.count_ending(&ending));
    }
    if notes.is_closed(state) {
        archive::add(store, game);
    }
}

/// The same for a game that ended at another device's table. This device's own save is still there, and
/// will be settled again.
pub(crate) fn settle_visit(store: &Store, records: &Records, game: &SavedGame) {
    if let Some(SavedGame { notes, .. }) = store.load(Slot::Game.file()) {
        records.statistics.change(move |all| all.keep_ids_of(&notes.id));
    }
    settle(store, records, game);
}
