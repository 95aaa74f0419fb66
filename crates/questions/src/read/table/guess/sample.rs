//! What the first rows of a table show of each column.

use std::collections::HashSet;

use crate::read::fields;
use crate::read::key::{self, Keyed, Keying};
use crate::read::limits::MAX_COLUMNS;
use crate::read::table::columns::{Columns, key_of};
use crate::read::table::sheet::Row;
use crate::words::number;

/// How many rows are enough to tell what a column is.
const SAMPLE_ROWS: usize = 200;

/// The first rows that have more than a title in them.
pub(in crate::read::table) struct Sample<'a>(pub Vec<&'a Row>);

/// How sure it is that a column beside the choices is not one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Odd {
    Plainly,
    Likely,
}

/// Whether a text is put as a question.
pub(in crate::read::table) fn asks(cell: &str) -> bool {
    cell.ends_with(['?', ':', '؟', '？']) || cell.contains("___")
}

/// About how many words a text has. Chinese and Japanese leave no spaces.
pub(in crate::read::table) fn word_count(cell: &str) -> usize {
    let unspaced = cell.chars().filter(|c| ('\u{3040}'..='\u{9fff}').contains(c)).count();
    cell.split_whitespace().count().max(unspaced / 2)
}

impl<'a> Sample<'a> {
    pub fn new(rows: &'a [Row]) -> Self {
        Self(rows.iter().filter(|row| row.filled().nth(1).is_some()).take(SAMPLE_ROWS).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The number of cells that most rows have.
    pub fn usual_width(&self) -> usize {
        let mut counts = [0; MAX_COLUMNS + 1];
        self.0.iter().for_each(|row| counts[row.cells.len()] += 1);
        (0..counts.len()).rev().max_by_key(|&width| counts[width]).unwrap_or(0)
    }

    pub fn widest(&self) -> usize {
        self.0.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(move |row| key_of(row, column)).filter(|cell| !cell.is_empty())
    }

    pub fn filled(&self, column: usize) -> usize {
        self.cells(column).count()
    }

    /// Whether at least `percent` of a column's filled cells pass a test.
    pub fn share(&self, column: usize, percent: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.cells(column).filter(|cell| test(cell)).count();
        passed > 0 && passed * 100 >= self.filled(column) * percent
    }

    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.share(column, 75, test)
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.mostly(column, |cell| number(cell.trim_start_matches('$')).is_some())
    }

    /// Whether a column only numbers the rows.
    pub fn counts_up(&self, column: usize) -> bool {
        let numbers = || self.cells(column).map(number);
        let is_next = |(a, b): (Option<f64>, _)| a.is_some() && a.map(|a| a + 1.0) == b;
        self.filled(column) > 1 && numbers().zip(numbers().skip(1)).all(is_next)
    }

    pub fn distinct(&self, column: usize) -> usize {
        self.cells(column).collect::<HashSet<_>>().len()
    }

    pub fn repeats(&self, column: usize) -> bool {
        self.distinct(column) * 3 <= self.len() * 2
    }

    /// Whether three or more rows all have the same in a column.
    pub fn is_constant(&self, column: usize) -> bool {
        self.len() >= 3 && self.distinct(column) == 1
    }

    /// Whether every row has the same in a column, as with a picture that stands for "none".
    pub fn is_placeholder(&self, column: usize) -> bool {
        self.is_constant(column) && self.filled(column) == self.len()
    }

    /// The mean number of characters in a column.
    pub fn length(&self, column: usize) -> usize {
        self.cells(column).map(|cell| cell.chars().count()).sum::<usize>() / self.len().max(1)
    }

    /// The column with the longest texts.
    pub fn wordiest(&self, among: impl Iterator<Item = usize>) -> Option<usize> {
        among
            .filter(|&column| self.length(column) > 0 && !self.is_numeric(column))
            .max_by_key(|&column| self.length(column))
    }

    /// Whether columns hold nothing but ticks and crosses.
    pub fn are_flags(&self, columns: &[usize]) -> bool {
        let cells = || columns.iter().flat_map(|&column| self.cells(column));
        let flags = cells().filter(|cell| key::flag(cell).is_some()).count();
        columns.len() >= 2 && flags * 4 > cells().count() * 3
    }

    /// Whether a column's cells are of another kind than those of the `choices`.
    pub(super) fn oddness(&self, column: usize, choices: &[usize]) -> Option<Odd> {
        let alone =
            |test: &dyn Fn(usize) -> bool| test(column) && !choices.iter().any(|&c| test(c));
        let is_prose = |cell: &str| cell.ends_with(['.', '!', '。']) && word_count(cell) >= 3;
        let longest = choices.iter().map(|&choice| self.length(choice)).max().unwrap_or(0);
        if alone(&|c| self.mostly(c, fields::is_media))
            || alone(&|c| self.mostly(c, |cell| fields::difficulty_word(cell).is_some()))
        {
            return Some(Odd::Plainly);
        }
        let is_long = self.length(column) >= 25 && self.length(column) * 2 > longest * 5;
        // "See page 4" and "See page 9" are made alike, as choices from row to row are not.
        let is_formula = |column| {
            let start =
                |cell: &'a str| cell.get(..cell.floor_char_boundary(8)).filter(|_| cell.len() > 8);
            let first = self.cells(column).next().and_then(start);
            self.len() >= 3
                && !self.repeats(column)
                && self
                    .share(column, 100, |cell| first.is_some_and(|first| cell.starts_with(first)))
        };
        let stands_apart = is_long
            || alone(&is_formula)
            || self.len() >= 3 && alone(&|c| fields::are_labels(self.cells(c)))
            || alone(&|c| self.share(c, 50, is_prose)) && self.length(column) > longest
            || self.len() >= 3
                && alone(&|c| self.share(c, 50, |cell| number(cell).is_some()))
                && self.is_numeric(column);
        stands_apart.then_some(Odd::Likely)
    }

    /// Like [`Self::oddness`] for a column before the choices, where blanks and repeats tell too:
    /// only a last choice is often missing, or always "none of the above".
    pub(super) fn leading_oddness(&self, column: usize, choices: &[usize]) -> Option<Odd> {
        let others_vary = choices.iter().take(2).all(|&choice| !self.repeats(choice));
        if self.filled(column) * 2 <= self.len() || self.is_constant(column) && others_vary {
            return Some(Odd::Plainly);
        }
        let is_topic = self.repeats(column) && others_vary;
        self.oddness(column, choices).or(is_topic.then_some(Odd::Likely))
    }

    /// How the keys are meant, if most of them name one of the choices.
    pub fn fit(&self, columns: &Columns) -> Option<Keying> {
        // Most columns are turned down by their first few cells.
        const GLANCE: usize = 20;
        let of = |rows: &[&Row]| {
            let choices: Vec<_> = rows.iter().map(|row| columns.choices_of(row)).collect();
            let keyed: Vec<_> = (rows.iter().zip(&choices))
                .map(|(row, choices)| Keyed { key: key_of(row, columns.keys[0]), choices })
                .collect();
            key::decide(&keyed, columns.hint)
        };
        if self.len() > GLANCE && of(&self.0[..GLANCE]).fitting == 0 {
            return None;
        }
        Some(of(&self.0)).filter(|keying| keying.fitting * 2 > self.len())
    }

    /// Whether all but a few slips of a key column fit.
    pub(super) fn is_good(&self, keying: &Keying) -> bool {
        keying.fitting * 4 >= self.len() * 3
    }
}
