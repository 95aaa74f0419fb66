//! Gathers what a reader finds, item by item, within the limits.

use super::limits::{Budget, MAX_QUESTIONS};
use super::{Format, Place, ReadError, Reading, SkipReason, Skipped};
use crate::question::tidy;
use crate::{Question, QuestionError};

/// What one item of a file comes to.
pub(super) type Outcome = Result<Question, SkipReason>;

/// A key that names none of the choices.
pub(super) const NO_SUCH_ANSWER: SkipReason = SkipReason::Invalid(QuestionError::NoSuchAnswer);

pub(super) struct Collector {
    pub reading: Reading,
    budget: Budget,
}

impl Collector {
    pub fn new(format: Format) -> Self {
        let (questions, skipped, key_options) = (Vec::new(), Vec::new(), Vec::new());
        let reading = Reading { format, title: None, questions, skipped, key_options, board: None };
        Self { reading, budget: Budget::default() }
    }

    /// How many items there are so far, playable or not.
    pub fn count(&self) -> usize {
        self.reading.questions.len() + self.reading.skipped.len()
    }

    /// Takes the first title that is offered.
    pub fn offer_title(&mut self, title: &str) {
        if self.reading.title.is_none() {
            self.reading.title = tidy(&excerpt(title, 200));
        }
    }

    /// Adds an item whose question reads `text`.
    pub fn add(&mut self, at: Place, text: &str, outcome: Outcome) -> Result<(), ReadError> {
        if self.count() == MAX_QUESTIONS {
            return Err(ReadError::TooManyQuestions);
        }
        match outcome {
            Ok(question) => {
                // Topics and borrowed choices are copied into many questions.
                let texts = question.choices().iter().map(String::as_str).chain(question.topic());
                self.budget.spend(texts.map(str::len).sum())?;
                self.reading.questions.push(question);
            }
            Err(reason) => {
                self.reading.skipped.push(Skipped { at, reason, excerpt: excerpt(text, 60) });
            }
        }
        Ok(())
    }

    /// Adds an item of a format whose places are the items' own numbers.
    pub fn add_next(&mut self, text: &str, outcome: Outcome) -> Result<(), ReadError> {
        self.add(Place::Question(self.count() + 1), text, outcome)
    }

    /// Keeps the items that came before a break in the file, and lists the break as one more.
    pub fn survive(&mut self, walked: Result<(), ReadError>) -> Result<(), ReadError> {
        match walked {
            Err(ReadError::Damaged(_)) if self.count() > 0 => {
                self.add_next("", Err(SkipReason::Malformed))
            }
            other => other,
        }
    }

    /// Changes the questions from the `first` on.
    pub fn amend(&mut self, first: usize, change: impl FnMut(Question) -> Question) {
        let changed: Vec<_> = self.reading.questions.drain(first..).map(change).collect();
        self.reading.questions.extend(changed);
    }

    /// A learning platform gives every question a weight, which says nothing if all are equal.
    pub fn drop_uniform_values(&mut self) {
        if self.reading.questions.windows(2).all(|pair| pair[0].value() == pair[1].value()) {
            self.amend(0, |question| question.with_value(None));
        }
    }
}

/// The start of a text, on one line.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = chars.by_ref().take(most).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}

/// A statement to be judged, with `labels` for true and false.
pub(super) fn true_or_false(text: &str, labels: [&str; 2], is_true: bool) -> Outcome {
    Ok(Question::new(text, labels, usize::from(!is_true))?)
}

/// The one choice that earns `full` credit. Partial credit for others is fine where only one
/// choice can be picked.
pub(super) fn by_credit(credits: &[f64], full: f64, pick_one: bool) -> Result<usize, SkipReason> {
    let earning = credits.iter().filter(|&&credit| credit > 0.0).count();
    let mut right = (0..credits.len()).filter(|&i| credits[i] > 0.0 && credits[i] >= full * 0.999);
    match (right.next(), right.next()) {
        (Some(answer), None) if pick_one || earning == 1 => Ok(answer),
        _ if earning > 1 => Err(SkipReason::SeveralRight),
        _ => Err(SkipReason::NoKey),
    }
}

/// Makes a question of choices of which some may be blank; `answer` counts the blank ones too.
pub(super) fn without_blanks(text: &str, choices: &[impl AsRef<str>], answer: usize) -> Outcome {
    let filled = |choice: &&str| !choice.trim().is_empty();
    let all = || choices.iter().map(AsRef::as_ref);
    let answer = match all().nth(answer).filter(filled) {
        Some(_) => all().take(answer).filter(filled).count(),
        None => usize::MAX,
    };
    Ok(Question::new(text, all().filter(filled), answer)?)
}
