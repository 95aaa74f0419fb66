//! Reads a board that is laid out as it is played, with topics one way and values the other.
//!
//! A clue's answer stands in the row below it, in the column beside it, after it in its own cell,
//! or at the same place in a second grid.

mod block;

use super::item::{Details, Sink};
use super::sheet::Row;
use crate::read::cards::{Card, Deck};
use crate::read::error::ReadError;
use crate::read::report::SkipReason;
use crate::read::roles::ColumnRole;
use crate::{Item, OpenQuestion, QuestionError};
use block::{Block, Clue};

/// More rows than a few boards have.
const MOST_ROWS: usize = 400;

pub(super) struct Grid<'a> {
    /// The index of the row with the first board's topics.
    pub header: usize,
    pub roles: Vec<ColumnRole>,
    clues: Vec<Clue<'a>>,
    /// The rows between and below the boards that belong to none.
    strays: Vec<&'a Row>,
}

impl<'a> Grid<'a> {
    pub fn find(rows: &'a [Row]) -> Option<Self> {
        const TITLES: usize = 6;
        if rows.len() > MOST_ROWS {
            return None;
        }
        let (header, first) =
            (0..rows.len().min(TITLES)).find_map(|at| Some((at, Block::at(&rows[at..])?)))?;
        if rows[..header].iter().any(|row| row.filled().count() > 2) {
            return None;
        }
        let (mut at, mut strays) = (header + first.height, Vec::new());
        let mut blocks = vec![first];
        while let Some(row) = rows.get(at) {
            match Block::at(&rows[at..]) {
                Some(block) => {
                    at += block.height;
                    if !blocks.iter_mut().any(|earlier| earlier.take_answers(&block)) {
                        blocks.push(block);
                    }
                }
                None => {
                    strays.extend(row.filled().nth(1).map(|_| row));
                    at += 1;
                }
            }
        }
        let is_board = blocks[0].is_board() && strays.len() * 2 < rows.len() - header - 1;
        let roles = blocks[0].roles.clone();
        let clues = blocks.into_iter().flat_map(|block| block.clues).collect();
        is_board.then_some(Self { header, roles, clues, strays })
    }

    pub fn has_answers(&self) -> bool {
        self.clues.iter().any(|clue| !clue.answer.is_empty())
    }

    pub fn read(&self, sink: &mut Sink) -> Result<(), ReadError> {
        let card = |clue: &Clue<'a>| Card {
            front: clue.text,
            back: match clue.answer {
                "" => Err(QuestionError::NoAnswer.into()),
                // Which clue of the row a picture belongs to is not known.
                _ if !clue.row.pictures.is_empty() => Err(SkipReason::NeedsMedia),
                answer => Ok(answer),
            },
            topic: clue.topic,
        };
        let cards: Vec<Card> = self.clues.iter().map(card).collect();
        let deck = (!sink.opens(true)).then(|| Deck::new(&cards));
        for (clue, card) in self.clues.iter().zip(&cards) {
            let item = match &deck {
                Some(deck) => deck.question(card).map(Item::Choice),
                None => {
                    card.back.and_then(|back| Ok(Item::Open(OpenQuestion::new(card.front, back)?)))
                }
            };
            let details =
                Details { topic: clue.topic, value: Some(clue.value), ..Details::default() };
            sink.add(clue.row.number, clue.text, item, details)?;
        }
        self.strays.iter().try_for_each(|row| {
            let text = row.filled().max_by_key(|cell| cell.len()).unwrap_or_default();
            sink.add(row.number, text, Err(SkipReason::Malformed), Details::default())
        })
    }
}
