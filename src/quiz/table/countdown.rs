//! Runs the countdown while the class can see a question.

use games::contest::{Action, Phase, Spot};

use super::QuizTable;
use crate::quiz::data::Countdown;
use crate::shell::{Stopwatch, Table};
use crate::sound::Sound;

/// How many of the countdown's last seconds are heard.
const AUDIBLE_SECONDS: u64 = 5;

/// A stretch of a game that has a countdown of its own: the question, the phase and the tries before it.
pub(super) type Wait = (Spot, Phase, usize);

impl QuizTable {
    /// What the countdown is for, if the game waits for anything that has one.
    pub(super) fn wait(&self) -> Option<Wait> {
        let quiz = self.sitting.scene().filter(|quiz| !quiz.is_time_up)?;
        let (card, play) = quiz.asked.as_ref()?;
        let is_timed = matches!(quiz.phase, Phase::Thinking | Phase::Buzzing);
        is_timed.then_some((card.spot, quiz.phase, play.tries.len()))
    }

    pub(super) fn pause(&mut self) {
        self.run_countdown(|countdown| countdown.paused ^= true);
        self.announce();
    }

    /// The countdown as it stands now.
    pub(in crate::quiz) fn countdown(&self) -> Option<Countdown> {
        Some(self.sitting.notes()?.countdown?.after(self.thinking.read(self.shell.now())))
    }

    /// Sets the countdown to suit the game, and saves it. It runs only while the class can see the
    /// question.
    pub(super) fn run_countdown(&mut self, change: impl FnOnce(&mut Countdown)) {
        self.ticker.stop();
        let (Some(mut countdown), wait) = (self.countdown(), self.wait()) else { return };
        if std::mem::replace(&mut self.timed_wait, wait) != wait {
            (countdown, self.thinking) =
                (Countdown::new(countdown.seconds()), Stopwatch::default());
        }
        change(&mut countdown);
        let runs = wait.is_some() && self.sitting.is_running() && !countdown.paused;
        self.thinking.run(runs, self.shell.now());
        let clock = (Some(countdown), runs);
        if self.sitting.notes().is_some_and(|notes| (notes.countdown, notes.is_counting) != clock) {
            self.sitting.change_notes(|notes| (notes.countdown, notes.is_counting) = clock);
        }
        if runs {
            self.this.after(&self.ticker, countdown.next_tick(), Self::tick);
        }
    }

    fn tick(&mut self) {
        let Some(countdown) = self.countdown() else { return };
        if countdown.seconds_left() == 0 {
            self.act_unattended(Action::TimeUp).ok();
            return;
        }
        // A timer may fire a moment early, and then fires again.
        if self.stage.show_countdown(Some(countdown)) && countdown.seconds_left() <= AUDIBLE_SECONDS
        {
            self.shell.play(Sound::Tick);
        }
        self.this.after(&self.ticker, countdown.next_tick(), Self::tick);
    }
}
