//! A board as one game shows it: with the order of every question's choices settled.

use std::sync::Arc;

use questions::{Item, MixedBoard};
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

/// Where in a game a question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spot {
    /// On the board of the round of this number, from 0.
    Tile(usize, Tile),
    /// After the last round, for every team at once.
    Final,
    /// At the very end, for the teams that share the lead.
    TieBreak,
}

/// A board and the order of its choices. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round(Arc<Ordered>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Ordered {
    board: MixedBoard,
    /// One for each question, in the order of [`MixedBoard::items`].
    orders: Vec<Vec<usize>>,
}

impl Round {
    /// Shuffles the choices of every question that allows it.
    pub fn shuffled<R: Rng + ?Sized>(board: MixedBoard, rng: &mut R) -> Self {
        let orders = board.items().map(|item| item.shuffled_order(rng)).collect();
        Self(Arc::new(Ordered { board, orders }))
    }

    /// Leaves the choices of every question in their author's order.
    pub fn in_order(board: MixedBoard) -> Self {
        let orders = board.items().map(|item| (0..item.choices().len()).collect()).collect();
        Self(Arc::new(Ordered { board, orders }))
    }

    /// The board as its author wrote it.
    pub fn board(&self) -> &MixedBoard {
        &self.0.board
    }

    /// The tiles that are not gaps, column by column.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.board().tiles().map(|(column, row, _)| Tile { column, row })
    }

    pub(crate) fn with_orders(board: MixedBoard, orders: Vec<Vec<usize>>) -> Option<Self> {
        let fits = orders.len() == board.items().count()
            && board.items().zip(&orders).all(|(item, order)| is_order_of(item, order));
        fits.then(|| Self(Arc::new(Ordered { board, orders })))
    }

    pub(crate) fn orders(&self) -> &[Vec<usize>] {
        &self.0.orders
    }

    /// The question at a spot, if this board were that spot's round.
    pub(super) fn card(&self, spot: Spot) -> Option<Card<'_>> {
        let board = self.board();
        let (item, place) = match spot {
            Spot::Tile(_, tile) => {
                (board.question(tile.column, tile.row)?, self.tiles().position(|at| at == tile)?)
            }
            Spot::Final => (board.final_question()?, board.question_count()),
            Spot::TieBreak => (board.tie_break()?, self.0.orders.len() - 1),
        };
        let (topic, value) = match spot {
            Spot::Tile(round, Tile { column, row }) => {
                (board.topics()[column].name(), worth(board.values()[row], round))
            }
            Spot::Final | Spot::TieBreak => (item.topic().unwrap_or_default(), 0),
        };
        Some(Card { spot, topic, value, item, order: &self.0.orders[place] })
    }
}

/// What a board's value is worth in a round: the second doubles it.
pub(super) fn worth(value: u32, round: usize) -> u32 {
    if round == 0 { value } else { 2 * value }
}

fn is_order_of(item: &Item, order: &[usize]) -> bool {
    let count = item.choices().len();
    order.len() == count && (0..count).all(|index| order.contains(&index))
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Round {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Ordered { board, orders } = Ordered::deserialize(deserializer)?;
        Self::with_orders(board, orders)
            .ok_or_else(|| de::Error::custom("the orders do not fit the choices"))
    }
}

/// A question as the players see it. Choices are counted in the order shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card<'a> {
    spot: Spot,
    topic: &'a str,
    value: u32,
    item: &'a Item,
    order: &'a [usize],
}

impl<'a> Card<'a> {
    /// Where it is asked.
    pub fn spot(self) -> Spot {
        self.spot
    }

    /// The heading of its column, or the final's topic.
    pub fn topic(self) -> &'a str {
        self.topic
    }

    /// What its tile is worth in its round, or 0 if it has no tile.
    pub fn value(self) -> u32 {
        self.value
    }

    /// The question, with its choices in the author's order.
    pub fn item(self) -> &'a Item {
        self.item
    }

    /// The choices in the order shown. An open question has none.
    pub fn choices(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.order.iter().map(|&index| self.item.choices()[index].as_str())
    }

    /// The place of the right choice among [`Self::choices`], unless the question is open.
    pub fn key(self) -> Option<usize> {
        self.order.iter().position(|&index| Some(index) == self.item.key())
    }

    /// Place `i` shows the author's choice `order()[i]`.
    pub(crate) fn order(self) -> &'a [usize] {
        self.order
    }

    pub(super) fn is_open(self) -> bool {
        self.order.is_empty()
    }

    /// The same card in another order, if that holds each choice once.
    pub(super) fn reordered(self, order: &'a [usize]) -> Option<Self> {
        is_order_of(self.item, order).then_some(Self { order, ..self })
    }
}
