//! A board or a bank as it is stored, and the name of its files.

use parlor_jobs::bank::NewBank;
use parlor_jobs::document::Migration;
use questions::MixedBoard;
use serde::{Deserialize, Serialize};

use super::{Draft, fresh_name};
use crate::shell::Shell;
use crate::storage::{Document, Store};

const FOLDER: &str = "quiz/boards";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BoardId {
    BuiltIn(String),
    /// The name of its files, which begins with when it was made.
    Own(String),
}

impl BoardId {
    /// The user's boards, oldest first.
    pub(crate) fn stored(store: &Store) -> impl Iterator<Item = Self> {
        let name = |file: String| file[FOLDER.len() + 1..file.len() - ".json".len()].to_owned();
        store.list(FOLDER, "json").into_iter().map(name).map(Self::Own)
    }

    pub(crate) fn fresh(shell: &Shell) -> Self {
        Self::Own(fresh_name(shell))
    }

    pub(crate) fn is_built_in(&self) -> bool {
        matches!(self, Self::BuiltIn(_))
    }

    pub(crate) fn file(&self) -> String {
        let (Self::BuiltIn(name) | Self::Own(name)) = self;
        format!("{FOLDER}/{name}.json")
    }

    pub(crate) fn bank_file(&self) -> String {
        self.file().replacen(FOLDER, "quiz/banks", 1)
    }

    /// Where a bank's question is while it is being written.
    pub(crate) fn form_file(&self) -> String {
        self.file().replacen(FOLDER, "quiz/forms", 1)
    }
}

/// A board or a bank, as the library lists it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) title: String,
    #[serde(flatten)]
    pub(crate) content: Content,
    /// The name of the file that it was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) source: Option<String>,
}

impl Listing {
    pub(crate) fn new(title: String, content: Content) -> Self {
        Self { title, content, source: None }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    Board(Draft),
    Bank {
        questions: usize,
        /// The headings of one deal, for its picture.
        topics: Vec<String>,
        values: Vec<u32>,
        /// The questions of every board played so far, by their places in the bank.
        used: Vec<usize>,
    },
}

impl Document for Listing {
    /// Version 2 may hold open questions, pictures, doubles, a final and a tie-break.
    const MIGRATIONS: &[Migration] = &[Some];
}

impl Listing {
    /// `None` for a bank.
    pub(crate) fn draft(&self) -> Option<&Draft> {
        match &self.content {
            Content::Board(draft) => Some(draft),
            Content::Bank { .. } => None,
        }
    }
}

impl From<&MixedBoard> for Listing {
    fn from(board: &MixedBoard) -> Self {
        Self::new(board.title().to_owned(), Content::Board(board.into()))
    }
}

impl From<&NewBank> for Listing {
    fn from(NewBank { questions, sample, .. }: &NewBank) -> Self {
        let content = Content::Bank {
            questions: *questions,
            topics: sample.topics().iter().map(|topic| topic.name().to_owned()).collect(),
            values: sample.values().to_vec(),
            used: Vec::new(),
        };
        Self::new(sample.title().to_owned(), content)
    }
}
