//! Properties of the rules at every table, and the deal.

use cards::{Card, CardSet, Suit};
use games::Game;
use games::durak::{Durak, Level, Move, Outcome, Player, Rules, Setup, SetupError};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::laws::{play_randomly, seeded};
use crate::reference::Reference;
use crate::tables::{any_setup, rules};

fn any_move(game: &Durak, rng: &mut StdRng) -> Move {
    let position = game.position();
    let near: Vec<Card> =
        (position.hand(position.to_move().unwrap()) | position.table()).iter().collect();
    let [a, b] = [(); 2].map(|()| *near.choose(rng).unwrap());
    let stray = Card::from_index(rng.random_range(0..52)).unwrap();
    let leads = [CardSet::from(a) | b, stray.into(), CardSet::EMPTY].map(Move::Lead);
    let others =
        [Move::Add(a), Move::Beat(a, b), Move::Beat(a, stray), Move::Transfer(a), Move::Show(a)];
    *[&leads[..], &others, &[Move::Take, Move::Pass]].concat().choose(rng).unwrap()
}

fn every_card_is_in_one_place(game: &Durak) {
    let position = game.position();
    let hands = (0..position.rules().players).map(|seat| position.hand(seat));
    let places: Vec<CardSet> = hands.chain([position.table(), position.discard()]).collect();
    let count: usize = places.iter().map(|place| place.len()).sum();
    assert_eq!(places.into_iter().flatten().collect::<CardSet>().len(), count);
    assert_eq!(count + position.stock_len(), usize::from(position.rules().deck));
    let laid = game.pairs().iter().flat_map(|pair| pair.answer.into_iter().chain([pair.attack]));
    assert_eq!(laid.collect::<CardSet>(), position.table());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_games_obey_the_laws_of_every_game(setup in any_setup(), seed: u64) {
        let propose = |game: &Durak, rng: &mut StdRng| {
            let (legal, any) = (game.position().legal_moves(), any_move(game, rng));
            assert_eq!(game.position().check(any).is_ok(), legal.contains(&any), "{any}");
            if rng.random() { any } else { *legal.choose(rng).unwrap() }
        };
        play_randomly::<Durak>(setup, seed, 50_000, propose, every_card_is_in_one_place);
    }

    #[test]
    fn the_engine_and_easy_agree_with_the_plain_rules(setup in any_setup(), seed: u64) {
        let (mut game, mut plain) = (Durak::start(&setup).unwrap(), Reference::new(&setup));
        let mut rng = StdRng::seed_from_u64(seed);
        while let Some(view) = game.view() {
            prop_assert!(!plain.over);
            prop_assert_eq!(view.seat(), plain.seat());
            let mut legal: Vec<String> = view.legal_moves().iter().map(Move::to_string).collect();
            let mut expected = plain.legal();
            legal.sort();
            expected.sort();
            prop_assert_eq!(&legal, &expected);
            prop_assert_eq!(Level::Easy.choose(&view, 0).to_string(), plain.easy());

            let mv = if rng.random_bool(0.6) { plain.easy() } else { legal.choose(&mut rng).unwrap().clone() };
            game.apply(&mv.parse().unwrap()).unwrap();
            plain.play(&mv);
            for (seat, hand) in plain.hands.iter().enumerate() {
                prop_assert_eq!(game.position().hand(seat), hand.iter().copied().collect());
            }
        }
        prop_assert!(plain.over);
        let fool = plain.left().first().copied().filter(|_| !plain.are_sides_left());
        prop_assert_eq!(game.outcome(), Some(fool.map_or(Outcome::Tie, Outcome::Fool)));
        for (seat, fool) in (0..plain.playing.len()).filter_map(|seat| Some((seat, fool?))) {
            prop_assert_eq!(game.position().score(seat), Some(plain.are_opponents(seat, fool).into()));
        }
    }

    #[test]
    fn the_lowest_trump_attacks_and_long_suits_are_dealt_again(setup in any_setup()) {
        let position = *Durak::start(&setup).unwrap().position();
        let hands: Vec<CardSet> = (0..setup.rules().players).map(|seat| position.hand(seat)).collect();
        let lowest = hands.iter().flat_map(|&hand| hand & CardSet::of_suit(position.trump())).min();
        prop_assert_eq!(setup.shown_trump(), lowest);
        prop_assert!(lowest.is_none_or(|card| position.known_hand(position.attacker()).contains(card)));
        let longest = hands.iter().flat_map(|&hand| Suit::ALL.map(|suit| (hand & CardSet::of_suit(suit)).len())).max();
        prop_assert!(!setup.rules().redeal_long_suit || longest < Some(5));
    }
}

/// People send each other deal numbers, so these cards can never change.
#[test]
fn a_numbered_deal_is_the_same_for_ever() {
    let setup = Setup::numbered(Rules::default(), 2026, None).unwrap();
    let deal: Vec<String> = setup.deal().iter().map(Card::to_string).collect();
    assert_eq!(
        deal.join(" "),
        "KH QD KD AS 7S AD 6H AH KS JD 9S KC QC 8H 9D 7C JH AC JS JC 6D 8S QS 8C 6C TD 7D 9C QH 7H TH 8D 6S 9H TC TS"
    );
}

#[test]
fn a_bad_deal_says_what_is_wrong() {
    let card = |text: &str| text.parse::<Card>().unwrap();
    let whole: Vec<Card> = Rules::default().deck.cards().iter().collect();
    let error = |deal: &[Card], first| {
        Durak::start(&Setup::new(Rules::default(), deal.into(), first)).unwrap_err()
    };
    assert_eq!(error(&whole[1..], 0), SetupError::Missing(card("6C").into()));
    assert_eq!(error(&[&whole[..], &whole[..1]].concat(), 0), SetupError::Twice(card("6C")));
    assert_eq!(error(&[card("2C")], 0), SetupError::Foreign(card("2C")));
    assert_eq!(error(&whole, 2), SetupError::NoSuchSeat(2));
    let crowded = Setup::numbered(rules(20, 4, |_| ()), 1, None).unwrap_err();
    assert_eq!(crowded.to_string(), "20 cards are for 2 to 3 players, not 4");
}
