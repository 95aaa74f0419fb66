//! Makes plain text of the HTML in a sheet from Moodle's CSV question plugin.

use super::Row;
use crate::read::html::{Plain, has_markup};

pub(super) fn make_plain(rows: &mut [Row]) {
    let Some((header, body)) = rows.split_first_mut() else { return };
    if [header.cell(0), header.cell(1)] != ["questionname", "questiontext"] {
        return;
    }
    for row in body {
        for (column, cell) in row.cells.iter_mut().enumerate().filter(|(_, cell)| has_markup(cell))
        {
            let plain = Plain::new(cell, true);
            if plain.media && (column == 1 || plain.text.is_empty()) {
                row.picture.get_or_insert(column);
            }
            *cell = plain.text;
        }
    }
}
