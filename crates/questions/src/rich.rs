//! Finds the pictures and formulas in a text, for display.

use std::ops::Range;

use crate::parts::{TextPart, text_parts};
use crate::picture::{PictureId, referred};

/// A stretch of a text that is shown as one block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RichPart<'a> {
    /// Words and formulas, to be wrapped.
    Prose(Vec<Span<'a>>),
    /// Code without its fences.
    Code(&'a str),
    /// A picture.
    Picture {
        /// Which picture.
        id: PictureId,
        /// What it shows, for those who cannot see it. May be empty.
        description: &'a str,
    },
}

/// A piece of [`RichPart::Prose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Span<'a> {
    /// Ordinary words, with their spaces and line ends.
    Words(&'a str),
    /// A formula.
    Formula {
        /// The LaTeX between the delimiters, trimmed.
        latex: &'a str,
        /// Whether it stands on a line of its own.
        display: bool,
        /// As it was typed, with its delimiters.
        source: &'a str,
    },
}

/// Like [`text_parts`], with pictures and formulas.
///
/// A formula stands between `\(` and `\)`, or for a line of its own between `\[` and `\]` or two
/// `$$`. Single dollar signs, a delimiter that is never closed, and all code, whether in a fence or
/// between backticks, stay as they are.
///
/// ```
/// use questions::{RichPart, Span, rich_parts};
///
/// let formula = Span::Formula { latex: "x^2", display: false, source: r"\(x^2\)" };
/// let spans = vec![Span::Words("Is "), formula, Span::Words(" $5 or $10?")];
/// assert_eq!(rich_parts(r"Is \(x^2\) $5 or $10?"), [RichPart::Prose(spans)]);
/// ```
pub fn rich_parts(text: &str) -> Vec<RichPart<'_>> {
    let mut parts = Vec::new();
    for part in text_parts(text) {
        match part {
            TextPart::Code(code) => parts.push(RichPart::Code(code)),
            TextPart::Prose(text) => {
                let (mut start, mut end) = (0, 0);
                for line in text.split_inclusive('\n') {
                    if let Some((id, description)) = referred(line) {
                        parts.extend(prose(&text[start..end]));
                        parts.push(RichPart::Picture { id, description });
                        start = end + line.len();
                    }
                    end += line.len();
                }
                parts.extend(prose(&text[start..]));
            }
        }
    }
    parts
}

/// The pictures that a text shows, in order, each as often as it is shown.
pub fn pictures_in(text: &str) -> impl Iterator<Item = PictureId> {
    let prose = text_parts(text).into_iter().filter_map(|part| match part {
        TextPart::Prose(prose) => Some(prose),
        TextPart::Code(_) => None,
    });
    prose.flat_map(str::lines).filter_map(referred).map(|(id, _)| id)
}

fn prose(text: &str) -> Option<RichPart<'_>> {
    let text = text.trim();
    let words = |range: Range<usize>| (!range.is_empty()).then(|| Span::Words(&text[range]));
    let (mut spans, mut start) = (Vec::new(), 0);
    for range in formulas(text) {
        spans.extend(words(start..range.start));
        start = range.end;
        let source = &text[range];
        spans.push(Span::Formula {
            latex: latex(source),
            display: !source.starts_with(r"\("),
            source,
        });
    }
    spans.extend(words(start..text.len()));
    (!spans.is_empty()).then_some(RichPart::Prose(spans))
}

fn latex(source: &str) -> &str {
    source[2..source.len() - 2].trim()
}

/// Where the formulas of some prose are, with their delimiters.
pub(crate) fn formulas(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, bytes.get(at..)?);
            let (closer, step) = match rest {
                [b'\\', b'(', ..] => (Some(br"\)"), 2),
                [b'\\', b'[', ..] => (Some(br"\]"), 2),
                [b'$', b'$', ..] => (Some(b"$$"), 2),
                [b'\\', ..] => (None, 2),
                [b'`', code @ ..] => {
                    let end = code.iter().position(|byte| b"`\n".contains(byte));
                    (None, end.filter(|&end| code[end] == b'`').map_or(1, |end| end + 2))
                }
                _ => (None, 1),
            };
            let length = closer.and_then(|closer| formula_length(rest, closer));
            at += length.unwrap_or(step);
            if length.is_some() && !latex(&text[start..at]).is_empty() {
                return Some(start..at);
            }
        }
    })
}

/// Giving up at the next opener of the same kind keeps the time linear.
fn formula_length(text: &[u8], closer: &[u8; 2]) -> Option<usize> {
    let mut at = 2;
    loop {
        match text.get(at..at + 2)? {
            pair if pair == closer => return Some(at + 2),
            pair if text.starts_with(pair) => return None,
            [b'\\', _] => at += 2,
            _ => at += 1,
        }
    }
}
