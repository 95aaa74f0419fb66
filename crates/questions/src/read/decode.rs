//! Turns a file's bytes into text with Unix line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::ReadError;
use crate::parts::{FENCE, is_fence};

/// How much of a file's start shows what it is.
const START: usize = 4096;

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    // A byte order mark overrules the encoding that `decode` is called on.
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

/// The detector is slow, so it sees only the first stretch that is more than ASCII.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    const ENOUGH: usize = 1 << 16;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + ENOUGH);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
