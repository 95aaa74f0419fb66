//! The list of past games, a page at a time, and the log of one of them.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use crate::durak::data::PastGame;
use crate::durak::words::Words;
use crate::shell::{Handle, Shell, count, isolate, model};
use crate::ui::{DurakHistoryAdapter, DurakPastGame};

const GAMES_TO_A_PAGE: usize = 20;

pub(crate) struct History {
    this: Handle<Self>,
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
            Self { this, shell: Rc::clone(shell), page: 0, games: Vec::new(), open: None }
        })
    }

    pub(crate) fn turn_to(&mut self, page: usize) {
        let store = self.shell.store();
        let files = PastGame::files(store);
        let pages: Vec<_> = files.chunks(GAMES_TO_A_PAGE).collect();
        self.page = page.min(pages.len().saturating_sub(1));
        let listed = pages.get(self.page).copied().unwrap_or_default();
        self.games = listed.iter().filter_map(|file| PastGame::load(store, file)).collect();

        let adapter = self.shell.global::<DurakHistoryAdapter>();
        adapter.set_page(count(self.page));
        adapter.set_has_newer(self.page > 0);
        adapter.set_has_older(self.page + 1 < pages.len());
    }

    pub(crate) fn show(&self) {
        let words = Words::of(&self.shell);
        let rows = self.games.iter().map(|PastGame { notes, record }| DurakPastGame {
            id: notes.id.as_str().into(),
            started: isolate(&notes.started.format("%Y-%m-%d %H:%M").to_string()),
            table: words.table_of(notes, record.state()),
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
        let Some(game) = &self.open else { return };
        let done = self.this.call1(|history, saved: io::Result<Option<()>>| {
            let (shell, words) = (&history.shell, Words::of(&history.shell).table);
            match saved {
                Ok(Some(())) => shell.toast(words.get_log_saved()),
                Ok(None) => {}
                Err(error) => shell.toast(words.invoke_log_not_saved(shell.cause(&error))),
            }
        });
        let name = format!("durak-{}.txt", game.notes.id);
        self.shell.platform().save_file(&name, game.log().into_bytes(), Box::new(done));
    }
}
