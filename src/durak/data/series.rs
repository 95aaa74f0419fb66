//! A match: games at one table, until somebody has been the fool often enough.

use games::durak::{Durak, Seat};
use serde::{Deserialize, Serialize};

use super::GameNotes;

/// How a match stands before one of its games.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Match {
    /// Who has been the fool this many times has lost.
    pub(crate) to: u8,
    /// The number of this game, from 1.
    pub(crate) game: u16,
    /// For each seat, how often it has been the fool,
    pub(crate) fools: Vec<u8>,
    /// and how many epaulettes it has been given.
    pub(crate) epaulettes: Vec<u8>,
}

impl Match {
    /// The lengths that can be chosen. The first is a game on its own.
    pub(crate) const LENGTHS: &[u8] = &[1, 3, 5];

    /// `None` for a game on its own.
    pub(crate) fn new(to: u8, players: usize) -> Option<Self> {
        (to > 1).then(|| Self {
            to,
            game: 1,
            fools: vec![0; players],
            epaulettes: vec![0; players],
        })
    }

    pub(super) fn fits(&self, players: usize) -> bool {
        Self::LENGTHS.contains(&self.to)
            && [&self.fools, &self.epaulettes].iter().all(|counts| counts.len() == players)
            && self.loser().is_none()
    }

    /// How it stands before the next game.
    pub(super) fn after(&self, notes: &GameNotes, game: &Durak) -> Self {
        let mut next = Self { game: self.game.saturating_add(1), ..self.clone() };
        for (seat, fools) in next.fools.iter_mut().enumerate() {
            *fools += u8::from(notes.is_fool(game, seat));
        }
        if let Some((seat, count)) = game.epaulettes() {
            next.epaulettes[seat] = next.epaulettes[seat].saturating_add(count as u8);
        }
        next
    }

    /// The seat that has lost, or the first of that team.
    pub(crate) fn loser(&self) -> Option<Seat> {
        self.fools.iter().position(|&fools| fools >= self.to)
    }

    pub(crate) fn is_lost_by(&self, seat: Seat) -> bool {
        self.fools.get(seat).is_some_and(|&fools| fools >= self.to)
    }
}
