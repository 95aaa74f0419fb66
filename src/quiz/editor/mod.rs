//! The editor: every change goes straight into the board's file, and can be undone.

use std::rc::Rc;

use questions::{Board, Question};
use slint::{SharedString, VecModel};

use crate::quiz::QuizRoom;
use crate::quiz::data::{BoardId, Content, Draft, DraftQuestion, Edit, Listing};
use crate::quiz::library::Library;
use crate::quiz::words::{directed, one_line};
use crate::shell::{Handle, Shell, count, index, model, sync};
use crate::ui::{DraftTile, QuizEditorAdapter, QuizPage, QuizSheet};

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
    /// The open tile, or the open topic's column.
    column: usize,
    row: usize,
    history: Vec<Step>,
    typing: Option<Field>,
    tiles: Rc<VecModel<DraftTile>>,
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
        room.editor.iter_mut().for_each(|editor| editor.column = index(column));
        room.show_sheet(QuizSheet::Topic);
    }));
    page.on_open_tile(room.call2(|room, column, row| {
        room.editor.iter_mut().for_each(|at| (at.column, at.row) = (index(column), index(row)));
        room.open(QuizPage::Tile);
    }));

    page.on_set_title(room.call1(|room, title: SharedString| {
        room.change_board(Some(Field::Title), |listing| listing.title = title.into());
    }));
    page.on_set_topic(room.call1(|room, name: SharedString| {
        room.edit_board(Some(Field::Topic), |column, _| Edit::NameTopic(column, name.into()));
    }));
    page.on_set_value(room.call1(|room, text: SharedString| room.set_value(&text)));
    page.on_add_topic(room.call(|room| room.edit_board(None, |_, _| Edit::AddTopic)));
    page.on_add_row(room.call(|room| room.edit_board(None, |_, _| Edit::AddRow)));
    page.on_remove_topic(room.call(|room| {
        room.edit_board(None, |column, _| Edit::RemoveTopic(column));
        room.show_sheet(QuizSheet::None);
    }));
    page.on_remove_row(room.call(|room| {
        room.edit_board(None, |_, row| Edit::RemoveRow(row));
        room.trail.pop();
        room.show_sheet(QuizSheet::None);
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
        let (history, tiles): (_, Rc<VecModel<_>>) = Default::default();
        self.shell.global::<QuizEditorAdapter>().set_tiles(Rc::clone(&tiles).into());
        self.editor = Some(Editor { id, column: 0, row: 0, history, typing: None, tiles });
        self.jump(&[QuizPage::Boards, QuizPage::Editor]);
    }

    pub(crate) fn show_editor(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.typing = None;
            editor.show(&self.shell, &self.library);
        }
    }

    /// A new board, or the one that was made earlier and left untouched.
    fn create_board(&mut self) {
        let content = Content::Board(Draft::blank(NEW_BOARD.0, NEW_BOARD.1));
        let blank = Listing { title: String::new(), content };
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
        let open = self.editor.as_ref().and_then(|editor| editor.question(&self.library));
        let Some(mut question) = open.cloned() else { return };
        change(&mut question);
        self.edit_board(field, |column, row| Edit::SetQuestion(column, row, question));
    }

    /// Makes the edit that `edit` gives for the open column and row.
    fn edit_board(&mut self, field: Option<Field>, edit: impl FnOnce(usize, usize) -> Edit) {
        let Some(edit) = self.editor.as_ref().map(|open| edit(open.column, open.row)) else {
            return;
        };
        self.change_board(field, |listing| {
            if let Content::Board(draft) = &mut listing.content {
                draft.apply(edit);
            }
        });
    }

    fn change_board(&mut self, field: Option<Field>, change: impl FnOnce(&mut Listing)) {
        let Some(editor) = &mut self.editor else { return };
        let shown = self.library.get(&editor.id).cloned();
        self.library.change(&editor.id, |listing| {
            // Undo must not go back past what another window has typed.
            if Some(&*listing) != shown.as_ref() {
                editor.history.clear();
            }
            if field.is_none() || field != editor.typing || editor.history.is_empty() {
                let (column, row) = (editor.column, editor.row);
                editor.history.push(Step { listing: listing.clone(), column, row });
            }
            change(listing);
        });
        editor.typing = field;
        editor.show(&self.shell, &self.library);
    }

    fn undo_edit(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        if let Some(earlier) = editor.history.pop() {
            let shown = self.library.get(&editor.id).cloned();
            self.library.change(&editor.id, |listing| {
                if Some(&*listing) == shown.as_ref() {
                    *listing = earlier.listing;
                    // What is taken back must be in sight.
                    (editor.column, editor.row) = (earlier.column, earlier.row);
                } else {
                    editor.history.clear();
                }
            });
        }
        self.show_editor();
    }
}

impl Editor {
    fn draft<'a>(&self, library: &'a Library) -> Option<(&'a str, &'a Draft)> {
        match library.get(&self.id)? {
            Listing { title, content: Content::Board(draft) } => Some((title, draft)),
            _ => None,
        }
    }

    fn value_before_typing(&self) -> Option<u32> {
        let step = self.history.last().filter(|_| self.typing == Some(Field::Value))?;
        match &step.listing.content {
            Content::Board(draft) => draft.values().get(self.row).copied(),
            Content::Bank { .. } => None,
        }
    }

    fn question<'a>(&self, library: &'a Library) -> Option<&'a DraftQuestion> {
        let mut tiles = self.draft(library)?.1.tiles();
        tiles.find(|&(column, row, _)| (column, row) == (self.column, self.row)).map(|tile| tile.2)
    }

    fn show(&mut self, shell: &Shell, library: &Library) {
        let Some((title, draft)) = self.draft(library) else { return };
        let (columns, rows) = (draft.topics().len(), draft.values().len());
        // Undo may have taken the open tile away.
        (self.column, self.row) = (self.column.min(columns - 1), self.row.min(rows - 1));
        let tiles = draft.tiles().map(|(column, row, question)| DraftTile {
            column: count(column),
            row: count(row),
            value: count(draft.values()[row]),
            text: directed(&one_line(&question.text)),
            state: question.state(),
        });
        sync(&self.tiles, tiles);

        let page = shell.global::<QuizEditorAdapter>();
        page.set_topics(model(draft.topics().map(|name| directed(name.trim()))));
        page.set_rows(count(rows));
        page.set_column(count(self.column));
        page.set_tile(count(self.column * rows + self.row));
        page.set_can_add_topic(columns < Board::MAX_SIDE);
        page.set_can_add_row(rows < Board::MAX_SIDE);
        page.set_can_undo(!self.history.is_empty());

        // The fields already hold what is being typed, and refilling them would move the cursor.
        let Some(question) = self.question(library).filter(|_| self.typing.is_none()) else {
            return;
        };
        page.set_title(title.into());
        page.set_topic(draft.topics().nth(self.column).unwrap_or_default().into());
        page.set_value(slint::format!("{}", draft.values()[self.row]));
        page.set_value_refused(false);
        page.set_text(question.text.as_str().into());
        page.set_explanation(question.explanation.as_str().into());
        page.set_answer(question.answer.map_or(-1, count));
        page.set_choices(model(question.choices.iter().map(SharedString::from)));
        page.set_can_add_choice(question.choices.len() < Question::MAX_CHOICES);
        page.set_can_remove_choice(question.choices.len() > Question::MIN_CHOICES);
    }
}
