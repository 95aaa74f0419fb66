//! Reads SIGame packages of versions 4 and 5: themes of priced clues, most of them open.

use super::archive::Archive;
use super::collect::{Collector, NO_SUCH_ANSWER, Outcome};
use super::error::ReadError;
use super::fields;
use super::html::Plain;
use super::pictures::Pictures;
use super::report::{Format, Place, Reading, SkipReason};
use super::xml::{self, Element, Visit};
use crate::words::excerpt;

const CONTENT: &str = "content.xml";

pub(super) fn recognises(zip: &Archive) -> bool {
    zip.has(CONTENT) && !zip.has("mimetype")
}

pub(super) fn read_zip(zip: &mut Archive, pictures: Pictures) -> Result<Reading, ReadError> {
    read(&zip.text(CONTENT)?, pictures.in_folder("Images"))
}

pub(super) fn read(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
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
        Visit::Item(item) => clue(item, &theme, pictures, &mut out),
    });
    out.survive(walked)?;
    if has_rounds { Ok(out.reading) } else { Err(ReadError::Unrecognised) }
}

fn clue(
    item: &Element,
    theme: &str,
    pictures: Pictures,
    out: &mut Collector,
) -> Result<(), ReadError> {
    let price = item.attribute("price").unwrap_or_default();
    // This price marks a gap in the board.
    if price == "-1" {
        return Ok(());
    }
    let value = fields::weight(&price);
    let content = parameter(item, "question").or(item.child("scenario"));
    let mut parts = content.into_iter().flat_map(Element::elements);
    // What follows a marker belongs to the answer.
    let is_asked = |part: &&Element| part.attribute("type").as_deref() != Some("marker");
    let stem = shown(parts.by_ref().take_while(is_asked), pictures);
    let revealed = parts.chain(parameter(item, "answer").into_iter().flat_map(Element::elements));
    let revealed = shown(revealed.filter(|part| is_picture(part)), pictures);
    let right = item.child("right").map(|right| right.find_all("answer")).unwrap_or_default();
    let answer = right.iter().map(|answer| answer.text()).find(|answer| !answer.is_empty());
    let comments = item.child("info").and_then(|info| info.child("comments"));
    let comments = comments.map(Element::text).unwrap_or_default() + &revealed.text;

    let kind = parameter(item, "answerType").map(Element::text).unwrap_or_default();
    let outcome = match (kind.as_str(), answer) {
        ("point", _) => Err(SkipReason::NeedsMedia),
        (_, None) => Err(stem.missing.unwrap_or(SkipReason::NoKey)),
        ("select", Some(_)) if right.len() > 1 => Err(SkipReason::SeveralRight),
        ("select", Some(label)) => select(item, &stem, &label, pictures),
        (_, Some(answer)) => {
            let open = stem.ask_openly(&answer);
            let open =
                open.map(|q| q.with_topic(theme).with_value(value).with_explanation(comments));
            return out.add(Place::Question(out.count() + 1), &stem.text, open);
        }
    };
    let outcome = outcome.map(|q| q.with_topic(theme).with_value(value).with_explanation(comments));
    out.add_next(&stem.text, outcome)
}

fn parameter<'e, 'a>(item: &'e Element<'a>, name: &str) -> Option<&'e Element<'a>> {
    item.child("params")?.elements().find(|param| param.attribute("name").as_deref() == Some(name))
}

fn select(item: &Element, stem: &Plain, label: &str, pictures: Pictures) -> Outcome {
    let options = parameter(item, "answerOptions").ok_or(SkipReason::Malformed)?;
    let is_right = |option: &Element| option.attribute("name").as_deref() == Some(label);
    let answer = options.elements().position(is_right).ok_or(NO_SUCH_ANSWER)?;
    let choices = options.elements().map(|option| shown(option.elements(), pictures));
    stem.ask(&Vec::from_iter(choices), answer)
}

fn is_picture(part: &Element) -> bool {
    part.attribute("type").as_deref() == Some("image")
}

/// What is shown or said.
fn shown<'e>(parts: impl Iterator<Item = &'e Element<'e>>, pictures: Pictures) -> Plain {
    let mut all = Plain::default();
    for part in parts {
        match part.attribute("type").as_deref() {
            None | Some("" | "text" | "say") => all.text.extend(["\n", &part.text()]),
            // Version 4 puts an `@` before a file of the package.
            Some("image") => all.show(pictures.find(part.text().trim_start_matches('@'), "")),
            Some(_) => all.show(Err(SkipReason::NeedsMedia)),
        }
    }
    Plain { text: all.text.trim().to_owned(), ..all }
}
