//! What the shell asks of a game's screens.

use std::path::PathBuf;

use slint::SharedString;

/// How the user comes into a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// To the room's first page.
    Menu,
    /// Straight to the game in progress, or to the first page if there is none.
    Continue,
    /// With a file from the command line. Only Quiz Board has a use for one.
    File(PathBuf),
}

/// One game's part of the app: it turns state into Slint models, and callbacks into actions.
pub(crate) trait Room {
    /// The user comes in. [`Room::set_active`] follows.
    fn enter(&mut self, entry: Entry);

    /// Goes back one step, closing a sheet first. `false` means that there is no step left in this
    /// room, and the shell goes Home.
    fn back(&mut self) -> bool;

    /// The room is active while it is on screen and the app is in the foreground. While it is not,
    /// none of its clocks run.
    fn set_active(&mut self, active: bool);

    /// A line for Home about the game in progress, if there is one.
    fn game_in_progress(&self) -> Option<SharedString>;

    /// Fills the current page from the room's state, as after a change of language.
    fn refresh(&mut self);
}
