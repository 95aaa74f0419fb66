//! The scores of several moves over the same sampled deals, and how far their differences can be trusted.

use crate::durak::Move;

/// A move that trails by this many standard errors is out of the running.
const HOPELESS: f32 = 2.5;
/// Scores this close are as good as equal.
const NEGLIGIBLE: f32 = 0.001;

pub(super) struct Tally {
    moves: Vec<Move>,
    /// For each move, its score in each deal.
    scores: Vec<Vec<f32>>,
    asked: Option<Move>,
}

impl Tally {
    /// `moves` are in natural order. A move that was `asked` about is scored to the end.
    pub(super) fn new(moves: &[Move], asked: Option<Move>) -> Self {
        let extra = asked.filter(|mv| !moves.contains(mv));
        let moves: Vec<Move> = moves.iter().copied().chain(extra).collect();
        Self { scores: vec![Vec::new(); moves.len()], moves, asked }
    }

    /// Scores every move in one more deal.
    pub(super) fn add_deal(&mut self, mut score: impl FnMut(Move) -> f32) {
        for (&mv, scores) in self.moves.iter().zip(&mut self.scores) {
            scores.push(score(mv));
        }
    }

    /// The number of moves still in the running.
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// The mean score of a move.
    pub(super) fn chance(&self, mv: Move) -> f32 {
        mean(self.scores_of(mv).iter().copied())
    }

    pub(super) fn best(&self) -> Move {
        self.first_within(0.0)
    }

    /// The most natural of the moves that are as good as the best.
    pub(super) fn natural_best(&self) -> Move {
        self.first_within(NEGLIGIBLE)
    }

    fn first_within(&self, slack: f32) -> Move {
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

    /// Stops scoring the moves that are clearly worse than the best.
    pub(super) fn drop_losers(&mut self) {
        let best = self.best();
        let alive = |&mv: &Move| {
            let (gap, error) = self.lead(best, mv);
            gap <= HOPELESS * error || Some(mv) == self.asked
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
