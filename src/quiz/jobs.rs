//! Work on whole files and banks, which is too slow for the UI thread.

use std::cell::Cell;
use std::sync::mpsc;

use super::QuizRoom;
use crate::storage::Store;
use crate::ui::{Focus, QuizNav};

impl QuizRoom {
    /// Runs `work` on another thread, with a store of its own on the same folder, and then `done` on
    /// this one. Meanwhile the room shows that it is busy, and Back gives up.
    pub(super) fn run_job<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Store) -> T + Send + 'static,
        done: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let folder = self.shell.platform().data_dir();
        let done = Cell::new(Some(done));
        let task = self.shell.spawn(
            move |reporter| {
                let (report, troubles) = mpsc::channel();
                let result = work(&Store::new(folder, move |trouble| _ = report.send(trouble)));
                reporter.send((result, Vec::from_iter(troubles)));
            },
            self.this.call1(move |room, (result, troubles): (T, Vec<_>)| {
                room.cancel_job();
                troubles.into_iter().for_each(|trouble| room.shell.store().tell(trouble));
                if let Some(done) = done.take() {
                    done(room, result);
                }
            }),
        );
        self.job = Some(task);
        self.shell.global::<QuizNav>().set_busy(true);
    }

    /// Stops waiting for the job, and says whether there was one.
    pub(super) fn cancel_job(&mut self) -> bool {
        self.shell.global::<QuizNav>().set_busy(false);
        self.shell.global::<Focus>().invoke_check();
        self.job.take().is_some()
    }
}
