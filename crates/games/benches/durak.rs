//! Durak's two benchmarks, on one core: `cargo bench -p games --bench durak [playouts | soak]`.

use std::hint::black_box;
use std::time::Instant;

use cards::CardSet;
use games::Game;
use games::durak::{DeckSize, Durak, Position, Rules, Setup};
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

const SOAK_GAMES: u64 = 100_000;
/// Far more than any game can have.
const MOST_MOVES: usize = 100_000;

fn deal(rules: Rules, number: u64) -> Durak {
    Durak::start(&Setup::numbered(rules, number, None).unwrap()).unwrap()
}

/// Whole two-player games of 36 cards with `easy` in both seats. The best of five rounds counts.
fn playouts() {
    let deals: Vec<Position> =
        (0..200_000).map(|number| *deal(Rules::default(), number).position()).collect();
    let round = |_| {
        let began = Instant::now();
        for deal in &deals {
            black_box(deal.played_out());
        }
        deals.len() as f64 / began.elapsed().as_secs_f64()
    };
    println!("easy playouts: {:.0} games a second", (0..5).map(round).fold(0.0, f64::max));
}

/// Random games at every deck and seat count, with and without transfers and teams, and with the house rules in turn.
fn soak() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for &deck in DeckSize::ALL {
        let ways = [(false, false), (true, false), (false, true), (true, true)];
        for (players, (transfer, teams)) in
            (2..=deck.most_players()).flat_map(|seats| ways.map(|way| (seats, way)))
        {
            let mut rules = Rules::default();
            (rules.deck, rules.players, rules.transfer, rules.teams) =
                (deck, players, transfer, teams);
            if rules.check().is_err() {
                continue;
            }
            let longest = (0..SOAK_GAMES).map(|number| {
                [
                    rules.first_cap_five,
                    rules.neighbours_only,
                    rules.transfer_by_showing,
                    rules.redeal_long_suit,
                ] = [0, 1, 2, 3].map(|bit| number >> bit & 1 == 1);
                rules.neighbours_only &= !teams;
                random_game(deal(rules, number), &mut rng)
            });
            let longest = longest.max().unwrap();
            println!(
                "{deck} cards, {players} seats, transfers {transfer}, teams {teams}: all ended, the longest in {longest} moves"
            );
        }
    }
}

fn random_game(mut game: Durak, rng: &mut Xoshiro256PlusPlus) -> usize {
    for moves in 0..MOST_MOVES {
        let Some(mv) = game.position().legal_moves().choose(rng).copied() else {
            let (position, deck) = (game.position(), game.position().rules().deck);
            let places = (0..position.rules().players)
                .map(|seat| position.hand(seat))
                .chain([position.discard()]);
            assert!(game.outcome().is_some());
            assert_eq!(
                places.clone().map(CardSet::len).sum::<usize>() + position.stock_len(),
                usize::from(deck)
            );
            assert_eq!(
                places.flatten().collect::<CardSet>().len() + position.stock_len(),
                usize::from(deck)
            );
            return moves;
        };
        game.apply(&mv).unwrap();
    }
    panic!("a game did not end");
}

fn main() {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, benchmark) in [("playouts", playouts as fn()), ("soak", soak)] {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            benchmark();
        }
    }
}
