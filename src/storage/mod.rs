//! Stored data: versioned JSON documents and plain text, written so that nothing is ever lost.

mod autosave;
mod files;
mod kept;
mod store;

pub(crate) use autosave::{Autosave, Notes};
pub(crate) use kept::Kept;
pub(crate) use store::{Document, Store, Trouble};
