//! The game as the mover will see it after a move, before any card is drawn.

use cards::{Card, CardSet};

use crate::durak::rules::{HAND_SIZE, MOST_SEATS};
use crate::durak::{Move, Position, Seat};

/// Only what the mover can know. A table that is being taken counts as part of the taker's hand already.
pub(super) struct Sight {
    pub(super) position: Position,
    pub(super) me: Seat,
    pub(super) mine: CardSet,
    /// The defender, or else the attacker.
    pub(super) rival: Seat,
    /// The rival's cards that have been seen,
    pub(super) theirs: CardSet,
    /// and the number of those that have not.
    pub(super) hidden: usize,
    pub(super) unseen: CardSet,
    /// The cards that are still in play, and neither the mover's nor on the table.
    pub(super) live: CardSet,
    pub(super) attacking: bool,
    pub(super) bout_over: bool,
    /// From 0 to 3: the stock is gone, nearly gone, running low, or full.
    pub(super) stage: usize,
}

/// What the seats would draw, were the bout to end now.
pub(super) struct Draws {
    pub(super) by_seat: [usize; MOST_SEATS],
    pub(super) left: usize,
    /// Who would get the trump card.
    pub(super) last: Option<Seat>,
}

impl Sight {
    #[inline]
    pub(super) fn new(before: &Position, mv: Move) -> Self {
        let (me, mut position) = (before.mover(), *before);
        let bout_over = position.lay(mv);
        let attacking = position.defender() != me;
        let rival = if attacking { position.defender() } else { position.attacker() };
        let (mut mine, mut theirs) = (position.hand(me), position.known_hand(rival));
        let mut hidden = (position.hand(rival) - theirs).len();
        if position.is_taking() {
            *(if attacking { &mut theirs } else { &mut mine }) |= position.table();
        }
        let mut unseen = position.unseen_by(me);
        if position.stock_len() <= 1 && unseen.len() == hidden {
            (theirs, hidden, unseen) = (theirs | unseen, 0, CardSet::EMPTY);
        }
        let gone = position.discard() | position.table() | mine;
        let live = (position.rules().deck.cards() - gone) | theirs;
        let stage = [0, 4, 12].iter().filter(|&&cards| position.stock_len() > cards).count();
        Self {
            position,
            me,
            mine,
            rival,
            theirs,
            hidden,
            unseen,
            live,
            attacking,
            bout_over,
            stage,
        }
    }

    /// The cards that the mover knows a seat to hold.
    pub(super) fn known(&self, seat: Seat) -> CardSet {
        if seat == self.rival { self.theirs } else { self.position.known_hand(seat) }
    }

    /// The number of cards that a seat holds.
    pub(super) fn held(&self, seat: Seat) -> usize {
        match seat {
            _ if seat == self.me => self.mine.len(),
            _ if seat == self.rival => self.theirs.len() + self.hidden,
            _ => self.position.hand(seat).len(),
        }
    }

    /// The others who are in the game, from the mover's left.
    pub(super) fn others(&self) -> impl Iterator<Item = Seat> + Clone {
        let next = |&seat: &Seat| Some(self.position.next(seat));
        std::iter::successors(next(&self.me), next).take_while(|&seat| seat != self.me)
    }

    pub(super) fn is_partner(&self, seat: Seat) -> bool {
        self.position.rules().are_on_one_side(self.me, seat)
    }

    #[inline]
    pub(super) fn draws(&self) -> Draws {
        let mut draws =
            Draws { by_seat: [0; MOST_SEATS], left: self.position.stock_len(), last: None };
        for seat in self.position.drawing_order() {
            if draws.left == 0 {
                break;
            }
            draws.by_seat[seat] = HAND_SIZE.saturating_sub(self.held(seat)).min(draws.left);
            draws.left -= draws.by_seat[seat];
            draws.last = (draws.left == 0).then_some(seat);
        }
        draws
    }

    /// 0 if `hand` cannot beat `card`, 1 if only by trumping it, 2 if in its suit.
    #[inline]
    pub(super) fn answer(&self, hand: CardSet, card: Card) -> usize {
        let beats = !(hand & self.position.beaters(card)).is_empty();
        usize::from(beats) + usize::from(!(hand & higher_in_suit(card)).is_empty())
    }

    /// From 0 to 6: the mover's part in the bout, and how that stands.
    pub(super) fn role(&self) -> usize {
        let waiting = !self.position.unbeaten().is_empty();
        match (self.attacking, self.position.is_taking(), self.bout_over) {
            (true, false, false) => 0,
            (true, false, true) => 1,
            (true, true, _) => 2,
            (false, true, _) => 3,
            (false, false, true) => 4,
            (false, false, false) => 5 + usize::from(waiting),
        }
    }
}

#[inline]
pub(super) fn higher_in_suit(card: Card) -> CardSet {
    CardSet::of_suit(card.suit()) & CardSet::above(card.rank())
}
