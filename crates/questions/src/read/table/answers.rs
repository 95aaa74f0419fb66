//! Turns a sheet's rows into questions, once its columns are known.

use super::columns::key_of;
use super::keys::Keys;
use super::{Columns, Row};
use crate::QuestionError;
use crate::read::cards::{Card, Deck};
use crate::read::collect::{Outcome, by_credit, true_or_false, without_blanks};
use crate::read::key::{self, split_label};
use crate::read::{KeyStyle, SkipReason, fields};
use crate::words::{letter_place, loosen, only_char, true_false, truth};

/// The rows of one sheet, and how they are to be read.
pub(super) struct Table<'a> {
    pub columns: &'a Columns,
    pub rows: &'a [&'a Row],
    /// Whether a separator inside a cell can have pushed the others out of their columns.
    pub can_shift: bool,
    /// Whether the choices are to be taken exactly as they stand.
    pub verbatim: bool,
    pub picked: Option<KeyStyle>,
    /// Whether the pick may have been meant for another sheet, and so counts only if offered here.
    pub shares_pick: bool,
}

/// Takes each row's outcome in turn, and may stop the reading.
pub(super) type Sink<'s, E> = &'s mut dyn FnMut(usize, Outcome) -> Result<(), E>;

impl<'a> Table<'a> {
    /// Whether the rows are just questions and answers, with no choices.
    pub fn is_pairs(&self) -> bool {
        self.columns.choices.is_empty() && !self.is_statements()
    }

    fn is_statements(&self) -> bool {
        let keys = || self.rows.iter().map(|row| self.key(row));
        keys().filter(|key| key::verdict(key).is_some()).count() * 4 >= self.rows.len() * 3
    }

    /// Reads every row, and gives the key styles that the user should choose among.
    pub fn read<E>(&self, sink: Sink<E>) -> Result<Vec<KeyStyle>, E> {
        if self.is_pairs() {
            return self.read_pairs(sink).map(|()| Vec::new());
        }
        let choices: Vec<_> = self.rows.iter().map(|row| self.columns.choices_of(row)).collect();
        let keys = Keys::new(self, &choices);
        let labels = true_false(self.rows.iter().map(|row| self.key(row)));
        for (index, (row, choices)) in self.rows.iter().zip(&choices).enumerate() {
            sink(index, self.check(row).and_then(|()| self.question(row, choices, &keys, labels)))?;
        }
        Ok(keys.options)
    }

    fn read_pairs<E>(&self, sink: Sink<E>) -> Result<(), E> {
        // A column of A to D with no choices beside it is a key to choices that were not found.
        let lettered =
            |row: &&&Row| matches!(self.key(row), "A" | "B" | "C" | "D" | "a" | "b" | "c" | "d");
        let lacks_choices = self.rows.iter().filter(lettered).count() == self.rows.len();
        let says = |row: &'a Row| truth(self.key(row)).filter(|_| self.columns.asks);
        let card = |row: &&'a Row| Card {
            front: row.cell(self.columns.question),
            back: match self.check(row) {
                Ok(()) if lacks_choices => Err(QuestionError::TooFewChoices.into()),
                // Left out of the deck, so that no other row borrows "True".
                Ok(()) if says(row).is_some() => Err(SkipReason::OtherKind),
                checked => checked.map(|()| self.key(row)),
            },
            topic: self.columns.topic.map_or("", |topic| row.cell(topic)),
        };
        let cards: Vec<Card> = self.rows.iter().map(card).collect();
        let deck = Deck::new(&cards);
        let labels = true_false(self.rows.iter().map(|row| self.key(row)));
        self.rows.iter().zip(&cards).enumerate().try_for_each(|(index, (row, card))| {
            sink(
                index,
                match says(row) {
                    Some(is_true) => {
                        self.check(row).and_then(|()| true_or_false(card.front, labels, is_true))
                    }
                    None => deck.question(card),
                },
            )
        })
    }

    pub fn key(&self, row: &'a Row) -> &'a str {
        let mut keys = self.columns.keys.iter().map(|&column| key_of(row, column));
        keys.find(|key| !key.is_empty()).unwrap_or_default()
    }

    /// Whether a row that is too long has its letter in place, so that the rest is only a note.
    fn ends_in_note(&self, row: &'a Row) -> bool {
        let Columns { choices, wrong_only, width, .. } = self.columns;
        let is_lettered = only_char(self.key(row)).and_then(letter_place).is_some();
        let is_note = row.cells[*width..].iter().all(|cell| !key::is_mark(cell));
        let ends_in_key = self.columns.keys == [width - 1];
        !choices.is_empty() && !wrong_only && ends_in_key && is_lettered && is_note
    }

    /// What rules a row out before its key is looked at.
    fn check(&self, row: &Row) -> Result<(), SkipReason> {
        let is_file =
            |&column: &usize| row.cell(column).len() > 4 && row.cell(column).contains(['.', '/']);
        if self.can_shift && row.cells.len() > self.columns.width && !self.ends_in_note(row) {
            return Err(SkipReason::Malformed);
        }
        let kind = self.columns.kind.and_then(|kind| fields::unplayable_kind(row.cell(kind)));
        match kind {
            Some(reason) if !self.columns.choices.is_empty() => Err(reason),
            _ if self.columns.media.iter().any(is_file) => Err(SkipReason::NeedsMedia),
            _ => Ok(()),
        }
    }

    fn question(
        &self,
        row: &'a Row,
        choices: &[&'a str],
        keys: &Keys,
        labels: [&str; 2],
    ) -> Outcome {
        let (text, key) = (row.cell(self.columns.question), self.key(row));
        if text.is_empty() {
            return Err(QuestionError::NoText.into());
        }
        if choices.iter().all(|choice| choice.is_empty()) {
            return match key::verdict(key) {
                Some(is_true) => true_or_false(text, labels, is_true),
                None if key.is_empty() || key::is_mark(key) => {
                    Err(QuestionError::TooFewChoices.into())
                }
                None => Err(SkipReason::WrittenAnswer),
            };
        }
        if !self.columns.flags.is_empty() {
            let cells = self.columns.flags.iter().map(|&column| row.cell(column));
            let flags =
                cells.map(|cell| if cell.is_empty() { Some(false) } else { key::flag(cell) });
            let flags: Vec<bool> = flags.collect::<Option<_>>().ok_or(SkipReason::NoKey)?;
            return without_blanks(text, choices, only_marked(flags)?);
        }
        if keys.stand_apart {
            return self.with_wrong_choices(row, choices);
        }
        if self.columns.keys.is_empty() && keys.options.is_empty() {
            return starred(text, choices);
        }
        let answer = keys.answer(self, row, choices)?;
        match unlabelled(choices).filter(|_| !self.verbatim) {
            Some(choices) => without_blanks(text, &choices, answer),
            None => without_blanks(text, choices, answer),
        }
    }

    /// The right answer has a cell of its own, and takes its place among the wrong ones.
    fn with_wrong_choices(&self, row: &'a Row, wrong: &[&'a str]) -> Outcome {
        let mut filled = self.columns.keys.iter().filter(|&&column| !row.cell(column).is_empty());
        let &column = filled.next().ok_or(SkipReason::NoKey)?;
        if filled.next().is_some() {
            return Err(SkipReason::SeveralRight);
        }
        let place = match self.columns.choices.iter().filter(|&&wrong| wrong < column).count() {
            1 if self.columns.listed => wrong.len(),
            place => place,
        };
        let mut choices = wrong.to_vec();
        choices.insert(place, row.cell(column));
        without_blanks(row.cell(self.columns.question), &choices, place)
    }
}

pub(super) fn unstar(choice: &str) -> Option<&str> {
    choice.strip_prefix('*').or_else(|| choice.strip_suffix('*')).filter(|rest| !rest.is_empty())
}

/// A row whose right choice is marked with a star.
fn starred(text: &str, choices: &[&str]) -> Outcome {
    let answer = only_marked(choices.iter().map(|choice| unstar(choice).is_some()))?;
    let choices: Vec<&str> =
        choices.iter().map(|choice| unstar(choice).unwrap_or(choice)).collect();
    without_blanks(text, &choices, answer)
}

fn only_marked(marks: impl IntoIterator<Item = bool>) -> Result<usize, SkipReason> {
    by_credit(&marks.into_iter().map(f64::from).collect::<Vec<_>>(), 1.0, false)
}

/// The choices without their `A)`, `B)`, `C)`, which would be wrong once they are shuffled.
fn unlabelled<'a>(choices: &[&'a str]) -> Option<Vec<&'a str>> {
    let strip = |(place, choice): (usize, &&'a str)| {
        if choice.is_empty() {
            return Some("");
        }
        let (label, text) = split_label(choice)?;
        let spaced = choice.contains(") ") || choice.contains(". ") || choice.contains(": ");
        (letter_place(label) == Some(place) && spaced && !text.is_empty()).then_some(text)
    };
    choices.iter().enumerate().map(strip).collect()
}

/// Whether a row under the header only explains the columns, or repeats the header.
pub(super) fn is_help(row: &Row, header: &Row, question: usize, is_first: bool) -> bool {
    let same = |column: &usize| {
        !row.cell(*column).is_empty()
            && row.cell(*column).eq_ignore_ascii_case(header.cell(*column))
    };
    if same(&question) && (0..row.cells.len()).filter(same).count() * 2 > row.filled().count() {
        return true;
    }
    let explains = |cell: &&str| {
        let cell = loosen(cell);
        ["(required", "(optional", "text for option", "text of the question"]
            .iter()
            .any(|sign| cell.contains(sign))
    };
    is_first && row.filled().filter(explains).count() >= 2
}
