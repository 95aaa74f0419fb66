//! A grid of questions, topics across and values down, and its JSON form.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::mixed_board::{PLAIN_VERSION, Stored, tiles};
use crate::question::tidy;
use crate::{Item, MixedBoard, MixedTopic, Question};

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
        topics: Vec<Topic>,
    ) -> Result<Self, BoardError> {
        let topics = topics.into_iter().map(MixedTopic::from).collect();
        MixedBoard::new(title, values, topics).map(|board| Self::choices_of(&board))
    }

    /// The same board, unless it has something that only a [`MixedBoard`] can.
    pub(crate) fn from_mixed(board: &MixedBoard) -> Option<Self> {
        let fits = !board.has_extras() && board.items().all(|item| item.key().is_some());
        fits.then(|| Self::choices_of(board))
    }

    /// The tiles of a board that is known to have only questions with choices.
    pub(crate) fn choices_of(board: &MixedBoard) -> Self {
        let topics = board.topics().iter().map(|topic| {
            let tiles = topic.questions().iter().map(|tile| tile.as_ref()?.as_choice().cloned());
            Topic::new(topic.name(), tiles.collect())
        });
        let (title, values) = (board.title().to_owned(), board.values().to_vec());
        Self { title, values, topics: topics.collect() }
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
        tiles(self.topics.iter().map(Topic::questions))
    }

    /// How many tiles are not gaps.
    pub fn question_count(&self) -> usize {
        self.tiles().count()
    }
}

impl From<Topic> for MixedTopic {
    fn from(topic: Topic) -> Self {
        let tiles = topic.questions.into_iter().map(|tile| tile.map(Item::from));
        Self::new(topic.name, tiles.collect())
    }
}

impl From<Board> for MixedBoard {
    fn from(Board { title, values, topics }: Board) -> Self {
        let topics = topics.into_iter().map(MixedTopic::from).collect();
        Self::new(title, values, topics).expect("both kinds of board have the same limits")
    }
}

impl From<Board> for Stored {
    fn from(board: Board) -> Self {
        let mut stored = Self::from(MixedBoard::from(board));
        stored.version = PLAIN_VERSION;
        stored
    }
}

impl TryFrom<Stored> for Board {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        Self::from_mixed(&stored.open(PLAIN_VERSION)?)
            .ok_or_else(|| "the board has more than questions with choices".to_owned())
    }
}
