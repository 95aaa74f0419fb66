//! Counts through Word's automatic lists, whose numbers and letters are not in the text.

use std::collections::HashMap;

use super::styles::{Listing, setting};
use crate::read::error::ReadError;
use crate::read::limits::MAX_QUESTIONS;
use crate::read::xml::{self, Element, Visit};
use crate::words::ALPHABETS;

const LEVELS: usize = 9;

#[derive(Clone, Copy, Default)]
enum Kind {
    #[default]
    Bullet,
    /// With the sign that follows the number.
    Number(char),
    Letter(&'static str),
    Roman,
    Unmarked,
}

#[derive(Clone, Copy, Default)]
struct Level {
    kind: Kind,
    start: u32,
}

impl Level {
    fn parse(level: &Element) -> Self {
        let is_bracketed = setting(Some(level), "lvlText").is_some_and(|text| text.ends_with(')'));
        let kind = match setting(Some(level), "numFmt").as_deref() {
            Some("lowerLetter" | "upperLetter") => Kind::Letter("abcdefghijklmnopqrstuvwxyz"),
            Some("russianLower" | "russianUpper") => Kind::Letter(ALPHABETS[1]),
            Some("hebrew1" | "hebrew2") => Kind::Letter(ALPHABETS[2]),
            Some("lowerRoman" | "upperRoman") => Kind::Roman,
            Some("bullet") => Kind::Bullet,
            Some("none") => Kind::Unmarked,
            _ => Kind::Number(if is_bracketed { ')' } else { '.' }),
        };
        Self { kind, start: number(level, "start").unwrap_or(1) }
    }
}

/// What a paragraph names. Lists that share a scheme count on from each other, unless they restart.
struct List {
    scheme: u32,
    own_levels: [Option<Level>; LEVELS],
    restarts: [Option<u32>; LEVELS],
}

#[derive(Default)]
pub(super) struct Numbering {
    schemes: HashMap<u32, [Level; LEVELS]>,
    lists: HashMap<u32, List>,
    counts: HashMap<u32, [Option<u32>; LEVELS]>,
}

fn number(element: &Element, name: &str) -> Option<u32> {
    setting(Some(element), name)?.parse().ok()
}

/// The children of a name, each at the level that it says it is for.
fn by_level<'e, 'a>(parent: &'e Element<'a>, name: &'e str) -> [Option<&'e Element<'a>>; LEVELS] {
    std::array::from_fn(|level| {
        parent.children(name).find(|child| child.attribute("ilvl") == Some(level.to_string()))
    })
}

impl Numbering {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let mut numbering = Self::default();
        xml::walk_any(text, &["abstractNum", "num"], |visit| {
            let Visit::Item(item) = visit else { return Ok(()) };
            let id = |name| item.attribute(name)?.parse().ok();
            if numbering.schemes.len().max(numbering.lists.len()) > 2 * MAX_QUESTIONS {
                return Err(ReadError::TooManyQuestions);
            }
            if let Some(id) = id("abstractNumId") {
                let levels = by_level(item, "lvl").map(|l| l.map(Level::parse).unwrap_or_default());
                numbering.schemes.insert(id, levels);
            } else if let Some((id, scheme)) = id("numId").zip(number(item, "abstractNumId")) {
                let changes = by_level(item, "lvlOverride");
                let own_levels = changes.map(|change| change?.child("lvl").map(Level::parse));
                let restarts = changes.map(|change| number(change?, "startOverride"));
                numbering.lists.insert(id, List { scheme, own_levels, restarts });
            }
            Ok(())
        })?;
        Ok(numbering)
    }

    /// The label of the next paragraph of a list, as a typist would put it.
    pub fn next(&mut self, listing: Listing) -> Option<String> {
        const ROMAN: [&str; 10] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
        let depth = listing.level.unwrap_or(0).min(LEVELS - 1);
        let list = self.lists.get_mut(&listing.list?)?;
        let level = list.own_levels[depth].or(self.schemes.get(&list.scheme).map(|s| s[depth]))?;
        let counts = self.counts.entry(list.scheme).or_default();
        let next = counts[depth].map_or(level.start, |count| count.saturating_add(1));
        let count = list.restarts[depth].take().unwrap_or(next);
        counts[depth] = Some(count);
        counts[depth + 1..].fill(None);
        let place = (count as usize).saturating_sub(1);
        Some(match level.kind {
            Kind::Bullet => "• ".to_owned(),
            Kind::Number(sign) => format!("{count}{} ", if depth > 0 { ')' } else { sign }),
            Kind::Letter(alphabet) => format!("{}) ", alphabet.chars().nth(place).unwrap_or('z')),
            Kind::Roman => format!("{}. ", ROMAN.get(place).unwrap_or(&"X")),
            Kind::Unmarked => String::new(),
        })
    }
}
