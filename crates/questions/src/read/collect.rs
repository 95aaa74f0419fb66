//! Gathers what a reader finds, item by item, within the limits.

use super::doubt::Doubt;
use super::error::ReadError;
use super::limits::{Budget, MAX_QUESTIONS};
use super::pictures::{Origin, is_sought};
use super::report::{Format, Place, Reading, SkipReason, Skipped};
use crate::question::tidy;
use crate::words::excerpt;
use crate::{Item, Question, QuestionError};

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
        let reading = Reading {
            format,
            title: None,
            questions: Vec::new(),
            skipped: Vec::new(),
            key_options: Vec::new(),
            board: None,
            mixed_board: None,
            open_places: Vec::new(),
            origins: Vec::new(),
            has_linked_pictures: false,
            open: Vec::new(),
            unsure: None,
            pairs: None,
            tables: Vec::new(),
        };
        Self { reading, budget: Budget::default() }
    }

    /// How many items there are so far, playable or not.
    pub fn count(&self) -> usize {
        self.reading.questions.len() + self.reading.open.len() + self.reading.skipped.len()
    }

    /// Takes the first title that is offered.
    pub fn offer_title(&mut self, title: &str) {
        if self.reading.title.is_none() {
            self.reading.title = tidy(&excerpt(&title.replace(is_sought, ""), 200));
        }
    }

    /// Adds an item of either kind, whose question reads `text`.
    pub fn add(
        &mut self,
        at: Place,
        text: &str,
        outcome: Result<impl Into<Item>, SkipReason>,
    ) -> Result<(), ReadError> {
        if self.count() == MAX_QUESTIONS {
            return Err(ReadError::TooManyQuestions);
        }
        match outcome.map(Into::into) {
            Ok(item) => {
                // Topics and borrowed choices are copied into many questions.
                let texts = item.choices().iter().map(String::as_str).chain(item.topic());
                self.budget.spend(texts.map(str::len).sum())?;
                self.reading
                    .origins
                    .push(Origin { at, skipped_before: self.reading.skipped.len() });
                self.reading.push(item);
            }
            Err(reason) => self.reading.skipped.push(skipped(at, text, reason)),
        }
        Ok(())
    }

    /// Lists an item that cannot be played.
    pub fn skip(&mut self, at: Place, text: &str, reason: SkipReason) -> Result<(), ReadError> {
        self.add(at, text, Err::<Item, _>(reason))
    }

    /// Notes what had to be guessed. The first doubt is the one that is asked.
    pub fn doubt(&mut self, doubt: Doubt) {
        self.reading.unsure.get_or_insert(doubt);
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
        let open = &mut self.reading.open;
        if open.windows(2).all(|pair| pair[0].value() == pair[1].value()) {
            *open = open.drain(..).map(|question| question.with_value(None)).collect();
        }
    }
}

pub(super) fn skipped(at: Place, text: &str, reason: SkipReason) -> Skipped {
    Skipped { at, reason, excerpt: excerpt(&text.replace(is_sought, ""), 60) }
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
