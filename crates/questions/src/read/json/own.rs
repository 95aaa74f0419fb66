//! Reads Parlor's own boards and banks, going on past a bad question.

use serde::Deserialize;
use serde_json::Value;

use crate::board::{FORMAT, VERSION};
use crate::question::Unchecked;
use crate::read::collect::{Collector, Outcome};
use crate::read::error::ReadError;
use crate::read::report::{Format, Reading, SkipReason};
use crate::read::tree::Node;
use crate::words::number;
use crate::{Board, Question, Topic};

pub(super) fn recognises(document: &Node) -> bool {
    is_board(document) || is_bank(document)
}

fn is_board(document: &Node) -> bool {
    document.get("format").text() == FORMAT
}

/// Without the version it is somebody's own JSON, whose answers may count from 1.
fn is_bank(document: &Node) -> bool {
    let is_question = |item: &Node| {
        matches!(
            ["text", "choices", "answer"].map(|field| item.get(field)),
            [Node::Text(_), Node::List(_), Node::Number(_)]
        )
    };
    matches!([document.get("title"), document.get("version")], [Node::Text(_), Node::Number(_)])
        && document.get("questions").items().iter().any(is_question)
}

pub(super) fn read(document: &Node) -> Result<Reading, ReadError> {
    if number(document.get("version").text()).is_some_and(|version| version > f64::from(VERSION)) {
        return Err(ReadError::NewerVersion);
    }
    let mut out = Collector::new(Format::Parlor);
    out.offer_title(document.get("title").text());
    if is_board(document) {
        out.reading.board = read_board(document, &mut out)?;
    } else {
        for item in document.get("questions").items() {
            out.add_next(item.get("text").text(), question(item))?;
        }
    }
    Ok(out.reading)
}

/// Unlike `Board`'s own deserialising, this leaves a gap for a bad question.
fn read_board(board: &Node, out: &mut Collector) -> Result<Option<Board>, ReadError> {
    let values = Vec::<u32>::deserialize(value(board.get("values"))).unwrap_or_default();
    let mut topics = Vec::new();
    for topic in board.get("topics").items() {
        let name = topic.get("name").text();
        let mut tiles = Vec::new();
        for (row, item) in topic.get("questions").items().iter().enumerate() {
            let outcome = (!matches!(item, Node::Null)).then(|| question(item));
            tiles.push(outcome.clone().and_then(Result::ok));
            if let Some(outcome) = outcome {
                let placed = |q: Question| q.with_topic(name).with_value(values.get(row).copied());
                out.add_next(item.get("text").text(), outcome.map(placed))?;
            }
        }
        topics.push(Topic::new(name, tiles));
    }
    Ok(Board::new(board.get("title").text(), values, topics).ok())
}

fn question(item: &Node) -> Outcome {
    let fields = item.fields().iter().map(|(name, field)| (name.clone(), value(field)));
    let unchecked = Unchecked::deserialize(Value::Object(fields.collect()));
    let unchecked = unchecked.map_err(|_| match item.get("answer") {
        Node::Null if item.is_map() => SkipReason::NoKey,
        _ => SkipReason::Malformed,
    })?;
    Ok(Question::try_from(unchecked)?)
}

/// A field of a question, as serde takes it. None of them is a map.
fn value(node: &Node) -> Value {
    match node {
        Node::Null | Node::Map(_) => Value::Null,
        Node::Bool(is_true) => Value::Bool(*is_true),
        Node::Number(digits) => digits.parse().map_or(Value::Null, Value::Number),
        Node::Text(text) => Value::String(text.clone()),
        Node::List(items) => items.iter().map(value).collect(),
    }
}
