//! Guesses at the other hands: random deals, weighted by how well they explain the others' moves.

use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Opponent;
use super::network::{Rater, exp};
use crate::durak::ai::Dice;
use crate::durak::view::Deal;
use crate::durak::{Move, Position, View};

/// The deals that are made up.
const DEALS: usize = 1500;
/// They are weighed by the moves of these ages in turn, the latest first, and after each turn that
/// many are picked by their weights. Older moves were made with other cards.
const TURNS: [(Range<usize>, usize); 3] = [(0..6, 600), (6..14, 400), (14..28, 0)];
/// A turn is cut short after this many ratings, which only large hands come to.
const RATINGS_A_TURN: usize = 20_000;
/// A player is expected to choose a move that is worse by this much e times less often,
const TOLERANCE: f32 = 0.015;
/// and to play anything at all this often, so that no style of play can rule the truth out.
const WHIM: f32 = 0.12;
/// At a larger table less is at stake in each move, and there are more hands to be wrong about.
const CROWD_TOLERANCE: f32 = 0.01;
const CROWD_WHIM: f32 = 0.25;

/// `count` positions that fit the view, the likelier ones more often.
pub(super) fn likely_worlds(view: &View, count: usize, dice: &mut Dice) -> Vec<Position> {
    let mut deals: Vec<(Deal, f32)> = (0..DEALS).map(|_| (view.sample_deal(dice), 1.0)).collect();
    for (ages, kept) in TURNS {
        let (mut rater, mut weighed) = (Rater::trained(Opponent::Skilled), Vec::new());
        for (deal, mut weight) in deals {
            if rater.ratings >= RATINGS_A_TURN {
                break;
            }
            view.replay(&deal, |position, mv, age| {
                if ages.contains(&age) {
                    weight *= likelihood(&mut rater, position, mv);
                }
            });
            weighed.push((deal, weight));
        }
        deals = pick(weighed, if kept == 0 { count } else { kept }, dice);
    }
    let mut worlds = Vec::with_capacity(count + 1);
    for (deal, picks) in deals {
        let world = view.replay(&deal, |_, _, _| ());
        // The moves tell nothing about the order of the stock, so each copy gets its own.
        worlds.extend((0..picks as usize).map(|_| world.with_stock_shuffled(dice)));
    }
    worlds.shuffle(dice);
    worlds
}

/// Picks `count` times by weight, and returns the deals that were picked, and how often. Evenly
/// spaced picks vary less than independent ones.
fn pick(mut deals: Vec<(Deal, f32)>, count: usize, dice: &mut Dice) -> Vec<(Deal, f32)> {
    let stride = deals.iter().map(|(_, weight)| weight).sum::<f32>() / count as f32;
    let mut ahead: f32 = dice.random();
    deals.retain_mut(|(_, weight)| {
        ahead += *weight / stride;
        (*weight, ahead) = (ahead.floor(), ahead.fract());
        *weight > 0.0
    });
    deals
}

/// How likely the network finds a move.
fn likelihood(rater: &mut Rater, position: &Position, played: Move) -> f32 {
    let options = position.options();
    if options[..] == [played] {
        return 1.0;
    }
    // Where only leads of one card are searched, a lead of several stands for leading any of them.
    let stands_for = |mv: Move| match (played, mv) {
        (Move::Lead(all), Move::Lead(one)) if !position.rules().transfer => all.contains(one),
        _ => mv == played,
    };
    let (tolerance, whim) =
        if position.players_in() == 2 { (TOLERANCE, WHIM) } else { (CROWD_TOLERANCE, CROWD_WHIM) };
    let ratings: Vec<f32> = options.iter().map(|&mv| rater.rate(position, mv)).collect();
    let (mut all, mut chosen) = (0.0, 0.0);
    let best = ratings.iter().copied().fold(0.0, f32::max);
    for (&mv, rating) in options.iter().zip(ratings) {
        let appeal = exp((rating - best) / tolerance);
        all += appeal;
        chosen += if stands_for(mv) { appeal } else { 0.0 };
    }
    (1.0 - whim) * chosen / all + whim / options.len() as f32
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
