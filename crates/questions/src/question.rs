//! One multiple-choice question, checked once so that it is always playable.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::order;

/// A question with two to eight choices, exactly one of them right. All its texts are plain.
///
/// ```
/// use questions::Question;
///
/// let question = Question::new("2 + 2?", ["3", "4"], 1)?.with_topic("Sums");
/// assert_eq!(question.right_choice(), "4");
/// # Ok::<(), questions::QuestionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Question {
    text: String,
    choices: Vec<String>,
    answer: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fixed_order: bool,
}

/// Why some texts do not make a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum QuestionError {
    /// The question's text is blank.
    #[error("the question has no text")]
    NoText,
    /// There are fewer than [`Question::MIN_CHOICES`].
    #[error("a question needs at least two choices")]
    TooFewChoices,
    /// There are more than [`Question::MAX_CHOICES`].
    #[error("a question can have at most eight choices")]
    TooManyChoices,
    /// One of the choices is blank.
    #[error("one of the choices is empty")]
    EmptyChoice,
    /// The answer's index is past the last choice.
    #[error("the right answer is not one of the choices")]
    NoSuchAnswer,
    /// A team could pick the right words and still be marked wrong.
    #[error("a wrong choice is the same as the right one")]
    RepeatedAnswer,
    /// An open question's answer is blank.
    #[error("the question has no answer")]
    NoAnswer,
}

impl Question {
    /// The fewest choices a question can have.
    pub const MIN_CHOICES: usize = 2;
    /// The most choices a question can have.
    pub const MAX_CHOICES: usize = 8;

    /// Makes a question whose right choice is `choices[answer]`. Texts are trimmed.
    pub fn new(
        text: impl AsRef<str>,
        choices: impl IntoIterator<Item = impl AsRef<str>>,
        answer: usize,
    ) -> Result<Self, QuestionError> {
        let text = tidy(text.as_ref()).ok_or(QuestionError::NoText)?;
        let choices: Vec<String> = choices
            .into_iter()
            .map(|choice| tidy(choice.as_ref()).ok_or(QuestionError::EmptyChoice))
            .collect::<Result<_, _>>()?;
        if choices.len() < Self::MIN_CHOICES {
            return Err(QuestionError::TooFewChoices);
        }
        if choices.len() > Self::MAX_CHOICES {
            return Err(QuestionError::TooManyChoices);
        }
        let right = choices.get(answer).ok_or(QuestionError::NoSuchAnswer)?;
        if choices.iter().filter(|choice| *choice == right).count() > 1 {
            return Err(QuestionError::RepeatedAnswer);
        }
        let (explanation, topic, value, difficulty) = (None, None, None, None);
        Ok(Self {
            text,
            choices,
            answer,
            explanation,
            topic,
            value,
            difficulty,
            fixed_order: false,
        })
    }

    /// Sets what is shown after the answer. A blank text removes it.
    #[must_use]
    pub fn with_explanation(self, explanation: impl AsRef<str>) -> Self {
        Self { explanation: tidy(explanation.as_ref()), ..self }
    }

    /// Sets the topic. A blank text removes it.
    #[must_use]
    pub fn with_topic(self, topic: impl AsRef<str>) -> Self {
        Self { topic: tidy(topic.as_ref()), ..self }
    }

    /// Sets or removes the points it is worth. A value that no board can hold removes it too.
    #[must_use]
    pub fn with_value(self, value: impl Into<Option<u32>>) -> Self {
        Self { value: value.into().filter(|value| crate::Board::VALUES.contains(value)), ..self }
    }

    /// Sets or removes the difficulty; higher is harder.
    #[must_use]
    pub fn with_difficulty(self, difficulty: impl Into<Option<u8>>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// Sets whether the choices are always shown in their author's order.
    ///
    /// ```
    /// use questions::Question;
    ///
    /// let question = Question::new("Legs?", ["4", "6", "8"], 1)?.with_fixed_order(true);
    /// assert_eq!(question.shuffled_order(&mut rand::rng()), [0, 1, 2]);
    /// # Ok::<(), questions::QuestionError>(())
    /// ```
    #[must_use]
    pub fn with_fixed_order(self, fixed_order: bool) -> Self {
        Self { fixed_order, ..self }
    }

    /// Whether its author asked for the choices not to be shuffled.
    pub fn has_fixed_order(&self) -> bool {
        self.fixed_order
    }

    /// What is asked. Code stands between lines of three backticks: see [`text_parts`](crate::text_parts).
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The choices in their author's order.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// The index of the right choice.
    pub fn answer(&self) -> usize {
        self.answer
    }

    /// The text of the right choice.
    pub fn right_choice(&self) -> &str {
        &self.choices[self.answer]
    }

    /// The indices of the choices that the right one speaks of, if it is like "All of the above".
    ///
    /// ```
    /// use questions::Question;
    ///
    /// let question = Question::new("Which fly?", ["Bats", "Cats", "Owls", "A and C"], 3)?;
    /// assert_eq!(question.referents(), [0, 2]);
    /// # Ok::<(), questions::QuestionError>(())
    /// ```
    pub fn referents(&self) -> Vec<usize> {
        order::referents(&self.choices, self.answer)
    }

    /// Why the answer is right, if the author says.
    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// The topic its author gave it. On a board, the column's name counts instead.
    pub fn topic(&self) -> Option<&str> {
        self.topic.as_deref()
    }

    /// The points its author gave it. On a board, the row's value counts instead.
    pub fn value(&self) -> Option<u32> {
        self.value
    }

    /// How hard its author thinks it is; higher is harder.
    pub fn difficulty(&self) -> Option<u8> {
        self.difficulty
    }

    /// An order to show the choices in: place `i` shows `choices()[order[i]]`.
    ///
    /// "All of the above" and the like stay last. True/false, and choices that refer to each
    /// other by letter or number, keep their order.
    pub fn shuffled_order<R: Rng + ?Sized>(&self, rng: &mut R) -> Vec<usize> {
        if self.fixed_order {
            return (0..self.choices.len()).collect();
        }
        order::shuffled(&self.choices, rng)
    }
}

/// The text trimmed, with Unix line ends and no other control characters, unless it is blank.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let is_noise = |c: char| c == '\u{feff}' || c.is_control() && c != '\n' && c != '\t';
    let text = trim(text);
    if text.contains(is_noise) {
        return tidy(&text.replace("\r\n", "\n").replace('\r', "\n").replace(is_noise, ""));
    }
    (!text.is_empty()).then(|| text.to_owned())
}

/// The text without spaces at its ends, including those of no width.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}')
}

/// A question as stored, before it is checked.
#[derive(Deserialize)]
struct Unchecked {
    text: String,
    choices: Vec<String>,
    answer: usize,
    explanation: Option<String>,
    topic: Option<String>,
    value: Option<u32>,
    difficulty: Option<u8>,
    #[serde(default)]
    fixed_order: bool,
}

impl TryFrom<Unchecked> for Question {
    type Error = QuestionError;

    fn try_from(raw: Unchecked) -> Result<Self, QuestionError> {
        Ok(Self::new(raw.text, raw.choices, raw.answer)?
            .with_explanation(raw.explanation.unwrap_or_default())
            .with_topic(raw.topic.unwrap_or_default())
            .with_value(raw.value)
            .with_difficulty(raw.difficulty)
            .with_fixed_order(raw.fixed_order))
    }
}
