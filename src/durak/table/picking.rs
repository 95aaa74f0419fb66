//! Turns taps on cards into a move: at once where a card can do one thing, and otherwise in steps.

use cards::{Card, CardSet};
use games::durak::{Durak, Move, Phase, Position, Refusal, Seat};

use crate::durak::felt::Marks;

/// What the player has picked, but not yet played.
#[derive(Default)]
pub(super) struct Picking {
    /// Taps gather cards for one lead.
    several: bool,
    picked: CardSet,
    /// What the one picked card can do, each with its place on the table.
    targets: Vec<(usize, Move)>,
    /// The keyboard's place in the hand and among the targets. It is hidden until a key is used.
    cursor: Option<Card>,
    target_cursor: usize,
}

/// The cards with which the seat to move can do something.
pub(super) fn playable(position: &Position) -> CardSet {
    position.legal_moves().into_iter().flat_map(Move::cards).collect()
}

/// The cards that can be led together with another.
pub(super) fn in_company(position: &Position) -> CardSet {
    let leads = position.legal_moves().into_iter().map(Move::cards);
    leads.filter(|cards| cards.len() > 1).flatten().collect()
}

/// The moves of one card, each with its place on the table: on an attack, or beside them.
fn targets(game: &Durak, card: Card) -> Vec<(usize, Move)> {
    let pairs = game.pairs().iter().enumerate();
    let beats = pairs.map(|(spot, pair)| (spot, Move::Beat(pair.attack, card)));
    let is_legal = |mv: &Move| game.position().check(*mv).is_ok();
    let others = [Move::Lead(card.into()), Move::Add(card), Move::Transfer(card), Move::Show(card)];
    let beside = (game.pairs().len()..).zip(others.into_iter().filter(is_legal));
    beats.filter(|(_, mv)| is_legal(mv)).chain(beside).collect()
}

/// The refusal of the move that a tap on `card` most likely meant.
fn why_not(position: &Position, card: Card) -> Refusal {
    let meant = match position.unbeaten().lowest().filter(|_| position.phase() == Phase::Defend) {
        Some(_)
            if position.rules().transfer
                && position.table() == position.unbeaten()
                && position.table().whole_ranks().contains(card) =>
        {
            Move::Transfer(card)
        }
        Some(attack) => Move::Beat(attack, card),
        None => Move::Add(card),
    };
    position.check(meant).err().unwrap_or(Refusal::Over)
}

impl Picking {
    pub(super) fn picked(&self) -> CardSet {
        self.picked
    }

    pub(super) fn is_gathering(&self) -> bool {
        self.several
    }

    pub(super) fn is_choosing(&self) -> bool {
        !self.targets.is_empty()
    }

    pub(super) fn cursor(&self) -> Option<Card> {
        self.cursor
    }

    /// Puts the picked cards back, and says whether anything was under way.
    pub(super) fn clear(&mut self) -> bool {
        let under_way = self.several || !self.picked.is_empty();
        *self = Self { cursor: self.cursor, ..Self::default() };
        under_way
    }

    pub(super) fn gather(&mut self) {
        self.several = true;
    }

    /// Holds a card ready to be added as soon as the player is asked.
    pub(super) fn hold(&mut self, card: Card) {
        self.picked = CardSet::from(card) - self.picked;
    }

    /// A tap on a card on the player's move. `Ok(None)` means that the move is not complete yet.
    pub(super) fn tap(
        &mut self,
        game: &Durak,
        card: Card,
        together: bool,
    ) -> Result<Option<Move>, Refusal> {
        let position = game.position();
        self.cursor = self.cursor.and(Some(card));
        if self.picked.contains(card) {
            self.picked -= card;
            self.targets.clear();
        } else if position.phase() == Phase::Lead && (together || self.several) {
            position.check(Move::Lead(self.picked | card))?;
            self.several = true;
            self.picked |= card;
        } else {
            self.clear();
            match targets(game, card)[..] {
                [] => return Err(why_not(position, card)),
                [(_, only)] => return Ok(Some(only)),
                _ => self.lift(game, card),
            }
        }
        Ok(None)
    }

    /// Shows where a card may go, if there is a choice.
    pub(super) fn lift(&mut self, game: &Durak, card: Card) {
        let targets = targets(game, card);
        if !self.several {
            self.clear();
        }
        if targets.len() > 1 {
            (self.picked, self.targets) = (card.into(), targets);
        }
    }

    /// A dragged card lands on the table. It brings along the cards gathered for a lead.
    pub(super) fn drop(
        &mut self,
        game: &Durak,
        card: Card,
        spot: usize,
    ) -> Result<Option<Move>, Refusal> {
        if self.several {
            let lead = Move::Lead(self.picked | card);
            game.position().check(lead).map(|()| Some(lead))
        } else if self.is_choosing() {
            Ok(self.target_at(spot))
        } else {
            self.tap(game, card, false)
        }
    }

    pub(super) fn target_at(&self, spot: usize) -> Option<Move> {
        self.targets.iter().find(|(at, _)| *at == spot).map(|&(_, mv)| mv)
    }

    pub(super) fn target_at_cursor(&self) -> Option<Move> {
        self.cursor.and(self.targets.get(self.target_cursor)).map(|&(_, mv)| mv)
    }

    /// Moves the cursor round the targets, or else round `hand`. At first it appears on a card of
    /// `playable`.
    pub(super) fn move_cursor(&mut self, hand: &[Card], playable: CardSet, step: i32) {
        let round = |at: usize, len: usize| (at + if step < 0 { len - 1 } else { 1 }) % len;
        match hand.iter().position(|&card| Some(card) == self.cursor) {
            Some(_) if self.is_choosing() => {
                self.target_cursor = round(self.target_cursor, self.targets.len());
            }
            Some(at) => self.cursor = Some(hand[round(at, hand.len())]),
            None => self.place_cursor(hand, playable),
        }
    }

    /// Puts the cursor on the first card of `hand` that is playable, if any is.
    pub(super) fn place_cursor(&mut self, hand: &[Card], playable: CardSet) {
        let first = hand.iter().find(|&&card| playable.contains(card)).or(hand.first());
        self.cursor = first.copied();
    }

    pub(super) fn marks(&self, position: &Position, you: Seat) -> Marks {
        let playable = (position.to_move() == Some(you)).then(|| match self.several {
            true if self.picked.is_empty() => in_company(position),
            true => self.picked.whole_ranks(),
            false => playable(position),
        });
        Marks {
            playable,
            picked: self.picked,
            cursor: self.cursor.filter(|_| playable.is_some() && !self.is_choosing()),
            targets: self.targets.clone(),
            target_cursor: self.cursor.map(|_| self.target_cursor),
            ..Marks::default()
        }
    }
}
