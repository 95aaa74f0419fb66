//! Guesses at the other hands: random deals, weighted by how well they explain the opponents' moves.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::network::{TRAINED, exp};
use crate::durak::ai::{Dice, normal};
use crate::durak::{Move, Position, View};

/// The deals that are weighed,
const DEALS: usize = 400;
/// unless large hands give the opponents more than this many choices in them.
const MOST_CHOICES: usize = 50_000;
/// Only this many of the game's last moves are read: older ones were made with other cards.
const MEMORY: usize = 24;
/// An opponent is expected to choose a move that is worse by this much e times less often,
const TOLERANCE: f32 = 0.015;
/// and to play anything at all this often, so that no style of play can rule the truth out.
const WHIM: f32 = 0.12;
/// At a larger table, a take or a pass is this likely where the rules of thumb would play a card.
const RESTRAINT: f32 = 0.25;

/// `count` positions that fit the view, the likelier ones more often.
pub(super) fn likely_worlds(view: &View, count: usize, dice: &mut Dice) -> Vec<Position> {
    let likelihood = if view.rules().players == 2 { by_network } else { by_custom };
    let (mut weighed, mut choices) = (Vec::with_capacity(DEALS), 0);
    while weighed.len() < DEALS && choices < MOST_CHOICES {
        let mut weight = 1.0;
        let world = view.replay(&view.sample_deal(dice), |position, mv, age| {
            if age < MEMORY {
                weight *= likelihood(position, mv);
                choices += position.options().len();
            }
        });
        weighed.push((world, weight));
    }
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

/// How likely the network finds a move, in a game of two.
fn by_network(position: &Position, played: Move) -> f32 {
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

/// How likely a move is at a larger table, where the network is no guide: players seldom take what
/// they can beat, or keep back a cheap card that they could add.
fn by_custom(position: &Position, played: Move) -> f32 {
    let declined =
        matches!(played, Move::Take | Move::Pass) && normal::by_thumb(position) != played;
    if declined { RESTRAINT } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Game;
    use crate::durak::{Durak, Rules, Setup};

    #[test]
    fn a_take_makes_an_answer_less_likely_at_any_table() {
        for players in [2, 4] {
            let setup = Setup::numbered(Rules { players, ..Rules::default() }, 1, Some(0)).unwrap();
            let mut game = Durak::start(&setup).unwrap();
            let attack = game.position().cheapest(game.position().hand(0)).unwrap();
            for mv in [Move::Lead(attack.into()), Move::Take] {
                game.apply(&mv).unwrap();
            }
            let (view, dice) = (game.view().unwrap(), &mut Dice::seed_from_u64(1));
            let cannot_beat = |world: &Position| (world.hand(1) & world.beaters(attack)).is_empty();
            let blind = (0..4000).map(|_| view.sample(dice)).filter(cannot_beat).count();
            let read = (0..10).flat_map(|_| likely_worlds(&view, 400, dice)).filter(cannot_beat);
            assert!(read.count() > 2 * blind, "{players} players");
        }
    }
}
