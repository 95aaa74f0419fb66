//! Hands what a table's row comes to on to the reading, with its place, topic and value.

use crate::Item;
use crate::read::collect::Collector;
use crate::read::error::ReadError;
use crate::read::options::Pairs;
use crate::read::pictures::Pictures;
use crate::read::report::{Place, SkipReason};

#[derive(Clone, Copy, Default)]
pub(super) struct Details<'a> {
    pub topic: &'a str,
    pub value: Option<u32>,
    pub difficulty: Option<u8>,
    pub explanation: &'a str,
}

impl Details<'_> {
    pub fn of(self, item: Item) -> Item {
        item.with_topic(self.topic)
            .with_value(self.value)
            .with_difficulty(self.difficulty)
            .with_explanation(self.explanation)
    }
}

/// Takes the items of one table.
pub(super) struct Sink<'a> {
    pub out: &'a mut Collector,
    /// The sheet's name, if places need it.
    pub sheet: Option<&'a str>,
    pub pairs: Pairs,
    pub pictures: Pictures<'a>,
    /// Whether open questions are kept whatever `pairs` says, as those of Parlor's own export are.
    pub keeps_open: bool,
}

impl Sink<'_> {
    /// Whether pairs become open questions, given whether they are questions and not terms.
    pub fn opens(&mut self, are_questions: bool) -> bool {
        let opens = self.pairs == Pairs::Open || self.pairs == Pairs::ByKind && are_questions;
        // Drawn choices in any table are the ones to announce.
        let pairs = &mut self.out.reading.pairs;
        *pairs = if opens { pairs.or(Some(Pairs::Open)) } else { Some(Pairs::Drawn) };
        opens
    }

    pub fn add(
        &mut self,
        row: usize,
        text: &str,
        item: Result<Item, SkipReason>,
        details: Details,
    ) -> Result<(), ReadError> {
        let at = match self.sheet {
            Some(sheet) => Place::SheetRow { sheet: sheet.to_owned(), row },
            None => Place::Row(row),
        };
        match item {
            Ok(Item::Open(_)) if self.pairs == Pairs::Drawn && !self.keeps_open => {
                self.out.skip(at, text, SkipReason::WrittenAnswer)
            }
            item => self.out.add(at, text, item.map(|item| details.of(item))),
        }
    }
}
