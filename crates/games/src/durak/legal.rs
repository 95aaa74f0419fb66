//! Which moves are legal, and why another is not.

use arrayvec::ArrayVec;
use cards::{Card, CardSet};

use super::{Move, Phase, Position};

/// Room for the most moves there can be: 187 leads from a hand of 51 cards.
pub(super) type Moves = ArrayVec<Move, 192>;

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Nobody is to move.
    #[error("the game is over")]
    Over,
    /// The seat to move is asked for something else.
    #[error("the seat to move must {}", expected(*.0))]
    OutOfTurn(Phase),
    /// The mover lacks this card.
    #[error("the seat to move does not hold {0}")]
    NotHeld(Card),
    /// A lead has no card, or cards of several ranks.
    #[error("a lead is one or more cards of one rank")]
    NotOneRank,
    /// A lead has more cards than this cap.
    #[error("this bout's cap is {0}")]
    OverCap(usize),
    /// No card of this one's rank is on the table.
    #[error("the rank of {0} is not on the table")]
    RankNotOnTable(Card),
    /// This card is not an attack that waits for an answer.
    #[error("{0} is not an unbeaten attack card")]
    NotUnbeaten(Card),
    /// The second card does not beat the first.
    #[error("{1} does not beat {0}")]
    DoesNotBeat(Card, Card),
    /// This table plays without transfers.
    #[error("this table plays without transfers")]
    NoTransfers,
    /// A card of this bout has been beaten already.
    #[error("it is too late to transfer once a card is beaten")]
    TooLateToTransfer,
    /// The next seat holds fewer cards than would be on the table.
    #[error("the next seat holds too few cards for a transfer")]
    NextHoldsTooFew,
    /// The house rule is off, the card is no trump, or it has been shown in this bout.
    #[error("only a trump may be shown, once a bout, and only where the table allows it")]
    CannotShow,
}

fn expected(phase: Phase) -> &'static str {
    match phase {
        Phase::Lead => "lead",
        Phase::Defend => "answer the attack or take",
        Phase::Add | Phase::Over => "add or pass",
    }
}

fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

impl Position {
    /// Every card that beats `attack`.
    #[inline]
    pub fn beaters(&self, attack: Card) -> CardSet {
        let in_suit = CardSet::of_suit(attack.suit()) & CardSet::above(attack.rank());
        if attack.suit() == self.trump() { in_suit } else { in_suit | self.trumps() }
    }

    /// Says whether the seat to move may play `mv`.
    pub fn check(&self, mv: Move) -> Result<(), Refusal> {
        let phase = match mv {
            Move::Lead(_) => Phase::Lead,
            Move::Add(_) | Move::Pass => Phase::Add,
            Move::Beat(..) | Move::Transfer(_) | Move::Show(_) | Move::Take => Phase::Defend,
        };
        require(self.phase() != Phase::Over, Refusal::Over)?;
        require(self.phase() == phase, Refusal::OutOfTurn(self.phase()))?;
        if let Some(card) = (mv.cards() - self.hand(self.mover())).lowest() {
            return Err(Refusal::NotHeld(card));
        }
        match mv {
            Move::Lead(cards) => {
                require(cards.whole_ranks().len() == 4, Refusal::NotOneRank)?;
                require(cards.len() <= self.cap(), Refusal::OverCap(self.cap()))
            }
            Move::Add(card) => self.check_rank(card),
            Move::Beat(attack, answer) => {
                require(self.unbeaten().contains(attack), Refusal::NotUnbeaten(attack))?;
                require(self.beaters(attack).contains(answer), Refusal::DoesNotBeat(attack, answer))
            }
            Move::Transfer(card) => self.check_rank(card).and(self.check_transfer(1)),
            Move::Show(card) => {
                require(self.showable().contains(card), Refusal::CannotShow)?;
                self.check_rank(card).and(self.check_transfer(0))
            }
            Move::Take | Move::Pass => Ok(()),
        }
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.moves().to_vec()
    }

    /// The legal moves in their natural order: cheap cards first, and of one rank the most cards.
    pub(super) fn moves(&self) -> Moves {
        let hand = self.hand(self.mover());
        let mut moves = Moves::new();
        match self.phase() {
            Phase::Lead => {
                let (plain, trumps) = (hand - self.trumps(), hand & self.trumps());
                let mut rest = plain;
                while let Some(card) = rest.lowest() {
                    let of_rank = rest & CardSet::of_rank(card.rank());
                    rest -= of_rank;
                    moves.extend(self.leads(of_rank));
                }
                for trump in trumps {
                    let of_rank = (plain & CardSet::of_rank(trump.rank())) | trump;
                    moves.extend(self.leads(of_rank).filter(|mv| mv.cards().contains(trump)));
                }
            }
            Phase::Defend => {
                for attack in self.cheapest_first(self.unbeaten()) {
                    let answers = self.cheapest_first(hand & self.beaters(attack));
                    moves.extend(answers.map(|answer| Move::Beat(attack, answer)));
                }
                moves.extend(self.transfers());
                moves.push(Move::Take);
            }
            Phase::Add => {
                moves.extend(self.cheapest_first(self.fitting()).map(Move::Add));
                moves.push(Move::Pass);
            }
            Phase::Over => {}
        }
        moves
    }

    /// Non-trumps before trumps, then by rank, then by suit.
    pub(super) fn cheapest_first(&self, cards: CardSet) -> impl Iterator<Item = Card> + use<> {
        (cards - self.trumps()).iter().chain(cards & self.trumps())
    }

    #[inline]
    pub(super) fn cheapest(&self, cards: CardSet) -> Option<Card> {
        (cards - self.trumps()).lowest().or(cards.lowest())
    }

    /// The mover's cards of the ranks on the table.
    #[inline]
    pub(super) fn fitting(&self) -> CardSet {
        self.hand(self.mover()) & self.table().whole_ranks()
    }

    /// The cards that the defender may lay down to transfer.
    #[inline]
    pub(super) fn transferable(&self) -> CardSet {
        if self.check_transfer(1).is_ok() { self.fitting() } else { CardSet::EMPTY }
    }

    /// Every way to transfer, laying down or showing.
    pub(super) fn transfers(&self) -> impl Iterator<Item = Move> {
        let may_show = self.check_transfer(0).is_ok();
        let shown = if may_show { self.fitting() & self.showable() } else { CardSet::EMPTY };
        self.cheapest_first(self.transferable())
            .map(Move::Transfer)
            .chain(shown.iter().map(Move::Show))
    }

    fn leads(&self, of_rank: CardSet) -> impl Iterator<Item = Move> {
        of_rank.subsets().filter(|cards| cards.len() <= self.cap()).map(Move::Lead)
    }

    fn showable(&self) -> CardSet {
        let allowed = self.rules().transfer_by_showing && !self.trump_was_shown();
        if allowed { self.trumps() } else { CardSet::EMPTY }
    }

    fn check_rank(&self, card: Card) -> Result<(), Refusal> {
        require(self.table().whole_ranks().contains(card), Refusal::RankNotOnTable(card))
    }

    #[inline]
    fn check_transfer(&self, cards_laid: usize) -> Result<(), Refusal> {
        require(self.rules().transfer, Refusal::NoTransfers)?;
        require(self.table() == self.unbeaten(), Refusal::TooLateToTransfer)?;
        let next_holds = self.hand(self.next_opponent(self.defender())).len();
        require(next_holds >= self.attacks() + cards_laid, Refusal::NextHoldsTooFew)
    }
}
