//! Rows of trimmed text cells, whichever kind of file they came from.

use crate::question::trim;
use crate::read::ReadError;
use crate::read::limits::{Budget, MAX_QUESTIONS};
use crate::words::excerpt;

/// Cells further right than this are left out.
pub(in crate::read) const MAX_COLUMNS: usize = 128;
/// More than the most questions, since templates have numbered rows with nothing else in them.
const MAX_ROWS: usize = 2 * MAX_QUESTIONS;
const MAX_SHEETS: usize = 256;

/// A row that is not blank.
#[derive(Clone)]
pub(in crate::read) struct Row {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    /// Up to the last that is not blank.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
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
}

impl Workbook {
    pub fn start_sheet(&mut self, name: &str) -> Result<(), ReadError> {
        if self.sheets.len() == MAX_SHEETS {
            return Err(ReadError::TooLargeUnpacked);
        }
        self.sheets.push(Sheet { name: excerpt(name, 60), rows: Vec::new() });
        Ok(())
    }

    /// Sets a cell of the latest sheet. Rows come in order.
    pub fn set(&mut self, number: usize, column: usize, text: &str) -> Result<(), ReadError> {
        self.budget.spend(text.len())?;
        let text = trim(text);
        let Some(Sheet { rows, .. }) = self.sheets.last_mut() else { return Ok(()) };
        if text.is_empty() || column >= MAX_COLUMNS {
            return Ok(());
        }
        let mut row = rows.pop_if(|row| row.number == number).unwrap_or_else(|| {
            self.rows += 1;
            Row { number, cells: Vec::new() }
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

    /// The sheets that have anything in them.
    pub fn finish(mut self) -> Vec<Sheet> {
        self.sheets.retain(|sheet| !sheet.rows.is_empty());
        self.sheets
    }
}
