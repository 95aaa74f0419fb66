//! Finished games, a file each, so that however many there are only those on screen are read.

use games::Record;
use games::durak::Durak;
use parlor_jobs::document::Migration;
use serde::{Deserialize, Serialize};

use super::{GameNotes, log};
use crate::storage::{Document, Notes, Revision, Store};

const FOLDER: &str = "durak/games";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PastGame {
    pub(crate) notes: GameNotes,
    pub(crate) record: Record<Durak>,
}

impl Document for PastGame {
    const MIGRATIONS: &[Migration] = GameNotes::MIGRATIONS;

    fn is_consistent(&self) -> bool {
        self.notes.fit(&self.record) && self.notes.is_closed(self.record.state())
    }
}

impl PastGame {
    /// The files of all past games, the latest first.
    pub(crate) fn files(store: &Store) -> Vec<String> {
        let mut files = store.list(FOLDER, "json");
        files.reverse();
        files
    }

    /// Adds the game to the archive, unless it is there.
    pub(super) fn keep(&self, store: &Store) {
        let file = format!("{FOLDER}/{}.json", self.notes.id);
        store.save(&file, &Revision::default(), self);
    }

    pub(crate) fn log(&self) -> String {
        log::text(&self.notes, &self.record)
    }
}
