//! Reads what the sheets of an old Excel workbook share: their list, the texts and the styles.

use encoding_rs::{Encoding, WINDOWS_1252};

use super::records::{BOF, EOF, Record, RichText, cut_short, records};
use crate::read::error::ReadError;
use crate::read::scripts::Script;
use crate::read::table::{NumberFormats, Runs};

const DATE_MODE: u16 = 0x0022;
const PASSWORD: u16 = 0x002F;
const FONT: u16 = 0x0031;
const CODE_PAGE: u16 = 0x0042;
const SHEET: u16 = 0x0085;
const STYLE: u16 = 0x00E0;
const STRINGS: u16 = 0x00FC;
const FORMAT: u16 = 0x041E;
const EXCEL_97: u16 = 0x0600;

#[derive(Clone, Copy, Default)]
struct Font {
    is_bold: bool,
    script: Option<Script>,
}

#[derive(Default)]
pub(super) struct Globals {
    /// The names of the visible worksheets, and where each starts in the stream.
    pub sheets: Vec<(String, usize)>,
    pub strings: Vec<String>,
    /// `None` from Excel 97 on.
    pub code_page: Option<&'static Encoding>,
    formats: NumberFormats,
    fonts: Vec<Font>,
    /// The font and the number format of each.
    styles: Vec<(u16, u16)>,
}

impl Globals {
    pub fn read(stream: &[u8]) -> Result<Self, ReadError> {
        let mut globals = Self::default();
        for mut record in records(stream) {
            match record.kind {
                EOF => return Ok(globals),
                PASSWORD => return Err(ReadError::OldOrLocked),
                _ => globals.take(&mut record).ok_or_else(cut_short)?,
            }
        }
        Err(cut_short())
    }

    fn take(&mut self, record: &mut Record) -> Option<()> {
        match record.kind {
            BOF => self.code_page = (record.short()? != EXCEL_97).then_some(WINDOWS_1252),
            CODE_PAGE if self.code_page.is_some() => {
                let label = format!("windows-{}", record.short()?);
                self.code_page = Encoding::for_label(label.as_bytes()).or(self.code_page);
            }
            DATE_MODE if record.data().starts_with(&[1]) => self.formats.start_in_1904(),
            FONT => {
                record.skip(6)?;
                let is_bold = record.short()? >= 700;
                let script = match record.short()? {
                    1 => Some(Script::Super),
                    2 => Some(Script::Sub),
                    _ => None,
                };
                self.fonts.push(Font { is_bold, script });
            }
            FORMAT => {
                let id = record.short()?;
                let length = if self.code_page.is_some() {
                    record.byte()?.into()
                } else {
                    record.short()?
                };
                self.formats.define(id.into(), record.text(length, self.code_page)?);
            }
            STYLE => self.styles.push((record.short()?, record.short()?)),
            SHEET => {
                let (start, [hidden, kind, length]) = (record.long()?, record.bytes()?);
                let name = record.text(length.into(), self.code_page)?;
                self.sheets
                    .extend((hidden & 3 == 0 && kind == 0).then_some((name, start as usize)));
            }
            STRINGS => {
                record.skip(8)?;
                while let Some(length) = record.short() {
                    self.strings.push(self.join(&record.rich_text(length)?));
                }
            }
            _ => {}
        }
        Some(())
    }

    fn font(&self, id: u16) -> Font {
        // No font has the number 4.
        self.fonts.get(usize::from(id - u16::from(id > 4))).copied().unwrap_or_default()
    }

    fn join(&self, RichText { units, runs }: &RichText) -> String {
        let (mut joined, mut start, mut script) = (Runs::default(), 0, None);
        for &(next, font) in runs.iter().chain([&(u16::MAX, 0)]) {
            let end = usize::from(next).clamp(start, units.len());
            joined.push(&String::from_utf16_lossy(&units[start..end]), script);
            (start, script) = (end, self.font(font).script);
        }
        joined.finish()
    }

    pub fn is_bold(&self, style: u16) -> bool {
        self.styles.get(usize::from(style)).is_some_and(|&(font, _)| self.font(font).is_bold)
    }

    pub fn show(&mut self, number: f64, style: u16) -> String {
        let format = self.styles.get(usize::from(style)).map_or(0, |&(_, format)| format);
        self.formats.show(number, format.into())
    }
}
