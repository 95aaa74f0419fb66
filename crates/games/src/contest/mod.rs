//! Quiz Board in full: open and multiple-choice questions, under Review rules or Show rules, or
//! studied alone. [`quiz`](crate::quiz) is the plainer way to a multiple-choice review.
//!
//! ```
//! use games::Record;
//! use games::contest::{Action, Contest, Round, Setup, ShowRules, Tile};
//! use questions::{MixedBoard, MixedTopic, OpenQuestion};
//!
//! let question = OpenQuestion::new("Which planet is red?", "Mars")?;
//! let space = MixedTopic::new("Space", vec![Some(question.into())]);
//! let board = Round::in_order(MixedBoard::new("Science", vec![100], vec![space])?);
//! let mut setup = Setup::new(board, ["Red", "Blue"]);
//! setup.show = Some(ShowRules::default());
//!
//! // Blue buzzes first and is wrong, and Red steals the question.
//! let mut game = Record::<Contest>::new(setup)?;
//! game.apply(Action::Pick(Tile { column: 0, row: 0 }))?;
//! game.apply(Action::OpenBuzzers)?;
//! for action in [Action::Buzz(1), Action::Judge(false), Action::Buzz(0), Action::Judge(true)] {
//!     game.apply(action)?;
//! }
//! assert_eq!(game.state().scores(), [100, -100]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod drill;
mod game;
mod play;
mod round;
mod scene;
mod setup;

pub use action::{Action, Refusal};
pub use drill::{Drill, Recall, StudyAction, StudyOutcome};
pub use game::{Contest, Outcome, Phase};
pub use play::{Play, Try, Verdict};
pub use round::{Card, Round, Spot, Tile};
pub use scene::{DrillScene, Scene, ShownCard};
pub use setup::{Setup, SetupError, ShowRules};
