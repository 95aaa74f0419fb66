//! The Durak room: its pages, and the way from one to the next.

mod data;
mod felt;
mod lobby;
mod past;
mod seating;
mod table;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

use rand::RngExt;
use slint::SharedString;

use self::data::{GameNotes, Preferences, SavedGame, Start, Statistics};
use self::felt::Felt;
use self::lobby::options;
use self::past::{History, Review, StatisticsPage};
use self::table::DurakTable;
use crate::shell::{AnyRoom, AnyTable, Handle, Room, Shell, Trail};
use crate::storage::Stored;
use crate::ui::{
    DurakAdapter, DurakHistoryAdapter, DurakOptionsAdapter, DurakPage, DurakSetupAdapter,
    DurakSheet, DurakTableAdapter,
};

struct DurakRoom {
    shell: Rc<Shell>,
    trail: Trail<Self>,
    preferences: Stored<Preferences>,
    statistics: Stored<Statistics>,
    table: DurakTable,
    review: Review,
    history: History,
    statistics_page: StatisticsPage,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn AnyRoom>> {
    let preferences = Stored::new(shell.store(), Preferences::FILE);
    let statistics = Stored::new(shell.store(), Statistics::FILE);
    let felt = Felt::connect(shell.window());
    lobby::connect(shell);
    Handle::own(|this: Handle<DurakRoom>| {
        connect_callbacks(shell, &this);
        let table = this.then(Room::follow_up).part(|room| &mut room.table);
        let review = this.part(|room| &mut room.review);
        let page = this.part(|room| &mut room.statistics_page);
        DurakRoom {
            shell: Rc::clone(shell),
            trail: Trail::new(shell, &this),
            review: Review::connect(shell, review, preferences.clone(), Rc::clone(&felt)),
            table: DurakTable::connect(shell, table, preferences.clone(), statistics.clone(), felt),
            history: History::connect(shell, &this.part(|room| &mut room.history)),
            statistics_page: StatisticsPage::connect(shell, page, statistics.clone()),
            preferences,
            statistics,
        }
    })
}

fn connect_callbacks(shell: &Shell, this: &Handle<DurakRoom>) {
    let adapter = shell.global::<DurakAdapter>();
    adapter.on_open(this.call1(DurakRoom::visit));
    adapter.on_open_sheet(this.call1(Room::open_sheet));
    adapter.on_resume(this.call(Room::resume));
    adapter.on_play(this.call(|room| room.deal(None)));
    adapter.on_learn(this.call(|room| {
        room.table.teach();
        room.jump(&[DurakPage::Table]);
    }));
    adapter.on_rematch(this.call(|room| {
        room.play(room.table.finished().and_then(|game| lobby::rematch(&room.shell, game)));
    }));
    adapter.on_same_deal(this.call(|room| room.play(room.table.finished().map(lobby::same_deal))));
    adapter.on_play_on(this.call(|room| room.play(room.review.play_on())));
    adapter.on_review_game(this.call(|room| room.open_review(room.table.finished())));
    adapter.on_show_log(this.call(|room| room.open_log(room.table.finished())));
    shell.global::<DurakTableAdapter>().on_give_up(this.call(|room| {
        room.open_sheet(DurakSheet::None);
        room.table.ask_to_give_up();
    }));

    let history = shell.global::<DurakHistoryAdapter>();
    history
        .on_review(this.call1(|room, id: SharedString| room.open_review(room.history.game(&id))));
    history.on_show_log(this.call1(|room, id: SharedString| room.open_log(room.history.game(&id))));

    let choices = shell.global::<DurakSetupAdapter>();
    choices.on_deal(this.call(|room| room.deal(lobby::deal_number(&room.shell))));
    choices.on_choose(this.call1(|room, choices| {
        room.prefer(move |preferences| lobby::read(&choices, preferences));
    }));
    shell.global::<DurakOptionsAdapter>().on_choose(this.call1(|room, shown| {
        room.prefer(move |preferences| preferences.options = options::read(&shown));
    }));
}

impl Room for DurakRoom {
    type Page = DurakPage;
    type Sheet = DurakSheet;

    fn trail(&mut self) -> &mut Trail<Self> {
        &mut self.trail
    }

    fn tables(&mut self) -> Vec<&mut dyn AnyTable<DurakPage>> {
        vec![&mut self.table]
    }

    fn show(&mut self) {
        let (page, preferences) = (self.trail.page(), self.preferences.get());
        lobby::show(&self.shell, &preferences);
        options::show(&self.shell, preferences.options);
        self.review.set_active(self.trail.is_active() && page == DurakPage::Review);
        let adapter = self.shell.global::<DurakAdapter>();
        match page {
            DurakPage::Lobby => {
                adapter.set_progress(self.table.saved_progress().unwrap_or_default());
                adapter.set_first_visit(!preferences.has_played);
            }
            DurakPage::Table => self.table.refresh(),
            DurakPage::Review => self.review.show(),
            DurakPage::Statistics => self.statistics_page.show(),
            DurakPage::History => self.history.show(),
            DurakPage::Setup | DurakPage::Rules | DurakPage::Log => {}
        }
        adapter.set_page(page);
        adapter.set_sheet(self.trail.sheet());
    }

    fn back_out(&mut self) -> bool {
        let top = (self.trail.page(), self.trail.sheet());
        top == (DurakPage::Table, DurakSheet::None) && self.table.put_back()
    }

    fn follow_up(&mut self) {
        if std::mem::take(&mut self.table.wants_result) {
            self.open_sheet(DurakSheet::Result);
        }
    }
}

impl DurakRoom {
    fn visit(&mut self, page: DurakPage) {
        match page {
            DurakPage::History => self.history.turn_to(0),
            DurakPage::Setup => self.shell.global::<DurakSetupAdapter>().set_deal_number("".into()),
            _ => {}
        }
        self.open(page);
    }

    fn prefer(&mut self, change: impl Fn(&mut Preferences) + 'static) {
        self.preferences.change(change);
        self.show();
    }

    fn open_review(&mut self, game: Option<SavedGame>) {
        if let Some(game) = game {
            self.review.open(game);
            self.open(DurakPage::Review);
        }
    }

    fn open_log(&mut self, game: Option<SavedGame>) {
        if let Some(game) = game {
            self.history.open_log(game);
            self.open(DurakPage::Log);
        }
    }

    fn deal(&mut self, number: Option<u64>) {
        self.play(lobby::deal(&self.shell, &self.preferences.get(), number));
    }

    /// Starts a game, which gives up any other.
    fn play(&mut self, start: Option<Start>) {
        let Some(start) = start else { return };
        let new_game = move |room: &mut Self| {
            room.table.leave();
            room.preferences.change(|preferences| preferences.has_played = true);
            let (name, seed) = (room.statistics.get().name(), room.shell.rng().random());
            let notes = GameNotes::new(&start, name, seed, room.shell.date());
            Some(SavedGame { notes, record: start.record })
        };
        self.start(|room| &mut room.table, new_game);
    }
}
