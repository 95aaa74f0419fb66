//! Where in a room the user is, and the way back from there.

use std::rc::Rc;

use super::{Handle, Room, Shell};

/// The pages that are open over a room's first, and the sheets over the top one. [`Room`] moves on it.
pub(crate) struct Trail<R: Room> {
    pub(super) shell: Rc<Shell>,
    pub(super) room: Handle<R>,
    pub(super) pages: Vec<R::Page>,
    pub(super) sheets: Vec<R::Sheet>,
    /// The page and the sheet that were shown last.
    pub(super) shown: (R::Page, R::Sheet),
    pub(super) is_active: bool,
}

impl<R: Room> Trail<R> {
    pub(crate) fn new(shell: &Rc<Shell>, room: &Handle<R>) -> Self {
        let (shell, room) = (Rc::clone(shell), room.clone());
        let (pages, sheets, shown) = Default::default();
        Self { shell, room, pages, sheets, shown, is_active: false }
    }

    pub(crate) fn page(&self) -> R::Page {
        self.pages.last().copied().unwrap_or_default()
    }

    /// The pages over the first, from the lowest.
    pub(crate) fn pages(&self) -> &[R::Page] {
        &self.pages
    }

    pub(crate) fn sheet(&self) -> R::Sheet {
        self.sheets.last().copied().unwrap_or_default()
    }

    /// Whether `page` is on top, or Back leads there.
    pub(crate) fn passes(&self, page: R::Page) -> bool {
        self.pages.contains(&page)
    }

    /// Whether the room is on screen and the app in the foreground.
    pub(crate) fn is_active(&self) -> bool {
        self.is_active
    }
}
