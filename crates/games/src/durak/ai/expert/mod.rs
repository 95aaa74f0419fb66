//! The strongest player. It solves the game where nothing is hidden, searches with a learned
//! evaluation against one opponent, and plays deals out at a larger table.

mod belief;
mod duel;
mod features;
mod habit;
mod network;
mod training;

pub use training::Trainer;

use super::solver::Solver;
use super::tally::Tally;
use super::{Dice, normal};
use crate::durak::{Move, View};

/// At a larger table: the deals tried between two looks at which moves are still in the running,
const DEALS_A_ROUND: usize = 200;
/// and the most playouts for one move.
const PLAYOUTS: usize = 6000;

/// The expert's findings.
pub(super) struct Findings {
    pub(super) best: Move,
    /// Holds `best`, and any move that was asked about.
    pub(super) tally: Tally,
    /// The scores are those of perfect play, not estimates.
    pub(super) exact: bool,
}

pub(super) fn choose(view: &View, dice: &mut Dice) -> Move {
    if let [only] = view.blind().options()[..] {
        return only;
    }
    let may_lure = view.rules().players == 2 && !view.hides_nothing();
    let luring = may_lure.then(|| habit::choose(view, dice)).flatten();
    luring.unwrap_or_else(|| weigh(view, None, dice).best)
}

/// Finds the best move, and scores `asked` beside it.
pub(super) fn weigh(view: &View, asked: Option<Move>, dice: &mut Dice) -> Findings {
    if let Some(findings) = solve(view, asked) {
        return findings;
    }
    let tally = match view.blind().players_in() {
        2 => duel::search(view, asked, dice),
        _ => play_out(view, asked, dice),
    };
    Findings { best: tally.natural_best(), tally, exact: false }
}

fn solve(view: &View, asked: Option<Move>) -> Option<Findings> {
    let position = view.hides_nothing().then(|| view.blind())?;
    let mut solver = Solver::for_a_move();
    let (best, score) = solver.best(position, &position.options())?;
    let asked_score = match asked.filter(|&mv| mv != best) {
        Some(mv) => solver.score(&position.after_move(mv), view.seat())?,
        None => score,
    };
    let mut tally = Tally::new(&[best], asked);
    tally.add_deal(|mv| if mv == best { score } else { asked_score });
    Some(Findings { best, tally, exact: true })
}

fn play_out(view: &View, asked: Option<Move>, dice: &mut Dice) -> Tally {
    let mut tally = Tally::new(&view.blind().options(), asked);
    let mut playouts = 0;
    loop {
        for world in belief::likely_worlds(view, DEALS_A_ROUND, dice) {
            tally.add_deal(|mv| world.after_move(mv).score_with(view.seat(), normal::by_thumb));
        }
        playouts += DEALS_A_ROUND * tally.len();
        tally.drop_losers();
        if tally.len() == 1 || playouts >= PLAYOUTS {
            return tally;
        }
    }
}
