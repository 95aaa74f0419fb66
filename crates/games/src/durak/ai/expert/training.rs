//! Teaches the network by self-play at every kind of table, with temporal-difference learning: Q(λ).

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::Opponent;
use super::features::Inputs;
use super::learner::Learner;
use super::network::{Network, Rater};
use crate::durak::ai::{Dice, easy, normal};
use crate::durak::{DeckSize, Move, Position, Rules, Setup};

/// How much of the surprises after the next move is put down to this one.
const LAMBDA: f32 = 0.6;
/// The share of games with more than two seats.
const CROWDS: f64 = 0.27;
/// The share of moves whose ratings are blurred, and by how much, so that near misses get tried.
const DOUBT: f64 = 0.15;
const BLUR: f32 = 0.04;
/// The share of moves played at random, so that the network also meets what it would not choose.
const WHIM: f64 = 0.01;
/// The share of games with scripted players, so that it does not only know its own style.
const SPARRING: f64 = 0.06;
const CROWD_SPARRING: f64 = 0.3;
/// The share of games of two in which it is told that the opponent is `easy`.
const LURING: f64 = 0.12;
/// The games that are played with one rounded copy of the learner. Their moves are learned shuffled.
const BATCH: u32 = 64;
const FIRST_RATE: f32 = 0.006;
const LAST_RATE: f32 = 0.00005;
/// After each lesson the weights shrink by this many times the rate.
const DECAY: f32 = 0.04;

type Script = fn(&Position) -> Move;

/// The state of a training run. It is here for the `train` example, and is no stable interface.
pub struct Trainer {
    learner: Learner,
    player: Network,
    dice: Dice,
}

/// One of the learner's moves.
struct Step {
    inputs: Inputs,
    seat: usize,
    is_duel: bool,
    rating: f32,
    /// The rating of the best move that there was.
    best: f32,
    target: f32,
}

impl Trainer {
    /// The games in one [lesson](Self::lesson).
    pub const LESSON: u32 = BATCH;

    /// An untrained network.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::seed_from_u64(seed);
        let learner = Learner::untrained(&mut dice);
        Self { player: learner.rounded(), learner, dice }
    }

    /// Plays some games and learns from them. `progress` runs from 0 to 1 and slows the learning down.
    pub fn lesson(&mut self, progress: f32) {
        let mut steps = Vec::with_capacity(1 << 13);
        (0..BATCH).for_each(|_| self.play(&mut steps));
        let mut order: Vec<&Step> = steps.iter().collect();
        order.shuffle(&mut self.dice);
        // One table's rows at a time fit in the cache.
        order.sort_by_key(|step| step.is_duel);
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1.0 - progress) * (1.0 - progress);
        for step in order {
            self.learner.learn(&step.inputs, step.target, rate);
        }
        self.learner.forget(DECAY * rate);
        self.learner.round_into(&mut self.player);
    }

    /// The bare network's score over `games` games against `normal`'s rules of thumb.
    pub fn test(&self, rules: Rules, games: u64) -> f32 {
        let mut rater = Rater::new(&self.player, Opponent::Skilled);
        let score = |number| {
            deal(rules, number).score_with(0, |position| {
                if rules.are_on_one_side(0, position.mover()) {
                    rater.choose(position)
                } else {
                    normal::by_thumb(position)
                }
            })
        };
        (0..games).map(score).sum::<f32>() / games as f32
    }

    /// The network as it is stored.
    pub fn weights(&self) -> Vec<u8> {
        self.player.to_bytes()
    }

    /// Adds the moves of one game to `steps`.
    fn play(&mut self, steps: &mut Vec<Step>) {
        let rules = self.pick_rules();
        let (opponent, scripts) = self.pick_players(rules);
        let (mut position, first) = (deal(rules, self.dice.random()), steps.len());
        while let Some(seat) = position.to_move() {
            let mv = match scripts[seat] {
                Some(script) => script(&position),
                None => self.choose(&position, opponent, steps),
            };
            position.play(mv);
        }
        let mut targets: Vec<f32> =
            (0..rules.players).filter_map(|seat| position.score(seat)).collect();
        for step in steps[first..].iter_mut().rev() {
            step.target = targets[step.seat].clamp(0.0, 1.0);
            // The move before learns from the best move here, and from the surprises that followed.
            targets[step.seat] = step.best + LAMBDA * (targets[step.seat] - step.rating);
        }
    }

    fn choose(&mut self, position: &Position, opponent: Opponent, steps: &mut Vec<Step>) -> Move {
        let moves = position.options();
        if !position.is_rated(&moves) {
            return Move::Pass;
        }
        let blur = match () {
            () if self.dice.random_bool(WHIM) => 100.0,
            () if self.dice.random_bool(DOUBT) => BLUR,
            () => 0.0,
        };
        let mut rater = Rater::new(&self.player, opponent);
        let (seat, is_duel) = (position.mover(), position.players_in() == 2);
        let mut step =
            Step { inputs: Inputs::NONE, seat, is_duel, rating: 0.0, best: 0.0, target: 0.0 };
        let (mut chosen, mut top_appeal) = (Move::Pass, -1.0);
        for mv in moves {
            let rating = rater.rate(position, mv);
            let appeal = rating + blur * self.dice.random::<f32>();
            if appeal > top_appeal {
                (chosen, top_appeal, step.rating) = (mv, appeal, rating);
                step.inputs.clone_from(rater.inputs());
            }
            step.best = step.best.max(rating);
        }
        steps.push(step);
        chosen
    }

    /// What the network is told of its opponents, and a script for each seat that it does not play.
    fn pick_players(&mut self, rules: Rules) -> (Opponent, Vec<Option<Script>>) {
        let dice = &mut self.dice;
        if rules.players == 2 && dice.random_bool(LURING) {
            return (Opponent::Habitual, vec![None, Some(easy::choose)]);
        }
        let scripts: [Script; 3] = [easy::choose, normal::by_thumb, normal::by_thumb];
        let spars = dice.random_bool(if rules.players == 2 { SPARRING } else { CROWD_SPARRING });
        let script = |seat: usize| {
            scripts.choose(dice).copied().filter(|_| spars && seat > 0 && dice.random_bool(0.6))
        };
        (Opponent::Skilled, (0..rules.players).map(script).collect())
    }

    fn pick_rules(&mut self) -> Rules {
        let dice = &mut self.dice;
        let deck = match dice.random_range(0..100) {
            0..4 => DeckSize::Twenty,
            4..8 => DeckSize::TwentyFour,
            8..20 => DeckSize::FiftyTwo,
            _ => DeckSize::ThirtySix,
        };
        let crowd = [3, 3, 3, 4, 4, 4, 4, 4, 5, 6, 6, 7].choose(dice).copied().unwrap_or(4);
        let players = if dice.random_bool(CROWDS) { deck.most_players().min(crowd) } else { 2 };
        let transfer = dice.random_bool(if deck == DeckSize::FiftyTwo { 0.6 } else { 0.2 });
        let teams = players > 2 && players % 2 == 0 && dice.random_bool(0.35);
        Rules {
            deck,
            players,
            transfer,
            teams,
            first_cap_five: dice.random_bool(0.05),
            neighbours_only: !teams && dice.random_bool(0.1),
            transfer_by_showing: transfer && dice.random_bool(0.15),
            redeal_long_suit: false,
        }
    }
}

fn deal(rules: Rules, number: u64) -> Position {
    Position::new(&Setup::numbered(rules, number, None).expect("the rules were picked to fit"))
}
