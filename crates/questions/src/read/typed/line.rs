//! Tells what one line of a typed test is, without looking at its neighbours.

use crate::Question;
use crate::read::headings::{Heading, Role};
use crate::read::key::{self, split_label};
use crate::read::options::KeyStyle;
use crate::words::{letter_place, only_char};

#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Blank,
    Text,
    /// A fence, or a line between two.
    Code,
    /// A row of dashes or the like.
    Rule,
    Choice(Choice<'a>),
    /// A choice with a box to tick, and no label.
    Box {
        is_ticked: bool,
        text: &'a str,
    },
    /// `Answer: B`, `Explanation: …` and the like.
    Field(Role, &'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub label: char,
    /// The label as it is written.
    pub mark: &'a str,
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
        if line.len() >= 3
            && ['-', '=', '*', '—', '─'].iter().any(|&c| line.chars().all(|other| other == c))
        {
            return Self::Rule;
        }
        if let Some(boxed) = Self::boxed(line) {
            return boxed;
        }
        let (starred, rest) = match line.strip_prefix(['*', '+', '✓', '✔', '✅']) {
            Some(rest) => (!line.starts_with("* ") && !line.starts_with("+ "), rest.trim_start()),
            None => (false, line.trim_start_matches(['-', '•', ' '])),
        };
        if let Some((label, text)) = split_label(rest) {
            let place = match style {
                KeyStyle::Letter => letter_place(label),
                _ => label.to_digit(10).and_then(|digit| (digit as usize).checked_sub(1)),
            };
            if let Some(place) = place {
                let mark = rest[..rest.len() - text.len()].trim_end();
                return Self::Choice(Choice { label, mark, place, starred, text });
            }
        }
        Self::field(line.trim_start_matches(['-', '•', '✅', '👉', '➡', '→', '\u{fe0f}', ' ']))
            .unwrap_or(Self::Text)
    }

    pub fn choice(self) -> Option<Choice<'a>> {
        if let Self::Choice(choice) = self { Some(choice) } else { None }
    }

    /// Reads `- [x] Paris`, `1. [ ] Rome`, `(*) Paris` and `☐ Rome`.
    fn boxed(line: &'a str) -> Option<Self> {
        const TICKED: [&str; 9] = ["[x]", "[X]", "[х]", "[*]", "(x)", "(X)", "(*)", "☒", "☑"];
        const EMPTY: [&str; 3] = ["[ ]", "( )", "☐"];
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || "-+*•.) ".contains(c));
        let after = |boxes: &[&str]| boxes.iter().find_map(|mark| rest.strip_prefix(mark));
        // Without a bullet, `[]` starts a line of code.
        let narrow = || after(&["[]"]).filter(|_| line.starts_with("- "));
        let (is_ticked, text) = match after(&TICKED) {
            Some(text) => (true, text),
            None => (false, after(&EMPTY).or_else(narrow)?),
        };
        let is_set_off =
            text.is_empty() || text.starts_with(char::is_whitespace) || !rest.starts_with('(');
        is_set_off.then_some(Self::Box { is_ticked, text: text.trim() })
    }

    fn field(line: &'a str) -> Option<Self> {
        const LONGEST_NAME: usize = 50;
        let unpunctuated =
            || line.rsplit_once(' ').filter(|(_, last)| last.len() <= 2 && key::is_mark(last));
        // `Ans. (b)`, but not the feedback `Correct. Well done.`
        let abbreviated = || {
            let is_answer = |name: &str| name.eq_ignore_ascii_case("ans");
            line.split_once(['.', ')']).filter(|(name, _)| is_answer(name))
        };
        let bracketed = line.strip_prefix('【').and_then(|rest| rest.split_once('】'));
        let line = line.trim_start_matches('【');
        let (name, value) = bracketed
            .or_else(|| line.split_once([':', '=', '：']))
            .or_else(abbreviated)
            .or_else(unpunctuated)?;
        let heading = (name.len() <= LONGEST_NAME).then(|| Heading::parse(name))??;
        let role = match heading.role {
            _ if !heading.exact || heading.label.is_some() => return None,
            Role::Key | Role::Answer => Role::Key,
            Role::Choices if value.trim().is_empty() => Role::Choices,
            // "Section 2" is a heading, not a topic named 2.
            _ if line[name.len()..].starts_with(' ') => return None,
            role @ (Role::Explanation | Role::Topic | Role::Value | Role::Difficulty) => role,
            _ => return None,
        };
        // The stars are Markdown's bold.
        let value =
            if name.starts_with("**") { value.trim_matches(['*', ' ']) } else { value.trim() };
        // ExamView adds the points to the key, and a pupil's copy has a line to write on.
        let value = value.split_once("PTS:").map_or(value, |(key, _)| key.trim_end());
        Some(Self::Field(role, if value.chars().all(|c| c == '_') { "" } else { value }))
    }
}

/// Splits `a) red  b) green  c) blue`, typed on one line.
pub(super) fn inline_choices(first: Choice<'_>) -> Vec<Choice<'_>> {
    let mut choices = Vec::new();
    let mut current = first;
    while let Some(label) =
        (current.label..).nth(1).filter(|_| choices.len() < Question::MAX_CHOICES)
    {
        let Some((text, mark, rest)) = split_before(current.text, label, choices.is_empty()) else {
            break;
        };
        // The "b)" of "f(a, b) = 0" and of "both a) and b) are" starts no choice.
        let inside_brackets = text.matches('(').count() != text.matches(')').count();
        if inside_brackets || text.ends_with(" and") || text.ends_with(" or") {
            break;
        }
        choices.push(Choice { text: text.trim(), ..current });
        let (place, starred) = (current.place + 1, mark.starts_with('*'));
        current = Choice { label, mark, place, starred, text: rest.trim() };
    }
    choices.push(current);
    choices
}

/// The text before the choice with `label`, that choice's mark, and the text after it.
fn split_before(text: &str, label: char, is_second: bool) -> Option<(&str, &str, &str)> {
    // After one space, `B.` may be an initial, unless a `C.` follows.
    let has_third = (label..).nth(1).is_some_and(|third| text.contains(&format!(" {third}. ")));
    text.match_indices(label).find_map(|(at, _)| {
        let rest = &text[at + label.len_utf8()..];
        let after = rest.strip_prefix([')', '.']).filter(|after| after.starts_with([' ', '\t']))?;
        let before = text[..at].strip_suffix(['(', '*']).unwrap_or(&text[..at]);
        let is_wide = before.ends_with("  ") || before.ends_with('\t');
        let is_clear = rest.starts_with(')') || label.is_alphabetic() && (has_third || !is_second);
        let mark = &text[before.len()..text.len() - after.len()];
        (is_wide || before.ends_with(' ') && is_clear).then_some((before.trim_end(), mark, after))
    })
}

/// Whether a line is just a letter, right under a choice that could be the last.
pub(super) fn is_lone_key(above: &str, line: &str) -> bool {
    only_char(line.trim()).and_then(letter_place).is_some_and(|place| {
        Line::parse(above, KeyStyle::Letter).choice().is_some_and(|last| last.place >= place.max(1))
    })
}

/// Whether most questions have such a letter, and so are keyed by it.
pub(super) fn has_lone_keys(text: &str) -> bool {
    let lines = || text.lines().take(super::ENOUGH_LINES);
    let keys =
        lines().zip(lines().skip(1)).filter(|&(above, line)| is_lone_key(above, line)).count();
    let choices = lines().filter_map(|line| Line::parse(line, KeyStyle::Letter).choice());
    keys > 1 && keys * 2 > choices.filter(|choice| choice.place == 0).count()
}

/// Whether a line is text2qti's feedback, which would give the answer away, or a question's name.
pub(super) fn is_text2qti_aside(line: &str) -> bool {
    ["... ", "+  ", "-  ", "Title:"].iter().any(|start| line.starts_with(start))
}

/// Splits `Option B: Paris` and `Options: Rome, Paris` into the heading and the rest.
pub(super) fn headed(line: &str) -> Option<(Heading, &str)> {
    let (name, rest) = line.split_once(':')?;
    Some((Heading::parse(name).filter(|heading| heading.exact)?, rest.trim()))
}

/// Splits `- Paris` into its bullet and its text.
pub(super) fn bulleted(line: &str) -> Option<(char, &str)> {
    let mut chars = line.trim().chars();
    let bullet = chars.next().filter(|&c| "-+*•○◦–".contains(c))?;
    Some((bullet, chars.as_str().strip_prefix([' ', '\t'])?.trim()))
}

/// Splits `3. Why…`, `3) Why…`, `Q3: Why…` and `Question 3` into the number and the rest.
pub(super) fn numbered(line: &str) -> Option<(usize, &str)> {
    // A pupil's copy has a line before the number, to write the letter on.
    let line = line.trim_start_matches('_').trim();
    let line = line.strip_prefix("**").and_then(|l| l.strip_suffix("**")).unwrap_or(line);
    let (word, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let named = !word.is_empty();
    if named && !is_question_word(word) {
        return None;
    }
    let (digits, rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let text = match rest.strip_prefix(['.', ')', ':', '．', '、', '：']) {
        Some(text) if text.starts_with(|c: char| c.is_ascii_digit()) => return None,
        Some(text) => text.strip_prefix([')', '-']).unwrap_or(text),
        None if named => rest.trim_start_matches([' ', '-', '–']),
        None => rest.strip_prefix('\t')?,
    };
    (digits.len() <= 5).then_some((digits.parse().ok()?, text.trim()))
}

/// A line without the `Question:` or `Q:` before it.
pub(super) fn unlabelled(line: &str) -> &str {
    line.split_once([':', ')', '：'])
        .filter(|(word, _)| is_question_word(word))
        .map_or(line, |split| split.1)
        .trim()
}

fn is_question_word(word: &str) -> bool {
    let word = word.trim_matches([' ', '#', '№', '.']);
    word.len() < 40
        && !word.contains(' ')
        && Heading::parse(word).is_some_and(|h| h.exact && h.role == Role::Question)
}
