//! What the user says of a table: which row heads it, and what each of its columns holds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::limits::MAX_COLUMNS;

/// What a column of a table holds. It displays, and is stored, as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColumnRole {
    /// What is asked.
    Question,
    /// One of the choices or, if it is the only such column, a list of them all.
    Choice,
    /// Names the right choice by letter, number or text. One beside each choice holds ticks.
    Key,
    /// The right answer itself, which the wrong ones join. Without those, there are no choices.
    Right,
    /// A wrong choice, or a list of them.
    Wrong,
    /// The topic.
    Topic,
    /// The points.
    Value,
    /// How hard it is.
    Difficulty,
    /// What is shown after the answer.
    Explanation,
    /// The name or address of a picture or sound that the question needs.
    Picture,
    /// Nothing that is played.
    Ignore,
}

impl ColumnRole {
    /// Every role, in the order to offer them.
    pub const ALL: &[Self] = &[
        Self::Question,
        Self::Choice,
        Self::Key,
        Self::Right,
        Self::Wrong,
        Self::Topic,
        Self::Value,
        Self::Difficulty,
        Self::Explanation,
        Self::Picture,
        Self::Ignore,
    ];

    /// The role's name in lower case, such as `question`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Question => "question",
            Self::Choice => "choice",
            Self::Key => "key",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Topic => "topic",
            Self::Value => "value",
            Self::Difficulty => "difficulty",
            Self::Explanation => "explanation",
            Self::Picture => "picture",
            Self::Ignore => "ignore",
        }
    }
}

impl fmt::Display for ColumnRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How one table is to be read, for [`read_laid_out`](crate::read_laid_out). What it leaves unsaid
/// is found from the file. It may be stored.
///
/// Start from [`TablePreview::layout`](crate::TablePreview::layout) to change or confirm a reading.
/// The default is for the first table that holds questions, and for all with the same headings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub(super) target: Target,
    pub(super) header: HeaderRow,
    /// Empty if they are to be found.
    pub(super) roles: Vec<ColumnRole>,
}

/// The tables that a layout is for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Target {
    #[default]
    First,
    Table(usize),
    /// Those with a row of this fingerprint, which is then their header.
    Headings(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum HeaderRow {
    #[default]
    Find,
    Absent,
    Number(usize),
}

impl Layout {
    /// Makes it the layout of one of [`Reading::tables`](crate::Reading::tables), by its index.
    #[must_use]
    pub fn for_table(self, index: usize) -> Self {
        Self { target: Target::Table(index), ..self }
    }

    /// Sets the row that holds the headings, as a spreadsheet numbers it, or says that none does.
    /// The rows above it are passed over.
    #[must_use]
    pub fn with_header(self, row: impl Into<Option<usize>>) -> Self {
        Self { header: row.into().map_or(HeaderRow::Absent, HeaderRow::Number), ..self }
    }

    /// Sets the roles of the columns in order. Any further columns are ignored. With no roles at
    /// all, they are found from the file.
    #[must_use]
    pub fn with_roles(self, roles: impl IntoIterator<Item = ColumnRole>) -> Self {
        Self { roles: roles.into_iter().take(MAX_COLUMNS).collect(), ..self }
    }

    /// Sets the role of one column, counted from 0. A role that only one column can have, such as
    /// the question, is taken from the column that had it.
    #[must_use]
    pub fn with_role(mut self, column: usize, role: ColumnRole) -> Self {
        use ColumnRole::{Difficulty, Ignore, Question, Right, Topic, Value};
        if column < MAX_COLUMNS {
            if matches!(role, Question | Right | Topic | Value | Difficulty) {
                self.roles.iter_mut().filter(|had| **had == role).for_each(|had| *had = Ignore);
            }
            self.roles.resize(self.roles.len().max(column + 1), Ignore);
            self.roles[column] = role;
        }
        self
    }
}
