//! Stored data: versioned JSON documents and plain text, written so that nothing is ever lost.
//!
//! `writer` gets bytes to the disk, `store` gives them meaning, and `Stored` and `Autosave` hold one
//! document each. Versions and migrations are in [`parlor_jobs::document`].

mod autosave;
mod store;
mod stored;
mod writer;

pub(crate) use autosave::{Autosave, Lag, Notes, Saved};
pub(crate) use parlor_jobs::document::{Document, Migration, Unusable};
pub(crate) use store::{Revision, Store};
pub(crate) use stored::Stored;
pub(crate) use writer::{News, Trouble};
