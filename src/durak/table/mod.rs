//! The table where a game or the tutorial is played. This file keeps play going; `input` takes what
//! the player does, and `view` shows it.

mod input;
mod picking;
mod story;
mod tutorial;
mod view;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use games::Record;
use games::durak::{Durak, Event, Hint, Move};
use parlor_jobs::durak::Think;
use rand::RngExt;
use slint::{SharedString, Timer};

use self::picking::{Picking, playable};
use self::story::Story;
use self::tutorial::Tutorial;
use super::YOU;
use super::data::{Preferences, SavedGame, Start, Verdict, must_pass};
use super::felt::Felt;
use super::tableau::{Moment, Tableau};
use super::words::{Words, join};
use crate::shell::{Handle, Shell, Task};
use crate::sound::Sound;
use crate::storage::Stored;
use crate::ui::{DurakAdapter, DurakSheet, Notices};

// The pauses at the steady speed.
const DEALING_ROUND: Duration = Duration::from_millis(130);
/// Long enough to follow a card to its place.
const GLANCE: Duration = Duration::from_millis(450);
/// Long enough to see which card it is.
const LOOK: Duration = Duration::from_millis(850);
/// Long enough to read a line as well.
const READ: Duration = Duration::from_millis(1400);

/// The hint for the position on the table.
#[derive(Default)]
enum Advice {
    #[default]
    Unasked,
    Awaited {
        _search: Task,
    },
    Given(Hint),
}

pub(super) struct Table {
    this: Handle<Self>,
    shell: Rc<Shell>,
    preferences: Stored<Preferences>,
    felt: Rc<Felt>,
    story: Story,
    saved: SavedGame,
    /// While there is one, it is on the table and the saved game waits.
    tutorial: Option<Tutorial>,
    /// What is still to be seen before the game's present state.
    moments: VecDeque<(Moment, Tableau)>,
    picking: Picking,
    advice: Advice,
    /// Why the last card tapped cannot be played.
    complaint: Option<SharedString>,
    /// What has happened since a screen reader was last told.
    news: Vec<SharedString>,
    active: bool,
    /// The player has asked to skip the pause before the next move.
    hurried: bool,
    result_is_due: bool,
    timer: Timer,
    /// An opponent's search. Dropping it drops an answer that is no longer wanted.
    thinking: Option<Task>,
}

impl Table {
    pub(super) fn connect(
        shell: &Rc<Shell>,
        preferences: Stored<Preferences>,
        felt: Rc<Felt>,
        saved: SavedGame,
    ) -> Rc<RefCell<Self>> {
        Handle::own(|this| {
            input::connect(shell, &this);
            Self {
                this,
                shell: Rc::clone(shell),
                preferences,
                felt,
                story: Story::connect(shell),
                saved,
                tutorial: None,
                moments: VecDeque::new(),
                picking: Picking::default(),
                advice: Advice::Unasked,
                complaint: None,
                news: Vec::new(),
                active: false,
                hurried: false,
                result_is_due: false,
                timer: Timer::default(),
                thinking: None,
            }
        })
    }

    /// The saved game, as it is on disk now.
    pub(super) fn saved(&mut self) -> &SavedGame {
        self.saved.catch_up();
        &self.saved
    }

    /// Puts the saved game on the table.
    pub(super) fn resume(&mut self) {
        self.tutorial = None;
        self.reset();
    }

    pub(super) fn start(&mut self, start: Start) {
        self.saved.start(start, self.shell.rng().random(), self.shell.date());
        self.preferences.change(|preferences| preferences.has_played = true);
        self.tutorial = None;
        self.deal();
    }

    pub(super) fn teach(&mut self) {
        self.tutorial = Some(Tutorial::new());
        self.deal();
    }

    /// Play goes on only while the table is on screen and the app is in the foreground.
    pub(super) fn set_active(&mut self, active: bool) {
        self.active = active;
        self.advance();
    }

    /// Shows everything anew, as after a change of language or of the options.
    pub(super) fn refresh(&mut self) {
        self.complaint = None;
        self.retell();
        self.show();
    }

    fn record(&self) -> Option<&Record<Durak>> {
        self.tutorial.as_ref().map(Tutorial::record).or(self.saved.record())
    }

    /// The game on the table, while there are moves left to play in it.
    fn in_play(&self) -> Option<&Durak> {
        match &self.tutorial {
            Some(tutorial) => {
                Some(tutorial.record().state()).filter(|game| game.position().to_move().is_some())
            }
            None => self.saved.in_progress(),
        }
    }

    fn your_turn(&self) -> Option<&Durak> {
        self.in_play().filter(|game| game.position().to_move() == Some(YOU))
    }

    fn deal(&mut self) {
        self.felt.clear();
        self.reset();
        if let Some(record) = self.record().filter(|record| record.actions().is_empty()) {
            let opening = Words::of(&self.shell).opening(record);
            self.moments = Tableau::dealing(record, !self.shell.reduce_motion()).into();
            self.news = vec![opening];
            self.shell.play(Sound::Shuffle);
        }
    }

    /// Forgets all that belonged to the last position, after a change that was not a move.
    fn reset(&mut self) {
        self.moments.clear();
        self.news.clear();
        self.retell();
        self.begin_turn();
    }

    fn retell(&self) {
        if let Some(record) = self.record() {
            self.story.retell(&Words::of(&self.shell), record);
        }
    }

    fn begin_turn(&mut self) {
        (self.advice, self.complaint, self.hurried) = (Advice::Unasked, None, false);
        self.result_is_due = self.in_play().is_none();
        self.picking.clear();
        if let Some(game) = self.your_turn().filter(|_| self.picking.cursor().is_some()) {
            let (hand, playable) = (self.sorted_hand(game), playable(game.position()));
            self.picking.place_cursor(&hand, playable);
        }
    }

    /// If another window has played on, shows its game and says so.
    pub(super) fn catch_up(&mut self) {
        if self.tutorial.is_none() && self.saved.catch_up() {
            self.shell.global::<Notices>().invoke_tell_caught_up();
            self.reset();
            self.advance();
        }
    }

    /// Plays a move for whoever is to move.
    fn play(&mut self, mv: Move) {
        let Some(before) = self.in_play().cloned() else { return };
        let played = match &mut self.tutorial {
            Some(tutorial) => tutorial.play(mv),
            None => self.saved.play(mv),
        };
        let events = match played {
            Ok(events) => events,
            Err(refusal) => return self.refuse(refusal),
        };
        let words = Words::of(&self.shell);
        self.story.add(&words, &events);
        self.news.extend(events.iter().map(|&event| words.event(event)));
        if !mv.cards().is_empty() {
            self.shell.play(Sound::Card);
        }
        self.moments = Tableau::between(&before, &events).into();

        // A card tapped ahead of the player's turn is kept until the bout ends or is transferred.
        let same_attack = matches!(events[..], [Event::Moved(seat, _)] if seat != YOU)
            && !matches!(mv, Move::Transfer(_) | Move::Show(_));
        let held = self.picking.picked().lowest().filter(|_| same_attack);
        self.begin_turn();
        if let Some(card) = held {
            self.picking.hold(card);
        }
        self.advance();
    }

    /// Shows the table, and sets going whatever happens next without the player.
    fn advance(&mut self) {
        self.timer.stop();
        self.thinking = None;
        self.shell.platform().keep_awake(self.active && self.in_play().is_some());
        if !self.active {
            return;
        }
        self.show();
        if let Some(&(moment, _)) = self.moments.front() {
            return self.hold(moment);
        }
        let news = std::mem::take(&mut self.news);
        self.shell.announce(join(news.into_iter().chain([self.prompt()]), ". "));
        match self.in_play().map(|game| *game.position()) {
            None if self.result_is_due => self.after(LOOK, Self::show_result),
            None => {}
            Some(position) if position.to_move() != Some(YOU) => self.think(),
            Some(position) => match self.picking.picked().lowest().map(Move::Add) {
                Some(held) if position.check(held).is_ok() => self.play_own(held),
                _ if must_pass(&position) => {
                    let pause = if self.follows_a_pass() { LOOK } else { READ };
                    self.after(pause, |table| table.play(Move::Pass));
                }
                _ => {}
            },
        }
    }

    fn hold(&mut self, moment: Moment) {
        let pause = match moment {
            Moment::Dealing => DEALING_ROUND,
            Moment::Opening | Moment::Played(_, Move::Show(_)) => READ,
            Moment::Played(_, Move::Pass) => DEALING_ROUND,
            Moment::Played(..) => LOOK,
            Moment::Swept(_) => {
                self.shell.play(Sound::Shuffle);
                GLANCE
            }
        };
        self.after(pause, |table| {
            table.moments.pop_front();
            table.advance();
        });
    }

    fn think(&mut self) {
        if let Some(scripted) = self.tutorial.as_ref().and_then(Tutorial::next_move) {
            return self.after(READ, move |table| table.play(scripted));
        }
        let Some((record, notes)) = self.saved.record().zip(self.saved.notes()) else { return };
        let seed = notes.seed.wrapping_add(record.actions().len() as u64);
        let search = Think { record: record.clone(), level: notes.level, seed };
        let began = self.shell.now();
        let answer = self.this.call1(move |table, mv: Option<Option<Move>>| {
            let Some(mv) = mv.flatten() else { return };
            let brief = mv == Move::Pass && table.follows_a_pass();
            let pause = table.pause(if brief { GLANCE } else { LOOK });
            let left = pause.saturating_sub(table.shell.now().saturating_sub(began));
            table.this.after(&table.timer, left, move |table| table.play(mv));
        });
        self.thinking = Some(self.shell.run(&search, answer));
    }

    fn follows_a_pass(&self) -> bool {
        self.record().is_some_and(|record| record.actions().last() == Some(&Move::Pass))
    }

    fn pause(&self, steady: Duration) -> Duration {
        if self.hurried {
            Duration::ZERO
        } else {
            self.preferences.get().options.speed.scale(steady)
        }
    }

    fn after(&self, steady: Duration, then: impl Fn(&mut Self) + 'static) {
        self.this.after(&self.timer, self.pause(steady), then);
    }

    fn show_result(&mut self) {
        if std::mem::take(&mut self.result_is_due) {
            if self.tutorial.is_some() {
                self.preferences.change(|preferences| preferences.has_played = true);
            }
            if self.tutorial.is_some() || self.saved.verdict() == Some(Verdict::Win) {
                self.shell.play(Sound::Fanfare);
            }
        }
        self.shell.global::<DurakAdapter>().set_sheet(DurakSheet::Result);
    }
}
