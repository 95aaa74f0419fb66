//! Cards as a player holds them: in an order, and perhaps with twins from a second pack.

use std::fmt;
use std::str::FromStr;

use crate::card::{parse_all, write_all};
use crate::{Card, CardSet, ParseCardError};

/// The cards that one player holds, from left to right.
///
/// ```
/// use cards::Hand;
///
/// let mut hand: Hand = "KH 6S 9H".parse()?;
/// hand.add("7C".parse()?);
/// assert!(hand.remove("6S".parse()?));
/// hand.sort_by_key(|card| (card.suit(), card.rank()));
/// assert_eq!(format!("{hand:#}"), "7♣ 9♥ K♥");
/// # Ok::<(), cards::ParseCardError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(Vec<Card>);

impl Hand {
    /// The cards, in order.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// Puts a card at the right end.
    pub fn add(&mut self, card: Card) {
        self.0.push(card);
    }

    /// Takes out one copy of a card, and says whether there was one.
    pub fn remove(&mut self, card: Card) -> bool {
        self.0.iter().position(|&held| held == card).map(|place| self.0.remove(place)).is_some()
    }

    /// Arranges the hand. Cards with equal keys keep their order.
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Card) -> K) {
        self.0.sort_by_key(|&card| key(card));
    }

    /// The same cards as a set, in which twins count once.
    pub fn to_set(&self) -> CardSet {
        self.0.iter().copied().collect()
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().collect())
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(self.0.iter().copied(), f)
    }
}

impl FromStr for Hand {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_all(text)
    }
}
