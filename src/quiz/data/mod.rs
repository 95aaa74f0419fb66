//! What the Quiz Board room stores: boards and banks, the choices of the set-up, a game and a study.

mod choices;
mod countdown;
mod draft;
mod listing;
mod notes;

pub(super) use choices::{Choices, HouseRules};
pub(super) use countdown::Countdown;
pub(super) use draft::{Draft, DraftQuestion, Edit, Spot};
pub(super) use listing::{BoardId, Content, Listing};
pub(super) use notes::{GameNotes, StudyNotes};
