//! Playing cards for any game: ranks, suits, cards, sets, hands and decks.
//!
//! ```
//! use cards::{Card, CardSet, Deck, Rank, Suit};
//!
//! let mut deck = Deck::from_rank(Rank::Six);
//! deck.shuffle(&mut rand::rng());
//! let hands = deck.deal(4, 6).expect("36 cards are enough for four hands of six");
//! assert_eq!(deck.len(), 12);
//!
//! let hearts = hands[0].to_set() & CardSet::of_suit(Suit::Hearts);
//! assert!(hearts.iter().all(|card| card.suit() == Suit::Hearts));
//!
//! let card: Card = "TH".parse()?;
//! assert_eq!(format!("{card} or {card:#}"), "TH or 10♥");
//! # Ok::<(), cards::ParseCardError>(())
//! ```

mod card;
mod deck;
mod hand;
mod numbered;
mod set;

pub use card::{Card, ParseCardError, Rank, Suit};
pub use deck::Deck;
pub use hand::Hand;
pub use set::{CardSet, Iter};
