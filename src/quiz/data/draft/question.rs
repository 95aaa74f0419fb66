//! A question as it is being written.

use questions::{Item, OpenQuestion, Question, QuestionError};
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::ui::TileState;

const USUAL_CHOICES: usize = 4;

/// Whatever has been typed for a question. It keeps both the choices and the open answer, so that
/// switching its kind loses nothing.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct DraftQuestion {
    pub(crate) text: String,
    pub(crate) choices: Vec<String>,
    pub(crate) answer: Option<usize>,
    pub(crate) explanation: String,
    /// Whether the file that it came from asked for its choices not to be shuffled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fixed_order: bool,
    /// Whether it is answered aloud, with `open_answer`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) open: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) open_answer: String,
    /// Whether its tile is a double.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) double: bool,
    /// The topic of a question that is in no column.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) topic: String,
}

impl DraftQuestion {
    /// Every text that may hold a picture, in use or not.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let others = [&self.text, &self.open_answer, &self.explanation];
        others.into_iter().chain(&self.choices).map(String::as_str)
    }

    /// Whether the form can show it, finished or not.
    pub(crate) fn is_valid(&self) -> bool {
        self.choices.len() <= Question::MAX_CHOICES
    }

    pub(crate) fn state(&self) -> TileState {
        match self.finish() {
            Ok(_) => TileState::Ready,
            Err(_) if self.texts().all(|text| text.trim().is_empty()) => TileState::Blank,
            Err(QuestionError::NoText) => TileState::NoText,
            Err(QuestionError::NoAnswer) => TileState::NoAnswer,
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
    pub(crate) fn finish(&self) -> Result<Item, QuestionError> {
        let item: Item = if self.open {
            let question = OpenQuestion::new(&self.text, &self.open_answer)?;
            question.with_explanation(&self.explanation).into()
        } else {
            let filled =
                self.choices.iter().enumerate().filter(|(_, text)| !text.trim().is_empty());
            let key = filled.clone().position(|(at, _)| Some(at) == self.answer);
            let choices = filled.map(|(_, text)| text);
            let question = Question::new(&self.text, choices, key.unwrap_or(usize::MAX))?;
            question.with_explanation(&self.explanation).with_fixed_order(self.fixed_order).into()
        };
        Ok(item.with_topic(&self.topic))
    }
}

impl Default for DraftQuestion {
    fn default() -> Self {
        Self {
            text: String::new(),
            choices: vec![String::new(); USUAL_CHOICES],
            answer: None,
            explanation: String::new(),
            fixed_order: false,
            open: false,
            open_answer: String::new(),
            double: false,
            topic: String::new(),
        }
    }
}

impl From<&Item> for DraftQuestion {
    fn from(item: &Item) -> Self {
        let kind = match item {
            Item::Choice(question) => Self {
                choices: question.choices().to_vec(),
                answer: Some(question.answer()),
                fixed_order: question.has_fixed_order(),
                ..Self::default()
            },
            _ => {
                Self { open: true, open_answer: item.right_answer().to_owned(), ..Self::default() }
            }
        };
        Self {
            text: item.text().to_owned(),
            explanation: item.explanation().unwrap_or_default().to_owned(),
            topic: item.topic().unwrap_or_default().to_owned(),
            ..kind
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
        assert_eq!(question.finish().unwrap().right_answer(), "b");
        question.remove_choice(0);
        assert_eq!(question.finish().unwrap().right_answer(), "b");
        question.choices[0] = "d".into();
        question.remove_choice(1);
        assert_eq!(question.state(), TileState::NoKey);
    }
}
