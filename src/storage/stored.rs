//! A stored document with a copy in memory, such as the settings. Another window may change it too.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use super::{Document, Revision, Store};

/// It is read when it is first needed. Clones share one copy.
#[derive(Clone)]
pub(crate) struct Stored<T> {
    store: Rc<Store>,
    file: &'static str,
    copy: Rc<RefCell<Option<Snapshot<T>>>>,
}

struct Snapshot<T> {
    document: T,
    revision: Revision,
    generation: u64,
}

impl<T: Document + Clone + Default> Stored<T> {
    pub(crate) fn new(store: &Rc<Store>, file: &'static str) -> Self {
        Self { store: Rc::clone(store), file, copy: Rc::default() }
    }

    pub(crate) fn get(&self) -> T {
        self.snapshot().document.clone()
    }

    /// Catches up with other windows.
    pub(crate) fn reload(&self) -> T {
        self.copy.take();
        self.get()
    }

    /// Changes the document. If another window has changed it too, `change` runs again on that.
    pub(crate) fn change(&self, change: impl Fn(&mut T) + 'static) -> T {
        let Snapshot { document, revision, .. } = &mut *self.snapshot();
        *revision = self.store.update(self.file, revision, document, change);
        document.clone()
    }

    fn snapshot(&self) -> RefMut<'_, Snapshot<T>> {
        let generation = self.store.generation();
        RefMut::map(self.copy.borrow_mut(), |copy| {
            copy.take_if(|copy| copy.generation != generation);
            copy.get_or_insert_with(|| {
                let (document, revision) = self.store.open(self.file);
                Snapshot { document: document.unwrap_or_default(), revision, generation }
            })
        })
    }
}
