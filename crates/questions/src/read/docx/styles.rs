//! Works out how a run of a Word document looks, from its own settings and from its styles.

use std::collections::HashMap;

use crate::read::document::{BOLD, COLOURED, HEADING, HIGHLIGHTED, ITALIC, Look, UNDERLINED};
use crate::read::error::ReadError;
use crate::read::xml::{self, Element, Visit};

/// The `val` of one of a list of settings.
pub(super) fn setting(settings: Option<&Element>, name: &str) -> Option<String> {
    settings?.child(name)?.attribute("val")
}

/// Whether a setting that needs no value is switched on, if it is there.
pub(super) fn switch(settings: Option<&Element>, name: &str) -> Option<bool> {
    let value = settings?.child(name)?.attribute("val");
    Some(!matches!(value.as_deref(), Some("0" | "false" | "off" | "none")))
}

/// The looks that some settings switch on and off.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    on: Look,
    off: Look,
}

impl Change {
    pub fn of(settings: Option<&Element>) -> Self {
        let fill = settings.and_then(|settings| settings.child("shd")?.attribute("fill"));
        let marker =
            setting(settings, "highlight").map(|colour| colour != "none" && colour != "white");
        let ways = [
            (
                BOLD,
                switch(settings, "b")
                    .or(switch(settings, "bCs").filter(|_| switch(settings, "rtl") == Some(true))),
            ),
            (ITALIC, switch(settings, "i")),
            (UNDERLINED, switch(settings, "u")),
            (HIGHLIGHTED, marker.max(fill.as_deref().map(is_vivid))),
            (COLOURED, setting(settings, "color").as_deref().map(is_vivid)),
        ];
        let those = |state| ways.iter().filter(|way| way.1 == Some(state)).map(|way| way.0).sum();
        Self { on: those(true), off: those(false) }
    }

    pub fn apply(self, look: Look) -> Look {
        look & !self.off | self.on
    }
}

/// Text that was pasted from the web comes in all kinds of grey, which mean nothing.
fn is_vivid(colour: &str) -> bool {
    let [_, channels @ ..] = u32::from_str_radix(colour, 16).unwrap_or(0).to_be_bytes();
    let (most, least) = (channels.into_iter().max(), channels.into_iter().min());
    most.zip(least).is_some_and(|(most, least)| most - least > 30)
}

/// A list, and a level in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Listing {
    pub list: Option<u32>,
    pub level: Option<usize>,
}

impl Listing {
    pub fn of(paragraph_settings: Option<&Element>) -> Self {
        let settings = paragraph_settings.and_then(|settings| settings.child("numPr"));
        Self {
            list: setting(settings, "numId").and_then(|id| id.parse().ok()),
            level: setting(settings, "ilvl").and_then(|level| level.parse().ok()),
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self { list: self.list.or(other.list), level: self.level.or(other.level) }
    }
}

struct Style {
    base: Option<String>,
    change: Change,
    listing: Listing,
}

pub(super) struct Styles(HashMap<String, Style>);

impl Styles {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        const MOST_STYLES: usize = 10_000;
        let mut styles = HashMap::new();
        xml::walk(text, "style", |visit| {
            let Visit::Item(style) = visit else { return Ok(()) };
            let mut change = Change::of(style.child("rPr"));
            // The names are English in every language of Word; the identifiers are not.
            let name = setting(Some(style), "name").unwrap_or_default().to_lowercase();
            if name.starts_with("heading ") || name == "title" {
                change.on |= HEADING;
            }
            let (base, listing) =
                (setting(Some(style), "basedOn"), Listing::of(style.child("pPr")));
            if let Some(id) = style.attribute("styleId").filter(|_| styles.len() < MOST_STYLES) {
                styles.insert(id, Style { base, change, listing });
            }
            Ok(())
        })?;
        Ok(Self(styles))
    }

    /// A style and those that it is based on, which may go round in a circle.
    fn chain(&self, id: &str) -> Vec<&Style> {
        let base = |style: &&Style| self.0.get(style.base.as_ref()?);
        std::iter::successors(self.0.get(id), base).take(10).collect()
    }

    pub fn apply(&self, id: &str, look: Look) -> Look {
        self.chain(id).iter().rev().fold(look, |look, style| style.change.apply(look))
    }

    pub fn listing(&self, id: &str) -> Listing {
        self.chain(id).iter().fold(Listing::default(), |listing, style| listing.or(style.listing))
    }
}
