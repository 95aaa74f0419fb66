//! Turns methods of a room into the `'static` closures that Slint's callbacks and timers take.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{Timer, TimerMode};

type Reach<T> = dyn Fn(&mut dyn FnMut(&mut T));

/// A weak way to a room or to a part of one, so that the window's callbacks do not keep it alive.
pub(crate) struct Handle<T>(Rc<Reach<T>>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T: 'static> Handle<T> {
    /// Builds a value that knows its own handle.
    pub(crate) fn own(build: impl FnOnce(Self) -> T) -> Rc<RefCell<T>> {
        Rc::new_cyclic(|weak: &Weak<RefCell<T>>| {
            let weak = Weak::clone(weak);
            RefCell::new(build(Self(Rc::new(move |action| {
                weak.upgrade().inspect(|value| action(&mut value.borrow_mut()));
            }))))
        })
    }

    /// The handle of one of the value's fields.
    pub(crate) fn part<P: 'static>(&self, field: fn(&mut T) -> &mut P) -> Handle<P> {
        let this = self.clone();
        Handle(Rc::new(move |action| this.with(|value| action(field(value)))))
    }

    /// A handle that runs `follow_up` after whatever is done through it.
    pub(crate) fn then(&self, follow_up: fn(&mut T)) -> Self {
        let this = self.clone();
        Self(Rc::new(move |action| {
            this.with(|value| {
                action(value);
                follow_up(value);
            });
        }))
    }

    /// A handle through which nothing is done unless `is_open` holds.
    pub(crate) fn when(&self, is_open: fn(&T) -> bool) -> Self {
        let this = self.clone();
        Self(Rc::new(move |action| this.with(|value| _ = is_open(value).then(|| action(value)))))
    }

    /// Runs `action` on the value, unless it is gone.
    pub(crate) fn with(&self, action: impl FnOnce(&mut T)) {
        let mut action = Some(action);
        (self.0)(&mut |value| _ = action.take().map(|action| action(value)));
    }

    /// The same for an action with a result, which is the default if the value is gone.
    pub(crate) fn get<R: Default>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        let mut result = R::default();
        self.with(|value| result = action(value));
        result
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
