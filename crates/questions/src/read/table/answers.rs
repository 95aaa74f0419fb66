//! Turns a table's rows into questions, once its columns are known.

use super::body::Table;
use super::columns::Columns;
use super::illustrate;
use super::keys::{Asked, Keys, Sign};
use super::marks::{is_marked_right, unlabelled, unmark};
use super::sheet::Row;
use crate::read::cards::{Card, Deck};
use crate::read::collect::{Outcome, by_credit, true_or_false, without_blanks};
use crate::read::doubt::Doubt;
use crate::read::report::SkipReason;
use crate::read::{fields, key};
use crate::words::{letter_place, only_char, true_false, truth};
use crate::{Item, OpenQuestion, QuestionError};

/// Takes what each row comes to in turn, and may stop the reading.
pub(super) type Each<'s, E> = &'s mut dyn FnMut(usize, Result<Item, SkipReason>) -> Result<(), E>;

impl<'a> Table<'a> {
    /// Whether the rows are just questions and answers, with no choices.
    pub fn is_pairs(&self) -> bool {
        self.columns.choices.is_empty() && !self.is_statements()
    }

    fn is_statements(&self) -> bool {
        let judges =
            |row: &&&Row| key::stated_truth(self.key(row)).is_some() || self.is_statement(row);
        self.rows.iter().filter(judges).count() * 4 >= self.rows.len() * 3 || self.is_binary()
    }

    /// Whether the row's kind is true/false.
    fn is_statement(&self, row: &Row) -> bool {
        self.columns.kind.is_some_and(|kind| fields::is_true_false_kind(row.cell(kind)))
    }

    /// Whether sentences that ask nothing are all answered 1 or 0, and no kind says why.
    fn is_binary(&self) -> bool {
        let is_judged = |row: &&Row| {
            let text = row.cell(self.columns.question);
            matches!(self.key(row), "0" | "1")
                && text.ends_with(|c: char| c.is_alphabetic() || c == '.')
                && text.contains(' ')
        };
        self.columns.choices.is_empty()
            && self.rows.len() >= 2
            && self.rows.iter().all(is_judged)
            && !self.rows.iter().any(|row| self.is_statement(row))
    }

    /// Reads every row, and gives what the user should be asked.
    pub fn read<E>(&self, each: Each<E>) -> Result<Asked, E> {
        let labels = true_false(self.rows.iter().map(|row| self.key(row)));
        if self.columns.choices.is_empty() {
            return self.read_pairs(labels, each);
        }
        let choices: Vec<_> = self.rows.iter().map(|row| self.columns.choices_of(row)).collect();
        let keys = Keys::new(self, &choices);
        for (index, (row, choices)) in self.rows.iter().zip(&choices).enumerate() {
            each(index, self.check(row).and_then(|()| self.item(row, choices, &keys, labels)))?;
        }
        Ok(keys.asked)
    }

    fn read_pairs<E>(&self, labels: [&str; 2], each: Each<E>) -> Result<Asked, E> {
        // A column of A to D with no choices beside it is a key to choices that were not found.
        let lettered =
            |row: &&Row| matches!(self.key(row), "A" | "B" | "C" | "D" | "a" | "b" | "c" | "d");
        let lacks_choices = self.rows.iter().all(lettered);
        let (are_statements, is_binary) = (self.is_statements(), self.is_binary());
        let says = |row: &'a Row| match self.key(row) {
            key if is_binary || self.is_statement(row) => key::judgement(key),
            key if are_statements => key::stated_truth(key),
            key => truth(key).filter(|_| self.columns.asks),
        };
        let card = |row: &&'a Row| Card {
            front: row.cell(self.columns.question),
            back: match self.check(row) {
                Ok(()) if lacks_choices => Err(QuestionError::TooFewChoices.into()),
                // Left out of the deck, so that no other row borrows "True".
                Ok(()) if says(row).is_some() => Err(SkipReason::OtherKind),
                Ok(()) if self.key(row).is_empty() || self.is_statement(row) => {
                    Err(SkipReason::NoKey)
                }
                checked => checked.map(|()| self.key(row)),
            },
            topic: self.columns.topic.map_or("", |topic| row.cell(topic)),
        };
        let cards: Vec<Card> = self.rows.iter().map(card).collect();
        let deck = (!self.opens && !are_statements).then(|| Deck::new(&cards));
        for (index, (row, card)) in self.rows.iter().zip(&cards).enumerate() {
            let judged =
                |is_true| self.check(row).and_then(|()| true_or_false(card.front, labels, is_true));
            let item = match (says(row), &deck) {
                (Some(is_true), _) => judged(is_true).map(Item::Choice),
                (None, Some(deck)) => deck.question(card).map(Item::Choice),
                (None, None) => card.back.and_then(|back| open(card.front, back)),
            };
            each(index, item)?;
        }
        let own = is_binary.then_some(Doubt::TrueFalse).or(lacks_choices.then_some(Doubt::Columns));
        let doubt = self.columns.doubt.or(own.filter(|_| !self.columns.is_given));
        Ok(Asked { options: Vec::new(), doubt })
    }

    /// Whether a row that is too long has its letter in place, so that the rest is only a note.
    fn ends_in_note(&self, row: &'a Row) -> bool {
        let Columns { choices, wrong_only, width, .. } = self.columns;
        let is_lettered = only_char(self.key(row)).and_then(letter_place).is_some();
        let is_note = row.cells[*width..].iter().all(|cell| !key::is_mark(cell));
        let ends_in_key = self.columns.keys == [width.saturating_sub(1)];
        !choices.is_empty() && !wrong_only && ends_in_key && is_lettered && is_note
    }

    /// What rules a row out before its key is looked at.
    fn check(&self, row: &Row) -> Result<(), SkipReason> {
        let columns = self.columns;
        if self.can_shift && row.cells.len() > columns.width && !self.ends_in_note(row) {
            return Err(SkipReason::Malformed);
        }
        match self.unplayable_kind(row) {
            Some(reason) if reason != SkipReason::WrittenAnswer && !columns.choices.is_empty() => {
                Err(reason)
            }
            _ => illustrate::missing(row, columns).map_or(Ok(()), Err),
        }
    }

    fn unplayable_kind(&self, row: &Row) -> Option<SkipReason> {
        fields::unplayable_kind(row.cell(self.columns.kind?))
    }

    fn item(
        &self,
        row: &'a Row,
        choices: &[&'a str],
        keys: &Keys,
        labels: [&str; 2],
    ) -> Result<Item, SkipReason> {
        let (text, key) = (row.cell(self.columns.question), self.key(row));
        if text.is_empty() {
            return Err(QuestionError::NoText.into());
        }
        let mut filled = choices.iter().copied().filter(|choice| !choice.is_empty());
        let (first, second) = (filled.next(), filled.next());
        // Some platforms put the answer to a row without choices where the first choice would be.
        let answer = if key.is_empty() { first.unwrap_or_default() } else { key };
        if self.unplayable_kind(row).is_some() {
            let is_essay =
                self.columns.kind.is_some_and(|kind| fields::is_essay_kind(row.cell(kind)));
            let is_place = first.is_some_and(|first| first != key) && key::is_mark(key);
            let has_answer = !is_essay && !is_place && !answer.is_empty();
            return if has_answer { open(text, answer) } else { Err(SkipReason::WrittenAnswer) };
        }
        let is_statement = self.is_statement(row)
            && second.is_none()
            && (key.is_empty() || first.is_none_or(|first| first == key));
        if is_statement {
            // Among keys that count from 0, a 0 may be the first choice, true.
            if keys.counts_from_zero() && key::stated_truth(answer).is_none() {
                return Err(SkipReason::AmbiguousKey);
            }
            let is_true = key::judgement(answer).ok_or(SkipReason::NoKey)?;
            return true_or_false(text, labels, is_true).map(Item::Choice);
        }
        if first.is_none() || self.columns.is_marked_list() && second.is_none() {
            return match key::stated_truth(key) {
                Some(is_true) => true_or_false(text, labels, is_true).map(Item::Choice),
                None if key.is_empty() || key::is_mark(key) && keys.sign == Sign::Key => {
                    Err(QuestionError::TooFewChoices.into())
                }
                None => open(text, unmark(key).filter(|mark| mark.1).map_or(key, |mark| mark.0)),
            };
        }
        self.question(row, choices, keys).map(Item::Choice)
    }

    fn question(&self, row: &'a Row, choices: &[&'a str], keys: &Keys) -> Outcome {
        let columns = self.columns;
        let mut texts = choices.to_vec();
        let answer = match keys.sign {
            _ if keys.undecided => return Err(SkipReason::AmbiguousKey),
            Sign::OwnColumn => return self.with_wrong_choices(row, choices),
            Sign::Key => keys.answer(self, row, choices)?,
            Sign::Stress => only_marked(columns.choices.iter().map(|&c| row.is_stressed(c)))?,
            Sign::Flag => {
                let cells = columns.flags.iter().map(|&column| row.cell(column));
                let flags =
                    cells.map(|cell| if cell.is_empty() { Some(false) } else { key::flag(cell) });
                only_marked(flags.collect::<Option<Vec<_>>>().ok_or(SkipReason::NoKey)?)?
            }
            Sign::Mark => {
                // A mark may stand after a label as well as before it.
                texts = unlabelled(&texts, columns.listed).unwrap_or(texts);
                let answer = only_marked(texts.iter().map(|choice| is_marked_right(choice)))?;
                texts.iter_mut().for_each(|text| *text = unmark(text).map_or(*text, |mark| mark.0));
                answer
            }
        };
        let texts = unlabelled(&texts, columns.listed).filter(|_| !self.verbatim).unwrap_or(texts);
        without_blanks(
            row.cell(columns.question),
            &illustrate::choices(row, columns, &texts),
            answer,
        )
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
        let mut choices = illustrate::choices(row, self.columns, wrong);
        choices.insert(place, row.cell(column).to_owned());
        without_blanks(row.cell(self.columns.question), &choices, place)
    }
}

fn open(text: &str, answer: &str) -> Result<Item, SkipReason> {
    Ok(Item::Open(OpenQuestion::new(text, answer)?))
}

fn only_marked(marks: impl IntoIterator<Item = bool>) -> Result<usize, SkipReason> {
    by_credit(&marks.into_iter().map(f64::from).collect::<Vec<_>>(), 1.0, false)
}
