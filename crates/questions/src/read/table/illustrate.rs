//! Decides whether each picture of a row belongs to its question, a choice or its explanation.

use std::borrow::Cow;

use super::columns::Columns;
use super::sheet::Row;
use crate::read::fields;
use crate::read::pictures::{Pictures, lack, words};
use crate::read::report::SkipReason;
use crate::words::{letter_place, only_char};

/// The row with the marks of its pictures at the ends of the cells that show them.
pub(super) fn row<'r>(row: &'r Row, columns: &Columns, pictures: Pictures) -> Cow<'r, Row> {
    let mut shown = Cow::Borrowed(row);
    if pictures.is_blind() {
        return shown;
    }
    let is_choice = |column| !columns.listed && columns.choices.contains(&column);
    let mut pictured = row.pictures.iter().map(|&(column, _)| column).filter(|&c| is_choice(c));
    let lone = pictured.next().filter(|&first| pictured.all(|other| other == first));
    // Blank choices are also where there is room for the question's picture.
    let in_blank =
        lone.filter(|&column| row.cell(column).is_empty() && !is_named(row, columns, column));
    for &(column, mark) in near(row, columns).filter(|&&(_, mark)| lack(mark).is_none()) {
        let is_answer = columns.choices.is_empty() || columns.wrong_only;
        let is_own = is_choice(column) && in_blank != Some(column)
            || is_answer && columns.keys.contains(&column)
            || columns.explanation == Some(column)
            || columns.remarks.contains(&column);
        shown.to_mut().append(if is_own { column } else { columns.question }, mark);
    }
    for &column in &columns.media {
        let address = row.cell(column);
        if names_file(address) && !fields::is_sound(address) {
            let shown = shown.to_mut();
            shown.cells[column].clear();
            if row.pictures.iter().all(|&(at, _)| at != column) {
                shown.append(columns.question, pictures.mark(address, ""));
            }
        }
    }
    shown
}

/// Why a row cannot be played for want of a picture or a sound.
pub(super) fn missing(row: &Row, columns: &Columns) -> Option<SkipReason> {
    let is_named = columns.media.iter().any(|&column| names_file(row.cell(column)));
    (near(row, columns).find_map(|&(_, mark)| lack(mark)))
        .or(is_named.then_some(SkipReason::NeedsMedia))
}

/// Gives each of a row's choices back the pictures that [`words`] took off.
pub(super) fn choices(row: &Row, columns: &Columns, texts: &[&str]) -> Vec<String> {
    let with_pictures = |(place, text): (usize, &&str)| {
        let column = columns.choices.get(place).filter(|_| !columns.listed);
        let cell = column.map_or("", |&column| row.cell(column));
        [text, &cell[words(cell).len()..]].concat()
    };
    texts.iter().enumerate().map(with_pictures).collect()
}

/// One that floats well to the right of the table is a logo or a help.
fn near<'r>(row: &'r Row, columns: &Columns) -> impl Iterator<Item = &'r (usize, char)> {
    row.pictures.iter().filter(|&&(column, _)| column <= columns.width + 1)
}

fn names_file(cell: &str) -> bool {
    cell.len() > 4 && cell.contains(['.', '/'])
}

/// Whether the row's key may be the letter or the number of the choice in `column`.
fn is_named(row: &Row, columns: &Columns, column: usize) -> bool {
    let place =
        |key: char| letter_place(key).or_else(|| (key.to_digit(10)? as usize).checked_sub(1));
    let keys = columns.keys.iter().filter_map(|&key| only_char(row.cell(key)));
    keys.filter_map(place).any(|place| columns.choices.get(place) == Some(&column))
}
