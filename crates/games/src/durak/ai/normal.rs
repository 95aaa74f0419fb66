//! A decent person's play: save trumps and high cards, lead pairs, remember what was picked up, and
//! take rather than pay too much. It looks only at the mover's hand and at what everybody has seen.

use cards::{Card, CardSet, Rank};

use crate::durak::{Move, Phase, Position};

/// What being a trump adds to a card's worth, which is otherwise its rank.
const TRUMP: i32 = 13;
/// While the stock is larger than this, good cards are kept for the ending.
const LATE_STOCK: usize = 3;

pub(super) fn choose(position: &Position) -> Move {
    match position.phase() {
        Phase::Lead => lead(position),
        Phase::Defend => defend(position),
        Phase::Add | Phase::Over => add(position),
    }
}

fn worth(position: &Position, card: Card) -> i32 {
    card.rank().index() as i32 + if card.suit() == position.trump() { TRUMP } else { 0 }
}

fn lead(position: &Position) -> Move {
    let hand = position.hand(position.mover());
    let remembered = position.known_hand(position.defender());
    let cost = |&card: &Card| {
        let twins =
            ((hand & CardSet::of_rank(card.rank())) - card - position.trumps()).len() as i32;
        let in_suit = position.beaters(card) & CardSet::of_suit(card.suit());
        let easily_beaten = !(remembered & in_suit).is_empty();
        2 * worth(position, card) - 3 * twins + 2 * i32::from(easily_beaten)
    };
    let Some(card) = hand.iter().min_by_key(cost) else { return Move::Pass };
    let mut twins = (hand & CardSet::of_rank(card.rank())) - card - position.trumps();
    // Where a transfer would send all of them back, or they are worth keeping, one goes first.
    if position.rules().transfer || !can_spare(position, card) {
        twins = CardSet::EMPTY;
    }
    Move::Lead([card].into_iter().chain(twins).take(position.cap()).collect())
}

fn defend(position: &Position) -> Move {
    if let Some(card) = (position.transferable() - position.trumps()).lowest() {
        return Move::Transfer(card);
    }
    let trump_transfer = || {
        let trump = position.fitting() & position.trumps();
        let mut moves = trump.iter().flat_map(|card| [Move::Show(card), Move::Transfer(card)]);
        moves.find(|&mv| position.check(mv).is_ok())
    };
    match plan_defence(position) {
        Some((beat, dearest)) if !too_dear(position, dearest) => {
            trump_transfer().filter(|mv| matches!(mv, Move::Show(_))).unwrap_or(beat)
        }
        _ => trump_transfer().unwrap_or(Move::Take),
    }
}

/// The next beat of a defence that answers every attack, and the dearest card which that takes.
fn plan_defence(position: &Position) -> Option<(Move, Card)> {
    let mut hand = position.hand(position.mover());
    let mut ranks_open = position.table().whole_ranks();
    let mut plan: Option<(Move, Card)> = None;
    for attack in position.cheapest_first(position.unbeaten()) {
        // A rank that is already on the table gives the attackers nothing new to add.
        let cost = |&card: &Card| worth(position, card) - 3 * i32::from(ranks_open.contains(card));
        let answer = (hand & position.beaters(attack)).iter().min_by_key(cost)?;
        hand -= answer;
        ranks_open |= CardSet::of_rank(answer.rank());
        let (_, dearest) = plan.get_or_insert((Move::Beat(attack, answer), answer));
        if worth(position, answer) > worth(position, *dearest) {
            *dearest = answer;
        }
    }
    plan
}

/// Early on, a small table is not worth a high trump, and a table with a trump on it is worth having.
fn too_dear(position: &Position, answer: Card) -> bool {
    let early = position.stock_len() > 2 * LATE_STOCK;
    let trumps_to_gain = !(position.table() & position.trumps()).is_empty();
    early
        && answer.suit() == position.trump()
        && (trumps_to_gain || (answer.rank() >= Rank::Jack && position.attacks() <= 2))
}

fn add(position: &Position) -> Move {
    let spare = position.cheapest(position.fitting()).filter(|&card| can_spare(position, card));
    spare.map_or(Move::Pass, Move::Add)
}

fn can_spare(position: &Position, card: Card) -> bool {
    if card.suit() == position.trump() {
        let hand = position.hand(position.mover());
        position.stock_len() == 0 && (hand - position.trumps()).is_empty()
    } else if position.is_taking() {
        position.stock_len() <= LATE_STOCK || card.rank() < Rank::King
    } else {
        position.stock_len() <= LATE_STOCK || card.rank() < Rank::Ace
    }
}
