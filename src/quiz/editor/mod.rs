//! The editor: of a board tile by tile, or of a bank question by question, with one form for both.

mod bank;
mod board;
mod form;

use std::io;

use self::bank::BankEditor;
use self::board::BoardEditor;
use self::form::{Field, Form, Written};
use super::QuizRoom;
use super::data::{BoardId, DraftQuestion};
use crate::platform::PickedFile;
use crate::shell::{Handle, Shell};
use crate::ui::{QuizEditorAdapter, QuizPage};

pub(crate) struct Editor {
    id: BoardId,
    subject: Subject,
    form: Form,
}

enum Subject {
    Board(Box<BoardEditor>),
    Bank(Box<BankEditor>),
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizEditorAdapter>();
    page.on_undo(room.call(|room| match room.subject() {
        Some(Subject::Board(_)) => room.undo_on_board(),
        Some(Subject::Bank(_)) => room.undo_in_bank(),
        None => {}
    }));
    page.on_play(room.call(|room| {
        if let Some(id) = room.editor.as_ref().map(|editor| editor.id.clone()) {
            room.set_up(id);
        }
    }));
    for connect in [board::connect, bank::connect, form::connect] {
        connect(shell, room);
    }
}

impl QuizRoom {
    /// Shows what is being edited, with whatever another window has done to it.
    pub(crate) fn show_editor(&mut self) {
        match self.subject() {
            Some(Subject::Board(_)) => self.catch_up_with_board(),
            Some(Subject::Bank(_)) => self.catch_up_with_bank(),
            None => {}
        }
        self.fill_editor(false);
    }

    /// Takes a dropped or pasted file for a picture while the form is open, or else gives it back.
    pub(crate) fn offer_to_form(
        &mut self,
        file: io::Result<PickedFile>,
    ) -> Option<io::Result<PickedFile>> {
        if self.page() != QuizPage::Tile {
            return Some(file);
        }
        self.add_picture_file(file);
        None
    }

    fn begin_editing(&mut self, id: BoardId, subject: Subject) {
        self.editor = Some(Editor { id, subject, form: Form::new(&self.shell) });
    }

    fn subject(&self) -> Option<&Subject> {
        self.editor.as_ref().map(|editor| &editor.subject)
    }

    /// `is_typed` says that the fields hold the last change already.
    fn fill_editor(&mut self, is_typed: bool) {
        let Some(editor) = &mut self.editor else { return };
        let file = match &mut editor.subject {
            Subject::Board(board) => {
                board.show(&self.shell);
                editor.id.file()
            }
            Subject::Bank(bank) => {
                bank.show(&self.shell);
                editor.id.bank_file()
            }
        };
        let is_unsaved = self.shell.store().is_unsaved(&file) || self.media.has_unsaved();
        self.shell.global::<QuizEditorAdapter>().set_unsaved(is_unsaved);
        if let Some(written) = editor.written() {
            editor.form.show(&self.shell, written, is_typed);
        }
    }

    /// Changes the question in the form. `field` is where the change was typed.
    fn edit_question(&mut self, field: Option<Field>, change: impl FnOnce(&mut DraftQuestion)) {
        let Some(mut written) = self.editor.as_ref().and_then(Editor::written) else { return };
        change(&mut written.question);
        match self.subject() {
            Some(Subject::Board(_)) => self.set_on_board(field, written.question),
            _ => self.write_for_bank(field, written),
        }
    }
}

impl Editor {
    /// What the form is to hold.
    fn written(&self) -> Option<Written> {
        let mut written = match &self.subject {
            Subject::Board(board) => board.written(),
            Subject::Bank(bank) => bank.written(),
        }?;
        written.question.open |= self.form.starts_open && written.question == Default::default();
        Some(written)
    }
}
