//! `parlor-cli dreidel`: how long games of dreidel last, and who wins them.

use std::fmt::{self, Display};

use clap::{Args, Subcommand};
use games::dreidel::{Ending, Player, Setup, SetupError, Simulation, Trial};
use rand::{SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use serde::Serialize;

use crate::output::{Failure, Output};

/// Every game's length is kept for the percentile, so their number has a limit.
const MOST_GAMES: u32 = 100_000_000;

#[derive(Subcommand)]
pub enum Command {
    /// Play many games until one player is left, and report their length and winners
    Simulate(Simulate),
}

#[derive(Args)]
pub struct Simulate {
    /// Players at the table, 2 to 12
    #[arg(long, default_value_t = 4)]
    players: usize,
    /// Tokens that each player starts with, 1 to 99
    #[arg(long, default_value_t = 10)]
    tokens: u32,
    /// Games to play
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// The same seed gives the same figures, on any number of cores
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Raise the stakes for a game of about this many minutes
    #[arg(long)]
    minutes: Option<u32>,
    /// How far the clock moves with each spin
    #[arg(long, default_value_t = Simulation::SECONDS_PER_SPIN)]
    seconds_per_spin: u32,
}

impl Command {
    pub fn run(self, output: &Output) -> Result<(), Failure> {
        let Self::Simulate(simulate) = self;
        output.print(&simulate.report(output)?)
    }
}

impl Simulate {
    fn simulation(&self) -> Result<Simulation, Failure> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            return Err(Failure::new(format!("--games is 1 to {MOST_GAMES}, not {}", self.games)));
        }
        if self.seconds_per_spin == 0 {
            return Err(Failure::new("--seconds-per-spin is at least 1"));
        }
        // Checked here too, before room is made for that many.
        if !Setup::PLAYERS.contains(&self.players) {
            return Err(SetupError::Players(self.players).into());
        }
        let players = vec![Player::new("", 0); self.players];
        let ending =
            self.minutes.map_or(Ending::LastToken, |minutes| Ending::RisingStakes { minutes });
        Ok(Simulation::new(&Setup::new(players, self.tokens, ending), self.seconds_per_spin)?)
    }

    fn report(&self, output: &Output) -> Result<Report, Failure> {
        let simulation = self.simulation()?;
        let progress = output.progress(self.games.into());
        let mut trials: Vec<Trial> = (0..self.games)
            .into_par_iter()
            .map(|game| simulation.play(&mut self.generator(game)))
            .inspect(|_| progress.inc(1))
            .collect();
        trials.sort_unstable_by_key(|trial| trial.spins);

        let games = f64::from(self.games);
        let mean_spins = trials.iter().map(|trial| f64::from(trial.spins)).sum::<f64>() / games;
        let p90_spins = trials[(trials.len() * 9).div_ceil(10) - 1].spins;
        let minutes = |spins: f64| spins * f64::from(self.seconds_per_spin) / 60.0;
        let wins = |seat| trials.iter().filter(|trial| trial.winner == seat).count() as f64 / games;
        Ok(Report {
            games: self.games,
            mean_spins,
            p90_spins,
            mean_minutes: minutes(mean_spins),
            p90_minutes: minutes(p90_spins.into()),
            wins: (0..self.players).map(wins).collect(),
        })
    }

    /// Each game has a generator of its own, so it does not matter which core plays it.
    fn generator(&self, game: u32) -> StdRng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..12].copy_from_slice(&game.to_le_bytes());
        StdRng::from_seed(key)
    }
}

#[derive(Serialize)]
struct Report {
    games: u32,
    mean_spins: f64,
    p90_spins: u32,
    mean_minutes: f64,
    p90_minutes: f64,
    /// In the order of turns.
    wins: Vec<f64>,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wins: Vec<_> = self.wins.iter().map(|share| format!("{:.1}%", share * 100.0)).collect();
        writeln!(f, "Games:               {}", self.games)?;
        writeln!(
            f,
            "Mean length:         {:.1} spins, {:.1} min",
            self.mean_spins, self.mean_minutes
        )?;
        writeln!(f, "Nine in ten within:  {} spins, {:.1} min", self.p90_spins, self.p90_minutes)?;
        writeln!(f, "Wins, in turn order: {}", wins.join(", "))
    }
}
