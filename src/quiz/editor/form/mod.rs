//! The form for one question, of a board or a bank.

mod illustrated;
mod pictures;
mod symbols;
mod view;

use questions::{Board, Question};
use serde::{Deserialize, Serialize};
use slint::SharedString;

use self::illustrated::Illustrated;
pub(super) use self::view::Form;
use super::Subject;
use crate::quiz::QuizRoom;
use crate::quiz::data::DraftQuestion;
use crate::shell::{Handle, Shell, count, index};
use crate::ui::{QuizFormAdapter, Splice};

/// What the form holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Written {
    pub(super) question: DraftQuestion,
    pub(super) value: Option<u32>,
}

/// Where typing goes. Keystrokes in one field are one step to undo.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Title,
    Topic,
    Value,
    Row(Slot),
}

/// A row of the form: the words of a part, or one of its pictures.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Slot {
    part: Part,
    picture: Option<usize>,
}

/// One of a question's texts.
#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Question,
    Choice(usize),
    Answer,
    Explanation,
}

impl Part {
    fn text(self, question: &DraftQuestion) -> &str {
        match self {
            Self::Question => &question.text,
            Self::Choice(at) => question.choices.get(at).map_or("", String::as_str),
            Self::Answer => &question.open_answer,
            Self::Explanation => &question.explanation,
        }
    }

    fn change(self, question: &mut DraftQuestion, change: impl FnOnce(&mut Illustrated)) {
        let text = match self {
            Self::Question => Some(&mut question.text),
            Self::Choice(at) => question.choices.get_mut(at),
            Self::Answer => Some(&mut question.open_answer),
            Self::Explanation => Some(&mut question.explanation),
        };
        if let Some(text) = text {
            let mut illustrated = Illustrated::from(text.as_str());
            change(&mut illustrated);
            *text = illustrated.joined();
        }
    }
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let form = shell.global::<QuizFormAdapter>();
    form.on_set_text(room.call2(|room, row, text: SharedString| room.type_in(row, &text)));
    form.on_remove(room.call1(|room, row| match room.slot(row) {
        Slot { part, picture: Some(at) } => {
            room.edit_question(None, |question| part.change(question, |text| text.remove(at)));
        }
        Slot { part: Part::Choice(at), .. } => {
            room.edit_question(None, |question| question.remove_choice(at));
        }
        _ => {}
    }));
    form.on_set_open(room.call1(|room, open| {
        room.editor.iter_mut().for_each(|editor| editor.form.starts_open = open);
        room.edit_question(None, |question| question.open = open);
    }));
    form.on_set_key(room.call1(|room, at| {
        room.edit_question(None, |question| question.answer = Some(index(at)));
    }));
    form.on_add_choice(room.call(|room| {
        room.edit_question(None, |question| {
            let more = Question::MAX_CHOICES.min(question.choices.len() + 1);
            question.choices.resize(more, String::new());
        });
    }));
    form.on_set_double(room.call1(|room, double| {
        room.edit_question(None, |question| question.double = double);
    }));
    form.on_set_topic(room.call1(|room, topic: SharedString| {
        room.edit_question(Some(Field::Topic), |question| question.topic = topic.into());
    }));
    form.on_set_value(room.call1(|room, text: SharedString| {
        let value = text.trim().parse().ok().filter(|value| Board::VALUES.contains(value));
        match room.subject() {
            Some(Subject::Board(_)) => room.set_row_value(value),
            _ => room.set_bank_value(value, text.trim().is_empty()),
        }
    }));
    form.on_clear(room.call(|room| room.edit_question(None, |old| *old = Default::default())));
    form.on_spliced(|Splice { text, anchor, cursor }, symbol| {
        let (text, selection) = symbols::insert(&text, [anchor, cursor].map(index), &symbol);
        Splice { text: text.into(), anchor: count(selection.start), cursor: count(selection.end) }
    });
    form.on_pick_picture(room.call(QuizRoom::pick_picture));
    form.on_paste_picture(room.call1(QuizRoom::paste_picture));
}

impl QuizRoom {
    fn slot(&self, row: i32) -> Slot {
        self.editor.as_ref().map(|editor| editor.form.slot(index(row))).unwrap_or_default()
    }

    fn type_in(&mut self, row: i32, typed: &str) {
        let slot = self.slot(row);
        // A reference that was pasted from an export leaves the field, and becomes a picture.
        let stays_as_typed = Illustrated::from(typed).pictures().is_empty();
        self.edit_question(stays_as_typed.then_some(Field::Row(slot)), |question| {
            slot.part.change(question, |text| match slot.picture {
                Some(at) => text.describe(at, typed),
                None => text.set_words(typed),
            });
        });
    }
}
