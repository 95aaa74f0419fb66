//! The table: what the people and the computers do at it, and its clock.

mod company;
mod results;
mod rhythm;
mod view;

use std::rc::Rc;
use std::time::Duration;

use games::Record;
use games::dreidel::{self, Action, Dreidel, Event, Letter, Player};
use games::session::{Occupant, Revision, Seat, Seated, View};
use rand::RngExt;
use rand::seq::IndexedRandom;
use slint::{SharedString, Timer};

use self::company::Hands;
pub(super) use self::company::{Company, Told};
use self::rhythm::{BREATH, Beat};
use self::view::{Cloth, Moment};
use super::data::{Choices, Chronicle, GameNotes, SavedGame};
use super::top::{Flick, Look, Pose};
use super::words::Words;
use crate::shell::{
    AnyTable, Change, Deed, Handle, Shell, Sitting, Stopwatch, Table, count, index,
};
use crate::storage::Stored;
use crate::ui::{DreidelCue, DreidelPage, DreidelTableAdapter, DreidelWords, Notices, Prompt};

pub(super) struct DreidelTable {
    this: Handle<Self>,
    shell: Rc<Shell>,
    sitting: Sitting<Self>,
    choices: Stored<Choices>,
    cloth: Cloth,
    /// The time played, without pauses and the spin-off.
    clock: Stopwatch,
    beat: Beat,
    beat_began: Duration,
    timer: Timer,
    pose: Pose,
    hands: Hands,
    /// What the last action caused, and how much of that has been revealed.
    events: Vec<Event>,
    revealed: usize,
    company: Company,
    /// A guest's spin, for the room to send to the host.
    pub wish: Option<(Revision, Flick)>,
    /// Something has happened that guests have to be told of.
    pub has_news: bool,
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
        let (look, company) = (Look::numbered(self.choices.get().look), &self.company);
        self.cloth.show(
            &view,
            &Moment { table, spotlight, cue, real_top, look, company, seconds, told, untold },
        );
        self.cloth.show_top(&self.pose);
    }

    fn progress(&self, view: &View<Record<dreidel::Table>>) -> Option<SharedString> {
        let is_closed = view.is_over && self.sitting.saved().is_some_and(|(_, notes)| notes.closed);
        let players = view.scene.state().seats().iter().filter(|seat| !seat.has_left()).count();
        (!is_closed).then(|| self.shell.global::<DreidelWords>().invoke_in_progress(count(players)))
    }

    fn changed(&mut self, change: Change) {
        let earlier = self.sitting.earlier();
        match change {
            Change::Began | Change::Loaded => {
                let stopped_at = self.sitting.notes().map_or(0, |notes| notes.seconds);
                let seconds = self.state().map_or(0, |table| table.seconds()).max(stopped_at);
                self.clock = Stopwatch::at(Duration::from_secs(seconds.into()));
                self.recall();
            }
            Change::Rewritten => {
                let kept = self.record().map_or(0, |record| record.actions().len());
                if let Some(earlier) = earlier.filter(|view| view.scene.actions().len() > kept) {
                    let notices = self.shell.global::<Notices>();
                    match Words::new(&self.shell, &earlier.scene).undone(kept) {
                        Some(headline) => notices.invoke_tell_undone(headline),
                        None => notices.invoke_tell_end_undone(),
                    }
                }
                self.recall();
                self.announce();
            }
            Change::Played => {
                self.note_action(earlier.is_some_and(|view| is_computers_turn(view.scene.state())));
                self.follow_action();
            }
            Change::Resumed => self.announce(),
            Change::Paused => self.come_to_rest(),
        }
        self.has_news = true;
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
    pub fn connect(
        shell: &Rc<Shell>,
        this: Handle<Self>,
        chronicle: Stored<Chronicle>,
        choices: Stored<Choices>,
    ) -> Self {
        let adapter = shell.global::<DreidelTableAdapter>();
        adapter.on_spin(this.call2(|table, right, down| table.spin(Flick { right, down })));
        adapter.on_enter_letter(this.call1(Self::enter_letter));
        adapter.on_draw_lots(this.call(Self::draw_lots));
        adapter.on_undo(this.call(Table::undo));
        let house = Rc::downgrade(shell);
        let sequel = move |SavedGame { notes, record }: &SavedGame| {
            if let Some((id, shell)) = notes.id.zip(house.upgrade()) {
                Chronicle::follow(&chronicle, id, record, shell.date().naive_local());
            }
        };
        Self {
            sitting: Sitting::new(shell, &this).with_sequel(sequel),
            this,
            shell: Rc::clone(shell),
            choices,
            cloth: Cloth::new(shell),
            clock: Stopwatch::default(),
            beat: Beat::Waiting,
            beat_began: shell.now(),
            timer: Timer::default(),
            pose: Pose::STANDING,
            hands: Hands::default(),
            events: Vec::new(),
            revealed: 0,
            company: Company::default(),
            wish: None,
            has_news: false,
        }
    }

    /// The game on the table, finished or not.
    pub fn record(&self) -> Option<&Record<dreidel::Table>> {
        self.sitting.scene()
    }

    pub fn revision(&self) -> Option<Revision> {
        self.sitting.view().map(|view| view.revision)
    }

    pub fn has_real_top(&self) -> bool {
        self.sitting.notes().is_some_and(|notes| notes.real_top)
    }

    /// Everybody who is at the table, in or out, by their seats.
    pub fn players(&self) -> Vec<(usize, Player)> {
        let seats = self.state().into_iter().flat_map(|table| table.seats()).enumerate();
        seats
            .filter(|(_, seat)| !seat.has_left())
            .map(|(at, seat)| (at, seat.player().clone()))
            .collect()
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
            self.note(|notes| notes.closed = true);
        }
    }

    fn state(&self) -> Option<&dreidel::Table> {
        self.record().map(Record::state)
    }

    fn seconds(&self) -> u32 {
        self.clock.read(self.shell.now()).as_secs().try_into().unwrap_or(u32::MAX)
    }

    /// Changes the notes of the game on the table, if that is this device's own.
    fn note(&mut self, change: impl FnOnce(&mut GameNotes)) {
        if !self.sitting.is_visiting() {
            self.sitting.change_notes(change);
        }
    }

    fn note_action(&mut self, was_computers_turn: bool) {
        let Some((record, notes)) = self.saved() else { return };
        let is_computers =
            was_computers_turn && matches!(record.actions().last(), Some(Action::Spin { .. }));
        let id = notes.id.unwrap_or_else(|| self.shell.rng().random());
        if is_computers {
            self.hands = Hands::default();
        }
        self.note(|notes| {
            notes.id = Some(id);
            if is_computers {
                notes.owed.pop();
            }
        });
    }

    /// A tap or a flick on the app's top.
    fn spin(&mut self, flick: Flick) {
        let may_spin = matches!(self.cue(), DreidelCue::Spin | DreidelCue::StandIn)
            && self.sitting.is_running();
        match self.state().and_then(dreidel::Table::turn).filter(|_| may_spin) {
            Some(_) if self.sitting.is_visiting() => {
                self.wish = self.revision().map(|revision| (revision, flick))
            }
            Some(seat) => self.spin_as(seat, flick),
            None => {}
        }
    }

    fn spin_as(&mut self, seat: usize, flick: Flick) {
        let Some(revision) = self.revision() else { return };
        self.hands = Hands { flick, spun_by_hand: false };
        let action =
            Action::Spin { letter: Dreidel::new().spin(&mut self.shell.rng()), at: self.seconds() };
        self.act_for(Seat::Player(seat), Deed::Play { revision, action });
    }

    /// The letter that the family's own top shows.
    fn enter_letter(&mut self, place: i32) {
        if self.cue() == DreidelCue::EnterLetter
            && self.sitting.is_running()
            && let Some(&letter) = Letter::ALL.get(index(place))
        {
            self.hands = Hands { spun_by_hand: true, ..Hands::default() };
            self.act(Action::Spin { letter, at: self.seconds() }).ok();
        }
    }

    /// Settles the spin-off at once.
    fn draw_lots(&mut self) {
        let contenders =
            self.saved().and_then(|(record, _)| record.state().spin_off()).unwrap_or_default();
        // Whoever has been beaten in this round is out of the draw.
        let best = contenders.iter().filter_map(|&(_, letter)| letter).max();
        let hopefuls = Vec::from_iter(
            contenders.iter().filter(|(_, letter)| letter.is_none() || *letter == best),
        );
        if let Some(&&(seat, _)) = hopefuls.choose(&mut self.shell.rng()) {
            self.act(Action::Start(seat)).ok();
        }
    }

    /// The clock never runs in the spin-off or after the end. A guest's goes with the host's.
    fn run_clock(&mut self) {
        let is_on = self.sitting.in_play().is_some_and(|game| game.state().spin_off().is_none());
        let goes_on = if self.sitting.is_visiting() {
            !self.company.is_held
        } else {
            self.sitting.is_running()
        };
        self.clock.run(is_on && goes_on, self.shell.now());
        let seconds = self.seconds();
        if !self.clock.is_running() && self.sitting.notes().is_some_and(|n| seconds > n.seconds) {
            self.note(|notes| notes.seconds = seconds);
        }
    }

    fn cue(&self) -> DreidelCue {
        let has_turn = |seats: &[usize]| {
            self.state().and_then(dreidel::Table::turn).is_some_and(|seat| seats.contains(&seat))
        };
        match (&self.beat, self.sitting.in_play()) {
            (Beat::Spinning { .. }, _) => DreidelCue::Spinning,
            (Beat::Reading { .. }, _) => DreidelCue::Reading,
            (_, None) => DreidelCue::Over,
            _ if self.company.is_held => DreidelCue::Held,
            (_, Some(game)) if is_computers_turn(game.state()) => DreidelCue::Computer,
            _ if has_turn(&self.company.elsewhere) => DreidelCue::Elsewhere,
            _ if has_turn(&self.company.away) => DreidelCue::StandIn,
            _ if self.has_real_top() => DreidelCue::EnterLetter,
            _ => DreidelCue::Spin,
        }
    }

    fn announce(&self) {
        if let Some(record) = self.record().filter(|_| !matches!(self.beat, Beat::Spinning { .. }))
        {
            self.shell.announce(Words::new(&self.shell, record).spoken(&self.events));
        }
    }
}

fn is_computers_turn(table: &dreidel::Table) -> bool {
    table.turn().is_some_and(|seat| table.occupant(seat) == Occupant::Computer)
}
