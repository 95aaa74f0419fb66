//! Plain facts that speak for a move, as the player can check them.

use cards::{Card, CardSet};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::Dice;
use crate::durak::{Move, Position, View};

/// Why a move is advised. Each is checked against what the player can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// There is no other move.
    OnlyMove,
    /// Nothing is hidden, and it wins against any play.
    ForcedWin,
    /// Nothing is hidden, and it ties against the best play.
    ForcedTie,
    /// Nothing is hidden, and every move loses against the best play.
    LostAnyway,
    /// No card that the defender can hold beats it.
    Unbeatable,
    /// It gets rid of several cards of one rank, none of them a trump.
    ShedsSeveral,
    /// It gets rid of the cheapest card that could be played.
    ShedsCheapest,
    /// The defender is taking, so the card is gone for free.
    DefenderTakes,
    /// It beats with a rank that is on the table already, so no new rank can be added.
    NoNewRank,
    /// It is the cheapest card that beats that attack.
    CheapestAnswer,
    /// It passes the attack on.
    PassesAttackOn,
    /// The hand cannot beat every attack card.
    CannotBeatAll,
    /// Every other move would spend a trump.
    SavesTrumps,
    /// Taking gains a trump that somebody else has played.
    GainsTrump,
    /// Passing keeps cards that could have been added.
    KeepsCards,
    /// None of the above: it did best in the deals that were tried.
    DidBest,
    /// It plays the last cards of the hand, and there are none to draw.
    GoesOut,
    /// Of the cards that the defender can hold, only trumps beat it.
    CostsATrump,
    /// The hand has another plain card of this rank, to add afterwards.
    HasATwin,
    /// No other player can hold a card of this rank.
    LastOfItsRank,
    /// It beats the last card that this bout may have.
    EndsTheAttack,
    /// The cheapest answer has a twin in the hand, and this one has none.
    KeepsAPair,
    /// Any defence would spend the highest trump of the hand.
    SavesTopTrump,
    /// It leads the only card of its suit in the hand, and no trump.
    ShedsASuit,
    /// It attacks with the lowest trump of the hand, which keeps a higher one.
    SparesATrump,
}

/// The first fact that holds, the most telling ones first.
pub(super) fn explain(view: &View, mv: Move) -> Reason {
    let facts = Facts { view, position: view.blind(), hand: view.hand() };
    let found = match mv {
        Move::Show(_) => Some(Reason::PassesAttackOn),
        _ if mv.cards() == facts.hand && facts.position.stock_len() == 0 && facts.is_final(mv) => {
            Some(Reason::GoesOut)
        }
        Move::Lead(_) | Move::Add(_) => facts.for_attack(mv),
        Move::Beat(attack, answer) => facts.for_answer(attack, answer),
        Move::Transfer(_) => Some(Reason::PassesAttackOn),
        Move::Take | Move::Pass => facts.for_restraint(mv),
    };
    found.unwrap_or(Reason::DidBest)
}

struct Facts<'a> {
    view: &'a View,
    position: &'a Position,
    hand: CardSet,
}

impl Facts<'_> {
    fn for_attack(&self, mv: Move) -> Option<Reason> {
        let (position, cards, is_lead) = (self.position, mv.cards(), matches!(mv, Move::Lead(_)));
        let (card, trumps) = (cards.lowest()?, position.trumps());
        let may_hold = position.known_hand(position.defender()) | self.view.unseen();
        let beaters: CardSet =
            cards.iter().flat_map(|card| position.beaters(card) & may_hold).collect();
        let choice = if is_lead { self.hand } else { position.fitting() };
        let (is_plain, is_single) = ((cards & trumps).is_empty(), cards.len() == 1);
        let of_suit = self.hand & CardSet::of_suit(card.suit());
        first([
            (position.is_taking(), Reason::DefenderTakes),
            (beaters.is_empty(), Reason::Unbeatable),
            (is_plain && trumps.contains(beaters), Reason::CostsATrump),
            (is_plain && !is_single, Reason::ShedsSeveral),
            (is_lead && is_plain && self.has_twin(card), Reason::HasATwin),
            (is_single && position.cheapest(choice) == Some(card), Reason::ShedsCheapest),
            (is_lead && is_plain && of_suit == cards, Reason::ShedsASuit),
            (
                is_single && !is_plain && of_suit.len() > 1 && of_suit.lowest() == Some(card),
                Reason::SparesATrump,
            ),
        ])
    }

    fn for_answer(&self, attack: Card, answer: Card) -> Option<Reason> {
        let position = self.position;
        let cheapest = position.cheapest(self.hand & position.beaters(attack))?;
        let elsewhere =
            position.rules().deck.cards() - position.discard() - position.table() - self.hand;
        let is_last = position.attacks() == position.cap() && position.unbeaten().len() == 1;
        first([
            (is_last, Reason::EndsTheAttack),
            (position.fitting().contains(answer), Reason::NoNewRank),
            (cheapest == answer, Reason::CheapestAnswer),
            (!elsewhere.whole_ranks().contains(answer), Reason::LastOfItsRank),
            (self.has_twin(cheapest) && !self.has_twin(answer), Reason::KeepsAPair),
        ])
    }

    fn for_restraint(&self, mv: Move) -> Option<Reason> {
        let (position, is_take) = (self.position, mv == Move::Take);
        let spent =
            |mv: &Move| if matches!(mv, Move::Show(_)) { CardSet::EMPTY } else { mv.cards() };
        let others: Vec<CardSet> =
            position.moves().iter().filter(|&&other| other != mv).map(spent).collect();
        let top = (self.hand & position.trumps()).highest();
        first([
            (is_take && !position.can_beat_all(), Reason::CannotBeatAll),
            (
                is_take && top.is_some_and(|top| others.iter().all(|cards| cards.contains(top))),
                Reason::SavesTopTrump,
            ),
            (is_take && self.lies_a_trump_of_another(), Reason::GainsTrump),
            (
                others.iter().all(|&cards| !(cards & position.trumps()).is_empty()),
                Reason::SavesTrumps,
            ),
            (!is_take, Reason::KeepsCards),
        ])
    }

    /// Whether no card can come back to a player whose hand `mv` empties.
    fn is_final(&self, mv: Move) -> bool {
        !matches!(mv, Move::Beat(..)) || self.position.unbeaten().len() == 1
    }

    fn has_twin(&self, card: Card) -> bool {
        !((self.hand & CardSet::of_rank(card.rank())) - self.position.trumps() - card).is_empty()
    }

    fn lies_a_trump_of_another(&self) -> bool {
        let trumps = self.position.table() & self.position.trumps();
        let age_of = |card| self.view.moves().iter().rev().position(|mv| mv.cards().contains(card));
        let (deal, mut found) = (self.view.sample_deal(&mut Dice::seed_from_u64(0)), false);
        self.view.replay(&deal, |_, _, age| {
            found |= trumps.iter().any(|card| age_of(card) == Some(age))
        });
        found
    }
}

fn first<const N: usize>(facts: [(bool, Reason); N]) -> Option<Reason> {
    facts.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
