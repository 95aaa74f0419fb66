//! What the Quiz Board room stores.

mod countdown;
mod draft;
mod listing;

pub(super) use countdown::Countdown;
pub(super) use draft::{Draft, DraftQuestion, Edit};
pub(super) use listing::{BoardId, Content, Listing};
