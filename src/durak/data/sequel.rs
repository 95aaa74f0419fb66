//! Everything that follows on disk from the saved game.
//!
//! The save is the one truth, and is written first. The log, the statistics and the archive are then
//! brought into line with it by steps that can be repeated, and are repeated whenever a save is
//! opened. So a game counts once and its log is right, wherever the app was killed.

use super::{SavedGame, Statistics, archive, log};
use crate::storage::{Store, Stored};

pub(crate) fn settle(store: &Store, statistics: &Stored<Statistics>, game: &SavedGame) {
    let SavedGame { notes, record } = game;
    // A log shows every hand, which the host of other people must not see before they do.
    if notes.company.is_none() || notes.is_closed(record.state()) {
        store.extend_text(&log::file(&notes.id), &log::text(game));
    }
    if let Some(score) = notes.score(record.state())
        && notes.counts(record.state())
        && !statistics.get().has_counted(&notes.id)
    {
        let (id, helped) = (notes.id.clone(), notes.helped);
        let level = notes.company.is_none().then_some(notes.level);
        statistics.change(move |all| all.count(&id, level, score, helped));
    }
    if notes.is_closed(record.state()) {
        archive::add(store, game);
    }
}
