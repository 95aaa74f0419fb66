//! Plays a move on in one deal, with the network in every seat, and scores where that leads.

use super::Opponent;
use super::network::Rater;
use crate::durak::ai::easy;
use crate::durak::ai::solver::Solver;
use crate::durak::{Move, Phase, Position, Seat};

/// A line is scored at the searcher's first move after this many bouts have begun.
const BOUTS: usize = 2;
/// From this stock down, a line between two is played on to where nothing is hidden, and solved.
const LATE_STOCK: usize = 5;
/// The solver's positions for one line,
const POSITIONS_A_LINE: u32 = 6_000;
/// of which this many take as long as a rating.
const POSITIONS_A_RATING: usize = 12;
/// Where the solver gives up, the network plays on for this many bouts.
const BOUTS_UNSOLVED: usize = 3;
/// With more cards than this in play it is not even asked.
const CARDS_WORTH_A_TRY: usize = 18;

pub(super) struct Lines {
    seat: Seat,
    rater: Rater<'static>,
    bouts: usize,
    solver: Solver,
    positions: usize,
}

impl Lines {
    /// For the seat that is to move in `position`.
    pub(super) fn new(position: &Position, rater: Rater<'static>) -> Self {
        let bouts = match position.players_in() {
            2 if position.stock_len() <= LATE_STOCK => usize::MAX,
            // The bouts go round the table, and the last few decide.
            3.. if position.stock_len() == 0 => 2 * BOUTS,
            _ => BOUTS,
        };
        Self { seat: position.mover(), rater, bouts, solver: Solver::new(16, 0), positions: 0 }
    }

    /// Whether the ending is near, so that the lines go on for longer.
    pub(super) fn are_late(&self) -> bool {
        self.bouts > BOUTS
    }

    /// The work so far, in ratings.
    pub(super) fn work(&self) -> usize {
        self.rater.ratings + self.positions / POSITIONS_A_RATING
    }

    /// The searcher's score some bouts after `mv`.
    pub(super) fn score(&mut self, world: &Position, mv: Move) -> f32 {
        self.solver.allow(POSITIONS_A_LINE);
        let score = self.play_on(world.after_move(mv));
        self.positions += (POSITIONS_A_LINE - self.solver.budget()) as usize;
        score
    }

    fn play_on(&mut self, mut position: Position) -> f32 {
        let mut bouts = self.bouts;
        loop {
            if position.to_move().is_none() || position.is_safe(self.seat) {
                return position.score(self.seat).unwrap_or(1.0);
            }
            if position.phase() == Phase::Lead {
                if position.players_in() == 2 && position.stock_len() <= 1 {
                    if let Some(score) = self.solve(&position) {
                        return score;
                    }
                    bouts = bouts.min(BOUTS_UNSOLVED);
                }
                bouts = bouts.saturating_sub(1);
            }
            let mover = position.mover();
            let is_ally = position.rules().are_on_one_side(mover, self.seat);
            if !is_ally && self.rater.opponent() == Opponent::Habitual {
                position.play(easy::choose(&position));
                continue;
            }
            let moves = position.options();
            // A partner speaks for a searcher who is out.
            let is_own = mover == self.seat || (is_ally && !position.is_in(self.seat));
            let is_last = is_own && bouts == 0 && position.is_rated(&moves);
            if let [only] = moves[..]
                && !is_last
            {
                position.play(only);
                continue;
            }
            let (best, rating) = self.rater.best(&position, &moves);
            if is_last {
                return rating;
            }
            position.play(best);
        }
    }

    fn solve(&mut self, position: &Position) -> Option<f32> {
        let cards = position.hand(position.attacker()) | position.hand(position.defender());
        (cards.len() <= CARDS_WORTH_A_TRY).then(|| self.solver.score(position, self.seat)).flatten()
    }
}

impl Position {
    /// Whether the network learns to rate the mover's `options`. At a large table most moves are
    /// passes without a choice, and it is spared those.
    pub(super) fn is_rated(&self, options: &[Move]) -> bool {
        self.players_in() == 2 || options != [Move::Pass]
    }
}
