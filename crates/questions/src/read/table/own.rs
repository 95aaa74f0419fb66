//! Recognises the CSV that Parlor exports, and puts its board back together.

use std::collections::HashMap;

use super::columns::Columns;
use super::sheet::Row;
use crate::export::{
    BANK_MARK, BOARD_MARK, DOUBLE, FINAL, KEEP_ORDER, OPEN_ANSWER, SPECIAL, TIE_BREAK, unguard,
};
use crate::read::report::SkipReason;
use crate::read::{fields, key};
use crate::{Item, MixedBoard, MixedTopic, OpenQuestion};

/// What an export has that no other sheet does.
pub(super) struct Export {
    pub title: String,
    /// A board's topics and values.
    size: Option<(usize, usize)>,
    /// The filled cells of the columns that only exports have, by heading and row number.
    own_cells: HashMap<(&'static str, usize), String>,
}

impl Export {
    /// Takes back the apostrophes that kept cells from being formulas, and blanks the columns that
    /// only exports have, so that the rest reads as any sheet does.
    pub fn open(rows: &mut [Row]) -> Option<Self> {
        if ![BOARD_MARK, BANK_MARK].contains(&rows.first()?.cell(0)) {
            return None;
        }
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(unguard);
        let mut own_cells = HashMap::new();
        for heading in [OPEN_ANSWER, KEEP_ORDER, SPECIAL] {
            let header = rows.get(1).map_or(&[][..], |header| &header.cells);
            let Some(column) = header.iter().position(|cell| cell.eq_ignore_ascii_case(heading))
            else {
                continue;
            };
            for row in rows[1..].iter_mut().filter(|row| !row.cell(column).is_empty()) {
                own_cells.insert((heading, row.number), std::mem::take(&mut row.cells[column]));
            }
        }
        let size = rows[0].cell(2).split_once(" x ");
        let size = size.and_then(|(topics, values)| topics.parse().ok().zip(values.parse().ok()));
        Some(Self { title: rows[0].cell(1).to_owned(), size, own_cells })
    }

    fn cell(&self, heading: &'static str, row: &Row) -> &str {
        self.own_cells.get(&(heading, row.number)).map_or("", String::as_str)
    }

    pub fn is_open(&self, row: &Row) -> bool {
        !self.cell(OPEN_ANSWER, row).is_empty()
    }

    /// What a row that asks `text` comes to, given what it would in any other sheet.
    pub fn item(
        &self,
        row: &Row,
        text: &str,
        usual: Result<Item, SkipReason>,
    ) -> Result<Item, SkipReason> {
        match usual {
            Ok(Item::Choice(question)) => {
                let is_fixed = key::flag(self.cell(KEEP_ORDER, row)) == Some(true);
                Ok(question.with_fixed_order(is_fixed).into())
            }
            Err(SkipReason::NeedsMedia | SkipReason::LinkedPicture) => usual,
            _ if self.is_open(row) => {
                Ok(OpenQuestion::new(text, self.cell(OPEN_ANSWER, row))?.into())
            }
            _ => usual,
        }
    }

    /// The board, unless its rows have been edited out of shape.
    pub fn board(
        &self,
        columns: &Columns,
        mut rows: Vec<(&Row, Option<Item>)>,
    ) -> Option<MixedBoard> {
        let is = |row: &Row, special| self.cell(SPECIAL, row).eq_ignore_ascii_case(special);
        let [last, tie_break] = [FINAL, TIE_BREAK].map(|special| {
            let place = rows.iter().position(|(row, _)| is(row, special))?;
            rows.remove(place).1
        });
        let (topics, height) = self.size?;
        if rows.is_empty() || topics.checked_mul(height)? != rows.len() {
            return None;
        }
        let (topic, value) = (columns.topic?, columns.value?);
        let values_of = |rows: &[(&Row, _)]| {
            rows.iter().map(|(row, _)| fields::value(row.cell(value))).collect()
        };
        let values: Option<Vec<u32>> = values_of(&rows[..height]);
        let topics = rows.chunks(height).map(|rows| {
            let name = rows[0].0.cell(topic);
            let in_shape =
                rows.iter().all(|(row, _)| row.cell(topic) == name) && values_of(rows) == values;
            let tiles = rows.iter().map(|(_, tile)| tile.clone());
            in_shape.then(|| MixedTopic::new(name, tiles.collect()))
        });
        let topics = topics.collect::<Option<_>>()?;
        let doubles = (0..rows.len()).filter(|&at| is(rows[at].0, DOUBLE));
        let board = MixedBoard::new(&self.title, values?, topics).ok()?;
        let board = board.with_doubles(doubles.map(|at| (at / height, at % height)));
        Some(board.with_final(last).with_tie_break(tie_break))
    }
}
