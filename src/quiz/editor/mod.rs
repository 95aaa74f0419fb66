//! The editor: every change goes straight into the board's file, and can be undone.
//!
//! Another window may be editing the same board. An edit is made on whatever the file then holds, but
//! only if the part that it overwrites is still as this window saw it.

mod view;

use std::rc::Rc;

use questions::{Board, Question};
use slint::{SharedString, VecModel};

use super::QuizRoom;
use super::data::{BoardId, Content, Draft, DraftQuestion, Edit, Listing, Spot};
use crate::shell::{Handle, Room, Shell, index};
use crate::ui::{DraftTile, QuizEditorAdapter, QuizPage, QuizSheet, QuizWords};

/// The topics and rows of a new board.
const NEW_BOARD: (usize, usize) = (4, 4);

/// Where typing goes. Keystrokes in one field are one step to undo.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Title,
    Topic,
    Value,
    Text,
    Choice(usize),
    Explanation,
}

/// The board before an edit, and the tile that was open.
struct Step {
    listing: Listing,
    column: usize,
    row: usize,
}

pub(crate) struct Editor {
    id: BoardId,
    /// The board as it is on screen.
    listing: Listing,
    /// The open tile, or the open topic's column.
    column: usize,
    row: usize,
    history: Vec<Step>,
    typing: Option<Field>,
    tiles: Rc<VecModel<DraftTile>>,
    /// The question and the value that the form holds.
    in_fields: Option<(DraftQuestion, u32)>,
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizEditorAdapter>();
    page.on_create(room.call(QuizRoom::create_board));
    page.on_undo(room.call(QuizRoom::undo_edit));
    page.on_play(room.call(|room| {
        if let Some(id) = room.editor.as_ref().map(|editor| editor.id.clone()) {
            room.set_up(id);
        }
    }));
    page.on_open_topic(room.call1(|room, column| {
        room.editor.iter_mut().for_each(|editor| editor.go_to(index(column), editor.row));
        room.open_sheet(QuizSheet::Topic);
    }));
    page.on_open_tile(room.call2(|room, column, row| {
        room.editor.iter_mut().for_each(|editor| editor.go_to(index(column), index(row)));
        room.open(QuizPage::Tile);
    }));

    page.on_set_title(room.call1(|room, title: SharedString| {
        room.change_board(Some(Field::Title), move |listing| listing.title = title.to_string());
    }));
    page.on_set_topic(room.call1(|room, name: SharedString| {
        room.edit_board(Some(Field::Topic), |column, _| Edit::NameTopic(column, name.into()));
    }));
    page.on_set_value(room.call1(|room, text: SharedString| room.set_value(&text)));
    page.on_add_topic(room.call(|room| room.edit_board(None, |_, _| Edit::AddTopic)));
    page.on_add_row(room.call(|room| room.edit_board(None, |_, _| Edit::AddRow)));
    page.on_remove_topic(room.call(|room| {
        room.edit_board(None, |column, _| Edit::RemoveTopic(column));
        room.open_sheet(QuizSheet::None);
    }));
    page.on_remove_row(room.call(|room| {
        room.edit_board(None, |_, row| Edit::RemoveRow(row));
        room.close_page();
    }));

    page.on_set_text(room.call1(|room, text: SharedString| {
        room.edit_tile(Some(Field::Text), |question| question.text = text.into());
    }));
    page.on_set_explanation(room.call1(|room, text: SharedString| {
        room.edit_tile(Some(Field::Explanation), |question| question.explanation = text.into());
    }));
    page.on_set_choice(room.call2(|room, at, text: SharedString| {
        room.edit_tile(Some(Field::Choice(index(at))), |question| {
            question.choices.get_mut(index(at)).into_iter().for_each(|old| *old = text.to_string());
        });
    }));
    page.on_set_answer(room.call1(|room, at| {
        room.edit_tile(None, |question| question.answer = Some(index(at)));
    }));
    page.on_remove_choice(room.call1(|room, at| {
        room.edit_tile(None, |question| question.remove_choice(index(at)));
    }));
    page.on_add_choice(room.call(|room| {
        room.edit_tile(None, |question| {
            let more = Question::MAX_CHOICES.min(question.choices.len() + 1);
            question.choices.resize(more, String::new());
        });
    }));
    page.on_clear_tile(room.call(|room| room.edit_tile(None, |old| *old = Default::default())));
}

impl QuizRoom {
    /// Opens one of the user's boards in the editor.
    pub(crate) fn edit(&mut self, id: BoardId) {
        let Some(listing) = self.library.get(&id).cloned() else { return };
        let (column, row, history, typing, in_fields) = Default::default();
        let tiles = Rc::<VecModel<_>>::default();
        self.shell.global::<QuizEditorAdapter>().set_tiles(Rc::clone(&tiles).into());
        self.editor = Some(Editor { id, listing, column, row, history, typing, tiles, in_fields });
        self.jump(&[QuizPage::Boards, QuizPage::Editor]);
    }

    /// Opens one of the user's banks in the editor.
    pub(crate) fn edit_bank(&mut self, _id: BoardId) {}

    /// Shows the board, with whatever another window has done to it. If that has deleted it, the
    /// next edit brings it back.
    pub(crate) fn show_editor(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        self.library.reload_one(&editor.id);
        if let Some(stored) = self.library.get(&editor.id).filter(|&now| *now != editor.listing) {
            editor.listing = stored.clone();
            // Undo must not go back past what another window has typed.
            editor.history.clear();
            self.shell.toast(self.shell.global::<QuizWords>().invoke_board_changed());
        }
        editor.show(&self.shell);
    }

    /// A new board, or the one that was made earlier and left untouched.
    fn create_board(&mut self) {
        let content = Content::Board(Draft::blank(NEW_BOARD.0, NEW_BOARD.1));
        let blank = Listing::new(String::new(), content);
        self.library.reload();
        let unused = self.library.find(&blank);
        let id = unused.unwrap_or_else(|| self.library.add(blank));
        self.edit(id);
    }

    fn set_value(&mut self, text: &str) {
        let value = text.trim().parse().ok().filter(|value| Board::VALUES.contains(value));
        // On the way to a refused value, its first digits have been saved.
        if let Some(value) = value.or_else(|| self.editor.as_ref()?.value_before_typing()) {
            self.edit_board(Some(Field::Value), |_, row| Edit::SetValue(row, value));
        }
        self.shell.global::<QuizEditorAdapter>().set_value_refused(value.is_none());
    }

    fn edit_tile(&mut self, field: Option<Field>, change: impl FnOnce(&mut DraftQuestion)) {
        let Some(mut question) = self.editor.as_ref().and_then(Editor::question).cloned() else {
            return;
        };
        change(&mut question);
        self.edit_board(field, |column, row| Edit::SetQuestion(Spot::Tile(column, row), question));
    }

    /// Makes the edit that `edit` gives for the open column and row.
    fn edit_board(&mut self, field: Option<Field>, edit: impl FnOnce(usize, usize) -> Edit) {
        let Some(editor) = &self.editor else { return };
        let Some(seen) = editor.listing.draft().cloned() else { return };
        let edit = edit(editor.column, editor.row);
        self.change_board(field, move |listing| {
            if let Content::Board(draft) = &mut listing.content
                && draft.agrees_on(&seen, &edit)
            {
                draft.apply(edit.clone());
            }
        });
    }

    fn change_board(&mut self, field: Option<Field>, change: impl Fn(&mut Listing) + 'static) {
        let Some(editor) = &mut self.editor else { return };
        if field.is_none() || field != editor.typing || editor.history.is_empty() {
            let (column, row) = (editor.column, editor.row);
            editor.history.push(Step { listing: editor.listing.clone(), column, row });
        }
        editor.typing = field;
        self.store_edit(change);
    }

    fn undo_edit(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        let Some(earlier) = editor.history.pop() else { return };
        // What is taken back must be in sight.
        editor.go_to(earlier.column, earlier.row);
        let seen = editor.listing.clone();
        self.store_edit(move |listing| {
            if *listing == seen {
                listing.clone_from(&earlier.listing);
            }
        });
    }

    fn store_edit(&mut self, change: impl Fn(&mut Listing) + 'static) {
        let Some(editor) = &mut self.editor else { return };
        self.library.keep(&editor.id, &editor.listing);
        change(&mut editor.listing);
        self.library.change(&editor.id, change);
        if editor.typing.is_some() {
            editor.in_fields = editor.open_tile();
        }
        editor.show(&self.shell);
    }
}

impl Editor {
    fn go_to(&mut self, column: usize, row: usize) {
        (self.column, self.row, self.typing, self.in_fields) = (column, row, None, None);
    }

    fn value_before_typing(&self) -> Option<u32> {
        let step = self.history.last().filter(|_| self.typing == Some(Field::Value))?;
        step.listing.draft()?.values().get(self.row).copied()
    }

    fn question(&self) -> Option<&DraftQuestion> {
        self.listing.draft()?.question(Spot::Tile(self.column, self.row))
    }

    fn open_tile(&self) -> Option<(DraftQuestion, u32)> {
        Some((self.question()?.clone(), *self.listing.draft()?.values().get(self.row)?))
    }
}
