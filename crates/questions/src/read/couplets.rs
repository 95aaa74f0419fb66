//! Reads open questions that have no labels: a paragraph of two lines for each.

use super::collect::Collector;
use super::error::ReadError;
use super::key;
use super::report::{Format, Place, Reading, SkipReason};
use super::starred::paragraphs;
use crate::OpenQuestion;

fn asks(line: &str) -> bool {
    line.ends_with(['?', '？', '؟'])
}

pub(super) fn recognises(text: &str) -> bool {
    const ENOUGH: usize = 100;
    let first: Vec<_> = paragraphs(text).map(|(_, lines)| lines).take(ENOUGH).collect();
    let is_couplet = |lines: &&Vec<&str>| lines.len() == 2 && asks(lines[0]) && !asks(lines[1]);
    let couplets = first.iter().filter(is_couplet).count();
    couplets > 2 && couplets * 3 >= first.len() * 2
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::QuestionAnswer);
    for (number, lines) in paragraphs(text) {
        let outcome = match lines[..] {
            [title] if out.count() == 0 && !asks(title) => {
                out.offer_title(title);
                continue;
            }
            [_] => Err(SkipReason::NoKey),
            // The second line may as well list choices, or name one that is not there.
            [question, answer] if !may_be_choices(answer) => {
                OpenQuestion::new(question, answer).map_err(Into::into)
            }
            _ => Err(SkipReason::Malformed),
        };
        out.add(Place::Line(number), lines[0], outcome)?;
    }
    Ok(out.reading)
}

fn may_be_choices(line: &str) -> bool {
    line.matches([',', ';', '|', '/', '\t']).count() > 1
        || line.starts_with(char::is_alphabetic) && key::is_mark(line)
}
