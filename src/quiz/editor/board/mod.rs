//! Editing a board: every change goes straight into its file, and can be undone.
//!
//! Another window may be editing the same board. An edit is made on whatever the file then holds, but
//! only if the part that it overwrites is still as this window saw it.

mod view;

use std::rc::Rc;

use slint::{SharedString, VecModel};

use super::{Editor, Field, Subject, Written};
use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Content, Draft, DraftQuestion, Edit, Listing, Spot};
use crate::shell::{Handle, Room, Shell, index};
use crate::ui::{
    DraftCell, DraftTile, QuizEditorAdapter, QuizFormAdapter, QuizPage, QuizSheet, QuizWords,
};

/// The topics and rows of a new board.
const NEW_BOARD: (usize, usize) = (4, 4);

/// The board before an edit, and what was open.
struct Step {
    listing: Listing,
    open: Spot,
}

pub(super) struct BoardEditor {
    /// The board as it is on screen.
    listing: Listing,
    /// The open question, or a tile of the open topic or row.
    open: Spot,
    history: Vec<Step>,
    typing: Option<Field>,
    cells: Rc<VecModel<DraftTile>>,
    extras: Rc<VecModel<DraftTile>>,
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let page = shell.global::<QuizEditorAdapter>();
    page.on_create(room.call(QuizRoom::create_board));
    page.on_open(room.call1(|room, cell: DraftCell| {
        room.go_to(tile_of(&cell));
        match cell {
            DraftCell { row: ..0, .. } => room.open_sheet(QuizSheet::Topic),
            DraftCell { column: ..0, .. } => room.open_sheet(QuizSheet::Row),
            _ => room.open(QuizPage::Tile),
        }
    }));
    page.on_open_extra(room.call1(|room, at| {
        room.go_to(if at == 0 { Spot::Final } else { Spot::TieBreak });
        room.open(QuizPage::Tile);
    }));
    page.on_move(room.call2(QuizRoom::move_cell));

    page.on_set_title(room.call1(|room, title: SharedString| {
        room.change_board(Some(Field::Title), move |listing| listing.title = title.to_string());
    }));
    page.on_set_topic(room.call1(|room, name: SharedString| {
        room.edit_line(Some(Field::Topic), |column, _| Edit::NameTopic(column, name.into()));
    }));
    page.on_add_topic(room.call(|room| room.edit_board(None, Edit::AddTopic)));
    page.on_add_row(room.call(|room| room.edit_board(None, Edit::AddRow)));
    page.on_remove_topic(room.call(|room| {
        room.edit_line(None, |column, _| Edit::RemoveTopic(column));
        room.open_sheet(QuizSheet::None);
    }));
    page.on_remove_row(room.call(|room| {
        room.edit_line(None, |_, row| Edit::RemoveRow(row));
        room.open_sheet(QuizSheet::None);
    }));
}

/// The cell's tile, or the first of its topic or row.
fn tile_of(cell: &DraftCell) -> Spot {
    Spot::Tile(index(cell.column.max(0)), index(cell.row.max(0)))
}

impl QuizRoom {
    /// Opens one of the user's boards in the editor.
    pub(crate) fn edit(&mut self, id: BoardId) {
        let Some(listing) = self.library.get(&id).cloned() else { return };
        let (history, typing, cells, extras) = Default::default();
        let board = BoardEditor { listing, open: Spot::Tile(0, 0), history, typing, cells, extras };
        let page = self.shell.global::<QuizEditorAdapter>();
        page.set_cells(Rc::clone(&board.cells).into());
        page.set_extras(Rc::clone(&board.extras).into());
        page.set_by_keys(false);
        self.begin_editing(id, Subject::Board(board.into()));
        self.jump(&[QuizPage::Boards, QuizPage::Editor]);
    }

    /// If another window has deleted the board, the next edit brings it back.
    pub(super) fn catch_up_with_board(&mut self) {
        let Some(Editor { id, subject: Subject::Board(board), .. }) = &mut self.editor else {
            return;
        };
        self.library.reload_one(id);
        if let Some(stored) = self.library.get(id).filter(|&now| *now != board.listing) {
            board.listing = stored.clone();
            // Undo must not go back past what another window has typed.
            board.history.clear();
            self.shell.toast(self.shell.global::<QuizWords>().invoke_board_changed());
            // A file that was opened again may have made a bank of it.
            if board.listing.draft().is_none() {
                self.editor = None;
                self.jump(&[QuizPage::Boards]);
            }
        }
    }

    pub(super) fn set_on_board(&mut self, field: Option<Field>, question: DraftQuestion) {
        if let Some(open) = self.board_editor().map(|board| board.open) {
            self.edit_board(field, Edit::SetQuestion(open, question));
        }
    }

    /// Sets the value of the open row. `None` is a text that is no value.
    pub(super) fn set_row_value(&mut self, value: Option<u32>) {
        // On the way to a refused value, its first digits have been saved.
        if let Some(value) = value.or_else(|| self.board_editor()?.value_before_typing()) {
            self.edit_line(Some(Field::Value), |_, row| Edit::SetValue(row, value));
        }
        self.shell.global::<QuizFormAdapter>().set_value_refused(value.is_none());
    }

    pub(super) fn undo_on_board(&mut self) {
        let Some(board) = self.board_editor() else { return };
        let Some(earlier) = board.history.pop() else { return };
        let seen = board.listing.clone();
        // What is taken back must be in sight.
        self.go_to(earlier.open);
        self.editor.iter_mut().for_each(|editor| editor.form.starts_open = false);
        self.store_edit(move |listing| {
            if *listing == seen {
                listing.clone_from(&earlier.listing);
            }
        });
    }

    fn board_editor(&mut self) -> Option<&mut BoardEditor> {
        match &mut self.editor.as_mut()?.subject {
            Subject::Board(board) => Some(board),
            Subject::Bank(_) => None,
        }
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

    fn go_to(&mut self, spot: Spot) {
        if let Some(Editor { subject: Subject::Board(board), form, .. }) = &mut self.editor {
            (board.open, board.typing) = (spot, None);
            form.start_afresh();
        }
    }

    /// Swaps two tiles, or moves a topic or a row. What was moved is then the open one.
    fn move_cell(&mut self, from: DraftCell, to: DraftCell) {
        let edit = match from {
            DraftCell { row: ..0, column } => Edit::MoveTopic(index(column), index(to.column)),
            DraftCell { column: ..0, row } => Edit::MoveRow(index(row), index(to.row)),
            _ => Edit::Swap(tile_of(&from), tile_of(&to)),
        };
        self.go_to(tile_of(&from));
        self.edit_board(None, edit);
        self.go_to(tile_of(&to));
        self.fill_editor(false);
    }

    /// Makes the edit that `edit` gives for the open column and row.
    fn edit_line(&mut self, field: Option<Field>, edit: impl FnOnce(usize, usize) -> Edit) {
        if let Some(Spot::Tile(column, row)) = self.board_editor().map(|board| board.open) {
            self.edit_board(field, edit(column, row));
        }
    }

    fn edit_board(&mut self, field: Option<Field>, edit: Edit) {
        let Some(seen) = self.board_editor().and_then(|board| board.listing.draft().cloned())
        else {
            return;
        };
        self.change_board(field, move |listing| {
            if let Content::Board(draft) = &mut listing.content
                && draft.agrees_on(&seen, &edit)
            {
                draft.apply(edit.clone());
            }
        });
    }

    fn change_board(&mut self, field: Option<Field>, change: impl Fn(&mut Listing) + 'static) {
        let Some(board) = self.board_editor() else { return };
        if field.is_none() || field != board.typing || board.history.is_empty() {
            board.history.push(Step { listing: board.listing.clone(), open: board.open });
        }
        board.typing = field;
        self.store_edit(change);
    }

    fn store_edit(&mut self, change: impl Fn(&mut Listing) + 'static) {
        let Some(Editor { id, subject: Subject::Board(board), .. }) = &mut self.editor else {
            return;
        };
        self.library.keep(id, &board.listing);
        change(&mut board.listing);
        self.library.change(id, change);
        let is_typed = board.typing.is_some();
        self.fill_editor(is_typed);
    }
}

impl BoardEditor {
    pub(super) fn written(&self) -> Option<Written> {
        let question = self.listing.draft()?.question(self.open)?.clone();
        Some(Written { question, value: self.open_value(&self.listing) })
    }

    fn value_before_typing(&self) -> Option<u32> {
        let step = self.history.last().filter(|_| self.typing == Some(Field::Value))?;
        self.open_value(&step.listing)
    }

    fn open_value(&self, listing: &Listing) -> Option<u32> {
        let Spot::Tile(_, row) = self.open else { return None };
        listing.draft()?.values().get(row).copied()
    }
}
