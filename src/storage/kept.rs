//! A stored document with a copy in memory, such as the settings. Another window may change it too.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Document, Store};

/// It is read when it is first needed. Clones share one copy.
#[derive(Clone)]
pub(crate) struct Kept<T> {
    store: Rc<Store>,
    file: &'static str,
    copy: Rc<RefCell<Option<T>>>,
}

impl<T: Document + Clone + Default> Kept<T> {
    pub(crate) fn new(store: &Rc<Store>, file: &'static str) -> Self {
        Self { store: Rc::clone(store), file, copy: Rc::default() }
    }

    pub(crate) fn get(&self) -> T {
        let load = || self.store.load(self.file).unwrap_or_default();
        self.copy.borrow_mut().get_or_insert_with(load).clone()
    }

    /// Catches up with other windows, unless the copy holds changes that could not be written.
    pub(crate) fn reload(&self) -> T {
        if !self.store.is_behind(self.file) {
            self.copy.take();
        }
        self.get()
    }

    /// Changes what is on disk now, and not what was there when it was read.
    pub(crate) fn change(&self, change: impl FnOnce(&mut T)) -> T {
        let changed = self.store.update(self.file, self.get(), change);
        self.copy.replace(Some(changed.clone()));
        changed
    }
}
