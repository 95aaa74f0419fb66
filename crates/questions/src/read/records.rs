//! Reads a test with no labels at all: a line for the question, one for each choice, and one for
//! the key, always as many.

use super::collect::{Collector, without_blanks};
use super::doubt::Doubt;
use super::error::ReadError;
use super::key::{self, Keyed};
use super::limits::MAX_QUESTIONS;
use super::options::{KeyStyle, Settings};
use super::report::{Format, Place, Reading};
use crate::Question;

/// The lines of a question that are not its choices.
const FRAME: usize = 2;

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn keyed<'a>(record: &'a [&'a str]) -> Keyed<'a> {
    let last = record.len() - 1;
    Keyed { key: record[last], choices: &record[1..last] }
}

/// How many lines each question has.
fn length(text: &str) -> Option<usize> {
    const ENOUGH: usize = 600;
    let first: Vec<&str> = lines(text).map(|(_, line)| line).take(ENOUGH).collect();
    let is_record = |record: &[&str]| {
        let Keyed { key, choices } = keyed(record);
        record[0].contains(' ') && (key::is_mark(key) || choices.contains(&key))
    };
    // A line too many or too few would give every later question another's key.
    let fits = |&length: &usize| {
        first.len() >= 2 * length
            && first.chunks_exact(length).all(is_record)
            && lines(text).count().is_multiple_of(length)
    };
    (FRAME + 2..=FRAME + Question::MAX_CHOICES).find(fits)
}

pub(super) fn recognises(text: &str) -> bool {
    length(text).is_some()
}

pub(super) fn read(text: &str, options: Settings) -> Result<Reading, ReadError> {
    let length = length(text).ok_or(ReadError::Unrecognised)?;
    let (numbers, lines): (Vec<_>, Vec<_>) = lines(text).take((MAX_QUESTIONS + 1) * length).unzip();
    let column: Vec<Keyed> = lines.chunks_exact(length).map(keyed).collect();
    let mut out = Collector::new(Format::Aiken);
    let mut styles = styles(&column);
    if styles.len() > 1 {
        out.reading.key_options.clone_from(&styles);
    }
    match options.key {
        Some(picked) => styles = vec![picked],
        None if styles.len() > 1 => out.doubt(Doubt::Key),
        None => {}
    }
    for (index, row) in column.into_iter().enumerate() {
        let (number, text) = (numbers[index * length], lines[index * length]);
        let outcome =
            key::agreed(row, &styles).and_then(|answer| without_blanks(text, row.choices, answer));
        out.add(Place::Line(number), text, outcome)?;
    }
    Ok(out.reading)
}

/// The ways in which the keys can be meant. Programs read such files, and may count from 0.
fn styles(column: &[Keyed]) -> Vec<KeyStyle> {
    let mut styles = key::decide(column, None).styles;
    let is_top = |row: &Keyed| row.resolve(KeyStyle::Number) == Ok(row.choices.len() - 1);
    match styles[..] {
        [KeyStyle::Number] if !column.iter().any(is_top) => styles.push(KeyStyle::NumberFromZero),
        [style] if key::is_contested(column, style) => styles.push(KeyStyle::Text),
        _ => {}
    }
    styles
}
