//! Quiz Board: teams take turns at a board of multiple-choice questions, or one student works
//! through it alone.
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
mod scene;
mod study;

pub use board::{Card, ShuffledBoard, Tile};
pub use game::{Action, Event, Outcome, Phase, Quiz, Refusal, Setup, SetupError};
pub use play::{Play, Verdict};
pub use scene::{Scene, ShownCard, StudyScene};
pub use study::{Attempt, Study, StudyAction, StudyOutcome};
