//! A game between teams: turns the moderator's taps and keys into actions, and runs the countdown.

mod keys;
pub(crate) mod report;
pub(crate) mod study;
mod view;

use std::rc::Rc;
use std::time::Duration;

use games::quiz::{Action, Event, Phase, Play, Quiz, Setup, Verdict};
use games::{Game, Record};
use serde::{Deserialize, Serialize};
use slint::{SharedString, Timer};

use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Countdown};
use crate::quiz::table::keys::Shortcut;
use crate::quiz::table::view::Stage;
use crate::shell::{Handle, Shell, count, index, isolate};
use crate::sound::Sound;
use crate::storage::{Autosave, Notes};
use crate::ui::{QuizBoardAdapter, QuizGameAdapter, QuizSheet, QuizWords};

/// A second tap within this time is the rest of a double tap, not a new decision.
const DOUBLE_TAP: Duration = Duration::from_millis(500);
/// How many of the countdown's last seconds are heard.
const AUDIBLE_SECONDS: u64 = 5;

#[derive(Serialize, Deserialize)]
struct GameNotes {
    /// Where the board came from, for "Play again".
    source: BoardId,
    countdown: Option<Countdown>,
}

impl Notes for GameNotes {
    type Game = Quiz;
    const FILE: &'static str = "quiz/game.json";

    fn fit(&self, _: &Record<Quiz>) -> bool {
        self.countdown.is_none_or(|countdown| countdown.is_valid())
    }
}

pub(crate) struct Contest {
    shell: Rc<Shell>,
    room: Handle<QuizRoom>,
    game: Autosave<GameNotes>,
    stage: Stage,
    /// The played tile that is being shown again.
    review: Option<Play>,
    watched: bool,
    ticker: Timer,
    /// Until these moments, taps on a choice and on the box's main button are ignored.
    choices_ready: Duration,
    button_ready: Duration,
    /// The team whose score is being corrected, so that one correction is one step to undo.
    correcting: Option<usize>,
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let board = shell.global::<QuizBoardAdapter>();
    board.on_pick(room.call1(|room, at| room.with_contest(|game| game.pick(index(at)))));
    board.on_step(
        room.call2(|room, right, down| {
            room.with_contest(|game| game.stage.move_cursor(right, down))
        }),
    );

    let page = shell.global::<QuizGameAdapter>();
    let on = |method: fn(&mut Contest)| room.call(move |room| room.with_contest(method));
    page.on_proceed(on(Contest::proceed));
    page.on_pause(on(Contest::pause));
    page.on_end_countdown(on(Contest::end_countdown));
    page.on_undo(on(Contest::undo));
    page.on_choose(room.call1(|room, at| room.with_contest(|game| game.choose(index(at)))));
    page.on_open_scores(room.call(|room| room.show_sheet(QuizSheet::Scores)));
    page.on_add_score(room.call2(|room, team, points| {
        room.with_contest(|game| game.correct(index(team), points));
    }));
    page.on_set_score(room.call2(|room, team, text: SharedString| {
        room.with_contest(|game| game.set_score(index(team), &text));
    }));
    page.on_rename_team(room.call2(|room, team, name: SharedString| {
        room.with_contest(|game| game.rename(index(team), &name));
    }));
    page.on_end_game(room.call(|room| {
        room.with_contest(|game| game.act(Action::End));
        room.show_sheet(QuizSheet::None);
    }));
    page.on_play_again(room.call(|room| {
        let game = room.contest.as_ref().filter(|game| game.shell.now() >= game.button_ready);
        if let Some(source) = game.map(|game| game.game.notes().source.clone()) {
            room.set_up_again(source);
        }
    }));
    page.on_key(keys::callback(room, |room, key| match key {
        Shortcut::Scores => room.show_sheet(QuizSheet::Scores),
        key => room.with_contest(|game| game.press(key)),
    }));
}

impl Contest {
    pub(super) fn start(
        shell: &Rc<Shell>,
        room: &Handle<QuizRoom>,
        record: Record<Quiz>,
        source: BoardId,
        countdown: Option<Countdown>,
    ) -> Self {
        shell.global::<QuizBoardAdapter>().set_cursor(-1);
        let notes = GameNotes { source, countdown };
        Self::new(shell, room, Autosave::start(shell.store(), record, notes))
    }

    pub(super) fn resume(shell: &Rc<Shell>, room: &Handle<QuizRoom>) -> Option<Self> {
        Some(Self::new(shell, room, Autosave::resume(shell.store())?))
    }

    fn new(shell: &Rc<Shell>, room: &Handle<QuizRoom>, game: Autosave<GameNotes>) -> Self {
        Self {
            shell: Rc::clone(shell),
            room: room.clone(),
            game,
            stage: Stage::new(shell),
            review: None,
            watched: false,
            ticker: Timer::default(),
            choices_ready: Duration::ZERO,
            button_ready: Duration::ZERO,
            correcting: None,
        }
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.game.is_behind()
    }

    pub(crate) fn record(&self) -> &Record<Quiz> {
        self.game.record()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game.state().outcome().is_some()
    }

    /// The board's title and how much of it has been played.
    pub(crate) fn summary(&self) -> SharedString {
        summary(&self.shell, self.game.state())
    }

    /// The summary, unless the game is over.
    pub(crate) fn progress(&self) -> Option<SharedString> {
        (!self.is_over()).then(|| self.summary())
    }

    /// The same of the game on disk, without putting it on the stage.
    pub(crate) fn saved_progress(shell: &Shell) -> Option<SharedString> {
        let game = Autosave::<GameNotes>::resume(shell.store())?;
        game.state().outcome().is_none().then(|| summary(shell, game.state()))
    }

    pub(crate) fn show(&mut self) {
        self.stage.show(self.game.record(), self.review);
        self.stage.show_countdown(self.game.notes().countdown);
    }

    /// Says whether the game is in full view. Only then does the countdown run.
    pub(crate) fn set_watched(&mut self, watched: bool) {
        if self.watched == watched {
            return;
        }
        self.watched = watched;
        self.correcting = None;
        let thinking = matches!(self.game.state().phase(), Phase::Thinking(_));
        if thinking && self.game.notes().countdown.is_some() {
            self.change(|_, _| ());
        }
        if watched {
            self.stage.announce();
        }
    }

    /// Goes back to the board, and says whether a played tile was on show.
    pub(crate) fn close_review(&mut self) -> bool {
        self.review.take().is_some()
    }

    fn press(&mut self, key: Shortcut) {
        match key {
            Shortcut::Undo => self.undo(),
            Shortcut::Proceed if self.review.is_some() => self.set_review(None),
            Shortcut::Proceed => self.act(Action::Continue),
            Shortcut::Choice(place) => self.act(Action::Answer(place)),
            Shortcut::Pass => self.act(Action::Pass),
            Shortcut::Discard => self.act(Action::Discard),
            Shortcut::EndCountdown => self.act(Action::TimeUp),
            Shortcut::Scores => {}
        }
    }

    fn pick(&mut self, at: usize) {
        let quiz = self.game.state();
        let Some(tile) = quiz.board().cards().nth(at).map(|card| card.tile()) else { return };
        self.choices_ready = self.shell.now() + DOUBLE_TAP;
        self.button_ready = self.choices_ready;
        match quiz.play_on(tile) {
            Some(play) => self.set_review(Some(play)),
            None => self.act(Action::Pick(tile)),
        }
    }

    fn choose(&mut self, place: usize) {
        if self.shell.now() >= self.choices_ready {
            self.act(Action::Answer(place));
        }
    }

    /// On a phone, Pass then spreads to where this button was.
    fn end_countdown(&mut self) {
        self.button_ready = self.shell.now() + DOUBLE_TAP;
        self.act(Action::TimeUp);
    }

    /// One button is Pass, then Discard, then Continue.
    fn proceed(&mut self) {
        if self.shell.now() < self.button_ready {
            return;
        }
        self.button_ready = self.shell.now() + DOUBLE_TAP;
        match self.game.state().phase() {
            Phase::Thinking(_) | Phase::TimeUp(_) => self.act(Action::Pass),
            Phase::Passed(_) => self.act(Action::Discard),
            Phase::Revealed(_) => self.act(Action::Continue),
            Phase::Picking | Phase::Over => self.set_review(None),
        }
    }

    fn set_review(&mut self, review: Option<Play>) {
        self.review = review;
        self.show();
        self.stage.announce();
    }

    /// Plays `action`. A key that means nothing in this phase is refused, and passes in silence.
    fn act(&mut self, action: Action) {
        let Ok(events) = self.change(|record, _| record.apply(action)) else { return };
        self.set_review(None);
        if action == Action::TimeUp {
            self.shell.play(Sound::TimeUp);
        }
        for event in events {
            match event {
                Event::Settled(Play { verdict: Verdict::Right, .. }) => {
                    self.shell.play(Sound::Right)
                }
                Event::Settled(Play { verdict: Verdict::Wrong, .. }) => {
                    self.shell.play(Sound::Wrong)
                }
                Event::Ended => self.shell.play(Sound::Fanfare),
                _ => {}
            }
        }
    }

    fn undo(&mut self) {
        if self.review.is_none() {
            self.change(|record, _| record.undo());
        }
        self.button_ready = Duration::ZERO;
        self.set_review(None);
    }

    fn pause(&mut self) {
        self.change(|_, countdown| countdown.as_mut().map(Countdown::toggle_pause));
        self.stage.announce();
    }

    fn set_score(&mut self, team: usize, text: &str) {
        let now = self.game.state().scores().get(team);
        let wanted = text.trim().parse::<i64>().ok();
        let points = wanted.zip(now).and_then(|(wanted, now)| wanted.checked_sub(*now));
        if let Some(points) = points.and_then(|points| i32::try_from(points).ok()) {
            self.correct(team, points);
        }
    }

    fn correct(&mut self, team: usize, mut points: i32) {
        let goes_on = self.correcting == Some(team);
        let corrected = self.change(|record, _| {
            if goes_on
                && let Some(&Action::Correct { points: earlier, .. }) = record.actions().last()
                && let Some(total) = points.checked_add(earlier)
            {
                record.undo();
                points = total;
            }
            points != 0 && record.apply(Action::Correct { team, points }).is_ok()
        });
        self.correcting = corrected.then_some(team);
    }

    /// Names are part of the setup, so the game is replayed under the new one.
    fn rename(&mut self, team: usize, name: &str) {
        self.change(|record, _| {
            let mut setup: Setup = record.setup().clone();
            name.clone_into(setup.teams.get_mut(team)?);
            *record = Record::replay(setup, record.actions().to_vec()).ok()?;
            Some(())
        });
    }

    /// Changes the game, sets the countdown to suit it, saves both in one write and shows them.
    fn change<R>(
        &mut self,
        change: impl FnOnce(&mut Record<Quiz>, &mut Option<Countdown>) -> R,
    ) -> R {
        let (now, watched) = (self.shell.now(), self.watched);
        let result = self.game.change(|record, notes| {
            let before = record.state().phase();
            let result = change(record, &mut notes.countdown);
            let phase = record.state().phase();
            if let Some(countdown) = &mut notes.countdown {
                if phase != before {
                    countdown.reset();
                }
                countdown.run(watched && matches!(phase, Phase::Thinking(_)), now);
            }
            result
        });
        self.show();
        self.wait_for_tick();
        result
    }

    fn wait_for_tick(&self) {
        match self.game.notes().countdown.filter(Countdown::is_running) {
            Some(countdown) => {
                let delay = countdown.next_tick(self.shell.now());
                self.room.after(&self.ticker, delay, |room| room.with_contest(Self::tick));
            }
            None => self.ticker.stop(),
        }
    }

    fn tick(&mut self) {
        let Some(countdown) = self.game.notes().countdown else { return };
        let left = countdown.seconds_left(self.shell.now());
        if left == 0 {
            return self.act(Action::TimeUp);
        }
        // A timer may fire a moment early, and then fires again.
        if self.stage.show_countdown(Some(countdown)) && left <= AUDIBLE_SECONDS {
            self.shell.play(Sound::Tick);
        }
        self.wait_for_tick();
    }
}

fn summary(shell: &Shell, quiz: &Quiz) -> SharedString {
    let board = quiz.board().board();
    let (played, total) = (count(quiz.plays().len()), count(board.question_count()));
    shell.global::<QuizWords>().invoke_game_progress(isolate(board.title()), played, total)
}
