//! Quiz Board: teams take turns at a board of multiple-choice questions, or one student works
//! through it alone. This is a thin layer over [`contest`](crate::contest), which also has open
//! questions and Show rules.
//!
//! ```
//! use games::Record;
//! use games::quiz::{Action, Quiz, Setup, ShuffledBoard, Tile};
//! use questions::{Board, Question, Topic};
//!
//! let sums = Topic::new("Sums", vec![Some(Question::new("2 + 2?", ["3", "4"], 1)?)]);
//! let board = ShuffledBoard::new(Board::new("Maths", vec![100], vec![sums])?, &mut rand::rng());
//! let tile = Tile { column: 0, row: 0 };
//! let right = board.card(tile).unwrap().answer();
//!
//! let mut game = Record::<Quiz>::new(Setup::new(board, ["Red", "Blue"]))?;
//! for action in [Action::Pick(tile), Action::Pass, Action::Answer(right)] {
//!     game.apply(action)?;
//! }
//! assert_eq!(game.state().scores(), [0, 100]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod game;
mod play;
mod study;

pub use board::{Card, ShuffledBoard};
pub use game::{Event, Phase, Quiz, Setup};
pub use play::Play;
pub use study::{Attempt, Study};

pub use crate::contest::{
    Action, Outcome, Refusal, SetupError, StudyAction, StudyOutcome, Tile, Verdict,
};
