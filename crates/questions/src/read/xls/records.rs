//! Splits the stream of an old Excel workbook into its records, and those into numbers and texts.

use crate::read::error::ReadError;
use encoding_rs::Encoding;

pub(super) const EOF: u16 = 0x000A;
pub(super) const BOF: u16 = 0x0809;
/// Holds what did not fit into the record before it.
const CONTINUE: u16 = 0x003C;

/// A record and its continuations, read from the start on. Every read is `None` past the end.
pub(super) struct Record<'a> {
    pub kind: u16,
    data: &'a [u8],
    /// The stream after `data`.
    rest: &'a [u8],
}

fn split(stream: &[u8]) -> Option<Record<'_>> {
    let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
    let (data, rest) = rest.split_at_checked(usize::from(u16::from_le_bytes([c, d])))?;
    Some(Record { kind: u16::from_le_bytes([a, b]), data, rest })
}

/// Ends at the first record that is cut short.
pub(super) fn records(mut stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || split(stream).inspect(|record| stream = record.rest))
}

impl<'a> Record<'a> {
    /// What is unread, without the continuations.
    pub fn data(&self) -> &'a [u8] {
        self.data
    }

    fn go_on(&mut self) -> Option<()> {
        let next = split(self.rest).filter(|next| next.kind == CONTINUE)?;
        (self.data, self.rest) = (next.data, next.rest);
        Some(())
    }

    pub fn byte(&mut self) -> Option<u8> {
        while self.data.is_empty() {
            self.go_on()?;
        }
        self.data.split_off_first().copied()
    }

    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        for byte in &mut bytes {
            *byte = self.byte()?;
        }
        Some(bytes)
    }

    pub fn short(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn long(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn skip(&mut self, count: u32) -> Option<()> {
        (0..count).try_for_each(|_| self.byte().map(drop))
    }

    /// A text of `length` characters. Excel 95 writes it in a `code_page`, later ones in UTF-16.
    pub fn text(&mut self, length: u16, code_page: Option<&'static Encoding>) -> Option<String> {
        match code_page {
            Some(encoding) => {
                let bytes: Vec<u8> = (0..length).map(|_| self.byte()).collect::<Option<_>>()?;
                Some(encoding.decode_without_bom_handling(&bytes).0.into_owned())
            }
            None => Some(String::from_utf16_lossy(&self.rich_text(length)?.units)),
        }
    }

    pub fn rich_text(&mut self, length: u16) -> Option<RichText> {
        let flags = self.byte()?;
        let runs = if flags & 8 == 0 { 0 } else { self.short()? };
        let reading_aids = if flags & 4 == 0 { 0 } else { self.long()? };
        let (mut units, mut is_wide) = (Vec::new(), flags & 1 == 1);
        for _ in 0..length {
            // Each continuation says anew how wide its characters are.
            if self.data.is_empty() {
                is_wide = self.byte()? & 1 == 1;
            }
            units.push(if is_wide { self.short()? } else { self.byte()?.into() });
        }
        let runs = (0..runs).map(|_| self.short().zip(self.short())).collect::<Option<_>>()?;
        self.skip(reading_aids)?;
        Some(RichText { units, runs })
    }
}

pub(super) struct RichText {
    pub units: Vec<u16>,
    /// Where each run starts among the units, and its font.
    pub runs: Vec<(u16, u16)>,
}

pub(super) fn cut_short() -> ReadError {
    ReadError::damaged("the workbook is cut short")
}
