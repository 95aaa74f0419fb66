//! Durak in a session: the game as one seat has seen it, whoever is to move.

use cards::{Card, CardSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::rules::HAND_SIZE;
use super::trace::{Places, Trace};
use super::{Durak, Move, Position, Refusal, Rules, Seat, Setup, SetupError};
use crate::session::{Seated, Viewer};
use crate::{Record, ReplayError};

/// A game of Durak as one seat, or a spectator, has seen it.
///
/// It is serialised as the moves and a deal with a blank for every card that the seat has not seen,
/// and is checked by the rules when it is read. Two games that differ only in where those cards lie
/// give equal scenes.
#[derive(Clone)]
pub struct Scene {
    seen: Seen,
    stand_in: Record<Durak>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Seen {
    rules: Rules,
    /// Each card that has come to light, in the first place that it can have come from. Its true
    /// place would tell for how long it had been held.
    deal: Vec<Option<Card>>,
    first: Seat,
    shown_trump: Option<Card>,
    moves: Vec<Move>,
}

impl Scene {
    /// A game that looks the same from this seat, in which the [unseen](Self::unseen) cards lie in
    /// made-up places. So the rules can be asked about the seat's moves, and the game's history be
    /// gone through, without a secret.
    ///
    /// A card that has been seen keeps its place in the deal for the rest of the game, so a screen
    /// can follow each place from scene to scene.
    pub fn stand_in(&self) -> &Record<Durak> {
        &self.stand_in
    }

    /// The present position of the [stand-in](Self::stand_in).
    pub fn position(&self) -> &Position {
        self.stand_in.state().position()
    }

    /// The cards whose places this seat does not know.
    #[doc(hidden)]
    pub fn unseen(&self) -> CardSet {
        self.seen.unseen()
    }
}

impl Seated for Durak {
    type Scene = Scene;

    fn to_move(&self) -> Option<Seat> {
        self.position().to_move()
    }

    fn scene(record: &Record<Self>, viewer: Viewer) -> Scene {
        let seen = Seen::of(record, viewer);
        let stand_in = seen.stand_in().expect("every card lies in a place that it can come from");
        Scene { seen, stand_in }
    }

    fn is_forced(&self) -> bool {
        self.position().moves()[..] == [Move::Pass]
    }
}

impl Seen {
    fn of(record: &Record<Durak>, viewer: Viewer) -> Self {
        let (setup, moves) = (record.setup(), record.actions());
        let (rules, shown_trump) = (setup.rules(), setup.shown_trump());
        let mut trace = Trace::new(setup, moves, viewer.player().filter(|&p| p < rules.players));
        if viewer.sees_everything() {
            trace.reveal_the_rest(setup.deal());
        }
        let first_hands: Places = (1 << (rules.players * HAND_SIZE)) - 1;
        let mut deal = vec![None; setup.deal().len()];
        let mut taken: Places = 0;
        for &(card, places) in &trace.origins {
            let barred = if undercuts(card, shown_trump) { first_hands } else { 0 };
            let place = (places & !taken & !barred).trailing_zeros();
            deal[place as usize] = Some(card);
            taken |= 1 << place;
        }
        Self { rules, deal, first: setup.first(), shown_trump, moves: moves.to_vec() }
    }

    fn unseen(&self) -> CardSet {
        self.rules.deck.cards() - self.deal.iter().flatten().copied().collect::<CardSet>()
    }

    fn stand_in(&self) -> Result<Record<Durak>, ReplayError<SetupError, Refusal>> {
        let mut unseen: Vec<Card> = self.unseen().iter().collect();
        unseen.sort_by_key(|&card| undercuts(card, self.shown_trump));
        let mut unseen = unseen.into_iter();
        let deal = self.deal.iter().filter_map(|card| card.or_else(|| unseen.next())).collect();
        let setup = Setup::new(self.rules, deal, self.first);
        Record::replay(setup.showing_trump(self.shown_trump.is_some()), self.moves.iter().copied())
    }
}

/// Whether `card` is a lower trump than the one shown as the lowest, and so was dealt to nobody.
fn undercuts(card: Card, shown_trump: Option<Card>) -> bool {
    shown_trump.is_some_and(|shown| card.suit() == shown.suit() && card < shown)
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.seen.fmt(f)
    }
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.seen == other.seen
    }
}

impl Eq for Scene {}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.seen.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seen = Seen::deserialize(deserializer)?;
        Ok(Self { stand_in: seen.stand_in().map_err(de::Error::custom)?, seen })
    }
}
