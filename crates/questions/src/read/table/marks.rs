//! Reads choices that carry their own mark or label, and lists of them in one cell.

use crate::read::key::split_label;
use crate::words::{among, letter_place};

/// More choices than a question can have.
const MOST: usize = 16;

/// A choice without its mark, and whether that says it is right: `*Paris`, `Paris [correct]`,
/// `✓ Paris` or `Right:Paris`. `None` if it has no mark.
pub(super) fn unmark(choice: &str) -> Option<(&str, bool)> {
    const TICKS: [char; 5] = ['*', '✓', '✔', '✅', '☑'];
    let says = |word: &str| {
        let word = word.trim().to_lowercase();
        let word = word.strip_suffix(" answer").unwrap_or(&word);
        let right = "correct right * ✓ ✔ correcta correcto correta correcte richtig верно נכון";
        let wrong = "incorrect wrong incorrecta incorrecto incorreta incorrecte falsch неверно";
        among(right, word).then_some(true).or(among(wrong, word).then_some(false))
    };
    let before = || {
        let (word, text) = match choice.strip_prefix(['[', '(']) {
            Some(rest) => rest.split_once([']', ')'])?,
            None => choice.split_once(':')?,
        };
        // Sensei quotes a choice that has a comma.
        let text = text.trim();
        let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
        Some((text, says(word).or((choice.starts_with('[') && word == "x").then_some(true))?))
    };
    let after = || {
        let (text, word) = choice.strip_suffix([']', ')'])?.rsplit_once(['[', '('])?;
        Some((text, says(word)?))
    };
    let ticked = || {
        let bold = choice.strip_prefix("**").and_then(|text| text.strip_suffix("**"));
        let text = bold.or(choice.strip_prefix(TICKS));
        Some((text.or(choice.trim_end_matches('\u{fe0f}').strip_suffix(TICKS))?, true))
    };
    let unticked = || Some((choice.strip_prefix("[ ]")?, false));
    let (text, is_right) = before().or_else(after).or_else(ticked).or_else(unticked)?;
    let text = text.trim_start_matches('\u{fe0f}').trim();
    (!text.is_empty()).then_some((text, is_right))
}

pub(super) fn is_marked_right(choice: &str) -> bool {
    unmark(choice).or_else(|| unmark(split_label(choice)?.1)).is_some_and(|(_, is_right)| is_right)
}

/// Whether a cell lists choices of which one is marked.
pub(super) fn is_marked_list(cell: &str) -> bool {
    let choices = split_list(cell);
    choices.len() >= 2 && choices.into_iter().any(is_marked_right)
}

/// Splits `red | green`, `red; green`, `["red", "green"]`, `A) red B) green` or
/// `Right:red, Wrong:green`.
pub(in crate::read) fn split_list(cell: &str) -> Vec<&str> {
    if let Some(inside) = cell.strip_prefix('[').and_then(|cell| cell.strip_suffix(']'))
        && let Some(quote) = inside.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''))
    {
        let is_item = |part: &&str| !part.trim_matches([' ', ',']).is_empty();
        return inside.split(quote).filter(is_item).take(MOST).map(str::trim).collect();
    }
    let is_prefixed = |rest: &str, _| {
        let rest = rest.strip_prefix('"').unwrap_or(rest);
        rest.get(..6).is_some_and(|word| among("right: wrong:", &word.to_ascii_lowercase()))
    };
    let is_lettered = |rest: &str, place| matches!(rest.as_bytes(), [l, b')' | b'.', b' ', ..] if letter_place((*l).into()) == Some(place));
    let mark = ["\n", "|", ";"].into_iter().find(|&mark| cell.contains(mark));
    let is_numbered = |rest: &str, place: usize| match rest.as_bytes() {
        [digit, b')' | b'.', b' ', ..] => usize::from(*digit) == usize::from(b'1') + place,
        _ => false,
    };
    // In "1,000, 2,500" the commas without a space are the numbers' own.
    let is_spaced = cell.contains(", ")
        && cell
            .split(',')
            .skip(1)
            .all(|rest| rest.starts_with(|c: char| c == ' ' || c.is_ascii_digit()))
        && cell.split(", ").all(|choice| choice.starts_with(|c: char| !c.is_alphabetic()));
    let weak_mark = match cell.contains(',') {
        true if is_spaced => ", ",
        true => ",",
        false => " / ",
    };
    split_before(cell, is_prefixed)
        .or_else(|| split_before(cell, is_lettered).filter(|_| mark.is_none()))
        .or_else(|| split_before(cell, is_numbered).filter(|_| mark.is_none()))
        .unwrap_or_else(|| {
            cell.split(mark.unwrap_or(weak_mark)).take(MOST).map(str::trim).collect()
        })
}

/// Splits a cell before each word at which the choice of that place `starts`, if it has several.
fn split_before(cell: &str, starts: impl Fn(&str, usize) -> bool) -> Option<Vec<&str>> {
    const GAPS: [char; 5] = [' ', ',', ';', '|', '\n'];
    let (mut choices, mut start) = (Vec::new(), starts(cell, 0).then_some(0)?);
    for (gap, _) in cell.match_indices(GAPS) {
        if choices.len() < MOST && starts(&cell[gap + 1..], choices.len() + 1) {
            choices.push(&cell[start..gap]);
            start = gap + 1;
        }
    }
    choices.push(&cell[start..]);
    for choice in &mut choices {
        let bare = choice.trim_end_matches(GAPS);
        *choice = bare.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(bare);
    }
    (choices.len() > 1).then_some(choices)
}

/// The choices without their `A)`, `B)`, `C)`, which would be wrong once they are shuffled. Those
/// that were `listed` in one cell may be numbered too.
pub(in crate::read) fn unlabelled<'a>(choices: &[&'a str], listed: bool) -> Option<Vec<&'a str>> {
    let strip = |(place, choice): (usize, &&'a str)| {
        if choice.is_empty() {
            return Some("");
        }
        let (label, text) = split_label(choice)?;
        let spaced = choice.contains(") ")
            || choice.chars().nth(1) == Some(')')
            || choice.contains(". ")
            || choice.contains(": ");
        let is_own = letter_place(label) == Some(place)
            || listed && label.to_digit(10).is_some_and(|digit| digit as usize == place + 1);
        (is_own && spaced && !text.is_empty()).then_some(text)
    };
    let texts: Vec<&str> = choices.iter().enumerate().map(strip).collect::<Option<_>>()?;
    // "1. Mai" and "2. Mai" differ in nothing else.
    (texts.first() != texts.get(1)).then_some(texts)
}
