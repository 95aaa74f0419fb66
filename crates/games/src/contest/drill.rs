//! One student alone with a board: a missed question comes back until it is right.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Card, Refusal, Round, Spot, Tile};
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
    /// Shows the answer to an open question.
    Reveal,
    /// Says whether the student knew that answer.
    Judge(bool),
}

/// One answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recall {
    /// The question.
    pub tile: Tile,
    /// The choice that was given, as its index in the author's order, unless the question is open.
    pub given: Option<usize>,
    /// Whether the answer was right.
    pub is_right: bool,
}

/// How a board was learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StudyOutcome {
    /// How many questions were never missed.
    pub right_first_time: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Asked,
    Judging,
    Answered,
}

/// A student's way through a board's tiles, row by row from the easiest.
///
/// ```
/// use games::Game;
/// use games::contest::{Drill, Round, StudyAction};
/// use questions::{MixedBoard, MixedTopic, OpenQuestion};
///
/// let sums = MixedTopic::new("Sums", vec![Some(OpenQuestion::new("2 + 2?", "4")?.into())]);
/// let mut drill = Drill::start(&Round::in_order(MixedBoard::new("Maths", vec![100], vec![sums])?))?;
/// for action in [StudyAction::Reveal, StudyAction::Judge(true), StudyAction::Continue] {
///     drill.apply(&action)?;
/// }
/// assert_eq!(drill.outcome().map(|end| end.right_first_time), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    round: Round,
    /// The question on show is at the front.
    queue: VecDeque<Tile>,
    new_orders: HashMap<Tile, Vec<usize>>,
    recalls: Vec<Recall>,
    step: Step,
}

impl Drill {
    /// The question on show; `None` at the end.
    pub fn card(&self) -> Option<Card<'_>> {
        let tile = self.tile()?;
        let card = self.card_on(tile)?;
        self.new_orders.get(&tile).map_or(Some(card), |order| card.reordered(order))
    }

    /// The answer just given to the question on show.
    pub fn answered(&self) -> Option<Recall> {
        self.recalls.last().copied().filter(|_| self.step == Step::Answered)
    }

    /// How many questions have been answered rightly.
    pub(crate) fn learnt(&self) -> usize {
        self.recalls.iter().filter(|recall| recall.is_right).count()
    }

    /// The wrong answers given to a question, in order.
    pub(crate) fn misses(&self, tile: Tile) -> impl Iterator<Item = Recall> {
        self.recalls.iter().copied().filter(move |recall| recall.tile == tile && !recall.is_right)
    }

    /// The action that leaves an answered question.
    pub fn next_action<R: Rng + ?Sized>(&self, rng: &mut R) -> StudyAction {
        match (self.answered(), self.card()) {
            (Some(Recall { is_right: false, .. }), Some(card)) => {
                StudyAction::Requeue(card.item().shuffled_order(rng))
            }
            _ => StudyAction::Continue,
        }
    }

    pub(crate) fn tile(&self) -> Option<Tile> {
        self.queue.front().copied()
    }

    /// Every tile, the most often missed first.
    pub(crate) fn report(&self) -> Vec<Tile> {
        let mut tiles: Vec<_> = self.round.tiles().collect();
        tiles.sort_by_key(|&tile| Reverse(self.misses(tile).count()));
        tiles
    }

    pub(super) fn card_on(&self, tile: Tile) -> Option<Card<'_>> {
        self.round.card(Spot::Tile(0, tile))
    }

    pub(super) fn is_revealed(&self) -> bool {
        self.step != Step::Asked
    }

    fn note(&mut self, recall: Recall) -> Step {
        self.recalls.push(recall);
        Step::Answered
    }
}

impl Game for Drill {
    type Setup = Round;
    type SetupError = Infallible;
    type Action = StudyAction;
    type Refusal = Refusal;
    type Event = Recall;
    type Outcome = StudyOutcome;

    fn start(round: &Round) -> Result<Self, Infallible> {
        let mut tiles: Vec<Tile> = round.tiles().collect();
        tiles.sort_by_key(|tile| tile.row);
        Ok(Self {
            round: round.clone(),
            queue: tiles.into(),
            new_orders: HashMap::new(),
            recalls: Vec::new(),
            step: Step::Asked,
        })
    }

    fn apply(&mut self, action: &StudyAction) -> Result<Vec<Recall>, Refusal> {
        let (tile, card) = self.tile().zip(self.card()).ok_or(Refusal::NotNow)?;
        let was_right = self.answered().map(|recall| recall.is_right);
        self.step = match (action, self.step) {
            (&StudyAction::Answer(place), Step::Asked) => {
                let given = Some(*card.order().get(place).ok_or(Refusal::NoSuchChoice)?);
                self.note(Recall { tile, given, is_right: card.key() == Some(place) })
            }
            (StudyAction::Reveal, Step::Asked) if card.is_open() => Step::Judging,
            (&StudyAction::Judge(is_right), Step::Judging) => {
                self.note(Recall { tile, given: None, is_right })
            }
            (StudyAction::Continue, _) if was_right == Some(true) => {
                self.queue.pop_front();
                Step::Asked
            }
            (StudyAction::Requeue(order), _) if was_right == Some(false) => {
                card.reordered(order).ok_or(Refusal::NoSuchChoice)?;
                self.new_orders.insert(tile, order.clone());
                self.queue.pop_front();
                self.queue.insert(GAP.min(self.queue.len()), tile);
                Step::Asked
            }
            _ => return Err(Refusal::NotNow),
        };
        Ok(self.answered().into_iter().collect())
    }

    fn outcome(&self) -> Option<StudyOutcome> {
        let count = || self.round.tiles().filter(|&tile| self.misses(tile).count() == 0).count();
        self.queue.is_empty().then(|| StudyOutcome { right_first_time: count() })
    }
}
