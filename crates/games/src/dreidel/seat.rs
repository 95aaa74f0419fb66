//! One place at the table: its player, their purse, and whether they still play.

use super::Player;

/// A player and their purse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    player: Player,
    tokens: u32,
    /// The number of the action that put them out, or with which they left.
    exit: Option<u64>,
    has_left: bool,
}

impl Seat {
    pub(super) fn new(player: Player, tokens: u32) -> Self {
        Self { player, tokens, exit: None, has_left: false }
    }

    /// Who sits here.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// What is in their purse.
    pub fn tokens(&self) -> u32 {
        self.tokens
    }

    /// Whether they still spin.
    pub fn is_in(&self) -> bool {
        self.exit.is_none()
    }

    /// Whether they have gone from the table. A player who is merely out has not.
    pub fn has_left(&self) -> bool {
        self.has_left
    }

    pub(super) fn receive(&mut self, tokens: u32) {
        self.tokens += tokens;
    }

    /// Takes `due` from the purse, or all that it holds, and returns what was taken.
    pub(super) fn give(&mut self, due: u32) -> u32 {
        let given = due.min(self.tokens);
        self.tokens -= given;
        given
    }

    pub(super) fn go_out(&mut self, action: u64) {
        self.exit.get_or_insert(action);
    }

    pub(super) fn leave(&mut self, action: u64) {
        self.go_out(action);
        self.has_left = true;
    }

    /// What the standings are sorted by: more is better.
    pub(super) fn merit(&self) -> (u64, u32) {
        (self.exit.unwrap_or(u64::MAX), self.tokens)
    }
}
