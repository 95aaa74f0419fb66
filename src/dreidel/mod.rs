//! The Dreidel room: its pages, and the way from one to the next.

mod data;
mod lobby;
mod nights;
mod table;
mod together;
mod top;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

use games::dreidel::{Action, Setup};

use self::data::{Choices, Chronicle};
use self::lobby::Lobby;
use self::nights::Nights;
use self::table::DreidelTable;
use self::together::{Guest, Hosted, PeoplePage};
use crate::shell::{
    AnyRoom, AnyTable, Dialect, Entry, Handle, Room, Shell, Table, Trail, count, index,
};
use crate::storage::Stored;
use crate::ui::{
    DreidelAdapter, DreidelPage, DreidelSheet, DreidelTableAdapter, DreidelWords, Prompt,
};

pub(crate) const DIALECT: Dialect = Dialect { game: "dreidel", version: 1 };

struct DreidelRoom {
    this: Handle<Self>,
    shell: Rc<Shell>,
    trail: Trail<Self>,
    chronicle: Stored<Chronicle>,
    lobby: Lobby,
    nights: Nights,
    table: DreidelTable,
    people: PeoplePage,
    hosted: Hosted,
    guest: Option<Guest>,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn AnyRoom>> {
    let choices = Stored::new(shell.store(), Choices::FILE);
    let chronicle = Stored::new(shell.store(), Chronicle::FILE);
    Handle::own(|room: Handle<DreidelRoom>| {
        let this = room.then(Room::follow_up);
        connect_callbacks(shell, &this);
        DreidelRoom {
            shell: Rc::clone(shell),
            trail: Trail::new(shell, &this),
            lobby: Lobby::connect(shell, this.part(|room| &mut room.lobby), choices.clone()),
            nights: Nights::connect(
                shell,
                room.part(|room| &mut room.nights),
                chronicle.clone(),
                choices.clone(),
            ),
            table: DreidelTable::connect(
                shell,
                this.part(|room| &mut room.table),
                chronicle.clone(),
                choices,
            ),
            people: PeoplePage::connect(shell, &this),
            hosted: Hosted::new(shell, &room),
            guest: None,
            chronicle,
            this,
        }
    })
}

fn connect_callbacks(shell: &Shell, this: &Handle<DreidelRoom>) {
    let adapter = shell.global::<DreidelAdapter>();
    adapter.on_open(this.call1(DreidelRoom::visit));
    adapter.on_open_sheet(this.call1(Room::open_sheet));
    adapter.on_resume(this.call(Room::resume));
    adapter.on_start(this.call(DreidelRoom::start_as_chosen));
    adapter.on_play_again(this.call(DreidelRoom::play_again));

    let table = shell.global::<DreidelTableAdapter>();
    table.on_join(this.call(|room| {
        let player = room.lobby.admit_newcomer();
        room.open_sheet(DreidelSheet::None);
        match &mut room.guest {
            Some(guest) => guest.ask_for_seat(player),
            None => room.table.seat(player, None),
        }
    }));
    table.on_leave(this.call1(DreidelRoom::let_leave));
    table.on_stop(this.call(|room| {
        let prompt = room.shell.global::<DreidelWords>().invoke_ask_stop();
        room.change_table(prompt, |room| _ = room.table.act(Action::Stop));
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
            _ if sheet == DreidelSheet::Join => {
                let seated =
                    || self.table.players().into_iter().map(|(_, player)| player).collect();
                self.lobby.show_newcomer(self.guest.as_ref().map_or_else(seated, Guest::players));
            }
            DreidelPage::Setup => {
                adapter.set_game_in_progress(self.table.saved_progress().unwrap_or_default());
                self.lobby.show();
            }
            DreidelPage::End => self.table.show_results(),
            DreidelPage::Nights => self.nights.show(),
            DreidelPage::Table | DreidelPage::Rules | DreidelPage::People => {}
        }
        self.nights.light();
        // A dark screen would drop out of the room while the others gather.
        if self.trail.is_active() && (self.guest.is_some() || self.hosted.hosting.is_inviting()) {
            self.shell.platform().keep_awake(true);
        }
        adapter.set_page(page);
        adapter.set_sheet(sheet);
    }

    fn turned(&mut self) {
        if self.trail.page() == DreidelPage::Setup {
            self.stand_up();
        }
    }

    fn enter(&mut self, entry: Entry) {
        self.lobby.load();
        if let Entry::Visit(ticket) = entry {
            self.leave();
            return self.sit_down(ticket);
        }
        self.stand_up();
        self.table.catch_up();
        self.reopen_table();
        if matches!(entry, Entry::Continue) { self.resume() } else { self.jump(&[]) }
    }

    fn leave(&mut self) {
        self.stand_up();
        self.hosted.hosting.detach();
    }

    fn follow_up(&mut self) {
        let page = self.trail.page();
        // This also follows every frame of a spin, which is no news to anybody.
        if self.guest.is_some() {
            self.send_wish();
        } else if std::mem::take(&mut self.table.has_news) || page != DreidelPage::Table {
            self.keep_table();
        }
        // The end page takes the table's place when the last coin has landed, and an undo brings it back.
        match (page, self.table.is_finished()) {
            (DreidelPage::Table, true) if self.trail.is_active() => {
                self.go_to(DreidelPage::End);
                if self.table.is_finished() {
                    self.table.close();
                }
            }
            (DreidelPage::End, false) => self.go_to(DreidelPage::Table),
            (DreidelPage::People, _) => self.show_people(),
            (DreidelPage::Setup, _) => {
                self.shell.global::<DreidelAdapter>().set_differs(self.differs_from_choices())
            }
            _ => {}
        }
    }
}

impl DreidelRoom {
    fn visit(&mut self, page: DreidelPage) {
        let rules = match self.table.record().filter(|_| self.trail.page() == DreidelPage::Table) {
            Some(record) => record.setup().house_rules,
            None => self.lobby.agree().house_rules,
        };
        self.shell.global::<DreidelAdapter>().set_rules(lobby::house_options(rules));
        self.open(page);
    }

    /// From there, Back leads a guest to the people at the table, and anybody else to the set-up.
    fn go_to(&mut self, page: DreidelPage) {
        let way = [DreidelPage::People, page];
        self.jump(&way[usize::from(self.guest.is_none())..]);
    }

    fn start_as_chosen(&mut self) {
        let choices = self.lobby.agree().clone();
        if choices.players.len() == 1 && !self.hosted.has_party() {
            return self.shell.toast(self.shell.global::<DreidelWords>().invoke_takes_two());
        }
        self.start(
            |room| &mut room.table,
            move |room| room.new_game(choices.setup(), choices.real_top),
        );
    }

    /// The same game for those who are at the table now, or for the first company if too few are.
    fn play_again(&mut self) {
        let Some((first, real_top)) = self.begun_with() else { return };
        let mut setup = first.clone();
        setup.players = self.players_here();
        let new_game = move |room: &mut Self| {
            let game = [setup, first].into_iter().find_map(|setup| room.new_game(setup, real_top));
            game.or_else(|| {
                room.shell.toast(room.shell.global::<DreidelWords>().invoke_takes_two());
                None
            })
        };
        self.start(|room| &mut room.table, new_game);
    }

    /// What was chosen for the saved game: its set-up without the guests, and whether the top is real.
    fn begun_with(&self) -> Option<(Setup, bool)> {
        let (record, notes) = self.table.saved()?;
        let mut setup = record.setup().clone();
        setup.players.truncate(notes.guests.keys().next().copied().unwrap_or(usize::MAX));
        Some((setup, notes.real_top))
    }

    fn differs_from_choices(&self) -> bool {
        let choices = self.lobby.choices();
        self.begun_with().is_some_and(|begun| begun != (choices.setup(), choices.real_top))
    }

    fn let_leave(&mut self, seat: i32) {
        let seat = index(seat);
        let Some(table) =
            self.table.record().map(|game| game.state()).filter(|table| seat < table.seats().len())
        else {
            return;
        };
        let (name, tokens) =
            (words::seat_names(&self.shell, table).swap_remove(seat), table.seats()[seat].tokens());
        let prompt = self.shell.global::<DreidelWords>().invoke_ask_leave(name, count(tokens));
        self.change_table(prompt, move |room| match &mut room.guest {
            Some(guest) => guest.give_up_seat(seat),
            None => room.vacate(seat),
        });
    }

    /// Somebody leaves, or the table stops. In a game with undo, nothing is asked.
    fn change_table(&mut self, prompt: Prompt, change: impl Fn(&mut Self) + 'static) {
        let game = |room: &mut Self| room.table.sitting().notes().map(|notes| notes.id);
        let asked_about = game(self);
        let act = move |room: &mut Self| {
            room.open_sheet(DreidelSheet::None);
            if game(room) == asked_about {
                change(room);
            }
        };
        if self.table.has_real_top() {
            act(self)
        } else {
            self.shell.ask(prompt, self.this.call(act))
        }
    }
}
