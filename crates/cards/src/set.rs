//! A set of cards in one machine word, for rules and searches that must be fast.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::str::FromStr;

use crate::card::{parse_all, write_all};
use crate::{Card, ParseCardError, Rank, Suit};

/// Any set of the 52 cards. `|`, `&` and `-` are union, intersection and difference, and take a set
/// or a single card on the right.
///
/// ```
/// use cards::{Card, CardSet, Suit};
///
/// let hand: CardSet = "KH 6C 9H".parse()?;
/// let eight: Card = "8H".parse()?;
/// let higher_hearts = hand & CardSet::of_suit(Suit::Hearts) & CardSet::above(eight.rank());
/// assert_eq!(higher_hearts.to_string(), "9H KH");
/// assert_eq!((hand | eight).len(), 4);
/// # Ok::<(), cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

/// One bit of each rank.
const CLUBS: u64 = 0x1_1111_1111_1111;

impl CardSet {
    /// No card.
    pub const EMPTY: Self = Self(0);
    /// All 52.
    pub const ALL: Self = Self((1 << 52) - 1);

    /// The thirteen cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self(CLUBS << suit.index())
    }

    /// The four cards of a rank.
    #[inline]
    pub const fn of_rank(rank: Rank) -> Self {
        Self(0xf << (4 * rank.index()))
    }

    /// Every card of a higher rank.
    #[inline]
    pub const fn above(rank: Rank) -> Self {
        Self(Self::ALL.0 & (u64::MAX << (4 * rank.index() + 4)))
    }

    /// Every card that has the rank of a card in this set.
    #[inline]
    pub const fn whole_ranks(self) -> Self {
        let pairs = self.0 | self.0 >> 1;
        Self(((pairs | pairs >> 2) & CLUBS) * 0xf)
    }

    /// The set as bits, each card at its [`Card::index`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The number of cards.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the card, or every card of another set, is in this one.
    #[inline]
    pub fn contains(self, cards: impl Into<Self>) -> bool {
        (cards.into() - self).is_empty()
    }

    /// The first card in the order of cards.
    #[inline]
    pub const fn lowest(self) -> Option<Card> {
        if self.is_empty() { None } else { Some(Card(self.0.trailing_zeros() as u8)) }
    }

    /// The last card in the order of cards.
    #[inline]
    pub const fn highest(self) -> Option<Card> {
        if self.is_empty() { None } else { Some(Card(self.0.ilog2() as u8)) }
    }

    /// The cards, from the lowest.
    #[inline]
    pub const fn iter(self) -> Iter {
        Iter(self)
    }

    /// Every subset but the empty one, starting with the whole set.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let unless_empty = |bits: u64| (bits != 0).then_some(Self(bits));
        std::iter::successors(unless_empty(self.0), move |set| unless_empty((set.0 - 1) & self.0))
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> Self {
        Self(1 << card.0)
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<CardSet>> $Op<T> for CardSet {
            type Output = Self;

            #[inline]
            fn $op(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($bits)
            }
        }

        impl<T: Into<CardSet>> $Assign<T> for CardSet {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// The cards of a [`CardSet`], in order.
#[derive(Clone, Debug)]
pub struct Iter(CardSet);

impl Iterator for Iter {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        self.0.lowest().inspect(|_| self.0.0 &= self.0.0 - 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Iter {
    fn next_back(&mut self) -> Option<Card> {
        self.0.highest().inspect(|&card| self.0 -= card)
    }
}

impl ExactSizeIterator for Iter {}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = Iter;

    #[inline]
    fn into_iter(self) -> Iter {
        self.iter()
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | card)
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(*self, f)
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

impl FromStr for CardSet {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_all(text)
    }
}
