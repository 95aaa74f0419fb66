//! Teaches a network by self-play or against a habit, with temporal-difference learning: TD(λ).

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::features::{self, Inputs};
use super::network::Network;
use crate::durak::ai::{Dice, easy, normal};
use crate::durak::{DeckSize, Move, Position, Rules, Setup};

/// How much of a move's target comes from later moves' targets rather than from the next estimate.
const LAMBDA: f32 = 0.6;
/// The share of moves played at random, so that the network also meets what it would not choose.
const EXPLORATION: f64 = 0.03;
/// The share of games against a scripted player, so that it does not only know its own style.
const SPARRING: f64 = 0.1;
const FIRST_RATE: f32 = 0.012;
const LAST_RATE: f32 = 0.0002;

/// The state of a training run. It is here for the `train` example, and is no stable interface.
pub struct Trainer {
    lesson: Lesson,
    network: Network,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    SelfPlay,
    Luring,
}

/// One of the learner's moves.
struct Step {
    inputs: Inputs,
    /// The rating of the best move that there was.
    best: f32,
    explored: bool,
}

impl Trainer {
    /// An untrained network.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::seed_from_u64(seed);
        let network =
            Network::new(|inputs| dice.random_range(-1.0..1.0) * (6.0 / inputs as f32).sqrt());
        Self { lesson: Lesson::SelfPlay, network, dice }
    }

    /// A network that starts from `weights`, and learns to beat players of the cheapest card.
    pub fn luring(weights: &[u8], seed: u64) -> Self {
        let network = Network::from_bytes(weights);
        Self { lesson: Lesson::Luring, network, dice: Dice::seed_from_u64(seed) }
    }

    /// Plays one game and learns from it. `progress` runs from 0 to 1 and slows the learning down.
    pub fn play(&mut self, progress: f32) {
        let rules = self.pick_rules();
        let mut position = self.deal(rules);
        let scripts: [fn(&Position) -> Move; 2] = [easy::choose, normal::by_thumb];
        let script = match self.lesson {
            Lesson::SelfPlay => {
                scripts.choose(&mut self.dice).filter(|_| self.dice.random_bool(SPARRING))
            }
            Lesson::Luring => scripts.first(),
        };
        let mut steps = [Vec::new(), Vec::new()];
        while let Some(seat) = position.to_move() {
            let mv = match script {
                Some(script) if seat == 1 => script(&position),
                _ => self.choose(&position, &mut steps[seat]),
            };
            position.play(mv);
        }
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1.0 - progress) * (1.0 - progress);
        for (seat, steps) in steps.iter().enumerate() {
            let mut target = position.score(seat).unwrap_or(0.5);
            for step in steps.iter().rev() {
                self.network.learn(&step.inputs, target, rate);
                // What followed a random move says nothing about the moves before it.
                let trust = if step.explored { 0.0 } else { LAMBDA };
                target = step.best + trust * (target - step.best);
            }
        }
    }

    /// The bare network's score over `games` games of 36 cards: against `easy` when it learns to
    /// lure, and otherwise against `normal`'s rules of thumb.
    pub fn test(&mut self, games: u32) -> f32 {
        let script = if self.lesson == Lesson::Luring { easy::choose } else { normal::by_thumb };
        let mut total = 0.0;
        for _ in 0..games {
            total += self.deal(Rules::default()).score_with(0, |position| match position.mover() {
                0 => self.network.choose(position),
                _ => script(position),
            });
        }
        total / games as f32
    }

    /// The network as it is stored.
    pub fn weights(&self) -> Vec<u8> {
        self.network.to_bytes()
    }

    fn choose(&mut self, position: &Position, steps: &mut Vec<Step>) -> Move {
        let moves = position.options();
        let (greedy, best) = self.network.best(position, &moves);
        let mv = match moves.choose(&mut self.dice) {
            Some(&any) if self.dice.random_bool(EXPLORATION) => any,
            _ => greedy,
        };
        steps.push(Step { inputs: features::inputs(position, mv), best, explored: mv != greedy });
        mv
    }

    fn pick_rules(&mut self) -> Rules {
        let deck = match self.dice.random_range(0..100) {
            0..8 => DeckSize::Twenty,
            8..14 => DeckSize::TwentyFour,
            14..24 => DeckSize::FiftyTwo,
            _ => DeckSize::ThirtySix,
        };
        let transfer = self.dice.random_bool(0.3);
        let transfer_by_showing = transfer && self.dice.random_bool(0.15);
        Rules { deck, transfer, transfer_by_showing, ..Rules::default() }
    }

    fn deal(&mut self, rules: Rules) -> Position {
        let setup = Setup::numbered(rules, self.dice.random(), None);
        Position::new(&setup.expect("every deck is enough for two"))
    }
}
