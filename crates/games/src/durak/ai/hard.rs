//! The plain engine: deal the unseen cards many times, play each move out with the baseline policy,
//! and solve the game once the stock is gone.

use super::solver::Solver;
use super::tally::Tally;
use super::{Dice, easy};
use crate::durak::{Move, View};

const DEALS: usize = 1000;
/// The playouts never save a high trump for the ending, so they see too little harm in spending it now.
const FLATTERY: f32 = 0.08;

pub(super) fn choose(view: &View, dice: &mut Dice) -> Move {
    let position = view.blind();
    if view.hides_nothing()
        && position.stock_len() == 0
        && let Some((best, _)) = Solver::for_a_move().best(position, &position.moves())
    {
        return best;
    }
    let mut tally = Tally::new(position.moves().into_iter().map(|mv| (mv, 0.0)));
    for _ in 0..DEALS {
        let world = view.sample(dice);
        tally.add_deal(|mv| world.after_move(mv).score_with(view.seat(), easy::choose));
    }
    tally.choice(position, if position.stock_len() > 0 { FLATTERY } else { 0.0 })
}
