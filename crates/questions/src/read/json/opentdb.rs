//! Reads replies from Open Trivia DB, in any of its four encodings.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::Question;
use crate::read::collect::{Collector, Outcome, true_or_false};
use crate::read::error::ReadError;
use crate::read::fields;
use crate::read::report::{Format, Reading, SkipReason};
use crate::read::tree::Node;
use crate::words::truth;

pub(super) fn recognises(documents: &[Node]) -> bool {
    let is_reply = |reply: &Node| !reply.get("response_code").text().is_empty();
    let is_question = |item: &&Node| {
        item.get("incorrect_answers").is_list() && !item.get("question").text().is_empty()
    };
    documents.iter().any(is_reply) || questions(documents).iter().any(is_question)
}

pub(super) fn read(documents: &[Node]) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::OpenTriviaDb);
    for item in questions(documents) {
        let encoding = Encoding::of(item);
        let text = encoding.decode(item.get("question"));
        let outcome = question(item, &text, encoding).map(|question| {
            question
                .with_topic(encoding.decode(item.get("category")))
                .with_difficulty(fields::difficulty(&encoding.decode(item.get("difficulty"))))
        });
        out.add_next(&text, outcome)?;
    }
    Ok(out.reading)
}

/// The questions of a whole reply, of a bare list, or of a list of replies.
fn questions(nodes: &[Node]) -> Vec<&Node> {
    let each = nodes.iter().map(|node| {
        let lists = [node, node.get("results"), node.get("questions")];
        lists
            .into_iter()
            .find(|list| list.is_list())
            .map_or(vec![node], |list| questions(list.items()))
    });
    each.flatten().collect()
}

fn question(item: &Node, text: &str, encoding: Encoding) -> Outcome {
    if item.get("correct_answer").items().len() > 1 {
        return Err(SkipReason::SeveralRight);
    }
    let right = encoding.decode(item.get("correct_answer"));
    if right.trim().is_empty() {
        return Err(SkipReason::NoKey);
    }
    let wrong: Vec<_> =
        item.get("incorrect_answers").items().iter().map(|w| encoding.decode(w)).collect();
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
    fn of(item: &Node) -> Self {
        if matches!(Self::Base64.decode(item.get("type")).as_str(), "multiple" | "boolean") {
            return Self::Base64;
        }
        // Both URL encodings leave no space and no sign in any text; the older writes `+`.
        let fields = ["question", "category", "correct_answer"].map(|name| item.get(name));
        let texts =
            || fields.into_iter().chain(item.get("incorrect_answers").items()).map(Node::text);
        let is_safe = |c: char| c.is_ascii_alphanumeric() || "%+-_.~!*'()".contains(c);
        let has_words = |text: &str| text.contains('+') && text.contains(char::is_alphabetic);
        let is_encoded = texts().all(|text| text.chars().all(is_safe))
            && (fields[0].text().contains('%') || has_words(fields[0].text()));
        if is_encoded { Self::Url } else { Self::Entities }
    }

    fn decode(self, value: &Node) -> String {
        let Node::Text(text) = value else { return value.text().to_owned() };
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
