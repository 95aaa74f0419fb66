//! What the network is told about a [`Sight`].
//!
//! No input names a suit, only "trump" or "plain", so whatever is learned about clubs holds for hearts.
//! No input names a seat either: the others are counted from the mover's left.

use cards::{Card, CardSet, Rank, Suit};

use super::Opponent;
use super::sight::{Draws, Sight, higher_in_suit};
use crate::durak::{DeckSize, Move, Position, Seat};

/// The inputs for two players who are left. Those for more have rows of their own, after these.
const DUEL_INPUTS: usize = 1564;
const CROWD_INPUTS: usize = 2152;
pub(super) const INPUTS: usize = DUEL_INPUTS + CROWD_INPUTS;
/// The network's upper layers come in this many sets, for as many kinds of position.
pub(super) const HEADS: usize = 9;

/// No card turns on more than six inputs, and fewer than fifty are about no card.
const MOST_ON: usize = 6 * 52 + 50;
const RANKS: usize = 13;
/// A card as the network knows it: its rank, and whether it is a trump.
const KINDS: usize = 2 * RANKS;
/// The same card is worth more in some stages than in others.
const STAGES: usize = 4;
const ROLES: usize = 7;
/// Three, four, five or more who are left.
const CROWDS: usize = 3;

/// A position as the network reads it.
#[derive(Clone)]
pub(super) struct Inputs {
    on: [u16; MOST_ON],
    count: usize,
    pub(super) head: usize,
}

/// Lays groups of inputs out one after the other.
struct Writer<'a> {
    on: &'a mut [u16; MOST_ON],
    count: usize,
    start: usize,
}

/// A coordinate in a group and that dimension's size. Larger values count as the largest.
type Axis = (usize, usize);

impl Writer<'_> {
    /// A group with one input on for each of `items`, at the place that `index` gives it.
    #[inline(always)]
    fn each<T, const N: usize>(
        &mut self,
        sizes: [usize; N],
        items: impl IntoIterator<Item = T>,
        index: impl Fn(T) -> [usize; N],
    ) {
        for item in items {
            let at = index(item);
            let place = (0..N).fold(0, |place, n| place * sizes[n] + at[n].min(sizes[n] - 1));
            self.on[self.count] = (self.start + place) as u16;
            self.count += 1;
        }
        self.start += sizes.iter().product::<usize>();
    }

    /// A group with exactly one input on.
    #[inline(always)]
    fn one<const N: usize>(&mut self, axes: [Axis; N]) {
        self.each(axes.map(|(_, size)| size), [()], |()| axes.map(|(at, _)| at));
    }
}

impl Inputs {
    pub(super) const NONE: Self = Self { on: [0; MOST_ON], count: 0, head: 0 };

    /// The inputs that are on. One that is listed twice counts twice.
    pub(super) fn on(&self) -> &[u16] {
        &self.on[..self.count]
    }

    /// Describes the game just after `mv`, from the seat that made it.
    pub(super) fn describe(&mut self, before: &Position, mv: Move, opponent: Opponent) {
        let (sight, rules) = (Sight::new(before, mv), before.rules());
        let (is_duel, is_late) = (before.players_in() == 2, usize::from(sight.stage < 2));
        self.head = match opponent {
            _ if !is_duel => 5 + 2 * usize::from(rules.teams) + is_late,
            Opponent::Habitual => 4,
            Opponent::Skilled => 2 * usize::from(rules.transfer) + is_late,
        };
        let start = if is_duel { 0 } else { DUEL_INPUTS };
        let writer = &mut Writer { on: &mut self.on, count: 0, start };
        let draws = sight.draws();
        sight.write_own_cards(writer);
        sight.write_other_cards(writer);
        sight.write_bout(writer);
        sight.write_counts(writer, &draws);
        if is_duel {
            writer.one([((opponent == Opponent::Habitual).into(), 2)]);
        } else {
            sight.write_crowd(writer, &draws);
        }
        debug_assert_eq!(writer.start, if is_duel { DUEL_INPUTS } else { INPUTS });
        self.count = writer.count;
    }
}

/// How many cards of `card`'s rank are among `cards`.
#[inline]
fn of_rank(cards: CardSet, card: Card) -> usize {
    // Each hexadecimal digit of this is the number of bits in its index.
    const BITS: u64 = 0x4332_3221_3221_2110;
    (BITS >> (4 * (cards.bits() >> (4 * card.rank().index()) & 0xf)) & 0xf) as usize
}

/// How many of `cards` are higher than `card` in its suit.
#[inline]
fn above(cards: CardSet, card: Card) -> usize {
    // One suit has every fourth bit, so a product adds them up in the top digit.
    let bits = (cards & higher_in_suit(card)).bits() >> card.suit().index();
    (bits.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize
}

impl Sight {
    #[inline]
    fn is_trump(&self, card: Card) -> usize {
        usize::from(card.suit() == self.position.trump())
    }

    #[inline]
    fn kind(&self, card: Card) -> usize {
        self.is_trump(card) * RANKS + card.rank().index()
    }

    #[inline(always)]
    fn write_own_cards(&self, writer: &mut Writer) {
        let (stage, live, rules) = (self.stage, self.live, self.position.rules());
        let is_long = usize::from(rules.deck == DeckSize::FiftyTwo);
        writer.each([2, STAGES, KINDS], self.mine, |card| [is_long, stage, self.kind(card)]);
        writer.each([STAGES, 2, 7, 3], self.mine, |card| {
            [stage, self.is_trump(card), above(live, card), self.answer(self.theirs, card)]
        });
        // A rank that is held several times is a threat, and one that others hold is a risk.
        let plain = self.mine - self.position.trumps();
        let twins = plain.iter().filter(|&card| of_rank(self.mine, card) > 1);
        writer.each([2, RANKS, 3], twins, |card| {
            [usize::from(stage > 0), card.rank().index(), of_rank(plain, card) - 1]
        });
        writer.each([2, 2, 3, 4, 3], self.mine, |card| {
            let (transfer, own) = (rules.transfer.into(), of_rank(self.mine, card) - 1);
            let (unseen, theirs) = (of_rank(self.unseen, card), of_rank(self.theirs, card));
            [transfer, self.is_trump(card), own, unseen, theirs]
        });
        let suits = Suit::ALL.into_iter().filter(|&suit| suit != self.position.trump());
        writer.each([4, 6, 3], suits.map(CardSet::of_suit), |suit| {
            let height = (self.mine & suit).highest().map_or(0, |top| 2 - above(live, top).min(2));
            [(self.mine & suit).len(), (live & suit).len(), height]
        });
    }

    #[inline(always)]
    fn write_other_cards(&self, writer: &mut Writer) {
        let (stage, trumps) = (self.stage, self.position.trumps());
        writer.each([2, KINDS, 3], self.theirs, |card| {
            [usize::from(stage > 0), self.kind(card), self.answer(self.mine, card)]
        });
        writer.each([STAGES, RANKS], self.unseen & trumps, |card| [stage, card.rank().index()]);
        let their_ranks = (self.theirs - trumps).whole_ranks().len() / 4;
        writer.one([((self.theirs - trumps).len() - their_ranks, 8)]);
        let high = (self.unseen - trumps) & CardSet::above(Rank::Jack);
        writer.one([(high.len(), 10)]);
    }

    #[inline(always)]
    fn write_bout(&self, writer: &mut Writer) {
        let position = &self.position;
        let (side, open) = (usize::from(self.attacking), !self.bout_over);
        let only_if = |condition: bool, cards| if condition { cards } else { CardSet::EMPTY };
        let waiting = only_if(!position.is_taking(), position.unbeaten());
        writer.each([2, KINDS], waiting, |card| [side, self.kind(card)]);
        let defender = if self.attacking { self.theirs } else { self.mine };
        writer.each([2, 2, 5, 3], waiting, |card| {
            [side, self.is_trump(card), above(self.unseen, card), self.answer(defender, card)]
        });
        // Answers that would let the mover add more.
        let inviting = self.live & self.mine.whole_ranks();
        writer.each([5, 4], only_if(self.attacking, waiting), |card| {
            [above(self.live, card), above(inviting, card)]
        });
        // What a defender who gives up later would have to pick up.
        let at_stake = only_if(open && !position.is_taking(), position.table());
        writer.each([2, KINDS], at_stake, |card| [side, self.kind(card)]);

        let fitting = only_if(open, position.table().whole_ranks() - position.table());
        let to_add = fitting & if self.attacking { self.mine } else { self.theirs };
        writer.each([2, KINDS], to_add, |card| [side, self.kind(card)]);
        writer.each([2, 2, 3], to_add, |card| {
            [side, usize::from(position.is_taking()), self.answer(defender, card)]
        });
        writer.each([2, 2, 3, 3], only_if(!self.attacking, fitting & self.unseen), |card| {
            let taking = position.is_taking().into();
            [taking, self.is_trump(card), self.answer(self.mine, card), self.hidden / 2]
        });
        let may_return = self.attacking && position.rules().transfer && waiting == position.table();
        writer.each([2, 2], only_if(may_return, fitting & self.live), |card| {
            [self.is_trump(card), usize::from(self.theirs.contains(card))]
        });

        let room = if open { position.cap().saturating_sub(position.attacks()) } else { 0 };
        let transfer = position.rules().transfer.into();
        writer.one([(self.role(), ROLES), (room, 6)]);
        writer.one([(self.role(), ROLES), (self.stage, STAGES), (transfer, 2)]);
    }

    #[inline(always)]
    fn write_counts(&self, writer: &mut Writer, draws: &Draws) {
        let position = &self.position;
        // Past twelve cards, hands are told apart by threes.
        let size = |seat: Seat| Some(self.held(seat)).map_or(0, |held| held.min(8 + held / 3));
        writer.one([(self.stage, STAGES), (size(self.me), 18)]);
        writer.one([(self.stage, STAGES), (size(self.rival), 18)]);
        writer.one([(self.hidden, 7)]);
        writer.one([(position.rules().deck as usize, 4)]);

        writer.one([(draws.by_seat[self.me], 7)]);
        writer.one([(draws.by_seat[self.rival], 7)]);
        writer.one([((position.next_leader() == self.me).into(), 2), (draws.left, 36)]);
        let goes_to = draws.last.map_or(0, |seat| 1 + usize::from(self.is_partner(seat)));
        let in_stock = (position.stock_len() > 0).then_some(position.trump_card());
        writer.each([3, RANKS], in_stock, |card| [goes_to, card.rank().index()]);
    }

    #[inline(always)]
    fn write_crowd(&self, writer: &mut Writer, draws: &Draws) {
        let (position, rules) = (&self.position, self.position.rules());
        let (crowd, is_dry) = (position.players_in() - 3, usize::from(draws.left == 0));
        let (teams, trumps) = (usize::from(rules.teams), position.trumps());
        let steps_to = |seat: Seat| self.others().position(|other| other == seat);
        let relative = |seat: Seat| steps_to(seat).map_or(0, |steps| steps + 1);
        writer.one([(teams, 2), (crowd, 5), (self.stage, STAGES)]);
        writer.one([(teams, 2), (crowd, 4), (relative(position.next_leader()), 6), (is_dry, 2)]);
        let is_leader = usize::from(position.attacker() == self.me);
        writer.one([(crowd, CROWDS), (self.role(), ROLES), (is_leader, 2)]);
        let holds = |seat: Seat| self.held(seat) + draws.by_seat[seat];
        writer.one([(teams, 2), (is_dry, 2), (holds(self.me), 8)]);

        // Whom the mover attacks, who attacks the mover, any other opponent, and a partner.
        let opponents = self.others().filter(|&seat| !self.is_partner(seat));
        let (next, last) = (opponents.clone().next(), opponents.last());
        let part = |seat: Seat| match seat {
            _ if self.is_partner(seat) => 3,
            _ if Some(seat) == next => 0,
            _ => 2 - usize::from(Some(seat) == last),
        };
        writer.each([2, 4, 14], self.others(), |seat| [is_dry, part(seat), holds(seat)]);
        writer.each([2, 4, 4], self.others(), |seat| {
            [is_dry, part(seat), (self.known(seat) & trumps).len()]
        });
        let bystanders = self.others().filter(|&seat| seat != self.rival);
        let known = bystanders.flat_map(|seat| {
            let part = part(seat);
            self.known(seat).iter().map(move |card| (part, card))
        });
        writer.each([4, KINDS], known.clone(), |(part, card)| [part, self.kind(card)]);

        // What the others may still add, and how many of them will be asked.
        let fitting = if self.bout_over { CardSet::EMPTY } else { position.table().whole_ranks() };
        let (side, defender) = if self.attacking { (1, self.theirs) } else { (0, self.mine) };
        let to_add = known
            .filter(|&(part, card)| fitting.contains(card) && (part == 3) == (side * teams == 1));
        writer.each([2, 2, 3], to_add, |(_, card)| {
            [side, self.is_trump(card), self.answer(defender, card)]
        });
        let unknown = ((fitting & self.unseen) - trumps).len();
        let few_add = usize::from(rules.teams || rules.neighbours_only);
        writer.one([(side, 2), (few_add, 2), (crowd, CROWDS), (unknown, 8)]);
        let was_asked = position.to_move().is_some_and(|seat| seat != position.defender());
        writer.one([(side, 2), (was_asked.into(), 2), (relative(position.mover()), 6)]);
    }
}
