//! Cuts a sheet into its tables, where a new header starts further down.

use super::columns::Columns;
use super::guess::{self, word_count};
use super::header::Header;
use super::sheet::Row;
use crate::read::headings::Role;

/// Each table costs a look at its first rows, and a preview.
const MOST_TABLES: usize = 64;

/// The rows of each table, with the titles above it. `first` is the layout at the top.
pub(super) fn tables<'a>(rows: &'a [Row], first: &Columns) -> Vec<&'a [Row]> {
    let mut header = first.header.map(|at| &rows[at]);
    let (mut tables, mut start) = (Vec::new(), 0);
    // A table under unknown headings, or none, may stand above the first known header.
    let above = &rows[..first.header.unwrap_or(0)];
    if guess::columns(above).is_some_and(|columns| columns.is_keyed()) {
        start = above.len() - above.iter().rev().take_while(|row| is_title(row)).count();
        tables.push(&rows[..start]);
    }
    let mut body = first.body;
    for at in first.body + 1..rows.len() {
        let row = &rows[at];
        if header.is_some_and(|header| repeats(row, header)) || !is_header(rows, at, header) {
            continue;
        }
        let titles = rows[body..at].iter().rev().take_while(|row| is_title(row)).count();
        tables.push(&rows[start..at - titles]);
        (start, body, header) = (at - titles, at + 1, Some(row));
        if tables.len() + 1 == MOST_TABLES {
            break;
        }
    }
    tables.push(&rows[start..]);
    tables
}

/// Whether a row is a lone name, such as "Round two".
pub(super) fn is_title(row: &Row) -> bool {
    let mut cells = row.filled();
    cells.next().is_some_and(|cell| !cell.ends_with('?')) && cells.next().is_none()
}

/// Whether a row is the header once more, as on each printed page.
pub(super) fn repeats(row: &Row, header: &Row) -> bool {
    row.cells.len() == header.cells.len()
        && row.cells.iter().zip(&header.cells).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

fn is_header(rows: &[Row], at: usize, earlier: Option<&Row>) -> bool {
    let (above, row) = (&rows[at - 1], &rows[at]);
    let is_set_off = above.number + 1 < row.number || is_title(above);
    let is_caption = |cell: &str| !cell.ends_with('?') && word_count(cell) <= 12;
    if !row.filled().all(is_caption) || row.filled().count() < if is_set_off { 2 } else { 3 } {
        return false;
    }
    let (filled, names) = (row.filled().count(), || row.filled().filter(|cell| cell.len() > 1));
    let was_heading = |cell: &&str| earlier.is_some_and(|row| row.filled().any(|had| had == *cell));
    let kept = names().take(16).filter(was_heading).count();
    if !is_set_off && kept == 0 && !names().take(3).any(Header::names_question) {
        return false;
    }
    let is_known = Header::new(row).is_some_and(|header| {
        header.is_mostly_known()
            && header.exact(Role::Question).or(header.exact(Role::Term)).is_some()
    });
    let is_reordered = kept >= 2 && kept * 3 >= names().take(16).count() * 2 && filled >= 3;
    let near = &rows[at..rows.len().min(at + 4)];
    is_known || is_reordered || is_set_off && filled >= 4 && guess::is_labelled_header(near, 0)
}
