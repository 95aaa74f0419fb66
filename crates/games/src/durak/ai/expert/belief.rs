//! Guesses at the opponent's hand: random deals, weighted by how well they explain the opponent's moves.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::network::{TRAINED, exp};
use crate::durak::ai::Dice;
use crate::durak::{Move, Position, View};

/// The deals that are weighed.
const DEALS: usize = 400;
/// Only this many of the game's last moves are read: older ones were made with other cards.
const MEMORY: usize = 24;
/// An opponent is expected to choose a move that is worse by this much e times less often,
const TOLERANCE: f32 = 0.015;
/// and to play anything at all this often, so that no style of play can rule the truth out.
const WHIM: f32 = 0.12;

/// `count` positions that fit the view, the likelier ones more often.
pub(super) fn likely_worlds(view: &View, count: usize, dice: &mut Dice) -> Vec<Position> {
    let weighed: Vec<(Position, f32)> =
        (0..DEALS).map(|_| replay(view, view.opening(&view.sample_deal(dice)))).collect();
    let total: f32 = weighed.iter().map(|(_, weight)| weight).sum();

    // Evenly spaced picks along the weights vary less than independent ones.
    let stride = total / count as f32;
    let mut ahead = stride * dice.random::<f32>();
    let mut worlds = Vec::with_capacity(count + 1);
    for (world, weight) in weighed {
        ahead -= weight;
        while ahead < 0.0 {
            // The moves tell nothing about the order of the stock, so each copy gets its own.
            worlds.push(world.with_stock_shuffled(dice));
            ahead += stride;
        }
    }
    worlds.shuffle(dice);
    worlds
}

/// Plays the game's moves from `position`, and says how likely the opponent's were.
fn replay(view: &View, mut position: Position) -> (Position, f32) {
    let forgotten = view.moves().len().saturating_sub(MEMORY);
    let mut weight = 1.0;
    for (index, &mv) in view.moves().iter().enumerate() {
        if index >= forgotten && position.mover() != view.seat() {
            weight *= likelihood(&position, mv);
        }
        position.play(mv);
    }
    (position, weight)
}

fn likelihood(position: &Position, played: Move) -> f32 {
    let options = position.options();
    if options[..] == [played] {
        return 1.0;
    }
    // Where only leads of one card are searched, a lead of several stands for leading the first.
    let played = match (played, played.cards().lowest()) {
        (Move::Lead(_), Some(first)) if !options.contains(&played) => Move::Lead(first.into()),
        _ => played,
    };
    let ratings: Vec<f32> = options.iter().map(|&mv| TRAINED.rate(position, mv)).collect();
    let (mut all, mut chosen) = (0.0, 0.0);
    let best = ratings.iter().copied().fold(0.0, f32::max);
    for (&mv, rating) in options.iter().zip(ratings) {
        let appeal = exp((rating - best) / TOLERANCE);
        all += appeal;
        chosen += if mv == played { appeal } else { 0.0 };
    }
    (1.0 - WHIM) * chosen / all + WHIM / options.len() as f32
}
