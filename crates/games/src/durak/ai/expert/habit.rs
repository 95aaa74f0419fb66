//! Play against an opponent with the beginner's habit of always using the cheapest card.
//!
//! Such a player gives their hand away, and can be lured into wasting trumps. The longer the habit
//! explains every move, the further the expert strays from its usual play to exploit it.

use rand::RngExt;

use super::Opponent;
use super::network::Rater;
use crate::durak::ai::options::Options;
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
const STEPS_BETWEEN: usize = 6;

/// A made-up deal, and what the game so far looks like in it.
pub(super) struct Habit {
    deal: Deal,
    position: Position,
    evidence: usize,
    /// The opponent's moves that were not the cheapest.
    surprises: usize,
}

impl Habit {
    fn new(view: &View, deal: Deal) -> Self {
        let (mut evidence, mut surprises) = (0, 0);
        let position = view.replay(&deal, |position, mv, _| {
            evidence += usize::from(mv != Move::Pass);
            surprises += usize::from(mv != easy::choose(position));
        });
        Self { deal, position, evidence, surprises }
    }

    /// `None` unless a deal is found that makes every move of the one opponent the cheapest.
    pub(super) fn found(view: &View, dice: &mut Dice) -> Option<Self> {
        let mut guess = (view.rules().players == 2)
            .then(|| Self::new(view, view.sample_deal(dice)))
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

    /// The moves that would not cost too much if the opponent were skilled after all.
    pub(super) fn affordable_moves(&self, position: &Position) -> Options {
        let (mut rater, mut moves) = (Rater::trained(Opponent::Skilled), position.options());
        let least = rater.best(position, &moves).1 - TRUST_A_MOVE * self.evidence as f32;
        moves.retain(|mv| rater.rate(position, *mv) >= least);
        moves
    }

    /// Positions that the habit explains.
    pub(super) fn worlds(&mut self, view: &View, count: usize, dice: &mut Dice) -> Vec<Position> {
        let next = |_| {
            (0..STEPS_BETWEEN).for_each(|_| self.swap(view, 0.0, dice));
            self.position.with_stock_shuffled(dice)
        };
        (0..count).map(next).collect()
    }

    /// Tries two cards in each other's places, and keeps that unless it explains less.
    fn swap(&mut self, view: &View, setback: f64, dice: &mut Dice) {
        let next = Self::new(view, view.swap_two(&self.deal, dice));
        if next.surprises <= self.surprises || dice.random_bool(setback) {
            *self = next;
        }
    }
}
