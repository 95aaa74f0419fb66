//! Reads SIGame packages of versions 4 and 5: themes of priced clues, most of them open.

use super::archive::Archive;
use super::collect::{Collector, NO_SUCH_ANSWER, Outcome};
use super::error::ReadError;
use super::fields;
use super::html::Plain;
use super::report::{Format, Place, Reading, SkipReason};
use super::xml::{self, Element, Visit};
use crate::words::excerpt;

const CONTENT: &str = "content.xml";

pub(super) fn recognises(zip: &Archive) -> bool {
    zip.has(CONTENT) && !zip.has("mimetype")
}

pub(super) fn read_zip(zip: &mut Archive) -> Result<Reading, ReadError> {
    read(&zip.text(CONTENT)?)
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::SiGame);
    let (mut theme, mut has_rounds) = (String::new(), false);
    let walked = xml::walk(text, "question", |visit| match visit {
        Visit::Outer(element) => {
            let name = || excerpt(&element.attribute("name").unwrap_or_default(), 200);
            match element.name() {
                "package" => out.offer_title(&name()),
                "rounds" => has_rounds = true,
                "theme" => theme = name(),
                _ => {}
            }
            Ok(())
        }
        Visit::Item(item) => clue(item, &theme, &mut out),
    });
    out.survive(walked)?;
    if has_rounds { Ok(out.reading) } else { Err(ReadError::Unrecognised) }
}

fn clue(item: &Element, theme: &str, out: &mut Collector) -> Result<(), ReadError> {
    let price = item.attribute("price").unwrap_or_default();
    // This price marks a gap in the board.
    if price == "-1" {
        return Ok(());
    }
    let value = fields::weight(&price);
    let stem =
        parameter(item, "question").or(item.child("scenario")).map(shown).unwrap_or_default();
    let right = item.child("right").map(|right| right.find_all("answer")).unwrap_or_default();
    let answer = right.iter().map(|answer| answer.text()).find(|answer| !answer.is_empty());
    let comments = item.child("info").and_then(|info| info.child("comments"));
    let comments = comments.map(Element::text).unwrap_or_default();

    let kind = parameter(item, "answerType").map(Element::text).unwrap_or_default();
    let outcome = match (kind.as_str(), answer) {
        ("point", _) => Err(SkipReason::NeedsMedia),
        (_, None) => Err(if stem.media { SkipReason::NeedsMedia } else { SkipReason::NoKey }),
        ("select", Some(_)) if right.len() > 1 => Err(SkipReason::SeveralRight),
        ("select", Some(label)) => select(item, &stem, &label),
        (_, Some(answer)) => {
            let open = stem.ask_openly(&answer);
            let open =
                open.map(|q| q.with_topic(theme).with_value(value).with_explanation(comments));
            return out.add_open(Place::Question(out.count() + 1), &stem.text, open);
        }
    };
    let outcome = outcome.map(|q| q.with_topic(theme).with_value(value).with_explanation(comments));
    out.add_next(&stem.text, outcome)
}

fn parameter<'e, 'a>(item: &'e Element<'a>, name: &str) -> Option<&'e Element<'a>> {
    item.child("params")?.elements().find(|param| param.attribute("name").as_deref() == Some(name))
}

fn select(item: &Element, stem: &Plain, label: &str) -> Outcome {
    let options = parameter(item, "answerOptions").ok_or(SkipReason::Malformed)?;
    let is_right = |option: &Element| option.attribute("name").as_deref() == Some(label);
    let answer = options.elements().position(is_right).ok_or(NO_SUCH_ANSWER)?;
    stem.ask(&options.elements().map(shown).collect::<Vec<_>>(), answer)
}

/// What is shown or said. What follows a marker belongs to the answer.
fn shown(content: &Element) -> Plain {
    let (mut lines, mut media) = (Vec::new(), false);
    for part in content.elements() {
        match part.attribute("type").as_deref() {
            Some("marker") => break,
            None | Some("" | "text" | "say") => lines.push(part.text()),
            Some(_) => media = true,
        }
    }
    Plain { text: lines.join("\n").trim().to_owned(), media }
}
