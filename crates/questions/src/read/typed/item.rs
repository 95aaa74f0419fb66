//! One question of a typed test as it was written, and what it comes to.

use super::line::headed;
use super::marks::{Marking, Offered};
use crate::parts::is_fence;
use crate::read::collect::{NO_SUCH_ANSWER, true_or_false, without_blanks};
use crate::read::headings::Role;
use crate::read::key::{self, Keyed, split_label};
use crate::read::options::KeyStyle;
use crate::read::pictures::{PICTURE, is_sought, lack, words};
use crate::read::report::SkipReason;
use crate::read::table::{split_list, unlabelled};
use crate::words::{letter_place, loosen, true_false};
use crate::{Item as Played, OpenQuestion, Question, QuestionError};

#[derive(Default)]
pub(super) struct Item<'a> {
    pub line: usize,
    pub number: Option<usize>,
    pub stem: String,
    /// Where in the stem it starts.
    pub second_paragraph: Option<usize>,
    pub choices: Vec<Offered<'a>>,
    pub keys: Vec<&'a str>,
    /// Its key in the list at the end, or why that cannot be told.
    pub listed: Option<Result<&'a str, SkipReason>>,
    pub explanation: String,
    pub topic: &'a str,
    /// The heading that it stands under.
    pub section: &'a str,
    pub value: Option<u32>,
    pub difficulty: Option<u8>,
    /// Its first line, if that is a heading.
    pub heading: Option<&'a str>,
    /// The marks of the pictures above it.
    pub pictures: String,
    /// The lines of an open answer after its first.
    pub more_answer: String,
}

impl Item<'_> {
    /// Gives the question the pictures above it. So it does a picture beside the words of just one
    /// choice, which only floats there or follows the last.
    pub fn gather_pictures(&mut self) {
        let mut pictured = self.choices.iter_mut().filter(|choice| choice.text.contains(is_sought));
        if let (Some(only), None) = (pictured.next(), pictured.next())
            && only.text.contains(char::is_alphanumeric)
        {
            self.stem.extend(only.text.chars().filter(|&c| is_sought(c)));
            only.text.retain(|c| !is_sought(c));
        }
        if self.pictures.chars().all(|mark| lack(mark).is_none()) {
            self.stem.insert_str(0, &std::mem::take(&mut self.pictures));
        }
    }

    pub fn play(&self, style: KeyStyle, marking: Marking) -> Result<Played, SkipReason> {
        let texts =
            self.choices.iter().map(|choice| &choice.text).chain([&self.pictures, &self.stem]);
        texts.flat_map(|text| text.chars()).find_map(lack).map_or(Ok(()), Err)?;
        if self.stem.is_empty() {
            return Err(QuestionError::NoText.into());
        }
        let explanation = self.explanation.replace(PICTURE, "");
        let written = match &self.choices[..] {
            [] => self.keys.first().copied().map(Ok).or(self.listed),
            // Under "Q:", a lone "A:" is the answer.
            [only] if only.raw.trim_start().starts_with("A:") && self.keys.is_empty() => {
                Some(Ok(only.text.as_str()))
            }
            _ => {
                let (question, remark) = self.question(style, marking)?;
                let explanation = if explanation.is_empty() { remark } else { &explanation };
                return Ok(Played::Choice(question.with_explanation(explanation)));
            }
        };
        let key = written.ok_or(SkipReason::OtherKind)??;
        let chosen = self.with_headed_choices(key).or_else(|| self.with_bare_choices(key).map(Ok));
        if let Some(question) = chosen {
            let explanation = format!("{}\n{explanation}", self.more_answer);
            return Ok(Played::Choice(question?.with_explanation(explanation)));
        }
        let key = &format!("{key}{}", self.more_answer)[..];
        match key::stated_truth(key) {
            Some(is_true) => {
                let question = true_or_false(&self.stem, true_false([key].into_iter()), is_true)?;
                Ok(Played::Choice(question.with_explanation(explanation)))
            }
            None if key.contains(PICTURE) => Err(SkipReason::NeedsMedia),
            // Only the words that lead in to an answer further down.
            None if key.ends_with([':', '：']) && key.contains(char::is_alphabetic) => {
                Err(SkipReason::Malformed)
            }
            // The letter of a choice that was not found.
            None if is_lettered(key) || key::is_mark(key) && self.stem.lines().count() > 2 => {
                Err(QuestionError::TooFewChoices.into())
            }
            None => {
                Ok(Played::Open(OpenQuestion::new(&self.stem, key)?.with_explanation(explanation)))
            }
        }
    }

    /// The question if its text ends in `Options: Rome, Paris`, or in lines of `Option 1: Rome`.
    fn with_headed_choices(&self, key: &str) -> Option<Result<Question, SkipReason>> {
        let lines: Vec<&str> = self.stem.lines().map(str::trim).collect();
        let (last, list) = headed(lines.last()?)?;
        let (choices, count, counted) = if last.role == Role::Choices {
            let choices = split_list(list);
            (unlabelled(&choices, true).unwrap_or(choices), 1, None)
        } else {
            let is_numbered = last.label?.is_ascii_digit();
            let count = last.place()? + usize::from(!is_numbered);
            let choice = |(place, line): (usize, &&'_ str)| {
                let (heading, _) = headed(line)?;
                (heading.role == Role::Choice
                    && heading.place()? == place + usize::from(is_numbered))
                .then_some(())
            };
            let own = &lines[lines.len().checked_sub(count)?..];
            own.iter().enumerate().try_for_each(choice)?;
            let choices = own.iter().filter_map(|line| Some(headed(line)?.1)).collect();
            (choices, count, is_numbered.then_some(KeyStyle::Number))
        };
        if choices.len() < 2 {
            return None;
        }
        let (keyed, style) =
            (Keyed { key, choices: &choices }, counted.unwrap_or(KeyStyle::Letter));
        // A number beside choices that have none may be the answer, or count from 0 or from 1.
        let may_count = counted.is_none() && key.parse().is_ok_and(|n: usize| n <= choices.len());
        let answer = match keyed.resolve(style).or_else(|_| keyed.resolve(KeyStyle::Text)) {
            _ if may_count || keyed.rival(style).is_some() => Err(SkipReason::AmbiguousKey),
            answer => answer,
        };
        let text = lines[..lines.len() - count].join("\n");
        Some(answer.and_then(|answer| without_blanks(&text, &choices, answer)))
    }

    /// The question if its choices are lines with no label, one of which its key names.
    fn with_bare_choices(&self, key: &str) -> Option<Question> {
        let lines: Vec<&str> = self.stem.lines().map(str::trim).collect();
        let asked = lines.iter().rposition(|line| line.ends_with(['?', ':', '？']))?;
        let (text, choices) = lines.split_at(asked + 1);
        let keyed = Keyed { key, choices };
        let answer = match keyed.by_text() {
            Some(answer) => Some(answer).filter(|_| keyed.rival(KeyStyle::Letter).is_none())?,
            None => keyed.resolve(KeyStyle::Letter).ok().filter(|_| choices.len() > 2)?,
        };
        let is_code = choices.iter().any(|line| is_fence(line));
        Question::new(text.join("\n"), choices, answer).ok().filter(|_| !is_code)
    }

    /// Whether its key is a number that can only count its choices.
    pub fn is_keyed_by_number(&self) -> bool {
        let [key] = self.keys[..] else { return false };
        key.parse().is_ok_and(|number| (1..=self.choices.len()).contains(&number))
            && !self.choices.iter().any(|choice| choice.text.contains(key))
    }

    /// The question, and anything that its key says after naming the choice.
    fn question(&self, style: KeyStyle, marking: Marking) -> Result<(Question, &str), SkipReason> {
        if self.choices.len() > Question::MAX_CHOICES {
            return Err(QuestionError::TooManyChoices.into());
        }
        if self.keys.len() > self.choices.len() {
            return Err(SkipReason::SeveralRight);
        }
        let is_keyed = !self.keys.is_empty() || self.listed.is_some();
        let marking = marking.beside_keys(is_keyed || self.choices.iter().any(|c| c.is_ticked));
        // Each choice goes where its label says, so that a missing letter cannot shift the key.
        let mut choices = Vec::new();
        for choice in &self.choices {
            choices.resize(choices.len().max(choice.place + 1), "");
            if !std::mem::replace(&mut choices[choice.place], marking.words(choice)).is_empty() {
                return Err(SkipReason::Malformed);
            }
        }
        if self.choices.iter().all(|choice| choice.label.is_none()) {
            unlabel(&mut choices);
        }
        let mut answers: Vec<usize> =
            self.choices.iter().filter(|c| c.is_ticked).map(|c| c.place).collect();
        let (worded, mut remark) = (Vec::from_iter(choices.iter().copied().map(words)), "");
        let false_friend = key::false_friend(self.choices.iter().filter_map(|choice| choice.label));
        for key in self.keys.iter().copied().map(Ok).chain(self.listed) {
            let key = key?;
            if key::is_letter(key, false_friend) {
                return Err(SkipReason::AmbiguousKey);
            }
            let (answer, end) = resolve(Keyed { key, choices: &worded }, style)?;
            remark = key.get(end..).unwrap_or_default();
            answers.push(answer);
        }
        answers.dedup();
        let answer = match (&answers[..], &marking.marked(&self.choices)[..]) {
            ([], []) => return Err(SkipReason::NoKey),
            ([answer], []) | ([], [answer]) => *answer,
            ([answer], [marked]) if answer == marked => *answer,
            ([_], _) => return Err(SkipReason::AmbiguousKey),
            _ => return Err(SkipReason::SeveralRight),
        };
        Ok((without_blanks(&self.stem, &choices, answer)?, remark))
    }
}

fn is_lettered(key: &str) -> bool {
    key::is_mark(key) && key.contains(char::is_alphabetic)
}

/// Takes off the letters that boxes or bullets have as well.
fn unlabel(choices: &mut [&str]) {
    let bare = choices.iter().enumerate().map(|(place, choice)| {
        let (label, text) = split_label(choice)?;
        (letter_place(label) == Some(place) && !text.is_empty()).then_some(text)
    });
    if let Some(bare) = bare.collect::<Option<Vec<_>>>() {
        choices.copy_from_slice(&bare);
    }
}

/// The choice that a key names, and where the reason starts in `B. Because it is larger.`
fn resolve(keyed: Keyed, style: KeyStyle) -> Result<(usize, usize), SkipReason> {
    let Keyed { key, choices } = keyed;
    let is_amount = key.parse().is_ok_and(|number: usize| number > choices.len());
    let fault = match keyed.resolve(style) {
        Ok(answer) => return Ok((answer, key.len())),
        Err(_) if style == KeyStyle::Letter && is_amount => {
            return Ok((keyed.resolve(KeyStyle::Text)?, key.len()));
        }
        Err(fault) => fault,
    };
    let (label, rest) = split_label(key).filter(|_| fault == NO_SUCH_ANSWER).ok_or(fault)?;
    let answer = Keyed { key: &label.to_string(), choices }.resolve(style)?;
    // The words must not name another choice, by its label or by its text.
    let names_label =
        |word: &str| word.ends_with([')', '.']) && is_lettered(word) && word.len() <= 3;
    if rest.split(' ').any(names_label) {
        return Err(SkipReason::AmbiguousKey);
    }
    let loose = loosen(rest);
    let opens = |choice: &str| {
        let after = loose.strip_prefix(&loosen(choice)).filter(|_| !choice.is_empty());
        after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
    };
    let is_reason = opens(choices[answer])
        || rest.split(' ').count() > 3 && !choices.iter().any(|choice| opens(choice));
    if is_reason { Ok((answer, key.trim_end().len() - rest.len())) } else { Err(fault) }
}
