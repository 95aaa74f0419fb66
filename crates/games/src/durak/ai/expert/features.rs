//! What the network is told about a game of two, from one seat, just after that seat's move.
//!
//! Only what the seat can see goes in. No input names a suit, only "trump" or "plain", so whatever
//! is learned about clubs holds for hearts.

use arrayvec::ArrayVec;
use cards::{Card, CardSet, Rank, Suit};

use crate::durak::rules::HAND_SIZE;
use crate::durak::{Move, Position};

/// The number of inputs.
pub(super) const INPUTS: usize = 1203;

const RANKS: usize = 13;
/// A card as the network knows it: its rank, and whether it is a trump.
const KINDS: usize = 2 * RANKS;
/// Stock gone, nearly gone, running low, and full. The same card is worth more in some than in others.
const STAGES: usize = 4;
const ROLES: usize = 7;

/// The inputs that are on. One that is listed twice counts twice.
pub(super) type Inputs = ArrayVec<u16, 256>;

/// Lays groups of inputs out one after the other.
#[derive(Default)]
struct Writer {
    inputs: Inputs,
    start: usize,
}

/// A coordinate in a group and that dimension's size. Larger values count as the largest.
type Axis = (usize, usize);

impl Writer {
    /// A group with one input on for each of `items`, at the place that `index` gives it.
    #[inline]
    fn each<T, const N: usize>(
        &mut self,
        sizes: [usize; N],
        items: impl IntoIterator<Item = T>,
        index: impl Fn(T) -> [usize; N],
    ) {
        for item in items {
            let axes = index(item).into_iter().zip(sizes);
            let place = axes.fold(0, |place, (at, size)| place * size + at.min(size - 1));
            self.inputs.push((self.start + place) as u16);
        }
        self.start += sizes.iter().product::<usize>();
    }

    /// A group with exactly one input on.
    #[inline]
    fn one<const N: usize>(&mut self, axes: [Axis; N]) {
        self.each(axes.map(|(_, size)| size), [()], |()| axes.map(|(at, _)| at));
    }
}

/// The game as the mover will see it after a move, before any card is drawn. A table that is being
/// taken counts as part of the taker's hand already.
struct Sight {
    position: Position,
    mine: CardSet,
    /// The opponent's cards that have been seen,
    theirs: CardSet,
    /// and the number of those that have not.
    hidden: usize,
    unseen: CardSet,
    attacking: bool,
    bout_over: bool,
    stage: usize,
}

pub(super) fn inputs(before: &Position, mv: Move) -> Inputs {
    let sight = Sight::new(before, mv);
    let mut writer = Writer::default();
    sight.write_own_cards(&mut writer);
    sight.write_other_cards(&mut writer);
    sight.write_bout(&mut writer);
    sight.write_counts(&mut writer);
    debug_assert_eq!(writer.start, INPUTS);
    writer.inputs
}

impl Sight {
    fn new(before: &Position, mv: Move) -> Self {
        let (me, mut position) = (before.mover(), *before);
        let opponent = position.next(me);
        let bout_over = position.lay(mv);
        let attacking = position.attacker() == me;
        let (mut mine, mut theirs) = (position.hand(me), position.known_hand(opponent));
        let mut hidden = position.hand(opponent).len() - theirs.len();
        if position.is_taking() {
            *(if attacking { &mut theirs } else { &mut mine }) |= position.table();
        }
        let mut unseen = position.unseen_by(me);
        if position.stock_len() <= 1 {
            (theirs, hidden, unseen) = (theirs | unseen, 0, CardSet::EMPTY);
        }
        let stage = [0, 4, 12].iter().filter(|&&cards| position.stock_len() > cards).count();
        Self { position, mine, theirs, hidden, unseen, attacking, bout_over, stage }
    }

    fn is_trump(&self, card: Card) -> usize {
        usize::from(card.suit() == self.position.trump())
    }

    fn kind(&self, card: Card) -> usize {
        self.is_trump(card) * RANKS + card.rank().index()
    }

    /// 0 if `hand` cannot beat `card`, 1 if only by trumping it, 2 if in its suit.
    fn answer(&self, hand: CardSet, card: Card) -> usize {
        if (hand & higher_in_suit(card)).is_empty() {
            usize::from(!(hand & self.position.beaters(card)).is_empty())
        } else {
            2
        }
    }

    fn role(&self) -> usize {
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

    fn write_own_cards(&self, writer: &mut Writer) {
        let (stage, live) = (self.stage, self.theirs | self.unseen);
        writer.each([STAGES, KINDS], self.mine, |card| [stage, self.kind(card)]);
        writer.each([STAGES, 2, 6, 3], self.mine, |card| {
            let above = (live & higher_in_suit(card)).len();
            [stage, self.is_trump(card), above, self.answer(self.theirs, card)]
        });
        let plain = self.mine - self.position.trumps();
        let of_rank = |cards: CardSet, card: Card| (cards & CardSet::of_rank(card.rank())).len();
        let twins = plain.iter().filter(|&card| of_rank(self.mine, card) > 1);
        writer.each([2, RANKS, 3], twins, |card| {
            [usize::from(stage > 0), card.rank().index(), of_rank(plain, card) - 1]
        });
        let suits = Suit::ALL.into_iter().filter(|&suit| suit != self.position.trump());
        writer.each([4, 6, 3], suits.map(CardSet::of_suit), |suit| {
            let top = (self.mine & suit).highest();
            let height = top.map_or(0, |card| 2 - (live & higher_in_suit(card)).len().min(2));
            [(self.mine & suit).len(), (live & suit).len(), height]
        });
    }

    fn write_other_cards(&self, writer: &mut Writer) {
        let stage = self.stage;
        writer.each([2, KINDS, 3], self.theirs, |card| {
            [usize::from(stage > 0), self.kind(card), self.answer(self.mine, card)]
        });
        let trumps = self.position.trumps();
        writer.each([STAGES - 1, RANKS], self.unseen & trumps, |card| {
            [stage.saturating_sub(1), card.rank().index()]
        });
        let their_ranks = (self.theirs - trumps).whole_ranks().len() / 4;
        writer.one([((self.theirs - trumps).len() - their_ranks, 8)]);
        let high = (self.unseen - trumps) & CardSet::above(Rank::Jack);
        writer.one([(high.len(), 10)]);
    }

    fn write_bout(&self, writer: &mut Writer) {
        let position = &self.position;
        let (side, open) = (usize::from(self.attacking), !self.bout_over);
        let waiting = if position.is_taking() { CardSet::EMPTY } else { position.unbeaten() };
        writer.each([2, KINDS], waiting, |card| [side, self.kind(card)]);
        let defender = if self.attacking { self.theirs } else { self.mine };
        writer.each([2, 2, 5, 3], waiting, |card| {
            let above = (self.unseen & higher_in_suit(card)).len();
            [side, self.is_trump(card), above, self.answer(defender, card)]
        });
        // What a defender who gives up later would have to pick up.
        let at_stake =
            if open && !position.is_taking() { position.table() } else { CardSet::EMPTY };
        writer.each([2, KINDS], at_stake, |card| [side, self.kind(card)]);

        let fitting =
            if open { position.table().whole_ranks() - position.table() } else { CardSet::EMPTY };
        let to_add = fitting & if self.attacking { self.mine } else { self.theirs };
        writer.each([2, KINDS], to_add, |card| [side, self.kind(card)]);
        writer.each([2, 2, 3], to_add, |card| {
            [side, usize::from(position.is_taking()), self.answer(defender, card)]
        });
        let to_fear = if self.attacking { CardSet::EMPTY } else { fitting & self.unseen };
        writer.each([2, 3, 3], to_fear, |card| {
            [self.is_trump(card), self.answer(self.mine, card), self.hidden / 2]
        });
        let may_return = self.attacking && position.rules().transfer && waiting == position.table();
        let to_return =
            if may_return { fitting - self.mine - position.discard() } else { CardSet::EMPTY };
        writer.each([2, 2], to_return, |card| {
            [self.is_trump(card), usize::from(self.theirs.contains(card))]
        });

        let room = if open { position.cap().saturating_sub(position.attacks()) } else { 0 };
        writer.one([(self.role(), ROLES), (room, 6)]);
        writer.one([
            (self.role(), ROLES),
            (self.stage, STAGES),
            (position.rules().transfer.into(), 2),
        ]);
    }

    fn write_counts(&self, writer: &mut Writer) {
        let position = &self.position;
        let (stock, mine, theirs) =
            (position.stock_len(), self.mine.len(), self.theirs.len() + self.hidden);
        writer.one([(self.stage, STAGES), (mine, 16)]);
        writer.one([(self.stage, STAGES), (theirs, 16)]);
        writer.one([(self.hidden, 7)]);
        writer.one([(position.rules().deck as usize, 4)]);

        // The draws, were the bout to end now. The attacker draws first.
        let [my_want, their_want] = [mine, theirs].map(|held| HAND_SIZE.saturating_sub(held));
        let my_draw =
            my_want.min(stock.saturating_sub(if self.attacking { 0 } else { their_want }));
        let their_draw = their_want.min(stock - my_draw);
        let left = stock - my_draw - their_draw;
        writer.one([(my_draw, 7)]);
        writer.one([(their_draw, 7)]);
        let i_lead_next = self.attacking == position.is_taking();
        writer.one([(i_lead_next.into(), 2), (left, 26)]);
        let last_is_mine = if self.attacking { their_draw == 0 } else { my_draw > 0 };
        let trump_goes_to = if left > 0 { 0 } else { 1 + usize::from(last_is_mine) };
        let in_stock = (stock > 0).then_some(position.trump_card());
        writer.each([3, RANKS], in_stock, |card| [trump_goes_to, card.rank().index()]);
    }
}

fn higher_in_suit(card: Card) -> CardSet {
    CardSet::of_suit(card.suit()) & CardSet::above(card.rank())
}
