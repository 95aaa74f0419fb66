//! The app, as a platform starts and steers it.

use std::io;
use std::rc::Rc;

use slint::{LogicalSize, PlatformError};

use super::{PickedFile, Platform};
use crate::ui::{AppWindow, Screen};

/// The running app. Dropping it closes everything; another can then be started in the same process.
pub trait Program: 'static {
    /// Makes the window, on Home, without showing it.
    fn start(platform: Rc<dyn Platform>) -> Result<Self, PlatformError>
    where
        Self: Sized;

    /// The window.
    fn window(&self) -> &AppWindow;

    /// Goes to a screen. A game opens where it was left.
    fn resume(&self, screen: Screen);

    /// Takes a file that was dropped, pasted or named on the command line.
    fn offer(&self, file: io::Result<PickedFile>);

    /// The limit to which a file is read for [`Self::offer`].
    fn largest_offer(&self) -> usize;

    /// Stops the games' clocks while the app is in the background, and starts them again.
    fn set_foreground(&self, foreground: bool);

    /// Takes up whatever another window has stored meanwhile.
    fn catch_up(&self);

    /// Stores the clocks and waits for the disk, because the process may be about to end.
    fn put_away(&self);

    /// The size that [`Self::remember_size`] stored last.
    fn remembered_size(&self) -> Option<LogicalSize>;

    /// Stores a window size for the next start.
    fn remember_size(&self, size: LogicalSize);
}
