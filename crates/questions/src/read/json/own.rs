//! Reads Parlor's own boards and banks, going on past a bad question.

use serde::Deserialize;
use serde_json::Value;

use crate::item::Unchecked;
use crate::mixed_board::{FORMAT, PLAIN_VERSION, VERSION};
use crate::read::collect::Collector;
use crate::read::error::ReadError;
use crate::read::pictures::Pictures;
use crate::read::report::{Format, Place, Reading, SkipReason};
use crate::read::tree::Node;
use crate::words::{among, number};
use crate::{Item, MixedBoard, MixedTopic};

const OPEN_FIELDS: &str = "text answer explanation topic value difficulty";

pub(super) fn recognises(document: &Node) -> bool {
    is_board(document) || is_bank(document)
}

fn is_board(document: &Node) -> bool {
    document.get("format").text() == FORMAT
}

/// Without the version it is somebody's own JSON, whose answers may count from 1.
fn is_bank(document: &Node) -> bool {
    let items = document.get("questions").items();
    let fields = |item| ["text", "choices", "answer"].map(|name| Node::get(item, name));
    let is_choice = |item| matches!(fields(item), [Node::Text(_), Node::List(_), Node::Number(_)]);
    let is_open = |item| {
        matches!(fields(item), [Node::Text(_), Node::Null, Node::Text(_)])
            && item.fields().iter().all(|(name, _)| among(OPEN_FIELDS, name))
    };
    let are_open = || version(document) == f64::from(VERSION) && items.iter().all(is_open);
    matches!([document.get("title"), document.get("version")], [Node::Text(_), Node::Number(_)])
        && (items.iter().any(is_choice) || !items.is_empty() && are_open())
}

/// Callers that play only words are told that version 2 is too new for them where it has items that
/// they cannot read, and nothing that shows it to be the version 2 that is known here.
pub(super) fn check_version(
    document: &Node,
    reading: &Reading,
    pictures: Pictures,
) -> Result<(), ReadError> {
    let is_plain = || {
        reading.items().iter().all(Item::is_plain)
            && !reading.mixed_board.as_ref().is_some_and(MixedBoard::has_extras)
    };
    let is_foreign = pictures.is_blind()
        && !reading.skipped.is_empty()
        && version(document) > f64::from(PLAIN_VERSION)
        && is_plain();
    if is_foreign { Err(ReadError::NewerVersion) } else { Ok(()) }
}

fn version(document: &Node) -> f64 {
    number(document.get("version").text()).unwrap_or_default()
}

pub(super) fn read(document: &Node) -> Result<Reading, ReadError> {
    if version(document) > f64::from(VERSION) {
        return Err(ReadError::NewerVersion);
    }
    let mut out = Collector::new(Format::Parlor);
    out.offer_title(document.get("title").text());
    if is_board(document) {
        let board = read_board(document, &mut out)?;
        out.reading.set_board(board);
    } else {
        for node in document.get("questions").items() {
            add(node, &mut out, |item| item)?;
        }
    }
    Ok(out.reading)
}

/// Unlike a board's own deserialising, this leaves a gap for a bad question.
fn read_board(board: &Node, out: &mut Collector) -> Result<Option<MixedBoard>, ReadError> {
    let values = Vec::<u32>::deserialize(value(board.get("values"))).unwrap_or_default();
    let mut topics = Vec::new();
    for topic in board.get("topics").items() {
        let name = topic.get("name").text();
        let tiles = topic.get("questions").items().iter().enumerate().map(|(row, node)| {
            add_if_any(node, out, |item| item.with_topic(name).with_value(values.get(row).copied()))
        });
        topics.push(MixedTopic::new(name, tiles.collect::<Result<_, _>>()?));
    }
    let doubles = Vec::<(usize, usize)>::deserialize(value(board.get("doubles")));
    let last = add_if_any(board.get("final"), out, |item| item)?;
    let tie_break = add_if_any(board.get("tie_break"), out, |item| item)?;
    Ok(MixedBoard::new(board.get("title").text(), values, topics).ok().map(|board| {
        board.with_doubles(doubles.unwrap_or_default()).with_final(last).with_tie_break(tie_break)
    }))
}

fn add_if_any(
    node: &Node,
    out: &mut Collector,
    place: impl FnOnce(Item) -> Item,
) -> Result<Option<Item>, ReadError> {
    if matches!(node, Node::Null) { Ok(None) } else { add(node, out, place) }
}

/// Adds an item to the reading, and returns it if it can be played.
fn add(
    node: &Node,
    out: &mut Collector,
    place: impl FnOnce(Item) -> Item,
) -> Result<Option<Item>, ReadError> {
    let outcome = item(node).map(place);
    out.add(Place::Question(out.count() + 1), node.get("text").text(), outcome.clone())?;
    Ok(outcome.ok())
}

fn item(node: &Node) -> Result<Item, SkipReason> {
    let fields = node.fields().iter().map(|(name, field)| (name.clone(), value(field)));
    let unchecked = Unchecked::deserialize(Value::Object(fields.collect()));
    let unchecked = unchecked.map_err(|_| match node.get("answer") {
        Node::Null if node.is_map() => SkipReason::NoKey,
        _ => SkipReason::Malformed,
    })?;
    Ok(Item::try_from(unchecked)?)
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
