//! A game with people and computers in its seats: the one way in for an action, and the one way
//! out for what each seat may know.
//!
//! ```
//! use games::Record;
//! use games::durak::{Durak, Level, Player, Rules, Setup};
//! use games::session::{Occupant, Rejection, Seat, Session};
//!
//! let record = Record::<Durak>::new(Setup::numbered(Rules::default(), 1, Some(0))?)?;
//! let mut session = Session::new(record);
//! session.seat(1, Occupant::Computer);
//!
//! // A person leads, by what their seat can see. A second tap on the card comes too late.
//! let you = Seat::Player(0);
//! let view = session.view(you);
//! let lead = view.scene.position().legal_moves()[0];
//! session.submit(you, view.revision, lead)?;
//! assert_eq!(session.submit(you, view.revision, lead), Err(Rejection::Stale));
//!
//! // The computer answers in the same way.
//! let computer = Seat::Player(session.computer_to_move().unwrap());
//! let view = session.view(computer);
//! let answer = Level::Easy.choose(&view.scene.stand_in().state().view().unwrap(), 0);
//! session.submit(computer, view.revision, answer)?;
//!
//! // Undo goes back to the person's last decision.
//! assert_eq!(session.undo(you, session.revision())?, [lead, answer]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authority;
mod seat;
mod seated;
mod view;

pub use authority::{Rejection, Session};
pub use seat::{Occupant, Seat};
pub use seated::Seated;
pub use view::{Revision, View, Viewer};
