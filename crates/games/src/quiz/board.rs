//! A board as one game shows it: with the order of every question's choices settled.

use std::sync::Arc;

use questions::{Board, Question};
use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A place on a board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    /// The topic.
    pub column: usize,
    /// The value, from the top.
    pub row: usize,
}

/// A board and the order of its choices. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShuffledBoard(Arc<Shuffled>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Shuffled {
    board: Board,
    /// One for each question, in the order of [`Board::tiles`].
    orders: Vec<Vec<usize>>,
}

impl ShuffledBoard {
    /// Shuffles the choices of every question that allows it.
    pub fn new<R: Rng + ?Sized>(board: Board, rng: &mut R) -> Self {
        let orders = board.tiles().map(|(_, _, question)| question.shuffled_order(rng)).collect();
        Self(Arc::new(Shuffled { board, orders }))
    }

    /// Leaves the choices of every question in their author's order.
    pub fn in_order(board: Board) -> Self {
        let orders =
            board.tiles().map(|(.., asked)| (0..asked.choices().len()).collect()).collect();
        Self(Arc::new(Shuffled { board, orders }))
    }

    /// The board as its author wrote it.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// Every question, column by column.
    pub fn cards(&self) -> impl Iterator<Item = Card<'_>> {
        let board = self.board();
        board.tiles().zip(&self.0.orders).map(move |((column, row, question), order)| Card {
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
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ShuffledBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Self(Arc::new(Shuffled::deserialize(deserializer)?));
        let fits = read.0.orders.len() == read.board().question_count()
            && read.cards().all(|card| card.reordered(card.order).is_some());
        fits.then_some(read).ok_or_else(|| de::Error::custom("the orders do not fit the choices"))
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

    /// The places of the question's [referents](Question::referents).
    pub(super) fn referents(self) -> Vec<usize> {
        let referents = self.question.referents();
        (0..self.order.len()).filter(|&place| referents.contains(&self.order[place])).collect()
    }

    /// Where the choice shown at `place` stands in the author's order.
    pub(super) fn authored_index(self, place: usize) -> Option<usize> {
        self.order.get(place).copied()
    }

    /// The same card in another order, if that holds each choice once.
    pub(super) fn reordered(self, order: &'a [usize]) -> Option<Self> {
        let count = self.question.choices().len();
        let complete = order.len() == count && (0..count).all(|index| order.contains(&index));
        complete.then_some(Self { order, ..self })
    }
}
