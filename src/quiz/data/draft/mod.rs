//! A board as it is being written. Unlike a `MixedBoard`, it may hold half-finished questions.

mod edit;
mod question;

use questions::{Board, Item, MixedBoard, MixedTopic};
use serde::{Deserialize, Serialize};

pub(crate) use self::edit::Edit;
pub(crate) use self::question::DraftQuestion;
use crate::ui::TileState;

/// One to eight topics by one to eight values, with an entry for every tile.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct Draft {
    values: Vec<u32>,
    topics: Vec<Column>,
    #[serde(default, rename = "final", skip_serializing_if = "is_default")]
    final_question: Box<DraftQuestion>,
    #[serde(default, skip_serializing_if = "is_default")]
    tie_break: Box<DraftQuestion>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Column {
    name: String,
    questions: Vec<DraftQuestion>,
}

/// Where on a board a question is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spot {
    /// The column and the row.
    Tile(usize, usize),
    Final,
    TieBreak,
}

impl Draft {
    pub(crate) fn blank(columns: usize, rows: usize) -> Self {
        let mut draft = Self::default();
        (0..columns).for_each(|_| draft.apply(Edit::AddTopic));
        (0..rows).for_each(|_| draft.apply(Edit::AddRow));
        draft
    }

    pub(crate) fn values(&self) -> &[u32] {
        &self.values
    }

    pub(crate) fn topics(&self) -> impl ExactSizeIterator<Item = &str> {
        self.topics.iter().map(|topic| topic.name.as_str())
    }

    pub(crate) fn question(&self, spot: Spot) -> Option<&DraftQuestion> {
        match spot {
            Spot::Tile(column, row) => self.topics.get(column)?.questions.get(row),
            Spot::Final => Some(&self.final_question),
            Spot::TieBreak => Some(&self.tie_break),
        }
    }

    /// Every tile as `(column, row, question)`, column by column.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (usize, usize, &DraftQuestion)> {
        self.topics.iter().enumerate().flat_map(|(column, topic)| {
            topic.questions.iter().enumerate().map(move |(row, question)| (column, row, question))
        })
    }

    /// The tiles, the final and the tie-break, finished or not.
    pub(crate) fn questions(&self) -> impl Iterator<Item = &DraftQuestion> {
        self.tiles().map(|(.., question)| question).chain([&*self.final_question, &self.tie_break])
    }

    /// How many tiles can be played, and how many have been begun but cannot.
    pub(crate) fn ready_and_unfinished(&self) -> (usize, usize) {
        self.tiles().fold((0, 0), |(ready, unfinished), (.., question)| match question.state() {
            TileState::Blank => (ready, unfinished),
            TileState::Ready => (ready + 1, unfinished),
            _ => (ready, unfinished + 1),
        })
    }

    /// The finished questions, if a tile has one. Topics and rows without one are left off, and
    /// `unnamed` heads a column that has no name.
    pub(crate) fn board(
        &self,
        title: &str,
        unnamed: impl Fn(usize) -> String,
    ) -> Option<MixedBoard> {
        let item = |column: usize, row: usize| self.topics[column].questions[row].finish().ok();
        let (all_columns, all_rows) = (0..self.topics.len(), 0..self.values.len());
        let row_in_use = |&row: &usize| all_columns.clone().any(|at| item(at, row).is_some());
        let rows: Vec<usize> = all_rows.filter(row_in_use).collect();
        let column_in_use = |&column: &usize| rows.iter().any(|&at| item(column, at).is_some());
        let columns: Vec<usize> = all_columns.clone().filter(column_in_use).collect();

        let topics = columns.iter().map(|&column| {
            let name = &self.topics[column].name;
            let name = if name.trim().is_empty() { unnamed(column) } else { name.clone() };
            MixedTopic::new(name, rows.iter().map(|&row| item(column, row)).collect())
        });
        let doubles =
            self.tiles().filter(|(.., tile)| tile.double).filter_map(|(column, row, _)| {
                Some((columns.binary_search(&column).ok()?, rows.binary_search(&row).ok()?))
            });
        let values = rows.iter().map(|&row| self.values[row]).collect();
        let board = MixedBoard::new(title, values, topics.collect()).ok()?.with_doubles(doubles);
        let board = board.with_final(self.final_question.finish().ok());
        Some(board.with_tie_break(self.tie_break.finish().ok()))
    }

    fn is_valid(&self) -> bool {
        let side = 1..=Board::MAX_SIDE;
        side.contains(&self.values.len())
            && side.contains(&self.topics.len())
            && self.values.iter().all(|value| Board::VALUES.contains(value))
            && self.topics.iter().all(|topic| topic.questions.len() == self.values.len())
            && self.questions().all(DraftQuestion::is_valid)
    }
}

impl From<&MixedBoard> for Draft {
    fn from(board: &MixedBoard) -> Self {
        let draft = |item: Option<&Item>| item.map(DraftQuestion::from).unwrap_or_default();
        let topics = board.topics().iter().enumerate().map(|(column, topic)| {
            let tiles = topic.questions().iter().enumerate().map(|(row, item)| DraftQuestion {
                double: board.doubles().contains(&(column, row)),
                topic: String::new(),
                ..draft(item.as_ref())
            });
            Column { name: topic.name().to_owned(), questions: tiles.collect() }
        });
        Self {
            values: board.values().to_vec(),
            topics: topics.collect(),
            final_question: draft(board.final_question()).into(),
            tie_break: draft(board.tie_break()).into(),
        }
    }
}

impl Serialize for Draft {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Draft {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let draft = Some(Self::deserialize(deserializer)?).filter(Self::is_valid);
        draft.ok_or_else(|| serde::de::Error::custom("the board's shape or values are impossible"))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_keeps_its_tile_when_empty_topics_and_rows_are_left_off() {
        let (text, open_answer) = ("Who?".to_owned(), "Owls".to_owned());
        let open = DraftQuestion { text, open_answer, open: true, ..Default::default() };
        let (mut draft, double) =
            (Draft::blank(3, 3), DraftQuestion { double: true, ..open.clone() });
        for (spot, question) in [
            (Spot::Tile(0, 1), open.clone()),
            (Spot::Tile(2, 2), double),
            (Spot::Tile(1, 0), DraftQuestion { double: true, ..Default::default() }),
            (Spot::Final, DraftQuestion { topic: "Birds".into(), ..open }),
        ] {
            draft.apply(Edit::SetQuestion(spot, question));
        }
        let board = draft.board("", |column| column.to_string()).unwrap();
        assert_eq!((board.values(), board.doubles()), (&[200, 300][..], &[(1, 1)][..]));
        assert_eq!(board.final_question().and_then(Item::topic), Some("Birds"));
        assert_eq!(Draft::from(&board).board("", |_| String::new()), Some(board));
    }
}
