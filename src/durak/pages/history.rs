//! The list of past games, a page at a time, and the log of one of them.

use std::cell::RefCell;
use std::rc::Rc;

use slint::SharedString;

use crate::durak::data::{GameNotes, PastGame};
use crate::durak::words::{Words, join};
use crate::shell::{Handle, Shell, count, isolate, model};
use crate::ui::{DurakHistoryAdapter, DurakPastGame};

const GAMES_TO_A_PAGE: usize = 20;

pub(crate) struct History {
    shell: Rc<Shell>,
    page: usize,
    games: Vec<PastGame>,
    /// The game whose log is open.
    open: Option<PastGame>,
}

impl History {
    pub(crate) fn connect(shell: &Rc<Shell>) -> Rc<RefCell<Self>> {
        Handle::own(|this: Handle<Self>| {
            let adapter = shell.global::<DurakHistoryAdapter>();
            adapter.on_turn_page(this.call1(|history, step: i32| {
                history.turn_to(history.page.saturating_add_signed(step as isize));
                history.show();
            }));
            adapter.on_save_log(this.call(|history| history.save_log()));
            Self { shell: Rc::clone(shell), page: 0, games: Vec::new(), open: None }
        })
    }

    pub(crate) fn turn_to(&mut self, page: usize) {
        let store = self.shell.store();
        let files = PastGame::files(store);
        let pages: Vec<_> = files.chunks(GAMES_TO_A_PAGE).collect();
        self.page = page.min(pages.len().saturating_sub(1));
        let listed = pages.get(self.page).copied().unwrap_or_default();
        self.games = listed.iter().filter_map(|file| store.load(file)).collect();

        let adapter = self.shell.global::<DurakHistoryAdapter>();
        adapter.set_page(count(self.page));
        adapter.set_has_newer(self.page > 0);
        adapter.set_has_older(self.page + 1 < pages.len());
    }

    pub(crate) fn show(&self) {
        let words = Words::of(&self.shell);
        let remark = |notes: &GameNotes| {
            if notes.counts() { SharedString::new() } else { words.table.get_practice() }
        };
        let rows = self.games.iter().map(|PastGame { notes, record }| DurakPastGame {
            id: notes.id.as_str().into(),
            started: isolate(&notes.started.format("%Y-%m-%d %H:%M").to_string()),
            table: join([words.table_of(notes, record.state()), remark(notes)], "\n"),
            result: words.result(notes, record.state()),
        });
        self.shell.global::<DurakHistoryAdapter>().set_games(model(rows));
    }

    /// One of the games that are listed.
    pub(crate) fn game(&self, id: &str) -> Option<PastGame> {
        self.games.iter().find(|game| game.notes.id == id).cloned()
    }

    pub(crate) fn open_log(&mut self, game: PastGame) {
        let paragraphs = model(game.log().trim_end().split("\n\n").map(Into::into));
        self.shell.global::<DurakHistoryAdapter>().set_log(paragraphs);
        self.open = Some(game);
    }

    fn save_log(&self) {
        if let Some(game) = &self.open {
            self.shell.save_file(&format!("durak-{}.txt", game.notes.id), game.log().into_bytes());
        }
    }
}
