//! Splits a typed test into its questions, and leaves out the titles and notes between them.

use std::collections::VecDeque;
use std::mem::take;

use super::item::Item;
use super::key_list::{self, KeyList};
use super::line::{
    Choice, Line, bulleted, has_lone_keys, inline_choices, is_lone_key, is_text2qti_aside,
    numbered, unlabelled,
};
use super::marks::{self, Offered};
use crate::Question;
use crate::parts::{FENCE, is_fence};
use crate::read::document::{Document, HEADING, STARRED};
use crate::read::error::ReadError;
use crate::read::headings::Role;
use crate::read::limits::MAX_QUESTIONS;
use crate::read::options::KeyStyle;
use crate::read::pictures::is_mark;
use crate::read::{fields, key};

/// How many lines a choice can run over.
const LOOKAHEAD: usize = 4;

#[derive(Default)]
pub(super) struct Test<'a> {
    pub title: String,
    pub items: Vec<Item<'a>>,
}

pub(super) fn items<'a>(
    document: &'a Document<'a>,
    lists: &[KeyList],
    style: KeyStyle,
) -> Result<Test<'a>, ReadError> {
    let (mut in_code, mut was_blank) = (false, false);
    let is_text2qti = document.text().trim_start().starts_with("Quiz title:");
    let (has_lone_keys, mut above) = (has_lone_keys(document.text()), "");
    let lines = (1..).zip(document.text().lines()).map(|(number, raw)| {
        let (was_in_code, above) = (in_code, std::mem::replace(&mut above, raw));
        in_code = in_code != is_fence(raw);
        let line = match in_code || was_in_code {
            _ if key_list::covers(lists, number) => Line::Blank,
            true => Line::Code,
            false if is_text2qti && is_text2qti_aside(raw) => Line::Blank,
            false if has_lone_keys && is_lone_key(above, raw) => Line::Field(Role::Key, raw.trim()),
            false => Line::parse(raw, style),
        };
        (number, raw, line)
    });
    let mut lines = lines.filter(|(.., line)| {
        let is_blank = matches!(line, Line::Blank);
        !(std::mem::replace(&mut was_blank, is_blank) && is_blank)
    });
    let mut splitter = Splitter {
        document,
        style,
        has_key_list: !lists.is_empty(),
        test: Test::default(),
        item: Item::default(),
        state: State::default(),
        topic: "",
        section: "",
        is_tight: false,
        after_rule: false,
    };
    let mut ahead: VecDeque<_> = lines.by_ref().take(LOOKAHEAD).collect();
    let mut after_blank = false;
    while let Some((number, raw, line)) = ahead.pop_front() {
        ahead.extend(lines.next());
        let place = |line: Option<Line>| Some(line?.choice()?.place);
        let next =
            ahead.iter().map(|entry| entry.2).find(|l| !matches!(l, Line::Text | Line::Code));
        let then = ahead.iter().find(|entry| !matches!(entry.2, Line::Blank));
        let around = Around {
            after_blank,
            next: place(next),
            then: place(then.map(|entry| entry.2)),
            then_unlabelled: then.is_some_and(|&(_, raw, line)| {
                matches!(line, Line::Box { .. }) || bulleted(raw).is_some()
            }),
            before_key: matches!(next, Some(Line::Field(Role::Key, _))),
            then_number: then.and_then(|entry| numbered(entry.1)).map(|(number, _)| number),
        };
        // "Solution: 5 g of salt…" asks a question if it opens a paragraph and choices follow.
        let opens = (after_blank || number == 1) && place(ahead.front().map(|e| e.2)) == Some(0);
        let is_asked = opens && matches!(line, Line::Field(_, text) if !text.is_empty());
        splitter.take(number, raw, if is_asked { Line::Text } else { line }, around)?;
        after_blank = matches!(line, Line::Blank);
    }
    if splitter.is_note() && (splitter.state.follows_key || document.is_styled()) {
        splitter.set_aside();
    }
    let last_note = splitter.is_note().then(|| splitter.item.stem.clone());
    splitter.finish_item()?;
    let mut test = splitter.test;
    if let Some(note) = last_note {
        return_feedback(&mut test.items, &note);
    }
    Ok(test)
}

/// A paragraph between two questions is the feedback of the one above, and no lead-in to the one
/// below, if the first question has none before it and the last has one after it.
fn return_feedback(items: &mut Vec<Item>, last_note: &str) {
    let [first, others @ .., last] = &items[..] else { return };
    let led = others.iter().filter(|item| item.second_paragraph.is_some()).count();
    if first.second_paragraph.is_some() || last.stem != last_note || led * 2 <= others.len() {
        return;
    }
    let mut feedback = items.pop().map(|last| last.stem).unwrap_or_default();
    for item in items.iter_mut().rev() {
        item.explanation.extend(["\n", &feedback]);
        feedback = item.stem.drain(..item.second_paragraph.unwrap_or(0)).collect();
    }
}

/// What is around a line.
#[derive(Clone, Copy)]
struct Around {
    after_blank: bool,
    /// The place of the choice that follows in the same paragraph, after any more text.
    next: Option<usize>,
    /// The place of the choice that is the very next thing.
    then: Option<usize>,
    /// Whether the very next thing has a box or a bullet.
    then_unlabelled: bool,
    /// Whether a key follows in the same paragraph, after any more text.
    before_key: bool,
    /// The number that the very next thing starts with.
    then_number: Option<usize>,
}

/// What is known of the item that is being read.
#[derive(Default)]
struct State {
    /// It starts on the line after another's key, so it may be that one's feedback.
    follows_key: bool,
    /// It has an "Answer:" with nothing after it yet.
    awaits_key: bool,
    /// Its key stands on a line under that.
    key_is_below: bool,
    /// How far a numbered list inside its text has counted.
    listed: usize,
}

struct Splitter<'a> {
    document: &'a Document<'a>,
    style: KeyStyle,
    has_key_list: bool,
    test: Test<'a>,
    item: Item<'a>,
    state: State,
    /// A topic holds until the next one, and so does a section.
    topic: &'a str,
    section: &'a str,
    /// Whether a question has started right under a key, where feedback would be.
    is_tight: bool,
    after_rule: bool,
}

impl<'a> Splitter<'a> {
    fn take(
        &mut self,
        number: usize,
        raw: &'a str,
        line: Line<'a>,
        around: Around,
    ) -> Result<(), ReadError> {
        let Around { after_blank, next, .. } = around;
        let answered = !self.item.keys.is_empty();
        let has_choices = !self.item.choices.is_empty();
        if !matches!(line, Line::Blank)
            && take(&mut self.state.awaits_key)
            && self.is_key(raw, line, around)
        {
            self.item.keys.push(raw.trim());
            self.state.key_is_below = true;
            return Ok(());
        }
        match line {
            Line::Blank => return Ok(()),
            // In a question's own text, a rule is part of a table or a sum.
            Line::Rule
                if self.is_note()
                    && !after_blank
                    && self.item.stem.contains('\n')
                    && !self.state.follows_key =>
            {
                self.text(raw, false, around)?;
            }
            Line::Rule => {
                self.after_rule = true;
                return Ok(());
            }
            Line::Choice(choice) if self.is_offered(choice, raw, around) => {
                self.fold_bullets();
                if answered || choice.place == 0 && !self.item.choices.is_empty() {
                    self.finish_item()?;
                }
                for choice in inline_choices(choice) {
                    let mut offered = self.offered(raw, choice.text, choice.starred);
                    offered.looks[1] = self.document.look(choice.mark);
                    self.offer(Offered {
                        label: Some(choice.label),
                        place: choice.place,
                        ..offered
                    });
                }
            }
            Line::Box { is_ticked, text } => {
                self.fold_bullets();
                self.offer(self.offered(raw, text, is_ticked));
            }
            Line::Field(Role::Key, "") => self.state.awaits_key = !answered,
            Line::Field(Role::Choices, _) => {}
            Line::Field(Role::Key, key) => {
                if answered && after_blank && !self.document.is_styled() {
                    self.finish_item()?;
                }
                self.item.keys.push(key);
            }
            Line::Field(Role::Topic, topic)
                if next != Some(0) || self.item.stem.is_empty() || answered =>
            {
                if (after_blank || next == Some(0)) && (answered || has_choices) {
                    self.finish_item()?;
                }
                self.topic = topic;
                return Ok(());
            }
            Line::Field(role, text) if answered || has_choices || self.item.stem.is_empty() => {
                if after_blank && role != Role::Explanation && next == Some(0) {
                    self.finish_item()?;
                }
                match role {
                    Role::Value => self.item.value = fields::value(text),
                    Role::Difficulty => self.item.difficulty = fields::difficulty(text),
                    _ => text.clone_into(&mut self.item.explanation),
                }
                return Ok(());
            }
            _ => self.text(raw, matches!(line, Line::Code), around)?,
        }
        self.after_rule = false;
        if self.item.line == 0 {
            self.item.line = number;
        }
        Ok(())
    }

    /// Whether the line under a bare "Answer:" is that answer, and not the next question.
    fn is_key(&self, raw: &str, line: Line, around: Around) -> bool {
        let is_open = self.item.choices.is_empty();
        match line {
            Line::Choice(choice) => {
                !is_open && around.then != Some(choice.place + 1) && around.then != Some(0)
            }
            Line::Text if key::is_mark(raw) => true,
            Line::Text => {
                let is_next = numbered(raw).is_some()
                    || around.next == Some(0)
                    || raw.trim_end().ends_with('?');
                let is_ticked = self.item.choices.iter().any(|choice| choice.is_ticked);
                !is_next && !is_ticked && (!around.after_blank || self.document.is_styled())
            }
            _ => false,
        }
    }

    /// Whether a line with a label is a choice. "E. coli is…" and "2. Why…" ask a question if the
    /// first choice follows, and "I. …" starts a list of statements.
    fn is_offered(&self, choice: Choice, raw: &str, around: Around) -> bool {
        let last =
            self.item.choices.last().filter(|last| self.item.keys.is_empty() && !last.is_bullet);
        let is_expected = last.is_some_and(|last| last.place + 1 == choice.place);
        if self.style == KeyStyle::Number {
            // Numbered questions are told from their choices by the sign after the number.
            let sign = |line: &str| line.chars().find(|c| ".):".contains(*c));
            let is_alike = last.is_none_or(|last| sign(last.raw) == sign(raw));
            let is_heading = self.document.look(raw) & HEADING != 0;
            let asks = around.then == Some(0) || around.next == Some(0) && !is_expected;
            return !is_heading && !asks && (choice.place == 0 || last.is_some() && is_alike);
        }
        is_expected
            || around.next != Some(0) && (last.is_some() || choice.place < Question::MAX_CHOICES)
    }

    fn offered(&self, raw: &'a str, text: &'a str, is_ticked: bool) -> Offered<'a> {
        let unticked = marks::unticked(text);
        let star = if marks::unstarred(text).is_some() { STARRED } else { 0 };
        Offered {
            raw,
            label: None,
            is_bullet: false,
            place: self.item.choices.len(),
            text: unticked.unwrap_or_else(|| marks::uncrossed(text)).to_owned(),
            is_ticked: is_ticked || unticked.is_some(),
            looks: [self.document.look(unticked.unwrap_or(text)) | star, 0],
        }
    }

    fn offer(&mut self, choice: Offered<'a>) {
        self.is_tight |= self.state.follows_key;
        // Too many are refused however many they are.
        if self.item.choices.len() < 4 * Question::MAX_CHOICES {
            self.item.choices.push(choice);
        }
    }

    /// Bullets that turn out not to be the choices go back into the question.
    fn fold_bullets(&mut self) {
        if self.item.keys.is_empty() && self.item.choices.iter().all(|choice| choice.is_bullet) {
            for bullet in self.item.choices.drain(..) {
                self.item.stem.extend(["\n", bullet.raw.trim_end()]);
            }
        }
    }

    /// Takes a line that is no choice and no field.
    fn text(&mut self, raw: &'a str, is_code: bool, around: Around) -> Result<(), ReadError> {
        let item = &self.item;
        let answered = !item.keys.is_empty();
        let are_bullets = item.choices.iter().all(|choice| choice.is_bullet);
        let is_heading = !is_code && self.document.look(raw) & HEADING != 0;
        // A list of questions, each with its boxes in a list of its own.
        let is_next_bullet = !are_bullets
            && item.choices.iter().all(|choice| choice.label.is_none())
            && around.then_unlabelled
            && (bulleted(raw).is_some() || raw.trim_end().ends_with('?'));
        let starts = is_heading
            || self.after_rule
            || !is_code && (is_next_bullet || numbered(raw).is_some());
        if let Some((bullet, text)) = bulleted(raw).filter(|_| !is_code && !answered && are_bullets)
            && !item.stem.is_empty()
        {
            let mut offered = self.offered(raw, text, false);
            offered.looks[1] = if bullet == '+' { STARRED } else { 0 };
            self.item.choices.push(Offered { is_bullet: true, ..offered });
            if self.item.choices.len() > 2 * Question::MAX_CHOICES {
                self.fold_bullets();
            }
            return Ok(());
        }
        let is_marked =
            || marks::apart(&item.choices) != [0, 0] || item.choices.iter().any(|c| c.is_ticked);
        if are_bullets && !starts && !is_marked() {
            self.fold_bullets();
        }
        let asks = around.next == Some(0) || around.then == Some(0);
        let runs_on = !around.after_blank && !asks && !starts;
        if runs_on && self.goes_on_answering(raw, around) {
            self.item.more_answer.extend(["\n", raw.trim_end()]);
            return Ok(());
        }
        let has_code = is_code && self.document.is_styled();
        match self.item.choices.last_mut() {
            _ if runs_on && !self.item.explanation.is_empty() => {
                self.item.explanation.extend([if is_code { "\n" } else { " " }, raw.trim()]);
            }
            Some(last) if (runs_on || has_code) && !answered => {
                last.text.extend(["\n", raw.trim_end()]);
            }
            _ => self.stem_line(raw, is_code, is_heading, around)?,
        }
        Ok(())
    }

    /// Whether a line under an open question's answer is more of it. A new sentence explains it.
    fn goes_on_answering(&self, raw: &str, around: Around) -> bool {
        let Item { keys, choices, explanation, number, more_answer, .. } = &self.item;
        let ([key], [], "") = (&keys[..], &choices[..], explanation.as_str()) else { return false };
        let line = raw.trim();
        let may_ask = line.ends_with('?') || around.before_key && number.is_none();
        let is_unfinished = key.ends_with([',', ';', ':'])
            || line.starts_with(char::is_lowercase)
            || bulleted(line).is_some();
        let is_short = key::is_mark(key) || key::stated_truth(key).is_some();
        !may_ask
            && !is_short
            && (is_unfinished || self.state.key_is_below || !more_answer.is_empty())
    }

    /// Whether what has been read since the last question is only text without a number.
    fn is_note(&self) -> bool {
        let item = &self.item;
        !item.stem.is_empty()
            && item.number.is_none()
            && item.choices.is_empty()
            && item.keys.is_empty()
    }

    /// Whether that text is done with, and not the start of the question that `number` or a
    /// further line goes on with.
    fn note_ends(&self, number: Option<usize>, is_heading: bool, around: Around) -> bool {
        let stem = self.item.stem.trim_end();
        let is_sentence = stem.ends_with(['.', '?', ':', '`', ';', '}']);
        let leads_in = stem.ends_with([':', '?']);
        let previous = self.test.items.last();
        match number {
            _ if is_heading || self.after_rule => true,
            Some(number)
                if previous.and_then(|item| item.number) == number.checked_sub(1) && number > 1 =>
            {
                true
            }
            Some(number) if number == self.state.listed + 1 && number > 1 => false,
            // One line is no list.
            Some(1) if around.then == Some(0) || around.then_unlabelled => true,
            Some(1)
                if around.then_number == Some(2)
                    && is_sentence
                    && previous.is_some()
                    && !self.has_key_list =>
            {
                false
            }
            Some(_) => !leads_in && (around.after_blank || !is_sentence || self.state.follows_key),
            None if self.item.heading.is_some() => is_caption(stem),
            None if self.state.follows_key && !self.is_tight && !leads_in => around.after_blank,
            None => {
                // "Section 2" heads the questions below, but "x = 5" belongs to one.
                let is_plain = !is_sentence && !stem.contains(['=', '+', '{', '<', '^']);
                let is_short = stem.len() < 40 && stem.split(' ').count() <= 3;
                let is_section = is_short && stem.starts_with(char::is_uppercase);
                around.after_blank && is_plain && (previous.is_none() || is_section)
            }
        }
    }

    fn stem_line(
        &mut self,
        raw: &'a str,
        is_code: bool,
        is_heading: bool,
        around: Around,
    ) -> Result<(), ReadError> {
        let split = numbered(raw).filter(|_| !is_code);
        let number = split.map(|(number, _)| number);
        let item = &self.item;
        let is_listed = number == Some(self.state.listed + 1) && !is_heading;
        let is_apart = around.after_blank || self.has_key_list || self.document.is_styled();
        let is_next = match (item.number, number) {
            (Some(_), _) if is_heading => true,
            (Some(_), Some(1)) => {
                around.then == Some(0) && !self.state.follows_key || self.after_rule
            }
            (Some(last), Some(number)) => {
                number == last + 1 && is_apart && !is_listed && item.heading.is_none()
            }
            _ => false,
        };
        if !item.choices.is_empty() || !item.keys.is_empty() || is_next {
            let follows_key = !item.keys.is_empty() && !around.after_blank && !self.after_rule;
            self.finish_item()?;
            self.state.follows_key = follows_key;
        } else if !is_code && self.is_note() && self.note_ends(number, is_heading, around) {
            self.set_aside();
        }
        if self.item.stem.is_empty() {
            let bare =
                bulleted(raw).filter(|_| around.then_unlabelled).map_or(raw, |split| split.1);
            let text = split.map_or_else(|| unlabelled(bare), |(_, text)| text);
            self.item.stem.push_str(text);
            self.item.number = number.or(self.item.number);
            self.item.heading = is_heading.then_some(text).or(self.item.heading);
        } else {
            self.state.listed += usize::from(is_listed);
            if around.after_blank && self.item.number.is_none() {
                self.item.second_paragraph.get_or_insert(self.item.stem.len());
            }
            self.item.stem.extend(["\n", raw.trim_end()]);
        }
        Ok(())
    }

    /// Takes the item for a title, a section's heading, feedback or a note.
    fn set_aside(&mut self) {
        let (note, state) = (take(&mut self.item), take(&mut self.state));
        let heading = note.heading.filter(|heading| is_caption(heading));
        self.section = heading.unwrap_or(self.section);
        match self.test.items.last_mut() {
            None if self.test.title.is_empty() => {
                let lines = note
                    .stem
                    .lines()
                    .map(|line| line.trim_matches(|c| "#* ".contains(c) || is_mark(c)));
                let mut lines = lines.filter(|line| !line.is_empty() && !line.contains("___"));
                self.test.title.extend(lines.next().filter(|line| !line.ends_with(':')));
            }
            None => {}
            Some(previous)
                if note.heading.is_none()
                    && (previous.heading.is_some()
                        || self.after_rule
                        || state.follows_key && !note.stem.contains(is_mark)) =>
            {
                previous.explanation.extend(["\n", &note.stem]);
                note.choices.iter().for_each(|c| previous.explanation.extend(["\n", c.raw]));
            }
            // A picture above a question is what the question is about.
            Some(_) => {
                self.item.pictures = note.pictures;
                self.item.pictures.extend(note.stem.chars().filter(|&c| is_mark(c)));
            }
        }
    }

    fn finish_item(&mut self) -> Result<(), ReadError> {
        let item = &self.item;
        let is_bare = item.keys.is_empty()
            && item.choices.iter().all(|c| c.is_bullet && !c.is_ticked)
            && marks::apart(&item.choices) == [0, 0];
        let previous = self.test.items.last();
        // Where each question starts with a heading, all up to the next one belongs to it.
        let is_remark = item.heading.is_none()
            && previous.is_some_and(|p| p.heading.is_some() && p.number.is_some());
        let is_title = item.heading.is_some_and(|h| h == item.stem && is_caption(h))
            && item.choices.is_empty()
            && !self.has_key_list;
        if is_bare && (is_remark || is_title) && !item.stem.is_empty() {
            self.set_aside();
            return Ok(());
        }
        let mut item = take(&mut self.item);
        self.state = State::default();
        if item.choices.is_empty()
            && item.keys.is_empty()
            && !item.stem.contains(char::is_alphanumeric)
        {
            return Ok(());
        }
        if self.test.items.len() == MAX_QUESTIONS {
            return Err(ReadError::TooManyQuestions);
        }
        // Code under the last choice alone explains the question.
        if let [others @ .., last] = &mut item.choices[..]
            && let Some(fence) = last.text.find(&format!("\n{FENCE}")).filter(|&at| at > 2)
            && self.document.is_styled()
            && others.iter().all(|choice| !choice.text.contains(FENCE))
        {
            last.text.truncate(fence);
        }
        self.test.items.push(Item { topic: self.topic, section: self.section, ..item });
        Ok(())
    }
}

/// Whether a heading names something, and does not ask it.
fn is_caption(heading: &str) -> bool {
    heading.len() <= 120
        && !heading.ends_with([':', '.'])
        && !heading.contains(['?', '_', '…', '\n'])
}
