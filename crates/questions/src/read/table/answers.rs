//! Turns a sheet's rows into questions, once its columns are known.

use super::columns::{MISSING, key_of};
use super::{Columns, Row};
use crate::QuestionError;
use crate::read::cards::{Card, Deck};
use crate::read::collect::{Outcome, true_or_false, without_blanks};
use crate::read::key::{self, Keyed, split_label};
use crate::read::{KeyStyle, SkipReason, fields};
use crate::words::{letter_place, loosen, only_char, true_false};

/// The rows of one sheet, and how they are to be read.
pub(super) struct Table<'a> {
    pub columns: &'a Columns,
    pub rows: &'a [&'a Row],
    /// Whether a separator inside a cell can have pushed the others out of their columns.
    pub can_shift: bool,
    /// Whether the choices are to be taken exactly as they stand.
    pub verbatim: bool,
    pub picked: Option<KeyStyle>,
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
        let card = |row: &&'a Row| Card {
            front: row.cell(self.columns.question),
            back: match self.check(row) {
                Ok(()) if lacks_choices => Err(QuestionError::TooFewChoices.into()),
                checked => checked.map(|()| self.key(row)),
            },
            topic: self.columns.topic.map_or("", |topic| row.cell(topic)),
        };
        let cards: Vec<Card> = self.rows.iter().map(card).collect();
        let deck = Deck::new(&cards);
        cards.iter().enumerate().try_for_each(|(index, card)| sink(index, deck.question(card)))
    }

    fn key(&self, row: &'a Row) -> &'a str {
        let mut keys = self.columns.keys.iter().map(|&column| key_of(row, column));
        keys.find(|key| !key.is_empty()).unwrap_or_default()
    }

    /// What rules a row out before its key is looked at.
    fn check(&self, row: &Row) -> Result<(), SkipReason> {
        let is_file =
            |&column: &usize| row.cell(column).len() > 4 && row.cell(column).contains(['.', '/']);
        if self.can_shift && row.cells.len() > self.columns.width {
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
        if keys.stand_apart {
            return self.with_wrong_choices(row, choices);
        }
        if self.columns.keys.is_empty() && self.picked.is_none() && keys.options.is_empty() {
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

/// What was decided about a sheet's key columns.
#[derive(Default)]
struct Keys {
    /// Each column with the styles it may be in.
    columns: Vec<(usize, Vec<KeyStyle>)>,
    options: Vec<KeyStyle>,
    /// Whether the key is a choice of its own, and names none of the others.
    stand_apart: bool,
    /// Whether no row can be trusted until the user has picked.
    undecided: bool,
    false_friend: Option<char>,
}

impl Keys {
    fn new(table: &Table, choices: &[Vec<&str>]) -> Self {
        let Table { columns, rows, picked, .. } = *table;
        if columns.wrong_only {
            return Self { stand_apart: true, ..Self::default() };
        }
        if columns.keys.is_empty() {
            let has_star =
                |choices: &&Vec<&str>| choices.iter().any(|choice| unstar(choice).is_some());
            let starred = choices.iter().filter(has_star).count() * 2 > rows.len();
            return Self {
                columns: Vec::from_iter(
                    picked.filter(|&p| p == KeyStyle::FirstChoice).map(|p| (MISSING, vec![p])),
                ),
                options: if starred {
                    Vec::new()
                } else {
                    columns.doubtful.into_iter().chain([KeyStyle::FirstChoice]).collect()
                },
                ..Self::default()
            };
        }
        let mut verdicts: Vec<_> = columns
            .keys
            .iter()
            .map(|&column| {
                let rows = rows.iter().zip(choices);
                let keyed: Vec<_> = rows
                    .map(|(row, choices)| Keyed { key: key_of(row, column), choices })
                    .collect();
                (column, key::decide(&keyed, columns.hint))
            })
            .collect();
        verdicts
            .sort_by_key(|(_, verdict)| (std::cmp::Reverse(verdict.fitting), verdict.styles.len()));
        let fitting = verdicts[0].1.fitting;
        verdicts.retain(|(_, verdict)| verdict.fitting * 2 >= fitting);

        let mut options = verdicts[0].1.styles.clone();
        options.extend(columns.doubtful.and(Some(KeyStyle::FirstChoice)));
        if options.len() == 1 {
            options.clear();
        }
        if let Some(style) = picked {
            verdicts.truncate(1);
            verdicts[0].1.styles = vec![style];
        }
        // "Answer, Option 2, Option 3": the options are the wrong choices.
        let keys = || rows.iter().map(|row| table.key(row));
        let first_is_missing = columns.choices.first() == Some(&MISSING);
        let spelt = keys().filter(|key| !key.is_empty() && !key::is_mark(key)).count();
        let few =
            columns.choices.len() == 3 && fitting == 0 && spelt >= 3 && spelt * 2 > rows.len();
        let letters = keys().filter_map(only_char).chain(columns.labels.iter().copied());
        Self {
            stand_apart: picked.is_none()
                && (few || first_is_missing && spelt > 0 && fitting < spelt),
            undecided: columns.doubtful.is_some() && picked.is_none(),
            false_friend: key::false_friend(letters),
            columns: verdicts
                .into_iter()
                .map(|(column, verdict)| (column, verdict.styles))
                .collect(),
            options,
        }
    }

    /// The answer on which all the key columns that a row fills agree.
    fn answer(&self, table: &Table, row: &Row, choices: &[&str]) -> Result<usize, SkipReason> {
        if self.undecided {
            return Err(SkipReason::AmbiguousKey);
        }
        let mut found = Err(SkipReason::NoKey);
        for (column, styles) in &self.columns {
            let key = key_of(row, *column);
            if styles == &[KeyStyle::Letter]
                && !table.verbatim
                && key::is_letter(key, self.false_friend)
            {
                return Err(SkipReason::AmbiguousKey);
            }
            match (found, key::agreed(Keyed { key, choices }, styles)) {
                (_, Err(SkipReason::NoKey)) => {}
                (Ok(earlier), Ok(answer)) if earlier != answer => {
                    return Err(SkipReason::SeveralRight);
                }
                (_, answer) => found = Ok(answer?),
            }
        }
        found
    }
}

fn unstar(choice: &str) -> Option<&str> {
    choice.strip_prefix('*').or_else(|| choice.strip_suffix('*')).filter(|rest| !rest.is_empty())
}

/// A row whose right choice is marked with a star.
fn starred(text: &str, choices: &[&str]) -> Outcome {
    let marked: Vec<usize> = (0..choices.len()).filter(|&i| unstar(choices[i]).is_some()).collect();
    let choices: Vec<&str> =
        choices.iter().map(|choice| unstar(choice).unwrap_or(choice)).collect();
    match marked[..] {
        [] => Err(SkipReason::NoKey),
        [answer] => without_blanks(text, &choices, answer),
        _ => Err(SkipReason::SeveralRight),
    }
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
