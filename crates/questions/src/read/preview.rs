//! Shows how a table was read: its first rows, and what each column was taken for.

use serde::{Deserialize, Serialize};

use super::doubt::Doubt;
use super::roles::{ColumnRole, HeaderRow, Layout, Target};

/// One table of a spreadsheet as it was read. A sheet has more than one if a new header starts
/// further down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TablePreview {
    /// The name of its sheet; empty in a text file.
    pub sheet: String,
    /// Its first filled rows: any titles, the header and up to eight rows below it.
    pub rows: Vec<PreviewRow>,
    /// The number of the row that holds its headings.
    pub header: Option<usize>,
    /// The role of each of its columns.
    pub roles: Vec<ColumnRole>,
    /// The columns, from 0, that have something below the header and of which nothing is used.
    pub unused: Vec<usize>,
    /// Whether it is read at all, and not passed over as instructions or a class list.
    pub is_read: bool,
    /// What was guessed about this table.
    pub unsure: Option<Doubt>,
    /// The same for all tables with these headings, whatever their case and spacing, in this
    /// version and later ones. `None` without a header.
    pub fingerprint: Option<String>,
    pub(super) index: usize,
}

/// A row of a [`TablePreview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PreviewRow {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    /// The first words of each cell on one line: one cell for each of the table's roles.
    pub cells: Vec<String>,
}

impl TablePreview {
    /// What to call a column: its heading or, if it has none, its letters, such as `F` or `AB`.
    pub fn column_name(&self, column: usize) -> String {
        let header = self.rows.iter().find(|row| Some(row.number) == self.header);
        let heading = header.and_then(|row| row.cells.get(column)).filter(|cell| !cell.is_empty());
        heading.cloned().unwrap_or_else(|| {
            let letters = [(column / 26).checked_sub(1), Some(column % 26)];
            letters.into_iter().filter_map(|place| ('A'..='Z').nth(place?)).collect()
        })
    }

    /// This reading as the user's word on this table. As it is, it confirms what was guessed.
    pub fn layout(&self) -> Layout {
        Layout::default()
            .for_table(self.index)
            .with_header(self.header)
            .with_roles(self.roles.clone())
    }

    /// This reading as one to keep under its [`fingerprint`](Self::fingerprint): it holds for any
    /// table with the same headings, in any file.
    pub fn layout_to_remember(&self) -> Option<Layout> {
        let target = Target::Headings(self.fingerprint.clone()?);
        Some(Layout { target, header: HeaderRow::Find, roles: self.roles.clone() })
    }
}
