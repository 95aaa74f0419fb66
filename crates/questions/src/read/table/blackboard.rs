//! Recognises Blackboard's upload format: a row's kind, its question, and then each choice followed
//! by `correct` or `incorrect`.

use super::columns::Columns;
use super::guess::Sample;
use super::sheet::Row;
use crate::read::key;
use crate::words::among;

const KINDS: &str = "MC MA TF ESS ORD MAT FIB FIB_PLUS FIL NUM SR OP JUMBLED_SENTENCE QUIZ_BOWL";

pub(super) fn columns(rows: &[Row]) -> Option<Columns> {
    let sample = Sample::new(rows);
    let is_kind = |cell: &str| among(KINDS, &cell.to_ascii_uppercase());
    let is = |row: &Row, kinds| among(kinds, &row.cell(0).to_ascii_uppercase());
    let is_flagged = |row: &&Row| !is(row, "MC MA") || key::flag(row.cell(3)).is_some();
    let flagged = sample.0.iter().copied().filter(is_flagged).count();
    if !sample.mostly(0, is_kind)
        || sample.filled(0) < sample.len()
        || flagged * 4 < sample.len() * 3
    {
        return None;
    }
    let body = rows.iter().position(|row| is_kind(row.cell(0)))?;
    let width = rows.iter().map(|row| row.cells.len()).max()?.max(3);
    let choices: Vec<usize> = (2..width).step_by(2).collect();
    let flags = choices.iter().map(|choice| choice + 1).collect();
    Some(Columns { body, width, question: 1, kind: Some(0), choices, flags, ..Columns::default() })
}
