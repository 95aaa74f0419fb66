//! Splits a text into prose and fenced code, for display.

/// The line that opens and closes a block of code.
pub(crate) const FENCE: &str = "```";

/// A stretch of a text that is shown in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart<'a> {
    /// Ordinary words, to be wrapped.
    Prose(&'a str),
    /// Code without its fences, to be shown in a fixed-width font with its indentation.
    Code(&'a str),
}

/// Splits a question, choice or explanation at the lines of three backticks.
///
/// An opening fence may name a language, and a block that is never closed runs to the end.
///
/// ~~~
/// use questions::{TextPart, text_parts};
///
/// let parts = text_parts("What is x?\n```\nx = 1\n```");
/// assert_eq!(parts, [TextPart::Prose("What is x?"), TextPart::Code("x = 1")]);
/// ~~~
pub fn text_parts(text: &str) -> Vec<TextPart<'_>> {
    let mut parts = Vec::new();
    let (mut start, mut end, mut in_code) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        if is_fence(line) {
            parts.extend(part(&text[start..end], in_code));
            start = end + line.len();
            in_code = !in_code;
        }
        end += line.len();
    }
    parts.extend(part(&text[start..], in_code));
    parts
}

pub(crate) fn is_fence(line: &str) -> bool {
    let names_language = |c: char| c.is_ascii_alphanumeric() || "+#-".contains(c);
    line.trim().strip_prefix(FENCE).is_some_and(|rest| rest.chars().all(names_language))
}

fn part(text: &str, is_code: bool) -> Option<TextPart<'_>> {
    match text.trim() {
        "" => None,
        _ if is_code => Some(TextPart::Code(text.trim_start_matches('\n').trim_end())),
        prose => Some(TextPart::Prose(prose)),
    }
}
