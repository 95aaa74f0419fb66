//! Hints and reviews: the expert's findings from the player's own view, with reasons that are facts.

use cards::{Card, CardSet};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{Dice, expert};
use crate::durak::{Move, View};

/// A move is a mistake only if it costs this much,
const LEAST_MISTAKE: f32 = 0.04;
/// and this many standard errors, so that the luck of the sample is not blamed on the player.
const LEAST_ERRORS: f32 = 3.0;

/// The expert's advice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// The move to play.
    pub best: Move,
    /// The expected score after it, from 0 (the fool) to 1. A tie counts a half.
    pub chance: f32,
    /// Something true of the position that speaks for it.
    pub reason: Reason,
}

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
    /// It beats with a rank that is on the table already, so nothing new can be added.
    NoNewRank,
    /// It is the cheapest card that beats that attack.
    CheapestAnswer,
    /// It passes the attack on.
    PassesAttackOn,
    /// The hand cannot beat every attack card.
    CannotBeatAll,
    /// Every other move would spend a trump.
    SavesTrumps,
    /// Taking gains a trump from the table.
    GainsTrump,
    /// Passing keeps cards that could have been added.
    KeepsCards,
    /// None of the above: it did best in the deals that were tried.
    DidBest,
}

/// The coach's opinion of a move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// What the expert would have played.
    pub hint: Hint,
    /// The expected score after the move that was played.
    pub chance: f32,
    /// How much it cost, if that is clearly more than noise.
    pub mistake: Option<f32>,
}

/// What the expert would play in this seat.
pub fn hint(view: &View, seed: u64) -> Hint {
    advise(view, &expert::weigh(view, None, &mut Dice::seed_from_u64(seed)))
}

/// Judges `played` by what could be seen at the time. `None` if it is not legal there.
pub fn judge(view: &View, played: Move, seed: u64) -> Option<Judgement> {
    view.blind().check(played).ok()?;
    let findings = expert::weigh(view, Some(played), &mut Dice::seed_from_u64(seed));
    let (cost, error) = findings.tally.lead(findings.best, played);
    Some(Judgement {
        hint: advise(view, &findings),
        chance: findings.tally.chance(played),
        mistake: (cost >= LEAST_MISTAKE && cost > LEAST_ERRORS * error).then_some(cost),
    })
}

fn advise(view: &View, findings: &expert::Findings) -> Hint {
    let (best, chance) = (findings.best, findings.tally.chance(findings.best));
    let reason = match view.blind().moves().len() {
        1 => Reason::OnlyMove,
        _ if findings.exact && chance > 0.5 => Reason::ForcedWin,
        _ if findings.exact && chance < 0.5 => Reason::LostAnyway,
        _ if findings.exact => Reason::ForcedTie,
        _ => explain(view, best),
    };
    Hint { best, chance, reason }
}

fn explain(view: &View, mv: Move) -> Reason {
    let (position, hand) = (view.blind(), view.hand());
    let is_cheapest =
        |among: CardSet| position.cheapest(among).map(CardSet::from) == Some(mv.cards());
    let has_trump = |cards: CardSet| !(cards & position.trumps()).is_empty();
    let spends_trump = |mv: Move| has_trump(mv.cards()) && !matches!(mv, Move::Show(_));
    let defender_may_hold = position.known_hand(position.defender()) | view.unseen();
    let unbeatable = |card: Card| (position.beaters(card) & defender_may_hold).is_empty();
    match mv {
        Move::Add(_) if position.is_taking() => Reason::DefenderTakes,
        Move::Lead(_) | Move::Add(_) if mv.cards().iter().all(unbeatable) => Reason::Unbeatable,
        Move::Lead(cards) if cards.len() > 1 && !has_trump(cards) => Reason::ShedsSeveral,
        Move::Lead(_) if is_cheapest(hand) => Reason::ShedsCheapest,
        Move::Add(_) if is_cheapest(position.fitting()) => Reason::ShedsCheapest,
        Move::Beat(_, answer) if position.fitting().contains(answer) => Reason::NoNewRank,
        Move::Beat(attack, _) if is_cheapest(hand & position.beaters(attack)) => {
            Reason::CheapestAnswer
        }
        Move::Transfer(_) | Move::Show(_) => Reason::PassesAttackOn,
        Move::Take if !position.can_beat_all() => Reason::CannotBeatAll,
        Move::Take if has_trump(position.table()) => Reason::GainsTrump,
        Move::Take | Move::Pass
            if position.moves().iter().all(|&other| other == mv || spends_trump(other)) =>
        {
            Reason::SavesTrumps
        }
        Move::Pass => Reason::KeepsCards,
        _ => Reason::DidBest,
    }
}
