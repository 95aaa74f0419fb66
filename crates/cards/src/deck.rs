//! A pile of cards to shuffle, draw from and deal.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Card, CardSet, Hand, Rank, numbered};

/// A face-down pile of any cards. Collect one from an iterator for a deck of your own.
///
/// ```
/// use cards::{Deck, Rank};
///
/// // Pinochle: two copies of each card from the nine up.
/// let half = Deck::from_rank(Rank::Nine);
/// let mut deck: Deck = half.cards().iter().chain(half.cards()).copied().collect();
/// deck.shuffle(&mut rand::rng());
/// assert_eq!(deck.deal(4, 12).map(|hands| hands.len()), Some(4));
/// assert_eq!(deck.draw(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck(Vec<Card>);

impl Deck {
    /// The 52 cards, in order.
    pub fn standard() -> Self {
        Self::from_rank(Rank::Two)
    }

    /// The cards from `lowest` to the ace, in order: 36 from the six, 32 from the seven.
    pub fn from_rank(lowest: Rank) -> Self {
        (CardSet::of_rank(lowest) | CardSet::above(lowest)).iter().collect()
    }

    /// The cards, from the top.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// The number of cards left.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no card is left.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts the cards in a random order.
    pub fn shuffle(&mut self, rng: &mut (impl Rng + ?Sized)) {
        self.0.shuffle(rng);
    }

    /// Shuffles in a way that depends only on `number`: the same on every platform and in every release.
    ///
    /// ```
    /// use cards::Deck;
    ///
    /// let (mut here, mut there) = (Deck::standard(), Deck::standard());
    /// here.shuffle_numbered(617);
    /// there.shuffle_numbered(617);
    /// assert_eq!(here, there);
    /// ```
    pub fn shuffle_numbered(&mut self, number: u64) {
        numbered::shuffle(&mut self.0, number);
    }

    /// Takes the top card.
    pub fn draw(&mut self) -> Option<Card> {
        (!self.is_empty()).then(|| self.0.remove(0))
    }

    /// Deals `each` cards to each of `players`, one at a time round the table. If there are too few,
    /// it deals none.
    pub fn deal(&mut self, players: usize, each: usize) -> Option<Vec<Hand>> {
        let needed = players.checked_mul(each).filter(|&needed| needed <= self.len())?;
        let mut hands = vec![Hand::default(); players];
        for (turn, card) in self.0.drain(..needed).enumerate() {
            hands[turn % players].add(card);
        }
        Some(hands)
    }
}

impl FromIterator<Card> for Deck {
    /// The first card is the top one.
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().collect())
    }
}
