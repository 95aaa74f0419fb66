//! Tables and deals for the tests.

use cards::{Card, CardSet};
use games::Game;
use games::durak::{DeckSize, Durak, Rules, Setup};
use proptest::prelude::*;

pub fn rules(cards: usize, players: usize, change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    (rules.deck, rules.players) = (DeckSize::try_from(cards).unwrap(), players);
    change(&mut rules);
    rules
}

/// Any deck, seat count and mix of options, with any deal. Two players are the most common.
pub fn any_setup() -> impl Strategy<Value = Setup> {
    let options = [0.5, 0.25, 0.25, 0.4, 0.2, 0.7].map(prop::bool::weighted);
    (prop::sample::select(DeckSize::ALL), 0..8usize, options, any::<u64>()).prop_map(
        |(deck, seats, options, number)| {
            let rules = rules(deck.into(), seats.clamp(2, deck.most_players()), |rules| {
                [
                    rules.transfer,
                    rules.first_cap_five,
                    rules.neighbours_only,
                    rules.transfer_by_showing,
                    rules.redeal_long_suit,
                    rules.teams,
                ] = options;
                rules.teams &= rules.check().is_ok();
            });
            Setup::numbered(rules, number, None).unwrap()
        },
    )
}

/// A game with these hands, seat 0 to lead, and the other cards in order above `trump`.
pub fn dealt(rules: Rules, hands: &[&str], trump: &str) -> Durak {
    let trump: Card = trump.parse().unwrap();
    let held: Vec<Card> = hands.join(" ").split(' ').map(|card| card.parse().unwrap()).collect();
    let rest = rules.deck.cards() - held.iter().copied().collect::<CardSet>() - trump;
    let deal = held.into_iter().filter(|&card| card != trump).chain(rest).chain([trump]).collect();
    Durak::start(&Setup::new(rules, deal, 0)).unwrap()
}

#[track_caller]
pub fn play(game: &mut Durak, moves: &str) {
    for mv in moves.split(", ") {
        if let Err(refusal) = game.apply(&mv.parse().unwrap()) {
            panic!("{mv}: {refusal}");
        }
    }
}
