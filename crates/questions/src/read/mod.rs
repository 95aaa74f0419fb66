//! The way in to the readers of question files. `formats` lists them.

mod anki;
mod archive;
mod cards;
mod collect;
mod couplets;
mod decode;
mod document;
mod docx;
mod doubt;
mod error;
mod fields;
mod foreign;
mod formats;
mod formulas;
mod gift;
mod h5p;
mod headings;
mod homemade;
mod html;
mod json;
mod key;
mod limits;
mod markdown;
mod moodle;
mod ods;
mod office;
mod options;
mod pairs;
mod pictures;
mod preview;
mod qti;
mod records;
mod report;
mod roles;
mod scripts;
mod sigame;
mod starred;
mod table;
mod tree;
mod typed;
mod xls;
mod xlsx;
mod xml;
mod yaml;

pub use doubt::Doubt;
pub use error::{ForeignFormat, ReadError};
pub use limits::{MAX_FILE_BYTES, MAX_ILLUSTRATED_BYTES};
pub use options::{KeyStyle, Pairs, ReadOptions};
pub use preview::{PreviewRow, TablePreview};
pub use report::{Format, Place, Reading, SkipReason, Skipped};
pub use roles::{ColumnRole, Layout};

use crate::{PictureError, PictureId};
use archive::Archive;
use options::Settings;
use pictures::{Gallery, Pictures};

/// Reads a question file, or pasted text, in whichever format it is.
///
/// An item that cannot be played is listed in [`Reading::skipped`] and never fails the file.
///
/// ```
/// use questions::{Format, SkipReason, read};
///
/// let file = "Which is a fish? {~Seal =Eel}\n\nWhy do eels migrate? {}\n";
/// let reading = read(file.as_bytes())?;
/// assert_eq!(reading.format, Format::Gift);
/// assert_eq!(reading.questions[0].right_choice(), "Eel");
/// assert_eq!(reading.skipped[0].at.to_string(), "line 3");
/// assert_eq!(reading.skipped[0].reason, SkipReason::WrittenAnswer);
/// # Ok::<(), questions::ReadError>(())
/// ```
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
    read_laid_out(bytes, options, &[])
}

/// Like [`read_with`], with the user's word on the tables of a spreadsheet. Of several layouts for
/// one table, the last counts; remembered ones count only where no other does.
///
/// ```
/// use questions::{ColumnRole, ReadOptions, read, read_laid_out};
///
/// let file = b"Question,A,B,Answer,Week\nWhich is larger?,Mars,Venus,B,Planets\n";
/// let table = &read(file)?.tables[0];
/// assert_eq!(table.column_name(table.unused[0]), "Week");
/// let layout = table.layout().with_role(4, ColumnRole::Topic);
/// let reading = read_laid_out(file, ReadOptions::default(), &[layout])?;
/// assert_eq!(reading.questions[0].topic(), Some("Planets"));
/// # Ok::<(), questions::ReadError>(())
/// ```
pub fn read_laid_out(
    bytes: &[u8],
    options: ReadOptions,
    layouts: &[Layout],
) -> Result<Reading, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let ReadOptions { key, pairs } = options;
    let settings = Settings { key, pairs, layouts, pictures: Pictures::default() };
    let reading = formats::read(bytes, open(bytes)?, settings)?;
    Ok(cards::settle(Reading { origins: Vec::new(), ..reading }, pairs))
}

/// Keeps a picture for [`read_illustrated`], or refuses it.
pub type TakePicture<'a> = dyn FnMut(PictureId, &[u8]) -> Result<(), PictureError> + 'a;

/// Like [`read_laid_out`], but the pictures in the file become [references](PictureId::reference),
/// and equations become [formulas](crate::rich_parts).
///
/// Each distinct picture that a question shows is handed to `take` once, and a refusal skips only
/// the questions that show it. Links are never followed. A zip may have [`MAX_ILLUSTRATED_BYTES`].
///
/// ```
/// use questions::{PictureId, ReadOptions, read_illustrated};
///
/// let file = b"Q: Which flag? ![Three stripes](data:image/gif;base64,R0lGODlh)\nA: Mali\n";
/// let mut pictures = Vec::new();
/// let reading = read_illustrated(file, ReadOptions::default(), &[], &mut |id, bytes| {
///     pictures.push((id, bytes.to_vec()));
///     Ok(())
/// })?;
/// let id = PictureId::of(b"GIF89a");
/// assert_eq!(pictures, [(id, b"GIF89a".to_vec())]);
/// assert_eq!(reading.open[0].text(), format!("Which flag?\n{}", id.reference("Three stripes")));
/// # Ok::<(), questions::ReadError>(())
/// ```
pub fn read_illustrated(
    bytes: &[u8],
    options: ReadOptions,
    layouts: &[Layout],
    take: &mut TakePicture<'_>,
) -> Result<Reading, ReadError> {
    match Archive::recognises(bytes) {
        true if bytes.len() > MAX_ILLUSTRATED_BYTES => return Err(ReadError::TooLargeUnpacked),
        false if bytes.len() > MAX_FILE_BYTES => return Err(ReadError::TooLarge),
        _ => {}
    }
    let zip = open(bytes)?;
    let gallery = Gallery::new(zip.as_ref().map(Archive::names).unwrap_or_default());
    let ReadOptions { key, pairs } = options;
    let settings = Settings { key, pairs, layouts, pictures: Pictures::new(&gallery) };
    let mut reading = formats::read(bytes, zip.clone(), settings)?;
    pictures::hang(&mut reading, gallery, zip, take)?;
    Ok(cards::settle(reading, pairs))
}

fn open(bytes: &[u8]) -> Result<Option<Archive<'_>>, ReadError> {
    Archive::recognises(bytes).then(|| Archive::open(bytes)).transpose()
}
