//! The rules of Parlor's three games, and their computer players.
//!
//! Every game implements [`Game`], and a [`Record`] gives each of them undo, saving and replay.
//! A [`Session`](session::Session) seats people and computers at a record, and tells each seat what
//! it may know.
//!
//! Nothing here has a clock, a file or a thread: time and randomness are handed in, so any game can
//! be played again exactly.

pub mod contest;
pub mod dreidel;
pub mod durak;
mod game;
pub mod quiz;
mod record;
pub mod session;

pub use game::Game;
pub use record::{Record, ReplayError};
