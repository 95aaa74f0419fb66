//! Turns methods of a room into the `'static` closures that Slint's callbacks and timers take.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{Timer, TimerMode};

/// A weak reference to a room, so that the window's callbacks do not keep it alive.
pub(crate) struct Handle<T>(Weak<RefCell<T>>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Weak::clone(&self.0))
    }
}

impl<T: 'static> Handle<T> {
    /// Builds a value that knows its own handle.
    pub(crate) fn own(build: impl FnOnce(Self) -> T) -> Rc<RefCell<T>> {
        Rc::new_cyclic(|weak| RefCell::new(build(Self(Weak::clone(weak)))))
    }

    /// Runs `action` on the value, unless it is gone.
    pub(crate) fn with(&self, action: impl FnOnce(&mut T)) {
        if let Some(value) = self.0.upgrade() {
            action(&mut value.borrow_mut());
        }
    }

    /// A callback without arguments.
    pub(crate) fn call<F: Fn(&mut T)>(&self, method: F) -> impl Fn() + use<T, F> {
        let this = self.clone();
        move || this.with(&method)
    }

    /// A callback with one argument.
    pub(crate) fn call1<A, F: Fn(&mut T, A)>(&self, method: F) -> impl Fn(A) + use<T, A, F> {
        let this = self.clone();
        move |a| this.with(|value| method(value, a))
    }

    /// A callback with two arguments.
    pub(crate) fn call2<A, B, F>(&self, method: F) -> impl Fn(A, B) + use<T, A, B, F>
    where
        F: Fn(&mut T, A, B),
    {
        let this = self.clone();
        move |a, b| this.with(|value| method(value, a, b))
    }

    /// Sets `timer` to call `method` once, in place of whatever it was set to.
    pub(crate) fn after(&self, timer: &Timer, delay: Duration, method: impl Fn(&mut T) + 'static) {
        timer.start(TimerMode::SingleShot, delay, self.call(method));
    }
}
