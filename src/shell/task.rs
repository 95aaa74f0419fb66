//! Work that runs off the UI thread and reports back on it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::time::Duration;

use slint::{Timer, TimerMode};

/// The UI thread looks for reports on a timer, which also works where there is no event loop to
/// wake, as in the UI tests.
const POLL: Duration = Duration::from_millis(15);

/// The worker's end of a [`Task`].
pub(crate) struct Reporter<T>(Sender<T>);

impl<T> Reporter<T> {
    /// Sends progress or a result. `false` means that the task was dropped and the work can stop.
    pub(crate) fn send(&self, report: T) -> bool {
        self.0.send(report).is_ok()
    }
}

/// Running work. Dropping it cancels it: no further report is delivered.
pub(crate) struct Task {
    _poll: Rc<Timer>,
}

/// Counts as one in a shared tally for as long as it lives.
struct Counted(Rc<Cell<usize>>);

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

impl Task {
    pub(super) fn spawn<T: Send + 'static>(
        running: &Rc<Cell<usize>>,
        work: impl FnOnce(Reporter<T>) + Send + 'static,
        deliver: impl Fn(T) + 'static,
    ) -> Self {
        let (sender, reports) = mpsc::channel();
        std::thread::spawn(move || work(Reporter(sender)));

        running.set(running.get() + 1);
        let mut counted = Some(Counted(Rc::clone(running)));
        let poll = Rc::new(Timer::default());
        let weak = Rc::downgrade(&poll);
        poll.start(TimerMode::Repeated, POLL, move || {
            // A delivery may drop the task, so that is checked before each one.
            while let Some(poll) = weak.upgrade() {
                match reports.try_recv() {
                    Ok(report) => deliver(report),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => {
                        poll.stop();
                        counted.take();
                        break;
                    }
                }
            }
        });
        Self { _poll: poll }
    }
}
