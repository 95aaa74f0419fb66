//! The layouts that the user has set, for the next file with the same headings.

use questions::{Layout, TablePreview};
use serde::{Deserialize, Serialize};

use crate::storage::{Document, Store};

const FILE: &str = "quiz/layouts.json";
/// Beyond this many, the oldest is forgotten.
const MOST: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Remembered {
    /// The oldest first.
    layouts: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    headings: String,
    layout: Layout,
}

impl Document for Remembered {}

pub(super) fn load(store: &Store) -> Remembered {
    store.load(FILE).unwrap_or_default()
}

/// Remembers how each of `tables` was read, if it has headings to know it by.
pub(super) fn add<'a>(store: &Store, tables: impl Iterator<Item = &'a TablePreview>) {
    let entry = |table: &TablePreview| {
        Some(Entry { headings: table.fingerprint.clone()?, layout: table.layout_to_remember()? })
    };
    let new: Vec<Entry> = tables.filter_map(entry).collect();
    if new.is_empty() {
        return;
    }
    let (stored, revision) = store.open::<Remembered>(FILE);
    store.update(
        FILE,
        &revision,
        &mut stored.unwrap_or_default(),
        move |Remembered { layouts }| {
            layouts.retain(|old| new.iter().all(|entry| entry.headings != old.headings));
            layouts.extend(new.iter().cloned());
            layouts.drain(..layouts.len().saturating_sub(MOST));
        },
    );
}

impl Remembered {
    pub(super) fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.layouts.iter().map(|entry| &entry.layout)
    }

    pub(super) fn knows(&self, table: &TablePreview) -> bool {
        self.layouts.iter().any(|entry| table.fingerprint.as_ref() == Some(&entry.headings))
    }
}
