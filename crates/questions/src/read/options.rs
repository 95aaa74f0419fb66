//! What the user says of a file that leaves something open.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::pictures::Pictures;
use super::roles::Layout;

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
    /// for callers that play only [`questions`](crate::Reading::questions).
    #[default]
    Drawn,
    /// They go to [`open`](crate::Reading::open).
    Open,
    /// Questions are open, and terms get drawn choices. This is the one to offer first.
    ByKind,
}

/// All that the user has said of a file, and where its pictures are found.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings<'a> {
    pub key: Option<KeyStyle>,
    pub pairs: Pairs,
    pub layouts: &'a [Layout],
    pub pictures: Pictures<'a>,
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
