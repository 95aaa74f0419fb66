//! The list of past games, a page at a time, and the log of one of them.

use std::collections::BTreeSet;
use std::rc::Rc;

use games::durak::Rules;

use super::telling;
use crate::durak::data::{SavedGame, archive, log};
use crate::durak::seating::Seating;
use crate::durak::words::{Words, join};
use crate::shell::{Handle, Shell, count, model};
use crate::ui::{DurakHistoryAdapter, DurakPastGame};

const GAMES_TO_A_PAGE: usize = 20;

pub(crate) struct History {
    shell: Rc<Shell>,
    page: usize,
    games: Vec<SavedGame>,
    /// The game whose log is open.
    open: Option<SavedGame>,
}

impl History {
    pub(crate) fn connect(shell: &Rc<Shell>, this: &Handle<Self>) -> Self {
        let adapter = shell.global::<DurakHistoryAdapter>();
        adapter.on_turn_page(this.call1(|history, step: i32| {
            history.turn_to(history.page.saturating_add_signed(step as isize));
            history.show();
        }));
        adapter.on_save_log(this.call(|history| history.save_log()));
        Self { shell: Rc::clone(shell), page: 0, games: Vec::new(), open: None }
    }

    pub(crate) fn turn_to(&mut self, page: usize) {
        let store = self.shell.store();
        let files = archive::files(store);
        let pages: Vec<_> = files.chunks(GAMES_TO_A_PAGE).collect();
        self.page = page.min(pages.len().saturating_sub(1));
        let listed = pages.get(self.page).copied().unwrap_or_default();
        let mut unreadable: BTreeSet<_> = archive::set_aside(store).collect();
        unreadable.retain(|file| !files.contains(file));
        let load = |file: &String| {
            let game = archive::load(store, file);
            unreadable.extend(game.is_none().then(|| file.clone()));
            game
        };
        self.games = listed.iter().filter_map(load).collect();

        let adapter = self.shell.global::<DurakHistoryAdapter>();
        adapter.set_unreadable(count(unreadable.len()));
        adapter.set_page(count(self.page));
        adapter.set_has_newer(self.page > 0);
        adapter.set_has_older(self.page + 1 < pages.len());
    }

    pub(crate) fn show(&self) {
        let rows = self.games.iter().map(|game| {
            let (notes, end, words) = (&game.notes, game.record.state(), self.words(game));
            let Rules { players, teams, .. } = *end.position().rules();
            let place = (players > 2 && !teams && end.position().outcome().is_some()).then(|| {
                words.results().invoke_place(count(end.place(notes.seat)), count(players))
            });
            let remarks = join(place.into_iter().chain([words.remark(notes, end)]), " ");
            DurakPastGame {
                id: notes.id.as_str().into(),
                started: telling::started(game),
                table: join([words.table_of(notes, end), remarks], "\n"),
                result: words.result(notes, end),
            }
        });
        self.shell.global::<DurakHistoryAdapter>().set_games(model(rows));
    }

    /// One of the games that are listed.
    pub(crate) fn game(&self, id: &str) -> Option<SavedGame> {
        self.games.iter().find(|game| game.notes.id == id).cloned()
    }

    pub(crate) fn open_log(&mut self, game: SavedGame) {
        let passages = model(telling::passages(&self.words(&game), &game));
        self.shell.global::<DurakHistoryAdapter>().set_log(passages);
        self.open = Some(game);
    }

    fn words<'a>(&'a self, game: &'a SavedGame) -> Words<'a> {
        Words::new(self.shell.window(), Seating::new(&game.notes, game.record.state()))
    }

    fn save_log(&self) {
        if let Some(game) = &self.open {
            let name = self.words(game).table.invoke_log_file(game.notes.id.as_str().into());
            self.shell.save_file(&format!("{name}.txt"), log::text(game).into_bytes());
        }
    }
}
