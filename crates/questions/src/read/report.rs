//! What reading a file gives back: its questions, and what was skipped and why.
//!
//! These types are serialisable so that a file can be read in another process of the same version.
//! That form is not one to store.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::doubt::Doubt;
use super::options::{KeyStyle, Pairs};
use super::pictures::Origin;
use super::preview::TablePreview;
use crate::{Board, Item, MixedBoard, OpenQuestion, PictureError, Question, QuestionError};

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
    /// these for [`with_key`](crate::ReadOptions::with_key); until they do, each question whose answer depends on the
    /// pick is skipped. The list stays the same after a pick, so that it can be changed.
    pub key_options: Vec<KeyStyle>,
    /// The exact board, with its gaps, if the file is Parlor's JSON or CSV export of one, and
    /// a [`Board`] can hold it.
    pub board: Option<Board>,
    /// The exact board, if the file is Parlor's JSON, CSV export or share file of one.
    pub mixed_board: Option<MixedBoard>,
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
    /// Whether [`read_illustrated`](crate::read_illustrated) met links to pictures. It leaves them out,
    /// and skips the questions that need one.
    pub has_linked_pictures: bool,
    /// For each open question, how many with choices come before it.
    pub(super) open_places: Vec<usize>,
    /// For each of the items, while the file is being read.
    #[serde(skip)]
    pub(super) origins: Vec<Origin>,
}

impl Reading {
    /// The [`questions`](Self::questions) and the [`open`](Self::open) ones, in the file's order.
    pub fn items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        let mut questions = self.questions.iter().cloned().map(Item::from);
        for (index, open) in self.open.iter().enumerate() {
            let place = self.open_places.get(index).copied().unwrap_or(usize::MAX);
            items.extend(questions.by_ref().take(place.saturating_sub(items.len() - index)));
            items.push(open.clone().into());
        }
        items.extend(questions);
        items
    }

    pub(super) fn take_items(&mut self) -> Vec<Item> {
        let items = self.items();
        (self.questions, self.open, self.open_places) = Default::default();
        items
    }

    pub(super) fn push(&mut self, item: Item) {
        match item {
            Item::Choice(question) => self.questions.push(question),
            Item::Open(question) => {
                self.open_places.push(self.questions.len());
                self.open.push(question);
            }
        }
    }

    pub(super) fn set_board(&mut self, board: Option<MixedBoard>) {
        self.board = board.as_ref().and_then(Board::from_mixed);
        self.mixed_board = board;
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
    /// A picture that it shows was refused.
    #[error(transparent)]
    Picture(PictureError),
    /// It shows a picture that is on the internet or in another file. Those are never fetched.
    #[error("its picture is a link, and is not in the file")]
    LinkedPicture,
}
