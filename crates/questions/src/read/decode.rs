//! Turns a file's bytes into text with Unix line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::report::ReadError;
use crate::parts::{FENCE, is_fence};

/// How much of a file's start shows what it is.
const START: usize = 4096;

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    // A byte order mark overrules the encoding that `decode` is called on.
    let (text, ..) = evident(bytes).unwrap_or_else(|| detected(bytes)).decode(bytes);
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

fn detected(bytes: &[u8]) -> &'static Encoding {
    const ENOUGH: usize = 1 << 16;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + ENOUGH);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// The three cases that `chardetng`, made for web pages, gets wrong by design: UTF-16 without a
/// mark, UTF-8 with a stray byte, and XML that names its encoding. The crates that offer one call
/// for everything, `charset-normalizer-rs` and `disarm`, each bring `regex` and Unicode's tables
/// into the browser's download.
fn evident(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(START)];
    let zeros = |half| start.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count();
    let (accents, strays) = bytes.utf8_chunks().fold((0, 0), |(accents, strays), chunk| {
        let more = chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        (accents + more, strays + chunk.invalid().len())
    });
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > (4 * even).max(1 + start.len() / 40) => Some(UTF_16LE),
        (even, odd) if even > (4 * odd).max(1 + start.len() / 40) => Some(UTF_16BE),
        _ if strays == 0 || accents > 3 * strays => Some(UTF_8),
        _ => {
            let start = String::from_utf8_lossy(start);
            let (declaration, _) = start.strip_prefix("<?xml")?.split_once("?>")?;
            let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
            Encoding::for_label(label.as_bytes()).filter(|named| named.output_encoding() != UTF_8)
        }
    }
}
