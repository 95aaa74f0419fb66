//! A board of questions of either kind, with its doubles, final and tie-break, and its JSON form.

use serde::{Deserialize, Serialize};

use crate::question::tidy;
use crate::{Board, BoardError, Item};

/// The `format` field that marks a board's JSON.
pub(crate) const FORMAT: &str = "parlor-board";
/// The version of that JSON which has only tiles with choices, and no pictures.
pub(crate) const PLAIN_VERSION: u32 = 1;
/// The newest version of that JSON.
pub(crate) const VERSION: u32 = 2;

/// Like a [`Board`], with open questions, doubles, a final and a tie-break.
///
/// Its JSON is a `Board`'s. It says version 2 only if it has any of those, or a picture.
///
/// ```
/// let board: questions::MixedBoard = serde_json::from_str(
///     r#"{"format": "parlor-board", "version": 2, "title": "Sums", "values": [100],
///         "topics": [{"name": "Adding", "questions": [{"text": "2 + 2?", "answer": "4"}]}],
///         "doubles": [[0, 0]],
///         "final": {"topic": "Powers", "text": "2 to the 10th?", "answer": "1024"}}"#,
/// )?;
/// assert_eq!(board.doubles(), [(0, 0)]);
/// assert_eq!(board.final_question().and_then(|item| item.topic()), Some("Powers"));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct MixedBoard {
    title: String,
    values: Vec<u32>,
    topics: Vec<MixedTopic>,
    doubles: Vec<(usize, usize)>,
    final_question: Option<Item>,
    tie_break: Option<Item>,
}

/// A column of a [`MixedBoard`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MixedTopic {
    name: String,
    questions: Vec<Option<Item>>,
}

impl MixedTopic {
    /// Makes a column from the top down, with `None` for a gap.
    pub fn new(name: impl Into<String>, questions: Vec<Option<Item>>) -> Self {
        Self { name: name.into(), questions }
    }

    /// The column's heading.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One entry for each of the board's values, `None` for a gap.
    pub fn questions(&self) -> &[Option<Item>] {
        &self.questions
    }
}

impl MixedBoard {
    /// Makes a board. The questions lose their own topic, value and difficulty, since their
    /// places now say that.
    pub fn new(
        title: impl AsRef<str>,
        values: Vec<u32>,
        mut topics: Vec<MixedTopic>,
    ) -> Result<Self, BoardError> {
        let side = 1..=Board::MAX_SIDE;
        if !side.contains(&values.len()) || !side.contains(&topics.len()) {
            return Err(BoardError::Size);
        }
        if !values.iter().all(|value| Board::VALUES.contains(value)) {
            return Err(BoardError::Value);
        }
        if topics.iter().any(|topic| topic.questions.len() != values.len()) {
            return Err(BoardError::Ragged);
        }
        for topic in &mut topics {
            topic.name = tidy(&topic.name).unwrap_or_default();
            for tile in &mut topic.questions {
                *tile = tile.take().map(|item| ungraded(item).with_topic(""));
            }
        }
        let (title, doubles) = (tidy(title.as_ref()).unwrap_or_default(), Vec::new());
        let board = Self { title, values, topics, doubles, final_question: None, tie_break: None };
        if board.question_count() == 0 { Err(BoardError::NoQuestions) } else { Ok(board) }
    }

    /// The same board under another title.
    #[must_use]
    pub fn with_title(self, title: impl AsRef<str>) -> Self {
        Self { title: tidy(title.as_ref()).unwrap_or_default(), ..self }
    }

    /// Marks the tiles at each `(column, row)` as the doubles. Places without a question are dropped.
    #[must_use]
    pub fn with_doubles(self, places: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let places = Vec::from_iter(places);
        let tiles = self.tiles().map(|(column, row, _)| (column, row));
        Self { doubles: tiles.filter(|tile| places.contains(tile)).collect(), ..self }
    }

    /// Sets or removes the final. It keeps its topic, and loses its value and difficulty.
    #[must_use]
    pub fn with_final(self, item: Option<Item>) -> Self {
        Self { final_question: item.map(ungraded), ..self }
    }

    /// Sets or removes the tie-break. It keeps its topic, and loses its value and difficulty.
    #[must_use]
    pub fn with_tie_break(self, item: Option<Item>) -> Self {
        Self { tie_break: item.map(ungraded), ..self }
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
    pub fn topics(&self) -> &[MixedTopic] {
        &self.topics
    }

    /// The question on a tile; `None` for a gap or a place off the board.
    pub fn question(&self, column: usize, row: usize) -> Option<&Item> {
        self.topics.get(column)?.questions.get(row)?.as_ref()
    }

    /// Every tile's question as `(column, row, question)`, column by column.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize, &Item)> {
        tiles(self.topics.iter().map(MixedTopic::questions))
    }

    /// How many tiles are not gaps.
    pub fn question_count(&self) -> usize {
        self.tiles().count()
    }

    /// The `(column, row)` of each tile that its author marked as a double, column by column.
    pub fn doubles(&self) -> &[(usize, usize)] {
        &self.doubles
    }

    /// The question on which all teams stake at the end. Its own topic is the final's.
    pub fn final_question(&self) -> Option<&Item> {
        self.final_question.as_ref()
    }

    /// The question that settles a tie.
    pub fn tie_break(&self) -> Option<&Item> {
        self.tie_break.as_ref()
    }

    /// The questions of the tiles, then the final, then the tie-break.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.tiles().map(|(_, _, item)| item).chain(&self.final_question).chain(&self.tie_break)
    }

    /// Whether it has doubles, a final or a tie-break.
    pub(crate) fn has_extras(&self) -> bool {
        !self.doubles.is_empty() || self.final_question.is_some() || self.tie_break.is_some()
    }
}

fn ungraded(item: Item) -> Item {
    item.with_value(None).with_difficulty(None)
}

/// What some columns hold, as `(column, row, question)`.
pub(crate) fn tiles<'a, Q: 'a>(
    columns: impl Iterator<Item = &'a [Option<Q>]>,
) -> impl Iterator<Item = (usize, usize, &'a Q)> {
    columns.enumerate().flat_map(|(column, tiles)| {
        let rows = tiles.iter().enumerate();
        rows.filter_map(move |(row, tile)| Some((column, row, tile.as_ref()?)))
    })
}

/// A board's JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    format: String,
    pub version: u32,
    title: String,
    values: Vec<u32>,
    topics: Vec<MixedTopic>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubles: Vec<(usize, usize)>,
    #[serde(default, rename = "final", skip_serializing_if = "Option::is_none")]
    final_question: Option<Item>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tie_break: Option<Item>,
}

impl Stored {
    /// The board, for one who knows the versions up to `newest`.
    pub fn open(self, newest: u32) -> Result<MixedBoard, String> {
        if self.format != FORMAT {
            return Err(format!("the format is not \"{FORMAT}\""));
        }
        if self.version > newest {
            return Err("the board was saved by a newer version of Parlor".to_owned());
        }
        Ok(MixedBoard::new(self.title, self.values, self.topics)
            .map_err(|error| error.to_string())?
            .with_doubles(self.doubles)
            .with_final(self.final_question)
            .with_tie_break(self.tie_break))
    }
}

impl From<MixedBoard> for Stored {
    fn from(board: MixedBoard) -> Self {
        let is_plain = !board.has_extras() && board.items().all(Item::is_plain);
        let version = if is_plain { PLAIN_VERSION } else { VERSION };
        let MixedBoard { title, values, topics, doubles, final_question, tie_break } = board;
        let format = FORMAT.to_owned();
        Self { format, version, title, values, topics, doubles, final_question, tie_break }
    }
}

impl TryFrom<Stored> for MixedBoard {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        stored.open(VERSION)
    }
}
