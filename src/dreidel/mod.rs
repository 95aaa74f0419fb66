//! The Dreidel room: its pages, and the way from one to the next.

mod data;
mod lobby;
mod table;
mod top;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

use games::dreidel::Action;

use self::data::SavedGame;
use self::lobby::Lobby;
use self::table::DreidelTable;
use self::top::Pose;
use crate::shell::{AnyRoom, AnyTable, Handle, Room, Shell, Table, Trail, count, index, model};
use crate::ui::{
    DreidelAdapter, DreidelPage, DreidelSheet, DreidelTableAdapter, DreidelWords, Prompt,
};

struct DreidelRoom {
    this: Handle<Self>,
    shell: Rc<Shell>,
    trail: Trail<Self>,
    lobby: Lobby,
    table: DreidelTable,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn AnyRoom>> {
    Handle::own(|this: Handle<DreidelRoom>| {
        let this = this.then(Room::follow_up);
        connect_callbacks(shell, &this);
        DreidelRoom {
            shell: Rc::clone(shell),
            trail: Trail::new(shell, &this),
            lobby: Lobby::connect(shell, this.part(|room| &mut room.lobby)),
            table: DreidelTable::connect(shell, this.part(|room| &mut room.table)),
            this,
        }
    })
}

fn connect_callbacks(shell: &Shell, this: &Handle<DreidelRoom>) {
    let adapter = shell.global::<DreidelAdapter>();
    adapter.set_portrait(model(top::paint(&Pose::STANDING, false)));
    adapter.on_open_sheet(this.call1(Room::open_sheet));
    adapter.on_open_rules(this.call(DreidelRoom::open_rules));
    adapter.on_resume(this.call(Room::resume));
    adapter.on_start(this.call(|room| {
        let (setup, real_top) = room.lobby.agree();
        room.play(SavedGame::of(setup, real_top));
    }));
    adapter.on_play_again(this.call(|room| room.play(room.table.rematch())));

    let table = shell.global::<DreidelTableAdapter>();
    table.on_join(this.call(|room| {
        let player = room.lobby.admit_newcomer();
        room.change_table(Action::Join(player), None);
    }));
    table.on_leave(this.call1(DreidelRoom::leave));
    table.on_stop(this.call(|room| {
        let prompt = room.shell.global::<DreidelWords>().invoke_ask_stop();
        room.change_table(Action::Stop, Some(prompt));
    }));
}

impl Room for DreidelRoom {
    type Page = DreidelPage;
    type Sheet = DreidelSheet;

    fn trail(&mut self) -> &mut Trail<Self> {
        &mut self.trail
    }

    fn tables(&mut self) -> Vec<&mut dyn AnyTable<DreidelPage>> {
        vec![&mut self.table]
    }

    fn show(&mut self) {
        let (page, sheet) = (self.trail.page(), self.trail.sheet());
        let adapter = self.shell.global::<DreidelAdapter>();
        match page {
            DreidelPage::Setup => {
                adapter.set_game_in_progress(self.table.saved_progress().unwrap_or_default());
                self.lobby.show();
            }
            DreidelPage::Table if sheet == DreidelSheet::Join => {
                self.lobby.show_newcomer(self.table.players());
            }
            DreidelPage::End => self.table.show_results(),
            DreidelPage::Table | DreidelPage::Rules => {}
        }
        adapter.set_page(page);
        adapter.set_sheet(sheet);
    }

    /// The end page takes the table's place when the last coin has landed, and an undo brings it back.
    fn follow_up(&mut self) {
        match (self.trail.page(), self.table.is_finished()) {
            (DreidelPage::Table, true) if self.trail.is_active() => {
                self.jump(&[DreidelPage::End]);
                if self.table.is_finished() {
                    self.table.close();
                }
            }
            (DreidelPage::End, false) => self.jump(&[DreidelPage::Table]),
            _ => {}
        }
    }
}

impl DreidelRoom {
    fn open_rules(&mut self) {
        let rules = match self.table.record().filter(|_| self.trail.page() == DreidelPage::Table) {
            Some(record) => record.setup().house_rules,
            None => self.lobby.house_rules(),
        };
        self.shell.global::<DreidelAdapter>().set_rules(lobby::house_options(rules));
        self.open(DreidelPage::Rules);
    }

    /// The lobby and a finished game offer only setups that can be played.
    fn play(&mut self, game: Option<SavedGame>) {
        self.start(|room| &mut room.table, |_| game);
    }

    fn leave(&mut self, seat: i32) {
        let seat = index(seat);
        if let Some(leaver) = self.table.record().and_then(|game| game.state().seats().get(seat)) {
            let (name, tokens) = (words::name(leaver.player()), count(leaver.tokens()));
            let prompt = self.shell.global::<DreidelWords>().invoke_ask_leave(name, tokens);
            self.change_table(Action::Leave(seat), Some(prompt));
        }
    }

    /// Somebody joins or leaves, or the table stops. In a game with undo, nothing is asked.
    fn change_table(&mut self, action: Action, prompt: Option<Prompt>) {
        let Some(view) = self.table.sitting().view() else { return };
        let act = move |room: &mut Self| {
            room.open_sheet(DreidelSheet::None);
            room.table.act_at(view.revision, action.clone()).ok();
        };
        match prompt.filter(|_| !self.table.has_real_top()) {
            Some(prompt) => self.shell.ask(prompt, self.this.call(act)),
            None => act(self),
        }
    }
}
