//! Games played out by chance alone, to learn how long they take and who wins them.

use rand::Rng;

use super::{Action, Dreidel, Ending, Letter, Setup, SetupError, Table};
use crate::Game;

/// A table that can be played any number of times, on a clock that moves evenly.
///
/// ```
/// use games::dreidel::{Ending, Player, Setup, Simulation};
///
/// let players = vec![Player::new("Ana", 0), Player::new("Ben", 1)];
/// let simulation = Simulation::new(&Setup::new(players, 3, Ending::LastToken), 8)?;
/// let trial = simulation.play(&mut rand::rng());
/// assert!(trial.spins >= 3 && trial.winner < 2);
/// # Ok::<(), games::dreidel::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    opening: Table,
    seconds_per_spin: u32,
}

/// One simulated game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Its length, without the spin-off.
    pub spins: u32,
    /// The winner's place in the order of turns, from 0. Of tied leaders, the first.
    pub winner: usize,
}

impl Simulation {
    /// The pace of a usual table.
    pub const SECONDS_PER_SPIN: u32 = 8;

    /// Checks `setup`. A spin takes `seconds_per_spin`, and at least one.
    pub fn new(setup: &Setup, seconds_per_spin: u32) -> Result<Self, SetupError> {
        let mut opening = Table::start(setup)?;
        // The first seat wins the spin-off, so that seats are in the order of turns.
        for seat in 0..setup.players.len() {
            let letter = if seat == 0 { Letter::Nun } else { Letter::Shin };
            opening.play(&Action::Spin { letter, at: 0 }, &mut |_| ());
        }
        Ok(Self { opening, seconds_per_spin: seconds_per_spin.max(1) })
    }

    /// Plays one game to its end.
    pub fn play(&self, rng: &mut impl Rng) -> Trial {
        let mut table = self.opening.clone();
        let mut dreidel = Dreidel::new();
        loop {
            if let Some(outcome) = table.outcome() {
                return Trial { spins: table.spins(), winner: outcome.standings[0].seat };
            }
            let at = table.seconds().saturating_add(self.seconds_per_spin);
            table.play(&Action::Spin { letter: dreidel.spin(rng), at }, &mut |_| ());
        }
    }

    /// About how many seconds the table of `setup` needs, at the usual pace, to play to the last
    /// token. It simulates about a million spins, whatever the table's size.
    pub fn usual_seconds(setup: &Setup, rng: &mut impl Rng) -> Result<u64, SetupError> {
        const BUDGET: u64 = 1_000_000;
        const MOST_GAMES: u64 = 2_000;
        // Length grows with the square of the tokens, so a rich table is played with fewer.
        const MOST_TOKENS: u32 = 15;

        let full = Setup { ending: Ending::LastToken, ..setup.clone() };
        full.check()?;
        let small = Setup { tokens: setup.tokens.min(MOST_TOKENS), ..full };
        let simulation = Self::new(&small, Self::SECONDS_PER_SPIN)?;
        let (mut games, mut spins) = (0, 0);
        while spins < BUDGET && games < MOST_GAMES {
            games += 1;
            spins += u64::from(simulation.play(rng).spins);
        }
        let seconds = spins * u64::from(Self::SECONDS_PER_SPIN * setup.tokens.pow(2));
        Ok(seconds / (games * u64::from(small.tokens.pow(2))))
    }
}
