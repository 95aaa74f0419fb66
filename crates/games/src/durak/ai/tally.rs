//! The scores of several moves over the same sampled deals, and how far their differences can be trusted.

use cards::{CardSet, Rank};

use crate::durak::{Move, Position};

/// A move that trails by this many standard errors is out of the running.
const HOPELESS: f32 = 2.5;
/// Scores this close are as good as equal.
const NEGLIGIBLE: f32 = 0.001;
/// A high trump is played in place of a cheaper card only if it leads by this many standard errors.
const CLEAR: f32 = 2.0;
/// What was thought of a move beforehand counts as much as this many deals.
const PRIOR_DEALS: f32 = 60.0;

pub(super) struct Tally {
    /// In natural order.
    entries: Vec<Entry>,
}

struct Entry {
    mv: Move,
    prior: f32,
    /// One for each deal, for as long as it was in the running.
    scores: Vec<f32>,
    is_running: bool,
}

impl Entry {
    fn standing(&self) -> f32 {
        let sum = self.scores.iter().sum::<f32>() + PRIOR_DEALS * self.prior;
        sum / (self.scores.len() as f32 + PRIOR_DEALS)
    }
}

impl Tally {
    /// `moves` are in natural order, each with what is thought of it so far.
    pub(super) fn new(moves: impl IntoIterator<Item = (Move, f32)>) -> Self {
        let entry = |(mv, prior)| Entry { mv, prior, scores: Vec::new(), is_running: true };
        Self { entries: moves.into_iter().map(entry).collect() }
    }

    /// Scores every move that is in the running in one more deal.
    pub(super) fn add_deal(&mut self, mut score: impl FnMut(Move) -> f32) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_running) {
            entry.scores.push(score(entry.mv));
        }
    }

    /// The scores of any move, to which more may be added. That does not put it in the running.
    pub(super) fn scores_mut(&mut self, mv: Move) -> &mut Vec<f32> {
        let index = self.entries.iter().position(|entry| entry.mv == mv).unwrap_or_else(|| {
            self.entries.push(Entry { mv, prior: 0.0, scores: Vec::new(), is_running: false });
            self.entries.len() - 1
        });
        &mut self.entries[index].scores
    }

    pub(super) fn is_settled(&self) -> bool {
        self.running().count() == 1
    }

    /// The mean score of a move.
    pub(super) fn chance(&self, mv: Move) -> f32 {
        mean(self.scores_of(mv).iter().copied())
    }

    /// The most natural of the moves that are as good as the best, and no high trump unless that is
    /// clearly better than any cheaper card. The scores may flatter it by as much as `flattery`.
    pub(super) fn choice(&self, position: &Position, flattery: f32) -> Move {
        let high_trumps = position.trumps() & CardSet::above(Rank::Ten);
        let price = |mv: Move| (mv.cards() & high_trumps).highest();
        let best = first_within(self.running(), NEGLIGIBLE);
        let will_do = |entry: &&Entry| {
            let (gap, error) = self.lead(best, entry.mv);
            let is_cheaper = !entry.mv.cards().is_empty() && price(entry.mv) < price(best);
            is_cheaper && gap <= flattery + CLEAR * error
        };
        let cheaper = self.running().filter(will_do);
        if cheaper.clone().count() == 0 { best } else { first_within(cheaper, NEGLIGIBLE) }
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
        let best = first_within(self.running(), 0.0);
        for index in 0..self.entries.len() {
            let (gap, error) = self.lead(best, self.entries[index].mv);
            self.entries[index].is_running &= gap <= HOPELESS * error;
        }
    }

    fn running(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().filter(|entry| entry.is_running)
    }

    fn scores_of(&self, mv: Move) -> &[f32] {
        self.entries.iter().find(|entry| entry.mv == mv).map_or(&[], |entry| &entry.scores)
    }
}

fn first_within<'a>(mut entries: impl Iterator<Item = &'a Entry> + Clone, slack: f32) -> Move {
    let top = entries.clone().map(Entry::standing).fold(0.0, f32::max);
    entries.find(|entry| entry.standing() >= top - slack).map_or(Move::Pass, |entry| entry.mv)
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1) as f32;
    values.sum::<f32>() / count
}
