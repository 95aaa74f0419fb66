//! Play against an opponent with the beginner's habit of always using the cheapest card.
//!
//! Such a player gives their hand away, and can be lured into wasting trumps. The longer the habit
//! explains every move, the further the expert strays from its usual play to exploit it.

use rand::RngExt;

use super::network::TRAINED;
use crate::durak::ai::tally::Tally;
use crate::durak::ai::{Dice, easy, normal};
use crate::durak::{Move, Position, View};

/// The opponent's moves, passes aside, that must have been seen first.
const LEAST_EVIDENCE: usize = 3;
/// Each of them lets a move be rated this much further below the network's favourite.
const TRUST_A_MOVE: f32 = 0.035;
/// The swaps of two cards spent on finding a deal that the habit explains,
const STEPS_TO_FIND: usize = 4000;
/// and then between one such deal and the next.
const STEPS_BETWEEN: usize = 8;
/// How often the search for the first deal accepts a worse one, to get out of a dead end.
const SETBACK: f64 = 0.002;
const DEALS: usize = 1000;

/// `None` unless some deal makes every one of the opponent's moves the cheapest.
pub(super) fn search(view: &View, dice: &mut Dice) -> Option<Tally> {
    let mut deal = view.sample_deal(dice);
    let mut now = Replay::of(view, view.opening(&deal));
    if now.evidence < LEAST_EVIDENCE {
        return None;
    }
    let mut step = |now: &mut Replay, setback: f64, dice: &mut Dice| {
        let swapped = view.swap_two(&deal, dice);
        let next = Replay::of(view, view.opening(&swapped));
        if next.surprises <= now.surprises || dice.random_bool(setback) {
            (deal, *now) = (swapped, next);
        }
    };
    (0..STEPS_TO_FIND).find(|_| {
        step(&mut now, SETBACK, dice);
        now.surprises == 0
    })?;

    let (position, seat) = (view.blind(), view.seat());
    let mut moves = position.options();
    let least = TRAINED.best(position, &moves).1 - TRUST_A_MOVE * now.evidence as f32;
    moves.retain(|mv| TRAINED.rate(position, *mv) >= least);
    let policy = |position: &Position| {
        if position.mover() == seat { normal::by_thumb(position) } else { easy::choose(position) }
    };
    let mut tally = Tally::new(&moves, None);
    for _ in 0..DEALS {
        (0..STEPS_BETWEEN).for_each(|_| step(&mut now, 0.0, dice));
        let world = now.position.with_stock_shuffled(dice);
        tally.add_deal(|mv| world.after_move(mv).score_with(seat, policy));
    }
    Some(tally)
}

/// The game so far, played again in one made-up deal.
struct Replay {
    position: Position,
    evidence: usize,
    /// The opponent's moves that were not the cheapest.
    surprises: usize,
}

impl Replay {
    fn of(view: &View, mut position: Position) -> Self {
        let (mut evidence, mut surprises) = (0, 0);
        for &mv in view.moves() {
            if position.mover() != view.seat() {
                evidence += usize::from(mv != Move::Pass);
                surprises += usize::from(mv != easy::choose(&position));
            }
            position.play(mv);
        }
        Self { position, evidence, surprises }
    }
}
