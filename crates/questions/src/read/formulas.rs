//! Keeps the backslashes of LaTeX from being taken for a format's own escapes.

use std::ops::Range;

use crate::parts::FENCE;
use crate::rich::formulas;

/// The formulas between `\(` and `\)` or `\[` and `\]`. One that escaped its backslashes has none.
pub(super) fn unescaped(text: &str) -> impl Iterator<Item = Range<usize>> {
    formulas(text).filter(|range| text[range.clone()].starts_with('\\'))
}

/// Whether one of some ranges, which are in order, holds a place.
pub(super) fn cover(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|r| r.contains(&at))
}

/// LaTeX with the delimiters that have it typeset.
pub(super) fn delimited(latex: &str, display: bool) -> String {
    let latex = latex.trim();
    if display { format!(r"\[{latex}\]") } else { format!(r"\({latex}\)") }
}

/// JSON or YAML with the backslashes doubled in each formula that stands after one of `quotes`.
pub(super) fn escape(text: &str, quotes: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (opened, mut copied) = (line.find(quotes).unwrap_or(line.len()), 0);
        let is_quoted =
            |range: &Range<usize>| range.start > opened && !line[range.clone()].contains('"');
        for range in unescaped(line).filter(is_quoted) {
            escaped.extend([&line[copied..range.start], &line[range.clone()].replace('\\', r"\\")]);
            copied = range.end;
        }
        escaped.push_str(&line[copied..]);
    }
    escaped
}

/// Markdown of the same length, with letters in place of each formula's signs.
pub(super) fn mask(markdown: &str) -> String {
    let is_formula = |range: &Range<usize>| {
        let (before, source) = (&markdown[..range.start], &markdown[range.clone()]);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let inside = &source[2..source.len() - 2];
        let is_escape = match &source[..2] {
            // Converters write `a\[i\]` for `a[i]`, and `\(a\)` for a label that starts no list.
            r"\[" => !inside.contains(['\\', '^', '_', '=', '+', '\n']),
            r"\(" => starts_line && inside.len() == 1,
            _ => false,
        };
        !is_escape && !source.contains("\n\n") && !source.contains(FENCE)
    };
    let mut masked = markdown.as_bytes().to_vec();
    for range in formulas(markdown).filter(is_formula) {
        masked[range].iter_mut().filter(|c| c.is_ascii_punctuation()).for_each(|c| *c = b'x');
    }
    String::from_utf8(masked).expect("only ASCII was replaced")
}
