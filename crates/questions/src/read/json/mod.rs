//! Parses JSON, also as people write it in JavaScript, and tells whose shape it has.

mod opentdb;
mod own;

use super::error::ReadError;
use super::options::Settings;
use super::report::{Format, Reading};
use super::tree::{Growth, Node};
use super::{formulas, homemade};

/// GIFT can start with a bracket too, but never with one before a name or another bracket.
pub(super) fn recognises(text: &str) -> bool {
    let Some((bracket, rest)) = literal(text).split_at_checked(1) else { return false };
    let rest = uncommented(rest);
    let after_name = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    match bracket {
        "[" => rest.starts_with(['{', '[']),
        "{" => rest.starts_with(['"', '\'', '“', '„']) || after_name.starts_with(':'),
        _ => false,
    }
}

/// The text after any comments at its top.
fn uncommented(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// The value in `const questions = […];`, or else all of the text.
fn literal(text: &str) -> &str {
    let text = uncommented(text);
    let words = ["const ", "let ", "var ", "export ", "module.exports"];
    let start = text.find(['=', '[', '{']).filter(|_| words.iter().any(|w| text.starts_with(w)));
    let Some(start) = start else { return assigned(text).unwrap_or(text) };
    let value = text[start..].trim_start_matches('=').trim_start();
    let value = value.rsplit_once("\nexport ").map_or(value, |(value, _)| value);
    value.trim_end().trim_end_matches(';')
}

/// The value in `questions = [{…}]`, which may be in quotes.
fn assigned(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_. ".contains(c));
    let value = rest.strip_prefix('=')?.trim().trim_end_matches(';').trim_matches(['\'', '`']);
    let (bracket, rest) = value.split_at_checked(1)?;
    matches!((bracket, rest.trim_start().get(..1)?), ("[", "{") | ("{", "\"")).then_some(value)
}

/// The values of a text. Several replies, or one question a line, may follow each other.
pub(super) fn parse(text: &str) -> Result<Vec<Node>, ReadError> {
    let text = literal(text);
    let mut growth = Growth::default();
    let mut parser = serde_json::Deserializer::from_str(text);
    let mut documents = Vec::new();
    let fault = loop {
        match growth.parse(&mut parser) {
            Ok(document) => documents.push(document),
            Err(fault) => break fault,
        }
        if parser.end().is_ok() {
            return Ok(documents);
        }
    };
    if let Some(refusal) = growth.refusal {
        return Err(refusal);
    }
    drop(documents);
    // JSON5 allows comments, single quotes, bare names and a comma after the last item.
    let mut growth = Growth::default();
    let lenient = growth.parse(&mut json5::Deserializer::from_str(&format!(
        "[{}\n]",
        formulas::escape(text, &['"', '\''])
    )));
    match lenient {
        Ok(Node::List(documents)) => Ok(documents),
        _ => Err(growth.refusal.unwrap_or_else(|| ReadError::damaged(fault))),
    }
}

pub(super) fn read(text: &str, options: Settings) -> Result<Reading, ReadError> {
    match &parse(text)?[..] {
        [document] if own::recognises(document) => {
            let reading = own::read(document)?;
            own::check_version(document, &reading, options.pictures).map(|()| reading)
        }
        documents if opentdb::recognises(documents) => opentdb::read(documents),
        documents => homemade::read(Format::Json, documents, options),
    }
}

/// Reads the JSON of a share file.
pub(super) fn read_own(text: &str) -> Result<Reading, ReadError> {
    own::read(parse(text)?.first().ok_or(ReadError::Empty)?)
}
