//! Dreidel, the Chanukah game: the top, the table it is played at, and simulations of it.
//!
//! ```
//! use games::Game;
//! use games::dreidel::{Action, Ending, Letter, Player, Setup, Table};
//!
//! let players = vec![Player::new("Ana", 0), Player::new("Ben", 1)];
//! let mut table = Table::start(&Setup::new(players, 10, Ending::LastToken))?;
//!
//! // Ana wins the spin-off, then takes the pot, and both ante again.
//! for letter in [Letter::Nun, Letter::Shin, Letter::Gimel] {
//!     table.apply(&Action::Spin { letter, at: 0 })?;
//! }
//! assert_eq!(table.seats()[0].tokens(), 10);
//! assert_eq!(table.seats()[1].tokens(), 8);
//! assert_eq!(table.pot(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod seat;
mod seated;
mod setup;
mod simulation;
mod spin_off;
mod stakes;
mod table;
mod top;

pub use action::{Action, Event, Finish, Outcome, Refusal, Standing};
pub use seat::Seat;
pub use setup::{Elimination, Ending, HouseRules, Player, Setup, SetupError};
pub use simulation::{Simulation, Trial};
pub use stakes::{Rise, Stakes};
pub use table::Table;
pub use top::{Dreidel, Letter};
