//! One student alone with a board of multiple-choice questions.

use std::convert::Infallible;

use rand::Rng;

use super::{Card, Refusal, ShuffledBoard, StudyAction, StudyOutcome, Tile};
use crate::Game;
use crate::contest::{Drill, Recall};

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

impl Attempt {
    fn of(Recall { tile, given, is_right }: Recall) -> Option<Self> {
        Some(Self { tile, given: given?, right: is_right })
    }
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
    drill: Drill,
}

impl Study {
    /// The questions, with the choices in the order of their first showing.
    pub fn board(&self) -> &ShuffledBoard {
        &self.board
    }

    /// The question on show; `None` at the end.
    pub fn card(&self) -> Option<Card<'_>> {
        Some(self.board.card(self.drill.tile()?)?.in_order(self.drill.card()?.order()))
    }

    /// The answer just given to the question on show.
    pub fn revealed(&self) -> Option<Attempt> {
        self.drill.answered().and_then(Attempt::of)
    }

    /// How many questions have been answered rightly.
    pub fn learnt(&self) -> usize {
        self.drill.learnt()
    }

    /// The wrong answers given to a question, in order.
    pub fn misses(&self, tile: Tile) -> impl Iterator<Item = Attempt> {
        self.drill.misses(tile).filter_map(Attempt::of)
    }

    /// Every question, the most often missed first.
    pub fn report(&self) -> Vec<Card<'_>> {
        self.drill.report().into_iter().filter_map(|tile| self.board.card(tile)).collect()
    }

    /// The action that leaves a revealed answer.
    pub fn next_action<R: Rng + ?Sized>(&self, rng: &mut R) -> StudyAction {
        self.drill.next_action(rng)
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
        Ok(Self { board: board.clone(), drill: Drill::start(board.round())? })
    }

    fn apply(&mut self, action: &StudyAction) -> Result<Vec<Attempt>, Refusal> {
        Ok(self.drill.apply(action)?.into_iter().filter_map(Attempt::of).collect())
    }

    fn outcome(&self) -> Option<StudyOutcome> {
        self.drill.outcome()
    }
}
