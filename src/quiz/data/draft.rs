//! A board as it is being written. Unlike a `Board`, it may hold half-finished questions.

use questions::{Board, Question, QuestionError, Topic};
use serde::{Deserialize, Serialize};

use crate::ui::TileState;

const USUAL_CHOICES: usize = 4;
const USUAL_STEP: u32 = 100;

/// One to eight topics by one to eight values, with an entry for every tile.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub(crate) struct Draft {
    values: Vec<u32>,
    topics: Vec<Column>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Column {
    name: String,
    questions: Vec<DraftQuestion>,
}

/// Whatever has been typed for a tile.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct DraftQuestion {
    pub(crate) text: String,
    pub(crate) choices: Vec<String>,
    pub(crate) answer: Option<usize>,
    pub(crate) explanation: String,
    /// Whether the file that it came from asked for its choices not to be shuffled.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) fixed_order: bool,
}

/// A change to a draft. One that names a place which is not there does nothing.
#[derive(Clone)]
pub(crate) enum Edit {
    AddTopic,
    RemoveTopic(usize),
    NameTopic(usize, String),
    AddRow,
    RemoveRow(usize),
    SetValue(usize, u32),
    /// The column, the row, and what is now typed there.
    SetQuestion(usize, usize, DraftQuestion),
}

impl Draft {
    pub(crate) fn blank(columns: usize, rows: usize) -> Self {
        let mut draft = Self { values: Vec::new(), topics: Vec::new() };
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

    pub(crate) fn tile(&self, column: usize, row: usize) -> Option<&DraftQuestion> {
        self.topics.get(column)?.questions.get(row)
    }

    /// Every tile as `(column, row, question)`, column by column.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (usize, usize, &DraftQuestion)> {
        self.topics.iter().enumerate().flat_map(|(column, topic)| {
            topic.questions.iter().enumerate().map(move |(row, question)| (column, row, question))
        })
    }

    /// How many questions can be played, and how many have been begun but cannot.
    pub(crate) fn ready_and_unfinished(&self) -> (usize, usize) {
        self.tiles().fold((0, 0), |(ready, unfinished), (.., question)| match question.state() {
            TileState::Blank => (ready, unfinished),
            TileState::Ready => (ready + 1, unfinished),
            _ => (ready, unfinished + 1),
        })
    }

    /// The finished questions, if there are any. Topics and rows without one are left off, and
    /// `unnamed` heads a column that has no name.
    pub(crate) fn board(&self, title: &str, unnamed: impl Fn(usize) -> String) -> Option<Board> {
        let question = |topic: &Column, row: usize| topic.questions[row].finish().ok();
        let in_use = |&row: &usize| self.topics.iter().any(|topic| question(topic, row).is_some());
        let rows: Vec<usize> = (0..self.values.len()).filter(in_use).collect();
        let topics = self.topics.iter().enumerate().map(|(column, topic)| {
            let named = !topic.name.trim().is_empty();
            let name = if named { topic.name.clone() } else { unnamed(column) };
            Topic::new(name, rows.iter().map(|&row| question(topic, row)).collect())
        });
        let topics = topics.filter(|topic| topic.questions().iter().any(Option::is_some));
        Board::new(title, rows.iter().map(|&row| self.values[row]).collect(), topics.collect()).ok()
    }

    /// Whether what `edit` would overwrite or remove is the same here and in `other`.
    pub(crate) fn agrees_on(&self, other: &Self, edit: &Edit) -> bool {
        let row_of = |draft: &'_ Self, row: usize| {
            let questions = draft.topics.iter().map(|topic| topic.questions.get(row).cloned());
            (draft.values.get(row).copied(), questions.collect::<Vec<_>>())
        };
        match *edit {
            Edit::AddTopic | Edit::AddRow => true,
            Edit::RemoveTopic(column) => self.topics.get(column) == other.topics.get(column),
            Edit::NameTopic(column, _) => self.topics().nth(column) == other.topics().nth(column),
            Edit::RemoveRow(row) => row_of(self, row) == row_of(other, row),
            Edit::SetValue(row, _) => self.values.get(row) == other.values.get(row),
            Edit::SetQuestion(column, row, _) => self.tile(column, row) == other.tile(column, row),
        }
    }

    pub(crate) fn apply(&mut self, edit: Edit) {
        let (columns, rows) = (self.topics.len(), self.values.len());
        match edit {
            Edit::AddTopic if columns < Board::MAX_SIDE => {
                let questions = vec![DraftQuestion::default(); rows];
                self.topics.push(Column { name: String::new(), questions });
            }
            Edit::RemoveTopic(column) if column < columns && columns > 1 => {
                self.topics.remove(column);
            }
            Edit::NameTopic(column, name) if column < columns => self.topics[column].name = name,
            Edit::AddRow if rows < Board::MAX_SIDE => {
                self.values.push(self.next_value());
                self.topics.iter_mut().for_each(|topic| topic.questions.push(Default::default()));
            }
            Edit::RemoveRow(row) if row < rows && rows > 1 => {
                self.values.remove(row);
                self.topics.iter_mut().for_each(|topic| _ = topic.questions.remove(row));
            }
            Edit::SetValue(row, value) if row < rows && Board::VALUES.contains(&value) => {
                self.values[row] = value;
            }
            Edit::SetQuestion(column, row, question) if column < columns && row < rows => {
                self.topics[column].questions[row] = question;
            }
            _ => {}
        }
    }

    /// A new row goes on by the same step as the last two.
    fn next_value(&self) -> u32 {
        let next = match self.values[..] {
            [.., before, last] if last > before => last + (last - before),
            [.., last] => last + last.min(USUAL_STEP),
            [] => USUAL_STEP,
        };
        next.min(*Board::VALUES.end())
    }

    fn is_valid(&self) -> bool {
        let side = 1..=Board::MAX_SIDE;
        side.contains(&self.values.len())
            && side.contains(&self.topics.len())
            && self.values.iter().all(|value| Board::VALUES.contains(value))
            && self.topics.iter().all(|topic| topic.questions.len() == self.values.len())
            && self.tiles().all(|(.., question)| question.choices.len() <= Question::MAX_CHOICES)
    }
}

impl From<&Board> for Draft {
    fn from(board: &Board) -> Self {
        let tile =
            |question: &Option<Question>| question.as_ref().map(Into::into).unwrap_or_default();
        let topics = board.topics().iter().map(|topic| Column {
            name: topic.name().to_owned(),
            questions: topic.questions().iter().map(tile).collect(),
        });
        Self { values: board.values().to_vec(), topics: topics.collect() }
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

impl DraftQuestion {
    pub(crate) fn state(&self) -> TileState {
        let mut texts = self.choices.iter().chain([&self.text, &self.explanation]);
        match self.finish() {
            Ok(_) => TileState::Ready,
            Err(_) if texts.all(|text| text.trim().is_empty()) => TileState::Blank,
            Err(QuestionError::NoText) => TileState::NoText,
            Err(QuestionError::NoSuchAnswer) => TileState::NoKey,
            Err(QuestionError::RepeatedAnswer) => TileState::RepeatedKey,
            Err(_) => TileState::TooFewChoices,
        }
    }

    /// Removes a choice. The key stays with the choice it was on, or goes with it.
    pub(crate) fn remove_choice(&mut self, at: usize) {
        if at < self.choices.len() && self.choices.len() > Question::MIN_CHOICES {
            self.choices.remove(at);
            let others = self.answer.filter(|&answer| answer != at);
            self.answer = others.map(|answer| answer - usize::from(answer > at));
        }
    }

    /// The question, without any choices that were left empty.
    fn finish(&self) -> Result<Question, QuestionError> {
        let filled = || self.choices.iter().enumerate().filter(|(_, text)| !text.trim().is_empty());
        let answer = filled().position(|(at, _)| Some(at) == self.answer).unwrap_or(usize::MAX);
        let question = Question::new(&self.text, filled().map(|(_, text)| text), answer)?;
        Ok(question.with_explanation(&self.explanation).with_fixed_order(self.fixed_order))
    }
}

impl Default for DraftQuestion {
    fn default() -> Self {
        let choices = vec![String::new(); USUAL_CHOICES];
        Self {
            text: String::new(),
            choices,
            answer: None,
            explanation: String::new(),
            fixed_order: false,
        }
    }
}

impl From<&Question> for DraftQuestion {
    fn from(question: &Question) -> Self {
        Self {
            text: question.text().to_owned(),
            choices: question.choices().to_vec(),
            answer: Some(question.answer()),
            explanation: question.explanation().unwrap_or_default().to_owned(),
            fixed_order: question.has_fixed_order(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_never_moves_to_another_choice() {
        let choices = ["a", "", "b", "c"].map(String::from).to_vec();
        let mut question =
            DraftQuestion { text: "?".into(), choices, answer: Some(2), ..Default::default() };
        assert_eq!(question.finish().unwrap().right_choice(), "b");
        question.remove_choice(0);
        assert_eq!(question.finish().unwrap().right_choice(), "b");
        question.choices[0] = "d".into();
        question.remove_choice(1);
        assert_eq!(question.state(), TileState::NoKey);
    }
}
