//! Durak's computer players and coach. A job carries the whole record, and hands the search only the
//! view of the seat to move.

use games::Record;
use games::durak::{
    Analysis, Durak, Hint, Level, Move, Player, Seat, analyse, hint, last_slip, solve,
};
use serde::{Deserialize, Serialize};

use crate::Job;

/// The coach always guesses alike, so that a position has one figure in every hint and review.
const COACH_SEED: u64 = 0;
const LONGEST_REFUTATION: usize = 8;

/// A computer player's move, unless the game is over.
#[derive(Serialize, Deserialize)]
pub struct Think {
    /// The game so far.
    pub record: Record<Durak>,
    /// Who plays.
    pub level: Level,
    /// The same seed gives the same move on every platform.
    pub seed: u64,
}

impl Job for Think {
    const NAME: &str = "durak/think";
    type Output = Option<Move>;

    fn run(self) -> Self::Output {
        Some(self.level.choose(&self.record.state().view()?, self.seed))
    }
}

/// All the moves that are left, with a computer player in every seat.
#[derive(Serialize, Deserialize)]
pub struct PlayOut {
    /// The game so far.
    pub record: Record<Durak>,
    /// Who plays in each seat.
    pub levels: Vec<Level>,
    /// As for [`Think`].
    pub seed: u64,
}

impl Job for PlayOut {
    const NAME: &str = "durak/play-out";
    type Output = Vec<Move>;

    fn run(self) -> Self::Output {
        let Self { mut record, levels, seed } = self;
        let played = record.actions().len();
        while let Some(view) = record.state().view() {
            let level = levels.get(view.seat()).copied().unwrap_or_default();
            if record.apply(level.choose(&view, seed)).is_err() {
                break;
            }
        }
        record.rewind(played)
    }
}

/// The coach's hint, unless the game is over.
#[derive(Serialize, Deserialize)]
pub struct Advise(pub Record<Durak>);

impl Job for Advise {
    const NAME: &str = "durak/advise";
    type Output = Option<Hint>;

    fn run(self) -> Self::Output {
        Some(hint(&self.0.state().view()?, COACH_SEED))
    }
}

/// The coach's analysis of one move of a game, if it has that many.
#[derive(Serialize, Deserialize)]
pub struct Analyse {
    /// The game.
    pub record: Record<Durak>,
    /// The number of moves before the one to analyse.
    pub after: usize,
}

impl Job for Analyse {
    const NAME: &str = "durak/analyse";
    type Output = Option<Analysis>;

    fn run(mut self) -> Self::Output {
        let played = *self.record.actions().get(self.after)?;
        self.record.rewind(self.after);
        analyse(&self.record.state().view()?, played, COACH_SEED)
    }
}

/// The best move in a puzzle that this seat is solving, unless the game is over.
#[derive(Serialize, Deserialize)]
pub struct Defend(pub Record<Durak>, pub Seat);

/// Its answer.
#[derive(Serialize, Deserialize)]
pub struct Defence {
    /// The move.
    pub best: Move,
    /// If the player has let the win slip: how the best play goes on.
    pub refutation: Vec<(Seat, Move)>,
}

impl Job for Defend {
    const NAME: &str = "durak/defend";
    type Output = Option<Defence>;

    fn run(mut self) -> Self::Output {
        let view = self.0.state().view()?;
        let solution = solve(&view);
        let best = solution.map_or_else(|| Level::Expert.choose(&view, COACH_SEED), |s| s.best);
        let hoped_for = if view.seat() == self.1 { 1.0 } else { 0.0 };
        let step = || {
            let view = self.0.state().view()?;
            let best = solve(&view)?.best;
            self.0.apply(best).ok().map(|_| (view.seat(), best))
        };
        let is_refuted = solution.is_some_and(|solution| solution.score != hoped_for);
        let moves = if is_refuted { LONGEST_REFUTATION } else { 0 };
        Some(Defence { best, refutation: std::iter::from_fn(step).take(moves).collect() })
    }
}

/// The number of moves before the one with which a seat let a won ending slip, if it did.
#[derive(Serialize, Deserialize)]
pub struct FindSlip(pub Record<Durak>, pub Seat);

impl Job for FindSlip {
    const NAME: &str = "durak/find-slip";
    type Output = Option<usize>;

    fn run(self) -> Self::Output {
        last_slip(&self.0, self.1)
    }
}
