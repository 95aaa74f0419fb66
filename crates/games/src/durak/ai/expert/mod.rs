//! The strongest player. It searches with a learned evaluation at any table, and solves the game where
//! nothing is hidden.

mod belief;
mod features;
mod habit;
mod learner;
mod lines;
mod network;
mod search;
mod sight;
mod training;
mod tree;

use rand::SeedableRng;
pub use training::Trainer;

use self::habit::Habit;
use self::network::Rater;
use self::search::Search;
use self::tree::Tree;
use super::Dice;
use super::solver::Solver;
use crate::durak::{Move, Position, View};

/// With more cards than this in play, an ending is seldom solved, and the solver gives up early.
const SOLVABLE_CARDS: usize = 22;
const POSITIONS_OF_A_TRY: u32 = 150_000;

/// How the others are expected to play.
#[derive(Clone, Copy, PartialEq)]
enum Opponent {
    /// As well as the network.
    Skilled,
    /// Always the cheapest card.
    Habitual,
}

pub(super) fn choose(view: &View, seed: u64) -> Move {
    match view.blind().options()[..] {
        [only] => only,
        _ => Study::new(view, seed).best,
    }
}

/// The expert's choice, and what it would go on to find about any move if it were asked.
pub(super) struct Study<'a> {
    pub(super) best: Move,
    view: &'a View,
    method: Method<'a>,
}

enum Method<'a> {
    /// With the score of the best move.
    Solved(Solver, f32),
    Tree(Box<Tree>),
    Sampled(Box<Search<'a>>),
}

/// What a move is worth.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub(super) chance: f32,
    /// The standard error of its distance from the best move's.
    pub(super) error: f32,
}

impl<'a> Study<'a> {
    pub(super) fn new(view: &'a View, seed: u64) -> Self {
        let (position, mut dice) = (view.blind(), Dice::seed_from_u64(seed));
        if !view.hides_nothing() {
            let habit = Habit::found(view, &mut dice);
            let mut search = Search::new(view, habit, dice);
            return Self { best: search.choose(), view, method: Method::Sampled(search.into()) };
        }
        let mut solver = Solver::for_a_move();
        if (position.rules().deck.cards() - position.discard()).len() > SOLVABLE_CARDS {
            solver.allow(POSITIONS_OF_A_TRY);
        }
        let solved = solver.best(position, &position.options());
        // A habit is worth a gamble only where nothing is to be lost by it.
        let is_hopeless = solved.is_some_and(|(_, score)| score == 0.0);
        let may_lure = (is_hopeless || solved.is_none()) && Habit::found(view, &mut dice).is_some();
        let tree = |opponent| Tree::grown(position, Rater::trained(opponent));
        let (best, method) = match solved {
            Some((_, score)) if may_lure => {
                (tree(Opponent::Habitual).best(), Method::Solved(solver, score))
            }
            Some((best, score)) => (best, Method::Solved(solver, score)),
            None => {
                let tree = tree(if may_lure { Opponent::Habitual } else { Opponent::Skilled });
                (tree.best(), Method::Tree(tree.into()))
            }
        };
        Self { best, view, method }
    }

    /// Whether the worths are those of perfect play, not estimates.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.method, Method::Solved(..))
    }

    /// The worth of a legal move. None is put above the best, which the search could not tell from it.
    pub(super) fn worth(&mut self, mv: Move) -> Worth {
        let (position, best) = (self.view.blind(), self.best);
        let (top, chance, error) = match &mut self.method {
            &mut Method::Solved(_, score) if mv == best || score == 0.0 => (score, score, 0.0),
            Method::Solved(solver, score) => {
                solver.allow(Solver::POSITIONS_A_MOVE);
                match solver.score(&position.after_move(mv), self.view.seat()) {
                    Some(chance) => (*score, chance, 0.0),
                    None => (*score, Rater::trained(Opponent::Skilled).rate(position, mv), 1.0),
                }
            }
            Method::Tree(tree) => (tree.chance(best), tree.chance(mv), tree::ERROR),
            Method::Sampled(search) => search.compare(best, mv),
        };
        Worth { chance: chance.min(top), error }
    }

    /// The moves that deserve a look, the best first.
    pub(super) fn candidates(&self, most: usize) -> Vec<Move> {
        let (position, mut rater) = (self.view.blind(), Rater::trained(Opponent::Skilled));
        let others = position.options().into_iter().filter(|&mv| mv != self.best);
        let mut rated: Vec<(Move, f32)> = others.map(|mv| (mv, rater.rate(position, mv))).collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        [self.best].into_iter().chain(rated.into_iter().map(|(mv, _)| mv)).take(most).collect()
    }

    /// A position that may well be the true one, and the moves that would follow there until the next
    /// bout has ended, from the best move on.
    pub(super) fn line(&mut self) -> (Position, Vec<Move>) {
        let start = match &mut self.method {
            Method::Sampled(search) => search.typical_world(self.best),
            _ => *self.view.blind(),
        };
        let mut rater = Rater::trained(Opponent::Skilled);
        let (mut position, mut moves, mut bouts) = (start, Vec::new(), 0);
        while position.to_move().is_some() && bouts < 2 {
            let mv = match &mut self.method {
                _ if moves.is_empty() => Some(self.best),
                Method::Solved(solver, _) => {
                    solver.allow(POSITIONS_OF_A_TRY);
                    solver.best(&position, &position.options()).map(|(mv, _)| mv)
                }
                _ => None,
            };
            let mv = mv.unwrap_or_else(|| rater.choose(&position));
            position.play(mv);
            moves.push(mv);
            bouts += usize::from(position.table().is_empty());
        }
        (start, moves)
    }
}
