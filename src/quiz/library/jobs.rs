//! Waiting for work on whole files and banks, which is too slow for the UI thread.

use parlor_jobs::backup::Files;
use parlor_jobs::{ByteBuf, Job};

use crate::quiz::QuizRoom;
use crate::quiz::data::BoardId;
use crate::shell::Task;
use crate::storage::Unusable;
use crate::ui::{Focus, QuizNav, QuizWords};

impl QuizRoom {
    /// Runs `job`, and then `done`. Meanwhile the room shows that it is busy, and Back gives up.
    pub(crate) fn run_job<J: Job>(
        &mut self,
        job: &J,
        done: impl FnOnce(&mut Self, J::Output) + 'static,
    ) {
        self.wait_for(self.shell.run(job, self.after_job(done)));
    }

    /// The same for a job that is made from those of some stored files that exist.
    pub(crate) fn run_job_with<J: Job>(
        &mut self,
        names: Vec<String>,
        job: impl FnOnce(Files) -> J + 'static,
        done: impl FnOnce(&mut Self, J::Output) + 'static,
    ) {
        let done = self.after_job(done);
        self.wait_for(self.shell.run_on(names, job, done));
    }

    /// The same for a job that needs a bank's questions. If they are gone or damaged, the user is told.
    pub(crate) fn run_job_on<T, J: Job<Output = Result<T, Unusable>>>(
        &mut self,
        bank: &BoardId,
        job: impl FnOnce(ByteBuf) -> J + 'static,
        done: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let file = bank.bank_file();
        let check = move |room: &mut Self, output| match output {
            Ok(output) => done(room, output),
            Err(why) => {
                room.shell.store().set_aside(&file, why);
                room.shell.toast(room.shell.global::<QuizWords>().invoke_board_gone());
            }
        };
        let job = |files: Files| job(files.into_values().next().unwrap_or_default());
        self.run_job_with(vec![bank.bank_file()], job, check);
    }

    /// Stops waiting for the job, and says whether there was one.
    pub(crate) fn cancel_job(&mut self) -> bool {
        self.shell.global::<QuizNav>().set_busy(false);
        self.shell.global::<Focus>().invoke_check();
        self.job.take().is_some()
    }

    fn wait_for(&mut self, task: Task) {
        self.job = Some(task);
        self.shell.global::<QuizNav>().set_busy(true);
    }

    fn after_job<T, F: FnOnce(&mut Self, T)>(&self, done: F) -> impl FnOnce(Option<T>) + use<T, F> {
        let this = self.this.clone();
        move |output| {
            this.with(|room| {
                room.cancel_job();
                if let Some(output) = output {
                    done(room, output);
                }
            });
        }
    }
}
