//! The Dreidel room: its pages, and the way from one to the next.

mod choices;
mod commentary;
mod lobby;
mod names;
mod play;
mod results;
mod session;
mod table_view;
mod top;

use std::cell::RefCell;
use std::rc::Rc;

use games::dreidel::{Action, Letter, Setup};
use slint::{SharedString, Timer};

use crate::shell::{Entry, Handle, Room, Shell, count, index, model};
use crate::ui::{
    DreidelAdapter, DreidelPage, DreidelSheet, DreidelTable, DreidelWords, Notices, Prompt,
};
use lobby::Lobby;
use play::Play;
use session::Session;
use top::{Flick, Pose};

struct DreidelRoom {
    this: Handle<Self>,
    shell: Rc<Shell>,
    lobby: Rc<RefCell<Lobby>>,
    /// The game on the table, finished or not.
    play: Option<Play>,
    page: DreidelPage,
    /// The page that the rules were opened from.
    behind_rules: DreidelPage,
    sheet: DreidelSheet,
    active: bool,
    timer: Timer,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn Room>> {
    Handle::own(|this: Handle<DreidelRoom>| {
        let adapter = shell.global::<DreidelAdapter>();
        adapter.set_portrait(model(top::paint(&Pose::STANDING, false)));
        adapter.on_open_sheet(this.call1(DreidelRoom::open_sheet));
        adapter.on_open_rules(this.call(DreidelRoom::open_rules));
        adapter.on_start(this.call(DreidelRoom::start));
        adapter.on_resume(this.call(DreidelRoom::resume));
        adapter.on_play_again(this.call(DreidelRoom::play_again));

        let table = shell.global::<DreidelTable>();
        table.on_spin(this.call2(DreidelRoom::spin));
        table.on_enter_letter(this.call1(DreidelRoom::enter_letter));
        table.on_undo(this.call(DreidelRoom::undo));
        table.on_join(this.call(DreidelRoom::join));
        table.on_leave(this.call1(DreidelRoom::leave));
        table.on_stop(this.call(DreidelRoom::stop));

        DreidelRoom {
            this,
            shell: Rc::clone(shell),
            lobby: Lobby::connect(shell),
            play: None,
            page: DreidelPage::Setup,
            behind_rules: DreidelPage::Setup,
            sheet: DreidelSheet::None,
            active: false,
            timer: Timer::default(),
        }
    })
}

impl DreidelRoom {
    fn go(&mut self, page: DreidelPage) {
        self.page = page;
        self.open_sheet(DreidelSheet::None);
    }

    fn open_sheet(&mut self, sheet: DreidelSheet) {
        self.sheet = sheet;
        self.show();
    }

    fn open_rules(&mut self) {
        let rules = match self.unfinished().filter(|_| self.page == DreidelPage::Table) {
            Some(session) => session.setup().house_rules,
            None => self.lobby.borrow().house_rules(),
        };
        self.shell.global::<DreidelAdapter>().set_rules(lobby::house_options(rules));
        self.behind_rules = self.page;
        self.go(DreidelPage::Rules);
    }

    /// Fills the page, and lets the game run only while its table is in full view.
    fn show(&mut self) {
        let adapter = self.shell.global::<DreidelAdapter>();
        let at_table = self.active && self.page == DreidelPage::Table;
        self.shell.platform().keep_awake(at_table);
        if let Some(play) = &mut self.play {
            play.set_running(at_table && self.sheet == DreidelSheet::None);
        }
        match (self.page, &self.play) {
            (DreidelPage::Setup, _) => {
                adapter.set_game_in_progress(
                    self.unfinished().map(|s| self.summary(s)).unwrap_or_default(),
                );
                self.lobby.borrow_mut().show();
            }
            (DreidelPage::Table, Some(play)) if self.sheet == DreidelSheet::Join => {
                self.lobby.borrow_mut().show_newcomer(play.session().players());
            }
            (DreidelPage::End, Some(play)) => results::show(&self.shell, play.session()),
            _ => {}
        }
        adapter.set_page(self.page);
        adapter.set_sheet(self.sheet);
        self.follow_up();
    }

    /// Does something in the game, then sees to whatever that leads to.
    fn in_play(&mut self, step: impl FnOnce(&mut Play)) {
        if let Some(play) = &mut self.play {
            step(play);
            self.follow_up();
        }
    }

    /// Goes to the end page if it is time to, or else sets the timer for the game's next change.
    fn follow_up(&mut self) {
        let Some(play) = &mut self.play else { return };
        if self.active && self.page == DreidelPage::Table && play.is_finished() {
            play.close();
            self.go(DreidelPage::End);
            return results::proclaim(&self.shell);
        }
        match play.next_change() {
            Some(delay) => self.this.after(&self.timer, delay, |room| room.in_play(Play::advance)),
            None => self.timer.stop(),
        }
    }

    fn unfinished(&self) -> Option<&Session> {
        self.play.as_ref().map(Play::session).filter(|session| !session.is_closed())
    }

    fn summary(&self, session: &Session) -> SharedString {
        self.shell.global::<DreidelWords>().invoke_in_progress(count(session.players().len()))
    }

    fn start(&mut self) {
        let (setup, real_top) = self.lobby.borrow_mut().agree();
        if self.unfinished().is_none() {
            return self.begin(setup, real_top);
        }
        let this = self.this.clone();
        let prompt = self.shell.global::<DreidelWords>().invoke_ask_new_game();
        self.shell.ask(prompt, move || this.with(|room| room.begin(setup, real_top)));
    }

    fn begin(&mut self, setup: Setup, real_top: bool) {
        // The lobby and a finished game offer only setups that can be played.
        if let Ok(session) = Session::start(&self.shell, setup, real_top) {
            self.play = Some(Play::new(&self.shell, session));
            self.go(DreidelPage::Table);
        }
    }

    fn resume(&mut self) {
        self.go(if self.unfinished().is_some() { DreidelPage::Table } else { DreidelPage::Setup });
    }

    fn play_again(&mut self) {
        if let Some(session) = self.play.as_ref().map(Play::session) {
            self.begin(session.rematch(), session.has_real_top());
        }
    }

    fn spin(&mut self, right: f32, down: f32) {
        self.in_play(|play| play.spin(Flick { right, down }));
    }

    fn enter_letter(&mut self, place: i32) {
        if let Some(&letter) = Letter::ALL.get(index(place)) {
            self.in_play(|play| play.enter_letter(letter));
        }
    }

    fn undo(&mut self) {
        self.in_play(Play::undo);
        if self.page == DreidelPage::End {
            self.resume();
        }
    }

    fn join(&mut self) {
        let player = self.lobby.borrow_mut().admit_newcomer();
        self.change_table(Action::Join(player));
    }

    fn leave(&mut self, seat: i32) {
        let (seat, Some(session)) = (index(seat), self.unfinished()) else { return };
        if let Some(leaver) = session.table().seats().get(seat) {
            let (name, tokens) = (names::of(leaver.player()), count(leaver.tokens()));
            let prompt = self.shell.global::<DreidelWords>().invoke_ask_leave(name, tokens);
            self.confirm(prompt, Action::Leave(seat));
        }
    }

    fn stop(&mut self) {
        self.confirm(self.shell.global::<DreidelWords>().invoke_ask_stop(), Action::Stop);
    }

    /// Asks first, unless this is a game with undo.
    fn confirm(&mut self, prompt: Prompt, action: Action) {
        if self.unfinished().is_some_and(Session::has_real_top) {
            return self.change_table(action);
        }
        let this = self.this.clone();
        self.shell.ask(prompt, move || this.with(|room| room.change_table(action)));
    }

    fn change_table(&mut self, action: Action) {
        self.open_sheet(DreidelSheet::None);
        self.in_play(|play| play.change_table(action));
    }
}

impl Room for DreidelRoom {
    fn enter(&mut self, entry: Entry) {
        self.lobby.borrow_mut().load();
        if self.play.as_ref().is_none_or(|play| play.session().is_behind()) {
            self.play = Session::resume(&self.shell).map(|session| Play::new(&self.shell, session));
        }
        match entry {
            Entry::Continue => self.resume(),
            _ => self.go(DreidelPage::Setup),
        }
    }

    fn back(&mut self) -> bool {
        match (self.sheet, self.page) {
            (DreidelSheet::Join, _) => self.open_sheet(DreidelSheet::People),
            (DreidelSheet::People, _) => self.open_sheet(DreidelSheet::Pause),
            (DreidelSheet::Pause | DreidelSheet::HouseRules, _) => self.go(self.page),
            (_, DreidelPage::Setup) => return false,
            (_, DreidelPage::Rules) if self.behind_rules == DreidelPage::Table => self.resume(),
            _ => self.go(DreidelPage::Setup),
        }
        true
    }

    fn set_active(&mut self, active: bool) {
        self.active = active;
        self.lobby.borrow_mut().remember();
        self.show();
    }

    fn game_in_progress(&self) -> Option<SharedString> {
        if self.play.is_some() {
            return self.unfinished().map(|session| self.summary(session));
        }
        Session::resume(&self.shell)
            .filter(|s| !s.is_closed())
            .map(|session| self.summary(&session))
    }

    fn catch_up(&mut self) {
        if self.play.as_ref().is_some_and(|play| play.session().is_behind()) {
            self.play = Session::resume(&self.shell).map(|session| Play::new(&self.shell, session));
            self.shell.global::<Notices>().invoke_tell_caught_up();
            if self.page == DreidelPage::Setup { self.show() } else { self.resume() }
        }
    }

    fn refresh(&mut self) {
        self.show();
    }
}
