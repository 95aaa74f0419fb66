//! Finished games, a file each, so that however many there are only those on screen are read.

use games::Record;
use games::durak::Durak;
use serde::{Deserialize, Serialize};

use super::{GameNotes, log};
use crate::storage::{Document, Notes, Store};

const FOLDER: &str = "durak/games";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PastGame {
    pub(crate) notes: GameNotes,
    pub(crate) record: Record<Durak>,
}

impl Document for PastGame {
    const VERSION: u32 = GameNotes::VERSION;

    fn is_sound(&self) -> bool {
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
        if store.load::<Self>(&file).is_none() {
            store.save(&file, self);
        }
    }

    pub(crate) fn log(&self) -> String {
        log::text(&self.notes, &self.record)
    }
}
