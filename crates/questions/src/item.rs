//! A question of either kind: with choices, or answered aloud.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{OpenQuestion, PictureId, Question, QuestionError, pictures_in};

/// A question of either kind. With serde it is the inner question, open if it has no `choices`.
///
/// ```
/// let item: questions::Item = serde_json::from_str(r#"{"text": "2 + 2?", "answer": "Four"}"#)?;
/// assert_eq!((item.right_answer(), item.key()), ("Four", None));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, try_from = "Unchecked")]
#[non_exhaustive]
pub enum Item {
    /// One of its choices is picked.
    Choice(Question),
    /// It is answered aloud.
    Open(OpenQuestion),
}

/// Evaluates one expression for either kind of question.
macro_rules! either {
    ($item:expr, $question:ident => $value:expr) => {
        match $item {
            Item::Choice($question) => $value,
            Item::Open($question) => $value,
        }
    };
}

impl Item {
    /// What is asked.
    pub fn text(&self) -> &str {
        either!(self, question => question.text())
    }

    /// The choices in their author's order. An open question has none.
    pub fn choices(&self) -> &[String] {
        self.as_choice().map_or(&[], Question::choices)
    }

    /// The index of the right choice, unless the question is open.
    pub fn key(&self) -> Option<usize> {
        self.as_choice().map(Question::answer)
    }

    /// The text of the right choice, or an open question's answer.
    pub fn right_answer(&self) -> &str {
        match self {
            Self::Choice(question) => question.right_choice(),
            Self::Open(question) => question.answer(),
        }
    }

    /// Why the answer is right, if the author says.
    pub fn explanation(&self) -> Option<&str> {
        either!(self, question => question.explanation())
    }

    /// The topic its author gave it.
    pub fn topic(&self) -> Option<&str> {
        either!(self, question => question.topic())
    }

    /// The points its author gave it.
    pub fn value(&self) -> Option<u32> {
        either!(self, question => question.value())
    }

    /// How hard its author thinks it is; higher is harder.
    pub fn difficulty(&self) -> Option<u8> {
        either!(self, question => question.difficulty())
    }

    /// As [`Question::referents`], and empty for an open question.
    pub fn referents(&self) -> Vec<usize> {
        self.as_choice().map(Question::referents).unwrap_or_default()
    }

    /// As [`Question::shuffled_order`], and empty for an open question.
    pub fn shuffled_order<R: Rng + ?Sized>(&self, rng: &mut R) -> Vec<usize> {
        self.as_choice().map(|question| question.shuffled_order(rng)).unwrap_or_default()
    }

    /// Sets what is shown after the answer. A blank text removes it.
    #[must_use]
    pub fn with_explanation(self, explanation: impl AsRef<str>) -> Self {
        either!(self, question => question.with_explanation(explanation).into())
    }

    /// Sets the topic. A blank text removes it.
    #[must_use]
    pub fn with_topic(self, topic: impl AsRef<str>) -> Self {
        either!(self, question => question.with_topic(topic).into())
    }

    /// Sets or removes the points it is worth. A value that no board can hold removes it too.
    #[must_use]
    pub fn with_value(self, value: impl Into<Option<u32>>) -> Self {
        either!(self, question => question.with_value(value).into())
    }

    /// Sets or removes the difficulty; higher is harder.
    #[must_use]
    pub fn with_difficulty(self, difficulty: impl Into<Option<u8>>) -> Self {
        either!(self, question => question.with_difficulty(difficulty).into())
    }

    /// All that can hold pictures and formulas: the question, its choices or its open answer, and
    /// the explanation.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let open_answer = self.key().is_none().then(|| self.right_answer());
        let choices = self.choices().iter().map(String::as_str);
        [self.text()].into_iter().chain(choices).chain(open_answer).chain(self.explanation())
    }

    /// The pictures of its [`texts`](Self::texts), each as often as it is shown.
    pub fn pictures(&self) -> impl Iterator<Item = PictureId> {
        self.texts().flat_map(pictures_in)
    }

    /// The same question with each of its [`texts`](Self::texts) changed.
    pub(crate) fn try_map_texts<E: From<QuestionError>>(
        &self,
        mut change: impl FnMut(&str) -> Result<String, E>,
    ) -> Result<Self, E> {
        let text = change(self.text())?;
        let item: Self = match self {
            Self::Choice(old) => {
                let choices = old.choices().iter().map(|choice| change(choice));
                let new =
                    Question::new(text, choices.collect::<Result<Vec<_>, _>>()?, old.answer())?;
                new.with_fixed_order(old.has_fixed_order()).into()
            }
            Self::Open(old) => OpenQuestion::new(text, change(old.answer())?)?.into(),
        };
        Ok(item
            .with_explanation(change(self.explanation().unwrap_or_default())?)
            .with_topic(self.topic().unwrap_or_default())
            .with_value(self.value())
            .with_difficulty(self.difficulty()))
    }

    pub(crate) fn as_choice(&self) -> Option<&Question> {
        match self {
            Self::Choice(question) => Some(question),
            Self::Open(_) => None,
        }
    }

    /// Whether version 1 of Parlor's JSON can hold it.
    pub(crate) fn is_plain(&self) -> bool {
        self.key().is_some() && self.pictures().next().is_none()
    }
}

impl From<Question> for Item {
    fn from(question: Question) -> Self {
        Self::Choice(question)
    }
}

impl From<OpenQuestion> for Item {
    fn from(question: OpenQuestion) -> Self {
        Self::Open(question)
    }
}

/// A question of either kind as stored, before it is checked.
#[derive(Deserialize)]
pub(crate) struct Unchecked {
    text: String,
    choices: Option<Vec<String>>,
    answer: Answer,
    explanation: Option<String>,
    topic: Option<String>,
    value: Option<u32>,
    difficulty: Option<u8>,
    #[serde(default)]
    fixed_order: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Key(usize),
    Words(String),
}

impl TryFrom<Unchecked> for Item {
    type Error = QuestionError;

    fn try_from(raw: Unchecked) -> Result<Self, QuestionError> {
        let item: Self = match (raw.choices, raw.answer) {
            (None, Answer::Words(answer)) => OpenQuestion::new(raw.text, answer)?.into(),
            (Some(_), Answer::Words(_)) => return Err(QuestionError::NoSuchAnswer),
            (choices, Answer::Key(key)) => {
                let question = Question::new(raw.text, choices.unwrap_or_default(), key)?;
                question.with_fixed_order(raw.fixed_order).into()
            }
        };
        Ok(item
            .with_explanation(raw.explanation.unwrap_or_default())
            .with_topic(raw.topic.unwrap_or_default())
            .with_value(raw.value)
            .with_difficulty(raw.difficulty))
    }
}
