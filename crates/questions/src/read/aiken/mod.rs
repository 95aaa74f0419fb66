//! Reads Aiken, strict or as people type it: a question, lettered choices and an answer line.

mod line;

use std::collections::VecDeque;

use super::collect::{Collector, Outcome, true_or_false, without_blanks};
use super::headings::Role;
use super::key::{self, Keyed};
use super::{Format, KeyStyle, Place, ReadError, Reading, SkipReason, fields};
use crate::parts::is_fence;
use crate::words::true_false;
use crate::{Question, QuestionError};
use line::{Choice, Line, inline_choices, numbered, unlabelled};

/// How many lines a choice can run over.
const LOOKAHEAD: usize = 4;

/// How many questions show by their choices, lettered or else numbered, that this is Aiken.
pub(super) fn evidence(text: &str) -> usize {
    match count(text, KeyStyle::Letter) {
        0 => count(text, KeyStyle::Number),
        questions => questions,
    }
}

fn count(text: &str, style: KeyStyle) -> usize {
    const ENOUGH_LINES: usize = 2000;
    let (mut runs, mut keys, mut previous) = (0, 0, None);
    for line in text.lines().filter(|line| !line.trim().is_empty()).take(ENOUGH_LINES) {
        match Line::parse(line, style) {
            Line::Choice(choice) => {
                let second = choice.place == 1 && previous == Some(0);
                runs += usize::from(second || inline_choices(choice).len() > 1);
                previous = Some(choice.place);
            }
            Line::Field(Role::Key, _) => keys += 1,
            _ => {}
        }
    }
    // Numbered lines alone could be any list.
    if style == KeyStyle::Letter && runs > 0 { runs.max(keys) } else { keys }
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let is_b =
        |line| matches!(Line::parse(line, KeyStyle::Letter), Line::Choice(c) if c.place <= 1);
    let style = if text.lines().any(is_b) { KeyStyle::Letter } else { KeyStyle::Number };
    let mut reader =
        Reader { out: Collector::new(Format::Aiken), item: Item::default(), topic: "", style };
    let mut in_code = false;
    let mut lines = (1..).zip(text.lines()).map(|(number, raw)| {
        in_code = in_code != is_fence(raw);
        (number, raw, if in_code { Line::Text } else { Line::parse(raw, style) })
    });
    let mut ahead: VecDeque<_> = lines.by_ref().take(LOOKAHEAD).collect();
    let mut after_blank = false;
    while let Some((number, raw, line)) = ahead.pop_front() {
        ahead.extend(lines.next());
        let next = ahead.iter().map(|entry| entry.2).find(|line| !matches!(line, Line::Text));
        // "Solution: 5 g of salt…" asks a question if it opens a paragraph and choices follow.
        let opens = (after_blank || number == 1)
            && matches!(ahead.front(), Some((.., Line::Choice(choice))) if choice.place == 0);
        let line = if opens && matches!(line, Line::Field(..)) { Line::Text } else { line };
        reader.take(number, raw, line, after_blank, next)?;
        after_blank = matches!(line, Line::Blank);
    }
    reader.finish_item()?;
    Ok(reader.out.reading)
}

struct Reader<'a> {
    out: Collector,
    item: Item<'a>,
    /// A topic holds until the next one.
    topic: &'a str,
    style: KeyStyle,
}

#[derive(Default)]
struct Item<'a> {
    line: usize,
    number: Option<usize>,
    stem: String,
    choices: Vec<(Choice<'a>, String)>,
    keys: Vec<&'a str>,
    explanation: String,
    value: Option<u32>,
    difficulty: Option<u8>,
}

impl<'a> Reader<'a> {
    /// Takes one line. `next` is the first line after it that is not just text.
    fn take(
        &mut self,
        number: usize,
        raw: &'a str,
        line: Line<'a>,
        after_blank: bool,
        next: Option<Line>,
    ) -> Result<(), ReadError> {
        let next_place = match next {
            Some(Line::Choice(choice)) => Some(choice.place),
            _ => None,
        };
        let answered = !self.item.keys.is_empty();
        match line {
            Line::Blank => return Ok(()),
            // "E. coli is…" and "A. Lincoln was…" ask a question if the first choice follows.
            Line::Choice(choice) if next_place != Some(0) || self.item.expects(choice) => {
                if answered || choice.place == 0 && !self.item.choices.is_empty() {
                    self.finish_item()?;
                }
                let choices = inline_choices(choice).into_iter();
                self.item.choices.extend(choices.map(|choice| (choice, choice.text.to_owned())));
            }
            Line::Field(Role::Key, key) => {
                if answered && after_blank {
                    self.finish_item()?;
                }
                self.item.keys.push(key);
            }
            Line::Field(Role::Topic, topic)
                if next_place != Some(0) || self.item.stem.is_empty() || answered =>
            {
                if after_blank && (answered || !self.item.choices.is_empty()) {
                    self.finish_item()?;
                }
                self.topic = topic;
                return Ok(());
            }
            Line::Field(role, text)
                if answered || !self.item.choices.is_empty() || self.item.stem.is_empty() =>
            {
                if after_blank && role != Role::Explanation && next_place == Some(0) {
                    self.finish_item()?;
                }
                match role {
                    Role::Value => self.item.value = fields::value(text),
                    Role::Difficulty => self.item.difficulty = fields::difficulty(text),
                    _ => text.clone_into(&mut self.item.explanation),
                }
                return Ok(());
            }
            _ => {
                let runs_on = !after_blank && next_place != Some(0) && numbered(raw).is_none();
                match self.item.choices.last_mut() {
                    _ if runs_on && !self.item.explanation.is_empty() => {
                        self.item.explanation.extend([" ", raw.trim()]);
                    }
                    Some((_, text)) if runs_on && !answered => text.extend(["\n", raw.trim_end()]),
                    _ => self.stem_line(raw, after_blank)?,
                }
            }
        }
        if self.item.line == 0 {
            self.item.line = number;
        }
        Ok(())
    }

    fn stem_line(&mut self, raw: &str, after_blank: bool) -> Result<(), ReadError> {
        let item = &self.item;
        let number = numbered(raw);
        let is_sentence = item.stem.trim_end().ends_with(['.', '?', ':', '`', ';', '}']);
        let is_heading = !item.stem.is_empty()
            && item.number.is_none()
            && match number {
                Some(_) => {
                    !item.stem.trim_end().ends_with([':', '?']) && (after_blank || !is_sentence)
                }
                None => {
                    // "Section 2" heads the questions below, but "x = 5" belongs to one.
                    let is_plain = !is_sentence && !item.stem.contains(['=', '+', '{', '<', '^']);
                    let is_short = item.stem.len() < 40 && item.stem.split(' ').count() <= 3;
                    let is_section = is_short && item.stem.starts_with(char::is_uppercase);
                    after_blank && is_plain && (self.out.count() == 0 || is_section)
                }
            };
        let is_next = number.is_some_and(|(n, _)| item.number.is_some_and(|last| n == last + 1));
        if !item.choices.is_empty() || !item.keys.is_empty() || is_next && after_blank {
            self.finish_item()?;
        } else if is_heading {
            let heading = std::mem::take(&mut self.item).stem;
            if self.out.count() == 0 {
                self.out.offer_title(
                    heading.lines().next().unwrap_or_default().trim_matches(['#', '*']),
                );
            }
        }
        match number {
            Some((number, text)) if self.item.stem.is_empty() => {
                self.item.number = Some(number);
                self.item.stem.push_str(text);
            }
            _ if self.item.stem.is_empty() => self.item.stem.push_str(unlabelled(raw)),
            _ => self.item.stem.extend(["\n", raw.trim_end()]),
        }
        Ok(())
    }

    fn finish_item(&mut self) -> Result<(), ReadError> {
        let item = std::mem::take(&mut self.item);
        let is_rule = item.choices.is_empty() && !item.stem.contains(char::is_alphanumeric);
        if is_rule && item.keys.is_empty() {
            return Ok(());
        }
        let outcome = item.question(self.style).map(|question| {
            question
                .with_explanation(&item.explanation)
                .with_topic(self.topic)
                .with_value(item.value)
                .with_difficulty(item.difficulty)
        });
        self.out.add(Place::Line(item.line), &item.stem, outcome)
    }
}

impl Item<'_> {
    /// Whether a choice is the next of a list that has begun.
    fn expects(&self, choice: Choice) -> bool {
        let last = self.choices.last().filter(|_| self.keys.is_empty());
        last.is_some_and(|(last, _)| last.place + 1 == choice.place)
    }

    fn question(&self, style: KeyStyle) -> Outcome {
        if self.stem.is_empty() {
            return Err(QuestionError::NoText.into());
        }
        if self.choices.is_empty() {
            let key = self.keys.first().ok_or(SkipReason::OtherKind)?;
            return match key::verdict(key) {
                Some(is_true) => true_or_false(&self.stem, true_false([*key].into_iter()), is_true),
                None if key::is_mark(key) => Err(QuestionError::TooFewChoices.into()),
                None => Err(SkipReason::WrittenAnswer),
            };
        }
        if self.choices.len() > Question::MAX_CHOICES {
            return Err(QuestionError::TooManyChoices.into());
        }
        if self.keys.len() > self.choices.len() {
            return Err(SkipReason::SeveralRight);
        }
        // Each choice goes where its label says, so that a missing letter cannot shift the key.
        let mut choices = Vec::new();
        for (choice, text) in &self.choices {
            choices.resize(choices.len().max(choice.place + 1), "");
            if !std::mem::replace(&mut choices[choice.place], text.trim()).is_empty() {
                return Err(SkipReason::Malformed);
            }
        }
        let labels = || self.choices.iter().map(|(choice, _)| choice);
        let mut answers: Vec<usize> = labels().filter(|c| c.starred).map(|c| c.place).collect();
        let false_friend = key::false_friend(labels().map(|choice| choice.label));
        for &key in &self.keys {
            if key::is_letter(key, false_friend) {
                return Err(SkipReason::AmbiguousKey);
            }
            let keyed = Keyed { key, choices: &choices };
            let could_be_place = key.parse().is_ok_and(|n: usize| n <= choices.len());
            answers.push(match keyed.resolve(style) {
                Err(_)
                    if style == KeyStyle::Letter
                        && !could_be_place
                        && key.parse::<usize>().is_ok() =>
                {
                    keyed.resolve(KeyStyle::Text)?
                }
                answer => answer?,
            });
        }
        answers.dedup();
        match answers[..] {
            [] => Err(SkipReason::NoKey),
            [answer] => without_blanks(&self.stem, &choices, answer),
            _ => Err(SkipReason::SeveralRight),
        }
    }
}
