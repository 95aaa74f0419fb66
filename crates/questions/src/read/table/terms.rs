//! Splits a list of terms whose definitions are not quoted, as Quizlet exports them, although they
//! hold the separator or run over several lines.

use super::guess::{asks, word_count};
use super::sheet::{Row, Workbook};
use crate::read::error::ReadError;

/// How many lines are enough to tell such a list.
const SAMPLE_LINES: usize = 200;

/// Where a line may be cut. A comma or semicolon before a space, or inside a number, is punctuation.
fn cuts(line: &str, separator: char) -> impl Iterator<Item = usize> {
    line.match_indices(separator).map(|(at, _)| at).filter(move |&at| {
        let (before, after) = (&line[..at], &line[at + separator.len_utf8()..]);
        let in_number = before.ends_with(|c: char| c.is_ascii_digit())
            && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
            && before.find(separator).is_some();
        separator == '\t'
            || !after.starts_with([' ', '\u{a0}'])
                && !in_number
                && (!after.is_empty() || !before.contains(separator))
    })
}

/// Whether a text is such a list, which a reader of plain CSV would cut up wrongly.
pub(super) fn recognises(text: &str, separator: char) -> bool {
    let (mut pairs, mut others, mut is_special) = (0, 0, false);
    let mut follows = false;
    for line in text.lines().take(SAMPLE_LINES) {
        let cuts: Vec<usize> = cuts(line, separator).take(2).collect();
        let is_quoted = |at: &usize| line[at + separator.len_utf8()..].starts_with('"');
        if cuts.len() > 1
            || line.starts_with('"') && line.contains(separator)
            || cuts.iter().any(is_quoted)
        {
            return false;
        }
        let is_blank = line.trim().is_empty();
        if cuts.is_empty() {
            others += usize::from(!is_blank && pairs > 0);
            is_special |= follows && !is_blank;
            follows &= !is_blank;
        } else {
            pairs += 1;
            is_special |= line.matches(separator).nth(1).is_some();
            follows = true;
        }
    }
    // Prose has the odd comma without a space, but never a tab in every third line.
    let most_others = if separator == '\t' { pairs * 3 } else { pairs };
    is_special && pairs >= 2 && others <= most_others
}

/// Whether each line has a short term, and then a definition with more or fewer commas.
pub(super) fn may_be_spaced(text: &str, separator: char) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES);
    let has_term = |line: &str| {
        let term = line.split_once(", ").map(|(term, _)| term);
        term.is_some_and(|term| word_count(term) <= 3 && !asks(term) && !term.starts_with('"'))
            && cuts(line, ',').next().is_none()
    };
    let commas = || lines().map(|line| line.matches(',').count());
    separator == ','
        && lines().count() >= 3
        && lines().all(has_term)
        && commas().min() != commas().max()
}

pub(super) fn rows(text: &str, separator: char, is_spaced: bool) -> Result<Vec<Row>, ReadError> {
    let mut workbook = Workbook::default();
    workbook.start_sheet("")?;
    let cut =
        |line: &str| if is_spaced { line.find(separator) } else { cuts(line, separator).next() };
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((number, line)) = lines.next() {
        let Some(at) = cut(line) else {
            workbook.set(number, 0, line)?;
            continue;
        };
        let mut definition = line[at + separator.len_utf8()..].trim().to_owned();
        while let Some((_, more)) = lines.next_if(|(_, l)| cut(l).is_none() && !l.trim().is_empty())
        {
            definition.extend(["\n", more.trim()]);
        }
        workbook.set(number, 0, &line[..at])?;
        workbook.set(number, 1, &definition)?;
    }
    Ok(workbook.finish().pop().unwrap_or_default().rows)
}
