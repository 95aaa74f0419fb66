//! A game between teams: turns the moderator's taps and keys into actions.

mod countdown;
pub(super) mod keys;
mod moves;
mod report;
mod study;
mod view;

use std::rc::Rc;
use std::time::Duration;

use games::Record;
use games::contest::{Action, Phase, Scene, Spot, Verdict};
use games::session::{Seat, View};
use slint::{SharedString, Timer};

use self::countdown::Wait;
use self::keys::Shortcut;
pub(super) use self::report::{QUESTION_HEADINGS, Report, cell, question_cells};
pub(super) use self::study::StudyTable;
pub(super) use self::view::{Marks, Stage};
use super::classes::is_over;
use super::data::{Countdown, GameId, GameNotes, LastGame};
use super::phones::Poll;
use super::words::{class_name, progress};
use crate::shell::{Change, Deed, Handle, Shell, Sitting, Stopwatch, Table, count, index};
use crate::sound::Sound;
use crate::storage::Stored;
use crate::ui::{Prompt, QuizBoardAdapter, QuizGameAdapter, QuizMove, QuizPage, QuizWords};

/// How many of the newest games are searched for one to continue, which holds up Home.
const RECENT_GAMES: usize = 8;
/// For this long after a buzz, the other teams are still hitting their keys and those beside them.
const SCRAMBLE: Duration = Duration::from_secs(1);

pub(super) struct QuizTable {
    this: Handle<Self>,
    shell: Rc<Shell>,
    sitting: Sitting<Self>,
    stage: Stage,
    last_game: Stored<LastGame>,
    marks: Marks,
    poll: Poll,
    /// How long the class has had to think, and the wait that this is counted for.
    thinking: Stopwatch,
    timed_wait: Option<Wait>,
    ticker: Timer,
    /// The countdown was running when the game was saved by a Parlor that is gone, or in another window.
    is_interrupted: bool,
    last_buzz: Option<Duration>,
    /// The team whose stake the moderator can type.
    staker: Option<usize>,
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
            self.stage.show(&view, self.marks);
            let class = self.sitting.notes().map(|notes| notes.class.as_str());
            self.shell.global::<QuizGameAdapter>().set_class(class.unwrap_or_default().into());
            self.stage.show_countdown(self.countdown());
            self.stage.show_poll(&view.scene, &self.poll);
        }
    }

    fn progress(&self, view: &View<Scene>) -> Option<SharedString> {
        let class = class_name(&self.sitting.notes().filter(|_| !view.is_over)?.class);
        let progress = progress(&self.shell, &view.scene);
        Some(self.shell.global::<QuizWords>().invoke_of_class(class, progress))
    }

    /// A new game has a file of its own.
    fn ask_before_replacing(&mut self) -> Option<Prompt> {
        None
    }

    fn changed(&mut self, change: Change) {
        if !matches!(change, Change::Resumed | Change::Paused) {
            // Another team's stake may come in by phone while the moderator types this one's.
            let staker = self
                .sitting
                .scene()
                .filter(|quiz| quiz.phase == Phase::Staking)
                .and_then(|quiz| quiz.team);
            let goes_on =
                std::mem::replace(&mut self.staker, staker) == staker && change == Change::Played;
            (self.marks.selected, self.marks.stake) = (None, self.marks.stake.filter(|_| goes_on));
        }
        match change {
            Change::Began | Change::Loaded => {
                self.is_interrupted = self.sitting.notes().is_some_and(|notes| notes.is_counting);
                let stopped = self.sitting.notes().and_then(|notes| notes.countdown);
                self.thinking = Stopwatch::at(stopped.map(Countdown::spent).unwrap_or_default());
                (self.timed_wait, self.marks.review, self.correcting) = (self.wait(), None, None);
                self.shell.global::<QuizBoardAdapter>().set_cursor(-1);
                self.poll = Poll::default();
            }
            Change::Played => self.follow_action(),
            Change::Rewritten => self.marks.review = None,
            Change::Resumed | Change::Paused => self.correcting = None,
        }
        // A game that is only looked at from Home may be running in another window.
        if change != Change::Loaded || self.sitting.is_on_screen() {
            let is_interrupted = std::mem::take(&mut self.is_interrupted);
            self.run_countdown(|countdown| countdown.paused |= is_interrupted);
        }
        self.announce();
    }
}

impl QuizTable {
    pub(super) fn connect(shell: &Rc<Shell>, this: Handle<Self>) -> Self {
        let (sitting, handle) = (Sitting::new(shell, &this), this.clone());
        // The page also shows other devices' games, and then must not reach this one.
        let this = this.when(|table| table.sitting.is_on_screen());
        let board = shell.global::<QuizBoardAdapter>();
        board.on_pick(this.call1(|table, at| table.pick(index(at))));
        board.on_step(this.call2(|table, right, down| table.stage.move_cursor(right, down)));

        let page = shell.global::<QuizGameAdapter>();
        page.on_make(this.call1(Self::make));
        page.on_call(this.call1(|table, team| _ = table.act(Action::Call(index(team)))));
        page.on_stake_all(this.call(|table| table.type_stake(|_, highest| Some(highest))));
        page.on_rename_class(this.call1(|table, class: SharedString| {
            table.sitting.change_notes(|notes| notes.class = class.into());
        }));
        page.on_pause(this.call(Self::pause));
        page.on_end_countdown(this.call(|table| table.press(Shortcut::EndCountdown)));
        page.on_undo(this.call(|table| table.press(Shortcut::Undo)));
        page.on_choose(this.call1(|table, at| table.press(Shortcut::Choice(index(at)))));
        page.on_add_score(this.call2(|table, team, points| table.correct(index(team), points)));
        page.on_set_score(this.call2(|table, team, text| table.set_score(index(team), text)));
        page.on_rename_team(this.call2(|table, team, name| table.rename(index(team), name)));
        Self {
            sitting,
            this: handle,
            shell: Rc::clone(shell),
            stage: Stage::new(shell),
            last_game: Stored::new(shell.store(), LastGame::FILE),
            marks: Marks::default(),
            poll: Poll::default(),
            thinking: Stopwatch::default(),
            timed_wait: None,
            ticker: Timer::default(),
            is_interrupted: false,
            last_buzz: None,
            staker: None,
            correcting: None,
        }
    }

    /// The game that any window opened last, if it is still there.
    pub(super) fn last_game(&self) -> Option<GameId> {
        let last = self.last_game.reload().game;
        GameId::stored(self.shell.store()).find(|stored| *stored == last)
    }

    /// Turns to the last game if it is in progress, or else to the newest of a few that is.
    pub(super) fn follow_latest(&mut self) {
        let store = self.shell.store();
        let recent = GameId::stored(store).rev().take(RECENT_GAMES);
        let goes_on = |id: &GameId| store.load(id.file()).is_some_and(|game| !is_over(&game));
        let latest = self.last_game().into_iter().chain(recent).find(goes_on);
        self.follow(&latest.unwrap_or_default());
    }

    /// Turns to a game, and makes it the one that Continue leads to.
    pub(super) fn turn_to(&mut self, game: GameId) {
        self.follow(&game);
        if self.last_game.reload().game != game {
            self.last_game.change(move |last| last.game = game.clone());
        }
    }

    /// Turns to a game, unless it is on the table.
    fn follow(&mut self, game: &GameId) {
        if self.sitting.file() != game.file() {
            self.sitting.turn_to(game.file());
        }
    }

    /// Clears the table of a game that is being deleted.
    pub(super) fn let_go_of(&mut self, game: &GameId) {
        if self.sitting.file() == game.file() {
            self.sitting.turn_to(game.file());
        }
    }

    pub(super) fn notes(&self) -> Option<GameNotes> {
        self.sitting.notes().cloned()
    }

    pub(super) fn file(&self) -> &str {
        self.sitting.file()
    }

    /// The moderator's view, which is another one after each change.
    pub(super) fn view(&self) -> Option<Rc<View<Scene>>> {
        self.sitting.view()
    }

    pub(super) fn public_view(&self) -> Option<View<Scene>> {
        self.sitting.view_from(Seat::Spectator)
    }

    /// The place in the scene's report of the played tile that is on show.
    pub(super) fn review(&self) -> Option<usize> {
        self.marks.review
    }

    /// Plays what a team's phones have decided.
    pub(super) fn act_for_team(&mut self, team: usize, action: Action) {
        if let Some(revision) = self.view().map(|view| view.revision) {
            self.act_for(Seat::Player(team), Deed::Play { revision, action });
        }
    }

    pub(super) fn show_poll(&mut self, poll: Poll) {
        self.poll = poll;
        if let Some(quiz) = self.sitting.scene().filter(|_| self.sitting.is_on_screen()) {
            self.stage.show_poll(quiz, &self.poll);
        }
    }

    pub(super) fn show_answers(&mut self, shows: bool) {
        self.marks.shows_answers = shows;
        if self.sitting.is_on_screen() {
            self.show();
        }
    }

    pub(super) fn report(&self) -> Option<Report> {
        let (quiz, (record, notes)) = self.sitting.scene().zip(self.sitting.saved())?;
        Some(Report::of_game(&self.shell, quiz, record.setup(), notes))
    }

    /// Goes back to the board, and says whether a played tile was on show.
    pub(super) fn close_review(&mut self) -> bool {
        self.marks.review.inspect(|_| self.set_review(None)).is_some()
    }

    /// Takes a key of the keyboard, on which the teams' hands may be.
    pub(super) fn type_key(&mut self, key: Shortcut) {
        let is_scramble = self.last_buzz.is_some_and(|buzz| self.shell.now() < buzz + SCRAMBLE);
        match key {
            Shortcut::Buzzer(team) if self.act(Action::Buzz(team)).is_ok() => {
                self.last_buzz = Some(self.shell.now());
            }
            Shortcut::Erase if self.is_up_for_grabs() => self.press(Shortcut::Discard),
            Shortcut::Discard | Shortcut::EndCountdown if self.is_up_for_grabs() => {}
            _ if is_scramble => {}
            key => self.press(key),
        }
    }

    /// Whether the question on show waits for a team to be first.
    pub(super) fn is_up_for_grabs(&self) -> bool {
        matches!(self.phase(), Some(Phase::Reading | Phase::Buzzing))
    }

    /// A key that means nothing in this phase is refused, and passes in silence.
    fn press(&mut self, key: Shortcut) {
        let is_staking = self.phase() == Some(Phase::Staking);
        let action = match key {
            Shortcut::Undo | Shortcut::Proceed if self.close_review() => return,
            Shortcut::Undo => return self.take_back(),
            Shortcut::Digit(digit) if is_staking => return self.add_digit(digit),
            Shortcut::Erase if is_staking => {
                return self.type_stake(|typed, _| Some(typed? / 10).filter(|&rest| rest > 0));
            }
            Shortcut::Scores | Shortcut::Erase | Shortcut::Buzzer(_) => return,
            Shortcut::Proceed if is_staking => return self.make(QuizMove::Stake),
            Shortcut::Proceed if self.phase() == Some(Phase::Reading) => Action::OpenBuzzers,
            Shortcut::Proceed => match self.poll.lead {
                Some(Action::Answer(place)) => return self.choose(Shortcut::Choice(place)),
                lead => lead.unwrap_or(Action::Continue),
            },
            Shortcut::Choice(_) | Shortcut::Digit(_) | Shortcut::Lettered(_) => {
                return self.choose(key);
            }
            Shortcut::Reveal => Action::Reveal,
            Shortcut::Judge(is_right) => Action::Judge(is_right),
            Shortcut::Pass => Action::Pass,
            Shortcut::Discard => Action::Discard,
            Shortcut::EndCountdown => Action::TimeUp,
        };
        self.act(action).ok();
    }

    /// Undoes a step, and says which.
    fn take_back(&mut self) {
        let actions = |table: &Self| table.sitting.saved().map(|(game, _)| game.actions().to_vec());
        let before = actions(self).unwrap_or_default();
        self.undo();
        if let Some(undone) = actions(self).and_then(|kept| before.get(kept.len())) {
            moves::tell_undone(&self.shell, undone);
        }
    }

    fn make(&mut self, chosen: QuizMove) {
        let stake = self.sitting.scene().and_then(|quiz| quiz.team).zip(self.marks.stake);
        let proposed = self.poll.lead.filter(|_| chosen == QuizMove::Stake);
        if let Some(action) =
            moves::action(chosen, stake).or(proposed).filter(|_| !self.close_review())
        {
            self.act(action).ok();
        }
    }

    /// Gives an answer, or only selects it where answers are to be confirmed.
    fn choose(&mut self, key: Shortcut) {
        let Some(quiz) = self.sitting.scene() else { return };
        let Some(place) = quiz.asked.as_ref().and_then(|(card, _)| key.place_on(card)) else {
            return;
        };
        let confirms = self.sitting.notes().is_some_and(|notes| notes.confirms);
        if self.is_up_for_grabs() {
            self.shell.toast(self.shell.global::<QuizWords>().invoke_team_first());
        } else if !confirms || self.marks.selected == Some(place) {
            self.act(Action::Answer(place)).ok();
        } else if moves::takes_choice(quiz, place) {
            self.marks.selected = Some(place);
            self.shell.ignore_second_click();
            self.announce();
        }
    }

    fn add_digit(&mut self, digit: u32) {
        self.type_stake(|typed, _| {
            Some(typed.unwrap_or(0).saturating_mul(10).saturating_add(digit))
        });
    }

    /// `change` makes a stake of the one typed so far and the highest that is allowed.
    fn type_stake(&mut self, change: impl FnOnce(Option<u32>, u32) -> Option<u32>) {
        let highest = self.sitting.scene().and_then(|quiz| Some(quiz.highest_stakes[quiz.team?]));
        let Some(highest) = highest else { return };
        match change(self.marks.stake, highest) {
            // A secret stake cannot be checked by eye, so its first digits must not stay behind.
            Some(stake) if stake > highest => {
                self.marks.stake = None;
                self.shell.toast(self.shell.global::<QuizWords>().invoke_too_high(count(highest)));
            }
            stake => self.marks.stake = stake,
        }
        self.show();
    }

    fn phase(&self) -> Option<Phase> {
        self.sitting.scene().map(|quiz| quiz.phase)
    }

    fn pick(&mut self, at: usize) {
        let Some(quiz) = self.sitting.scene() else { return };
        let Some(&tile) = quiz.tiles.get(at) else { return };
        match quiz.report.iter().position(|(card, _)| card.spot == Spot::Tile(quiz.round, tile)) {
            Some(played) => self.set_review(Some(played)),
            None => _ = self.act(Action::Pick(tile)),
        }
    }

    fn set_review(&mut self, review: Option<usize>) {
        self.marks.review = review;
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
        self.marks.review = None;
        self.shell.ignore_second_click();
        let Some((quiz, (record, _))) = self.sitting.scene().zip(self.sitting.saved()) else {
            return;
        };
        let verdict = quiz.asked.as_ref().and_then(|(_, play)| Some(play.tries.last()?.verdict));
        self.shell.play(match (record.actions().last(), quiz.phase) {
            (_, Phase::Over) | (Some(Action::Pick(_) | Action::Continue), Phase::Staking) => {
                Sound::Fanfare
            }
            (Some(Action::TimeUp), _) => Sound::TimeUp,
            (Some(Action::Buzz(_)), _) => Sound::Tick,
            (Some(Action::Answer(_) | Action::Judge(_)), _) if verdict == Some(Verdict::Right) => {
                Sound::Right
            }
            (Some(Action::Answer(_) | Action::Judge(_)), _) => Sound::Wrong,
            _ => return,
        });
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
}
