//! The Durak room.

use std::cell::RefCell;
use std::rc::Rc;

use slint::SharedString;

use crate::shell::{Entry, Handle, Room, Shell};

struct DurakRoom;

pub(crate) fn connect(_shell: &Rc<Shell>) -> Rc<RefCell<dyn Room>> {
    Handle::own(|_| DurakRoom)
}

impl Room for DurakRoom {
    fn enter(&mut self, _entry: Entry) {}

    fn back(&mut self) -> bool {
        false
    }

    fn set_active(&mut self, _active: bool) {}

    fn game_in_progress(&self) -> Option<SharedString> {
        None
    }

    fn refresh(&mut self) {}
}
