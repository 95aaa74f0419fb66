//! Reads Parlor's own JSON, and tells it from Open Trivia DB's.

use serde::Deserialize;
use serde_json::Value;

use super::collect::{Collector, Outcome};
use super::{Format, ReadError, Reading, SkipReason, opentdb};
use crate::board::{FORMAT, VERSION};
use crate::question::Unchecked;
use crate::{Board, Question, Topic};

/// GIFT can start with a bracket too, but never with one before a quote or another bracket.
pub(super) fn recognises(text: &str) -> bool {
    let mut signs = uncommented(text).chars().filter(|c| !c.is_whitespace());
    matches!((signs.next(), signs.next()), (Some('{'), Some('"')) | (Some('['), Some('{' | '[')))
}

/// The text after any `//` lines at its top.
fn uncommented(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix("//") {
        text = comment.split_once('\n').map_or("", |(_, rest)| rest);
    }
    text
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    // Several replies, or one question a line, may follow each other.
    let documents = serde_json::Deserializer::from_str(uncommented(text)).into_iter();
    let documents: Vec<Value> = documents.collect::<Result<_, _>>().map_err(ReadError::damaged)?;
    match &documents[..] {
        [own] if (is_board(own) || is_bank(own)) && is_newer(own) => Err(ReadError::NewerVersion),
        [board] if is_board(board) => read_board(board),
        [bank] if is_bank(bank) => read_bank(bank),
        _ => opentdb::read(&documents),
    }
}

fn is_board(document: &Value) -> bool {
    document["format"] == FORMAT
}

fn is_bank(document: &Value) -> bool {
    document["title"].is_string()
        && items(&document["questions"]).iter().any(|item| item["text"].is_string())
}

fn is_newer(document: &Value) -> bool {
    document["version"].as_f64().is_some_and(|version| version > f64::from(VERSION))
}

/// The items of a JSON array; anything else has none.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap_or_default()
}

fn question(item: &Value) -> Outcome {
    let unchecked = Unchecked::deserialize(item).map_err(|_| match item["answer"] {
        Value::Null if item.is_object() => SkipReason::NoKey,
        _ => SkipReason::Malformed,
    })?;
    Ok(Question::try_from(unchecked)?)
}

fn read_bank(bank: &Value) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::Parlor);
    out.offer_title(text(bank, "title"));
    for item in items(&bank["questions"]) {
        out.add_next(text(item, "text"), question(item))?;
    }
    Ok(out.reading)
}

/// Unlike `Board`'s own deserialising, this leaves a gap for a bad question and goes on.
fn read_board(board: &Value) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::Parlor);
    out.offer_title(text(board, "title"));
    let values = Vec::<u32>::deserialize(&board["values"]).unwrap_or_default();
    let mut topics = Vec::new();
    for topic in items(&board["topics"]) {
        let name = text(topic, "name");
        let mut tiles = Vec::new();
        for (row, item) in items(&topic["questions"]).iter().enumerate() {
            let outcome = (!item.is_null()).then(|| question(item));
            tiles.push(outcome.clone().and_then(Result::ok));
            if let Some(outcome) = outcome {
                let value = values.get(row).copied();
                out.add_next(
                    text(item, "text"),
                    outcome.map(|q| q.with_topic(name).with_value(value)),
                )?;
            }
        }
        topics.push(Topic::new(name, tiles));
    }
    out.reading.board = Board::new(text(board, "title"), values, topics).ok();
    Ok(out.reading)
}
