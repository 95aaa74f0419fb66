//! The rhythm of a turn: the spin, a moment to read it, the coins, the ante, the next player.
//!
//! The game itself is always ahead: an action is played and saved first, and then revealed.

mod results;
mod view;

use std::rc::Rc;
use std::time::Duration;

use games::Record;
use games::dreidel::{self, Action, Dreidel, Event, Letter, Player};
use games::session::{Occupant, Seated, View};
use slint::{SharedString, Timer};

use self::view::{Cloth, Moment};
use super::data::{GameNotes, SavedGame};
use super::top::{Flick, Pose, Spin};
use super::words::Words;
use crate::shell::{AnyTable, Change, Handle, Shell, Sitting, Stopwatch, Table, count, index};
use crate::sound::Sound;
use crate::ui::{DreidelCue, DreidelPage, DreidelTableAdapter, DreidelWords, Prompt};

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
        before: Box<dreidel::Table>,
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

pub(super) struct DreidelTable {
    this: Handle<Self>,
    shell: Rc<Shell>,
    sitting: Sitting<Self>,
    cloth: Cloth,
    /// The time played, without pauses and the spin-off.
    clock: Stopwatch,
    beat: Beat,
    beat_began: Duration,
    timer: Timer,
    pose: Pose,
    /// How the top was sent off, until its spin begins.
    flick: Flick,
    /// What the last action caused, and how much of that has been revealed.
    events: Vec<Event>,
    revealed: usize,
}

impl Table for DreidelTable {
    type Notes = GameNotes;
    type Page = DreidelPage;
    const PAGE: DreidelPage = DreidelPage::Table;

    fn sitting(&mut self) -> &mut Sitting<Self> {
        &mut self.sitting
    }

    fn show(&mut self) {
        let Some(view) = self.sitting.view() else { return };
        let now = view.scene.state();
        let (table, spotlight) = match &self.beat {
            Beat::Spinning { before, .. } => (&**before, before.turn()),
            Beat::Reading { seat } => (now, Some(*seat)),
            _ => (now, now.turn()),
        };
        let (told, untold) = self.events.split_at(self.revealed);
        let (cue, real_top, seconds) = (self.cue(), self.has_real_top(), self.seconds());
        self.cloth.show(&view, &Moment { table, spotlight, cue, real_top, seconds, told, untold });
        self.cloth.show_top(&self.pose);
    }

    fn progress(&self, view: &View<Record<dreidel::Table>>) -> Option<SharedString> {
        let is_closed = view.is_over && self.sitting.notes().is_some_and(|notes| notes.closed);
        let words = self.shell.global::<DreidelWords>();
        (!is_closed).then(|| words.invoke_in_progress(count(self.players().len())))
    }

    fn changed(&mut self, change: Change) {
        match change {
            Change::Began | Change::Loaded => {
                let stopped_at = self.sitting.notes().map_or(0, |notes| notes.seconds);
                let seconds = self.state().map_or(0, |table| table.seconds()).max(stopped_at);
                self.clock = Stopwatch::at(Duration::from_secs(seconds.into()));
                self.recall();
            }
            Change::Rewritten => {
                self.recall();
                self.announce();
            }
            Change::Played => self.follow_action(),
            Change::Resumed => self.announce(),
            Change::Paused => self.come_to_rest(),
        }
        self.run_clock();
        self.wait_for_beat();
    }

    fn think(&mut self, _: View<Record<dreidel::Table>>) {
        let owed = self.sitting.notes().and_then(|notes| notes.owed.last().copied());
        let letter = owed.unwrap_or_else(|| Dreidel::new().spin(&mut self.shell.rng()));
        self.sitting.decide(Action::Spin { letter, at: self.seconds() }, BREATH);
    }

    fn is_animating(&self) -> bool {
        !matches!(self.beat, Beat::Waiting)
    }

    fn ask_before_replacing(&mut self) -> Option<Prompt> {
        self.saved_progress().map(|_| self.shell.global::<DreidelWords>().invoke_ask_new_game())
    }
}

impl DreidelTable {
    pub fn connect(shell: &Rc<Shell>, this: Handle<Self>) -> Self {
        let adapter = shell.global::<DreidelTableAdapter>();
        adapter.on_spin(this.call2(|table, right, down| table.spin(Flick { right, down })));
        adapter.on_enter_letter(this.call1(Self::enter_letter));
        adapter.on_undo(this.call(Table::undo));
        Self {
            sitting: Sitting::new(shell, &this),
            this,
            shell: Rc::clone(shell),
            cloth: Cloth::new(shell),
            clock: Stopwatch::default(),
            beat: Beat::Waiting,
            beat_began: shell.now(),
            timer: Timer::default(),
            pose: Pose::STANDING,
            flick: Flick::default(),
            events: Vec::new(),
            revealed: 0,
        }
    }

    /// The game on the table, finished or not.
    pub fn record(&self) -> Option<&Record<dreidel::Table>> {
        self.sitting.scene()
    }

    pub fn has_real_top(&self) -> bool {
        self.sitting.notes().is_some_and(|notes| notes.real_top)
    }

    /// Everybody who is at the table, in or out.
    pub fn players(&self) -> Vec<Player> {
        let seats = self.state().into_iter().flat_map(|table| table.seats());
        seats.filter(|seat| !seat.has_left()).map(|seat| seat.player().clone()).collect()
    }

    /// The same game for those who are at the table now, or for the first company if too few are.
    pub fn rematch(&self) -> Option<SavedGame> {
        let first = self.record()?.setup();
        let mut setup = first.clone();
        setup.players = self.players();
        [setup, first.clone()].into_iter().find_map(|s| SavedGame::of(s, self.has_real_top()))
    }

    /// Whether the game is over and all of it has been shown.
    pub fn is_finished(&self) -> bool {
        self.sitting.in_play().is_none() && !self.is_animating()
    }

    /// Fills the end page.
    pub fn show_results(&self) {
        self.record().inspect(|record| results::show(&self.shell, record, self.seconds()));
    }

    /// Greets the end of the game, and notes that it has been seen.
    pub fn close(&mut self) {
        results::proclaim(&self.shell);
        if self.sitting.notes().is_some_and(|notes| !notes.closed) {
            self.sitting.change_notes(|notes| notes.closed = true);
        }
    }

    fn state(&self) -> Option<&dreidel::Table> {
        self.record().map(Record::state)
    }

    fn seconds(&self) -> u32 {
        self.clock.read(self.shell.now()).as_secs().try_into().unwrap_or(u32::MAX)
    }

    /// A tap or a flick on the app's top.
    fn spin(&mut self, flick: Flick) {
        if self.cue() == DreidelCue::Spin && self.sitting.is_running() {
            self.flick = flick;
            let letter = Dreidel::new().spin(&mut self.shell.rng());
            self.act(Action::Spin { letter, at: self.seconds() }).ok();
        }
    }

    /// The letter that the family's own top shows.
    fn enter_letter(&mut self, place: i32) {
        if self.cue() == DreidelCue::EnterLetter
            && self.sitting.is_running()
            && let Some(&letter) = Letter::ALL.get(index(place))
        {
            self.act(Action::Spin { letter, at: self.seconds() }).ok();
        }
    }

    /// The clock never runs in the spin-off or after the end.
    fn run_clock(&mut self) {
        let is_on = self.sitting.in_play().is_some_and(|game| game.state().spin_off().is_none());
        self.clock.run(is_on && self.sitting.is_running(), self.shell.now());
        let seconds = self.seconds();
        if !self.clock.is_running() && self.sitting.notes().is_some_and(|n| seconds > n.seconds) {
            self.sitting.change_notes(|notes| notes.seconds = seconds);
        }
    }

    /// Begins to show the action that has just been played.
    fn follow_action(&mut self) {
        let Some(record) = self.record() else { return };
        let Some((before, events)) = record.last_step() else { return };
        match record.actions().last() {
            Some(&Action::Spin { letter, .. })
                if self.has_real_top() && !is_computers_turn(&before) =>
            {
                self.pose = Pose::lying(letter);
                self.reveal(events);
            }
            Some(&Action::Spin { letter, .. }) => self.spin_top(letter, before, events),
            Some(Action::Stop) => {
                self.reveal(events);
                self.come_to_rest();
            }
            _ => self.reveal(events),
        }
    }

    fn spin_top(&mut self, letter: Letter, before: dreidel::Table, events: Vec<Event>) {
        self.sitting.change_notes(|notes| _ = notes.owed.pop());
        self.come_to_rest();
        let flick = std::mem::take(&mut self.flick);
        let spin = Spin::new(self.pose, letter, flick, &mut self.shell.rng());
        if self.shell.reduce_motion() {
            self.pose = spin.pose(spin.duration());
            self.shell.play(Sound::Topple);
            return self.reveal(events);
        }
        self.shell.play(Sound::Whirr);
        (self.events, self.revealed) = (Vec::new(), 0);
        self.begin_beat(Beat::Spinning { spin, has_landed: false, before: before.into(), events });
    }

    /// Sets the timer for when [`Self::advance`] has something to do, if it ever will unprompted.
    fn wait_for_beat(&self) {
        let beat = match self.beat {
            Beat::Spinning { .. } => Some(FRAME),
            _ => self.beat_length().map(|length| length.saturating_sub(self.elapsed())),
        };
        let timed = self.record().filter(|_| self.clock.is_running());
        let tick = timed.and_then(|game| Cloth::next_tick(game, self.clock.read(self.shell.now())));
        match beat.into_iter().chain(tick).min().filter(|_| self.sitting.is_running()) {
            Some(delay) => self.this.after(&self.timer, delay, Self::advance),
            None => self.timer.stop(),
        }
    }

    /// Moves on to where things should be by now.
    fn advance(&mut self) {
        let elapsed = self.elapsed();
        let is_due = self.beat_length().is_some_and(|length| elapsed >= length);
        match &mut self.beat {
            Beat::Spinning { spin, has_landed, events, .. } => {
                self.pose = spin.pose(elapsed);
                if elapsed >= spin.lands_after() && !std::mem::replace(has_landed, true) {
                    self.shell.play(Sound::Topple);
                }
                if !is_due {
                    self.cloth.show_top(&self.pose);
                    return self.wait_for_beat();
                }
                let events = std::mem::take(events);
                self.reveal(events);
            }
            _ if !is_due => {}
            Beat::Reading { .. } => self.begin_beat(Beat::Paying),
            Beat::Paying if self.revealed < self.events.len() => {
                self.reveal_up_to(self.events.len());
                self.begin_beat(Beat::Paying);
            }
            Beat::Paying | Beat::Waiting => self.come_to_rest(),
        }
        self.wait_for_beat();
        self.go_on();
    }

    fn beat_length(&self) -> Option<Duration> {
        match &self.beat {
            Beat::Spinning { spin, .. } => Some(spin.duration()),
            Beat::Reading { .. } => Some(READING),
            Beat::Paying if self.revealed < self.events.len() => Some(FLIGHT - READING),
            Beat::Paying if self.sitting.in_play().is_none() => Some(FLIGHT + BREATH),
            Beat::Paying => Some(FLIGHT),
            Beat::Waiting => None,
        }
    }

    fn elapsed(&self) -> Duration {
        self.shell.now().saturating_sub(self.beat_began)
    }

    fn begin_beat(&mut self, beat: Beat) {
        self.beat = beat;
        self.beat_began = self.shell.now();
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
        self.begin_beat(spinner.map_or(Beat::Paying, |seat| Beat::Reading { seat }));
        self.announce();
    }

    fn reveal_up_to(&mut self, end: usize) {
        let news = &self.events[self.revealed..end];
        if news.iter().any(|event| matches!(event, Event::Spun { letter: Letter::Gimel, .. })) {
            self.shell.play(Sound::Fanfare);
            self.cloth.celebrate();
        }
        if self.state().is_some_and(|table| self.cloth.throw_coins(table, news)) {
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
        self.cloth.clear_air();
        self.begin_beat(Beat::Waiting);
    }

    /// Shows the last action of the record, as if it had been played a while ago.
    fn recall(&mut self) {
        self.come_to_rest();
        let Some(record) = self.sitting.scene() else { return };
        self.events = record.last_step().map(|(_, events)| events).unwrap_or_default();
        self.revealed = self.events.len();
        let lying = record.actions().iter().rev().find_map(|action| match *action {
            Action::Spin { letter, .. } => Some(Pose::lying(letter)),
            _ => None,
        });
        self.pose = lying.unwrap_or(Pose::STANDING);
    }

    fn cue(&self) -> DreidelCue {
        match (&self.beat, self.sitting.in_play()) {
            (Beat::Spinning { .. }, _) => DreidelCue::Spinning,
            (Beat::Reading { .. }, _) => DreidelCue::Reading,
            (_, None) => DreidelCue::Over,
            (_, Some(game)) if is_computers_turn(game.state()) => DreidelCue::Computer,
            _ if self.has_real_top() => DreidelCue::EnterLetter,
            _ => DreidelCue::Spin,
        }
    }

    fn announce(&self) {
        if let Some(record) = self.record() {
            self.shell.announce(Words::new(&self.shell, record).spoken(&self.events));
        }
    }
}

fn is_computers_turn(table: &dreidel::Table) -> bool {
    table.turn().is_some_and(|seat| table.occupant(seat) == Occupant::Computer)
}
