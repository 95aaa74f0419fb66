//! Why a whole file is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words::excerpt;

/// Why a whole file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ReadError {
    /// There is nothing in it.
    #[error("the file is empty")]
    Empty,
    /// It is larger than [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    #[error("the file is larger than 20 MB")]
    TooLarge,
    /// It grows past the limit when unzipped, or when its repeats are written out.
    #[error("the file unpacks to more than 100 MB")]
    TooLargeUnpacked,
    /// It holds more items than the limit, playable or not.
    #[error("the file has more than 50,000 questions")]
    TooManyQuestions,
    /// Its XML, JSON or YAML is nested past the limit.
    #[error("the file is nested more than 100 levels deep")]
    TooDeep,
    /// It is in none of the formats.
    #[error(
        "this is not a question file that Parlor knows: \
         use a spreadsheet, a Word or typed test, a list of terms, or a learning platform's export"
    )]
    Unrecognised,
    /// It is in the container that Office uses for old formats and for passwords.
    #[error("this is an old or password-protected Office file: save it as .xlsx or CSV")]
    OldOrLocked,
    /// It is a board from a later version.
    #[error("the board was saved by a newer version of Parlor")]
    NewerVersion,
    /// Its format is known but broken. The text is a technical detail, in English.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It is of a kind that is known and not read.
    #[error(transparent)]
    Foreign(ForeignFormat),
}

/// A kind of file that is not read. It displays as its name and the way to export it.
///
/// ```
/// use questions::{ForeignFormat, ReadError, read};
///
/// assert_eq!(read(b"%PDF-1.7"), Err(ReadError::Foreign(ForeignFormat::Pdf)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ForeignFormat {
    /// A PDF.
    #[error("this is a PDF: copy its text and paste it, or open it in Word and save it as .docx")]
    Pdf,
    /// A `.doc` of Word 97 to 2003.
    #[error("this is an old Word document (.doc): open it in Word and save it as .docx")]
    OldWord,
    /// An `.rtf` or an `.odt`.
    #[error("this is an RTF or OpenDocument text (.rtf, .odt): save it as .docx")]
    OtherDocument,
    /// An `.apkg`, a `.colpkg` or a collection of Anki's.
    #[error("this is an Anki package (.apkg): in Anki, choose File > Export > Notes in Plain Text")]
    AnkiPackage,
    /// A file of Apple's Pages or Numbers, which share one container.
    #[error(
        "this is an Apple Pages or Numbers file: \
         choose File > Export To, then Word in Pages, or Excel or CSV in Numbers"
    )]
    PagesOrNumbers,
    /// A PowerPoint or OpenDocument presentation.
    #[error("this is a slide show: copy its questions and paste them as text")]
    Slides,
}

impl ReadError {
    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        Self::Damaged(excerpt(&cause.to_string(), 200))
    }
}
