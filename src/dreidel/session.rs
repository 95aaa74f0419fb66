//! A saved game of dreidel with its clock, its top and its undo.

use std::rc::Rc;
use std::time::Duration;

use games::dreidel::{Action, Dreidel, Event, Letter, Player, Refusal, Setup, SetupError, Table};
use games::{Game, Record};
use serde::{Deserialize, Serialize};

use crate::shell::Shell;
use crate::storage::{Autosave, Notes};

#[derive(Default, Serialize, Deserialize)]
struct DreidelNotes {
    /// The family spins its own top.
    real_top: bool,
    /// The time played when the clock last stopped.
    seconds: u32,
    /// Letters of the computer's that an undo went back past, the next one last. They fall again,
    /// so that undo never buys a new spin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    owed: Vec<Letter>,
    /// The end page has been shown. Until then a finished game can still be continued, to see it.
    #[serde(default)]
    closed: bool,
}

impl Notes for DreidelNotes {
    type Game = Table;
    const FILE: &'static str = "dreidel/game.json";
}

/// The game being played. Everything that changes it is on disk before it returns.
pub(super) struct Session {
    shell: Rc<Shell>,
    game: Autosave<DreidelNotes>,
    dreidel: Dreidel,
    /// The time played before the clock last started, and when that was if it is running.
    banked: Duration,
    running_since: Option<Duration>,
}

impl Session {
    pub fn start(shell: &Rc<Shell>, setup: Setup, real_top: bool) -> Result<Self, SetupError> {
        let notes = DreidelNotes { real_top, ..DreidelNotes::default() };
        Ok(Self::of(shell, Autosave::start(shell.store(), Record::new(setup)?, notes)))
    }

    pub fn resume(shell: &Rc<Shell>) -> Option<Self> {
        Some(Self::of(shell, Autosave::resume(shell.store())?))
    }

    fn of(shell: &Rc<Shell>, game: Autosave<DreidelNotes>) -> Self {
        let banked = Duration::from_secs(game.notes().seconds.max(game.state().seconds()).into());
        Self { shell: Rc::clone(shell), game, dreidel: Dreidel::new(), banked, running_since: None }
    }

    pub fn is_behind(&self) -> bool {
        self.game.is_behind()
    }

    pub fn record(&self) -> &Record<Table> {
        self.game.record()
    }

    pub fn table(&self) -> &Table {
        self.game.state()
    }

    pub fn setup(&self) -> &Setup {
        self.record().setup()
    }

    pub fn has_real_top(&self) -> bool {
        self.game.notes().real_top
    }

    pub fn is_over(&self) -> bool {
        self.table().outcome().is_some()
    }

    /// Whether the game is over and its result has been shown.
    pub fn is_closed(&self) -> bool {
        self.is_over() && self.game.notes().closed
    }

    pub fn close(&mut self) {
        self.game.change(|_, notes| notes.closed = true);
    }

    pub fn is_computers_turn(&self) -> bool {
        is_computers_turn(self.table())
    }

    /// Everybody who is at the table, in or out.
    pub fn players(&self) -> Vec<Player> {
        let seated = self.table().seats().iter().filter(|seat| !seat.has_left());
        seated.map(|seat| seat.player().clone()).collect()
    }

    /// The same game for those who are at the table now, or for the first company if too few are.
    pub fn rematch(&self) -> Setup {
        let mut setup = self.setup().clone();
        setup.players = self.players();
        if setup.check().is_ok() { setup } else { self.setup().clone() }
    }

    /// The time played, without pauses and the spin-off.
    pub fn played(&self) -> Duration {
        let now = self.shell.now();
        self.banked + now.saturating_sub(self.running_since.unwrap_or(now))
    }

    pub fn seconds(&self) -> u32 {
        self.played().as_secs().try_into().unwrap_or(u32::MAX)
    }

    pub fn clock_is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Starts or stops the clock. It never runs in the spin-off or after the end.
    pub fn run_clock(&mut self, run: bool) {
        let run = run && self.table().spin_off().is_none() && !self.is_over();
        if run == self.clock_is_running() {
            return;
        }
        self.banked = self.played();
        self.running_since = run.then(|| self.shell.now());
        let seconds = self.seconds();
        if seconds > self.game.notes().seconds {
            self.game.change(|_, notes| notes.seconds = seconds);
        }
    }

    /// Spins the app's top for whoever's turn it is.
    pub fn spin(&mut self) -> Result<(Letter, Vec<Event>), Refusal> {
        let (fresh, at) = (self.dreidel.spin(&mut self.shell.rng()), self.seconds());
        self.game.change(|record, notes| {
            let letter = notes.owed.pop().unwrap_or(fresh);
            Ok((letter, record.apply(Action::Spin { letter, at })?))
        })
    }

    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        self.game.apply(action)
    }

    pub fn can_undo(&self) -> bool {
        self.last_entry().is_some()
    }

    /// Takes back the last thing that a person entered.
    pub fn undo(&mut self) {
        let Some(entry) = self.last_entry() else { return };
        self.game.change(|record, notes| {
            notes.closed = false;
            for action in record.rewind(entry).into_iter().skip(1).rev() {
                if let Action::Spin { letter, .. } = action {
                    notes.owed.push(letter);
                }
            }
        });
    }

    /// In a game with a real top, the place in the record of the last action that is not the computer's.
    fn last_entry(&self) -> Option<usize> {
        if !self.has_real_top() {
            return None;
        }
        let mut table = self.record().opening().clone();
        let mut last = None;
        for (index, action) in self.record().actions().iter().enumerate() {
            if !(matches!(action, Action::Spin { .. }) && is_computers_turn(&table)) {
                last = Some(index);
            }
            table.apply(action).ok()?;
        }
        last
    }
}

fn is_computers_turn(table: &Table) -> bool {
    table.turn().is_some_and(|seat| table.seats()[seat].player().computer)
}
