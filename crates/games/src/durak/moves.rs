//! A move, and how it is written in saves and in the engine protocol.

use std::fmt;
use std::str::FromStr;

use cards::{Card, CardSet, ParseCardError};
use serde::{Deserialize, Serialize};

/// What the seat to move does.
///
/// ```
/// use games::durak::Move;
///
/// let beat: Move = "beat 6C 9C".parse()?;
/// assert_eq!(beat, Move::Beat("6C".parse()?, "9C".parse()?));
/// assert_eq!("lead 6D 6C".parse::<Move>()?.to_string(), "lead 6C 6D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Move {
    /// Opens a bout with one or more cards of one rank.
    Lead(CardSet),
    /// Adds an attack card of a rank that is on the table.
    Add(Card),
    /// Beats the first card with the second.
    Beat(Card, Card),
    /// Passes the attack on by laying down a card of the led rank.
    Transfer(Card),
    /// Passes the attack on by showing the trump of the led rank, which stays in the hand.
    Show(Card),
    /// Gives up the defence.
    Take,
    /// Adds nothing.
    Pass,
}

impl Move {
    /// The cards of the mover's hand that it uses.
    pub fn cards(self) -> CardSet {
        match self {
            Self::Lead(cards) => cards,
            Self::Add(card) | Self::Beat(_, card) | Self::Transfer(card) | Self::Show(card) => {
                card.into()
            }
            Self::Take | Self::Pass => CardSet::EMPTY,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lead(cards) => write!(f, "lead {cards}"),
            Self::Add(card) => write!(f, "add {card}"),
            Self::Beat(attack, answer) => write!(f, "beat {attack} {answer}"),
            Self::Transfer(card) => write!(f, "transfer {card}"),
            Self::Show(card) => write!(f, "show {card}"),
            Self::Take => f.write_str("take"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// One of its cards is misspelt.
    #[error(transparent)]
    Card(#[from] ParseCardError),
    /// It names one card twice.
    #[error("{0:?} names a card twice")]
    Twice(String),
    /// The word is unknown, or has the wrong number of cards after it.
    #[error(
        "{0:?} is not a move: write lead CARD…, add CARD, beat CARD CARD, transfer CARD, show CARD, take or pass"
    )]
    Form(String),
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = text.split_whitespace();
        let verb = words.next().unwrap_or_default().to_ascii_lowercase();
        let cards = words.map(str::parse).collect::<Result<Vec<Card>, _>>()?;
        let set: CardSet = cards.iter().copied().collect();
        match (verb.as_str(), &cards[..]) {
            _ if set.len() < cards.len() => Err(ParseMoveError::Twice(text.to_owned())),
            ("lead", [_, ..]) => Ok(Self::Lead(set)),
            ("add", &[card]) => Ok(Self::Add(card)),
            ("beat", &[attack, answer]) => Ok(Self::Beat(attack, answer)),
            ("transfer", &[card]) => Ok(Self::Transfer(card)),
            ("show", &[card]) => Ok(Self::Show(card)),
            ("take", []) => Ok(Self::Take),
            ("pass", []) => Ok(Self::Pass),
            _ => Err(ParseMoveError::Form(text.to_owned())),
        }
    }
}

impl From<Move> for String {
    fn from(mv: Move) -> Self {
        mv.to_string()
    }
}

impl TryFrom<String> for Move {
    type Error = ParseMoveError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
