//! Multiple-choice questions, the boards they are played on, and the files they come from.
//! This crate knows no game and no user interface.

mod bank;
mod board;
mod layout;
mod order;
mod parts;
mod question;
mod words;

pub use bank::{Bank, Deal, EmptyBank};
pub use board::{Board, BoardError, Topic};
pub use parts::{TextPart, text_parts};
pub use question::{Question, QuestionError};
