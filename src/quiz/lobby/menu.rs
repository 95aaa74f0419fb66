//! The menu: every board, and the games that can be continued.

use slint::SharedString;

use crate::quiz::QuizRoom;
use crate::quiz::classes::{game_line, is_over};
use crate::quiz::data::{BoardId, Content, Listing};
use crate::quiz::words::heading;
use crate::shell::{AnyTable, Handle, Shell, count, index, model};
use crate::ui::{BoardOutline, BoardSummary, QuizMenuAdapter, QuizWords, TileState};

/// How many games in progress the menu offers. The others are with their classes.
const RECENT: usize = 3;
/// How many topics and values a card's picture shows.
const CORNER: usize = 3;

pub(in crate::quiz) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    shell.global::<QuizMenuAdapter>().on_choose(room.call1(|room, at| {
        if let Some(id) = room.library.id_at(index(at)) {
            room.set_up(id);
        }
    }));
}

impl QuizRoom {
    pub(crate) fn show_menu(&mut self) {
        self.list_boards();
        self.history.reload();
        let last = self.table.last_game();
        let mut games: Vec<_> = self.history.all().collect();
        games.retain(|&(id, game)| !is_over(game) || Some(id) == last.as_ref());
        games.sort_by_key(|&(id, game)| (is_over(game), Some(id) != last.as_ref()));
        let lines =
            games.into_iter().take(RECENT).map(|(id, game)| game_line(&self.shell, id, game));
        let menu = self.shell.global::<QuizMenuAdapter>();
        menu.set_games(model(lines));
        menu.set_has_classes(self.history.all().next().is_some());
        menu.set_study(self.study.saved_progress().unwrap_or_default());
    }

    pub(crate) fn list_boards(&mut self) {
        self.library.reload();
        let boards = self.library.all().map(|(id, listing)| summary(&self.shell, id, listing));
        self.shell.global::<QuizMenuAdapter>().set_boards(model(boards));
    }
}

/// A board's title, or a stand-in while it has none.
pub(crate) fn title(shell: &Shell, listing: &Listing) -> SharedString {
    match listing.title.trim() {
        "" => shell.global::<QuizWords>().invoke_untitled(),
        title => title.into(),
    }
}

pub(crate) fn summary(shell: &Shell, id: &BoardId, listing: &Listing) -> BoardSummary {
    let ((questions, unfinished), topics, values): (_, Vec<&str>, _) = match &listing.content {
        Content::Board(draft) => {
            (draft.ready_and_unfinished(), draft.topics().collect(), draft.values())
        }
        Content::Bank { questions, topics, values, .. } => {
            ((*questions, 0), topics.iter().map(String::as_str).collect(), &values[..])
        }
    };
    let (columns, rows) = (topics.len().min(CORNER), values.len().min(CORNER));
    let filled = match &listing.content {
        Content::Board(draft) => {
            let corner = draft.tiles().filter(|&(column, row, _)| column < columns && row < rows);
            corner.map(|(.., question)| question.state() == TileState::Ready).collect()
        }
        Content::Bank { .. } => vec![true; columns * rows],
    };
    BoardSummary {
        title: heading(&title(shell, listing)),
        questions: count(questions),
        unfinished: count(unfinished),
        bank: matches!(listing.content, Content::Bank { .. }),
        built_in: id.is_built_in(),
        corner: BoardOutline {
            topics: model(topics[..columns].iter().map(|topic| heading(topic))),
            values: model(values[..rows].iter().map(|&value| count(value))),
            filled: model(filled),
        },
    }
}
