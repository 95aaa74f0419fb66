//! Cards, sets and decks against plain models of them.

use std::collections::BTreeSet;

use cards::{Card, CardSet, Deck, Hand, Rank};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::{SeedableRng, rngs::StdRng};

fn some_cards() -> impl Strategy<Value = BTreeSet<Card>> {
    prop::collection::btree_set(
        (0..52usize).prop_map(|index| Card::from_index(index).unwrap()),
        0..30,
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_set_behaves_like_a_btree_set(a in some_cards(), b in some_cards()) {
        let (x, y): (CardSet, CardSet) = (a.iter().copied().collect(), b.iter().copied().collect());
        prop_assert!((x | y).iter().eq(&a | &b));
        prop_assert!((x & y).iter().eq(&a & &b));
        prop_assert!((x - y).iter().rev().eq((&a - &b).into_iter().rev()));
        prop_assert_eq!((x.len(), x.lowest(), x.highest()), (a.len(), a.first().copied(), a.last().copied()));
        prop_assert_eq!(x.contains(y), a.is_superset(&b));
        let same_rank = |card: &Card| a.iter().any(|held| held.rank() == card.rank());
        prop_assert!(x.whole_ranks().iter().eq(CardSet::ALL.iter().filter(same_rank)));
        prop_assert_eq!(format!("{x:#}").parse(), Ok(x));
    }

    #[test]
    fn dealing_loses_no_card(seed: u64, players in 0..9usize, each in 0..9usize) {
        let mut deck = Deck::standard();
        deck.shuffle(&mut StdRng::seed_from_u64(seed));
        let hands = deck.deal(players, each);
        prop_assert_eq!(hands.is_some(), players * each <= 52);
        let hands = hands.unwrap_or_default();
        prop_assert!(hands.iter().all(|hand| hand.cards().len() == each));
        let mut all: Vec<Card> = hands.iter().flat_map(Hand::cards).chain(deck.cards()).copied().collect();
        all.sort();
        prop_assert_eq!(all, Deck::standard().cards().to_vec());
    }

    #[test]
    fn no_text_panics_the_parser(text in "\\PC{0,4}") {
        prop_assert!(text.parse::<Card>().is_err() || (2..=3).contains(&text.chars().count()));
    }
}

#[test]
fn every_card_reads_back_in_every_form() {
    for card in CardSet::ALL {
        for text in [card.to_string(), format!("{card:#}"), card.to_string().to_lowercase()] {
            assert_eq!(text.parse(), Ok(card));
        }
        assert_eq!(serde_json::from_value::<Card>(serde_json::json!(card)).unwrap(), card);
    }
    for text in ["", "6", "1C", "6X", "6CC", "10", "C6"] {
        assert!(text.parse::<Card>().is_err(), "{text:?}");
    }
}

#[test]
fn a_rank_has_fifteen_subsets() {
    let subsets: Vec<CardSet> = CardSet::of_rank(Rank::Ace).subsets().collect();
    assert_eq!(subsets.iter().map(|set| set.bits()).collect::<BTreeSet<_>>().len(), 15);
    assert_eq!(CardSet::EMPTY.subsets().count(), 0);
}

#[test]
fn numbered_shuffles_put_any_card_anywhere_equally_often() {
    const SHUFFLES: u64 = 20_000;
    let mut counts = [[0u32; 20]; 52];
    for number in 0..SHUFFLES {
        let mut deck = Deck::from_rank(Rank::Ten);
        deck.shuffle_numbered(number);
        for (place, card) in deck.cards().iter().enumerate() {
            counts[card.index()][place] += 1;
        }
    }
    // 1,000 are expected, with a standard deviation of 31.
    assert!(counts[32..].as_flattened().iter().all(|count| (860..1140).contains(count)));
}
