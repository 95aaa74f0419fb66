//! Reads Moodle's XML export.

use super::collect::{Collector, Outcome, by_credit};
use super::html::{Plain, has_markup};
use super::xml::{self, Element, Visit};
use super::{Format, ReadError, Reading, SkipReason, fields};
use crate::words::{number, true_false, truth};

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::MoodleXml);
    let mut topic = String::new();
    let walked = xml::walk(text, "question", |visit| {
        let Visit::Item(item) = visit else { return Ok(()) };
        let kind = item.attribute("type").unwrap_or_default().to_lowercase();
        if kind == "category" {
            let path = item.child("category").map(|category| category.child_text("text"));
            topic = fields::category(&path.unwrap_or_default());
            return Ok(());
        }
        let format = item.child("questiontext").and_then(|stem| stem.attribute("format"));
        let mut stem = plain(item.child("questiontext"), None);
        // Moodle 1.9 kept a question's picture in an element of its own.
        stem.media |= !item.child_text("image").is_empty();
        let outcome = question(item, &kind, &stem, format.as_deref());
        out.add_next(&stem.text, outcome.map(|question| question.with_topic(&topic)))
    });
    out.survive(walked)?;
    out.drop_uniform_values();
    Ok(out.reading)
}

fn question(item: &Element, kind: &str, stem: &Plain, format: Option<&str>) -> Outcome {
    if !matches!(kind, "multichoice" | "multichoiceset" | "oumultiresponse" | "truefalse") {
        return Err(fields::unplayable_kind(kind).unwrap_or(SkipReason::OtherKind));
    }
    let answers: Vec<_> = item.elements().filter(|element| element.name() == "answer").collect();
    let credit = |answer: &&Element| number(&answer.attribute("fraction")?.replace(',', "."));
    let credits: Vec<f64> = answers.iter().map(|answer| credit(answer).unwrap_or(0.0)).collect();
    let pick_one = !matches!(item.child_text("single").as_str(), "false" | "0");
    let answer = by_credit(&credits, 100.0, pick_one)?;

    let mut choices: Vec<Plain> = answers.iter().map(|a| plain(Some(a), format)).collect();
    if kind == "truefalse" {
        let [yes, no] = true_false(choices.iter().map(|choice| choice.text.as_str()));
        for choice in &mut choices {
            if let Some(is_true) = truth(&choice.text) {
                choice.text = if is_true { yes } else { no }.to_owned();
            }
        }
    }
    let explanation = [item.child("generalfeedback"), answers[answer].child("feedback")]
        .into_iter()
        .map(|feedback| plain(feedback, format).text)
        .find(|feedback| !feedback.is_empty());
    Ok(stem
        .ask(&choices, answer)?
        .with_explanation(explanation.unwrap_or_default())
        .with_value(fields::weight(&item.child_text("defaultgrade"))))
}

/// The `<text>` of an element, in the element's own format or else the question's.
fn plain(element: Option<&Element>, inherited: Option<&str>) -> Plain {
    let Some(element) = element else { return Plain::default() };
    let text = element.child_text("text");
    let is_html = match element.attribute("format").as_deref().or(inherited) {
        Some("html") => true,
        Some("plain_text" | "markdown") => false,
        _ => has_markup(&text),
    };
    Plain::new(&text, is_html)
}
