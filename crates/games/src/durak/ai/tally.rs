//! The scores of several moves over the same sampled deals, and how far their differences can be trusted.

use crate::durak::Move;

pub(super) struct Tally {
    moves: Vec<Move>,
    /// For each move, its score in each deal.
    scores: Vec<Vec<f32>>,
}

impl Tally {
    /// Of moves that score alike, the earlier one is preferred.
    pub(super) fn new(moves: &[Move]) -> Self {
        Self { moves: moves.to_vec(), scores: vec![Vec::new(); moves.len()] }
    }

    /// Scores every move in one more deal.
    pub(super) fn add_deal(&mut self, mut score: impl FnMut(Move) -> f32) {
        for (&mv, scores) in self.moves.iter().zip(&mut self.scores) {
            scores.push(score(mv));
        }
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The mean score of a move.
    pub(super) fn chance(&self, mv: Move) -> f32 {
        mean(self.scores_of(mv).iter().copied())
    }

    pub(super) fn best(&self) -> Move {
        self.first_within(0.0)
    }

    /// The earliest move that scores no more than `slack` below the best.
    pub(super) fn first_within(&self, slack: f32) -> Move {
        let top = self.moves.iter().map(|&mv| self.chance(mv)).fold(0.0, f32::max);
        self.moves
            .iter()
            .copied()
            .find(|&mv| self.chance(mv) >= top - slack)
            .unwrap_or(self.moves[0])
    }

    /// How much more `better` scores than `worse`, and the standard error of that.
    pub(super) fn lead(&self, better: Move, worse: Move) -> (f32, f32) {
        let gaps = self.scores_of(better).iter().zip(self.scores_of(worse)).map(|(a, b)| a - b);
        let gap = mean(gaps.clone());
        let variance = mean(gaps.clone().map(|each| (each - gap) * (each - gap)));
        (gap, (variance / gaps.len().max(1) as f32).sqrt())
    }

    /// Stops scoring the moves that trail the best by more than `errors` standard errors.
    pub(super) fn drop_losers(&mut self, errors: f32) {
        let best = self.best();
        let alive = |&mv: &Move| {
            let (gap, error) = self.lead(best, mv);
            gap <= errors * error
        };
        let keep: Vec<bool> = self.moves.iter().map(alive).collect();
        let (mut for_moves, mut for_scores) = (keep.iter(), keep.iter());
        self.moves.retain(|_| for_moves.next() == Some(&true));
        self.scores.retain(|_| for_scores.next() == Some(&true));
    }

    fn scores_of(&self, mv: Move) -> &[f32] {
        self.moves.iter().position(|&known| known == mv).map_or(&[], |index| &self.scores[index])
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1) as f32;
    values.sum::<f32>() / count
}
