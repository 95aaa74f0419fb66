//! The search against one opponent: the network's favourite moves are played on for a few bouts in
//! likely deals, by the network in both seats, and the network scores where that leads.

use super::belief;
use super::network::TRAINED;
use crate::durak::ai::Dice;
use crate::durak::ai::solver::Solver;
use crate::durak::ai::tally::Tally;
use crate::durak::{Move, Phase, Position, Seat, View};

/// The most moves that are searched,
const CANDIDATES: usize = 4;
/// and how far below the network's favourite they may be rated.
const WINDOW: f32 = 0.06;
/// The most deals that are tried,
const DEALS: usize = 240;
/// in rounds of this many, after each of which the hopeless moves are dropped.
const DEALS_A_ROUND: usize = 40;
/// A line is scored at the searcher's first move after this many bouts have begun.
const BOUTS: usize = 2;

/// From this stock down, lines are played on to where nothing is hidden, and solved.
const LATE_STOCK: usize = 5;
/// The solver's positions for one such line, and for the whole move.
const POSITIONS_A_LINE: u32 = 10_000;
const POSITIONS_A_MOVE: u32 = 600_000;
/// Where the solver gives up, the network plays on for this many bouts.
const BOUTS_UNSOLVED: usize = 3;

pub(super) fn search(view: &View, asked: Option<Move>, dice: &mut Dice) -> Tally {
    let late = view.blind().stock_len() <= LATE_STOCK;
    let mut tally = Tally::new(&candidates(view.blind(), late), asked);
    if tally.len() == 1 && asked.is_none() {
        tally.add_deal(|mv| TRAINED.rate(view.blind(), mv));
        return tally;
    }
    let worlds = if view.hides_nothing() {
        vec![*view.blind()]
    } else {
        belief::likely_worlds(view, DEALS, dice)
    };
    let (bouts, mut positions) = if late { (usize::MAX, POSITIONS_A_MOVE) } else { (BOUTS, 0) };
    let mut solver = Solver::new(16, 0);
    for round in worlds.chunks(DEALS_A_ROUND) {
        for world in round {
            // Within one deal every move gets the same allowance, so that they are compared fairly.
            let allowance = if positions > 0 { POSITIONS_A_LINE } else { 0 };
            tally.add_deal(|mv| {
                solver.allow(allowance);
                let score = look_ahead(world.after_move(mv), view.seat(), bouts, &mut solver);
                positions = positions.saturating_sub(allowance - solver.budget());
                score
            });
        }
        tally.drop_losers();
        if tally.len() == 1 {
            break;
        }
    }
    tally
}

/// In natural order. Late in the game the network is less sure, so more moves are searched.
fn candidates(position: &Position, late: bool) -> Vec<Move> {
    let mut rated: Vec<(Move, f32)> =
        position.options().iter().map(|&mv| (mv, TRAINED.rate(position, mv))).collect();
    let mut ratings: Vec<f32> = rated.iter().map(|&(_, rating)| rating).collect();
    ratings.sort_by(|a, b| b.total_cmp(a));
    let (most, window) = if late { (CANDIDATES + 1, 3.0 * WINDOW) } else { (CANDIDATES, WINDOW) };
    let least = ratings[most.min(ratings.len()) - 1].max(ratings[0] - window);
    rated.retain(|&(_, rating)| rating >= least);
    rated.into_iter().map(|(mv, _)| mv).collect()
}

fn look_ahead(mut position: Position, seat: Seat, mut bouts: usize, solver: &mut Solver) -> f32 {
    loop {
        if let Some(score) = position.score(seat) {
            return score;
        }
        if position.phase() == Phase::Lead {
            if position.stock_len() <= 1 {
                if let Some(score) = solver.score(&position, seat) {
                    return score;
                }
                bouts = bouts.min(BOUTS_UNSOLVED);
            }
            bouts = bouts.saturating_sub(1);
        }
        if bouts == 0 && position.mover() == seat {
            return TRAINED.best(&position, &position.options()).1;
        }
        position.play(TRAINED.choose(&position));
    }
}
