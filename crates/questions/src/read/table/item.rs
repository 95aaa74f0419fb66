//! Hands what a table's row comes to on to the reading, with its place, topic and value.

use crate::read::collect::Collector;
use crate::read::error::ReadError;
use crate::read::options::Pairs;
use crate::read::report::{Place, SkipReason};
use crate::{OpenQuestion, Question};

#[derive(Clone)]
pub(super) enum Item {
    Chosen(Question),
    Open(OpenQuestion),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Details<'a> {
    pub topic: &'a str,
    pub value: Option<u32>,
    pub difficulty: Option<u8>,
    pub explanation: &'a str,
}

impl Details<'_> {
    pub fn of(self, question: Question) -> Question {
        question
            .with_topic(self.topic)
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
            Ok(Item::Chosen(question)) => self.out.add(at, text, Ok(details.of(question))),
            Ok(Item::Open(_)) if self.pairs == Pairs::Drawn => {
                self.out.add(at, text, Err(SkipReason::WrittenAnswer))
            }
            Ok(Item::Open(question)) => {
                let question = question
                    .with_topic(details.topic)
                    .with_value(details.value)
                    .with_difficulty(details.difficulty)
                    .with_explanation(details.explanation);
                self.out.add_open(at, text, Ok(question))
            }
            Err(reason) => self.out.add(at, text, Err(reason)),
        }
    }
}
