//! A typed test's text together with how it looks, since bold or colour can be its only key.

use std::borrow::Cow;

use super::report::Place;

/// A set of the ways in which text can stand out.
pub(super) type Look = u8;
pub(super) const BOLD: Look = 1;
pub(super) const UNDERLINED: Look = 1 << 1;
pub(super) const HIGHLIGHTED: Look = 1 << 2;
pub(super) const COLOURED: Look = 1 << 3;
pub(super) const ITALIC: Look = 1 << 4;
/// A typed `*` or `+` that could also be part of the words, as in `char*`.
pub(super) const STARRED: Look = 1 << 5;
pub(super) const HEADING: Look = 1 << 6;

#[derive(Default)]
pub(super) struct Document<'a> {
    text: Cow<'a, str>,
    /// One for each byte of the text, or none if it is plain.
    looks: Vec<Look>,
    /// For each line, the line of the file that it came from, if the file has lines.
    origins: Vec<u32>,
}

impl<'a> Document<'a> {
    pub fn plain(text: &'a str) -> Self {
        Self { text: Cow::Borrowed(text), ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_styled(&self) -> bool {
        !self.looks.is_empty()
    }

    pub fn push(&mut self, text: &str, look: Look) {
        self.text.to_mut().push_str(text);
        self.looks.resize(self.text.len(), look);
    }

    pub fn append(&mut self, other: &Document) {
        self.text.to_mut().push_str(&other.text);
        self.looks.extend(&other.looks);
    }

    /// Ends a line that came from line `origin` of the file.
    pub fn end_line(&mut self, origin: usize) {
        self.push("\n", 0);
        self.origins.push(origin as u32);
    }

    pub fn add_look(&mut self, look: Look) {
        self.looks.iter_mut().for_each(|had| *had |= look);
    }

    /// Ends a line at each tab that passes `test`, which gets the text before and after it.
    pub fn break_at_tabs(&mut self, test: impl Fn(&str, &str) -> bool) {
        let mut broken = String::with_capacity(self.text.len());
        let mut cells = self.text.split('\t').peekable();
        let mut before = "";
        while let Some(cell) = cells.next() {
            broken.push_str(cell);
            before = if cell.trim().is_empty() { before } else { cell };
            broken.extend(cells.peek().map(|after| if test(before, after) { '\n' } else { '\t' }));
        }
        self.text = Cow::Owned(broken);
    }

    /// The ways in which most of `part`, a slice of [`text`](Self::text), stands out.
    pub fn look(&self, part: &str) -> Look {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let Some(looks) = self.looks.get(start..start.saturating_add(part.len())) else { return 0 };
        let inked =
            || looks.iter().zip(part.bytes()).filter(|(_, byte)| !byte.is_ascii_whitespace());
        let (all, any) = inked().fold((0, 0), |(count, any), (look, _)| (count + 1, any | look));
        let ways = (0..Look::BITS).map(|bit| 1 << bit).filter(|way| any & way != 0);
        ways.filter(|way| inked().filter(|(look, _)| *look & way != 0).count() * 2 > all).sum()
    }

    /// Where question `number`, which starts on `line` of the text, is in the file.
    pub fn place(&self, line: usize, number: usize) -> Place {
        match self.origins.get(line.saturating_sub(1)) {
            Some(&origin) => Place::Line(origin as usize),
            None if self.is_styled() => Place::Question(number),
            None => Place::Line(line),
        }
    }
}
