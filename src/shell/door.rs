//! How the shell comes to know the rooms, none of which it imports.

use std::cell::RefCell;
use std::rc::Rc;

use slint::SharedString;

use super::{AnyRoom, Dialect, Shell};
use crate::ui::{HomeAdapter, Screen};

type Connect = fn(&Rc<Shell>) -> Rc<RefCell<dyn AnyRoom>>;

/// The rooms of an app.
pub trait Rooms: 'static {
    /// The way into each.
    const DOORS: &[Door];
    /// The one that gets a file which is dropped or named on the command line.
    const TAKES_FILES: Screen;
    /// The most bytes that such a file can have.
    const LARGEST_FILE: usize;
}

/// The way into one room.
pub struct Door {
    pub(super) screen: Screen,
    pub(super) connect: Connect,
    /// Puts the line about the room's game in progress on its tile.
    pub(super) show_progress: fn(&HomeAdapter, SharedString),
    /// What is spoken at its game between devices, if it can be joined.
    pub(super) dialect: Option<Dialect>,
}

impl Door {
    pub(crate) const fn new(
        screen: Screen,
        connect: Connect,
        show_progress: fn(&HomeAdapter, SharedString),
    ) -> Self {
        Self { screen, connect, show_progress, dialect: None }
    }

    pub(crate) const fn for_guests(self, dialect: Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }
}
