//! The search among hidden cards: the network's favourite moves are compared in likely deals.

use super::habit::Habit;
use super::lines::Lines;
use super::network::Rater;
use super::{Opponent, belief};
use crate::durak::ai::Dice;
use crate::durak::ai::tally::Tally;
use crate::durak::{Move, Position, View};

/// The most moves that are searched,
const CANDIDATES: usize = 4;
/// and how far below the network's favourite they may be rated, as a share of that rating's distance
/// from certainty.
const WINDOW: f32 = 0.1;
/// The most deals that are tried,
const DEALS: usize = 480;
/// in rounds of this many, after each of which the hopeless moves are dropped.
const DEALS_A_ROUND: usize = 40;
/// No further deal is begun after this much work, in ratings.
const WORK_A_MOVE: usize = 130_000;
/// A move that is asked about is scored in this many deals, unless that is more work than a move's.
const DEALS_FOR_A_FIGURE: usize = 160;

pub(super) struct Search<'a> {
    view: &'a View,
    habit: Option<Habit>,
    dice: Dice,
    /// Drawn when they are first needed.
    worlds: Vec<Position>,
    tally: Tally,
    lines: Lines,
}

impl<'a> Search<'a> {
    pub(super) fn new(view: &'a View, habit: Option<Habit>, dice: Dice) -> Self {
        let position = view.blind();
        let (opponent, moves) = match &habit {
            Some(habit) => (Opponent::Habitual, habit.affordable_moves(position)),
            None => (Opponent::Skilled, position.options()),
        };
        let mut rater = Rater::trained(opponent);
        let mut rated: Vec<_> = moves.iter().map(|&mv| (mv, rater.rate(position, mv))).collect();
        let mut ratings: Vec<f32> = rated.iter().map(|&(_, rating)| rating).collect();
        ratings.sort_by(|a, b| b.total_cmp(a));
        let lines = Lines::new(position, rater);
        // Late in the game the network is less sure.
        let (most, window) =
            if lines.are_late() { (CANDIDATES + 1, 4.0 * WINDOW) } else { (CANDIDATES, WINDOW) };
        let doubt = (ratings[0] * (1.0 - ratings[0])).sqrt();
        let least = ratings[most.min(ratings.len()) - 1].max(ratings[0] - window * doubt);
        rated.retain(|&(_, rating)| rating >= least);
        Self { view, habit, dice, worlds: Vec::new(), tally: Tally::new(rated), lines }
    }

    pub(super) fn choose(&mut self) -> Move {
        if !self.tally.is_settled() {
            self.draw_worlds();
        }
        for (tried, world) in (1..).zip(&self.worlds) {
            self.tally.add_deal(|mv| self.lines.score(world, mv));
            if tried % DEALS_A_ROUND == 0 {
                self.tally.drop_losers();
            }
            if self.tally.is_settled() || self.lines.work() >= WORK_A_MOVE {
                break;
            }
        }
        self.tally.choice(self.view.blind(), 0.0)
    }

    /// The chances after `best` and after `other`, and the standard error of their difference. The
    /// first is the same whatever has been asked before.
    pub(super) fn compare(&mut self, best: Move, other: Move) -> (f32, f32, f32) {
        let deals = self.fill_for_a_figure(best);
        self.fill(other, deals.min(DEALS_FOR_A_FIGURE), usize::MAX);
        let (top, (gap, error)) = (self.tally.chance(best), self.tally.lead(best, other));
        (top, (top - gap).max(0.0), error)
    }

    /// The deal in which `best` scores nearest to its mean.
    pub(super) fn typical_world(&mut self, best: Move) -> Position {
        self.fill_for_a_figure(best);
        let chance = self.tally.chance(best);
        let distances = self.tally.scores_mut(best).iter().map(|score| (score - chance).abs());
        let nearest = self.worlds.iter().zip(distances).min_by(|a, b| a.1.total_cmp(&b.1));
        *nearest.map_or(self.view.blind(), |(world, _)| world)
    }

    fn fill_for_a_figure(&mut self, best: Move) -> usize {
        self.draw_worlds();
        self.fill(best, DEALS_FOR_A_FIGURE, 2 * WORK_A_MOVE)
    }

    /// Scores `mv` in more deals, and returns how many it has then.
    fn fill(&mut self, mv: Move, deals: usize, most_work: usize) -> usize {
        let scores = self.tally.scores_mut(mv);
        for world in self.worlds.iter().take(deals).skip(scores.len()) {
            if self.lines.work() < most_work {
                scores.push(self.lines.score(world, mv));
            }
        }
        scores.len()
    }

    fn draw_worlds(&mut self) {
        if self.worlds.is_empty() {
            self.worlds = match &mut self.habit {
                Some(habit) => habit.worlds(self.view, DEALS, &mut self.dice),
                None => belief::likely_worlds(self.view, DEALS, &mut self.dice),
            };
        }
    }
}
