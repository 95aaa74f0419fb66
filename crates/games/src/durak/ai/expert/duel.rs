//! The search against one opponent: a network's favourite moves are played on for a few bouts in
//! likely deals, and the network scores where that leads.

use super::belief;
use super::network::{LURING, Network, TRAINED};
use crate::durak::ai::solver::Solver;
use crate::durak::ai::tally::Tally;
use crate::durak::ai::{Dice, easy};
use crate::durak::{Move, Phase, Position, Seat, View};

/// The most moves that are searched,
const CANDIDATES: usize = 4;
/// and how far below the network's favourite they may be rated.
const WINDOW: f32 = 0.06;
/// The most deals that are tried,
pub(super) const DEALS: usize = 240;
/// in rounds of this many, after each of which the hopeless moves are dropped.
const DEALS_A_ROUND: usize = 40;
/// A line is scored at the searcher's first move after this many bouts have begun.
const BOUTS: usize = 2;
/// No further deal is begun once this many moves have been rated, which only large hands come to.
const RATINGS_A_MOVE: usize = 150_000;

/// From this stock down, lines are played on to where nothing is hidden, and solved.
const LATE_STOCK: usize = 5;
/// The solver's positions for one such line, and for the whole move.
const POSITIONS_A_LINE: u32 = 10_000;
const POSITIONS_A_MOVE: u32 = 600_000;
/// Where the solver gives up, the network plays on for this many bouts.
const BOUTS_UNSOLVED: usize = 3;

/// How the opponent is expected to play.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opponent {
    /// As well as the network.
    Skilled,
    /// Always the cheapest card.
    Habitual,
}

impl Opponent {
    /// The network that has learned to play against it.
    fn network(self) -> &'static Network {
        match self {
            Self::Skilled => &TRAINED,
            Self::Habitual => &LURING,
        }
    }

    /// Those of `moves` that are worth a search, in the same order. Late in the game the network is
    /// less sure, so they are more.
    pub(super) fn candidates(self, position: &Position, moves: &[Move]) -> Vec<Move> {
        let rate = |&mv: &Move| (mv, self.network().rate(position, mv));
        let mut rated: Vec<(Move, f32)> = moves.iter().map(rate).collect();
        let mut ratings: Vec<f32> = rated.iter().map(|&(_, rating)| rating).collect();
        ratings.sort_by(|a, b| b.total_cmp(a));
        let (most, window) =
            if is_late(position) { (CANDIDATES + 1, 3.0 * WINDOW) } else { (CANDIDATES, WINDOW) };
        let least = ratings[most.min(ratings.len()) - 1].max(ratings[0] - window);
        rated.retain(|&(_, rating)| rating >= least);
        rated.into_iter().map(|(mv, _)| mv).collect()
    }

    /// Scores the moves of `tally` in `worlds`, which all fit `view`.
    pub(super) fn compare(self, view: &View, tally: &mut Tally, worlds: &[Position]) {
        let (bouts, mut positions) =
            if is_late(view.blind()) { (usize::MAX, POSITIONS_A_MOVE) } else { (BOUTS, 0) };
        let solver = Solver::new(16, 0);
        let mut lines = Lines { seat: view.seat(), opponent: self, solver, ratings: 0 };
        for (tried, world) in (1..).zip(worlds) {
            // Within one deal every move gets the same allowance, so that they are compared fairly.
            let allowance = if positions > 0 { POSITIONS_A_LINE } else { 0 };
            tally.add_deal(|mv| {
                lines.solver.allow(allowance);
                let score = lines.play_on(world.after_move(mv), bouts);
                positions = positions.saturating_sub(allowance - lines.solver.budget());
                score
            });
            let ends_round = tried % DEALS_A_ROUND == 0;
            if ends_round {
                tally.drop_losers();
            }
            if (ends_round && tally.len() == 1) || lines.ratings >= RATINGS_A_MOVE {
                break;
            }
        }
    }
}

/// The search against a skilled opponent.
pub(super) fn search(view: &View, asked: Option<Move>, dice: &mut Dice) -> Tally {
    let position = view.blind();
    let mut tally = Tally::new(&Opponent::Skilled.candidates(position, &position.options()), asked);
    if tally.len() == 1 && asked.is_none() {
        tally.add_deal(|mv| TRAINED.rate(position, mv));
    } else if view.hides_nothing() {
        Opponent::Skilled.compare(view, &mut tally, &[*position]);
    } else {
        Opponent::Skilled.compare(view, &mut tally, &belief::likely_worlds(view, DEALS, dice));
    }
    tally
}

fn is_late(position: &Position) -> bool {
    position.stock_len() <= LATE_STOCK
}

/// Plays the lines of one search, and counts its work.
struct Lines {
    seat: Seat,
    opponent: Opponent,
    solver: Solver,
    ratings: usize,
}

impl Lines {
    /// The searcher's score some `bouts` on from `position`.
    fn play_on(&mut self, mut position: Position, mut bouts: usize) -> f32 {
        loop {
            if let Some(score) = position.score(self.seat) {
                return score;
            }
            if position.phase() == Phase::Lead {
                if position.stock_len() <= 1 {
                    if let Some(score) = self.solver.score(&position, self.seat) {
                        return score;
                    }
                    bouts = bouts.min(BOUTS_UNSOLVED);
                }
                bouts = bouts.saturating_sub(1);
            }
            let is_own = position.mover() == self.seat;
            if !is_own && self.opponent == Opponent::Habitual {
                position.play(easy::choose(&position));
                continue;
            }
            let (moves, is_last) = (position.options(), is_own && bouts == 0);
            if let [only] = moves[..]
                && !is_last
            {
                position.play(only);
                continue;
            }
            self.ratings += moves.len();
            let (best, rating) = self.opponent.network().best(&position, &moves);
            if is_last {
                return rating;
            }
            position.play(best);
        }
    }
}
