//! Exact play for two players who can see every card: alpha-beta search with a table of positions.

use crate::durak::{Move, Phase, Position, Seat};

/// A result for the seat to move: 1 is a win, 0 a tie and -1 a loss.
type Value = i8;

/// With transfers a line of play can run to thousands of moves. The search gives up at this many,
/// which keeps it under a megabyte of stack.
const DEEPEST: usize = 500;

/// What is known about one position: its value lies between the two bounds.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    lower: Value,
    upper: Value,
}

/// A search with a budget of positions. Its table serves all the searches of one move, as long as
/// they are of one game with the stock down to the trump card.
pub(super) struct Solver {
    table: Vec<Entry>,
    budget: u32,
    depth: usize,
    /// A game that goes on for more moves than this counts as a tie.
    horizon: Option<usize>,
}

impl Solver {
    pub(super) const POSITIONS_A_MOVE: u32 = 1_500_000;

    /// The effort for one real move: a fraction of a second, and 4 MB.
    pub(super) fn for_a_move() -> Self {
        Self::new(18, Self::POSITIONS_A_MOVE)
    }

    pub(super) fn new(table_bits: u32, budget: u32) -> Self {
        Self { table: vec![Entry::default(); 1 << table_bits], budget, depth: 0, horizon: None }
    }

    /// Sets the number of positions that may still be visited.
    pub(super) fn allow(&mut self, budget: u32) {
        self.budget = budget;
    }

    pub(super) fn budget(&self) -> u32 {
        self.budget
    }

    /// The first of `moves` that does as well as any, with the mover's score under perfect play.
    /// `None` if the budget runs out.
    pub(super) fn best(&mut self, position: &Position, moves: &[Move]) -> Option<(Move, f32)> {
        let (mut best, mut best_value) = (*moves.first()?, -1);
        for &mv in moves {
            let value =
                self.value_for(position.mover(), &position.after_move(mv), best_value, 1)?;
            if value > best_value {
                (best, best_value) = (mv, value);
            }
            if value == 1 {
                break;
            }
        }
        Some((best, as_score(best_value)))
    }

    /// The score of `seat` under perfect play. `None` if the budget runs out.
    pub(super) fn score(&mut self, position: &Position, seat: Seat) -> Option<f32> {
        self.value_for(seat, position, -1, 1).map(as_score)
    }

    /// The same, if whatever has not ended after `moves` more counts as a tie.
    pub(super) fn score_within(
        &mut self,
        position: &Position,
        seat: Seat,
        moves: usize,
    ) -> Option<f32> {
        self.horizon = Some(moves);
        let score = self.score(position, seat);
        self.horizon = None;
        score
    }

    #[inline]
    fn value_for(
        &mut self,
        seat: Seat,
        position: &Position,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        self.depth += 1;
        let value = match position.score(seat) {
            Some(score) => Some((2.0 * score) as Value - 1),
            None if self.horizon.is_some_and(|moves| self.depth > moves) => Some(0),
            None if self.depth > DEEPEST => None,
            None if position.mover() == seat => self.search(position, alpha, beta),
            None => self.search(position, -beta, -alpha).map(|value| -value),
        };
        self.depth -= 1;
        value
    }

    fn search(&mut self, position: &Position, alpha: Value, beta: Value) -> Option<Value> {
        self.budget = self.budget.checked_sub(1)?;
        let mover = position.mover();
        let moves = position.options();
        if let [only] = moves[..] {
            return self.value_for(mover, &position.after_move(only), alpha, beta);
        }

        let key = key(position, self.horizon.map_or(0, |moves| moves + 1 - self.depth));
        let slot = key as usize & (self.table.len() - 1);
        let mut entry = self.table[slot];
        if entry.key != key {
            entry = Entry { key, lower: -1, upper: 1 };
        }
        if entry.lower >= beta || entry.lower == entry.upper {
            return Some(entry.lower);
        }
        if entry.upper <= alpha {
            return Some(entry.upper);
        }
        let (alpha, beta) = (alpha.max(entry.lower), beta.min(entry.upper));

        let mut best = -1;
        for &mv in &moves {
            best =
                best.max(self.value_for(mover, &position.after_move(mv), alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        if best > alpha {
            entry.lower = best;
        }
        if best < beta {
            entry.upper = best;
        }
        self.table[slot] = entry;
        Some(best)
    }
}

fn as_score(value: Value) -> f32 {
    f32::from(value + 1) / 2.0
}

/// A 64-bit hash of all that the rest of the game depends on.
fn key(position: &Position, moves_left: usize) -> u64 {
    // Two players can only go round in circles by transferring; otherwise the count never matters.
    let idle = if position.rules().transfer { position.idle_bouts() } else { 0 };
    let details = [
        idle,
        position.cap() as u8,
        position.attacks() as u8,
        moves_left as u8,
        u8::from(position.phase() == Phase::Defend),
        u8::from(position.is_taking()),
        u8::from(position.trump_was_shown()),
        u8::from(position.discard().is_empty()) + 2 * position.stock_len() as u8,
    ];
    let hands = [position.attacker(), position.defender()].map(|seat| position.hand(seat).bits());
    let parts = [hands[0], hands[1], position.table().bits(), position.unbeaten().bits()];
    parts.into_iter().chain([u64::from_le_bytes(details)]).fold(
        0x243f_6a88_85a3_08d3,
        |hash, part| {
            let product = u128::from(hash ^ part) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        },
    )
}
