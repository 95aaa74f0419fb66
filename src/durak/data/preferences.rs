//! The table that the player chose last, and how they like it shown.

use std::collections::BTreeMap;
use std::time::Duration;

use cards::{Card, CardSet, Suit};
use games::durak::{Level, Rules, Seat};
use serde::{Deserialize, Serialize};

use super::Match;
use crate::storage::Document;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    rules: Rules,
    /// That of every computer that `levels` does not name.
    level: Level,
    /// By seat.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    levels: BTreeMap<Seat, Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    match_to: Option<u8>,
    pub(crate) options: Options,
    /// The player has begun a game or finished the tutorial, and needs no offer of it.
    pub(crate) has_played: bool,
}

impl Document for Preferences {}

impl Preferences {
    pub(crate) const FILE: &str = "durak/preferences.json";

    /// Rules that can be dealt, even if the file was edited.
    pub(crate) fn rules(&self) -> Rules {
        self.rules.check().map_or_else(|_| Rules::default(), |()| self.rules)
    }

    pub(crate) fn choose_players(&mut self, players: usize) {
        let mut rules = self.rules();
        rules.players = players;
        self.choose_rules(rules);
    }

    /// For each of so many seats. The first is the player's, for whom a stand-in would play.
    pub(crate) fn levels(&self, players: usize) -> Vec<Level> {
        (0..players).map(|seat| self.levels.get(&seat).copied().unwrap_or(self.level)).collect()
    }

    /// The level of all the other seats, if they have one.
    pub(crate) fn common_level(&self, players: usize) -> Option<Level> {
        let levels = self.levels(players);
        levels.last().copied().filter(|&last| levels[1..].iter().all(|&level| level == last))
    }

    pub(crate) fn choose_level(&mut self, level: Level) {
        (self.level, self.levels) = (level, BTreeMap::new());
    }

    pub(crate) fn choose_level_of(&mut self, seat: Seat, level: Level) {
        self.levels.insert(seat, level);
    }

    /// One of [`Match::LENGTHS`].
    pub(crate) fn match_to(&self) -> u8 {
        self.match_to.filter(|to| Match::LENGTHS.contains(to)).unwrap_or(Match::LENGTHS[0])
    }

    pub(crate) fn choose_match(&mut self, to: u8) {
        self.match_to = Some(to).filter(|&to| to != Match::LENGTHS[0]);
    }

    /// Does without teams where they cannot be formed, and ignores rules that still cannot be dealt.
    pub(crate) fn choose_rules(&mut self, mut rules: Rules) {
        rules.teams &= rules.check().is_ok();
        if rules.check().is_ok() {
            self.rules = rules;
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(crate) sort_by_rank: bool,
    pub(crate) speed: Speed,
    pub(crate) four_colours: bool,
    pub(crate) show_discards: bool,
    pub(crate) show_known_cards: bool,
    /// The computer players say nothing.
    pub(crate) quiet: bool,
}

impl Options {
    /// A hand from left to right, with the trumps last.
    pub(crate) fn sorted(&self, hand: CardSet, trump: Suit) -> Vec<Card> {
        // The suit of the trumps' colour goes between the other two, so that colours alternate.
        let suit_order = |suit: Suit| match suit {
            _ if self.sort_by_rank => 0,
            _ if suit.is_red() == trump.is_red() => 1,
            Suit::Clubs | Suit::Diamonds => 0,
            Suit::Hearts | Suit::Spades => 2,
        };
        let mut cards: Vec<Card> = hand.iter().collect();
        cards.sort_by_key(|&card| (card.suit() == trump, suit_order(card.suit()), card));
        cards
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Speed {
    Relaxed,
    #[default]
    Steady,
    Quick,
}

impl Speed {
    pub(crate) const ALL: &[Self] = &[Self::Relaxed, Self::Steady, Self::Quick];

    /// How long something takes that lasts `steady` at the steady speed.
    pub(crate) fn scale(self, steady: Duration) -> Duration {
        match self {
            Self::Relaxed => steady * 3 / 2,
            Self::Steady => steady,
            Self::Quick => steady / 2,
        }
    }
}
