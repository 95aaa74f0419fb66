//! My boards: renaming, copying and deleting, and getting a board to play or edit.

use parlor_jobs::bank;
use parlor_jobs::print::Paper;
use questions::MixedBoard;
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
    page.on_share(on(QuizRoom::share));
    page.on_print_key(on(|room, id| room.print(id, Paper::AnswerKey)));
    page.on_print_worksheet(on(|room, id| room.print(id, Paper::Worksheet)));
    page.on_delete(on(QuizRoom::delete));
}

impl QuizRoom {
    pub(crate) fn show_boards(&mut self) {
        self.list_boards();
        self.show_chosen();
    }

    /// Hands `then` a board to play, and for a bank the places of the questions dealt, which avoid
    /// those that are `taken`. If there is no board, the user is told why.
    pub(crate) fn deal(
        &mut self,
        id: &BoardId,
        taken: &[usize],
        then: impl FnOnce(&mut Self, MixedBoard, Vec<usize>) + 'static,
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
                    None => self.shell.toast(words.invoke_nothing_to_play()),
                }
            }
            Content::Bank { used, .. } => {
                // Twice, as they may have been played once less than the rest.
                let (used, seed) = ([used, taken, taken].concat(), self.shell.seed());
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

    pub(super) fn draft(&self, id: &BoardId) -> Option<&Draft> {
        self.library.get(id)?.draft()
    }

    pub(super) fn title_of(&self, id: &BoardId) -> SharedString {
        self.library.get(id).map(|listing| title(&self.shell, listing)).unwrap_or_default()
    }

    fn title_of_copy(&self, id: &BoardId) -> String {
        self.shell.global::<QuizWords>().invoke_copy_of(self.title_of(id)).into()
    }

    /// A built-in board stays as it is, and the editor gets a copy.
    pub(crate) fn edit_or_copy(&mut self, id: BoardId) {
        if !id.is_built_in() {
            return if self.draft(&id).is_some() { self.edit(id) } else { self.edit_bank(id) };
        }
        let title = self.title_of_copy(&id);
        self.deal(&id, &[], |room, board, _| {
            let copy = Listing::from(&board.with_title(title));
            let copy = room.library.add(copy);
            room.edit(copy);
        });
    }

    /// Makes a copy and opens its sheet, where it can be given a name of its own.
    fn copy(&mut self, id: BoardId) {
        let (title, seed) = (self.title_of_copy(&id), self.shell.seed());
        let open = |room: &mut Self, copy| {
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

    fn delete(&mut self, id: BoardId) {
        let title = quoted(&self.title_of(&id));
        let prompt = self.shell.global::<QuizWords>().invoke_delete_board(title);
        let delete = self.this.call(move |room| {
            room.library.remove(&id);
            room.media.sweep();
            room.open_sheet(QuizSheet::None);
        });
        self.shell.ask(prompt, delete);
    }
}
