//! Finished games, a file each, so that however many there are only those on screen are read.

use serde::{Deserialize, Serialize};

use super::SavedGame;
use crate::storage::{Document, Migration, Revision, Store};

const FOLDER: &str = "durak/games";

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct PastGame(SavedGame);

impl Document for PastGame {
    const MIGRATIONS: &[Migration] = SavedGame::MIGRATIONS;

    fn is_consistent(&self) -> bool {
        self.0.is_consistent() && self.0.notes.is_closed(self.0.record.state())
    }
}

pub(crate) fn file(id: &str) -> String {
    format!("{FOLDER}/{id}.json")
}

/// The files of all past games, the latest first.
pub(crate) fn files(store: &Store) -> Vec<String> {
    store.list(FOLDER, "json").into_iter().rev().collect()
}

/// The games whose files have been set aside, by the names that those had.
pub(crate) fn set_aside(store: &Store) -> impl Iterator<Item = String> {
    let original = |name: String| Some(name.rsplit_once(".kept-")?.0.to_owned());
    store.names_under(FOLDER).into_iter().filter_map(original)
}

pub(crate) fn load(store: &Store, file: &str) -> Option<SavedGame> {
    store.load(file).map(|PastGame(game)| game)
}

/// Adds a game, unless it is there.
pub(super) fn add(store: &Store, game: &SavedGame) {
    store.save(&file(&game.notes.id), &Revision::default(), &PastGame(game.clone()));
}
