//! Holds JSON and YAML alike as a tree that keeps its file's order, and builds it within the limits.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::error::ReadError;
use super::limits::{Budget, MAX_DEPTH};

#[derive(Clone, Debug, Default)]
pub(super) enum Node {
    #[default]
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    /// A field of a map, or else null.
    pub fn get(&self, name: &str) -> &Self {
        self.fields().iter().find(|field| field.0 == name).map_or(&Self::Null, |field| &field.1)
    }

    pub fn fields(&self) -> &[(String, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The items of a list, or the values of a map.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.fields().iter().map(|field| &field.1))
    }

    /// A single value as a player would see it. Anything else is empty.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Number(text) => text,
            Self::Bool(true) => "True",
            Self::Bool(false) => "False",
            _ => "",
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(_))
    }
}

/// Counts what a tree takes.
#[derive(Default)]
pub(super) struct Growth {
    budget: Budget,
    /// The limit that stopped a parser, which can itself only return an error of its own type.
    pub refusal: Option<ReadError>,
}

impl Growth {
    /// Makes room for a node with `bytes` of text, under `depth` others.
    pub fn add(&mut self, depth: usize, bytes: usize) -> Result<(), ReadError> {
        const NODE_BYTES: usize = 24;
        if depth > MAX_DEPTH {
            Err(ReadError::TooDeep)
        } else {
            self.budget.spend(NODE_BYTES + bytes)
        }
    }

    pub fn parse<'de, D: Deserializer<'de>>(&mut self, parser: D) -> Result<Node, D::Error> {
        Seed { growth: self, depth: 0 }.deserialize(parser)
    }
}

struct Seed<'g> {
    growth: &'g mut Growth,
    depth: usize,
}

impl Seed<'_> {
    fn inner(&mut self) -> Seed<'_> {
        Seed { growth: self.growth, depth: self.depth + 1 }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        if let Err(refusal) = self.growth.add(self.depth, 0) {
            return Err(D::Error::custom(self.growth.refusal.insert(refusal)));
        }
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Number(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Number(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        // Unlike `Display`, this keeps `2.0` and `6.02e23` short and as they were typed.
        Ok(Node::Number(format!("{value:?}")))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.inner())? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Node, A::Error> {
        let mut fields = Vec::new();
        while let Some(name) = map.next_key()? {
            fields.push((name, map.next_value_seed(self.inner())?));
        }
        fields.shrink_to_fit();
        Ok(Node::Map(fields))
    }
}
