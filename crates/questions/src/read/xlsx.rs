//! Takes the visible sheets out of an Excel workbook, cell by cell, so that a far-off cell costs
//! nothing for the empty ones before it.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::ReadError;
use super::table::{Sheet, Workbook};

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(ReadError::damaged)?;
    let mut workbook = Workbook::default();
    for sheet in file.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        workbook.start_sheet(&sheet.name)?;
        let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(ReadError::damaged)?;
        while let Some((cell, style)) =
            cells.next_cell_with_style_id().map_err(ReadError::damaged)?
        {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
            let (row, column) = cell.get_position();
            workbook.set(row as usize + 1, column as usize, &text)?;
        }
    }
    Ok(workbook.finish())
}

/// A cell much as Excel shows it: 50% is stored as 0.5, and 2.0 as 2.
fn shown(value: &DataRef, format: &str) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => shown_number(*number as f64, format),
        DataRef::Float(number) => shown_number(*number, format),
        DataRef::Bool(is_true) => if *is_true { "True" } else { "False" }.to_owned(),
        DataRef::DateTime(moment) => shown_moment(moment),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn shown_number(number: f64, format: &str) -> String {
    const LONGEST_FORMAT: usize = 64;
    let format =
        format[..format.floor_char_boundary(LONGEST_FORMAT)].split(';').next().unwrap_or("");
    let (number, percent) =
        if format.ends_with('%') { (number * 100.0, "%") } else { (number, "") };
    let decimals =
        format.split_once("0.").map_or(0, |(_, f)| f.bytes().take_while(|&b| b == b'0').count());
    // `[$-409]` names a language, not a currency.
    let currency: String =
        format.replace("[$", "").matches(['$', '€', '£', '₪', '₽']).take(1).collect();
    if decimals > 0 && !format.contains(['E', 'e']) {
        return format!("{currency}{number:.decimals$}{percent}");
    }
    // Excel shows 15 digits, which hides the error of binary fractions.
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    if rounded != 0.0 && !(1e-9..1e15).contains(&rounded.abs()) {
        return format!("{rounded:E}");
    }
    format!("{currency}{rounded}{percent}")
}

fn shown_moment(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = moment.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return days.to_string();
    }
    let seconds = (days * 86_400.0).round() as u64;
    let time = |hours: u64| match seconds % 60 {
        0 => format!("{hours}:{:02}", seconds / 60 % 60),
        rest => format!("{hours}:{:02}:{rest:02}", seconds / 60 % 60),
    };
    if days < 1.0 || moment.is_duration() {
        return time(seconds / 3600);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    if days.fract() == 0.0 { date } else { format!("{date} {}", time(seconds / 3600 % 24)) }
}
