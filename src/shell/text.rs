//! Keeps users' text within what a field or a label can show, and safe to put in a sentence or a log.

use std::borrow::Cow;

use chrono::NaiveDateTime;
use slint::SharedString;

use super::{Shell, count, index, isolate};
use crate::ui::{CutEdit, Texts};

/// The most characters in a one-line field, unless it has a limit of its own.
pub(crate) const LONGEST_LINE: usize = 100;
/// The same for a field of many lines.
pub(crate) const LONGEST_TEXT: usize = 10_000;
/// The most lines in any field. The software renderer panics on a selection 32,768 pixels long or tall.
const MOST_LINES: usize = 300;

pub(super) fn connect(shell: &Shell) {
    let texts = shell.global::<Texts>();
    texts.set_longest_line(count(LONGEST_LINE));
    texts.set_longest_text(count(LONGEST_TEXT));
    texts.set_most_lines(count(MOST_LINES));
    texts.on_shortened(|text, longest| shortened(&text, index(longest)).as_ref().into());
    texts.on_cut_edit(|before, after, longest| {
        let (head, tail) = cut_edit(&before, &after, index(longest));
        CutEdit { text: slint::format!("{head}{tail}"), cursor: count(head.len()) }
    });
}

/// A local time, the same in every language.
pub(crate) fn date_and_time(moment: NaiveDateTime) -> SharedString {
    isolate(&moment.format("%Y-%m-%d %H:%M").to_string())
}

/// As much of `text` as has `longest` characters and `lines` lines.
fn head(text: &str, longest: usize, lines: usize) -> &str {
    let text = text.char_indices().nth(longest).map_or(text, |(end, _)| &text[..end]);
    text.match_indices('\n').nth(lines.saturating_sub(1)).map_or(text, |(end, _)| &text[..end])
}

/// Whether a field with a limit of `longest` can hold `text`.
pub(crate) fn fits(text: &str, longest: usize) -> bool {
    head(text, longest, MOST_LINES).len() == text.len()
}

/// `text`, or as much of it as fits and an ellipsis.
pub(crate) fn shortened(text: &str, longest: usize) -> Cow<'_, str> {
    if fits(text, longest) {
        return text.into();
    }
    format!("{}…", head(text, longest.saturating_sub(1), MOST_LINES)).into()
}

/// A field's text after an edit, in two parts. What was put in is cut, and not what stood behind it.
fn cut_edit<'a>(before: &str, after: &'a str, longest: usize) -> (&'a str, &'a str) {
    let common = before.chars().rev().zip(after.chars().rev()).take_while(|(old, new)| old == new);
    let (front, tail) =
        after.split_at(after.len() - common.map(|(c, _)| c.len_utf8()).sum::<usize>());
    let tail = head(tail, longest, MOST_LINES);
    (head(front, longest - tail.chars().count(), MOST_LINES - tail.matches('\n').count()), tail)
}

/// `typed` as one line of at most `longest` characters, without the marks that would turn the text
/// around it round.
pub(crate) fn tidy_name(typed: &str, longest: usize) -> String {
    let steers_text = |c| matches!(c, '\u{200b}' | '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = typed.split(|c: char| c.is_whitespace() || c.is_control() || steers_text(c));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(longest).collect::<String>().trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_text_fits_and_is_left_alone_from_then_on() {
        assert_eq!(shortened("שלום עולם", 5), "שלום…");
        for text in ["я".repeat(1 << 20), "\n".repeat(900), "e\u{301}".repeat(9_000)] {
            let short = shortened(&text, 5_000);
            assert!(short.ends_with('…') && fits(&short, 5_000));
        }
    }

    #[test]
    fn a_paste_into_the_middle_loses_its_own_end() {
        assert_eq!(cut_edit("Ana Lee", "Ana Мария-Луиза Lee", 12), ("Ana Мари", " Lee"));
        assert_eq!(cut_edit("Owls", "Owls!", 4), ("Owls", ""));
        let lines = "\n".repeat(500) + "end";
        assert_eq!(cut_edit("end", &lines, 5_000).0.len(), MOST_LINES - 1);
    }
}
