//! Shows the board that is being edited, and the form of its open tile.

use questions::{Board, Question};
use slint::SharedString;

use super::Editor;
use crate::quiz::words::{directed, heading, one_line};
use crate::shell::{Shell, count, model, sync};
use crate::ui::{DraftTile, QuizEditorAdapter};

impl Editor {
    pub(super) fn show(&mut self, shell: &Shell) {
        let Some(draft) = self.listing.draft() else { return };
        let (columns, rows) = (draft.topics().len(), draft.values().len());
        // Undo or another window may have taken the open tile away.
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
        page.set_title(self.listing.title.as_str().into());
        page.set_topic(draft.topics().nth(self.column).unwrap_or_default().into());
        page.set_topics(model(draft.topics().map(|name| heading(name.trim()))));
        page.set_rows(count(rows));
        page.set_column(count(self.column));
        page.set_tile(count(self.column * rows + self.row));
        page.set_can_add_topic(columns < Board::MAX_SIDE);
        page.set_can_add_row(rows < Board::MAX_SIDE);
        page.set_can_undo(!self.history.is_empty());
        page.set_unsaved(shell.store().is_unsaved(&self.id.file()));

        // Refilling fields that hold the tile already would move the cursor.
        let tile = self.open_tile();
        if self.in_fields == tile {
            return;
        }
        self.in_fields = tile;
        let Some((question, value)) = &self.in_fields else { return };
        page.set_value(slint::format!("{value}"));
        page.set_value_refused(false);
        page.set_text(question.text.as_str().into());
        page.set_explanation(question.explanation.as_str().into());
        page.set_answer(question.answer.map_or(-1, count));
        page.set_choices(model(question.choices.iter().map(SharedString::from)));
        page.set_can_add_choice(question.choices.len() < Question::MAX_CHOICES);
        page.set_can_remove_choice(question.choices.len() > Question::MIN_CHOICES);
    }
}
