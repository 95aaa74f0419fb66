//! The state that every table has: its session, the view on screen, and the computer that is to move.

use std::rc::Rc;
use std::time::Duration;

use games::Record;
use games::session::{Rejection, Revision, Seat, Seated, Session};
use parlor_jobs::Job;
use slint::Timer;

use super::{ActionOf, Answer, Change, Deed, GameOf, Table, ViewOf};
use crate::shell::{Handle, Shell, Task};
use crate::storage::{Autosave, Lag, Notes, Saved};

/// How much of a table is seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    /// Another page is on top.
    Away,
    /// It is behind a sheet, or its room is not active.
    Paused,
    Running,
}

/// A computer's turn. Dropping it drops an answer that is no longer wanted.
struct Turn<A> {
    seat: Seat,
    revision: Revision,
    began: Duration,
    search: Option<Task>,
    decision: Option<A>,
    pause: Timer,
}

/// A game that another device hosts.
struct Visited<T: Table> {
    view: Rc<ViewOf<T>>,
    notes: T::Notes,
    /// What has been done in answer to that view, and is yet to be sent.
    deed: Option<Deed<ActionOf<T>>>,
}

/// The part of a [`Table`] that the shell looks after.
pub(crate) struct Sitting<T: Table> {
    pub(super) shell: Rc<Shell>,
    table: Handle<T>,
    autosave: Autosave<T::Notes>,
    tutorial: Option<(Session<GameOf<T>>, Seat)>,
    visited: Option<Visited<T>>,
    view: Option<Rc<ViewOf<T>>>,
    earlier: Option<Rc<ViewOf<T>>>,
    presence: Presence,
    turn: Option<Turn<ActionOf<T>>>,
    /// A person made the last change to the game, and not a clock or a computer.
    is_attended: bool,
    is_shared: bool,
}

impl<T: Table> Sitting<T> {
    /// Reads nothing until the room asks it to catch up.
    pub(crate) fn new(shell: &Rc<Shell>, table: &Handle<T>) -> Self {
        Self {
            shell: Rc::clone(shell),
            table: table.clone(),
            autosave: Autosave::new(shell.store()),
            tutorial: None,
            visited: None,
            view: None,
            earlier: None,
            presence: Presence::Away,
            turn: None,
            is_attended: true,
            is_shared: false,
        }
    }

    /// Has `sequel` bring other files into line with every save that is read, or is written and stands.
    pub(crate) fn with_sequel(mut self, sequel: impl Fn(&Saved<T::Notes>) + 'static) -> Self {
        self.autosave.set_sequel(sequel);
        self
    }

    /// The file in which the game is saved.
    pub(crate) fn file(&self) -> &str {
        self.autosave.file()
    }

    /// Clears the table for the game in `file`, which it takes up when it next catches up.
    pub(crate) fn turn_to(&mut self, file: &str) {
        self.autosave.turn_to(file);
        self.look(true);
    }

    /// What the person here may know of the game on the table, if there is one.
    pub(crate) fn view(&self) -> Option<Rc<ViewOf<T>>> {
        self.view.clone()
    }

    /// The view that the last change replaced.
    pub(crate) fn earlier(&self) -> Option<Rc<ViewOf<T>>> {
        self.earlier.clone()
    }

    /// The game in the present view.
    pub(crate) fn scene(&self) -> Option<&<GameOf<T> as Seated>::Scene> {
        self.view.as_ref().map(|view| &view.scene)
    }

    /// The same, while there are moves left to play in it.
    pub(crate) fn in_play(&self) -> Option<&<GameOf<T> as Seated>::Scene> {
        self.view.as_ref().filter(|view| !view.is_over).map(|view| &view.scene)
    }

    /// What another seat may know of it, if it is played on this device.
    pub(crate) fn view_from(&self, seat: Seat) -> Option<ViewOf<T>> {
        self.session().map(|(session, _)| session.view(seat))
    }

    /// The notes of the game on the table. A tutorial has none.
    pub(crate) fn notes(&self) -> Option<&T::Notes> {
        let saved = || self.saved().filter(|_| !self.is_tutorial()).map(|(_, notes)| notes);
        self.visited.as_ref().map(|visited| &visited.notes).or_else(saved)
    }

    /// The saved game, secrets and all: never for showing while it is being played.
    pub(crate) fn saved(&self) -> Option<(&Record<GameOf<T>>, &T::Notes)> {
        self.autosave.game().map(|(session, notes)| (session.record(), notes))
    }

    /// Changes and saves the notes, together with any action that has just been played.
    pub(crate) fn change_notes(&mut self, change: impl FnOnce(&mut T::Notes)) {
        self.autosave.change(|_, notes| change(notes));
        self.save();
    }

    pub(crate) fn is_tutorial(&self) -> bool {
        self.tutorial.is_some()
    }

    pub(crate) fn is_visiting(&self) -> bool {
        self.visited.is_some()
    }

    /// What a guest has done, for its room to send to the host.
    pub(crate) fn take_deed(&mut self) -> Option<Deed<ActionOf<T>>> {
        self.visited.as_mut()?.deed.take()
    }

    /// Whether the game goes on: while the table is in full view, or whenever others play elsewhere.
    pub(crate) fn goes_on(&self) -> bool {
        self.is_running() || self.is_shared
    }

    /// Says whether people are playing the game on the table at other devices, and whether that is news.
    pub(crate) fn share(&mut self, is_shared: bool) -> bool {
        std::mem::replace(&mut self.is_shared, is_shared) != is_shared
    }

    pub(crate) fn is_on_screen(&self) -> bool {
        self.presence != Presence::Away
    }

    /// Whether the table is in full view. Only then do its clocks run.
    pub(crate) fn is_running(&self) -> bool {
        self.presence == Presence::Running
    }

    /// Runs a search for the computer that was asked. `done` is not called if the game changes first.
    pub(crate) fn search<J: Job>(&mut self, job: &J, done: impl Fn(&mut T, J::Output) + 'static) {
        let found = self.table.call1(move |table, output: Option<J::Output>| {
            output.into_iter().for_each(|output| done(table, output));
        });
        if let Some(turn) = &mut self.turn {
            turn.search = Some(self.shell.run(job, found));
        }
    }

    /// Plays `action` for the computer that was asked, once its turn has lasted for `pause`.
    pub(crate) fn decide(&mut self, action: ActionOf<T>, pause: Duration) {
        let Some(turn) = &mut self.turn else { return };
        turn.decision = Some(action);
        let left = pause.saturating_sub(self.shell.now().saturating_sub(turn.began));
        self.table.after(&turn.pause, left, |table| {
            if let Some(Turn { seat, revision, decision: Some(action), .. }) =
                table.sitting().turn.take()
            {
                super::submit(table, seat, revision, action, false).ok();
            }
        });
    }

    /// Cuts short the pause before a computer's move.
    pub(crate) fn hurry(&mut self) {
        if let Some(action) = self.turn.as_mut().and_then(|turn| turn.decision.take()) {
            self.decide(action, Duration::ZERO);
        }
    }

    /// Drops the move that a computer is about to make. It is asked again when the table goes on.
    pub(crate) fn dismiss_computer(&mut self) {
        self.turn = None;
    }

    /// Tells one state of the saved game, or of any game saved after it, from all others.
    pub(in crate::shell) fn saved_revision(&self) -> Option<Revision> {
        self.autosave.game().map(|(session, _)| session.revision())
    }

    pub(super) fn saved_view(&self) -> Option<Rc<ViewOf<T>>> {
        match self.autosave.game() {
            Some((session, notes)) if self.is_aside() => Some(session.view(notes.seat()).into()),
            _ => self.view().filter(|_| !self.is_aside()),
        }
    }

    /// Whether another game is on the table than the saved one.
    fn is_aside(&self) -> bool {
        self.is_tutorial() || self.is_visiting()
    }

    /// Gives the deed back, unless the game is hosted elsewhere.
    pub(super) fn pass_to_host(
        &mut self,
        deed: Deed<ActionOf<T>>,
    ) -> Result<(), Deed<ActionOf<T>>> {
        let Some(visited) = &mut self.visited else { return Err(deed) };
        visited.deed = Some(deed);
        Ok(())
    }

    pub(super) fn set_visited(&mut self, visited: Option<(ViewOf<T>, T::Notes)>) {
        self.visited =
            visited.map(|(view, notes)| Visited { view: view.into(), notes, deed: None });
        self.set_tutorial(None);
    }

    pub(super) fn is_played(&self) -> bool {
        self.is_running() && self.in_play().is_some()
    }

    pub(super) fn submit(
        &mut self,
        seat: Seat,
        revision: Revision,
        action: ActionOf<T>,
        is_attended: bool,
    ) -> Answer<T> {
        match &mut self.tutorial {
            Some((session, _)) => session.submit(seat, revision, action).map(drop)?,
            None => self.autosave.submit(seat, revision, action).ok_or(Rejection::Stale)??,
        }
        self.look(is_attended);
        Ok(())
    }

    /// Says whether there is a saved game.
    pub(super) fn rewrite(
        &mut self,
        change: impl FnOnce(&mut Session<GameOf<T>>, &mut T::Notes),
    ) -> bool {
        let is_changed = self.autosave.change(change).is_some();
        self.look(true);
        is_changed
    }

    pub(super) fn begin(&mut self, game: Saved<T::Notes>) {
        self.autosave.replace(game);
        self.set_tutorial(None);
    }

    pub(super) fn set_tutorial(&mut self, tutorial: Option<(Session<GameOf<T>>, Seat)>) {
        self.tutorial = tutorial;
        self.tutorial.iter_mut().for_each(|(session, _)| session.set_undo_floor(usize::MAX));
        self.look(true);
    }

    pub(super) fn save(&mut self) {
        self.autosave.save();
    }

    /// `None` if the game on the table stays as it is. Only a clock or a computer counts as overtaken.
    pub(super) fn catch_up(&mut self) -> Option<Lag> {
        let lag = self.autosave.catch_up().filter(|_| !self.is_aside())?;
        let is_attended = self.is_attended;
        self.look(true);
        Some(if lag == Lag::Overtaken && is_attended { Lag::Behind } else { lag })
    }

    pub(super) fn set_presence(&mut self, presence: Presence) -> Option<Change> {
        let was_running = self.is_running();
        self.presence = presence;
        self.turn.take_if(|_| presence != Presence::Running && !self.is_shared);
        (was_running != self.is_running()).then_some(if was_running {
            Change::Paused
        } else {
            Change::Resumed
        })
    }

    /// Begins the turn of a computer that is to move and has not been asked, and gives its view.
    pub(super) fn ask_computer(&mut self) -> Option<ViewOf<T>> {
        let (session, _) = self.session().filter(|_| self.goes_on() && self.turn.is_none())?;
        let view = session.view(Seat::Player(session.computer_to_move()?));
        self.turn = Some(Turn {
            seat: view.seat,
            revision: view.revision,
            began: self.shell.now(),
            search: None,
            decision: None,
            pause: Timer::default(),
        });
        Some(view)
    }

    fn session(&self) -> Option<(&Session<GameOf<T>>, Seat)> {
        let saved = || self.autosave.game().map(|(session, notes)| (session, notes.seat()));
        let tutorial = self.tutorial.as_ref().map(|(session, seat)| (session, *seat));
        tutorial.or_else(saved).filter(|_| !self.is_visiting())
    }

    /// Takes a new view, after the game has changed.
    fn look(&mut self, is_attended: bool) {
        let own = self.session().map(|(session, seat)| session.view(seat).into());
        self.earlier = self.view.take();
        self.view = own.or_else(|| self.visited.as_ref().map(|visited| Rc::clone(&visited.view)));
        (self.turn, self.is_attended) = (None, is_attended);
        if self.is_running() {
            self.shell.platform().keep_awake(self.is_played());
        }
    }
}
