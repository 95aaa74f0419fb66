//! The strongest player.

use super::solver::Solver;
use super::tally::Tally;
use super::{Dice, normal};
use crate::durak::{Move, View};

pub(super) fn choose(view: &View, dice: &mut Dice) -> Move {
    weigh(view, None, dice).best
}

/// The expert's findings.
pub(super) struct Verdict {
    pub(super) best: Move,
    pub(super) tally: Tally,
    pub(super) exact: bool,
}

pub(super) fn weigh(view: &View, also: Option<Move>, dice: &mut Dice) -> Verdict {
    let position = view.blind();
    let mut solver = Solver::for_a_move();
    if view.hides_nothing()
        && let Some((best, score)) = solver.best(position, &position.moves())
        && let Some(other) = solver.score(&position.after_move(also.unwrap_or(best)), view.seat())
    {
        let mut tally = Tally::new(&[best, also.unwrap_or(best)]);
        tally.add_deal(|mv| if mv == best { score } else { other });
        return Verdict { best, tally, exact: true };
    }
    let mut tally = Tally::new(&position.moves());
    for _ in 0..500 {
        let world = view.sample(dice);
        tally.add_deal(|mv| world.after_move(mv).score_with(view.seat(), normal::choose));
    }
    Verdict { best: tally.best(), tally, exact: false }
}
