//! Reads Moodle's XML export.

use super::collect::{Collector, Outcome, by_credit};
use super::error::ReadError;
use super::fields;
use super::html::{Plain, has_markup};
use super::pictures::Pictures;
use super::report::{Format, Place, Reading, SkipReason};
use super::xml::{self, Element, Visit};
use crate::OpenQuestion;
use crate::words::{number, true_false, truth};

pub(super) fn read(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::MoodleXml);
    let mut topic = String::new();
    let walked = xml::walk(text, "question", |visit| {
        let Visit::Item(item) = visit else { return Ok(()) };
        let kind = item.attribute("type").unwrap_or_default().to_lowercase();
        if kind == "category" {
            let path = item.child("category").map(|category| category.child_text("text"));
            topic = fields::category(&first_language(path.unwrap_or_default()));
            return Ok(());
        }
        let format = item.child("questiontext").and_then(|stem| stem.attribute("format"));
        let texts = Texts { format: format.as_deref(), pictures };
        let mut stem = texts.plain(item.child("questiontext"));
        // Moodle 1.9 kept a question's picture in an element of its own.
        match ["image", "image_base64"].map(|name| item.child_text(name)) {
            [name, _] if name.is_empty() => {}
            [name, base64] if base64.is_empty() => stem.show(pictures.find(&name, "")),
            [_, base64] => stem.show(pictures.decode(&base64, "")),
        }
        if matches!(kind.as_str(), "shortanswer" | "numerical") {
            let outcome = open(item, &stem, texts).map(|q| q.with_topic(&topic));
            return out.add(Place::Question(out.count() + 1), &stem.text, outcome);
        }
        let outcome = question(item, &kind, &stem, texts);
        out.add_next(&stem.text, outcome.map(|question| question.with_topic(&topic)))
    });
    out.survive(walked)?;
    out.drop_uniform_values();
    Ok(out.reading)
}

fn question(item: &Element, kind: &str, stem: &Plain, texts: Texts) -> Outcome {
    if !matches!(kind, "multichoice" | "multichoiceset" | "oumultiresponse" | "truefalse") {
        return Err(fields::unplayable_kind(kind).unwrap_or(SkipReason::OtherKind));
    }
    let answers: Vec<_> = item.children("answer").collect();
    let credits: Vec<f64> = answers.iter().map(|answer| credit(answer)).collect();
    let is_off = |setting| matches!(item.child_text(setting).as_str(), "false" | "0");
    let answer = by_credit(&credits, 100.0, !is_off("single"))?;

    let mut choices: Vec<Plain> = answers.iter().map(|a| texts.plain(Some(a))).collect();
    if kind == "truefalse" {
        let [yes, no] = true_false(choices.iter().map(|choice| choice.text.as_str()));
        for choice in &mut choices {
            if let Some(is_true) = truth(&choice.text) {
                choice.text = if is_true { yes } else { no }.to_owned();
            }
        }
    }
    Ok(stem
        .ask(&choices, answer)?
        .with_explanation(explanation(item, answers[answer], texts))
        .with_value(fields::weight(&item.child_text("defaultgrade")))
        .with_fixed_order(kind != "truefalse" && is_off("shuffleanswers")))
}

/// A short-answer or numerical question, with the first answer that earns full marks.
fn open(item: &Element, stem: &Plain, texts: Texts) -> Result<OpenQuestion, SkipReason> {
    // Some exporters leave the `<text>` out of a number.
    let written = |answer: &Element| answer.child("text").unwrap_or(answer).text();
    // A star stands for any letters, so an answer that has one is a pattern.
    let is_spelt_out = |answer: &&Element| !written(answer).replace("\\*", "").contains('*');
    let mut right = item.children("answer").filter(|answer| credit(answer) >= 99.9);
    let answer = right.find(is_spelt_out).ok_or(SkipReason::WrittenAnswer)?;
    let unit = item.find_all("unit").first().map(|unit| unit.child_text("unit_name"));
    let text = first_language(written(answer)).replace("\\*", "*");
    Ok(stem
        .ask_openly(&format!("{} {}", text.trim(), unit.unwrap_or_default()))?
        .with_explanation(explanation(item, answer, texts))
        .with_value(fields::weight(&item.child_text("defaultgrade"))))
}

fn credit(answer: &Element) -> f64 {
    let fraction = answer.attribute("fraction").unwrap_or_default();
    number(&fraction.replace(',', ".")).unwrap_or(0.0)
}

fn explanation(item: &Element, answer: &Element, texts: Texts) -> String {
    [item.child("generalfeedback"), answer.child("feedback")]
        .into_iter()
        .map(|feedback| texts.plain(feedback).text)
        .find(|feedback| !feedback.is_empty())
        .unwrap_or_default()
}

/// Keeps the first language of `{mlang en}Dog{mlang}{mlang de}Hund{mlang}`.
fn first_language(text: String) -> String {
    let mut parts = text.split("{mlang");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    let mut first = None;
    for part in parts {
        let (language, words) = part.split_once('}').unwrap_or(("", part));
        if language.is_empty() || *first.get_or_insert(language) == language {
            kept.push_str(words);
        }
    }
    kept
}

/// How the texts of one question are read.
#[derive(Clone, Copy)]
struct Texts<'a> {
    /// The format of those that name none.
    format: Option<&'a str>,
    pictures: Pictures<'a>,
}

impl Texts<'_> {
    /// The `<text>` of an element, whose pictures are the files beside it.
    fn plain(self, element: Option<&Element>) -> Plain {
        let Some(element) = element else { return Plain::default() };
        let text = first_language(element.child_text("text"));
        let is_html = match element.attribute("format").as_deref().or(self.format) {
            Some("html") => true,
            Some("plain_text" | "markdown") => false,
            _ => has_markup(&text),
        };
        let files = self.pictures.attach(element.children("file").map(|file| {
            let folder = file.attribute("path").unwrap_or("/".into());
            let name = file.attribute("name").unwrap_or_default();
            (format!("@@PLUGINFILE@@{folder}{name}"), file.text())
        }));
        Plain::new(&text, is_html, self.pictures.with_attached(&files))
    }
}
