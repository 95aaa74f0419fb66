//! The rows of a table below its header, with all that is known of how to read them.

use super::columns::{Columns, key_of};
use super::sheet::Row;
use crate::read::options::KeyStyle;

/// The rows of one table, and how they are to be read.
pub(super) struct Table<'a> {
    pub columns: &'a Columns,
    pub rows: &'a [&'a Row],
    /// Whether a separator inside a cell can have pushed the others out of their columns.
    pub can_shift: bool,
    /// Whether the choices are to be taken exactly as they stand.
    pub verbatim: bool,
    pub picked: Option<KeyStyle>,
    /// Whether the pick may have been meant for another table, and so counts only if offered here.
    pub shares_pick: bool,
    /// Whether pairs become open questions.
    pub opens: bool,
}

impl<'a> Table<'a> {
    /// The user's pick, if it is for a table with these options.
    pub fn pick(&self, options: &[KeyStyle]) -> Option<KeyStyle> {
        self.picked.filter(|style| !self.shares_pick || options.contains(style))
    }

    pub fn key(&self, row: &'a Row) -> &'a str {
        let mut keys = self.columns.keys.iter().map(|&column| key_of(row, column));
        keys.find(|key| !key.is_empty()).unwrap_or_default()
    }
}
