//! Runs work on other threads, and hands the results to the UI thread.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use slint::{Timer, TimerMode};

use crate::platform::{Abandon, Done};

/// The UI thread looks for results on a timer, which also works where there is no event loop to wake,
/// as in the UI tests. It runs only while there is work.
const POLL: Duration = Duration::from_millis(8);

/// Work in progress. Clones share it, and once the last is dropped no result is delivered.
#[derive(Clone, Default)]
pub struct Threads(Rc<Shared>);

#[derive(Default)]
struct Shared {
    errands: RefCell<Vec<Box<dyn Errand>>>,
    poll: Timer,
}

trait Errand {
    fn is_finished(&self) -> bool;

    /// Waits for the result, if need be.
    fn deliver(self: Box<Self>);
}

impl<T> Errand for (io::Result<JoinHandle<io::Result<T>>>, Done<T>) {
    fn is_finished(&self) -> bool {
        self.0.as_ref().map_or(true, JoinHandle::is_finished)
    }

    fn deliver(self: Box<Self>) {
        let (thread, done) = *self;
        let panicked = |_| io::Error::other("a thread panicked");
        done(thread.and_then(|thread| thread.join().map_err(panicked)?));
    }
}

impl Threads {
    /// Runs `work` on a thread of its own, and then `done` on this one.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> io::Result<T> + Send + 'static,
        done: Done<T>,
    ) {
        self.0.errands.borrow_mut().push(Box::new((thread::Builder::new().spawn(work), done)));
        if !self.0.poll.running() {
            let weak = Rc::downgrade(&self.0);
            self.0.poll.start(TimerMode::Repeated, POLL, move || {
                if let Some(shared) = weak.upgrade() {
                    shared.deliver(|errand| errand.is_finished());
                }
            });
        }
    }

    /// Does what [`crate::platform::Platform::work`] asks. A thread cannot be stopped.
    pub fn work(&self, request: Vec<u8>, done: Done<Vec<u8>>) -> Abandon {
        self.run(move || parlor_jobs::perform(&request).map_err(io::Error::other), done);
        Box::new(|| ())
    }

    /// Waits for all work, and for any that its results lead to.
    pub fn finish(&self) {
        self.0.deliver(|_| true);
    }
}

impl Shared {
    fn deliver(&self, is_due: impl Fn(&dyn Errand) -> bool) {
        // A delivery may start more work, so the list is not held during one.
        let next = || self.errands.borrow_mut().extract_if(.., |errand| is_due(&**errand)).next();
        while let Some(errand) = next() {
            errand.deliver();
        }
        if self.errands.borrow().is_empty() {
            self.poll.stop();
        }
    }
}
