//! Shows a question in the form: a row for each text and each picture, and previews.

use std::collections::HashMap;
use std::iter;
use std::rc::Rc;

use questions::{Question, RichPart, Span, rich_parts};
use slint::{ModelRc, ToSharedString, VecModel};

use super::{Illustrated, Part, Slot, Written};
use crate::quiz::words::blocks;
use crate::shell::{Shell, count, index, sync};
use crate::ui::{FormPart, FormRow, QuizFormAdapter, TextBlock};

/// A choice or an answer with more characters gets a field of several lines.
const ONE_LINE: usize = 60;

pub(in crate::quiz::editor) struct Form {
    /// Whether an untouched question is an open one, as the last one was made.
    pub(in crate::quiz::editor) starts_open: bool,
    rows: Rc<VecModel<FormRow>>,
    /// What each row stands for.
    slots: Vec<Slot>,
    in_fields: Option<Written>,
    /// How often the fields have been filled.
    fills: i32,
    /// The previews and thumbnails by their text, so that a keystroke draws only its own anew.
    drawn: HashMap<String, ModelRc<TextBlock>>,
}

impl Form {
    pub(in crate::quiz::editor) fn new(shell: &Shell) -> Self {
        let (starts_open, slots, in_fields, fills, drawn) = Default::default();
        let rows = Rc::<VecModel<_>>::default();
        shell.global::<QuizFormAdapter>().set_rows(Rc::clone(&rows).into());
        Self { starts_open, rows, slots, in_fields, fills, drawn }
    }

    /// Another question is about to be shown.
    pub(in crate::quiz::editor) fn start_afresh(&mut self) {
        self.in_fields = None;
    }

    pub(super) fn slot(&self, row: usize) -> Slot {
        self.slots.get(row).copied().unwrap_or_default()
    }

    /// The row of a part's last picture.
    pub(super) fn last_row_of(&self, part: Part) -> Option<usize> {
        self.slots.iter().rposition(|slot| slot.part == part)
    }

    pub(in crate::quiz::editor) fn show(
        &mut self,
        shell: &Shell,
        written: Written,
        is_typed: bool,
    ) {
        let (form, question) = (shell.global::<QuizFormAdapter>(), &written.question);
        // Refilling fields that hold the question already would move the cursor.
        if !is_typed && self.in_fields.as_ref() != Some(&written) {
            self.fills = self.fills.wrapping_add(1);
            form.set_topic(question.topic.as_str().into());
            form.set_value(written.value.map(|value| value.to_shared_string()).unwrap_or_default());
            form.set_value_refused(false);
        }
        let target = self.in_fields.is_some().then(|| self.slot(index(form.get_target())));
        self.show_rows(&written);
        // The tools stay with their field when rows come or go above it.
        let row_of = |wanted: Slot| self.slots.iter().position(|&slot| slot == wanted);
        let row = target.and_then(|slot| row_of(slot).or(row_of(Slot { picture: None, ..slot })));
        form.set_target(count(row.unwrap_or(0)));

        form.set_state(question.state());
        form.set_open(question.open);
        form.set_double(question.double);
        form.set_key(question.answer.map_or(-1, count));
        form.set_can_add_choice(question.choices.len() < Question::MAX_CHOICES);
        form.set_can_remove_choice(question.choices.len() > Question::MIN_CHOICES);
        self.in_fields = Some(written);
    }

    fn show_rows(&mut self, Written { question, .. }: &Written) {
        let answers: Vec<Part> = match question.open {
            true => vec![Part::Answer],
            false => (0..question.choices.len()).map(Part::Choice).collect(),
        };
        let earlier = std::mem::take(&mut self.drawn);
        let mut draw = |text: String| {
            let drawn = earlier.get(&text).cloned().unwrap_or_else(|| blocks(&text));
            self.drawn.entry(text).or_insert(drawn).clone()
        };
        let mut rows = Vec::new();
        for part in iter::once(Part::Question).chain(answers).chain([Part::Explanation]) {
            let (stored, text) = (part.text(question), Illustrated::from(part.text(question)));
            // A picture by itself has its thumbnail.
            let is_mixed = !text.pictures().is_empty() && !text.words().trim().is_empty();
            let preview = (is_mixed || has_formula(stored)).then(|| draw(stored.into()));
            let slot = Slot { part, picture: None };
            rows.push((slot, row(slot, text.words(), preview, self.fills)));
            for (at, picture) in text.pictures().iter().enumerate() {
                let (slot, thumbnail) =
                    (Slot { part, picture: Some(at) }, picture.id.reference(""));
                rows.push((
                    slot,
                    row(slot, &picture.description, Some(draw(thumbnail)), self.fills),
                ));
            }
        }
        self.slots = rows.iter().map(|&(slot, _)| slot).collect();
        sync(&self.rows, rows.into_iter().map(|(_, row)| row));
    }
}

fn row(slot: Slot, text: &str, blocks: Option<ModelRc<TextBlock>>, fill: i32) -> FormRow {
    let (part, choice) = match slot.part {
        Part::Question => (FormPart::Question, -1),
        Part::Choice(at) => (FormPart::Choice, count(at)),
        Part::Answer => (FormPart::Answer, -1),
        Part::Explanation => (FormPart::Explanation, -1),
    };
    FormRow {
        part,
        choice,
        picture: slot.picture.map_or(0, |at| count(at + 1)),
        text: text.into(),
        long: text.contains('\n') || text.chars().nth(ONE_LINE).is_some(),
        blocks: blocks.unwrap_or_default(),
        fill,
    }
}

fn has_formula(text: &str) -> bool {
    let is_formula = |span: &Span| matches!(span, Span::Formula { .. });
    let parts = rich_parts(text);
    parts.iter().any(|part| matches!(part, RichPart::Prose(spans) if spans.iter().any(is_formula)))
}
