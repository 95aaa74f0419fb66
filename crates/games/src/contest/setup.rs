//! All that is settled before a game: the boards, the teams and the rules.

use std::ops::Not;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Card, Round, Spot, Tile};

/// The board, the teams and the rules. The first team picks first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The questions of the first round.
    pub board: Round,
    /// The teams' names, in the order of play. The rules only count them.
    pub teams: Vec<String>,
    /// Without these, the game is played under Review rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show: Option<ShowRules>,
    /// A wrong answer costs a team no more than it has.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stops_at_zero: bool,
    /// Teams that end level in the lead are asked the board's tie-break question, if it has one.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub breaks_ties: bool,
}

/// As on television: the first team to buzz answers, and the others may steal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShowRules {
    /// The board of a second round, at doubled values.
    pub second: Option<Round>,
    /// The tiles that only their picker answers, for a stake.
    pub doubles: Vec<Spot>,
}

impl ShowRules {
    /// Rules with up to `doubles` doubles in each round: among the tiles that its board marks, or
    /// else by lot outside the top row.
    pub fn draw<R: Rng + ?Sized>(
        first: &Round,
        second: Option<Round>,
        doubles: usize,
        rng: &mut R,
    ) -> Self {
        let mut drawn = Vec::new();
        for (number, round) in std::iter::once(first).chain(&second).enumerate() {
            let marked = round.board().doubles();
            let may_be_double = |tile: &Tile| match marked {
                [] => tile.row > 0,
                _ => marked.contains(&(tile.column, tile.row)),
            };
            let mut tiles: Vec<_> = round.tiles().filter(may_be_double).collect();
            tiles.shuffle(rng);
            drawn.extend(tiles.into_iter().take(doubles).map(|tile| Spot::Tile(number, tile)));
        }
        Self { second, doubles: drawn }
    }
}

impl Setup {
    /// A game under Review rules on `board`, between teams of these names.
    pub fn new(board: Round, teams: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let teams = teams.into_iter().map(Into::into).collect();
        Self { board, teams, show: None, stops_at_zero: false, breaks_ties: false }
    }

    /// The one or two rounds, in order.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = &Round> {
        std::iter::once(&self.board).chain(self.show.iter().flat_map(|show| &show.second))
    }

    /// The question at a spot, if the game has one there. The final and the tie-break are those of
    /// the last board that has one.
    pub fn card(&self, spot: Spot) -> Option<Card<'_>> {
        match spot {
            Spot::Tile(round, _) => self.rounds().nth(round)?.card(spot),
            Spot::Final if self.show.is_none() => None,
            Spot::TieBreak if !self.breaks_ties => None,
            Spot::Final | Spot::TieBreak => self.rounds().rev().find_map(|round| round.card(spot)),
        }
    }
}

/// Why a setup cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The number of teams, which is outside [`Contest::TEAMS`](super::Contest::TEAMS).
    #[error("a game needs two to six teams, not {0}")]
    Teams(usize),
}
