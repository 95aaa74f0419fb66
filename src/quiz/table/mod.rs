//! A game between teams: turns the moderator's taps and keys into actions, and runs the countdown.

pub(super) mod keys;
mod report;
mod study;
mod view;

use std::rc::Rc;

use games::Record;
use games::quiz::{Action, Phase, Play, Scene, Tile, Verdict};
use games::session::{Seat, View};
use slint::{SharedString, Timer};

use self::keys::Shortcut;
pub(super) use self::report::Report;
pub(super) use self::study::StudyTable;
use self::view::Stage;
use super::data::{BoardId, Countdown, GameNotes};
use super::words::quoted;
use crate::shell::{Change, Handle, Shell, Sitting, Stopwatch, Table, count, index};
use crate::sound::Sound;
use crate::ui::{QuizBoardAdapter, QuizGameAdapter, QuizPage, QuizWords};

/// How many of the countdown's last seconds are heard.
const AUDIBLE_SECONDS: u64 = 5;

pub(super) struct QuizTable {
    this: Handle<Self>,
    shell: Rc<Shell>,
    sitting: Sitting<Self>,
    stage: Stage,
    /// The played tile that is being shown again.
    review: Option<Tile>,
    /// The choice that waits to be confirmed.
    selected: Option<usize>,
    /// How long the class has seen the question, and the phase that this is counted for.
    thinking: Stopwatch,
    timed_phase: Option<Phase>,
    ticker: Timer,
    /// The team whose score is being corrected, so that one correction is one step to undo.
    correcting: Option<usize>,
}

impl Table for QuizTable {
    type Notes = GameNotes;
    type Page = QuizPage;
    const PAGE: QuizPage = QuizPage::Game;

    fn sitting(&mut self) -> &mut Sitting<Self> {
        &mut self.sitting
    }

    fn show(&mut self) {
        if let Some(view) = self.sitting.view() {
            self.stage.show(&view, self.review, self.selected);
            self.stage.show_countdown(self.countdown());
        }
    }

    fn progress(&self, view: &View<Scene>) -> Option<SharedString> {
        self.summary().filter(|_| !view.is_over)
    }

    fn changed(&mut self, change: Change) {
        let is_interrupted = self.sitting.notes().is_some_and(|notes| notes.is_counting);
        self.selected.take_if(|_| !matches!(change, Change::Resumed | Change::Paused));
        match change {
            Change::Began | Change::Loaded => {
                let stopped = self.sitting.notes().and_then(|notes| notes.countdown);
                self.thinking = Stopwatch::at(stopped.map(Countdown::spent).unwrap_or_default());
                (self.timed_phase, self.review, self.correcting) = (self.phase(), None, None);
                self.shell.global::<QuizBoardAdapter>().set_cursor(-1);
            }
            Change::Played => self.follow_action(),
            Change::Rewritten => {}
            Change::Resumed | Change::Paused => self.correcting = None,
        }
        // Nobody is watching a question that was left by a kill, or is open in another window.
        self.run_countdown(|countdown| {
            countdown.paused |= change == Change::Loaded && is_interrupted
        });
        self.announce();
    }
}

impl QuizTable {
    pub(super) fn connect(shell: &Rc<Shell>, this: Handle<Self>) -> Self {
        let board = shell.global::<QuizBoardAdapter>();
        board.on_pick(this.call1(|table, at| table.pick(index(at))));
        board.on_step(this.call2(|table, right, down| table.stage.move_cursor(right, down)));

        let page = shell.global::<QuizGameAdapter>();
        page.on_proceed(this.call(Self::proceed));
        page.on_pause(this.call(Self::pause));
        page.on_end_countdown(this.call(|table| table.press(Shortcut::EndCountdown)));
        page.on_undo(this.call(|table| table.press(Shortcut::Undo)));
        page.on_choose(this.call1(|table, at| table.press(Shortcut::Choice(index(at)))));
        page.on_add_score(this.call2(|table, team, points| table.correct(index(team), points)));
        page.on_set_score(this.call2(|table, team, text| table.set_score(index(team), text)));
        page.on_rename_team(this.call2(|table, team, name| table.rename(index(team), name)));
        Self {
            sitting: Sitting::new(shell, &this),
            this,
            shell: Rc::clone(shell),
            stage: Stage::new(shell),
            review: None,
            selected: None,
            thinking: Stopwatch::default(),
            timed_phase: None,
            ticker: Timer::default(),
            correcting: None,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase() == Some(Phase::Over)
    }

    pub(super) fn source(&self) -> Option<BoardId> {
        self.sitting.notes().map(|notes| notes.source.clone())
    }

    /// The board's title and how much of it has been played.
    pub(super) fn summary(&self) -> Option<SharedString> {
        let (quiz, words) = (self.sitting.scene()?, self.shell.global::<QuizWords>());
        let (played, total) = (count(quiz.report.len()), count(quiz.tiles.len()));
        Some(words.invoke_game_progress(quoted(&quiz.title), played, total))
    }

    pub(super) fn report(&self) -> Option<Report> {
        self.sitting.scene().map(|quiz| Report::of_game(&self.shell, quiz))
    }

    /// Goes back to the board, and says whether a played tile was on show.
    pub(super) fn close_review(&mut self) -> bool {
        self.review.inspect(|_| self.set_review(None)).is_some()
    }

    /// A key that means nothing in this phase is refused, and passes in silence.
    pub(super) fn press(&mut self, key: Shortcut) {
        let action = match key {
            Shortcut::Undo | Shortcut::Proceed if self.close_review() => return,
            Shortcut::Undo => return self.undo(),
            Shortcut::Scores => return,
            Shortcut::Proceed => Action::Continue,
            Shortcut::Choice(_) | Shortcut::Lettered(_) => return self.choose(key),
            Shortcut::Pass => Action::Pass,
            Shortcut::Discard => Action::Discard,
            Shortcut::EndCountdown => Action::TimeUp,
        };
        self.act(action).ok();
    }

    /// Gives an answer, or only selects it where answers are to be confirmed.
    fn choose(&mut self, key: Shortcut) {
        let open = self.sitting.scene().and_then(|quiz| quiz.card.as_ref());
        let open = open.filter(|card| card.answer.is_none());
        let Some(place) = open.and_then(|card| key.place_on(card)) else { return };
        if self.selected == Some(place) || self.sitting.notes().is_none_or(|notes| !notes.confirms)
        {
            self.act(Action::Answer(place)).ok();
        } else {
            self.selected = Some(place);
            self.shell.ignore_second_click();
            self.announce();
        }
    }

    fn phase(&self) -> Option<Phase> {
        self.sitting.scene().map(|quiz| quiz.phase)
    }

    fn pick(&mut self, at: usize) {
        let Some(quiz) = self.sitting.scene() else { return };
        match quiz.tiles.get(at).copied() {
            Some(tile) if quiz.played(tile).is_some() => self.set_review(Some(tile)),
            Some(tile) => _ = self.act(Action::Pick(tile)),
            None => {}
        }
    }

    /// One button is Pass, then Discard, then Continue.
    fn proceed(&mut self) {
        self.press(match self.phase() {
            Some(Phase::Thinking(_) | Phase::TimeUp(_)) => Shortcut::Pass,
            Some(Phase::Passed(_)) => Shortcut::Discard,
            _ => Shortcut::Proceed,
        });
    }

    fn set_review(&mut self, review: Option<Tile>) {
        self.review = review;
        self.shell.ignore_second_click();
        self.announce();
    }

    fn announce(&mut self) {
        if self.sitting.is_running() {
            self.show();
            self.stage.announce();
        }
    }

    fn follow_action(&mut self) {
        self.review = None;
        self.shell.ignore_second_click();
        self.shell.play(match self.phase() {
            Some(Phase::TimeUp(_)) => Sound::TimeUp,
            Some(Phase::Revealed(Play { verdict: Verdict::Right, .. })) => Sound::Right,
            Some(Phase::Revealed(Play { verdict: Verdict::Wrong, .. })) => Sound::Wrong,
            Some(Phase::Over) => Sound::Fanfare,
            _ => return,
        });
    }

    fn pause(&mut self) {
        self.run_countdown(|countdown| countdown.paused ^= true);
        self.announce();
    }

    fn set_score(&mut self, team: usize, text: SharedString) {
        let now = self.sitting.scene().and_then(|quiz| quiz.scores.get(team));
        let wanted = text.trim().parse::<i64>().ok();
        let points = wanted.zip(now).and_then(|(wanted, now)| wanted.checked_sub(*now));
        if let Some(points) = points.and_then(|points| i32::try_from(points).ok()) {
            self.correct(team, points);
        }
    }

    fn correct(&mut self, team: usize, mut points: i32) {
        let (goes_on, mut is_corrected) = (self.correcting == Some(team), false);
        self.rewrite(|session, _| {
            if goes_on
                && let Some(&Action::Correct { points: earlier, .. }) =
                    session.record().actions().last()
                && let Some(total) = points.checked_add(earlier)
                && session.undo(Seat::Host, session.revision()).is_ok()
            {
                points = total;
            }
            let correction = Action::Correct { team, points };
            is_corrected =
                points != 0 && session.submit(Seat::Host, session.revision(), correction).is_ok();
        });
        self.correcting = is_corrected.then_some(team);
    }

    /// Names are part of the setup, so the game is replayed under the new one.
    fn rename(&mut self, team: usize, name: SharedString) {
        self.rewrite(|session, _| {
            let (mut setup, actions) =
                (session.record().setup().clone(), session.record().actions());
            setup.teams.get_mut(team).into_iter().for_each(|old| *old = name.to_string());
            if let Ok(record) = Record::replay(setup, actions.to_vec()) {
                session.replace(record);
            }
        });
    }

    /// The countdown as it stands now.
    fn countdown(&self) -> Option<Countdown> {
        Some(self.sitting.notes()?.countdown?.after(self.thinking.read(self.shell.now())))
    }

    /// Sets the countdown to suit the game, and saves it. It runs only while the class can see the
    /// question.
    fn run_countdown(&mut self, change: impl FnOnce(&mut Countdown)) {
        self.ticker.stop();
        let (Some(mut countdown), phase) = (self.countdown(), self.phase()) else { return };
        if std::mem::replace(&mut self.timed_phase, phase) != phase {
            (countdown, self.thinking) =
                (Countdown::new(countdown.seconds()), Stopwatch::default());
        }
        change(&mut countdown);
        let is_thinking = matches!(phase, Some(Phase::Thinking(_)));
        let runs = is_thinking && self.sitting.is_running() && !countdown.paused;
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
