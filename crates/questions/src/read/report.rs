//! What reading a file gives back: its questions, what was skipped and why, or a refusal.
//!
//! These types are serialisable so that a file can be read in another process of the same version.
//! That form is not one to store.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Layout, TablePreview};
use crate::words::excerpt;
use crate::{Board, OpenQuestion, Question, QuestionError};

/// All that was found in a file. It may hold no playable question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// What kind of file it is.
    pub format: Format,
    /// The name that the file gives itself.
    pub title: Option<String>,
    /// The playable questions, in the file's order.
    pub questions: Vec<Question>,
    /// The items that cannot be played, in the file's order.
    pub skipped: Vec<Skipped>,
    /// Empty unless the file leaves open how its keys are meant. Then the user should pick one of
    /// these for [`ReadOptions::with_key`]; until they do, each question whose answer depends on the
    /// pick is skipped. The list stays the same after a pick, so that it can be changed.
    pub key_options: Vec<KeyStyle>,
    /// The exact board, with its gaps, if the file is Parlor's JSON or CSV export of one.
    pub board: Option<Board>,
    /// The questions that have an answer and no choices, in the file's order.
    pub open: Vec<OpenQuestion>,
    /// What the reader had to guess, and the user should settle before anything is kept. It is set
    /// whenever one of the [`key_options`](Self::key_options) has yet to be picked. Where a guess
    /// could make a wrong choice the right one, there are such options, and the questions wait.
    pub unsure: Option<Doubt>,
    /// How the rows that have only a question and its answer were read, if the file is made of such:
    /// [`Pairs::Open`] or [`Pairs::Drawn`]. The user may want the other.
    pub pairs: Option<Pairs>,
    /// The tables of a spreadsheet, in order, with those that were passed over. Empty for other files.
    pub tables: Vec<TablePreview>,
}

/// What a reader had to guess. It displays as one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Doubt {
    /// The keys can be meant in each of the ways in [`Reading::key_options`].
    Key,
    /// Neither headings nor cells prove what each column holds.
    Columns,
    /// The list of keys at the end of a test has numbers that no question has, so it may be
    /// meant for another version of the test.
    KeyList,
    /// The column headed "answer" was taken for the clue, as on television.
    Sides,
    /// Answers of 1 and 0 were taken for true and false.
    TrueFalse,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Key => "The file does not say how its right answers are marked.",
            Self::Columns => "What each column holds is a guess.",
            Self::KeyList => "The answer key has numbers that the questions do not have.",
            Self::Sides => "The column headed \"answer\" seems to hold the clues, and is asked.",
            Self::TrueFalse => "The answers 1 and 0 seem to stand for true and false.",
        })
    }
}

/// The user's answers to what a file leaves open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadOptions {
    /// How a sheet's key column is meant; `None` tells it from the column itself.
    pub(crate) key: Option<KeyStyle>,
    #[serde(default)]
    pub(crate) pairs: Pairs,
}

impl ReadOptions {
    /// Sets how a sheet's key column is meant.
    #[must_use]
    pub fn with_key(self, key: impl Into<Option<KeyStyle>>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Sets what becomes of questions that come with an answer and no choices.
    #[must_use]
    pub fn with_pairs(self, pairs: Pairs) -> Self {
        Self { pairs, ..self }
    }
}

/// What becomes of a sheet's questions, or a list's terms, that have an answer and no choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pairs {
    /// Wrong choices are drawn from the other answers, and a sheet gives no open question. This is
    /// for callers that play only [`Reading::questions`].
    #[default]
    Drawn,
    /// They go to [`Reading::open`].
    Open,
    /// Questions are open, and terms get drawn choices. This is the one to offer first.
    ByKind,
}

/// All that the user has said of a file.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings<'a> {
    pub key: Option<KeyStyle>,
    pub pairs: Pairs,
    pub layouts: &'a [Layout],
}

/// How a sheet names the right choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum KeyStyle {
    /// A is the first choice.
    Letter,
    /// 1 is the first choice.
    Number,
    /// 0 is the first choice.
    NumberFromZero,
    /// The key repeats the right choice.
    Text,
    /// There is no key, and the right choice always comes first.
    FirstChoice,
    /// There is no key, and the right choice is the one that is bold or on a colour.
    Highlighted,
}

impl fmt::Display for KeyStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Letter => "the key is the choice's letter",
            Self::Number => "the key is the choice's number, counted from 1",
            Self::NumberFromZero => "the key is the choice's number, counted from 0",
            Self::Text => "the key is the answer itself",
            Self::FirstChoice => "the first choice is always the right one",
            Self::Highlighted => "the bold or coloured choice is the right one",
        })
    }
}

/// A kind of question file. It displays as a short lower-case name, such as `moodle-xml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// Cells separated by commas, semicolons or bars.
    Csv,
    /// Cells separated by tabs, as a spreadsheet puts them on the clipboard.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// An OpenDocument spreadsheet.
    Ods,
    /// A question, lettered choices and an answer line.
    Aiken,
    /// Moodle's text format.
    Gift,
    /// Moodle's XML export.
    MoodleXml,
    /// QTI 1.2, 2 or 3, zipped or not.
    Qti,
    /// A reply from Open Trivia DB.
    OpenTriviaDb,
    /// Parlor's own JSON.
    Parlor,
    /// A list of terms and definitions, as from Quizlet or Anki.
    TermDefinition,
    /// A Word document.
    Docx,
    /// A test in Markdown.
    Markdown,
    /// JSON in a shape of its author's own.
    Json,
    /// YAML in a shape of its author's own.
    Yaml,
    /// An H5P package.
    H5p,
    /// A SIGame package.
    SiGame,
    /// Lines of `Q:` and `A:`.
    QuestionAnswer,
    /// A workbook of Excel 95 to 2003.
    Xls,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Xlsx => "xlsx",
            Self::Xls => "xls",
            Self::Ods => "ods",
            Self::Aiken => "aiken",
            Self::Gift => "gift",
            Self::MoodleXml => "moodle-xml",
            Self::Qti => "qti",
            Self::OpenTriviaDb => "opentdb",
            Self::Parlor => "parlor",
            Self::TermDefinition => "term-definition",
            Self::Docx => "docx",
            Self::Markdown => "markdown",
            Self::Json => "json",
            Self::Yaml => "yaml",
            Self::H5p => "h5p",
            Self::SiGame => "sigame",
            Self::QuestionAnswer => "question-answer",
        })
    }
}

/// An item of a file that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Where it starts.
    pub at: Place,
    /// Why it cannot be played.
    pub reason: SkipReason,
    /// The first words of its question, to know it by. May be empty.
    pub excerpt: String,
}

/// A place in a file. All numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file.
    Line(usize),
    /// A row, as a spreadsheet numbers it.
    Row(usize),
    /// A row of a workbook with several sheets.
    SheetRow {
        /// The sheet's name.
        sheet: String,
        /// The row's number.
        row: usize,
    },
    /// The number of a question in an XML or JSON file.
    Question(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Row(row) => write!(f, "row {row}"),
            Self::SheetRow { sheet, row } => write!(f, "row {row} of {sheet}"),
            Self::Question(number) => write!(f, "question {number}"),
        }
    }
}

/// Why an item cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SkipReason {
    /// Its text and choices do not make a question. A key that names no choice is
    /// [`QuestionError::NoSuchAnswer`].
    #[error(transparent)]
    Invalid(#[from] QuestionError),
    /// Nothing says which choice is right.
    #[error("no choice is marked as the right one")]
    NoKey,
    /// The answer depends on which of [`Reading::key_options`] is meant.
    #[error("the key can be read in more than one way")]
    AmbiguousKey,
    /// More than one choice is right.
    #[error("it has several right answers")]
    SeveralRight,
    /// Things are to be paired or put in order.
    #[error("a matching or ordering question has no single right choice")]
    Matching,
    /// An essay, a short answer or a number.
    #[error("its answer is written, not chosen")]
    WrittenAnswer,
    /// A poll, a note, a text with several gaps, or another kind of item.
    #[error("it is not a multiple-choice question")]
    OtherKind,
    /// It shows a picture or plays a sound or a video.
    #[error("it needs a picture or a sound")]
    NeedsMedia,
    /// It breaks its format's rules, so that its parts cannot be told apart.
    #[error("it is cut short, or has a stray separator, bracket or label")]
    Malformed,
}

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
