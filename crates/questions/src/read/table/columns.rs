//! Which column of a table holds what.

use super::marks;
use super::sheet::Row;
use crate::read::doubt::Doubt;
use crate::read::headings::Heading;
use crate::read::options::KeyStyle;
use crate::read::pictures;

/// The place of a choice that has no column, as C has none among A, B and D.
pub(super) const MISSING: usize = usize::MAX;
/// Stands for each row's last cell, where rows have as many choices as they need.
pub(super) const LAST: usize = usize::MAX - 1;

#[derive(Clone, Default)]
pub(super) struct Columns {
    /// The index of the row of headings.
    pub header: Option<usize>,
    /// The index of the first row of questions.
    pub body: usize,
    /// How many headings were understood; 0 without a header or in an unknown language.
    pub known: usize,
    /// How many cells a row can have.
    pub width: usize,
    pub question: usize,
    /// Whether the header calls them questions, and not terms.
    pub asks: bool,
    /// In the order of their labels.
    pub choices: Vec<usize>,
    /// The letters and digits in the choices' headings.
    pub labels: Vec<char>,
    /// Whether one cell lists all the choices, or all the wrong ones.
    pub listed: bool,
    /// Whether the choices are the wrong ones only, and the key is the right one.
    pub wrong_only: bool,
    pub keys: Vec<usize>,
    /// In place of keys: for each choice, the column that says whether it is right.
    pub flags: Vec<usize>,
    pub hint: Option<KeyStyle>,
    pub topic: Option<usize>,
    pub value: Option<usize>,
    pub difficulty: Option<usize>,
    pub explanation: Option<usize>,
    /// For each choice, the column with a remark on it.
    pub remarks: Vec<usize>,
    pub kind: Option<usize>,
    pub media: Vec<usize>,
    /// What had to be guessed.
    pub doubt: Option<Doubt>,
    /// If the guess bears on which choice is right: the readings to pick from before any is played.
    pub offered: Vec<KeyStyle>,
    /// The columns as they are if the user picks this style.
    pub rival: Option<(KeyStyle, Box<Self>)>,
    /// Whether the user has set or confirmed them.
    pub is_given: bool,
}

impl Columns {
    /// Holds the questions back until the user has picked one of these readings.
    pub fn ask(&mut self, offered: Vec<KeyStyle>) {
        (self.doubt, self.offered) = (Some(Doubt::Columns), offered);
    }

    pub fn set_rival(&mut self, style: KeyStyle, rival: Self) {
        self.rival = Some((style, Box::new(rival)));
    }

    /// Whether the cell headed "answer" lists the choices, with a mark on the right one.
    pub fn is_marked_list(&self) -> bool {
        self.listed && self.choices == self.keys
    }

    /// The column with the remark on a row's choice, where `answer` counts the filled choices.
    pub fn remark_on(&self, row: &Row, answer: usize) -> Option<usize> {
        let remarks = self.choices.iter().zip(&self.remarks);
        remarks.filter(|(choice, _)| !row.cell(**choice).is_empty()).nth(answer).map(|(_, r)| *r)
    }

    /// Whether there are choices, and something that tells the right one.
    pub fn is_keyed(&self) -> bool {
        !self.choices.is_empty() && self.keys.len() + self.flags.len() > 0
    }

    /// The choices of a row, blank where it has none.
    pub fn choices_of<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        if self.listed {
            return marks::split_list(row.cell(self.choices[0]));
        }
        let end = if self.keys == [LAST] { row.cells.len().saturating_sub(1) } else { MISSING };
        self.choices
            .iter()
            .map(|&column| if column < end { pictures::words(row.cell(column)) } else { "" })
            .collect()
    }
}

pub(super) fn key_of(row: &Row, column: usize) -> &str {
    row.cell(if column == LAST { row.cells.len().saturating_sub(1) } else { column })
}

/// Puts each choice where its label says, whatever the order of the columns.
pub(super) fn in_label_order(choices: &[(usize, Heading)]) -> Vec<usize> {
    let in_turn = || choices.iter().map(|&(column, _)| column).collect();
    let Some(places) = choices.iter().map(|(_, h)| h.place()).collect::<Option<Vec<_>>>() else {
        return in_turn();
    };
    let from_one = choices.iter().all(|(_, h)| h.label.is_some_and(|l| ('1'..='9').contains(&l)));
    let mut columns = Vec::new();
    for (&(column, _), place) in choices.iter().zip(places) {
        let place = place - usize::from(from_one);
        columns.resize(columns.len().max(place + 1), MISSING);
        if std::mem::replace(&mut columns[place], column) != MISSING {
            return in_turn();
        }
    }
    columns
}
