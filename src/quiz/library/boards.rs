//! My boards: renaming, copying, exporting and deleting, and getting a board to play or edit.

use parlor_jobs::bank;
use questions::Board;
use slint::SharedString;

use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Content, Draft, Listing};
use crate::quiz::lobby::menu::{summary, title};
use crate::quiz::words::quoted;
use crate::shell::{Handle, Room, Shell, count, index};
use crate::ui::{QuizBoardsAdapter, QuizSheet, QuizWords};

pub(in crate::quiz) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizBoardsAdapter>();
    page.on_open(room.call1(|room, at| {
        room.chosen = room.library.id_at(index(at));
        room.open_sheet(QuizSheet::Board);
    }));
    page.on_rename(room.call1(|room, name: SharedString| {
        if let Some(id) = &room.chosen {
            room.library.change(id, move |listing| listing.title = name.to_string());
        }
        room.show_chosen();
    }));
    let on = |method: fn(&mut QuizRoom, BoardId)| {
        room.call(move |room| _ = room.chosen.clone().map(|id| method(room, id)))
    };
    page.on_play(on(QuizRoom::set_up));
    page.on_study(on(QuizRoom::study));
    page.on_edit(on(QuizRoom::edit_or_copy));
    page.on_copy(on(QuizRoom::copy));
    page.on_export(on(QuizRoom::export));
    page.on_delete(on(QuizRoom::delete));
}

impl QuizRoom {
    pub(crate) fn show_boards(&mut self) {
        self.list_boards();
        self.show_chosen();
    }

    /// Hands `then` a board to play, and for a bank the places of the questions dealt. If there is
    /// none, the user is told why.
    pub(crate) fn deal(
        &mut self,
        id: &BoardId,
        then: impl FnOnce(&mut Self, Board, Vec<usize>) + 'static,
    ) {
        let words = self.shell.global::<QuizWords>();
        let Some(listing) = self.library.get(id) else {
            return self.shell.toast(words.invoke_board_gone());
        };
        let title = title(&self.shell, listing);
        match &listing.content {
            Content::Board(draft) => {
                match draft.board(&title, |column| words.invoke_topic(count(column)).into()) {
                    Some(board) => then(self, board, Vec::new()),
                    None if listing.open.is_some() => self.shell.toast(words.invoke_only_open()),
                    None => self.shell.toast(words.invoke_nothing_to_play()),
                }
            }
            Content::Bank { used, .. } => {
                let (used, seed) = (used.clone(), self.shell.seed());
                self.run_job_on(
                    id,
                    move |stored| bank::Deal { stored, used, seed },
                    move |room, (board, dealt)| then(room, board.with_title(title), dealt),
                );
            }
        }
    }

    fn show_chosen(&self) {
        let Some((id, listing)) =
            self.chosen.as_ref().and_then(|id| Some((id, self.library.get(id)?)))
        else {
            return;
        };
        let page = self.shell.global::<QuizBoardsAdapter>();
        page.set_board(summary(&self.shell, id, listing));
        page.set_name(listing.title.as_str().into());
    }

    fn draft(&self, id: &BoardId) -> Option<&Draft> {
        self.library.get(id)?.draft()
    }

    fn title_of(&self, id: &BoardId) -> SharedString {
        self.library.get(id).map(|listing| title(&self.shell, listing)).unwrap_or_default()
    }

    fn title_of_copy(&self, id: &BoardId) -> String {
        self.shell.global::<QuizWords>().invoke_copy_of(self.title_of(id)).into()
    }

    /// A built-in board and a bank stay as they are, and the editor gets a new board made from them.
    pub(crate) fn edit_or_copy(&mut self, id: BoardId) {
        if !id.is_built_in() && self.draft(&id).is_some() {
            return self.edit(id);
        }
        let title = self.title_of_copy(&id);
        self.deal(&id, |room, board, _| {
            let copy = Listing::from(&board.with_title(title));
            let copy = room.library.add(copy);
            room.edit(copy);
        });
    }

    /// Makes a copy and opens its sheet, where it can be given a name of its own.
    fn copy(&mut self, id: BoardId) {
        let (title, seed) = (self.title_of_copy(&id), self.shell.seed());
        let original = id.clone();
        let open = move |room: &mut Self, copy| {
            room.library.copy_open_questions(&original, &copy);
            room.chosen = Some(copy);
            room.open_sheet(QuizSheet::Board);
        };
        if let Some(draft) = self.draft(&id).cloned() {
            let copy = self.library.add(Listing::new(title, Content::Board(draft)));
            return open(self, copy);
        }
        self.run_job_on(
            &id,
            move |stored| bank::Copy { stored, title, seed },
            move |room, bank| {
                let copy = room.library.add_bank(bank);
                open(room, copy);
            },
        );
    }

    fn export(&mut self, id: BoardId) {
        let title = self.title_of(&id);
        if self.draft(&id).is_some() {
            self.deal(&id, move |room, board, _| room.save_csv(&title, board.to_csv()));
        } else {
            self.run_job_on(
                &id,
                |stored| bank::Export { stored },
                move |room, csv| room.save_csv(&title, csv.into_vec()),
            );
        }
    }

    fn delete(&mut self, id: BoardId) {
        let title = quoted(&self.title_of(&id));
        let prompt = self.shell.global::<QuizWords>().invoke_delete_board(title);
        let delete = self.this.call(move |room| {
            room.library.remove(&id);
            room.open_sheet(QuizSheet::None);
        });
        self.shell.ask(prompt, delete);
    }
}
