//! Play against an opponent with the beginner's habit of always using the cheapest card.
//!
//! Such a player gives their hand away, and can be lured into wasting trumps. The longer the habit
//! explains every move, the further the expert strays from its usual play to exploit it.

use rand::RngExt;

use super::duel::{DEALS, Opponent};
use super::network::TRAINED;
use crate::durak::ai::tally::Tally;
use crate::durak::ai::{Dice, easy};
use crate::durak::view::Deal;
use crate::durak::{Move, Position, View};

/// The opponent's moves, passes aside, that must have been seen first.
const LEAST_EVIDENCE: usize = 3;
/// Each of them lets a move be rated this much further below the best against a skilled opponent.
const TRUST_A_MOVE: f32 = 0.02;
/// The search for a deal that the habit explains gives up after this many swaps without progress.
const PATIENCE: usize = 1200;
/// How often that search accepts a worse deal, to get out of a dead end.
const SETBACK: f64 = 0.002;
/// The swaps between one such deal and the next.
const STEPS_BETWEEN: usize = 8;

/// `None` unless a deal is found that makes every one of the opponent's moves the cheapest.
pub(super) fn choose(view: &View, dice: &mut Dice) -> Option<Move> {
    let mut guess = Guess::explaining(view, dice)?;
    let position = view.blind();
    let mut moves = position.options();
    let least = TRAINED.best(position, &moves).1 - TRUST_A_MOVE * guess.evidence as f32;
    moves.retain(|mv| TRAINED.rate(position, *mv) >= least);

    let mut tally = Tally::new(&Opponent::Habitual.candidates(position, &moves), None);
    if tally.len() > 1 {
        let next_world = |_| {
            (0..STEPS_BETWEEN).for_each(|_| guess.swap(view, 0.0, dice));
            guess.position.with_stock_shuffled(dice)
        };
        let worlds: Vec<Position> = (0..DEALS).map(next_world).collect();
        Opponent::Habitual.compare(view, &mut tally, &worlds);
    }
    Some(tally.natural_best())
}

/// A made-up deal, and what the game so far looks like in it.
struct Guess {
    deal: Deal,
    position: Position,
    evidence: usize,
    /// The opponent's moves that were not the cheapest.
    surprises: usize,
}

impl Guess {
    fn new(view: &View, deal: Deal) -> Self {
        let (mut evidence, mut surprises) = (0, 0);
        let position = view.replay(&deal, |position, mv, _| {
            evidence += usize::from(mv != Move::Pass);
            surprises += usize::from(mv != easy::choose(position));
        });
        Self { deal, position, evidence, surprises }
    }

    /// Looks for a deal without surprises.
    fn explaining(view: &View, dice: &mut Dice) -> Option<Self> {
        let mut guess = Some(Self::new(view, view.sample_deal(dice)))
            .filter(|guess| guess.evidence >= LEAST_EVIDENCE)?;
        while guess.surprises > 0 {
            let fewest = guess.surprises;
            (0..PATIENCE).find(|_| {
                guess.swap(view, SETBACK, dice);
                guess.surprises < fewest
            })?;
        }
        Some(guess)
    }

    /// Tries two cards in each other's places, and keeps that unless it explains less.
    fn swap(&mut self, view: &View, setback: f64, dice: &mut Dice) {
        let next = Self::new(view, view.swap_two(&self.deal, dice));
        if next.surprises <= self.surprises || dice.random_bool(setback) {
            *self = next;
        }
    }
}
