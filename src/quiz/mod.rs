//! The Quiz Board room: its pages, and the way from one to the next.
//!
//! The lobby, the classes, the library, the import and the editor lead to each other, so each has a
//! `connect` for its callbacks and adds its steps to the room.

mod classes;
mod data;
mod editor;
mod import;
mod library;
mod lobby;
mod media;
mod phones;
mod screen;
mod table;
mod words;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use games::contest::Action;
use slint::SharedString;

use self::classes::{History, is_over};
use self::data::{BoardId, Listing, Register};
use self::editor::Editor;
use self::import::Preview;
use self::library::{Library, boards};
use self::lobby::{Lobby, menu};
use self::media::Media;
use self::phones::Phones;
use self::screen::Watch;
use self::table::keys::{self, Shortcut};
use self::table::{QuizTable, Report, StudyTable};
use crate::platform::PickedFile;
use crate::shell::{
    AnyRoom, AnyTable, Dialect, Entry, Handle, Room, Shell, Table, Task, Trail, count,
};
use crate::ui::{
    QuizGameAdapter, QuizLimits, QuizMedia, QuizNav, QuizPage, QuizReportAdapter, QuizSheet,
    QuizStudyAdapter,
};

pub(crate) const DIALECT: Dialect = Dialect { game: "quiz", version: 1 };

/// The most characters that can be typed for a choice.
const LONGEST_CHOICE: usize = 500;

struct QuizRoom {
    this: Handle<Self>,
    shell: Rc<Shell>,
    trail: Trail<Self>,
    table: QuizTable,
    study: StudyTable,
    report: Report,
    lobby: Option<Lobby>,
    history: History,
    /// The class whose games are listed.
    class: Option<String>,
    library: Library,
    media: Media,
    /// The board whose sheet is open in My boards.
    chosen: Option<BoardId>,
    job: Option<Task>,
    preview: Option<Preview>,
    editor: Option<Editor>,
    phones: Phones,
    watch: Option<Watch>,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn AnyRoom>> {
    let limits = shell.global::<QuizLimits>();
    limits.set_team_name(count(words::LONGEST_TEAM_NAME));
    limits.set_pupil_name(count(Register::LONGEST_NAME));
    limits.set_choice(count(LONGEST_CHOICE));
    limits.set_text(count(words::LONGEST_SHOWN));
    Handle::own(|this: Handle<QuizRoom>| {
        let followed = this.then(Room::follow_up);
        connect_callbacks(shell, &followed);
        for connect in [
            menu::connect,
            classes::connect,
            boards::connect,
            lobby::connect,
            import::connect,
            editor::connect,
        ] {
            connect(shell, &this);
        }
        QuizRoom {
            shell: Rc::clone(shell),
            trail: Trail::new(shell, &this),
            table: QuizTable::connect(shell, followed.part(|room| &mut room.table)),
            study: StudyTable::connect(shell, &this.part(|room| &mut room.study)),
            report: Report::default(),
            lobby: None,
            history: History::new(shell.store()),
            class: None,
            library: Library::new(shell),
            media: Media::connect(shell),
            chosen: None,
            job: None,
            preview: None,
            editor: None,
            phones: Phones::connect(shell, &this),
            watch: None,
            this,
        }
    })
}

fn connect_callbacks(shell: &Shell, this: &Handle<QuizRoom>) {
    shell.global::<QuizNav>().on_open(this.call1(Room::open));
    shell
        .global::<QuizMedia>()
        .on_open_enlarged(this.call(|room| room.open_sheet(QuizSheet::Picture)));

    let game = shell.global::<QuizGameAdapter>();
    game.on_open_scores(this.call(|room| room.open_sheet(QuizSheet::Scores)));
    game.on_key(keys::callback(this, |room, key| match key {
        // The teams may buzz while they look at an enlarged picture.
        Shortcut::Buzzer(_) if room.trail.sheet() == QuizSheet::Picture => {
            room.open_sheet(QuizSheet::None);
            room.table.type_key(key);
        }
        _ if (room.page(), room.trail.sheet()) != (QuizPage::Game, QuizSheet::None) => {}
        Shortcut::Scores if !room.table.is_up_for_grabs() => room.open_sheet(QuizSheet::Scores),
        key => room.table.type_key(key),
    }));
    let leave_with = |action| {
        this.call(move |room| {
            room.table.act(action).ok();
            room.open_sheet(QuizSheet::None);
        })
    };
    game.on_end_game(leave_with(Action::End));
    game.on_skip_board(leave_with(Action::SkipBoard));
    game.on_play_again(this.call(QuizRoom::play_again));
    let study = shell.global::<QuizStudyAdapter>();
    study.on_study_again(this.call(QuizRoom::study_again));

    let report = shell.global::<QuizReportAdapter>();
    report.on_show(this.call1(|room, at| {
        if room.report.show_card(&room.shell, at) {
            room.open(QuizPage::Review);
        }
    }));
    report.on_save(this.call(|room| {
        let (name, csv) = room.report.csv(&room.shell);
        room.save_csv(&name, csv);
    }));
    report.on_make_board(this.call(|room| {
        if let Some(board) = room.report.board(&room.shell, &mut room.shell.rng()) {
            let (listing, library) = (Listing::from(&board), &mut room.library);
            let id = library.find(&listing).unwrap_or_else(|| library.add(listing));
            room.set_up(id);
        }
    }));
}

impl Room for QuizRoom {
    type Page = QuizPage;
    type Sheet = QuizSheet;

    fn trail(&mut self) -> &mut Trail<Self> {
        &mut self.trail
    }

    fn tables(&mut self) -> Vec<&mut dyn AnyTable<QuizPage>> {
        vec![&mut self.table, &mut self.study]
    }

    fn show(&mut self) {
        self.follow_game();
        self.catch_up_register();
        if !self.trail.is_active() {
            self.save_register();
        }
        // The phones are served from this device, and a screen is there to be seen.
        if self.trail.is_active() && (self.watch.is_some() || self.phones.hosting.is_inviting()) {
            self.shell.platform().keep_awake(true);
        }
        match self.page() {
            QuizPage::Menu => self.show_menu(),
            QuizPage::Classes => self.show_classes(),
            QuizPage::Boards => self.show_boards(),
            QuizPage::Setup => self.with_lobby(|lobby| lobby.show()),
            QuizPage::Report | QuizPage::Review => self.show_report(),
            QuizPage::Preview => self.show_preview(),
            QuizPage::Editor | QuizPage::Bank | QuizPage::Tile => self.show_editor(),
            QuizPage::Pupils => self.show_roster(),
            QuizPage::Answers => self.show_pupils_answers(),
            QuizPage::Game
            | QuizPage::Watch
            | QuizPage::Study
            | QuizPage::Rules
            | QuizPage::Add
            | QuizPage::Paste => {}
        }
        let nav = self.shell.global::<QuizNav>();
        nav.set_page(self.page());
        nav.set_sheet(self.trail.sheet());
    }

    fn turned(&mut self) {
        self.show_problem(SharedString::new());
        if self.page() != QuizPage::Watch {
            self.stop_watching();
        }
    }

    fn follow_up(&mut self) {
        self.follow_game();
    }

    fn leave(&mut self) {
        self.stop_watching();
        self.dismiss_class();
    }

    fn back_out(&mut self) -> bool {
        let is_at_board = (self.page(), self.trail.sheet()) == (QuizPage::Game, QuizSheet::None);
        self.cancel_job() || (is_at_board && self.table.close_review()) || self.leave_bank_form()
    }

    fn choose_game(&mut self) {
        if !self.trail.passes(QuizPage::Game) {
            self.table.follow_latest();
        }
    }

    fn intercept(&mut self, file: io::Result<PickedFile>) -> Option<io::Result<PickedFile>> {
        self.offer_to_form(file)
    }

    fn enter(&mut self, entry: Entry) {
        self.cancel_job();
        match entry {
            Entry::Menu => self.jump(&[]),
            Entry::Continue => self.resume(),
            Entry::File(file) => {
                self.jump(&[QuizPage::Add]);
                self.import_file(file);
            }
            Entry::Visit(ticket) => {
                self.leave();
                self.watch(ticket);
            }
        }
    }
}

impl QuizRoom {
    fn page(&self) -> QuizPage {
        self.trail.page()
    }

    fn show_report(&mut self) {
        let report = if self.trail.passes(QuizPage::Study) {
            self.study.report()
        } else if self.trail.passes(QuizPage::Game) {
            self.table.report()
        } else {
            self.class.as_ref().map(|class| {
                let games = self.history.of_class(class).map(|(_, game)| game);
                Report::of_class(&self.shell, class, games.filter(|game| is_over(game)))
            })
        };
        self.report = report.unwrap_or_default();
        self.report.show(&self.shell);
        let has_pupils = self.trail.passes(QuizPage::Game) && self.report_on_pupils();
        self.shell.global::<QuizReportAdapter>().set_has_pupils(has_pupils);
    }
}
