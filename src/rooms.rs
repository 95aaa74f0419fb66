//! Puts the rooms into the shell. No other file names more than one of them.

use crate::shell::{self, Door, Rooms};
use crate::ui::Screen;
use crate::{dreidel, durak, quiz};

/// The running app.
pub type App = shell::App<AllRooms>;

/// Parlor's games.
pub struct AllRooms;

impl Rooms for AllRooms {
    const DOORS: &[Door] = &[
        Door::new(Screen::Dreidel, dreidel::connect, |home, line| home.set_dreidel(line))
            .for_guests(dreidel::DIALECT),
        Door::new(Screen::Durak, durak::connect, |home, line| home.set_durak(line))
            .for_guests(durak::DIALECT),
        Door::new(Screen::Quiz, quiz::connect, |home, line| home.set_quiz(line))
            .for_guests(quiz::DIALECT),
    ];
    const TAKES_FILES: Screen = Screen::Quiz;
    const LARGEST_FILE: usize = questions::MAX_ILLUSTRATED_BYTES;
}
