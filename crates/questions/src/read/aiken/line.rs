//! Tells what one line of an Aiken file is, without looking at its neighbours.

use crate::Question;
use crate::read::KeyStyle;
use crate::read::headings::{Heading, Role};
use crate::read::key::{self, split_label};
use crate::words::letter_place;

#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Blank,
    Text,
    Choice(Choice<'a>),
    /// `Answer: B`, `Explanation: …` and the like.
    Field(Role, &'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub label: char,
    pub place: usize,
    pub starred: bool,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str, style: KeyStyle) -> Self {
        let line = line.trim();
        if line.is_empty() {
            return Self::Blank;
        }
        let (starred, rest) = match line.strip_prefix('*') {
            Some(rest) => (!rest.starts_with(' '), rest.trim_start()),
            None => (false, line.trim_start_matches(['-', '•', ' '])),
        };
        if let Some((label, text)) = split_label(rest) {
            let place = match style {
                KeyStyle::Letter => letter_place(label),
                _ => label.to_digit(10).and_then(|digit| (digit as usize).checked_sub(1)),
            };
            if let Some(place) = place {
                return Self::Choice(Choice { label, place, starred, text });
            }
        }
        Self::field(line).unwrap_or(Self::Text)
    }

    fn field(line: &'a str) -> Option<Self> {
        const LONGEST_NAME: usize = 50;
        let unpunctuated =
            || line.rsplit_once(' ').filter(|(_, last)| last.len() <= 2 && key::is_mark(last));
        let (name, value) = line.split_once([':', '=', '：']).or_else(unpunctuated)?;
        let heading = (name.len() <= LONGEST_NAME).then(|| Heading::parse(name))??;
        let role = match heading.role {
            _ if !heading.exact || heading.label.is_some() => return None,
            Role::Key | Role::Answer => Role::Key,
            // "Section 2" is a heading, not a topic named 2.
            _ if line[name.len()..].starts_with(' ') => return None,
            role @ (Role::Explanation | Role::Topic | Role::Value | Role::Difficulty) => role,
            _ => return None,
        };
        // The stars are Markdown's bold.
        let value =
            if name.starts_with("**") { value.trim_matches(['*', ' ']) } else { value.trim() };
        Some(Self::Field(role, value))
    }
}

/// Splits `a) red  b) green  c) blue`, typed on one line.
pub(super) fn inline_choices(first: Choice<'_>) -> Vec<Choice<'_>> {
    let mut choices = Vec::new();
    let mut current = first;
    while let Some(label) =
        (current.label..).nth(1).filter(|_| choices.len() < Question::MAX_CHOICES)
    {
        let marks = [
            format!(" {label}) "),
            format!("\t{label}) "),
            format!(" ({label}) "),
            format!("  {label}. "),
            format!("\t{label}. "),
        ];
        let Some((text, rest)) = marks.iter().find_map(|mark| current.text.split_once(mark)) else {
            break;
        };
        // The "b)" of "f(a, b) = 0" and of "both a) and b) are" starts no choice.
        let inside_brackets = text.matches('(').count() != text.matches(')').count();
        if inside_brackets || text.ends_with(" and") || text.ends_with(" or") {
            break;
        }
        choices.push(Choice { text: text.trim(), ..current });
        current = Choice { label, place: current.place + 1, starred: false, text: rest.trim() };
    }
    choices.push(current);
    choices
}

/// Splits `3. Why…`, `3) Why…`, `Q3: Why…` and `Question 3` into the number and the rest.
pub(super) fn numbered(line: &str) -> Option<(usize, &str)> {
    let line = line.trim();
    let line = line.strip_prefix("**").and_then(|l| l.strip_suffix("**")).unwrap_or(line);
    let (word, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let named = !word.is_empty();
    if named && !is_question_word(word) {
        return None;
    }
    let (digits, rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let text = match rest.strip_prefix(['.', ')', ':']) {
        Some(text) if text.starts_with(|c: char| c.is_ascii_digit()) => return None,
        Some(text) => text.strip_prefix([')', '-']).unwrap_or(text),
        None if named => rest.trim_start_matches([' ', '-', '–']),
        None => return None,
    };
    (digits.len() <= 5).then_some((digits.parse().ok()?, text.trim()))
}

/// A line without the `Question:` or `Q:` before it.
pub(super) fn unlabelled(line: &str) -> &str {
    line.split_once(':')
        .filter(|(word, _)| is_question_word(word))
        .map_or(line, |split| split.1)
        .trim()
}

fn is_question_word(word: &str) -> bool {
    let word = word.trim_matches([' ', '#', '№', '.']);
    !word.contains(' ') && Heading::parse(word).is_some_and(|h| h.exact && h.role == Role::Question)
}
