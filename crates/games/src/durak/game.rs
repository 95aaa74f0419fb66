//! Durak as a [`Game`]: checked moves, events, and what a table shows beyond the bare position.

use cards::{Card, CardSet};

use super::{Move, Outcome, Position, Refusal, Seat, Setup, SetupError, View};
use crate::Game;

/// An attack card and its answer, as they lie on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The card underneath.
    pub attack: Card,
    /// The card that beat it.
    pub answer: Option<Card>,
}

/// Something that a move caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The move itself, and whose it was.
    Moved(Seat, Move),
    /// The table went to the discard.
    Discarded(CardSet),
    /// The defender picked up the table.
    PickedUp(Seat, CardSet),
    /// A seat drew from the stock. Only that seat may be shown which cards.
    Drew(Seat, CardSet),
    /// A seat has no cards left.
    WentOut(Seat),
    /// The bout with this number begins.
    BoutBegan(usize),
    /// The game is over.
    Ended(Outcome),
}

/// A game of Durak.
///
/// ```
/// use games::Game;
/// use games::durak::{Durak, Event, Move, Rules, Setup};
///
/// let mut game = Durak::start(&Setup::numbered(Rules::default(), 1, Some(0))?)?;
/// let card = game.position().hand(0).lowest().unwrap();
/// game.apply(&Move::Lead(card.into()))?;
/// game.apply(&Move::Take)?;
/// assert!(game.apply(&Move::Pass)?.contains(&Event::PickedUp(1, card.into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Durak {
    setup: Setup,
    moves: Vec<Move>,
    position: Position,
    pairs: Vec<Pair>,
    passed: Vec<Seat>,
    bout: usize,
    /// For each seat, the bout after which it had no cards.
    went_out: Vec<Option<usize>>,
    epaulettes: usize,
}

impl Durak {
    /// Where every card lies, the hidden ones too.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the seat to move knows, until the game is over.
    pub fn view(&self) -> Option<View> {
        self.position.to_move().map(|seat| View::new(&self.setup, &self.moves, seat))
    }

    /// The cards on the table, in the order of the attacks.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// Whether a seat has passed since the asking last began.
    pub fn has_passed(&self, seat: Seat) -> bool {
        self.passed.contains(&seat)
    }

    /// The number of this bout, from 1.
    pub fn bout(&self) -> usize {
        self.bout
    }

    /// A seat's place in the order of going out, from 1. Those who go out in one bout share a place,
    /// and so do those who are left.
    pub fn place(&self, seat: Seat) -> usize {
        let bout = |out: &Option<usize>| out.unwrap_or(usize::MAX);
        let own = self.went_out.get(seat).map_or(usize::MAX, bout);
        1 + self.went_out.iter().filter(|out| bout(out) < own).count()
    }

    /// The seat that was left with epaulettes, and whether with one or two: it lost by taking a last
    /// attack that ended in cards of the deck's lowest rank, none of them a trump.
    pub fn epaulettes(&self) -> Option<(Seat, usize)> {
        (self.epaulettes > 0).then(|| (self.position.defender(), self.epaulettes))
    }

    /// How many epaulettes the attack on the table would be.
    fn closing_low_cards(&self) -> usize {
        let lowest = self.position.rules().deck.lowest_rank();
        let attacks = self.pairs.iter().rev().map(|pair| pair.attack);
        let low: CardSet = attacks.take_while(|card| card.rank() == lowest).collect();
        if (low & self.position.trumps()).is_empty() { low.len().min(2) } else { 0 }
    }

    fn lay_out(&mut self, seat: Seat, mv: Move) {
        match mv {
            Move::Lead(_) | Move::Add(_) | Move::Transfer(_) => {
                self.pairs.extend(mv.cards().iter().map(|attack| Pair { attack, answer: None }));
            }
            Move::Beat(attack, answer) => {
                for pair in self.pairs.iter_mut().filter(|pair| pair.attack == attack) {
                    pair.answer = Some(answer);
                }
            }
            Move::Show(_) | Move::Take => {}
            Move::Pass => return self.passed.push(seat),
        }
        self.passed.clear();
    }

    fn end_bout(&mut self, events: &mut Vec<Event>) {
        let before = self.position;
        self.position.end_bout();
        if before.is_taking() && self.position.score(before.defender()) == Some(0.0) {
            self.epaulettes = self.closing_low_cards();
        }
        self.pairs.clear();
        self.passed.clear();

        events.push(if before.is_taking() {
            Event::PickedUp(before.defender(), before.table())
        } else {
            Event::Discarded(before.table())
        });
        let seats = || before.drawing_order().map(|seat| (seat, self.position.hand(seat)));
        events.extend(seats().filter_map(|(seat, hand)| {
            let drawn = hand - before.hand(seat) - before.table();
            (!drawn.is_empty()).then_some(Event::Drew(seat, drawn))
        }));
        for (seat, _) in seats().filter(|(_, hand)| hand.is_empty()) {
            self.went_out[seat] = Some(self.bout);
            events.push(Event::WentOut(seat));
        }
        events.push(self.outcome().map(Event::Ended).unwrap_or_else(|| {
            self.bout += 1;
            Event::BoutBegan(self.bout)
        }));
    }
}

impl Game for Durak {
    type Setup = Setup;
    type SetupError = SetupError;
    type Action = Move;
    type Refusal = Refusal;
    type Event = Event;
    type Outcome = Outcome;

    fn start(setup: &Setup) -> Result<Self, SetupError> {
        setup.check()?;
        Ok(Self {
            position: Position::new(setup),
            setup: setup.clone(),
            moves: Vec::new(),
            pairs: Vec::new(),
            passed: Vec::new(),
            bout: 1,
            went_out: vec![None; setup.rules().players],
            epaulettes: 0,
        })
    }

    fn apply(&mut self, &mv: &Move) -> Result<Vec<Event>, Refusal> {
        self.position.check(mv)?;
        let seat = self.position.mover();
        let mut events = vec![Event::Moved(seat, mv)];
        self.moves.push(mv);
        self.lay_out(seat, mv);
        if self.position.lay(mv) {
            self.end_bout(&mut events);
        }
        Ok(events)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }
}
