//! Streams XML and hands over one item at a time as a small tree, so that memory does not grow
//! with the file. It forgives unclosed tags and bare ampersands, and never expands an entity that
//! the file defines.

use std::borrow::Cow;

use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::error::ReadError;
use super::limits::MAX_DEPTH;

/// More elements than this in one question or row would take more memory than the limit allows.
const MAX_ITEM_ELEMENTS: usize = 500_000;

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    nodes: Vec<Node<'a>>,
}

pub(super) enum Node<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

pub(super) enum Visit<'v, 'a> {
    /// The start tag of an element outside the items.
    Outer(&'v Element<'a>),
    /// A whole item.
    Item(&'v Element<'a>),
}

impl<'a> Element<'a> {
    /// The name without its namespace prefix.
    pub fn name(&self) -> &str {
        local(self.tag.name().0)
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.html_attributes();
        let found = attributes.with_checks(false).flatten().find(|a| local(a.key.0) == name)?;
        Some(decode_html_entities(found.value.trim()).into_owned())
    }

    pub fn nodes(&self) -> &[Node<'a>] {
        &self.nodes
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|element| element.name() == name)
    }

    pub fn children<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Self> {
        self.elements().filter(move |element| element.name() == name)
    }

    /// The text directly inside, without that of any child element.
    pub fn text(&self) -> String {
        let texts = self.nodes.iter().filter_map(|node| match node {
            Node::Text(text) => Some(text.as_ref()),
            Node::Element(_) => None,
        });
        texts.collect::<String>().trim().to_owned()
    }

    /// The outermost elements of a name, at any depth.
    pub fn find_all(&self, name: &str) -> Vec<&Self> {
        let mut found = Vec::new();
        self.find_into(name, &mut found);
        found
    }

    fn find_into<'s>(&'s self, name: &str, found: &mut Vec<&'s Self>) {
        for element in self.elements() {
            if element.name() == name {
                found.push(element);
            } else {
                element.find_into(name, found);
            }
        }
    }

    /// The text inside, with any child elements written back as tags: some exporters put HTML
    /// there without escaping it.
    pub fn content(&self) -> String {
        let mut content = String::new();
        for node in &self.nodes {
            match node {
                Node::Text(text) => content.push_str(text),
                Node::Element(child) => {
                    content.extend(["<", &child.tag, ">", &child.content()]);
                    content.extend(["</", child.name(), ">"]);
                }
            }
        }
        content
    }

    /// The trimmed content of a child, or nothing.
    pub fn child_text(&self, name: &str) -> String {
        self.child(name).map(|child| child.content().trim().to_owned()).unwrap_or_default()
    }

    fn push_text(&mut self, text: Cow<'a, str>) {
        match self.nodes.last_mut() {
            Some(Node::Text(last)) => last.to_mut().push_str(&text),
            _ => self.nodes.push(Node::Text(text)),
        }
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    reader
}

/// The name of the first element, if the text starts as XML does.
pub(super) fn root(text: &str) -> Option<String> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let mut reader = reader(text.starts_with('<').then_some(text)?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => return Some(local(tag.name().0).to_lowercase()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Whether the text says that it is XML.
pub(super) fn is_declared(text: &str) -> bool {
    text.trim_start().starts_with("<?xml")
}

/// Why XML that is in none of the formats is refused.
pub(super) fn refusal(text: &str) -> ReadError {
    if is_too_deep(text) { ReadError::TooDeep } else { ReadError::Unrecognised }
}

pub(super) fn is_too_deep(text: &str) -> bool {
    walk(text, "", |_| Ok(())) == Err(ReadError::TooDeep)
}

/// Visits each element named `item`, and the start of each element around them.
/// A file that is cut short or broken gives [`ReadError::Damaged`] after the items before that.
pub(super) fn walk<'a>(
    text: &'a str,
    item: &str,
    visit: impl FnMut(Visit<'_, 'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    walk_any(text, &[item], visit)
}

/// Like [`walk`], for items of several names.
pub(super) fn walk_any<'a>(
    text: &'a str,
    items: &[&str],
    mut visit: impl FnMut(Visit<'_, 'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut reader = reader(text);
    let mut open: Vec<Element<'a>> = Vec::new();
    // While inside an item: its place in `open`, and how many elements it has so far.
    let mut inside: Option<(usize, usize)> = None;
    loop {
        let text = match reader.read_event().map_err(ReadError::damaged)? {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(ReadError::TooDeep),
            Event::Start(tag) => {
                let element = Element { tag, nodes: Vec::new() };
                match &mut inside {
                    Some((_, MAX_ITEM_ELEMENTS)) => return Err(ReadError::TooLargeUnpacked),
                    Some((_, elements)) => *elements += 1,
                    None if items.contains(&element.name()) => inside = Some((open.len(), 0)),
                    None => visit(Visit::Outer(&element))?,
                }
                open.push(element);
                continue;
            }
            Event::End(tag) => {
                let closed = open.iter().rposition(|element| element.tag.name() == tag.name());
                while let Some(element) =
                    closed.filter(|&at| at < open.len()).and_then(|_| open.pop())
                {
                    match (inside, open.len()) {
                        (Some((depth, _)), len) if depth == len => {
                            inside = None;
                            visit(Visit::Item(&element))?;
                        }
                        (Some(_), len) => open[len - 1].nodes.push(Node::Element(element)),
                        (None, _) => {}
                    }
                }
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => entity(&name),
            Event::Eof if open.is_empty() => return Ok(()),
            Event::Eof => return Err(ReadError::damaged("it ends in the middle of its XML")),
            _ => continue,
        };
        if let (Some(_), Some(element)) = (inside, open.last_mut()) {
            element.push_text(text);
        }
    }
}

fn entity(name: &str) -> Cow<'static, str> {
    match quick_xml::escape::resolve_xml_entity(name) {
        Some(text) => Cow::Borrowed(text),
        None => Cow::Owned(decode_html_entities(&format!("&{name};")).into_owned()),
    }
}
