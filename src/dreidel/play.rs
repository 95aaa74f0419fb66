//! The rhythm of a turn: the spin, a moment to read it, the coins, the ante, the next player.
//!
//! The game itself is always ahead: an action is played and saved first, and then revealed.

use std::rc::Rc;
use std::time::Duration;

use games::dreidel::{Action, Event, Letter, Table};

use super::commentary::Commentary;
use super::session::Session;
use super::table_view::{Scene, TableView};
use super::top::{Flick, Pose, Spin};
use crate::shell::Shell;
use crate::sound::Sound;
use crate::ui::DreidelCue;

/// Shorter than a screen's refresh, so that no frame is missed.
const FRAME: Duration = Duration::from_millis(12);
/// How long a letter lies before the next player may spin. It also swallows a double tap.
const READING: Duration = Duration::from_millis(600);
/// How long coins are in the air.
const FLIGHT: Duration = Duration::from_millis(1000);
/// How long the computer waits before it spins, and the last position is shown.
const BREATH: Duration = Duration::from_millis(600);

enum Beat {
    /// The top spins over the table as it was `before`.
    Spinning {
        spin: Spin,
        has_landed: bool,
        before: Box<Table>,
        events: Vec<Event>,
    },
    /// The letter of the player in `seat` is shown, and taps still do nothing.
    Reading {
        seat: usize,
    },
    /// Coins fly. The next player need not wait for them.
    Paying,
    Waiting,
}

/// A game on the screen.
pub(super) struct Play {
    shell: Rc<Shell>,
    session: Session,
    view: TableView,
    beat: Beat,
    beat_began: Duration,
    pose: Pose,
    /// What the last action caused, and how much of that has been revealed.
    events: Vec<Event>,
    revealed: usize,
    running: bool,
}

impl Play {
    pub fn new(shell: &Rc<Shell>, session: Session) -> Self {
        let mut play = Self {
            view: TableView::new(shell, &session),
            shell: Rc::clone(shell),
            session,
            beat: Beat::Waiting,
            beat_began: shell.now(),
            pose: Pose::STANDING,
            events: Vec::new(),
            revealed: 0,
            running: false,
        };
        play.recall();
        play
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Whether the game is over and all of it has been shown.
    pub fn is_finished(&self) -> bool {
        self.session.is_over() && matches!(self.beat, Beat::Waiting)
    }

    /// Notes that the result has been shown.
    pub fn close(&mut self) {
        self.session.close();
    }

    /// Lets the game and its clock run, or stops them with everything at rest.
    pub fn set_running(&mut self, running: bool) {
        let was_running = std::mem::replace(&mut self.running, running);
        if !running {
            self.come_to_rest();
        } else if !was_running {
            self.beat_began = self.shell.now();
            self.announce();
        }
        self.show();
    }

    /// A tap or a flick on the app's top.
    pub fn spin(&mut self, flick: Flick) {
        if self.cue() == DreidelCue::Spin && self.running {
            self.spin_top(flick);
        }
    }

    /// The letter that the family's own top shows.
    pub fn enter_letter(&mut self, letter: Letter) {
        let spin = Action::Spin { letter, at: self.session.seconds() };
        if self.cue() == DreidelCue::EnterLetter
            && self.running
            && let Ok(events) = self.session.apply(spin)
        {
            self.pose = Pose::lying(letter);
            self.reveal(events);
        }
    }

    /// Somebody joins or leaves, or the table stops.
    pub fn change_table(&mut self, action: Action) {
        let stops = action == Action::Stop;
        if let Ok(events) = self.session.apply(action) {
            self.reveal(events);
            if stops {
                self.come_to_rest();
            }
        }
    }

    pub fn undo(&mut self) {
        if !self.session.can_undo() {
            return;
        }
        self.come_to_rest();
        self.session.undo();
        self.recall();
        self.announce();
    }

    /// How long until [`Play::advance`] has something to do, if it ever will unprompted.
    pub fn next_change(&self) -> Option<Duration> {
        let beat = match self.beat {
            Beat::Spinning { .. } => Some(FRAME),
            _ => self.beat_length().map(|length| length.saturating_sub(self.elapsed())),
        };
        let clock = TableView::next_tick(&self.session);
        beat.into_iter().chain(clock).min().filter(|_| self.running)
    }

    /// Moves on to where things should be by now.
    pub fn advance(&mut self) {
        let elapsed = self.elapsed();
        let is_due = self.beat_length().is_some_and(|length| elapsed >= length);
        match &mut self.beat {
            Beat::Spinning { spin, has_landed, events, .. } => {
                self.pose = spin.pose(elapsed);
                if elapsed >= spin.lands_after() && !std::mem::replace(has_landed, true) {
                    self.shell.play(Sound::Topple);
                }
                if is_due {
                    let events = std::mem::take(events);
                    self.reveal(events);
                } else {
                    self.view.show_top(&self.pose);
                }
                return;
            }
            _ if !is_due => {}
            Beat::Reading { .. } => self.begin(Beat::Paying),
            Beat::Paying if self.revealed < self.events.len() => {
                self.reveal_up_to(self.events.len());
                self.begin(Beat::Paying);
            }
            Beat::Paying => self.come_to_rest(),
            Beat::Waiting => return self.spin_top(Flick::default()),
        }
        self.show();
    }

    fn beat_length(&self) -> Option<Duration> {
        match &self.beat {
            Beat::Spinning { spin, .. } => Some(spin.duration()),
            Beat::Reading { .. } => Some(READING),
            Beat::Paying if self.revealed < self.events.len() => Some(FLIGHT - READING),
            Beat::Paying if self.session.is_over() => Some(FLIGHT + BREATH),
            Beat::Paying => Some(FLIGHT),
            Beat::Waiting => self.session.is_computers_turn().then_some(BREATH),
        }
    }

    fn elapsed(&self) -> Duration {
        self.shell.now().saturating_sub(self.beat_began)
    }

    fn begin(&mut self, beat: Beat) {
        self.beat = beat;
        self.beat_began = self.shell.now();
    }

    fn spin_top(&mut self, flick: Flick) {
        self.come_to_rest();
        let before = Box::new(self.session.table().clone());
        let Ok((letter, events)) = self.session.spin() else { return };
        let spin = Spin::new(self.pose, letter, flick, &mut self.shell.rng());
        if self.shell.reduce_motion() {
            self.pose = spin.pose(spin.duration());
            self.shell.play(Sound::Topple);
            return self.reveal(events);
        }
        self.shell.play(Sound::Whirr);
        (self.events, self.revealed) = (Vec::new(), 0);
        self.begin(Beat::Spinning { spin, has_landed: false, before, events });
        self.show();
    }

    /// Shows what an action caused, but holds back the ante, so that the two are not muddled.
    fn reveal(&mut self, events: Vec<Event>) {
        let spinner = events.iter().find_map(|event| match *event {
            Event::Spun { seat, .. } | Event::SpunOff { seat, .. } => Some(seat),
            _ => None,
        });
        let ante =
            events.iter().position(|e| matches!(e, Event::Anted { .. } | Event::Swept { .. }));
        (self.events, self.revealed) = (events, 0);
        self.reveal_up_to(ante.unwrap_or(self.events.len()));
        self.begin(spinner.map_or(Beat::Paying, |seat| Beat::Reading { seat }));
        self.show();
        self.announce();
    }

    fn reveal_up_to(&mut self, end: usize) {
        let news = &self.events[self.revealed..end];
        if news.iter().any(|event| matches!(event, Event::Spun { letter: Letter::Gimel, .. })) {
            self.shell.play(Sound::Fanfare);
            self.view.celebrate();
        }
        if self.view.throw_coins(self.session.table(), news) {
            self.shell.play(Sound::Coins);
        }
        self.revealed = end;
    }

    /// Skips to the end of whatever is moving.
    fn come_to_rest(&mut self) {
        if let Beat::Spinning { spin, events, .. } = &mut self.beat {
            self.pose = spin.pose(spin.duration());
            self.events = std::mem::take(events);
        }
        self.revealed = self.events.len();
        self.view.clear_air();
        self.begin(Beat::Waiting);
    }

    /// Shows the last action of the record, as if it had been played a while ago.
    fn recall(&mut self) {
        let record = self.session.record();
        self.events = record.history().last().map(|(events, _)| events).unwrap_or_default();
        let lying = record.actions().iter().rev().find_map(|action| match *action {
            Action::Spin { letter, .. } => Some(Pose::lying(letter)),
            _ => None,
        });
        self.pose = lying.unwrap_or(Pose::STANDING);
        self.come_to_rest();
        self.show();
    }

    fn cue(&self) -> DreidelCue {
        match self.beat {
            Beat::Spinning { .. } => DreidelCue::Spinning,
            Beat::Reading { .. } => DreidelCue::Reading,
            _ if self.session.is_over() => DreidelCue::Over,
            _ if self.session.is_computers_turn() => DreidelCue::Computer,
            _ if self.session.has_real_top() => DreidelCue::EnterLetter,
            _ => DreidelCue::Spin,
        }
    }

    fn show(&mut self) {
        self.session.run_clock(self.running);
        let now = self.session.table();
        let (table, spotlight) = match &self.beat {
            Beat::Spinning { before, .. } => (&**before, before.turn()),
            Beat::Reading { seat } => (now, Some(*seat)),
            _ => (now, now.turn()),
        };
        let (told, untold) = self.events.split_at(self.revealed);
        self.view.show(&self.session, &Scene { table, spotlight, cue: self.cue(), told, untold });
        self.view.show_top(&self.pose);
    }

    fn announce(&self) {
        self.shell.announce(Commentary::new(&self.shell, &self.session).spoken(&self.events));
    }
}
