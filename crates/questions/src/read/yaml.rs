//! Parses YAML. Every value stays as it was typed, so that `No`, `007` and `1.10` survive.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::error::ReadError;
use super::options::Settings;
use super::report::{Format, Reading};
use super::tree::{Growth, Node};
use super::{formulas, homemade};

/// A typed test has `Question:` lines too, but not as the fields of a list's items.
pub(super) fn recognises(text: &str) -> bool {
    const ENOUGH_LINES: usize = 500;
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with(['#', '/']);
    let lines = || text.lines().filter(is_content).take(ENOUGH_LINES);
    let fits = |line: &&str| line.starts_with([' ', '\t', '-']) || field(line).is_some();
    let names_question = |line: &str| {
        let bare = line.trim_start_matches([' ', '\t', '-', '{']);
        field(bare).is_some_and(homemade::names_question)
    };
    let lists_choices = |line: &str| {
        line.contains(": [\"") && field(line.trim_start()).is_some_and(homemade::names_choices)
    };
    let is_nested = |line: &str| {
        line.starts_with([' ', '\t', '-']) && (names_question(line) || lists_choices(line))
    };
    let opens_list = |(line, next): (&str, &str)| {
        line.trim_end().ends_with(':')
            && line.starts_with(char::is_lowercase)
            && next.trim_start().starts_with("- ")
    };
    let is_flat = || lines().any(names_question) && lines().zip(lines().skip(1)).any(opens_list);
    let is_markdown = |line: &str| line.starts_with("```") || line.starts_with("- [ ] ");
    !lines().any(is_markdown)
        && lines().filter(fits).count() * 10 >= lines().count() * 9
        && (lines().any(is_nested) || is_flat())
}

/// The name in `name: value`.
fn field(line: &str) -> Option<&str> {
    let (name, value) = line.split_once(':')?;
    let is_name = name.len() <= 60 && (value.is_empty() || value.starts_with(char::is_whitespace));
    is_name.then(|| name.trim_matches(['"', '\'']))
}

pub(super) fn read(text: &str, options: Settings) -> Result<Reading, ReadError> {
    let text = with_plain_spaces(text);
    let documents = match parse(&text) {
        Err(fault @ ReadError::Damaged(_)) => {
            parse(&formulas::escape(&text, &['"'])).or(Err(fault))
        }
        parsed => parsed,
    };
    homemade::read(Format::Yaml, &documents?, options)
}

/// YAML forbids indenting with tabs, which editors do, and with the spaces of a web page.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.replace('\u{a0}', " ").split_inclusive('\n') {
        let rest = line.trim_start_matches('\t');
        plain.extend(std::iter::repeat_n("  ", line.len() - rest.len()).chain([rest]));
    }
    plain
}

/// A list or a map that is not closed yet. A map's names and values take turns.
struct Open {
    anchor: usize,
    nodes: Vec<Node>,
}

fn parse(text: &str) -> Result<Vec<Node>, ReadError> {
    let mut growth = Growth::default();
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    let (mut documents, mut open) = (Vec::new(), Vec::<Open>::new());
    for event in Parser::new_from_str(text) {
        let (event, _) = event.map_err(ReadError::damaged)?;
        growth.add(open.len(), 0)?;
        let (node, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(Open { anchor, nodes: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { anchor, nodes }) = open.pop() else { continue };
                (if event == Event::MappingEnd { map(nodes) } else { Node::List(nodes) }, anchor)
            }
            Event::Scalar(text, style, anchor, _) => (scalar(&text, style), anchor),
            Event::Alias(anchor) => {
                (copy(anchors.get(&anchor).unwrap_or(&Node::Null), open.len(), &mut growth)?, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&node, 0, &mut growth)?);
        }
        open.last_mut().map_or(&mut documents, |parent| &mut parent.nodes).push(node);
    }
    Ok(documents)
}

fn scalar(text: &str, style: ScalarStyle) -> Node {
    match text {
        "" | "~" if style == ScalarStyle::Plain => Node::Null,
        "true" | "false" if style == ScalarStyle::Plain => Node::Bool(text == "true"),
        _ => Node::Text(text.to_owned()),
    }
}

fn map(nodes: Vec<Node>) -> Node {
    let (mut fields, mut merged) = (Vec::with_capacity(nodes.len() / 2), Vec::new());
    let mut nodes = nodes.into_iter();
    while let (Some(name), Some(value)) = (nodes.next(), nodes.next()) {
        match (name.text(), value) {
            ("<<", Node::Map(defaults)) => merged = defaults,
            (name, value) => fields.push((name.to_owned(), value)),
        }
    }
    if !merged.is_empty() {
        let own: HashSet<String> = fields.iter().map(|(name, _)| name.clone()).collect();
        fields.extend(merged.into_iter().filter(|(name, _)| !own.contains(name)));
    }
    Node::Map(fields)
}

/// Aliases of aliases grow a small file without end, so each copy counts in full.
fn copy(node: &Node, depth: usize, growth: &mut Growth) -> Result<Node, ReadError> {
    weigh(node, depth, growth)?;
    Ok(node.clone())
}

fn weigh(node: &Node, depth: usize, growth: &mut Growth) -> Result<(), ReadError> {
    let names: usize = node.fields().iter().map(|(name, _)| name.len()).sum();
    growth.add(depth, node.text().len() + names)?;
    node.children().try_for_each(|child| weigh(child, depth + 1, growth))
}
