//! One question that is answered aloud, checked once so that it is always playable.

use serde::{Deserialize, Serialize};

use crate::question::{QuestionError, tidy};

/// A question with an answer and no choices. All its texts are plain.
///
/// ```
/// use questions::OpenQuestion;
///
/// let question = OpenQuestion::new("Which planet is red?", " Mars ")?.with_value(200);
/// assert_eq!((question.answer(), question.value()), ("Mars", Some(200)));
/// # Ok::<(), questions::QuestionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct OpenQuestion {
    text: String,
    answer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<u8>,
}

impl OpenQuestion {
    /// Makes a question. Texts are trimmed, and a blank answer is [`QuestionError::NoAnswer`].
    pub fn new(text: impl AsRef<str>, answer: impl AsRef<str>) -> Result<Self, QuestionError> {
        let text = tidy(text.as_ref()).ok_or(QuestionError::NoText)?;
        let answer = tidy(answer.as_ref()).ok_or(QuestionError::NoAnswer)?;
        Ok(Self { text, answer, explanation: None, topic: None, value: None, difficulty: None })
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

    /// What is asked.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The right answer.
    pub fn answer(&self) -> &str {
        &self.answer
    }

    /// Why the answer is right, if the author says.
    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }

    /// The topic its author gave it.
    pub fn topic(&self) -> Option<&str> {
        self.topic.as_deref()
    }

    /// The points its author gave it.
    pub fn value(&self) -> Option<u32> {
        self.value
    }

    /// How hard its author thinks it is; higher is harder.
    pub fn difficulty(&self) -> Option<u8> {
        self.difficulty
    }
}

/// A question as stored, before it is checked.
#[derive(Deserialize)]
struct Unchecked {
    text: String,
    answer: String,
    explanation: Option<String>,
    topic: Option<String>,
    value: Option<u32>,
    difficulty: Option<u8>,
}

impl TryFrom<Unchecked> for OpenQuestion {
    type Error = QuestionError;

    fn try_from(raw: Unchecked) -> Result<Self, QuestionError> {
        Ok(Self::new(raw.text, raw.answer)?
            .with_explanation(raw.explanation.unwrap_or_default())
            .with_topic(raw.topic.unwrap_or_default())
            .with_value(raw.value)
            .with_difficulty(raw.difficulty))
    }
}
