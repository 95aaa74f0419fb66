//! The state of a game in a small `Copy` value, and how a legal move changes it. The app and every
//! search run on this one engine.

use cards::{Card, CardSet, Suit};
use rand::Rng;
use rand::seq::SliceRandom;

use super::rules::{HAND_SIZE, MOST_SEATS};
use super::{Move, Rules, Setup};

/// A place at the table, from 0.
pub type Seat = usize;

/// The stock of two players with 52 cards.
const LARGEST_STOCK: usize = 40;
/// This many bouts in a row without a discard, a draw or a player going out make a tie.
const IDLE_BOUTS_FOR_A_TIE: u8 = 60;
/// A bit for each seat of the first team.
const EVEN_SEATS: u8 = 0b0101_0101;

/// What the seat to move is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The attacker leads.
    Lead,
    /// The defender beats, takes or transfers.
    Defend,
    /// Somebody adds or passes.
    Add,
    /// Nothing: the game is over.
    Over,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This seat was the last to hold cards. In teams it is the lowest of the losers that holds any.
    Fool(Seat),
    /// Nobody is the fool.
    Tie,
}

/// Where every card lies, and whose move it is. It is always legal. Players are handed a
/// [`View`](super::View) instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    hands: [CardSet; MOST_SEATS],
    /// From the bottom, so that the trump card is first and drawing shortens it.
    stock: [Card; LARGEST_STOCK],
    table: CardSet,
    unbeaten: CardSet,
    discard: CardSet,
    /// Cards that have been face up. Everybody knows where these are.
    seen: CardSet,
    trump_card: Card,
    stock_len: u8,
    /// A bit for each seat still in the game; after a tie, for those who were in to the last.
    seats_in: u8,
    attacker: u8,
    defender: u8,
    mover: u8,
    attacks: u8,
    cap: u8,
    idle_bouts: u8,
    phase: Phase,
    taking: bool,
    trump_shown: bool,
}

impl Position {
    /// `setup` must have been checked.
    pub(super) fn new(setup: &Setup) -> Self {
        Self::dealt(setup.rules(), setup.deal(), setup.first(), setup.shown_trump())
    }

    pub(super) fn dealt(rules: Rules, deal: &[Card], first: Seat, shown: Option<Card>) -> Self {
        let trump_card = deal[deal.len() - 1];
        let (held, rest) = deal.split_at(rules.players * HAND_SIZE);
        let mut position = Self {
            rules,
            hands: [CardSet::EMPTY; MOST_SEATS],
            stock: [trump_card; LARGEST_STOCK],
            table: CardSet::EMPTY,
            unbeaten: CardSet::EMPTY,
            discard: CardSet::EMPTY,
            seen: shown.into_iter().chain([trump_card]).collect(),
            trump_card,
            stock_len: rest.len() as u8,
            seats_in: (1 << rules.players) - 1,
            attacker: 0,
            defender: 0,
            mover: 0,
            attacks: 0,
            cap: 0,
            idle_bouts: 0,
            phase: Phase::Lead,
            taking: false,
            trump_shown: false,
        };
        for (hand, cards) in position.hands.iter_mut().zip(held.chunks(HAND_SIZE)) {
            *hand = cards.iter().copied().collect();
        }
        for (place, &card) in position.stock.iter_mut().zip(rest.iter().rev()) {
            *place = card;
        }
        position.begin_bout(first);
        position
    }

    /// The table's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cards of a seat; none for a seat that is not at the table.
    pub fn hand(&self, seat: Seat) -> CardSet {
        self.hands.get(seat).copied().unwrap_or_default()
    }

    /// The part of a seat's hand that everybody has seen go into it.
    pub fn known_hand(&self, seat: Seat) -> CardSet {
        self.hand(seat) & self.seen
    }

    /// The card that showed the trump suit, wherever it is now.
    pub fn trump_card(&self) -> Card {
        self.trump_card
    }

    /// The trump suit.
    pub fn trump(&self) -> Suit {
        self.trump_card.suit()
    }

    /// The cards in the stock, the trump card included.
    pub fn stock_len(&self) -> usize {
        self.stock_len.into()
    }

    /// The cards of this bout, attacks and answers.
    pub fn table(&self) -> CardSet {
        self.table
    }

    /// The attack cards that have no answer.
    pub fn unbeaten(&self) -> CardSet {
        self.unbeaten
    }

    /// The cards that are out of the game.
    pub fn discard(&self) -> CardSet {
        self.discard
    }

    /// The seat that led, or transferred last.
    pub fn attacker(&self) -> Seat {
        self.attacker.into()
    }

    /// The seat under attack.
    pub fn defender(&self) -> Seat {
        self.defender.into()
    }

    /// The seat to move, until the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        (self.phase != Phase::Over).then_some(self.mover())
    }

    /// What the seat to move is asked for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The most attack cards that this bout may have.
    pub fn cap(&self) -> usize {
        self.cap.into()
    }

    /// Whether the defender has said "take".
    pub fn is_taking(&self) -> bool {
        self.taking
    }

    /// Whether a seat is still in the game. Once it is over: whether it was in to the last.
    pub fn is_in(&self, seat: Seat) -> bool {
        seat < MOST_SEATS && self.seats_in >> seat & 1 == 1
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let first = self.seats_in.trailing_zeros() as Seat;
        (self.phase == Phase::Over).then(|| match self.seats_in & !self.side_of(first) {
            0 => Outcome::Fool(first),
            _ => Outcome::Tie,
        })
    }

    /// A seat's score, once the game is over: 0 for the fool, ½ for sharing a tie, and otherwise 1.
    /// Partners score alike.
    pub fn score(&self, seat: Seat) -> Option<f32> {
        self.outcome().map(|outcome| match outcome {
            _ if self.is_safe(seat) => 1.0,
            Outcome::Fool(_) => 0.0,
            Outcome::Tie => 0.5,
        })
    }

    /// Whether a seat is out of the game, and so are its partners.
    pub fn is_safe(&self, seat: Seat) -> bool {
        seat >= MOST_SEATS || self.seats_in & self.side_of(seat) == 0
    }

    /// A bit for the seat and for each of its partners.
    fn side_of(&self, seat: Seat) -> u8 {
        if self.rules.teams { EVEN_SEATS << (seat % 2) } else { 1 << seat }
    }

    pub(super) fn mover(&self) -> Seat {
        self.mover.into()
    }

    pub(super) fn players_in(&self) -> usize {
        self.seats_in.count_ones() as usize
    }

    pub(super) fn attacks(&self) -> usize {
        self.attacks.into()
    }

    pub(super) fn idle_bouts(&self) -> u8 {
        self.idle_bouts
    }

    pub(super) fn trump_was_shown(&self) -> bool {
        self.trump_shown
    }

    pub(super) fn trumps(&self) -> CardSet {
        CardSet::of_suit(self.trump())
    }

    /// The cards whose place `seat` does not know.
    pub(super) fn unseen_by(&self, seat: Seat) -> CardSet {
        self.rules.deck.cards() - self.seen - self.hands[seat]
    }

    /// The next seat that is still in the game.
    pub(super) fn next(&self, seat: Seat) -> Seat {
        next_among(self.seats_in, seat)
    }

    /// The seat that `seat` would attack.
    pub(super) fn next_opponent(&self, seat: Seat) -> Seat {
        next_among(self.seats_in & !self.side_of(seat), seat)
    }

    /// The seat that leads when this bout has ended as it stands, if nobody goes out.
    pub(super) fn next_leader(&self) -> Seat {
        if self.taking { self.next_opponent(self.defender()) } else { self.defender() }
    }

    /// Puts `cards`, a reordering of those that `seat` has not seen, in their places.
    pub(super) fn replace_unseen(&mut self, seat: Seat, mut cards: impl Iterator<Item = Card>) {
        for other in (0..self.rules.players).filter(|&other| other != seat) {
            let hidden = (self.hands[other] - self.seen).len();
            self.hands[other] =
                self.known_hand(other) | cards.by_ref().take(hidden).collect::<CardSet>();
        }
        // The places above the stock still name the cards that were drawn from them.
        let (stock, drawn) = self.stock.split_at_mut(self.stock_len.into());
        drawn.fill(self.trump_card);
        for (place, card) in stock.iter_mut().skip(1).zip(cards) {
            *place = card;
        }
    }

    /// The same position with the stock above the trump card in another order.
    pub(super) fn with_stock_shuffled(mut self, rng: &mut impl Rng) -> Self {
        if let Some(face_down) = self.stock.get_mut(1..self.stock_len.into()) {
            face_down.shuffle(rng);
        }
        self
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(super) fn play(&mut self, mv: Move) {
        if self.lay(mv) {
            self.end_bout();
        }
    }

    /// The part of a move that uses no hidden card: everything up to the end of the bout. Returns
    /// whether the bout is over, in which case [`Position::end_bout`] is due.
    #[inline]
    pub(super) fn lay(&mut self, mv: Move) -> bool {
        let (mover, cards) = (self.mover(), mv.cards());
        self.seen |= cards;
        if !matches!(mv, Move::Show(_)) {
            self.hands[mover] -= cards;
            self.table |= cards;
        }
        match mv {
            Move::Lead(_) => self.attack_with(cards, cards.len() as u8),
            Move::Add(_) => self.attack_with(cards, 1),
            Move::Beat(attack, _) => self.unbeaten -= attack,
            Move::Transfer(_) => {
                self.attack_with(cards, 1);
                self.face_off(mover);
            }
            Move::Show(_) => {
                self.trump_shown = true;
                self.face_off(mover);
            }
            Move::Take => self.taking = true,
            Move::Pass => return !self.ask(self.after_in_asking(mover)),
        }
        if self.unbeaten.is_empty() || self.taking {
            return self.attacks >= self.cap || !self.ask(Some(self.attacker()));
        }
        (self.phase, self.mover) = (Phase::Defend, self.defender);
        false
    }

    fn attack_with(&mut self, cards: CardSet, count: u8) {
        self.unbeaten |= cards;
        self.attacks += count;
    }

    /// Who comes after `seat` when asking or drawing: the attacker, then the seats after the defender.
    fn after(&self, seat: Seat) -> Option<Seat> {
        let from = if seat == self.attacker() { self.defender() } else { seat };
        let next = next_among(self.seats_in & !(1 << self.attacker), from);
        (next != self.defender()).then_some(next)
    }

    /// Everybody in the game, in the order in which they draw.
    pub(super) fn drawing_order(&self) -> impl Iterator<Item = Seat> {
        std::iter::successors(Some(self.attacker()), |&seat| self.after(seat))
            .chain([self.defender()])
    }

    fn after_in_asking(&self, seat: Seat) -> Option<Seat> {
        self.after(seat).filter(|_| !self.rules.neighbours_only || seat == self.attacker())
    }

    /// Gives the move to the first opponent of the defender with cards from `seat` on, and says whether there is one.
    fn ask(&mut self, mut seat: Option<Seat>) -> bool {
        while let Some(asked) = seat {
            if !self.hands[asked].is_empty() && !self.rules.are_on_one_side(asked, self.defender())
            {
                (self.phase, self.mover) = (Phase::Add, asked as u8);
                return true;
            }
            seat = self.after_in_asking(asked);
        }
        false
    }

    /// Clears the table, refills the hands, and begins the next bout or ends the game.
    pub(super) fn end_bout(&mut self) {
        let (defender, taken) = (self.defender(), self.taking);
        if taken {
            self.hands[defender] |= self.table;
        } else {
            self.discard |= self.table;
        }
        (self.table, self.unbeaten) = (CardSet::EMPTY, CardSet::EMPTY);
        (self.attacks, self.taking, self.trump_shown) = (0, false, false);

        let stock_before = self.stock_len;
        let mut still_in = self.seats_in;
        let mut seat = Some(self.attacker());
        while let Some(drawer) = seat {
            still_in &= self.refill(drawer);
            seat = self.after(drawer);
        }
        still_in &= self.refill(defender);

        let idle = taken && self.stock_len == stock_before && still_in == self.seats_in;
        self.idle_bouts = if idle { self.idle_bouts + 1 } else { 0 };
        if still_in != 0 {
            self.seats_in = still_in;
        }
        let opposed = still_in & !self.side_of(self.next(defender)) != 0;
        if !opposed || self.idle_bouts == IDLE_BOUTS_FOR_A_TIE {
            self.phase = Phase::Over;
        } else if taken {
            self.begin_bout(self.next_opponent(defender));
        } else if self.is_in(defender) {
            self.begin_bout(defender);
        } else if self.rules.teams {
            self.begin_bout(next_among(still_in & self.side_of(defender), defender));
        } else {
            self.begin_bout(self.next(defender));
        }
    }

    /// Draws up to six, and returns a mask for `seats_in` that drops the seat if it has no cards.
    fn refill(&mut self, seat: Seat) -> u8 {
        if self.stock_len > 0 {
            let wanted = HAND_SIZE.saturating_sub(self.hands[seat].len());
            for _ in 0..wanted.min(self.stock_len()) {
                self.stock_len -= 1;
                self.hands[seat] |= self.stock[usize::from(self.stock_len)];
            }
        }
        !(u8::from(self.hands[seat].is_empty()) << seat)
    }

    fn begin_bout(&mut self, attacker: Seat) {
        self.face_off(attacker);
        (self.phase, self.mover) = (Phase::Lead, self.attacker);
    }

    fn face_off(&mut self, attacker: Seat) {
        let defender = self.next_opponent(attacker);
        let most = if self.rules.first_cap_five && self.discard.is_empty() { 5 } else { HAND_SIZE };
        (self.attacker, self.defender) = (attacker as u8, defender as u8);
        self.cap = most.min(self.hands[defender].len()) as u8;
    }
}

/// The first of `seats`, a bit for each, that comes after `seat` round the table.
fn next_among(seats: u8, seat: Seat) -> Seat {
    match seats >> seat >> 1 {
        0 => seats.trailing_zeros() as Seat,
        later => seat + 1 + later.trailing_zeros() as Seat,
    }
}
