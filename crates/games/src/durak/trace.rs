//! Follows a game as one onlooker does, noting where in the deal each card that they see can have lain.

use cards::{Card, CardSet};

use super::rules::HAND_SIZE;
use super::{Move, Position, Seat, Setup};

/// A set of places in the deal, as bits.
pub(super) type Places = u64;

pub(super) struct Trace {
    /// The true position after the moves.
    pub(super) position: Position,
    /// Each card as it came to light, with the places in the deal that it can have come from.
    pub(super) origins: Vec<(Card, Places)>,
    /// The places that each seat has been given.
    pub(super) received: Vec<Places>,
    traced: CardSet,
}

impl Trace {
    /// For an onlooker who also sees the hand of `seat`, if there is one.
    pub(super) fn new(setup: &Setup, moves: &[Move], seat: Option<Seat>) -> Self {
        let (position, deck) = (Position::new(setup), setup.deal().len());
        let received = (0..setup.rules().players).map(|seat| 0b11_1111 << (HAND_SIZE * seat));
        let mut trace = Self {
            position,
            origins: Vec::new(),
            received: received.collect(),
            traced: CardSet::EMPTY,
        };
        trace.note(position.trump_card().into(), 1 << (deck - 1));
        if let Some(seat) = seat {
            trace.note_held(position.hand(seat), seat);
        }
        trace.note_held(setup.shown_trump().into_iter().collect(), setup.first());

        for &mv in moves {
            trace.note_held(mv.cards(), trace.position.mover());
            if trace.position.lay(mv) {
                trace.end_bout(deck, seat);
            }
        }
        trace
    }

    /// Lays every hand and the stock open.
    pub(super) fn reveal_the_rest(&mut self, deal: &[Card]) {
        for seat in 0..self.received.len() {
            self.note_held(self.position.hand(seat), seat);
        }
        for (place, &card) in deal.iter().enumerate() {
            self.note(card.into(), 1 << place);
        }
    }

    fn end_bout(&mut self, deck: usize, seat: Option<Seat>) {
        let before = self.position;
        self.position.end_bout();
        let mut next_place = deck - before.stock_len();
        for drawer in before.drawing_order() {
            let drawn = self.position.hand(drawer) - before.hand(drawer) - before.table();
            let places = ((1 << drawn.len()) - 1) << next_place;
            next_place += drawn.len();
            self.received[drawer] |= places;
            if Some(drawer) == seat {
                self.note(drawn, places);
            }
        }
    }

    fn note_held(&mut self, cards: CardSet, holder: Seat) {
        self.note(cards, self.received[holder]);
    }

    fn note(&mut self, cards: CardSet, places: Places) {
        self.origins.extend((cards - self.traced).iter().map(|card| (card, places)));
        self.traced |= cards;
    }
}
