//! A question's text as a phone gets it: words, code, and formulas as outlines. Pictures are only named.

use std::collections::{BTreeMap, BTreeSet};

use games::contest::ShownCard;
use parlor_jobs::formula::Formula;
use questions::{RichPart, Span, rich_parts};
use serde::Serialize;

use crate::quiz::words::{reads_rtl, shortened_but_for_pictures};

/// The most bytes of outlines in one view. Formulas beyond that go as they were typed.
const MOST_OUTLINE_BYTES: usize = 96 << 10;
/// The most parts of one text. The rest is on the big screen.
const MOST_PARTS: usize = 100;

/// A formula's LaTeX, and whether it stands on a line of its own.
pub(super) type Source = (String, bool);

#[derive(Serialize)]
pub(super) struct Text {
    rtl: bool,
    parts: Vec<Part>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    Words(String),
    Code(String),
    /// Its description.
    Picture(String),
    Formula {
        latex: String,
        #[serde(flatten)]
        outline: Formula,
    },
}

/// The formulas of the question on show, as far as they have been typeset.
#[derive(Default)]
pub(super) struct Outlines(pub(super) BTreeMap<Source, Formula>);

/// Makes the texts of one view.
pub(super) struct Setter<'a> {
    outlines: &'a Outlines,
    room: usize,
}

/// Every formula that a phone is shown of `card`.
pub(super) fn sources(card: &ShownCard) -> BTreeSet<Source> {
    let mut sources = BTreeSet::new();
    for text in [&card.text].into_iter().chain(&card.choices).chain(&card.answer) {
        for part in rich_parts(&shortened_but_for_pictures(text)) {
            let RichPart::Prose(spans) = part else { continue };
            sources.extend(spans.into_iter().filter_map(|span| match span {
                Span::Formula { latex, display, .. } => Some((latex.to_owned(), display)),
                _ => None,
            }));
        }
    }
    sources
}

impl Outlines {
    pub(super) fn setter(&self) -> Setter<'_> {
        Setter { outlines: self, room: MOST_OUTLINE_BYTES }
    }
}

impl Setter<'_> {
    pub(super) fn set(&mut self, text: &str) -> Text {
        let (text, mut parts, mut prose) =
            (shortened_but_for_pictures(text), Vec::new(), String::new());
        for part in rich_parts(&text) {
            match part {
                RichPart::Prose(spans) => {
                    parts.extend(spans.into_iter().filter_map(|span| self.part(span, &mut prose)))
                }
                RichPart::Code(code) => parts.push(Part::Code(code.to_owned())),
                RichPart::Picture { description, .. } => {
                    parts.push(Part::Picture(description.to_owned()))
                }
                _ => {}
            }
        }
        parts.truncate(MOST_PARTS);
        Text { rtl: reads_rtl(&prose), parts }
    }

    fn part(&mut self, span: Span, prose: &mut String) -> Option<Part> {
        match span {
            Span::Words(words) => {
                prose.extend([words, " "]);
                Some(Part::Words(words.to_owned()))
            }
            Span::Formula { latex, display, source } => {
                let known = self.outlines.0.get(&(latex.to_owned(), display));
                let Some(outline) = known.filter(|outline| outline.path.len() <= self.room) else {
                    return Some(Part::Words(source.to_owned()));
                };
                self.room -= outline.path.len();
                Some(Part::Formula { latex: latex.to_owned(), outline: outline.clone() })
            }
            _ => None,
        }
    }
}
