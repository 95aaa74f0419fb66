//! Reads QTI 1.2, as Canvas and other platforms export it, zipped or not.

use std::collections::{HashMap, HashSet};

use super::archive::Archive;
use super::collect::{Collector, Outcome, by_credit};
use super::html::Plain;
use super::xml::{self, Element, Visit};
use super::{Format, ReadError, Reading, SkipReason, fields};
use crate::words::{excerpt, number};

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut package = Package::new();
    package.add_file(text)?;
    Ok(package.finish())
}

pub(super) fn read_zip(archive: &mut Archive) -> Result<Reading, ReadError> {
    let mut package = Package::new();
    let mut found = false;
    for name in archive.names() {
        let lower = name.to_lowercase();
        let is_xml = [".xml", ".qti", ".dat"].iter().any(|ending| lower.ends_with(ending));
        if !is_xml || lower.starts_with("__macosx/") {
            continue;
        }
        match archive.text(&name) {
            Ok(text) if xml::root(&text).as_deref() == Some("questestinterop") => {
                package.add_file(&text)?;
                found = true;
            }
            Ok(_) | Err(ReadError::Unrecognised) => {}
            Err(error) => return Err(error),
        }
    }
    if found { Ok(package.finish()) } else { Err(ReadError::Unrecognised) }
}

struct Package {
    out: Collector,
    /// The items of earlier files: a course export holds each quiz twice.
    seen: HashSet<(String, String)>,
}

impl Package {
    fn new() -> Self {
        Self { out: Collector::new(Format::Qti), seen: HashSet::new() }
    }

    fn add_file(&mut self, text: &str) -> Result<(), ReadError> {
        let mut quiz = String::new();
        let mut items = Vec::new();
        let walked = xml::walk(text, "item", |visit| match visit {
            Visit::Outer(element) => {
                if matches!(element.name(), "assessment" | "objectbank") {
                    quiz = excerpt(&element.attribute("title").unwrap_or_default(), 200);
                    self.out.offer_title(&quiz);
                }
                Ok(())
            }
            Visit::Item(item) => {
                let stem = item.child("presentation").map(material).unwrap_or_default();
                let identity = (item.attribute("ident").unwrap_or_default(), stem.text.clone());
                if self.seen.contains(&identity) {
                    return Ok(());
                }
                items.push(identity);
                self.out.add_next(&stem.text, question(item, &stem).map(|q| q.with_topic(&quiz)))
            }
        });
        self.seen.extend(items);
        self.out.survive(walked)
    }

    fn finish(mut self) -> Reading {
        // The quizzes of a package are its topics; a lone quiz only names the whole.
        if self.out.reading.questions.windows(2).all(|pair| pair[0].topic() == pair[1].topic()) {
            self.out.amend(0, |question| question.with_topic(""));
        } else {
            self.out.reading.title = None;
        }
        self.out.drop_uniform_values();
        self.out.reading
    }
}

fn question(item: &Element, stem: &Plain) -> Outcome {
    let metadata = item.find_all("qtimetadatafield");
    let field = |label| {
        let field = metadata.iter().find(|field| field.child_text("fieldlabel") == label);
        field.map(|field| field.child_text("fieldentry")).unwrap_or_default()
    };
    if let Some(reason) = fields::unplayable_kind(&field("question_type")) {
        return Err(reason);
    }
    let is_written = || !item.find_all("render_fib").is_empty();
    let response = match item.find_all("response_lid")[..] {
        [response] => response,
        [] if is_written() => return Err(SkipReason::WrittenAnswer),
        [] if item.find_all("response_grp").is_empty() => return Err(SkipReason::OtherKind),
        _ => return Err(SkipReason::Matching),
    };
    let pick_one =
        match response.attribute("rcardinality").unwrap_or_default().to_lowercase().as_str() {
            "ordered" => return Err(SkipReason::Matching),
            "multiple" => false,
            _ => field("question_type") != "multiple_answers_question",
        };

    let labels = response.find_all("response_label");
    let scores = scores(item);
    let score = |label: &&Element| scores.get(&label.attribute("ident")?).copied();
    let credits: Vec<f64> = labels.iter().map(|label| score(label).unwrap_or(0.0)).collect();
    let answer = by_credit(&credits, credits.iter().copied().fold(0.0, f64::max), pick_one)?;
    let choices: Vec<Plain> = labels.iter().map(|label| material(label)).collect();

    let feedback = item.find_all("itemfeedback");
    let explanation = ["general_fb", "correct_fb"].iter().find_map(|&ident| {
        feedback.iter().find(|feedback| feedback.attribute("ident").as_deref() == Some(ident))
    });
    Ok(stem
        .ask(&choices, answer)?
        .with_explanation(explanation.map(|feedback| material(feedback).text).unwrap_or_default())
        .with_value(fields::weight(&field("points_possible"))))
}

/// What picking each choice earns, by the choice's identifier.
fn scores(item: &Element) -> HashMap<String, f64> {
    let mut scores = HashMap::new();
    for condition in item.find_all("respcondition") {
        let earned = condition.find_all("setvar").into_iter().filter_map(gain).fold(0.0, f64::max);
        let mut picked = Vec::new();
        condition.child("conditionvar").into_iter().for_each(|test| required(test, &mut picked));
        for ident in picked {
            let score: &mut f64 = scores.entry(ident).or_default();
            *score = score.max(earned);
        }
    }
    scores
}

fn gain(setvar: &Element) -> Option<f64> {
    let attribute = |name| setvar.attribute(name).unwrap_or_default().to_lowercase();
    // Brightspace counts wrong picks upwards in a variable of their own.
    if attribute("varname").contains("incorrect") || attribute("action") == "subtract" {
        return None;
    }
    match setvar.content().trim() {
        "SCORE.max" => Some(100.0),
        amount => number(amount),
    }
}

/// The choices that a condition asks to be picked, leaving out those it asks not to be.
fn required(test: &Element, picked: &mut Vec<String>) {
    for part in test.elements() {
        match part.name() {
            "varequal" => picked.push(part.content().trim().to_owned()),
            "and" | "or" => required(part, picked),
            _ => {}
        }
    }
}

/// All that an element shows, apart from the choices inside it.
fn material(element: &Element) -> Plain {
    let mut all = Plain::default();
    for child in element.elements() {
        let part = match child.name() {
            "mattext" | "matemtext" | "mat_formattedtext" => {
                let kind = child.attribute("texttype").or_else(|| child.attribute("type"));
                let says_html = kind.is_some_and(|kind| kind.to_lowercase().contains("html"));
                Plain::new(&child.content(), says_html || child.elements().next().is_some())
            }
            "matimage" | "mataudio" | "matvideo" => Plain { text: String::new(), media: true },
            "response_label" | "altmaterial" => continue,
            _ => material(child),
        };
        all.media |= part.media;
        if !all.text.is_empty() && !part.text.is_empty() {
            all.text.push('\n');
        }
        all.text.push_str(&part.text);
    }
    all
}
