//! Names the kinds of file that teachers have and Parlor does not read.

use super::archive::Archive;
use super::error::{ForeignFormat, ReadError};

/// How the container starts that Office uses for its old formats and for passwords.
pub(super) const OLD_OFFICE: &[u8] = &[0xD0, 0xCF, 0x11, 0xE0];

pub(super) fn by_start(bytes: &[u8]) -> Option<ForeignFormat> {
    match bytes.trim_ascii_start() {
        [b'%', b'P', b'D', b'F', ..] => Some(ForeignFormat::Pdf),
        [b'{', b'\\', b'r', b't', b'f', ..] => Some(ForeignFormat::OtherDocument),
        start if start.starts_with(b"SQLite format 3\0") && has(bytes, b"revlog").is_some() => {
            Some(ForeignFormat::AnkiPackage)
        }
        start if start.starts_with(OLD_OFFICE) => by_streams(bytes),
        _ => None,
    }
}

/// A document can embed a workbook and a workbook a document, but its own stream is listed first.
fn by_streams(bytes: &[u8]) -> Option<ForeignFormat> {
    let streams = [
        ("WordDocument", Some(ForeignFormat::OldWord)),
        ("PowerPoint Document", Some(ForeignFormat::Slides)),
        ("Workbook", None),
    ];
    let listed = streams.into_iter().filter_map(|(name, format)| {
        let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
        Some((has(bytes, &name)?, format))
    });
    listed.min_by_key(|&(at, _)| at)?.1
}

fn has(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window[0] == wanted[0] && window == wanted)
}

pub(super) fn by_entries(zip: &Archive) -> Option<ForeignFormat> {
    // OpenDocument keeps its type, not compressed, at the start of the zip.
    let start = &zip.bytes()[..zip.bytes().len().min(128)];
    if has(start, b"opendocument.text").is_some() {
        return Some(ForeignFormat::OtherDocument);
    }
    if has(start, b"opendocument.presentation").is_some() {
        return Some(ForeignFormat::Slides);
    }
    zip.names().iter().find_map(|name| match name.rsplit('/').next()? {
        file if file.starts_with("collection.anki2") => Some(ForeignFormat::AnkiPackage),
        file if file.ends_with(".iwa") => Some(ForeignFormat::PagesOrNumbers),
        "Index.zip" | "buildVersionHistory.plist" => Some(ForeignFormat::PagesOrNumbers),
        _ => (name == "ppt/presentation.xml").then_some(ForeignFormat::Slides),
    })
}

pub(super) fn refusal(bytes: &[u8]) -> ReadError {
    by_start(bytes).map_or(ReadError::Unrecognised, ReadError::Foreign)
}

pub(super) fn zip_refusal(zip: &Archive) -> ReadError {
    by_entries(zip).map_or(ReadError::Unrecognised, ReadError::Foreign)
}
