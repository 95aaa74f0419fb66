//! Tells a file's format from its content and hands it to that format's reader.

mod aiken;
mod anki;
mod archive;
mod cards;
mod collect;
mod decode;
mod fields;
mod gift;
mod headings;
mod html;
mod json;
mod key;
mod limits;
mod moodle;
mod ods;
mod opentdb;
mod qti;
mod report;
mod table;
mod xlsx;
mod xml;

pub use limits::MAX_FILE_BYTES;
pub use report::{
    Doubt, Format, KeyStyle, Place, ReadError, ReadOptions, Reading, SkipReason, Skipped,
};

use archive::Archive;
use table::Separator;

/// Reads a question file, or pasted text, in whichever format it is.
///
/// An item that cannot be played is listed in [`Reading::skipped`] and never fails the file.
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    read_with(bytes, ReadOptions::default())
}

/// Like [`read`], with the user's pick among [`Reading::key_options`].
///
/// ```
/// use questions::{KeyStyle, ReadOptions, read, read_with};
///
/// let file = b"Question,A,B,C,Answer\nWhat is 1 + 1?,2,3,4,2\n";
/// assert_eq!(read(file)?.key_options, [KeyStyle::Number, KeyStyle::Text]);
/// let reading = read_with(file, ReadOptions::default().with_key(KeyStyle::Text))?;
/// assert_eq!(reading.questions[0].right_choice(), "2");
/// # Ok::<(), questions::ReadError>(())
/// ```
pub fn read_with(bytes: &[u8], options: ReadOptions) -> Result<Reading, ReadError> {
    match bytes {
        _ if bytes.len() > MAX_FILE_BYTES => Err(ReadError::TooLarge),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => read_zip(bytes, options),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Err(ReadError::OldOrLocked),
        [b'%', b'P', b'D', b'F', ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            Err(ReadError::Unrecognised)
        }
        _ => read_text(decode::unfence(&decode::text(bytes)?), options),
    }
}

fn read_zip(bytes: &[u8], options: ReadOptions) -> Result<Reading, ReadError> {
    let mut archive = Archive::open(bytes)?;
    if archive.has("xl/workbook.xml") {
        archive.check_limits()?;
        table::read(Format::Xlsx, xlsx::sheets(bytes)?, options)
    } else if archive.has("content.xml") && archive.has("mimetype") {
        let sheets = ods::sheets(&archive.text("content.xml")?)?;
        table::read(Format::Ods, sheets, options)
    } else {
        qti::read_zip(&mut archive)
    }
}

/// Tries the formats from the one with the surest signs to the one with the fewest.
fn read_text(text: &str, options: ReadOptions) -> Result<Reading, ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    if json::recognises(text) {
        return json::read(text);
    }
    match xml::root(text).as_deref() {
        Some("quiz") => return moodle::read(text),
        Some("questestinterop") => return qti::read(text),
        Some("document") => return table::read(Format::Ods, ods::sheets(text)?, options),
        Some(root) if root == "html" || text.trim_start().starts_with("<?xml") => {
            let is_too_deep = root != "html" && xml::is_too_deep(text);
            return Err(if is_too_deep { ReadError::TooDeep } else { ReadError::Unrecognised });
        }
        _ => {}
    }
    if anki::recognises(text) {
        return anki::read(text);
    }
    if let Some(separator) = Separator::by_header(text) {
        return separator.read(text, options);
    }
    let (aiken, gift) = (aiken::evidence(text), gift::evidence(text));
    if aiken > 0 && aiken >= gift {
        return aiken::read(text);
    }
    // A sheet of questions about code can hold the odd cell that looks like GIFT.
    let is_odd = gift * 3 <= text.lines().filter(|line| !line.trim().is_empty()).count();
    match Separator::by_content(text).filter(|_| is_odd) {
        Some(separator) => separator.read(text, options),
        None if gift > 0 => gift::read(text),
        None => cards::read_list(text),
    }
}
