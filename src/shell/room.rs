//! What the shell asks of a game's screens.

use std::io;

use slint::SharedString;

use crate::platform::PickedFile;

/// How the user comes into a room.
pub enum Entry {
    /// To the room's first page.
    Menu,
    /// Straight to the game in progress, or to the first page if there is none.
    Continue,
    /// With a file, or the reason why it could not be read. Only Quiz Board has a use for one.
    File(io::Result<PickedFile>),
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

    /// Another window may have stored something. If it has played on in the game on screen, shows
    /// that game and says so.
    fn catch_up(&mut self);

    /// Fills the current page from the room's state, as after a change of language.
    fn refresh(&mut self);
}
