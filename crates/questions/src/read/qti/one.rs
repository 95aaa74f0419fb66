//! Reads one item of QTI 1.2, as Canvas, Blackboard and Brightspace export it.

use std::collections::HashMap;

use crate::OpenQuestion;
use crate::read::collect::{Outcome, by_credit};
use crate::read::fields;
use crate::read::html::Plain;
use crate::read::pictures::Pictures;
use crate::read::report::SkipReason;
use crate::read::xml::Element;
use crate::words::number;

pub(super) fn stem(item: &Element, pictures: Pictures) -> Plain {
    item.child("presentation").map(|shown| material(shown, pictures)).unwrap_or_default()
}

/// The choices on one line, to tell an item from another that asks the same.
pub(super) fn choice_texts(item: &Element, pictures: Pictures) -> String {
    item.find_all("response_label")
        .iter()
        .map(|label| material(label, pictures).text + "\t")
        .collect()
}

/// The item as an open question, if it is one box to type in.
pub(super) fn open(
    item: &Element,
    stem: &Plain,
    pictures: Pictures,
) -> Option<Result<OpenQuestion, SkipReason>> {
    let is_one_box =
        item.find_all("render_fib").len() == 1 && item.find_all("response_lid").is_empty();
    let is_drawn = field(item, "question_type") == "calculated_question";
    (is_one_box && !is_drawn).then(|| {
        let mut best = (0.0, String::new());
        for condition in item.find_all("respcondition") {
            match picks(condition).into_iter().next() {
                Some(answer) if earned(condition) > best.0 => best = (earned(condition), answer),
                _ => {}
            }
        }
        Ok((stem.ask_openly(&best.1)?)
            .with_explanation(explanation(item, &best.1, pictures))
            .with_value(fields::weight(&field(item, "points_possible"))))
    })
}

fn field(item: &Element, label: &str) -> String {
    let metadata = item.find_all("qtimetadatafield");
    let field = metadata.iter().find(|field| field.child_text("fieldlabel") == label);
    field.map(|field| field.child_text("fieldentry")).unwrap_or_default()
}

pub(super) fn question(item: &Element, stem: &Plain, pictures: Pictures) -> Outcome {
    let kind = field(item, "question_type");
    if let Some(reason) = fields::unplayable_kind(&kind) {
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
            _ => kind != "multiple_answers_question",
        };

    let labels = response.find_all("response_label");
    let scores = scores(item);
    let score = |label: &&Element| scores.get(&label.attribute("ident")?).copied();
    let credits: Vec<f64> = labels.iter().map(|label| score(label).unwrap_or(0.0)).collect();
    let answer = by_credit(&credits, credits.iter().copied().fold(0.0, f64::max), pick_one)?;
    let choices: Vec<Plain> = labels.iter().map(|label| material(label, pictures)).collect();

    let shuffle = response.find_all("render_choice").first().and_then(|r| r.attribute("shuffle"));
    Ok(stem
        .ask(&choices, answer)?
        .with_explanation(explanation(
            item,
            &labels[answer].attribute("ident").unwrap_or_default(),
            pictures,
        ))
        .with_value(fields::weight(&field(item, "points_possible")))
        .with_fixed_order(shuffle.is_some_and(|shuffle| shuffle.eq_ignore_ascii_case("no"))))
}

/// The feedback for all, or else that for whoever gives the answer `right`.
fn explanation(item: &Element, right: &str, pictures: Pictures) -> String {
    let conditions = item.find_all("respcondition").into_iter();
    let linked = conditions
        .filter(|condition| picks(condition) == [right])
        .flat_map(|condition| condition.find_all("displayfeedback"))
        .filter_map(|link| link.attribute("linkrefid"));
    let mut feedback: HashMap<_, _> = (item.find_all("itemfeedback").into_iter())
        .filter_map(|feedback| Some((feedback.attribute("ident")?, feedback)))
        .collect();
    let usual = ["general_fb".to_owned(), "correct_fb".to_owned(), format!("{right}_fb")];
    let texts = usual.into_iter().chain(linked).filter_map(|ident| feedback.remove(&ident));
    texts
        .map(|feedback| material(feedback, pictures).text)
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}

/// What picking each choice earns, by the choice's identifier.
fn scores(item: &Element) -> HashMap<String, f64> {
    let mut scores = HashMap::new();
    for condition in item.find_all("respcondition") {
        let earned = earned(condition);
        for ident in picks(condition) {
            let score: &mut f64 = scores.entry(ident).or_default();
            *score = score.max(earned);
        }
    }
    scores
}

fn earned(condition: &Element) -> f64 {
    condition.find_all("setvar").into_iter().filter_map(gain).fold(0.0, f64::max)
}

fn picks(condition: &Element) -> Vec<String> {
    let mut picked = Vec::new();
    condition.child("conditionvar").into_iter().for_each(|test| required(test, &mut picked));
    picked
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
fn material(element: &Element, pictures: Pictures) -> Plain {
    let mut all = Plain::default();
    let mut was_emphasised = false;
    for child in element.elements() {
        let part = match child.name() {
            "mattext" | "matemtext" | "mat_formattedtext" => {
                let kind = child.attribute("texttype").or_else(|| child.attribute("type"));
                let says_html = kind.is_some_and(|kind| kind.to_lowercase().contains("html"));
                Plain::new(
                    &child.content(),
                    says_html || child.elements().next().is_some(),
                    pictures,
                )
            }
            "matimage" => Plain::picture(match (child.attribute("uri"), child.text()) {
                (None, base64) if !base64.is_empty() => pictures.decode(&base64, ""),
                (address, _) => pictures.find(&address.unwrap_or_default(), ""),
            }),
            "mataudio" | "matvideo" => Plain::picture(Err(SkipReason::NeedsMedia)),
            "response_label" | "altmaterial" => continue,
            _ => material(child, pictures),
        };
        // Emphasised words are an element of their own in the middle of a sentence.
        let is_emphasised = child.name() == "matemtext";
        let runs_on = is_emphasised || was_emphasised && child.name() == "mattext";
        was_emphasised = is_emphasised;
        match part.text.chars().next().filter(|_| !all.text.is_empty()) {
            None => {}
            Some('.' | ',' | '?' | '!' | ':' | ';' | ')') if runs_on => {}
            Some(_) => all.text.push(if runs_on { ' ' } else { '\n' }),
        }
        all.append(&part);
    }
    all
}
