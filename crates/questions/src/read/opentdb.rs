//! Reads replies from Open Trivia DB, in any of its three encodings.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::collect::{Collector, Outcome, true_or_false};
use super::json::items;
use super::{Format, ReadError, Reading, SkipReason, fields};
use crate::Question;
use crate::words::truth;

pub(super) fn read(documents: &[Value]) -> Result<Reading, ReadError> {
    let mut found = Vec::new();
    documents.iter().for_each(|document| gather(document, &mut found));
    let is_reply = documents.iter().any(|document| document["results"].is_array());
    if !is_reply && !found.iter().any(|item| item["incorrect_answers"].is_array()) {
        return Err(ReadError::Unrecognised);
    }
    let mut out = Collector::new(Format::OpenTriviaDb);
    for item in found {
        let encoding = Encoding::of(item);
        let text = encoding.decode(&item["question"]);
        let outcome = question(item, &text, encoding).map(|question| {
            question
                .with_topic(encoding.decode(&item["category"]))
                .with_difficulty(fields::difficulty(&encoding.decode(&item["difficulty"])))
        });
        out.add_next(&text, outcome)?;
    }
    Ok(out.reading)
}

/// Finds the questions of a whole reply, of a bare list, or of a list of replies.
fn gather<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    match [value, &value["results"], &value["questions"]].into_iter().find_map(Value::as_array) {
        Some(list) => list.iter().for_each(|item| gather(item, found)),
        None => found.push(value),
    }
}

fn question(item: &Value, text: &str, encoding: Encoding) -> Outcome {
    if items(&item["correct_answer"]).len() > 1 {
        return Err(SkipReason::SeveralRight);
    }
    let right = encoding.decode(&item["correct_answer"]);
    if right.trim().is_empty() {
        return Err(SkipReason::NoKey);
    }
    let wrong: Vec<_> =
        items(&item["incorrect_answers"]).iter().map(|w| encoding.decode(w)).collect();
    match (truth(&right), &wrong[..]) {
        (Some(true), [other]) if truth(other) == Some(false) => {
            true_or_false(text, [&right, other], true)
        }
        (Some(false), [other]) if truth(other) == Some(true) => {
            true_or_false(text, [other, &right], false)
        }
        _ => {
            let wrong = wrong.iter().filter(|choice| !choice.trim().is_empty());
            Ok(Question::new(text, [&right].into_iter().chain(wrong), 0)?)
        }
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Entities,
    Url,
    Base64,
}

impl Encoding {
    fn of(item: &Value) -> Self {
        let question = item["question"].as_str().unwrap_or_default();
        if matches!(Self::Base64.decode(&item["type"]).as_str(), "multiple" | "boolean") {
            Self::Base64
        } else if !question.contains(' ') && (question.contains("%20") || question.ends_with("%3F"))
        {
            Self::Url
        } else {
            Self::Entities
        }
    }

    fn decode(self, value: &Value) -> String {
        let text = match value {
            Value::String(text) => text,
            Value::Number(number) => return number.to_string(),
            Value::Bool(is_true) => return if *is_true { "True" } else { "False" }.to_owned(),
            _ => return String::new(),
        };
        match self {
            Self::Entities => html_escape::decode_html_entities(text).into_owned(),
            Self::Url => {
                let text = text.replace('+', " ");
                percent_encoding::percent_decode_str(&text).decode_utf8_lossy().into_owned()
            }
            Self::Base64 => {
                String::from_utf8_lossy(&BASE64_STANDARD.decode(text).unwrap_or_default())
                    .into_owned()
            }
        }
    }
}
