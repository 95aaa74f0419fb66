//! What one seat knows. It is all that a computer player is handed.

use arrayvec::ArrayVec;
use cards::{Card, CardSet};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::trace::{Places, Trace};
use super::{Move, Phase, Position, Rules, Seat, Setup};

/// A whole deck, in the order of [`Setup::new`].
pub(super) type Deal = ArrayVec<Card, 52>;

const SWAP_TRIES: usize = 30;

/// Everything that an attentive person in the seat to move would know, and nothing else: two games
/// that differ only in where the unseen cards lie give equal views.
///
/// ```
/// use games::Game;
/// use games::durak::{Durak, Move, Player, Rules, Setup, View};
///
/// /// Always plays the first move that it may.
/// struct Hasty;
///
/// impl Player for Hasty {
///     fn choose(&self, view: &View, _seed: u64) -> Move {
///         view.legal_moves()[0]
///     }
/// }
///
/// let mut game = Durak::start(&Setup::numbered(Rules::default(), 1, None)?)?;
/// while let Some(view) = game.view() {
///     assert!((view.hand() & view.unseen()).is_empty());
///     game.apply(&Hasty.choose(&view, 0))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The position with the unseen cards put in sorted order, whatever their true places.
    blind: Position,
    first: Seat,
    shown_trump: Option<Card>,
    moves: Vec<Move>,
    /// Each card that has come to light, with the places in the deal that it can have come from.
    origins: Vec<(Card, Places)>,
    given_to_others: Places,
}

impl View {
    pub(super) fn new(setup: &Setup, moves: &[Move], seat: Seat) -> Self {
        let Trace { mut position, origins, received, .. } = Trace::new(setup, moves, Some(seat));
        position.replace_unseen(seat, position.unseen_by(seat).iter());
        Self {
            blind: position,
            first: setup.first(),
            shown_trump: setup.shown_trump(),
            moves: moves.to_vec(),
            origins,
            given_to_others: received.iter().sum::<Places>() - received[seat],
        }
    }

    /// The seat whose view this is. It is to move.
    pub fn seat(&self) -> Seat {
        self.blind.mover()
    }

    /// The table's rules.
    pub fn rules(&self) -> &Rules {
        self.blind.rules()
    }

    /// This seat's cards.
    pub fn hand(&self) -> CardSet {
        self.blind.hand(self.seat())
    }

    /// The cards that may be in the stock or in another hand.
    pub fn unseen(&self) -> CardSet {
        self.blind.unseen_by(self.seat())
    }

    /// What this seat is asked for.
    pub fn phase(&self) -> Phase {
        self.blind.phase()
    }

    /// Every move of the game so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.blind.legal_moves()
    }

    /// A position that fits everything this seat has seen, with the unseen cards dealt at random.
    pub fn sample(&self, rng: &mut impl Rng) -> Position {
        let mut world = self.blind;
        world.replace_unseen(self.seat(), self.shuffled_unseen(rng).into_iter());
        world
    }

    /// The position with made-up places for the unseen cards. Where [`View::hides_nothing`], it is
    /// the true one.
    pub(super) fn blind(&self) -> &Position {
        &self.blind
    }

    /// With one opponent left and at most the trump card in the stock, the unseen cards are their hand.
    pub(super) fn hides_nothing(&self) -> bool {
        self.blind.players_in() == 2 && self.blind.stock_len() <= 1
    }

    /// A random deal from which [`View::moves`] lead to what this seat sees now.
    pub(super) fn sample_deal(&self, rng: &mut impl Rng) -> Deal {
        let mut deal: Deal = self.rules().deck.cards().iter().collect();
        let mut free: Places = (1 << deal.len()) - 1;
        for &(card, places) in &self.origins {
            let mut open = places & free;
            for _ in 0..rng.random_range(0..open.count_ones()) {
                open &= open - 1;
            }
            let place = open.trailing_zeros();
            deal[place as usize] = card;
            free &= !(1 << place);
        }
        for card in self.shuffled_unseen(rng) {
            deal[free.trailing_zeros() as usize] = card;
            free &= free - 1;
        }
        deal
    }

    /// Another such deal, in which one card that somebody else was given has changed places, if a few
    /// tries find one.
    pub(super) fn swap_two(&self, deal: &Deal, rng: &mut impl Rng) -> Deal {
        let may_lie = |card: Card, place: usize| {
            self.origins.iter().all(|&(traced, places)| traced != card || places >> place & 1 == 1)
        };
        let mut deal = deal.clone();
        for _ in 0..SWAP_TRIES {
            let [a, b] = [(); 2].map(|()| rng.random_range(0..deal.len() as u32) as usize);
            if a != b
                && self.given_to_others >> a & 1 == 1
                && may_lie(deal[a], b)
                && may_lie(deal[b], a)
            {
                deal.swap(a, b);
                break;
            }
        }
        deal
    }

    /// Plays the game so far again in such a deal. `watch` sees each move of another seat before it
    /// is made, and how many moves ago that was.
    #[inline]
    pub(super) fn replay(
        &self,
        deal: &Deal,
        mut watch: impl FnMut(&Position, Move, usize),
    ) -> Position {
        let mut position = Position::dealt(*self.rules(), deal, self.first, self.shown_trump);
        for (&mv, age) in self.moves.iter().zip((0..self.moves.len()).rev()) {
            if position.mover() != self.seat() {
                watch(&position, mv, age);
            }
            position.play(mv);
        }
        position
    }

    fn shuffled_unseen(&self, rng: &mut impl Rng) -> ArrayVec<Card, 52> {
        let mut cards: ArrayVec<Card, 52> = self.unseen().iter().collect();
        cards.shuffle(rng);
        cards
    }
}
