//! Makes an author's text fit for a label or a sentence: its length, and the way it reads.

use std::borrow::Cow;

use parlor_jobs::manner::{self, is_rtl};
use questions::{RichPart, Span, pictures_in, rich_parts};
use slint::SharedString;

use crate::shell::{self, LONGEST_LINE};

/// Text beyond this is not shown: laying out a cell of a megabyte would freeze the window.
pub(crate) const LONGEST_SHOWN: usize = 5_000;

/// The words of `text` without fences or line breaks, for a label or the middle of a sentence. A
/// formula stays as it was typed, and a picture is its description.
pub(crate) fn one_line(text: &str) -> String {
    let typed = |span: &Span| match *span {
        Span::Words(text) | Span::Formula { source: text, .. } => text.to_owned(),
        _ => String::new(),
    };
    let text = shortened(text);
    let parts = rich_parts(&text).into_iter().map(|part| match part {
        RichPart::Prose(spans) => spans.iter().map(typed).collect(),
        RichPart::Code(text) | RichPart::Picture { description: text, .. } => text.to_owned(),
        _ => String::new(),
    });
    Vec::from_iter(parts).join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn has_picture(text: &str) -> bool {
    pictures_in(text).next().is_some()
}

/// Whether a text has no formula and no picture.
pub(super) fn is_plain(text: &str) -> bool {
    rich_parts(&shortened(text)).iter().all(|part| match part {
        RichPart::Prose(spans) => matches!(spans[..], [Span::Words(_)]),
        part => matches!(part, RichPart::Code(_)),
    })
}

/// A line takes its direction from its first letter, which would turn "Java היא שפה" round. So
/// each line of a text with such letters starts with a mark for the direction of the whole.
pub(crate) fn directed(text: &str) -> SharedString {
    let text = &*shortened(text);
    if !text.contains(is_rtl) {
        return text.into();
    }
    let mark = if reads_rtl(text) { '\u{200f}' } else { '\u{200e}' };
    text.split_inclusive('\n').map(|line| format!("{mark}{line}")).collect::<String>().into()
}

pub(crate) fn reads_rtl(text: &str) -> bool {
    manner::reads_rtl(text) == Some(true)
}

/// A board's title or a topic.
pub(crate) fn heading(text: &str) -> SharedString {
    directed(&shell::shortened(text, LONGEST_LINE))
}

pub(super) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Slint draws no tabs.
pub(super) fn untabbed(text: &str) -> String {
    text.replace('\t', "    ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_reads_the_way_most_of_its_words_do() {
        for text in ["מהי בירת צרפת?", "Java היא שפה?", "מהו ArrayList?", "3 ימים", "A: כן\nB: לא"]
        {
            assert!(directed(text).starts_with('\u{200f}'), "{text}");
        }
        for text in ["שלום means what in English?", "Translate שלום"] {
            assert!(directed(text).starts_with('\u{200e}'), "{text}");
        }
        assert_eq!(directed("-5"), "-5");
    }

    #[test]
    fn an_endless_text_is_cut_between_letters() {
        assert_eq!(one_line(&"я".repeat(1 << 20)), "я".repeat(LONGEST_SHOWN) + "…");
    }
}
