//! One card, its rank and suit, and how they are written.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A suit. `Display` gives its letter, and `{:#}` its symbol.
///
/// ```
/// use cards::Suit;
///
/// assert_eq!(format!("{0} {0:#}", Suit::Hearts), "H ♥");
/// assert_eq!(Suit::ALL.iter().filter(|suit| suit.is_red()).count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♣
    Clubs,
    /// ♦
    Diamonds,
    /// ♥
    Hearts,
    /// ♠
    Spades,
}

impl Suit {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];
    const LETTERS: [char; 4] = ['C', 'D', 'H', 'S'];
    const SYMBOLS: [char; 4] = ['♣', '♦', '♥', '♠'];

    /// Its place in [`Suit::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Whether it is diamonds or hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

impl Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signs = if f.alternate() { Self::SYMBOLS } else { Self::LETTERS };
        signs[self.index()].fmt(f)
    }
}

/// A rank, with aces high. `Display` gives one character, and `{:#}` writes the ten as `10`.
///
/// ```
/// use cards::Rank;
///
/// assert!(Rank::Ace > Rank::King);
/// assert_eq!(format!("{0} {0:#}", Rank::Ten), "T 10");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// All thirteen, from the two up.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };
    const SIGNS: [char; 13] = ['2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K', 'A'];

    /// Its place in [`Rank::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ten if f.alternate() => f.pad("10"),
            _ => Self::SIGNS[self.index()].fmt(f),
        }
    }
}

/// One of the 52 cards, in one byte. Cards are ordered by rank, then by suit.
///
/// ```
/// use cards::{Card, Rank, Suit};
///
/// let card = Card::new(Rank::Ten, Suit::Spades);
/// assert_eq!(card.to_string(), "TS");
/// assert_eq!("10♠".parse(), Ok(card));
/// assert!(card < "JC".parse().unwrap());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(pub(crate) u8);

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(rank as u8 * 4 + suit as u8)
    }

    /// The card whose [`Card::index`] this is.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 52 { Some(Self(index as u8)) } else { None }
    }

    /// Its place in the order of cards, from 0 to 51.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 4]
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() % 4]
    }
}

impl Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rank, suit) = (self.rank(), self.suit());
        f.pad(&if f.alternate() { format!("{rank:#}{suit:#}") } else { format!("{rank}{suit}") })
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Text that is not a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card: write a rank (2 to 9, T, J, Q, K, A) and a suit (C, D, H, S)")]
pub struct ParseCardError(String);

impl FromStr for Card {
    type Err = ParseCardError;

    /// Reads either of the forms that `Display` writes, in any letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let signs: Vec<char> = text.to_ascii_uppercase().replace("10", "T").chars().collect();
        let place = |among: &[char], sign| among.iter().position(|&known| known == sign);
        let parse = || {
            let [rank, suit] = signs[..] else { return None };
            let suit = place(&Suit::LETTERS, suit).or(place(&Suit::SYMBOLS, suit))?;
            Some(Self::new(Rank::ALL[place(&Rank::SIGNS, rank)?], Suit::ALL[suit]))
        };
        parse().ok_or_else(|| ParseCardError(text.to_owned()))
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.to_string()
    }
}

impl TryFrom<String> for Card {
    type Error = ParseCardError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// Writes cards with spaces between them, passing `{:#}` on.
pub(crate) fn write_all(
    cards: impl IntoIterator<Item = Card>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    for (index, card) in cards.into_iter().enumerate() {
        if index > 0 {
            f.write_str(" ")?;
        }
        card.fmt(f)?;
    }
    Ok(())
}

/// Reads cards with white space between them.
pub(crate) fn parse_all<C: FromIterator<Card>>(text: &str) -> Result<C, ParseCardError> {
    text.split_whitespace().map(str::parse).collect()
}
