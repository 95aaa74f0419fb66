//! A board as one game shows it: with the order of every question's choices settled.

use std::sync::Arc;

use questions::{Board, Question};
use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Tile;
use crate::contest::Round;

/// A board and the order of its choices. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShuffledBoard(Arc<Shuffled>);

#[derive(Debug, PartialEq, Eq)]
struct Shuffled {
    board: Board,
    round: Round,
}

#[derive(Serialize, Deserialize)]
struct Stored<B, O> {
    board: B,
    orders: O,
}

impl ShuffledBoard {
    /// Shuffles the choices of every question that allows it.
    pub fn new<R: Rng + ?Sized>(board: Board, rng: &mut R) -> Self {
        let round = Round::shuffled(board.clone().into(), rng);
        Self(Arc::new(Shuffled { board, round }))
    }

    pub(super) fn round(&self) -> &Round {
        &self.0.round
    }

    /// The board as its author wrote it.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// Every question, column by column.
    pub fn cards(&self) -> impl Iterator<Item = Card<'_>> {
        let board = self.board();
        board.tiles().zip(self.round().orders()).map(move |((column, row, question), order)| Card {
            tile: Tile { column, row },
            topic: board.topics()[column].name(),
            value: board.values()[row],
            question,
            order,
        })
    }

    /// The question on a tile; `None` for a gap or a place off the board.
    pub fn card(&self, tile: Tile) -> Option<Card<'_>> {
        self.cards().find(|card| card.tile == tile)
    }
}

impl Serialize for ShuffledBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { board: self.board(), orders: self.round().orders() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ShuffledBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { board, orders } = Stored::<Board, _>::deserialize(deserializer)?;
        let round = Round::with_orders(board.clone().into(), orders)
            .ok_or_else(|| de::Error::custom("the orders do not fit the choices"))?;
        Ok(Self(Arc::new(Shuffled { board, round })))
    }
}

/// A tile's question as the players see it. Choices are counted in the order shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card<'a> {
    tile: Tile,
    topic: &'a str,
    value: u32,
    question: &'a Question,
    order: &'a [usize],
}

impl<'a> Card<'a> {
    /// Where it is on the board.
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// The heading of its column.
    pub fn topic(self) -> &'a str {
        self.topic
    }

    /// What its row is worth.
    pub fn value(self) -> u32 {
        self.value
    }

    /// The question, with its choices in the author's order.
    pub fn question(self) -> &'a Question {
        self.question
    }

    /// The choices in the order shown.
    pub fn choices(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.order.iter().map(|&index| self.question.choices()[index].as_str())
    }

    /// The place of the right choice among [`Self::choices`].
    pub fn answer(self) -> usize {
        let place = self.order.iter().position(|&index| index == self.question.answer());
        place.expect("an order holds every choice")
    }

    pub(super) fn in_order(self, order: &'a [usize]) -> Self {
        Self { order, ..self }
    }
}
