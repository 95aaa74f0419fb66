//! Makes plain text of the HTML in a sheet that a learning platform wrote.

use super::sheet::Row;
use crate::read::html::{Plain, has_markup, is_paragraphs};

pub(super) fn make_plain(rows: &mut [Row]) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    // Moodle's CSV question plugin takes HTML in any cell.
    let is_moodle = [header.cell(0), header.cell(1)] == ["questionname", "questiontext"];
    for column in 0..header.cells.len() {
        let paragraphs = body.iter().filter(|row| is_paragraphs(row.cell(column))).count();
        if !is_moodle && paragraphs * 2 <= body.len() {
            continue;
        }
        for row in body.iter_mut().filter(|row| has_markup(row.cell(column))) {
            let plain = Plain::new(row.cell(column), true);
            if plain.media && (!is_moodle || column == 1 || plain.text.is_empty()) {
                row.picture.get_or_insert(column);
            }
            row.cells[column] = plain.text;
        }
    }
}
