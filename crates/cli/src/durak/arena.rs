//! Matches between levels. Every deal is played from each seating, so the luck of the cards cancels.

use std::fmt;
use std::time::{Duration, Instant};

use clap::Args;
use games::Record;
use games::durak::{DeckSize, Durak, Rules, Setup};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::rival::{Rival, Seated};
use crate::output::{Failure, Output};

/// Half of a normal distribution's middle 95%, in standard errors.
const Z_95: f64 = 1.96;
/// Every game's result is kept until the end.
const MOST_GAMES: u64 = 10_000_000;

#[derive(Args)]
pub struct Arena {
    /// One level a seat, with commas: easy, normal, hard, expert, or engine:COMMAND for another program
    #[arg(long, required = true, value_delimiter = ',')]
    levels: Vec<String>,
    /// The number of games
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of cards: 20, 24, 36 or 52
    #[arg(long, default_value_t = 36)]
    deck: usize,
    /// Play with transfers
    #[arg(long)]
    transfer: bool,
    /// The even seats play as partners against the odd ones
    #[arg(long)]
    teams: bool,
    /// House rule: at most five attack cards until the first discard
    #[arg(long)]
    first_cap_five: bool,
    /// House rule: only the defender's neighbours may add
    #[arg(long)]
    neighbours_only: bool,
    /// House rule: showing the trump of the led rank transfers
    #[arg(long, requires = "transfer")]
    transfer_by_showing: bool,
    /// House rule: deal again when a hand has five or six cards of one suit
    #[arg(long)]
    redeal_long_suit: bool,
    /// Also report how long each level thought
    #[arg(long)]
    timing: bool,
}

/// One game. Its lists are in the order of `--levels`, wherever they sat.
struct Played {
    scores: Vec<f32>,
    clocks: Vec<Clock>,
}

/// The time spent on the moves where there was a choice.
#[derive(Clone, Copy, Default)]
struct Clock {
    moves: u32,
    total: Duration,
    longest: Duration,
}

impl Clock {
    fn plus(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            total: self.total + other.total,
            longest: self.longest.max(other.longest),
        }
    }
}

#[derive(Serialize)]
struct Timing {
    mean_ms: f64,
    longest_ms: f64,
}

#[derive(Serialize)]
struct Report {
    games: usize,
    levels: Vec<String>,
    scores: Vec<f64>,
    margin: f64,
    fools: Vec<usize>,
    ties: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    timing: Vec<Timing>,
}

impl Arena {
    pub fn run(self, output: &Output) -> Result<(), Failure> {
        let levels =
            self.levels.iter().map(|name| name.parse()).collect::<Result<Vec<Rival>, _>>()?;
        let rules = self.rules()?;
        if !(1..=MOST_GAMES).contains(&self.games) {
            return Err(Failure::new(format!(
                "--games must be 1 to {MOST_GAMES}, not {}",
                self.games
            )));
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let deals: Vec<u64> =
            (0..self.games.div_ceil(levels.len() as u64)).map(|_| rng.random()).collect();

        let progress = output.progress(self.games);
        let played = (0..self.games as usize)
            .into_par_iter()
            .map_init(
                || levels.iter().map(Seated::new).collect::<Vec<_>>(),
                |players, game| {
                    let mut setup = Setup::numbered(rules, deals[game / levels.len()], None)?;
                    // The protocol cannot tell a program which trump was shown, so nobody is shown one.
                    if levels.iter().any(|level| matches!(level, Rival::Engine(_))) {
                        setup = Setup::new(rules, setup.deal().to_vec(), setup.first());
                    }
                    play(setup, players, !deals[game / levels.len()], game % levels.len())
                },
            )
            .inspect(|_| progress.inc(1))
            .collect::<Result<Vec<Played>, Failure>>()?;
        drop(progress);
        output.print(&Report::new(
            levels.iter().map(Rival::to_string).collect(),
            &played,
            self.timing,
        ))
    }

    fn rules(&self) -> Result<Rules, Failure> {
        let mut rules = Rules::default();
        rules.deck = DeckSize::try_from(self.deck)?;
        rules.players = self.levels.len();
        rules.transfer = self.transfer;
        rules.teams = self.teams;
        rules.first_cap_five = self.first_cap_five;
        rules.neighbours_only = self.neighbours_only;
        rules.transfer_by_showing = self.transfer_by_showing;
        rules.redeal_long_suit = self.redeal_long_suit;
        rules.check()?;
        Ok(rules)
    }
}

/// Plays one deal, with the first level in seat `shift` and the others after it.
fn play(setup: Setup, players: &mut [Seated], seed: u64, shift: usize) -> Result<Played, Failure> {
    let seats = players.len();
    let mut record = Record::<Durak>::new(setup)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut clocks = vec![Clock::default(); seats];
    while let Some(view) = record.state().view() {
        let player = (view.seat() + seats - shift) % seats;
        let began = Instant::now();
        let mv = players[player].choose(&record, &view, rng.random())?;
        let spent = began.elapsed();
        if view.legal_moves().len() > 1 {
            clocks[player] = clocks[player].plus(Clock { moves: 1, total: spent, longest: spent });
        }
        record.apply(mv)?;
    }
    let score = |player| record.state().position().score((player + shift) % seats);
    Ok(Played { scores: (0..seats).filter_map(score).collect(), clocks })
}

impl Report {
    fn new(levels: Vec<String>, played: &[Played], timed: bool) -> Self {
        let players = 0..levels.len();
        let timing = |player: usize| {
            let clock =
                played.iter().map(|game| game.clocks[player]).fold(Clock::default(), Clock::plus);
            Timing {
                mean_ms: 1e3 * clock.total.as_secs_f64() / f64::from(clock.moves.max(1)),
                longest_ms: 1e3 * clock.longest.as_secs_f64(),
            }
        };
        let lost = |player: usize| played.iter().filter(|game| game.scores[player] == 0.0).count();
        Self {
            games: played.len(),
            scores: players.clone().map(|player| mean_score(played, player)).collect(),
            margin: margin(played),
            fools: players.clone().map(lost).collect(),
            ties: played.iter().filter(|game| !game.scores.contains(&0.0)).count(),
            timing: players.filter(|_| timed).map(timing).collect(),
            levels,
        }
    }
}

fn mean_score(games: &[Played], player: usize) -> f64 {
    games.iter().map(|game| f64::from(game.scores[player])).sum::<f64>() / games.len() as f64
}

/// Treats the games as independent. A good deal in one seat is a bad one in another, so the games of
/// one deal pull in opposite directions and the true margin is, if anything, smaller.
fn margin(played: &[Played]) -> f64 {
    let (mean, count) = (mean_score(played, 0), played.len() as f64);
    let squares: f64 = played.iter().map(|game| (f64::from(game.scores[0]) - mean).powi(2)).sum();
    if played.len() < 2 { 1.0 } else { Z_95 * (squares / (count - 1.0) / count).sqrt() }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Games: {}, of which tied: {}", self.games, self.ties)?;
        for (player, level) in self.levels.iter().enumerate() {
            let (score, fools) = (100.0 * self.scores[player], self.fools[player]);
            write!(f, "{level:<7} scores {score:5.1}%, the fool in {fools}")?;
            if let Some(Timing { mean_ms, longest_ms }) = self.timing.get(player) {
                write!(f, "; {mean_ms:.1} ms a move, at most {longest_ms:.0} ms")?;
            }
            writeln!(f)?;
        }
        writeln!(
            f,
            "The first score is within {:.1} points, with 95% confidence.",
            100.0 * self.margin
        )
    }
}
