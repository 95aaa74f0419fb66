//! A decent person's play: save trumps and high cards, lead pairs, remember what was picked up, take
//! rather than pay too much, and count out the last few cards.

use cards::{Card, CardSet, Rank};

use super::solver::Solver;
use crate::durak::{Move, Phase, Position, View};

/// What being a trump adds to a card's worth, which is otherwise its rank.
const TRUMP: i32 = 13;
/// While the stock is larger than this, good cards are kept for the ending.
const LATE_STOCK: usize = 6;
/// With two players and no stock, this many cards are few enough to think through.
const COUNTABLE: usize = 10;

pub(super) fn choose(view: &View) -> Move {
    let position = view.blind();
    let left = view.hand() | position.hand(position.next(view.seat())) | position.table();
    if view.hides_nothing()
        && position.stock_len() == 0
        && left.len() <= COUNTABLE
        && let Some((best, _)) = Solver::new(10, 20_000).best(position, &position.options())
    {
        return best;
    }
    by_thumb(position)
}

/// The rules of thumb. They look only at the mover's hand and at what everybody has seen.
pub(super) fn by_thumb(position: &Position) -> Move {
    match position.phase() {
        Phase::Lead => lead(position),
        Phase::Defend => defend(position),
        Phase::Add | Phase::Over => add(position),
    }
}

fn worth(position: &Position, card: Card) -> i32 {
    card.rank().index() as i32 + if card.suit() == position.trump() { TRUMP } else { 0 }
}

/// The other cards of `card`'s rank among `cards`.
fn twins(cards: CardSet, card: Card) -> CardSet {
    (cards & CardSet::of_rank(card.rank())) - card
}

/// Leads one card of a cheap rank; its twins follow as adds.
fn lead(position: &Position) -> Move {
    let hand = position.hand(position.mover());
    let remembered = position.known_hand(position.defender());
    // Against one opponent, twins are a threat. At a larger table it matters more to keep high cards.
    let twin_bonus = if position.players_in() == 2 { 5 } else { 1 };
    let cost = |&card: &Card| {
        let beaten_in_suit = position.beaters(card) & CardSet::of_suit(card.suit()) & remembered;
        worth(position, card) - twin_bonus * twins(hand - position.trumps(), card).len() as i32
            + 3 * i32::from(!beaten_in_suit.is_empty())
            + 2 * i32::from(!twins(remembered, card).is_empty())
    };
    Move::Lead(hand.iter().min_by_key(cost).map(CardSet::from).unwrap_or_default())
}

fn defend(position: &Position) -> Move {
    let spends_trump =
        |mv: &Move| matches!(mv, Move::Transfer(card) if card.suit() == position.trump());
    let free_transfer = position.transfers().find(|mv| !spends_trump(mv));
    free_transfer
        .or_else(|| beat(position))
        .or_else(|| position.transfers().next())
        .unwrap_or(Move::Take)
}

/// The next beat, unless the attack cannot be held or costs too much.
fn beat(position: &Position) -> Option<Move> {
    let hand = position.hand(position.mover());
    let attack = position.cheapest(position.unbeaten()).filter(|_| position.can_beat_all())?;
    // A rank that is already on the table gives the attackers nothing new to add. Twins are worth
    // keeping together only against one opponent.
    let twin_cost = if position.players_in() == 2 { 2 } else { 0 };
    let cost = |&card: &Card| {
        worth(position, card) - 3 * i32::from(position.fitting().contains(card))
            + twin_cost * twins(hand, card).len() as i32
    };
    let answer = (hand & position.beaters(attack)).iter().min_by_key(cost)?;

    // Early on, a small table is not worth a top trump, and a table with a trump on it is worth having.
    // At a larger table too many would add to it.
    let too_dear = position.stock_len() > LATE_STOCK
        && position.players_in() == 2
        && answer.suit() == position.trump()
        && (!(position.table() & position.trumps()).is_empty()
            || (answer.rank() >= Rank::King && position.attacks() <= 2 && hand.len() <= 8));
    (!too_dear).then_some(Move::Beat(attack, answer))
}

fn add(position: &Position) -> Move {
    let can_spare = |card: &Card| match position.stock_len() {
        0 => true,
        _ if card.suit() == position.trump() => false,
        stock if stock <= LATE_STOCK || position.players_in() > 2 => true,
        _ => card.rank() < Rank::King || !position.is_taking(),
    };
    position.cheapest(position.fitting()).filter(can_spare).map_or(Move::Pass, Move::Add)
}
