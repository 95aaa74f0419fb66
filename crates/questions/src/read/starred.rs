//! Reads a test whose choices have no labels: a paragraph for each question, with a star or a plus
//! before the right one.

use super::collect::{Collector, by_credit};
use super::error::ReadError;
use super::report::{Format, Place, Reading};
use crate::Question;

const MARKS: [char; 2] = ['*', '+'];

/// The lines of each paragraph, with the number of its first.
fn paragraphs(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let mut lines = (1..).zip(text.lines().map(str::trim));
    std::iter::from_fn(move || {
        let (number, first) = lines.find(|(_, line)| !line.is_empty())?;
        let rest = lines.by_ref().map(|(_, line)| line).take_while(|line| !line.is_empty());
        Some((number, [first].into_iter().chain(rest.take(4 * Question::MAX_CHOICES)).collect()))
    })
}

pub(super) fn recognises(text: &str) -> bool {
    const ENOUGH: usize = 100;
    let is_marked = |line: &&&str| line.starts_with(MARKS);
    let is_question = |(_, lines): &(usize, Vec<&str>)| {
        lines.len() > 2 && lines[1..].iter().filter(is_marked).count() == 1
    };
    let first: Vec<_> = paragraphs(text).take(ENOUGH).collect();
    let questions = first.iter().filter(|paragraph| is_question(paragraph)).count();
    questions >= 2 && questions * 4 >= first.len() * 3
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::Aiken);
    for (number, lines) in paragraphs(text) {
        let (text, choices) = (lines[0].trim_start_matches(['#', '?']), &lines[1..]);
        if choices.is_empty() && out.count() == 0 {
            out.offer_title(text);
            continue;
        }
        // A minus marks the wrong ones only if all have it: any other is part of a number.
        let are_signed = choices.iter().all(|choice| choice.starts_with(['+', '-']));
        let credits = Vec::from_iter(choices.iter().map(|c| f64::from(c.starts_with(MARKS))));
        let bare = choices.iter().map(|&choice| match are_signed || choice.starts_with(MARKS) {
            true => &choice[1..],
            false => choice,
        });
        let outcome = by_credit(&credits, 1.0, false)
            .and_then(|answer| Ok(Question::new(text, bare, answer)?));
        out.add(Place::Line(number), text, outcome)?;
    }
    Ok(out.reading)
}
