//! What a table agrees on before the deal.

use std::fmt;

use cards::{CardSet, Rank};
use serde::{Deserialize, Serialize};

use super::{Seat, SetupError};

/// The cards that each seat is dealt, and draws up to.
pub const HAND_SIZE: usize = 6;
pub(super) const MOST_SEATS: usize = 7;

/// How many cards are played with. It is serialised as that number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "usize", try_from = "usize")]
#[non_exhaustive]
pub enum DeckSize {
    /// Ten to ace.
    Twenty,
    /// Nine to ace.
    TwentyFour,
    /// Six to ace.
    #[default]
    ThirtySix,
    /// Two to ace.
    FiftyTwo,
}

impl DeckSize {
    /// Every size, from the smallest.
    pub const ALL: &[Self] = &[Self::Twenty, Self::TwentyFour, Self::ThirtySix, Self::FiftyTwo];

    /// The deck's lowest rank.
    pub(super) fn lowest_rank(self) -> Rank {
        match self {
            Self::Twenty => Rank::Ten,
            Self::TwentyFour => Rank::Nine,
            Self::ThirtySix => Rank::Six,
            Self::FiftyTwo => Rank::Two,
        }
    }

    /// The deck's cards.
    pub fn cards(self) -> CardSet {
        CardSet::of_rank(self.lowest_rank()) | CardSet::above(self.lowest_rank())
    }

    /// How many can play with it.
    pub fn most_players(self) -> usize {
        (self.cards().len() / HAND_SIZE).min(MOST_SEATS)
    }
}

impl From<DeckSize> for usize {
    fn from(deck: DeckSize) -> Self {
        deck.cards().len()
    }
}

impl TryFrom<usize> for DeckSize {
    type Error = SetupError;

    fn try_from(cards: usize) -> Result<Self, SetupError> {
        let fits = |deck: &DeckSize| usize::from(*deck) == cards;
        Self::ALL.iter().copied().find(fits).ok_or(SetupError::NoSuchDeck(cards))
    }
}

impl fmt::Display for DeckSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        usize::from(*self).fmt(f)
    }
}

/// The rules of one table. Start from the default (two players, 36 cards, every option off) and set fields.
///
/// ```
/// use games::durak::{DeckSize, Rules};
///
/// let mut rules = Rules::default();
/// (rules.players, rules.transfer) = (4, true);
/// assert!(rules.check().is_ok());
/// rules.deck = DeckSize::Twenty;
/// assert!(rules.check().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The deck.
    pub deck: DeckSize,
    /// The number of seats.
    pub players: usize,
    /// The defender may pass the attack on with a card of the led rank.
    pub transfer: bool,
    /// House rule: until the first discard, a bout has at most five attack cards.
    pub first_cap_five: bool,
    /// House rule: only the defender's two neighbours may add.
    pub neighbours_only: bool,
    /// House rule, with transfers: once a bout, showing the trump of the led rank is enough.
    pub transfer_by_showing: bool,
    /// House rule: deal again when a hand has five or six cards of one suit.
    pub redeal_long_suit: bool,
    /// With four or six seats, the even ones play as partners against the odd ones.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub teams: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            deck: DeckSize::default(),
            players: 2,
            transfer: false,
            first_cap_five: false,
            neighbours_only: false,
            transfer_by_showing: false,
            redeal_long_suit: false,
            teams: false,
        }
    }
}

impl Rules {
    /// Checks that the deck is enough for the seats, and that these can form teams if they are to.
    pub fn check(&self) -> Result<(), SetupError> {
        if !(2..=self.deck.most_players()).contains(&self.players) {
            Err(SetupError::Players { deck: self.deck, players: self.players })
        } else if self.teams && ![4, 6].contains(&self.players) {
            Err(SetupError::UnevenTeams(self.players))
        } else if self.teams && self.neighbours_only {
            Err(SetupError::TeamsOfNeighbours)
        } else {
            Ok(())
        }
    }

    /// Whether two seats win and lose together: they are the same, or partners.
    #[inline]
    pub fn are_on_one_side(&self, seat: Seat, other: Seat) -> bool {
        seat == other || (self.teams && seat % 2 == other % 2)
    }
}
