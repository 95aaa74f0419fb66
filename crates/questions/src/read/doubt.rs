//! What a reader had to guess, and the user should settle.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a reader had to guess. It displays as one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Doubt {
    /// The keys can be meant in each of the ways in [`key_options`](crate::Reading::key_options).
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
