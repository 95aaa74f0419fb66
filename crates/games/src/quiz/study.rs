//! One student alone with a board: a missed question comes back until it is right.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Card, Refusal, ShuffledBoard, Tile};
use crate::Game;

/// How many other questions are asked before a missed one returns: enough to have to recall it.
const GAP: usize = 4;

/// What the student can do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StudyAction {
    /// Gives the choice at this place.
    Answer(usize),
    /// Goes on after a right answer.
    Continue,
    /// Goes on after a wrong one. The question will return with its choices in this order, so that
    /// remembering a letter is no use.
    Requeue(Vec<usize>),
}

/// One answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The question.
    pub tile: Tile,
    /// The choice that was given, as its index in the author's order.
    pub given: usize,
    /// Whether that is the right one.
    pub right: bool,
}

/// How a board was learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StudyOutcome {
    /// How many questions were never missed.
    pub right_first_time: usize,
}

/// A student's way through a board, row by row from the easiest.
///
/// ```
/// use games::Game;
/// use games::quiz::{ShuffledBoard, Study, StudyAction};
/// use questions::{Board, Question, Topic};
///
/// let rng = &mut rand::rng();
/// let sums = Topic::new("Sums", vec![Some(Question::new("2 + 2?", ["3", "4"], 1)?)]);
/// let board = Board::new("Maths", vec![100], vec![sums])?;
/// let mut study = Study::start(&ShuffledBoard::new(board, rng))?;
/// while let Some(card) = study.card() {
///     study.apply(&StudyAction::Answer(card.answer()))?;
///     study.apply(&study.next_action(rng))?;
/// }
/// assert_eq!(study.outcome().map(|end| end.right_first_time), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    board: ShuffledBoard,
    /// The question on show is at the front.
    queue: VecDeque<Tile>,
    new_orders: HashMap<Tile, Vec<usize>>,
    attempts: Vec<Attempt>,
    revealed: bool,
}

impl Study {
    /// The questions, with the choices in the order of their first showing.
    pub fn board(&self) -> &ShuffledBoard {
        &self.board
    }

    /// The question on show; `None` at the end.
    pub fn card(&self) -> Option<Card<'_>> {
        let card = self.board.card(*self.queue.front()?)?;
        self.new_orders.get(&card.tile()).map_or(Some(card), |order| card.reordered(order))
    }

    /// The answer just given to the question on show.
    pub fn revealed(&self) -> Option<Attempt> {
        self.attempts.last().copied().filter(|_| self.revealed)
    }

    /// How many questions have been answered rightly.
    pub fn learnt(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.right).count()
    }

    /// The wrong answers given to a question, in order.
    pub fn misses(&self, tile: Tile) -> impl Iterator<Item = Attempt> {
        self.attempts.iter().copied().filter(move |attempt| attempt.tile == tile && !attempt.right)
    }

    /// Every question, the most often missed first.
    pub fn report(&self) -> Vec<Card<'_>> {
        let mut cards: Vec<_> = self.board.cards().collect();
        cards.sort_by_key(|card| Reverse(self.misses(card.tile()).count()));
        cards
    }

    /// The action that leaves a revealed answer.
    pub fn next_action<R: Rng + ?Sized>(&self, rng: &mut R) -> StudyAction {
        match (self.revealed(), self.card()) {
            (Some(Attempt { right: false, .. }), Some(card)) => {
                StudyAction::Requeue(card.question().shuffled_order(rng))
            }
            _ => StudyAction::Continue,
        }
    }
}

impl Game for Study {
    type Setup = ShuffledBoard;
    type SetupError = Infallible;
    type Action = StudyAction;
    type Refusal = Refusal;
    type Event = Attempt;
    type Outcome = StudyOutcome;

    fn start(board: &ShuffledBoard) -> Result<Self, Infallible> {
        let mut tiles: Vec<Tile> = board.cards().map(Card::tile).collect();
        tiles.sort_by_key(|tile| tile.row);
        Ok(Self {
            board: board.clone(),
            queue: tiles.into(),
            new_orders: HashMap::new(),
            attempts: Vec::new(),
            revealed: false,
        })
    }

    fn apply(&mut self, action: &StudyAction) -> Result<Vec<Attempt>, Refusal> {
        let card = self.card().ok_or(Refusal::NotNow)?;
        let tile = card.tile();
        match (action, self.revealed().map(|attempt| attempt.right)) {
            (&StudyAction::Answer(place), None) => {
                let given = card.authored_index(place).ok_or(Refusal::NoSuchChoice)?;
                self.attempts.push(Attempt { tile, given, right: place == card.answer() });
            }
            (StudyAction::Continue, Some(true)) => _ = self.queue.pop_front(),
            (StudyAction::Requeue(order), Some(false)) => {
                card.reordered(order).ok_or(Refusal::NoSuchChoice)?;
                self.new_orders.insert(tile, order.clone());
                self.queue.pop_front();
                self.queue.insert(GAP.min(self.queue.len()), tile);
            }
            _ => return Err(Refusal::NotNow),
        }
        self.revealed = !self.revealed;
        Ok(self.revealed().into_iter().collect())
    }

    fn outcome(&self) -> Option<StudyOutcome> {
        let never_missed = |card: &Card| self.misses(card.tile()).next().is_none();
        let count = || self.board.cards().filter(never_missed).count();
        self.queue.is_empty().then(|| StudyOutcome { right_first_time: count() })
    }
}
