//! The Durak room: leads from page to page, and starts games.

mod data;
mod felt;
mod pages;
mod table;
mod tableau;
mod words;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use games::Record;
use games::durak::{Level, Outcome, Rules, Seat, Setup};
use rand::RngExt;
use slint::SharedString;

use self::data::{PastGame, Preferences, SavedGame, Start, Statistics};
use self::felt::Felt;
use self::pages::history::History;
use self::pages::review::Review;
use self::pages::statistics::StatisticsPage;
use self::pages::{options, setup};
use self::table::Table;
use self::words::Words;
use crate::shell::{Entry, Handle, Room, Shell};
use crate::storage::Stored;
use crate::ui::{
    DurakAdapter, DurakHistoryAdapter, DurakOptionsAdapter, DurakPage, DurakSetupAdapter,
    DurakSheet,
};

/// The player's seat. The opponents follow in the order of their portraits.
const YOU: Seat = 0;
/// The numbers of new deals: short enough to tell to a friend.
const NEW_DEALS: Range<u64> = 1..100_000_000;

struct DurakRoom {
    this: Handle<Self>,
    shell: Rc<Shell>,
    preferences: Stored<Preferences>,
    table: Rc<RefCell<Table>>,
    review: Rc<RefCell<Review>>,
    history: Rc<RefCell<History>>,
    statistics: Rc<RefCell<StatisticsPage>>,
    /// The pages that are open over the lobby, the top one last.
    trail: Vec<DurakPage>,
    active: bool,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn Room>> {
    let preferences = Stored::new(shell.store(), Preferences::FILE);
    let statistics = Stored::new(shell.store(), Statistics::FILE);
    let saved = SavedGame::new(shell.store(), statistics.clone());
    let felt = Felt::connect(shell, preferences.clone());
    setup::connect(shell);
    Handle::own(|this| {
        connect_callbacks(shell, &this);
        DurakRoom {
            this,
            shell: Rc::clone(shell),
            table: Table::connect(shell, preferences.clone(), Rc::clone(&felt), saved),
            review: Review::connect(shell, felt),
            history: History::connect(shell),
            statistics: StatisticsPage::connect(shell, statistics),
            preferences,
            trail: Vec::new(),
            active: false,
        }
    })
}

fn connect_callbacks(shell: &Shell, this: &Handle<DurakRoom>) {
    let adapter = shell.global::<DurakAdapter>();
    adapter.on_open(this.call1(DurakRoom::open));
    adapter.on_resume(this.call(DurakRoom::resume));
    adapter.on_play(this.call(|room| room.play(None)));
    adapter.on_learn(this.call(|room| room.sit_down(Table::teach)));
    adapter.on_sheet_changed(this.call(|room| room.set_active(room.active)));
    adapter.on_rematch(this.call(DurakRoom::rematch));
    adapter.on_same_deal(this.call(DurakRoom::same_deal));
    adapter.on_review_game(this.call(|room| room.open_review(room.finished())));
    adapter.on_show_log(this.call(|room| room.open_log(room.finished())));
    adapter.on_play_on(this.call(|room| {
        let start = room.review.borrow().play_on();
        room.start(start);
    }));

    let history = shell.global::<DurakHistoryAdapter>();
    history.on_review(this.call1(|room, id| room.open_review(room.listed(&id))));
    history.on_show_log(this.call1(|room, id| room.open_log(room.listed(&id))));

    let choices = shell.global::<DurakSetupAdapter>();
    choices.on_deal(this.call(|room| room.play(setup::deal_number(&room.shell))));
    choices.on_choose(this.call1(|room, choices| {
        room.prefer(move |preferences| setup::read(&choices, preferences));
    }));
    shell.global::<DurakOptionsAdapter>().on_choose(this.call1(|room, shown| {
        room.prefer(move |preferences| preferences.options = options::read(&shown));
    }));
}

impl DurakRoom {
    fn page(&self) -> DurakPage {
        self.trail.last().copied().unwrap_or(DurakPage::Lobby)
    }

    fn open(&mut self, page: DurakPage) {
        match page {
            DurakPage::History => self.history.borrow_mut().turn_to(0),
            DurakPage::Setup => self.shell.global::<DurakSetupAdapter>().set_deal_number("".into()),
            _ => {}
        }
        self.trail.push(page);
        self.turn_page();
    }

    fn turn_page(&mut self) {
        let adapter = self.shell.global::<DurakAdapter>();
        adapter.set_sheet(DurakSheet::None);
        adapter.set_page(self.page());
        self.refresh();
        self.set_active(self.active);
    }

    fn prefer(&mut self, change: impl Fn(&mut Preferences) + 'static) {
        self.preferences.change(change);
        self.refresh();
    }

    fn finished(&self) -> Option<PastGame> {
        self.table.borrow_mut().saved().finished()
    }

    fn listed(&self, id: &SharedString) -> Option<PastGame> {
        self.history.borrow().game(id)
    }

    fn open_review(&mut self, game: Option<PastGame>) {
        let Some(game) = game else { return self.resume() };
        self.review.borrow_mut().open(game);
        self.open(DurakPage::Review);
    }

    fn open_log(&mut self, game: Option<PastGame>) {
        let Some(game) = game else { return self.resume() };
        self.history.borrow_mut().open_log(game);
        self.open(DurakPage::Log);
    }

    /// Goes to the table, from where Back leads to the lobby.
    fn sit_down(&mut self, lay: impl FnOnce(&mut Table)) {
        lay(&mut self.table.borrow_mut());
        self.trail = vec![DurakPage::Table];
        self.turn_page();
    }

    /// Goes to the game in progress, which another window may have begun, or else to the lobby.
    fn resume(&mut self) {
        if self.game_in_progress().is_some() {
            self.sit_down(Table::resume);
        } else {
            self.trail.clear();
            self.turn_page();
        }
    }

    fn deal(
        &self,
        rules: Rules,
        level: Level,
        number: Option<u64>,
        first: Option<Seat>,
    ) -> Option<Start> {
        let deal = number.unwrap_or_else(|| self.shell.rng().random_range(NEW_DEALS));
        let record = Setup::numbered(rules, deal, first).and_then(Record::new).ok()?;
        Some(Start { record, level, deal, hands_seen: false, played_on_from: None })
    }

    fn play(&mut self, number: Option<u64>) {
        let preferences = self.preferences.get();
        self.start(self.deal(preferences.rules(), preferences.level, number, None));
    }

    /// A new deal at the same table, in which the seat after the fool attacks first.
    fn rematch(&mut self) {
        let Some(PastGame { notes, record }) = self.finished() else { return self.resume() };
        let (rules, position) = (record.setup().rules(), record.state().position());
        let fool = match position.outcome() {
            Some(Outcome::Fool(seat)) => Some(seat),
            Some(Outcome::Tie) => None,
            None => position.is_in(YOU).then_some(YOU),
        };
        let first = fool.map(|fool| (fool + 1) % rules.players);
        self.start(self.deal(rules, notes.level, None, first));
    }

    fn same_deal(&mut self) {
        let Some(PastGame { notes, mut record }) = self.finished() else { return self.resume() };
        record.rewind(0);
        let (level, deal) = (notes.level, notes.deal);
        self.start(Some(Start { record, level, deal, hands_seen: true, played_on_from: None }));
    }

    /// Starts a game, after asking if that gives up another.
    fn start(&mut self, start: Option<Start>) {
        let Some(start) = start else { return };
        let begin = move |room: &mut Self| room.sit_down(|table| table.start(start.clone()));
        if self.table.borrow_mut().saved().is_at_stake() {
            self.shell.ask(Words::of(&self.shell).table.get_ask_replace(), self.this.call(begin));
        } else {
            begin(self);
        }
    }
}

impl Room for DurakRoom {
    fn enter(&mut self, entry: Entry) {
        if matches!(entry, Entry::Continue) {
            self.resume();
        } else {
            self.trail.clear();
            self.turn_page();
        }
    }

    fn back(&mut self) -> bool {
        let adapter = self.shell.global::<DurakAdapter>();
        if adapter.get_sheet() != DurakSheet::None {
            adapter.set_sheet(DurakSheet::None);
        } else if self.page() != DurakPage::Table || !self.table.borrow_mut().put_back() {
            if self.trail.pop().is_none() {
                return false;
            }
            self.turn_page();
        }
        true
    }

    fn set_active(&mut self, active: bool) {
        self.active = active;
        // The opponents wait while a sheet hides the table.
        let sheet = self.shell.global::<DurakAdapter>().get_sheet();
        let hidden = matches!(sheet, DurakSheet::Options | DurakSheet::Moves);
        self.table.borrow_mut().set_active(active && self.page() == DurakPage::Table && !hidden);
        self.review.borrow_mut().set_active(active && self.page() == DurakPage::Review);
    }

    fn game_in_progress(&self) -> Option<SharedString> {
        let mut table = self.table.borrow_mut();
        table.saved().in_progress().map(|game| Words::of(&self.shell).progress(game))
    }

    fn catch_up(&mut self) {
        if self.page() == DurakPage::Table {
            self.table.borrow_mut().catch_up();
        } else {
            self.refresh();
        }
    }

    fn refresh(&mut self) {
        let preferences = self.preferences.get();
        setup::show(&self.shell, &preferences);
        options::show(&self.shell, preferences.options);
        match self.page() {
            DurakPage::Lobby => {
                let adapter = self.shell.global::<DurakAdapter>();
                adapter.set_progress(self.game_in_progress().unwrap_or_default());
                adapter.set_first_visit(!preferences.has_played);
            }
            DurakPage::Table => self.table.borrow_mut().refresh(),
            DurakPage::Review => self.review.borrow().show(),
            DurakPage::Statistics => self.statistics.borrow().show(),
            DurakPage::History => self.history.borrow().show(),
            DurakPage::Setup | DurakPage::Rules | DurakPage::Log => {}
        }
    }
}
