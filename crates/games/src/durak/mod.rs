//! Durak: throw-in, with transfers as an option, for two to seven seats or two teams.
//!
//! ```
//! use games::Game;
//! use games::durak::{Durak, Level, Player, Rules, Setup};
//!
//! let mut game = Durak::start(&Setup::numbered(Rules::default(), 1, None)?)?;
//! while let Some(view) = game.view() {
//!     game.apply(&Level::Easy.choose(&view, 0))?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ai;
mod game;
mod legal;
mod moves;
mod position;
mod rules;
mod scene;
mod setup;
mod trace;
mod view;

#[doc(hidden)]
pub use ai::Trainer;
pub use ai::{
    Analysis, Hint, Judgement, Level, ParseLevelError, Player, Puzzle, Reason, Solution, analyse,
    hint, judge, last_slip, solve,
};
pub use game::{Durak, Event, Pair};
pub use legal::Refusal;
pub use moves::{Move, ParseMoveError};
pub use position::{Outcome, Phase, Position, Seat};
pub use rules::{DeckSize, HAND_SIZE, Rules};
pub use scene::Scene;
pub use setup::{Setup, SetupError};
pub use view::View;
