//! The deal, and who attacks first.

use cards::{Card, CardSet, Deck, Suit};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::rules::HAND_SIZE;
use super::{DeckSize, Rules, Seat};

/// Why a game cannot begin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// No deck has this many cards.
    #[error("there is no deck of {0} cards: use 20, 24, 36 or 52")]
    NoSuchDeck(usize),
    /// Too few or too many seats.
    #[error("{deck} cards are for 2 to {} players, not {players}", deck.most_players())]
    Players {
        /// The deck asked for.
        deck: DeckSize,
        /// The seats asked for.
        players: usize,
    },
    /// The deal holds a card twice.
    #[error("the deal holds {0} twice")]
    Twice(Card),
    /// The deal holds a card that is not in this deck.
    #[error("the deal holds {0}, which is not in this deck")]
    Foreign(Card),
    /// The deal lacks these cards.
    #[error("the deal lacks {0}")]
    Missing(CardSet),
    /// The first attacker is not at the table.
    #[error("there is no seat {0} to attack first")]
    NoSuchSeat(Seat),
    /// The first attacker is said to show the lowest trump, but does not hold it.
    #[error("seat {0} does not hold the lowest trump")]
    NotLowestTrump(Seat),
    /// This many seats make no two teams.
    #[error("teams are for 4 or 6 players, not {0}")]
    UnevenTeams(usize),
    /// Teams were asked for together with the rule that only neighbours may add.
    #[error("teams do not go with the rule that only neighbours may add")]
    TeamsOfNeighbours,
}

/// A game's rules, its whole deal and its first attacker.
///
/// ```
/// use games::durak::{Rules, Setup};
///
/// let setup = Setup::numbered(Rules::default(), 7, Some(1))?;
/// assert_eq!((setup.deal().len(), setup.first()), (36, 1));
/// assert_eq!(setup, Setup::new(Rules::default(), setup.deal().to_vec(), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    rules: Rules,
    deal: Vec<Card>,
    first: Seat,
    /// The first attacker earned that by showing the lowest trump.
    shows_trump: bool,
}

impl Setup {
    /// A given deal: six cards for each seat in turn, then the stock from the top. The last card
    /// shows the trump. `first` may be any seat, and shows nothing.
    pub fn new(rules: Rules, deal: Vec<Card>, first: Seat) -> Self {
        Self { rules, deal, first, shows_trump: false }
    }

    /// Deal number `number`, which is the same on every platform and in every release.
    ///
    /// Without `first`, whoever holds the lowest trump shows it and attacks; if nobody holds one, the
    /// number draws the lot.
    pub fn numbered(rules: Rules, number: u64, first: Option<Seat>) -> Result<Self, SetupError> {
        rules.check()?;
        let mut deck = Deck::from_rank(rules.deck.lowest_rank());
        // Each new attempt gets a shuffle of its own, so that this cannot go round in a circle.
        let mut shuffle = number;
        let setup = loop {
            deck.shuffle_numbered(shuffle);
            let setup = Self::new(rules, deck.cards().to_vec(), 0);
            if !(rules.redeal_long_suit && setup.has_long_suit()) {
                break setup;
            }
            shuffle = shuffle.wrapping_add(1 << 32);
        };
        setup.led_by(first, (number % rules.players as u64) as Seat)
    }

    /// A deal that has no number. Between people this is the one to use, with a generator that cannot be
    /// predicted: a number that can be told to a friend can also be searched for from one's own hand.
    ///
    /// `first` is as in [`Setup::numbered`].
    ///
    /// ```
    /// use games::durak::{Rules, Setup};
    /// use rand::{SeedableRng, rngs::StdRng};
    ///
    /// let deal = |secret| Setup::shuffled(Rules::default(), &mut StdRng::from_seed(secret), None);
    /// assert_ne!(deal([1; 32])?.deal(), deal([2; 32])?.deal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shuffled<R: Rng + ?Sized>(
        rules: Rules,
        rng: &mut R,
        first: Option<Seat>,
    ) -> Result<Self, SetupError> {
        rules.check()?;
        let mut setup = Self::new(rules, rules.deck.cards().iter().collect(), 0);
        setup.deal.shuffle(rng);
        while rules.redeal_long_suit && setup.has_long_suit() {
            setup.deal.shuffle(rng);
        }
        setup.led_by(first, rng.random_range(0..rules.players as u32) as Seat)
    }

    /// Gives the first attack to `first`, or else to the lowest trump, or else to `lot`.
    fn led_by(mut self, first: Option<Seat>, lot: Seat) -> Result<Self, SetupError> {
        let holder = self.lowest_trump().map(|(_, seat)| seat);
        self.shows_trump = first.is_none() && holder.is_some();
        self.first = first.or(holder).unwrap_or(lot);
        self.check().map(|()| self)
    }

    /// The table's rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The whole deck, in the order that [`Setup::new`] describes.
    pub fn deal(&self) -> &[Card] {
        &self.deal
    }

    /// The seat that attacks first.
    pub fn first(&self) -> Seat {
        self.first
    }

    /// The lowest trump, if the first attacker showed it.
    pub fn shown_trump(&self) -> Option<Card> {
        self.lowest_trump().filter(|_| self.shows_trump).map(|(card, _)| card)
    }

    /// The same, with or without the first attacker showing the lowest trump.
    pub(super) fn showing_trump(self, shows_trump: bool) -> Self {
        Self { shows_trump, ..self }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        self.rules.check()?;
        let deck = self.rules.deck.cards();
        let mut missing = deck;
        for &card in &self.deal {
            if !deck.contains(card) {
                return Err(SetupError::Foreign(card));
            }
            if !missing.contains(card) {
                return Err(SetupError::Twice(card));
            }
            missing -= card;
        }
        if !missing.is_empty() {
            Err(SetupError::Missing(missing))
        } else if self.first >= self.rules.players {
            Err(SetupError::NoSuchSeat(self.first))
        } else if self.shows_trump && self.lowest_trump().is_none_or(|(_, seat)| seat != self.first)
        {
            Err(SetupError::NotLowestTrump(self.first))
        } else {
            Ok(())
        }
    }

    fn hands(&self) -> impl Iterator<Item = CardSet> {
        self.deal
            .chunks(HAND_SIZE)
            .take(self.rules.players)
            .map(|hand| hand.iter().copied().collect())
    }

    fn lowest_trump(&self) -> Option<(Card, Seat)> {
        let trumps = CardSet::of_suit(self.deal.last()?.suit());
        self.hands()
            .enumerate()
            .filter_map(|(seat, hand)| Some(((hand & trumps).lowest()?, seat)))
            .min()
    }

    fn has_long_suit(&self) -> bool {
        self.hands()
            .any(|hand| Suit::ALL.iter().any(|&suit| (hand & CardSet::of_suit(suit)).len() >= 5))
    }
}
