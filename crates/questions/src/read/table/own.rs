//! Recognises the CSV that Parlor exports, and puts its board back together.

use super::columns::Columns;
use super::sheet::Row;
use crate::export::{BANK_MARK, BOARD_MARK, unguard};
use crate::read::fields;
use crate::{Board, Question, Topic};

/// The first row of an export.
pub(super) struct Export {
    pub title: String,
    /// A board's topics and values.
    size: Option<(usize, usize)>,
}

impl Export {
    /// Also takes back the apostrophes that kept cells from being formulas.
    pub fn open(rows: &mut [Row]) -> Option<Self> {
        if ![BOARD_MARK, BANK_MARK].contains(&rows.first()?.cell(0)) {
            return None;
        }
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(unguard);
        let size = rows[0].cell(2).split_once(" x ");
        let size = size.and_then(|(topics, values)| topics.parse().ok().zip(values.parse().ok()));
        Some(Self { title: rows[0].cell(1).to_owned(), size })
    }

    /// The board, unless its rows have been edited out of shape. `tiles` go with `rows`.
    pub fn board(
        &self,
        columns: &Columns,
        rows: &[&Row],
        tiles: Vec<Option<Question>>,
    ) -> Option<Board> {
        let (topics, height) = self.size?;
        if rows.is_empty() || topics.checked_mul(height)? != rows.len() {
            return None;
        }
        let (topic, value) = (columns.topic?, columns.value?);
        let values_of =
            |rows: &[&Row]| rows.iter().map(|row| fields::value(row.cell(value))).collect();
        let values: Option<Vec<u32>> = values_of(&rows[..height]);
        let topics = rows.chunks(height).zip(tiles.chunks(height)).map(|(rows, tiles)| {
            let name = rows[0].cell(topic);
            let in_shape =
                rows.iter().all(|row| row.cell(topic) == name) && values_of(rows) == values;
            in_shape.then(|| Topic::new(name, tiles.to_vec()))
        });
        let topics = topics.collect::<Option<_>>()?;
        Board::new(&self.title, values?, topics).ok()
    }
}
