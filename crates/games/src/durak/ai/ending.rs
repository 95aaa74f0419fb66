//! Perfect play in an ending of two where nothing is hidden.

use serde::{Deserialize, Serialize};

use super::solver::Solver;
use crate::durak::{Move, Position, View};

/// No win is looked for that takes more moves.
const LONGEST_WIN: usize = 200;

/// A proved move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// In a won ending the quickest win, and in a lost one the longest defence.
    pub best: Move,
    /// What the mover scores against the best play: 0, ½ or 1.
    pub score: f32,
}

/// Solves an ending between two with at most the trump card in the stock. `None` for any other
/// position, and for one that is too large.
pub fn solve(view: &View) -> Option<Solution> {
    view.hides_nothing().then(|| Solver::for_a_move().solution(view.blind())).flatten()
}

impl Solver {
    pub(super) fn solution(&mut self, position: &Position) -> Option<Solution> {
        let (mut moves, seat) = (position.options(), position.mover());
        let (mut best, score) = self.best(position, &moves)?;
        // Looks further and further ahead, until one move has won or every move has lost.
        for horizon in (0..LONGEST_WIN).filter(|_| score != 0.5) {
            let ends = |&mv: &Move| {
                self.score_within(&position.after_move(mv), seat, horizon).map(|own| own == score)
            };
            let Some(ends) = moves.iter().map(ends).collect::<Option<Vec<bool>>>() else { break };
            if score == 1.0
                && let Some(first) = ends.iter().position(|&ends| ends)
            {
                return Some(Solution { best: moves[first], score });
            }
            let mut ends = ends.into_iter();
            moves.retain(|_| ends.next() == Some(false));
            match moves.first() {
                None => break,
                Some(&longest) if score == 0.0 => best = longest,
                Some(_) => {}
            }
        }
        Some(Solution { best, score })
    }
}
