//! Rows of trimmed text cells, whichever kind of file they came from.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::question::trim;
use crate::read::error::ReadError;
use crate::read::limits::{Budget, MAX_COLUMNS, MAX_QUESTIONS};
use crate::read::pictures::{PICTURE, is_mark};
use crate::words::excerpt;

/// More than the most questions, since templates have numbered rows with nothing else in them.
const MAX_ROWS: usize = 2 * MAX_QUESTIONS;
const MAX_SHEETS: usize = 256;
/// As many hidden rows, or pictures, as a spreadsheet has rows.
const MOST_NOTED: usize = 1 << 20;

/// A row that is not blank.
#[derive(Clone, Default)]
pub(in crate::read) struct Row {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    /// Up to the last that is not blank.
    pub cells: Vec<String>,
    /// The column and the mark of each picture in or over its cells.
    pub pictures: Vec<(usize, char)>,
    /// A bit for each cell that is bold or on a colour.
    stressed: u128,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// A cell with the marks of its pictures, if those are read.
    pub fn shown(&self, column: usize) -> Cow<'_, str> {
        let mut cell = Cow::Borrowed(self.cell(column));
        let own = self.pictures.iter().filter(|&&(at, mark)| at == column && mark != PICTURE);
        own.for_each(|&(_, mark)| cell.to_mut().push(mark));
        cell
    }

    pub fn append(&mut self, column: usize, mark: char) {
        if column < MAX_COLUMNS {
            self.cells.resize(self.cells.len().max(column + 1), String::new());
            self.cells[column].push(mark);
        }
    }

    pub fn is_stressed(&self, column: usize) -> bool {
        column < MAX_COLUMNS && self.stressed >> column & 1 == 1
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

#[derive(Default)]
pub(in crate::read) struct Sheet {
    pub name: String,
    pub rows: Vec<Row>,
}

/// Builds sheets cell by cell, within the limits.
#[derive(Default)]
pub(in crate::read) struct Workbook {
    sheets: Vec<Sheet>,
    rows: usize,
    budget: Budget,
    /// The numbers of the latest sheet's hidden rows.
    hidden: HashSet<usize>,
    /// The row number, the column and the mark of each picture of that sheet.
    pictures: Vec<(usize, usize, char)>,
}

impl Workbook {
    pub fn start_sheet(&mut self, name: &str) -> Result<(), ReadError> {
        if self.sheets.len() == MAX_SHEETS {
            return Err(ReadError::TooLargeUnpacked);
        }
        self.end_sheet();
        self.sheets.push(Sheet { name: excerpt(name, 60), rows: Vec::new() });
        Ok(())
    }

    /// Sets a cell of the latest sheet. Rows come in order.
    pub fn set(&mut self, number: usize, column: usize, text: &str) -> Result<(), ReadError> {
        self.budget.spend(text.len())?;
        if text.contains(is_mark) {
            text.chars().filter(|&c| is_mark(c)).for_each(|c| self.add_picture(number, column, c));
            return self.set(number, column, &text.replace(is_mark, ""));
        }
        let text = trim(text);
        let Some(Sheet { rows, .. }) = self.sheets.last_mut() else { return Ok(()) };
        if text.is_empty() || column >= MAX_COLUMNS || self.hidden.contains(&number) {
            return Ok(());
        }
        let mut row = rows.pop_if(|row| row.number == number).unwrap_or_else(|| {
            self.rows += 1;
            Row { number, ..Row::default() }
        });
        if self.rows > MAX_ROWS {
            return Err(ReadError::TooManyQuestions);
        }
        if row.cells.len() <= column {
            self.budget.spend((column + 1 - row.cells.len()) * size_of::<String>())?;
            row.cells.resize(column + 1, String::new());
        }
        text.clone_into(&mut row.cells[column]);
        rows.push(row);
        Ok(())
    }

    /// Leaves out a row whose cells are yet to come, with its pictures.
    pub fn hide(&mut self, number: usize) {
        if self.hidden.len() < MOST_NOTED {
            self.hidden.insert(number);
        }
    }

    /// Notes that the cell which was just set is bold or on a colour.
    pub fn stress(&mut self, number: usize, column: usize) {
        let row = self.sheets.last_mut().and_then(|sheet| sheet.rows.last_mut());
        if let Some(row) = row.filter(|row| row.number == number && !row.cell(column).is_empty()) {
            row.stressed |= 1 << column;
        }
    }

    /// Notes a picture in or over a cell of the latest sheet.
    pub fn add_picture(&mut self, number: usize, column: usize, mark: char) {
        if !self.hidden.contains(&number) && self.pictures.len() < MOST_NOTED {
            self.pictures.push((number, column, mark));
        }
    }

    /// Gives each picture to its row, or to the row just above if its own is blank.
    fn end_sheet(&mut self) {
        self.hidden.clear();
        let Some(Sheet { rows, .. }) = self.sheets.last_mut() else { return };
        for (number, column, mark) in self.pictures.drain(..) {
            let above = rows.partition_point(|row| row.number <= number).checked_sub(1);
            let row = above.map(|at| &mut rows[at]).filter(|row| row.number.abs_diff(number) <= 1);
            if let Some(row) = row {
                row.pictures.push((column, mark));
            }
        }
    }

    /// The sheets that have anything in them.
    pub fn finish(mut self) -> Vec<Sheet> {
        self.end_sheet();
        self.sheets.retain(|sheet| !sheet.rows.is_empty());
        self.sheets
    }
}
