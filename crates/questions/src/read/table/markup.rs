//! Makes plain text of the HTML in a sheet that a learning platform wrote.

use super::sheet::Row;
use crate::read::html::{Plain, has_markup, is_paragraphs};
use crate::read::pictures::{Pictures, is_sought, mark_of};

pub(super) fn make_plain(rows: &mut [Row], pictures: Pictures) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    // Moodle's CSV question plugin takes HTML in any cell.
    let is_moodle = [header.cell(0), header.cell(1)] == ["questionname", "questiontext"];
    for column in 0..header.cells.len() {
        let paragraphs = body.iter().filter(|row| is_paragraphs(row.cell(column))).count();
        if !is_moodle && paragraphs * 2 <= body.len() {
            continue;
        }
        for row in body.iter_mut().filter(|row| has_markup(row.cell(column))) {
            let plain = Plain::new(row.cell(column), true, pictures);
            let is_needed = !is_moodle || column == 1 || plain.text.is_empty();
            let missing = plain.missing.filter(|_| is_needed).map(mark_of);
            let marks = plain.text.chars().filter(|&c| is_sought(c)).chain(missing);
            row.pictures.extend(marks.map(|mark| (column, mark)));
            row.cells[column] = plain.text.replace(is_sought, "").trim().to_owned();
        }
    }
}
