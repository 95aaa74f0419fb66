//! Takes what a workbook of Excel 95 to 2003 shows out of it. The records are those of [MS-XLS].

mod globals;
mod records;

use std::io::{Cursor, Read};

use cfb::CompoundFile;

use super::error::ReadError;
use super::limits::{Budget, MAX_FILE_BYTES};
use super::pictures::PICTURE;
use super::table::{Sheet, Workbook};
use globals::Globals;
use records::{BOF, EOF, Record, cut_short, records};

const FORMULA: u16 = 0x0006;
const OBJECT: u16 = 0x005D;
const PACKED_NUMBERS: u16 = 0x00BD;
const RICH_LABEL: u16 = 0x00D6;
const DRAWING: u16 = 0x00EC;
const SHARED_LABEL: u16 = 0x00FD;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const TRUTH: u16 = 0x0205;
const FORMULA_TEXT: u16 = 0x0207;
const ROW: u16 = 0x0208;
const PACKED_NUMBER: u16 = 0x027E;

/// Any other file in Office's old container is [`ReadError::OldOrLocked`].
pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, ReadError> {
    let stream = stream(bytes).ok_or(ReadError::OldOrLocked)?;
    let mut globals = Globals::read(&stream)?;
    let (mut workbook, mut budget) = (Workbook::default(), Budget::default());
    for (name, start) in std::mem::take(&mut globals.sheets) {
        workbook.start_sheet(&name)?;
        let mut cells = Cells::default();
        // A chart inside a sheet has a start, an end and cells of its own.
        let mut depth = 0;
        for mut record in records(stream.get(start..).unwrap_or_default()) {
            // Sheets may claim to start at the same place.
            budget.spend(4 + record.data().len())?;
            match record.kind {
                BOF => depth += 1,
                EOF if depth == 1 => depth = -1,
                EOF => depth -= 1,
                _ if depth == 1 => cells.take(&mut record, &globals).ok_or_else(cut_short)?,
                _ => {}
            }
            if depth < 0 {
                break;
            }
        }
        if depth >= 0 {
            return Err(cut_short());
        }
        cells.write(&mut globals, &mut workbook)?;
    }
    Ok(workbook.finish())
}

fn stream(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).ok()?;
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name))?;
    let mut stream = Vec::new();
    file.open_stream(name).ok()?.take(MAX_FILE_BYTES as u64).read_to_end(&mut stream).ok()?;
    Some(stream)
}

enum Value {
    Number(f64),
    Shared(usize),
    Text(String),
}

struct Cell {
    row: u16,
    column: u16,
    style: u16,
    value: Value,
}

/// What the records of one sheet say. Rows count from 0.
#[derive(Default)]
struct Cells {
    cells: Vec<Cell>,
    hidden: Vec<u16>,
    /// The row and column of the latest shape's corner.
    corner: Option<(u16, u16)>,
    pictures: Vec<(u16, u16)>,
}

impl Cells {
    fn take(&mut self, record: &mut Record, globals: &Globals) -> Option<()> {
        const HIDDEN: u16 = 0x20;
        let text = |record: &mut Record| {
            let length = record.short()?;
            record.text(length, globals.code_page).map(Value::Text)
        };
        match record.kind {
            ROW => {
                let row = record.short()?;
                record.skip(10)?;
                self.hidden.extend((record.short()? & HIDDEN != 0).then_some(row));
            }
            DRAWING => self.corner = corner(record.data()),
            // A chart or a picture.
            OBJECT if matches!(record.data(), [0x15, 0, _, _, 5 | 8, 0, ..]) => {
                self.pictures.extend(self.corner.take());
            }
            FORMULA_TEXT => self.cells.last_mut()?.value = text(record)?,
            PACKED_NUMBERS => {
                let (row, first) = (record.short()?, record.short()?);
                for column in (first..=u16::MAX).take(record.data().len() / 6) {
                    let (style, value) = (record.short()?, unpack(record.long()?));
                    self.cells.push(Cell { row, column, style, value });
                }
            }
            FORMULA | LABEL | NUMBER | PACKED_NUMBER | RICH_LABEL | SHARED_LABEL | TRUTH => {
                let (row, column, style) = (record.short()?, record.short()?, record.short()?);
                let value = match record.kind {
                    FORMULA => match record.bytes::<8>()? {
                        [1, _, is_true, .., 0xFF, 0xFF] => truth([is_true, 0]),
                        [.., 0xFF, 0xFF] => Value::Text(String::new()),
                        bytes => Value::Number(f64::from_le_bytes(bytes)),
                    },
                    NUMBER => Value::Number(f64::from_le_bytes(record.bytes()?)),
                    PACKED_NUMBER => unpack(record.long()?),
                    SHARED_LABEL => Value::Shared(record.long()? as usize),
                    TRUTH => truth(record.bytes()?),
                    _ => text(record)?,
                };
                self.cells.push(Cell { row, column, style, value });
            }
            _ => {}
        }
        Some(())
    }

    fn write(mut self, globals: &mut Globals, workbook: &mut Workbook) -> Result<(), ReadError> {
        let number = |row: u16| usize::from(row) + 1;
        self.hidden.iter().for_each(|&row| workbook.hide(number(row)));
        for &(row, column) in &self.pictures {
            workbook.add_picture(number(row), column.into(), PICTURE);
        }
        self.cells.sort_by_key(|cell| cell.row);
        for Cell { row, column, style, value } in self.cells {
            let (row, column) = (number(row), usize::from(column));
            match value {
                Value::Number(amount) => workbook.set(row, column, &globals.show(amount, style)),
                Value::Shared(at) => {
                    workbook.set(row, column, globals.strings.get(at).map_or("", String::as_str))
                }
                Value::Text(text) => workbook.set(row, column, &text),
            }?;
            if globals.is_bold(style) {
                workbook.stress(row, column);
            }
        }
        Ok(())
    }
}

fn truth([value, is_error]: [u8; 2]) -> Value {
    let text = match (is_error, value) {
        (0, 0) => "False",
        (0, _) => "True",
        _ => "",
    };
    Value::Text(text.to_owned())
}

/// A number in 30 bits, after two that say whether it is in hundredths and whether it is whole.
fn unpack(bits: u32) -> Value {
    let number = match bits & 2 {
        0 => f64::from_bits(u64::from(bits & !3) << 32),
        _ => f64::from(bits.cast_signed() >> 2),
    };
    Value::Number(if bits & 1 == 0 { number } else { number / 100.0 })
}

/// The row and column in the anchor of a shape.
fn corner(drawing: &[u8]) -> Option<(u16, u16)> {
    const ANCHOR: [u8; 8] = [0, 0, 0x10, 0xF0, 18, 0, 0, 0];
    /// Of the 256 parts of a row's height.
    const FOOT: u16 = 192;
    let anchor = drawing.windows(18).rfind(|bytes| bytes.starts_with(&ANCHOR))?;
    let short = |at: usize| u16::from_le_bytes([anchor[at], anchor[at + 1]]);
    Some((short(14).saturating_add(u16::from(short(16) > FOOT)), short(10)))
}
