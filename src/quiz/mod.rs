//! The Quiz Board room: which page is open, and the way from one to the next.
//!
//! Each page has a module with its state, a `connect` for its callbacks, and the room's methods for
//! the steps that lead to another page.

mod data;
mod editor;
mod import;
mod library;
mod lobby;
mod table;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

use slint::SharedString;

use crate::shell::{Entry, Handle, Room, Shell, Task};
use crate::ui::{Focus, Notices, QuizNav, QuizPage, QuizSheet};
use data::BoardId;
use editor::Editor;
use import::Preview;
use library::{Library, boards};
use lobby::{Lobby, menu};
use table::Contest;
use table::report::{self, Report};
use table::study::{self, Lesson};

struct QuizRoom {
    shell: Rc<Shell>,
    this: Handle<Self>,
    /// The pages above the menu. The last one is on screen.
    trail: Vec<QuizPage>,
    sheet: QuizSheet,
    active: bool,
    job: Option<Task>,
    library: Library,
    /// The board whose sheet is open in My boards.
    chosen: Option<BoardId>,
    lobby: Option<Lobby>,
    contest: Option<Contest>,
    lesson: Option<Lesson>,
    report: Report,
    preview: Option<Preview>,
    editor: Option<Editor>,
}

pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<dyn Room>> {
    Handle::own(|this: Handle<QuizRoom>| {
        shell.global::<QuizNav>().on_open(this.call1(QuizRoom::open));
        let pages = [
            menu::connect,
            boards::connect,
            lobby::connect,
            table::connect,
            study::connect,
            report::connect,
            import::connect,
            editor::connect,
        ];
        for connect in pages {
            connect(shell, &this);
        }
        QuizRoom {
            shell: Rc::clone(shell),
            this,
            trail: Vec::new(),
            sheet: QuizSheet::None,
            active: false,
            job: None,
            library: Library::new(shell),
            chosen: None,
            lobby: None,
            contest: None,
            lesson: None,
            report: Report::default(),
            preview: None,
            editor: None,
        }
    })
}

impl QuizRoom {
    fn page(&self) -> QuizPage {
        self.trail.last().copied().unwrap_or(QuizPage::Menu)
    }

    /// Goes one page deeper.
    fn open(&mut self, page: QuizPage) {
        if page != self.page() {
            self.trail.push(page);
        }
        self.show_sheet(QuizSheet::None);
    }

    /// Goes to a page from which Back leads up `trail` and then to the menu.
    fn jump(&mut self, trail: &[QuizPage]) {
        self.trail = trail.to_vec();
        self.show_sheet(QuizSheet::None);
    }

    fn show_sheet(&mut self, sheet: QuizSheet) {
        self.sheet = sheet;
        self.show_problem(SharedString::new());
        self.refresh();
        self.run_clocks();
        let nav = self.shell.global::<QuizNav>();
        nav.set_page(self.page());
        nav.set_sheet(sheet);
        self.shell.global::<Focus>().invoke_check();
    }

    /// The countdown runs only while the class can see the question.
    fn run_clocks(&mut self) {
        let shown = self.active.then(|| self.page());
        if let Some(contest) = &mut self.contest {
            contest.set_watched(shown == Some(QuizPage::Game) && self.sheet == QuizSheet::None);
        }
        self.keep_awake();
    }

    fn keep_awake(&self) {
        let playing = match self.page() {
            QuizPage::Game => self.contest.as_ref().is_some_and(|contest| !contest.is_over()),
            QuizPage::Study => self.lesson.as_ref().is_some_and(|lesson| !lesson.is_over()),
            _ => false,
        };
        self.shell.platform().keep_awake(self.active && playing);
    }

    fn with_contest(&mut self, action: impl FnOnce(&mut Contest)) {
        self.contest.as_mut().map(action);
        self.keep_awake();
    }

    fn with_lesson(&mut self, action: impl FnOnce(&mut Lesson)) {
        self.lesson.as_mut().map(action);
        self.keep_awake();
    }
}

impl Room for QuizRoom {
    fn enter(&mut self, entry: Entry) {
        self.cancel_job();
        self.contest.take_if(|contest| contest.is_behind());
        self.lesson.take_if(|lesson| lesson.is_behind());
        self.contest = self.contest.take().or_else(|| Contest::resume(&self.shell, &self.this));
        self.lesson = self.lesson.take().or_else(|| Lesson::resume(&self.shell));
        match entry {
            Entry::Continue if self.contest.as_ref().is_some_and(|game| !game.is_over()) => {
                self.jump(&[QuizPage::Game]);
            }
            Entry::Continue if self.lesson.as_ref().is_some_and(|lesson| !lesson.is_over()) => {
                self.jump(&[QuizPage::Study]);
            }
            Entry::Menu | Entry::Continue => self.jump(&[]),
            Entry::File(file) => {
                self.jump(&[QuizPage::Add]);
                self.import_file(file);
            }
        }
    }

    fn back(&mut self) -> bool {
        if self.cancel_job() {
            return true;
        }
        let stepped = self.sheet != QuizSheet::None
            || (self.page() == QuizPage::Game
                && self.contest.as_mut().is_some_and(Contest::close_review))
            || self.trail.pop().is_some();
        if stepped {
            self.show_sheet(QuizSheet::None);
        }
        stepped
    }

    fn set_active(&mut self, active: bool) {
        self.active = active;
        self.run_clocks();
    }

    fn game_in_progress(&self) -> Option<SharedString> {
        // Until the room has been entered, its games are only on disk.
        let game = match &self.contest {
            Some(contest) => contest.progress(),
            None => Contest::saved_progress(&self.shell),
        };
        game.or_else(|| match &self.lesson {
            Some(lesson) => lesson.progress(),
            None => Lesson::resume(&self.shell)?.progress(),
        })
    }

    fn catch_up(&mut self) {
        let game = self.contest.take_if(|contest| contest.is_behind()).is_some();
        let study = self.lesson.take_if(|lesson| lesson.is_behind()).is_some();
        if game || study {
            self.contest = self.contest.take().or_else(|| Contest::resume(&self.shell, &self.this));
            self.lesson = self.lesson.take().or_else(|| Lesson::resume(&self.shell));
            self.shell.global::<Notices>().invoke_tell_caught_up();
            self.show_sheet(QuizSheet::None);
        }
    }

    fn refresh(&mut self) {
        match self.page() {
            QuizPage::Menu => self.show_menu(),
            QuizPage::Boards => self.show_boards(),
            QuizPage::Setup => self.with_lobby(|lobby| lobby.show()),
            QuizPage::Game => self.with_contest(Contest::show),
            QuizPage::Study => self.with_lesson(|lesson| lesson.show()),
            QuizPage::Report | QuizPage::Review => self.show_report(),
            QuizPage::Preview => self.show_preview(),
            QuizPage::Editor | QuizPage::Tile => self.show_editor(),
            QuizPage::Rules | QuizPage::Add | QuizPage::Paste => {}
        }
    }
}
