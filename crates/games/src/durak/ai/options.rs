//! The moves worth searching: the legal ones, less those that another move is always as good as.

use arrayvec::ArrayVec;

use crate::durak::{Move, Phase, Position};

/// Kept small, because searches make millions. Only a large hand that leads under the transfer rule
/// can have more options, and then only its leads of one card are listed.
pub(super) type Options = ArrayVec<Move, 52>;

impl Position {
    /// In natural order, cheapest first.
    #[inline]
    pub(super) fn options(&self) -> Options {
        let mut options = Options::new();
        let hand = self.hand(self.mover());
        match self.phase() {
            Phase::Lead => {
                // Without transfers, the attacker is asked first and can always add the others later.
                if !self.rules().transfer || !self.list_all(&mut options) {
                    options.extend(self.cheapest_first(hand).map(|card| Move::Lead(card.into())));
                }
            }
            Phase::Defend => {
                // Nobody else moves between two beats, so their order is free. Beating some and then
                // taking only gives the attackers more ranks to add.
                if let Some(attack) = self.cheapest(self.unbeaten())
                    && (self.unbeaten() == attack.into() || self.can_beat_all())
                {
                    let answers = self.cheapest_first(hand & self.beaters(attack));
                    options.extend(answers.map(|answer| Move::Beat(attack, answer)));
                }
                if self.rules().transfer {
                    options.extend(self.transfers());
                }
                options.push(Move::Take);
            }
            Phase::Add | Phase::Over => {
                options.extend(self.cheapest_first(self.fitting()).map(Move::Add));
                options.push(Move::Pass);
            }
        }
        options
    }

    /// Lists every legal move, if they fit. Not inlined, to keep that long list off a search's stack.
    #[inline(never)]
    fn list_all(&self, options: &mut Options) -> bool {
        options.try_extend_from_slice(&self.moves()).is_ok()
    }

    /// Answering each attack with its cheapest beater, trumps first, finds a full defence if there is one.
    pub(super) fn can_beat_all(&self) -> bool {
        let mut hand = self.hand(self.defender());
        let trumps = self.unbeaten() & self.trumps();
        trumps.iter().chain(self.unbeaten() - trumps).all(|attack| {
            self.cheapest(hand & self.beaters(attack)).inspect(|&answer| hand -= answer).is_some()
        })
    }
}
