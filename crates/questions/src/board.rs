//! A grid of questions, topics across and values down, and its JSON form.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Question;
use crate::question::tidy;

/// The `format` field that marks a board's JSON.
pub(crate) const FORMAT: &str = "parlor-board";
/// The newest version of that JSON.
pub(crate) const VERSION: u32 = 1;

/// One to eight topics by one to eight values. A tile may be a gap, but not every tile.
///
/// With serde it reads and writes Parlor's own JSON:
///
/// ```
/// let board: questions::Board = serde_json::from_str(
///     r#"{"format": "parlor-board", "version": 1, "title": "Sums", "values": [100, 200],
///         "topics": [{"name": "Adding", "questions":
///             [{"text": "2 + 2?", "choices": ["3", "4"], "answer": 1}, null]}]}"#,
/// )?;
/// assert_eq!(board.question(0, 0).map(|question| question.right_choice()), Some("4"));
/// assert_eq!(board.question(0, 1), None);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Board {
    title: String,
    values: Vec<u32>,
    topics: Vec<Topic>,
}

/// A column of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Topic {
    name: String,
    questions: Vec<Option<Question>>,
}

/// Why some topics and values do not make a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no topics or values, or more than [`Board::MAX_SIDE`].
    #[error("a board has one to eight topics and one to eight values")]
    Size,
    /// A value lies outside [`Board::VALUES`].
    #[error("a value must be from 1 to 1,000,000")]
    Value,
    /// A topic does not have one entry for each value.
    #[error("each topic needs one question or gap for each value")]
    Ragged,
    /// Every tile is a gap.
    #[error("a board needs at least one question")]
    NoQuestions,
}

impl Topic {
    /// Makes a column from the top down, with `None` for a gap.
    pub fn new(name: impl Into<String>, questions: Vec<Option<Question>>) -> Self {
        Self { name: name.into(), questions }
    }

    /// The column's heading.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One entry for each of the board's values, `None` for a gap.
    pub fn questions(&self) -> &[Option<Question>] {
        &self.questions
    }
}

impl Board {
    /// The most topics, and the most values, that a board can have.
    pub const MAX_SIDE: usize = 8;
    /// What a tile can be worth.
    pub const VALUES: RangeInclusive<u32> = 1..=1_000_000;

    /// Makes a board. The questions lose their own topic, value and difficulty, since their
    /// places now say that.
    ///
    /// ```
    /// use questions::{Board, Question, Topic};
    ///
    /// let sums = Topic::new("Sums", vec![None, Some(Question::new("2 + 2?", ["3", "4"], 1)?)]);
    /// let board = Board::new("Maths", vec![100, 200], vec![sums])?;
    /// assert_eq!(board.question_count(), 1);
    /// assert_eq!(board.question(0, 1).map(Question::right_choice), Some("4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        title: impl AsRef<str>,
        values: Vec<u32>,
        mut topics: Vec<Topic>,
    ) -> Result<Self, BoardError> {
        let side = 1..=Self::MAX_SIDE;
        if !side.contains(&values.len()) || !side.contains(&topics.len()) {
            return Err(BoardError::Size);
        }
        if !values.iter().all(|value| Self::VALUES.contains(value)) {
            return Err(BoardError::Value);
        }
        if topics.iter().any(|topic| topic.questions.len() != values.len()) {
            return Err(BoardError::Ragged);
        }
        for topic in &mut topics {
            topic.name = tidy(&topic.name).unwrap_or_default();
            for tile in &mut topic.questions {
                *tile = tile
                    .take()
                    .map(|question| question.with_topic("").with_value(None).with_difficulty(None));
            }
        }
        let board = Self { title: String::new(), values, topics }.with_title(title);
        if board.question_count() == 0 { Err(BoardError::NoQuestions) } else { Ok(board) }
    }

    /// The same board under another title.
    #[must_use]
    pub fn with_title(self, title: impl AsRef<str>) -> Self {
        Self { title: tidy(title.as_ref()).unwrap_or_default(), ..self }
    }

    /// The board's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What each row is worth, from the top.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// The columns, in order.
    pub fn topics(&self) -> &[Topic] {
        &self.topics
    }

    /// The question on a tile; `None` for a gap or a place off the board.
    pub fn question(&self, column: usize, row: usize) -> Option<&Question> {
        self.topics.get(column)?.questions.get(row)?.as_ref()
    }

    /// Every question as `(column, row, question)`, column by column.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize, &Question)> {
        self.topics.iter().enumerate().flat_map(|(column, topic)| {
            let rows = topic.questions.iter().enumerate();
            rows.filter_map(move |(row, tile)| Some((column, row, tile.as_ref()?)))
        })
    }

    /// How many tiles are not gaps.
    pub fn question_count(&self) -> usize {
        self.tiles().count()
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    title: String,
    values: Vec<u32>,
    topics: Vec<Topic>,
}

impl From<Board> for Stored {
    fn from(Board { title, values, topics }: Board) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, title, values, topics }
    }
}

impl TryFrom<Stored> for Board {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        if stored.format != FORMAT {
            return Err(format!("the format is not \"{FORMAT}\""));
        }
        if stored.version > VERSION {
            return Err("the board was saved by a newer version of Parlor".to_owned());
        }
        Self::new(stored.title, stored.values, stored.topics).map_err(|error| error.to_string())
    }
}
