//! The game in progress, and everything that follows from it on disk.
//!
//! The save is the one truth, and is written first. The log, the statistics and the archive are then
//! brought into line with it by steps that can be repeated, and are repeated whenever a save is
//! opened. So a game counts once and its log is right, wherever the app was killed.

use std::rc::Rc;

use chrono::{DateTime, FixedOffset};
use games::Record;
use games::durak::{Durak, Event, Move, Position, Refusal};

use super::notes::Undo;
use super::{GameNotes, PastGame, Start, Statistics, Verdict, log};
use crate::durak::YOU;
use crate::storage::{Autosave, Store, Stored};

pub(crate) struct SavedGame {
    store: Rc<Store>,
    statistics: Stored<Statistics>,
    save: Option<Autosave<GameNotes>>,
}

/// Whether the seat to move has nothing to add, and so nothing to decide.
pub(crate) fn must_pass(position: &Position) -> bool {
    position.legal_moves() == [Move::Pass]
}

impl SavedGame {
    /// Reads nothing until [`SavedGame::catch_up`].
    pub(crate) fn new(store: &Rc<Store>, statistics: Stored<Statistics>) -> Self {
        Self { store: Rc::clone(store), statistics, save: None }
    }

    /// Takes over the save on disk if it is ahead, as after a start or a move in another window, and
    /// says whether it was.
    pub(crate) fn catch_up(&mut self) -> bool {
        if self.save.as_ref().is_some_and(|save| !save.is_behind()) {
            return false;
        }
        let Some(save) = Autosave::resume(&self.store) else { return false };
        self.save = Some(save);
        self.settle();
        true
    }

    pub(crate) fn record(&self) -> Option<&Record<Durak>> {
        self.save.as_ref().map(Autosave::record)
    }

    pub(crate) fn notes(&self) -> Option<&GameNotes> {
        self.save.as_ref().map(Autosave::notes)
    }

    /// The game, while there are moves left to play in it.
    pub(crate) fn in_progress(&self) -> Option<&Durak> {
        let save = self.save.as_ref()?;
        Some(save.state()).filter(|game| !save.notes().is_closed(game))
    }

    /// The game, once there are none.
    pub(crate) fn finished(&self) -> Option<PastGame> {
        let save = self.save.as_ref().filter(|_| self.in_progress().is_none())?;
        Some(PastGame { notes: save.notes().clone(), record: save.record().clone() })
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.save.as_ref().and_then(|save| save.notes().verdict(save.state()))
    }

    /// Whether leaving now would count as a loss.
    pub(crate) fn is_at_stake(&self) -> bool {
        self.verdict().is_none() && self.notes().is_some_and(GameNotes::counts)
    }

    /// Begins a game, leaving any that is in progress.
    pub(crate) fn start(&mut self, start: Start, seed: u64, now: DateTime<FixedOffset>) {
        self.catch_up();
        self.leave();
        let notes = GameNotes::new(&start, self.statistics.get().name(), seed, now);
        self.save = Some(Autosave::start(&self.store, start.record, notes));
        self.settle();
    }

    pub(crate) fn play(&mut self, mv: Move) -> Result<Vec<Event>, Refusal> {
        self.change(|record, _| record.apply(mv)).unwrap_or(Err(Refusal::Over))
    }

    /// The number of moves before the player's last decision, while the result is open.
    pub(crate) fn undo_point(&self) -> Option<usize> {
        let save = self.save.as_ref().filter(|_| self.verdict().is_none())?;
        let record = save.record();
        let later = record.history().map(|(_, game)| *game.position());
        let positions = std::iter::once(*record.opening().position()).chain(later);
        positions
            .take(record.actions().len())
            .enumerate()
            .skip(save.notes().played_on.as_ref().map_or(0, |from| from.moves))
            .filter(|(_, position)| position.to_move() == Some(YOU) && !must_pass(position))
            .last()
            .map(|(moves, _)| moves)
    }

    /// Takes back the player's last decision and all that followed.
    pub(crate) fn undo(&mut self) {
        let Some(kept) = self.undo_point() else { return };
        self.change(|record, notes| {
            notes.undos.push(Undo { kept, moves: record.rewind(kept) });
            notes.helped = true;
        });
    }

    pub(crate) fn note_hint(&mut self) {
        self.change(|_, notes| notes.helped = true);
    }

    /// Ends the game where it stands. Unless the player is out, that is giving up.
    pub(crate) fn leave(&mut self) {
        self.change(|_, notes| notes.left = true);
    }

    /// Plays the rest of the game's moves at once.
    pub(crate) fn play_out(&mut self, moves: &[Move]) {
        self.change(|record, _| moves.iter().all(|&mv| record.apply(mv).is_ok()));
    }

    /// Changes a game in progress. A finished one never changes.
    fn change<R>(
        &mut self,
        change: impl FnOnce(&mut Record<Durak>, &mut GameNotes) -> R,
    ) -> Option<R> {
        self.in_progress()?;
        let result = self.save.as_mut()?.change(change);
        self.settle();
        Some(result)
    }

    /// Brings the other files into line, once it is known that no other window has saved first.
    fn settle(&self) {
        let Some(save) = &self.save else { return };
        let (store, statistics) = (Rc::clone(&self.store), self.statistics.clone());
        let game = PastGame { notes: save.notes().clone(), record: save.record().clone() };
        save.when_saved(move || {
            let PastGame { notes, record } = &game;
            store.extend_text(&log::file(&notes.id), &log::text(notes, record));
            if let Some(verdict) = notes.verdict(record.state())
                && notes.counts()
                && !statistics.get().has_counted(&notes.id)
            {
                let (id, level, helped) = (notes.id.clone(), notes.level, notes.helped);
                statistics.change(move |all| all.count(&id, level, verdict, helped));
            }
            if notes.is_closed(record.state()) {
                game.keep(&store);
            }
        });
    }
}
