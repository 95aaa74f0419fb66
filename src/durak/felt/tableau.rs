//! The table at one moment. The engine ends a bout in one step, but the eye needs the moments
//! between: the last card laid, the table swept, the cards drawn.

use cards::CardSet;
use games::Record;
use games::durak::{Durak, Event, HAND_SIZE, Move, Pair, Position, Seat};

#[derive(Clone)]
pub(crate) struct Tableau {
    /// Tells the trump and each seat's part. Where the cards lie is told by the other fields.
    pub(crate) position: Position,
    pub(crate) bout: usize,
    pub(crate) hands: Vec<CardSet>,
    pub(crate) pairs: Vec<Pair>,
    pub(crate) discard: CardSet,
    pub(crate) passed: Vec<Seat>,
    pub(crate) taking: bool,
    /// Cards in hands that everybody has seen.
    pub(crate) known: CardSet,
    /// Cards in hands that are being shown right now.
    pub(crate) shown: CardSet,
    /// Cards that have their place in a hand, but are still in the stock.
    pub(crate) undealt: CardSet,
}

/// Why a tableau is held on screen before play goes on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    Dealing,
    /// The first attacker is named.
    Opening,
    /// The move that ends a bout, or the showing of a trump.
    Played(Seat, Move),
    /// The table is discarded or picked up.
    Swept(Event),
}

impl Tableau {
    pub(crate) fn of(game: &Durak) -> Self {
        let position = *game.position();
        let seats = || 0..position.rules().players;
        Self {
            position,
            bout: game.bout(),
            hands: seats().map(|seat| position.hand(seat)).collect(),
            pairs: game.pairs().to_vec(),
            discard: position.discard(),
            passed: seats().filter(|&seat| game.has_passed(seat)).collect(),
            taking: position.is_taking(),
            known: seats().flat_map(|seat| position.known_hand(seat)).collect(),
            shown: CardSet::EMPTY,
            undealt: CardSet::EMPTY,
        }
    }

    /// The deal, a round at a time if `in_rounds`, and then whatever is shown before the first move.
    pub(crate) fn dealing(record: &Record<Durak>, in_rounds: bool) -> Vec<(Moment, Self)> {
        let dealt = Self::of(record.opening());
        let hands = record.setup().deal().chunks(HAND_SIZE).take(dealt.hands.len());
        let after = |rounds: usize| {
            let undealt = hands.clone().flat_map(|hand| &hand[rounds..]).copied().collect();
            (Moment::Dealing, Self { undealt, ..dealt.clone() })
        };
        let mut moments: Vec<_> = (0..HAND_SIZE).filter(|_| in_rounds).map(after).collect();
        moments.push((Moment::Opening, Self { shown: dealt.known, ..dealt }));
        moments
    }

    /// What is seen between `before` and the state that `events` lead to.
    pub(crate) fn between(before: &Durak, events: &[Event]) -> Vec<(Moment, Self)> {
        let mut now = Self::of(before);
        match *events {
            [Event::Moved(seat, mv @ Move::Show(card))] => {
                now.shown = card.into();
                vec![(Moment::Played(seat, mv), now)]
            }
            [Event::Moved(seat, mv), sweep, ..] => {
                now.lay(seat, mv);
                let laid = now.clone();
                now.sweep(sweep);
                vec![(Moment::Played(seat, mv), laid), (Moment::Swept(sweep), now)]
            }
            _ => Vec::new(),
        }
    }

    /// Plays one of the moves that can end a bout.
    fn lay(&mut self, seat: Seat, mv: Move) {
        self.hands[seat] -= mv.cards();
        match mv {
            Move::Add(attack) => self.pairs.push(Pair { attack, answer: None }),
            Move::Beat(attack, answer) => {
                if let Some(pair) = self.pairs.iter_mut().find(|pair| pair.attack == attack) {
                    pair.answer = Some(answer);
                }
            }
            Move::Take => self.taking = true,
            _ => self.passed.push(seat),
        }
    }

    fn sweep(&mut self, sweep: Event) {
        self.pairs.clear();
        match sweep {
            Event::PickedUp(seat, cards) => {
                self.hands[seat] |= cards;
                self.known |= cards;
            }
            Event::Discarded(cards) => self.discard |= cards,
            _ => {}
        }
    }
}
