//! The baseline player. Strength figures are measured against it, so it must never change.

use cards::CardSet;

use crate::durak::{Move, Phase, Position};

#[inline]
pub(super) fn choose(position: &Position) -> Move {
    let hand = position.hand(position.mover());
    match position.phase() {
        Phase::Lead => Move::Lead(position.cheapest(hand).map(CardSet::from).unwrap_or_default()),
        Phase::Defend => {
            let transfer =
                (position.transferable() - position.trumps()).lowest().map(Move::Transfer);
            let beat = || {
                let attack = position.cheapest(position.unbeaten())?;
                Some(Move::Beat(attack, position.cheapest(hand & position.beaters(attack))?))
            };
            transfer.or_else(beat).unwrap_or(Move::Take)
        }
        Phase::Add | Phase::Over => {
            let kept = if position.stock_len() > 0 { position.trumps() } else { CardSet::EMPTY };
            position.cheapest(position.fitting() - kept).map_or(Move::Pass, Move::Add)
        }
    }
}
