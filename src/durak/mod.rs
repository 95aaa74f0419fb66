//! The Durak room: its pages, and the way from one to the next.

mod data;
mod felt;
mod lobby;
mod past;
mod practice;
mod puzzles;
mod seating;
mod table;
mod together;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

use games::durak::Level;
use rand::RngExt;
use slint::SharedString;

use self::data::{GameNotes, Preferences, Puzzles, Records, SavedGame, Slot, Start, Statistics};
use self::felt::Felt;
use self::lobby::options;
use self::past::{History, Review, StatisticsPage};
use self::puzzles::PuzzlesPage;
use self::table::DurakTable;
use self::together::{Guest, Hosted, PeoplePage};
use crate::shell::{AnyRoom, AnyTable, Dialect, Entry, Handle, Room, Shell, Trail, chosen, index};
use crate::storage::Stored;
use crate::ui::{
    DurakAdapter, DurakHistoryAdapter, DurakOptionsAdapter, DurakPage, DurakSetupAdapter,
    DurakSheet, DurakTableAdapter, Theme,
};

pub(crate) const DIALECT: Dialect = Dialect { game: "durak", version: 1 };

struct DurakRoom {
    this: Handle<Self>,
    shell: Rc<Shell>,
    trail: Trail<Self>,
    preferences: Stored<Preferences>,
    records: Records,
    puzzles: PuzzlesPage,
    table: DurakTable,
    review: Review,
    history: History,
    statistics_page: StatisticsPage,
    people: PeoplePage,
    hosted: Hosted,
    guest: Option<Guest>,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn AnyRoom>> {
    let preferences = Stored::new(shell.store(), Preferences::FILE);
    let records = Records {
        statistics: Stored::new(shell.store(), Statistics::FILE),
        puzzles: Stored::new(shell.store(), Puzzles::FILE),
    };
    let felt = Felt::connect(shell.window());
    lobby::connect(shell);
    Handle::own(|this: Handle<DurakRoom>| {
        connect_callbacks(shell, &this);
        practice::connect(shell, &this);
        let followed = this.then(Room::follow_up);
        let table = followed.part(|room| &mut room.table);
        let review = this.part(|room| &mut room.review);
        let page = this.part(|room| &mut room.statistics_page);
        DurakRoom {
            shell: Rc::clone(shell),
            trail: Trail::new(shell, &this),
            review: Review::connect(shell, review, preferences.clone(), Rc::clone(&felt)),
            table: DurakTable::connect(shell, table, preferences.clone(), records.clone(), felt),
            history: History::connect(shell, &this.part(|room| &mut room.history)),
            statistics_page: StatisticsPage::connect(shell, page, records.statistics.clone()),
            puzzles: PuzzlesPage::connect(
                shell,
                this.part(|room| &mut room.puzzles),
                records.puzzles.clone(),
            ),
            people: PeoplePage::connect(shell, &followed),
            hosted: Hosted::new(shell, &this),
            guest: None,
            preferences,
            records,
            this,
        }
    })
}

fn connect_callbacks(shell: &Shell, this: &Handle<DurakRoom>) {
    let adapter = shell.global::<DurakAdapter>();
    adapter.on_open(this.call1(DurakRoom::visit));
    adapter.on_open_sheet(this.call1(Room::open_sheet));
    adapter.on_resume(this.call(DurakRoom::continue_game));
    adapter.on_play(this.call(|room| room.deal(None)));
    adapter.on_rematch(this.call(|room| match room.table.finished() {
        Some(game) if game.notes.company.is_some() => room.deal_to_party(),
        game => room.play(game.and_then(|game| lobby::rematch(&room.shell, game))),
    }));
    adapter.on_same_deal(this.call(|room| room.play(room.table.finished().map(lobby::same_deal))));
    adapter.on_review_game(this.call(|room| room.open_review(room.finished())));
    adapter.on_show_log(this.call(|room| room.open_log(room.finished())));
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
    choices.on_choose_level(this.call1(|room, level| {
        room.prefer(move |preferences| preferences.choose_level(chosen(Level::ALL, level)));
    }));
    choices.on_choose_level_of(this.call2(|room, seat, level| {
        let level = chosen(Level::ALL, level);
        room.prefer(move |preferences| preferences.choose_level_of(index(seat), level));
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
        self.puzzles.set_active(self.trail.is_active() && page == DurakPage::Puzzles);
        let adapter = self.shell.global::<DurakAdapter>();
        match page {
            DurakPage::Lobby => {
                adapter.set_progress(self.table.saved_progress().unwrap_or_default());
                adapter.set_practice(self.practice_progress().unwrap_or_default());
                adapter.set_first_visit(!preferences.has_played);
            }
            DurakPage::Table => self.table.refresh(),
            DurakPage::Review => self.review.show(),
            DurakPage::Statistics => self.statistics_page.show(),
            DurakPage::History => self.history.show(),
            DurakPage::Puzzles => self.puzzles.show(),
            DurakPage::People | DurakPage::Setup | DurakPage::Rules | DurakPage::Log => {}
        }
        // A dark screen would drop out of the room while the others gather.
        if self.trail.is_active() && (self.guest.is_some() || self.hosted.hosting.is_inviting()) {
            self.shell.platform().keep_awake(true);
        }
        adapter.set_for_friends(self.trail.passes(DurakPage::People));
        self.shell.global::<Theme>().set_grows(page != DurakPage::People);
        adapter.set_page(page);
        adapter.set_sheet(self.trail.sheet());
    }

    fn back_out(&mut self) -> bool {
        let top = (self.trail.page(), self.trail.sheet());
        top == (DurakPage::Table, DurakSheet::None) && self.table.back_out()
    }

    fn turned(&mut self) {
        if self.trail.page() == DurakPage::Lobby {
            self.stand_up();
        }
        if !self.trail.passes(DurakPage::Table) {
            self.choose_game();
        }
    }

    fn choose_game(&mut self) {
        self.table.turn_to(Slot::Game);
    }

    fn enter(&mut self, entry: Entry) {
        if let Entry::Visit(ticket) = entry {
            self.leave();
            self.choose_game();
            return self.sit_down(ticket);
        }
        self.stand_up();
        if matches!(entry, Entry::Continue) {
            self.continue_game()
        } else {
            self.jump(&[])
        }
        self.reopen_table();
        let is_gathering = self.hosted.hosting.is_inviting() && self.playing().is_none();
        if matches!(entry, Entry::Continue) && is_gathering && self.trail.page() == DurakPage::Lobby
        {
            self.jump(&[DurakPage::People]);
        }
    }

    fn leave(&mut self) {
        self.stand_up();
        self.close_table();
    }

    fn follow_up(&mut self) {
        if self.guest.is_some() {
            self.send_deed()
        } else {
            self.keep_table()
        }
        if self.trail.page() == DurakPage::People {
            self.show_people();
        }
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

    /// Between two games of a match, it leads to the last one's result.
    fn continue_game(&mut self) {
        self.resume();
        if self.trail.page() == DurakPage::Table && self.table.finished().is_some() {
            self.table.result_is_due = false;
            self.open_sheet(DurakSheet::Result);
        }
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

    /// Starts a game, which gives up any other of its kind.
    fn play(&mut self, start: Option<Start>) {
        let Some(start) = start else { return };
        self.table.turn_to(if start.played_on_from.is_some() {
            Slot::Practice
        } else {
            Slot::Game
        });
        self.table.ends_match = start.series.as_ref().is_none_or(|series| series.game == 1);
        let new_game = move |room: &mut Self| {
            room.table.leave();
            // Its guests get their record before another game takes its place.
            room.keep_table();
            room.preferences.change(|preferences| preferences.has_played = true);
            Some(room.new_game(start))
        };
        self.start(|room| &mut room.table, new_game);
    }

    fn new_game(&self, start: Start) -> SavedGame {
        let (name, seed) = (self.records.statistics.get().name(), self.shell.rng().random());
        SavedGame {
            notes: GameNotes::new(&start, name, seed, self.shell.date()),
            record: start.record,
        }
    }
}
