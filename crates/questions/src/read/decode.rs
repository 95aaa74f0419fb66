//! Turns a file's bytes into text with Unix line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;
use crate::parts::{FENCE, is_fence};

/// How much of a file's start shows what it is.
const START: usize = 4096;

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, ..) = encoding(bytes).decode(bytes);
    let controls = text.chars().take(START).filter(|c| c.is_control() && !c.is_whitespace());
    if controls.count() > 2 + text.len().min(START) / 50 {
        return Err(ReadError::Unrecognised);
    }
    if !text.contains('\r') {
        return Ok(text);
    }
    // CR CR LF is what CR LF becomes when Windows converts it once more.
    Ok(Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")))
}

/// The text without a Markdown fence around all of it, as it comes when copied from a chat.
pub(super) fn unfence(text: &str) -> &str {
    match text.trim().split_once('\n') {
        Some((first, rest)) if is_fence(first) => rest.strip_suffix(FENCE).unwrap_or(text),
        _ => text,
    }
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    const ENOUGH_TO_GUESS: usize = 1 << 16;
    let start = &bytes[..bytes.len().min(START)];
    if let Some(encoding) = Encoding::for_bom(bytes).map(|bom| bom.0).or_else(|| utf_16(start)) {
        return encoding;
    }
    if is_mostly_utf_8(bytes) {
        return UTF_8;
    }
    declared(start).unwrap_or_else(|| {
        let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(START)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&rest[..rest.len().min(ENOUGH_TO_GUESS)], rest.len() <= ENOUGH_TO_GUESS);
        detector.guess(None, Utf8Detection::Deny)
    })
}

/// UTF-16 without a mark shows in the zero half of its spaces, digits and Latin letters.
fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    let zeros = |half| start.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    let stands_out = |these: usize, those: usize| these > 1 + start.len() / 40 && these > 4 * those;
    let (even, odd) = (zeros(0), zeros(1));
    stands_out(odd, even).then_some(UTF_16LE).or(stands_out(even, odd).then_some(UTF_16BE))
}

/// One stray byte must not turn every accent of a UTF-8 file into two wrong letters.
fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return true;
    }
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        let accents = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        (good + accents, bad + chunk.invalid().len())
    });
    good > 3 * bad
}

/// The legacy encoding that an XML declaration names.
fn declared(start: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(start);
    let (declaration, _) = start.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}
