//! What the Quiz Board room stores: boards and banks, the choices of the set-up, games with their
//! pupils, and a study.

mod choices;
mod countdown;
mod draft;
mod listing;
mod notes;
mod register;
mod saves;

use rand::RngExt;

pub(super) use choices::{Choices, HouseRules};
pub(super) use countdown::Countdown;
pub(super) use draft::{Draft, DraftQuestion, Edit, Spot};
pub(super) use listing::{BoardId, Content, Listing};
pub(super) use notes::{GameNotes, StudyNotes};
pub(super) use register::{Ballot, NameRefusal, Pupil, Register, key};
pub(super) use saves::{GameId, LastGame};

use crate::shell::Shell;

/// A name for a new file, which sorts after all earlier ones.
fn fresh_name(shell: &Shell) -> String {
    let time = shell.date().to_utc().format("%Y%m%d-%H%M%S%3f");
    format!("{time}-{:08x}", shell.rng().random::<u32>())
}
