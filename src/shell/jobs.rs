//! Runs jobs off the UI thread, on whatever the platform has for that.

use std::cell::Cell;
use std::io;
use std::rc::{Rc, Weak};

use parlor_jobs::Job;
use parlor_jobs::backup::Files;

use crate::platform::{Abandon, Platform};
use crate::storage::Store;

/// A running job. Dropping it gives the job up, and its output is never delivered.
#[must_use = "dropping the task gives its job up"]
pub(crate) struct Task {
    _run: Rc<Run>,
}

struct Run {
    jobs: Rc<Jobs>,
    abandon: Cell<Option<Abandon>>,
    is_over: Cell<bool>,
}

pub(super) struct Jobs {
    platform: Rc<dyn Platform>,
    report: Box<dyn Fn(&io::Error)>,
    running: Cell<usize>,
}

impl Jobs {
    /// `report` tells the user why a job could not be done.
    pub(super) fn new(
        platform: Rc<dyn Platform>,
        report: impl Fn(&io::Error) + 'static,
    ) -> Rc<Self> {
        Rc::new(Self { platform, report: Box::new(report), running: Cell::new(0) })
    }

    pub(super) fn is_busy(&self) -> bool {
        self.running.get() > 0
    }

    pub(super) fn run<J: Job>(
        self: &Rc<Self>,
        job: &J,
        done: impl FnOnce(Option<J::Output>) + 'static,
    ) -> Task {
        let run = self.begin();
        run.perform(job, done);
        Task { _run: run }
    }

    pub(super) fn run_on<J: Job>(
        self: &Rc<Self>,
        store: &Store,
        names: Vec<String>,
        job: impl FnOnce(Files) -> J + 'static,
        done: impl FnOnce(Option<J::Output>) + 'static,
    ) -> Task {
        let run = self.begin();
        let weak = Rc::downgrade(&run);
        store.fetch(names, move |files| match (weak.upgrade(), files) {
            (Some(run), Ok(files)) => run.perform(&job(files), done),
            (_, Err(error)) => Run::deliver(&weak, Err(error), done),
            (None, _) => {}
        });
        Task { _run: run }
    }

    fn begin(self: &Rc<Self>) -> Rc<Run> {
        self.running.set(self.running.get() + 1);
        Rc::new(Run { jobs: Rc::clone(self), abandon: Cell::new(None), is_over: Cell::new(false) })
    }
}

impl Run {
    fn perform<J: Job>(self: &Rc<Self>, job: &J, done: impl FnOnce(Option<J::Output>) + 'static) {
        let weak = Rc::downgrade(self);
        let read = move |reply: io::Result<Vec<u8>>| {
            let decode = |bytes: Vec<u8>| parlor_jobs::reply::<J>(&bytes).map_err(io::Error::other);
            Self::deliver(&weak, reply.and_then(decode), done);
        };
        self.abandon.set(Some(self.jobs.platform.work(parlor_jobs::request(job), Box::new(read))));
    }

    fn deliver<T>(run: &Weak<Self>, output: io::Result<T>, done: impl FnOnce(Option<T>)) {
        if let Some(run) = run.upgrade() {
            run.abandon.take();
            run.end();
            done(output.map_err(|error| (run.jobs.report)(&error)).ok());
        }
    }

    fn end(&self) {
        if !self.is_over.replace(true) {
            self.jobs.running.set(self.jobs.running.get() - 1);
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.end();
        if let Some(abandon) = self.abandon.take() {
            abandon();
        }
    }
}
