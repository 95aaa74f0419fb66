//! Durak's computer players and coach. A job carries the whole record, and hands the search only the
//! view of the seat to move.

use games::Record;
use games::durak::{Durak, Hint, Judgement, Level, Move, Player, hint, judge};
use serde::{Deserialize, Serialize};

use crate::Job;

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
pub struct PlayOut(pub Think);

impl Job for PlayOut {
    const NAME: &str = "durak/play-out";
    type Output = Vec<Move>;

    fn run(self) -> Self::Output {
        let Think { mut record, level, seed } = self.0;
        let played = record.actions().len();
        while let Some(view) = record.state().view() {
            if record.apply(level.choose(&view, seed)).is_err() {
                break;
            }
        }
        record.rewind(played)
    }
}

/// The coach's hint, unless the game is over.
#[derive(Serialize, Deserialize)]
pub struct Advise {
    /// The game so far.
    pub record: Record<Durak>,
    /// Decides the search's guesses.
    pub seed: u64,
}

impl Job for Advise {
    const NAME: &str = "durak/advise";
    type Output = Option<Hint>;

    fn run(self) -> Self::Output {
        Some(hint(&self.record.state().view()?, self.seed))
    }
}

/// The coach's judgement of one move of a game, if it has that many.
#[derive(Serialize, Deserialize)]
pub struct Judge {
    /// The game.
    pub record: Record<Durak>,
    /// The number of moves before the one to judge.
    pub after: usize,
    /// Decides the search's guesses.
    pub seed: u64,
}

impl Job for Judge {
    const NAME: &str = "durak/judge";
    type Output = Option<Judgement>;

    fn run(mut self) -> Self::Output {
        let played = *self.record.actions().get(self.after)?;
        self.record.rewind(self.after);
        judge(&self.record.state().view()?, played, self.seed)
    }
}
