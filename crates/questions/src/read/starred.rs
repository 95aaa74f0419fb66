//! Reads a test whose choices have no labels: a paragraph for each question, with a star or a plus
//! before the right one, or a star after it.

use super::collect::{Collector, by_credit};
use super::error::ReadError;
use super::report::{Format, Place, Reading};
use crate::Question;

const MARKS: [char; 2] = ['*', '+'];

/// The lines of each paragraph, with the number of its first.
pub(super) fn paragraphs(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let mut lines = (1..).zip(text.lines().map(str::trim));
    std::iter::from_fn(move || {
        let (number, first) = lines.find(|(_, line)| !line.is_empty())?;
        let rest = lines.by_ref().map(|(_, line)| line).take_while(|line| !line.is_empty());
        Some((number, [first].into_iter().chain(rest.take(4 * Question::MAX_CHOICES)).collect()))
    })
}

/// A choice without the mark that says it is right, if it has one.
type Unmark = fn(&str) -> Option<&str>;

/// Where most paragraphs have their mark.
fn marking(text: &str) -> Option<Unmark> {
    let ways: [Unmark; 2] = [|line| line.strip_prefix(MARKS), |line| line.strip_suffix('*')];
    ways.into_iter().find(|&unmark| is_marked_by(text, unmark))
}

pub(super) fn recognises(text: &str) -> bool {
    marking(text).is_some()
}

fn is_marked_by(text: &str, unmark: Unmark) -> bool {
    const ENOUGH: usize = 100;
    let is_marked = |line: &&&str| unmark(line).is_some();
    let is_question = |(_, lines): &(usize, Vec<&str>)| {
        lines.len() > 2 && lines[1..].iter().filter(is_marked).count() == 1
    };
    let first: Vec<_> = paragraphs(text).take(ENOUGH).collect();
    let questions = first.iter().filter(|paragraph| is_question(paragraph)).count();
    questions >= 2 && questions * 4 >= first.len() * 3
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let unmark = marking(text).ok_or(ReadError::Unrecognised)?;
    let mut out = Collector::new(Format::Aiken);
    for (number, lines) in paragraphs(text) {
        let (text, choices) = (lines[0].trim_start_matches(['#', '?']), &lines[1..]);
        if choices.is_empty() && out.count() == 0 {
            out.offer_title(text);
            continue;
        }
        // A minus marks the wrong ones only if all have it: any other is part of a number.
        let are_signed = choices.iter().all(|choice| choice.starts_with(['+', '-']));
        let credits = Vec::from_iter(choices.iter().map(|c| f64::from(unmark(c).is_some())));
        let bare = choices.iter().map(|&choice| match unmark(choice) {
            Some(bare) => bare,
            None if are_signed => &choice[1..],
            None => choice,
        });
        let outcome = by_credit(&credits, 1.0, false)
            .and_then(|answer| Ok(Question::new(text, bare, answer)?));
        out.add(Place::Line(number), text, outcome)?;
    }
    Ok(out.reading)
}
