//! Shows the board that is being edited.

use std::iter;

use questions::Board;

use super::BoardEditor;
use crate::quiz::data::{DraftQuestion, Spot};
use crate::quiz::words::{directed, heading, one_line};
use crate::shell::{Shell, count, model, sync};
use crate::ui::{DraftCell, DraftTile, FormKind, QuizEditorAdapter, QuizFormAdapter};

impl BoardEditor {
    pub(in crate::quiz::editor) fn show(&mut self, shell: &Shell) {
        let Some(draft) = self.listing.draft() else { return };
        let page = shell.global::<QuizEditorAdapter>();
        let (columns, rows) = (draft.topics().len(), draft.values().len());
        if let Spot::Tile(column, row) = &mut self.open {
            // Undo or another window may have taken the open tile away.
            (*column, *row) = ((*column).min(columns - 1), (*row).min(rows - 1));
            page.set_current(DraftCell { column: count(*column), row: count(*row) });
            page.set_topic(draft.topics().nth(*column).unwrap_or_default().into());
        }
        shell.global::<QuizFormAdapter>().set_kind(match self.open {
            Spot::Tile(..) => FormKind::Tile,
            Spot::Final => FormKind::Final,
            Spot::TieBreak => FormKind::TieBreak,
        });

        let handle =
            |column, row| DraftTile { cell: DraftCell { column, row }, ..Default::default() };
        let topics = (0..columns).flat_map(|column| {
            let tiles = (0..rows).map(move |row| DraftTile {
                cell: DraftCell { column: count(column), row: count(row) },
                ..tile(draft.question(Spot::Tile(column, row)))
            });
            iter::once(handle(count(column), -1)).chain(tiles)
        });
        sync(&self.cells, topics.chain((0..rows).map(|row| handle(-1, count(row)))));
        sync(&self.extras, [Spot::Final, Spot::TieBreak].map(|spot| tile(draft.question(spot))));

        page.set_title(self.listing.title.as_str().into());
        page.set_topics(model(draft.topics().map(|name| heading(name.trim()))));
        page.set_values(model(draft.values().iter().map(|&value| count(value))));
        page.set_can_add_topic(columns < Board::MAX_SIDE);
        page.set_can_add_row(rows < Board::MAX_SIDE);
        page.set_can_undo(!self.history.is_empty());
    }
}

fn tile(question: Option<&DraftQuestion>) -> DraftTile {
    question.map_or_else(DraftTile::default, |question| DraftTile {
        text: directed(&one_line(&question.text)),
        state: question.state(),
        double: question.double,
        cell: DraftCell::default(),
    })
}
