//! Endings in which one move wins: those that come with Parlor, and those that a player let slip.

use std::fmt;
use std::sync::LazyLock;

use super::easy;
use super::solver::Solver;
use crate::Record;
use crate::durak::{Durak, Move, Position, Rules, Seat, Setup};

/// The cards that may be left in a puzzle of each grade.
const MOST_CARDS: [usize; 3] = [8, 10, 13];
const FEWEST_CARDS: usize = 5;
const FEWEST_MOVES: usize = 3;

/// `cargo run --release -p games --example puzzles` makes the file again.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let read = |line: &str| {
        let mut numbers = line.split(' ').map(|number| number.parse().ok());
        let mut next = || numbers.next().flatten();
        Some(Puzzle { deal: next()?, moves: next()? as usize, grade: next()? as usize })
    };
    include_str!("puzzles.txt").lines().filter_map(read).collect()
});

/// An ending of two, without a stock, in which exactly one move wins, and it is not the cheapest card.
///
/// ```
/// use games::durak::{Puzzle, solve};
///
/// let record = Puzzle::all()[0].record();
/// assert_eq!(solve(&record.state().view().unwrap()).unwrap().score, 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// It is where `easy` gets to against itself in the deal of this number, after this many moves.
    deal: u64,
    moves: usize,
    grade: usize,
}

impl Puzzle {
    /// How many grades there are.
    pub const GRADES: usize = MOST_CARDS.len();

    /// Parlor's own, from the easiest. Each keeps its place in later releases.
    pub fn all() -> &'static [Self] {
        &PUZZLES
    }

    /// From 0: one less than the number of times that the cheapest card would throw the win away,
    /// along the longest defence.
    pub fn grade(&self) -> usize {
        self.grade
    }

    /// The game up to the puzzle, whose solver is to move.
    pub fn record(&self) -> Record<Durak> {
        let mut record = game_of_cheapest_cards(self.deal);
        record.rewind(self.moves);
        record
    }

    /// The first puzzle in a deal. It is here for the `puzzles` example, and is no stable interface.
    #[doc(hidden)]
    pub fn in_deal(deal: u64) -> Option<Self> {
        let record = game_of_cheapest_cards(deal);
        (1..).zip(record.history()).find_map(|(moves, (_, game))| {
            grade(game.position()).map(|grade| Self { deal, moves, grade })
        })
    }
}

/// A line of the file that the `puzzles` example writes. It is no stable interface.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.deal, self.moves, self.grade)
    }
}

/// The number of moves before the last one with which `seat` threw a proved win away, if there is one.
pub fn last_slip(record: &Record<Durak>, seat: Seat) -> Option<usize> {
    let later = record.history().map(|(_, game)| *game.position());
    let positions: Vec<Position> =
        [*record.opening().position()].into_iter().chain(later).collect();
    let mut solver = Solver::for_a_move();
    let mut slips = positions.windows(2).enumerate().rev().filter(|(_, step)| {
        let [before, after] = [step[0], step[1]];
        before.players_in() == 2
            && before.stock_len() <= 1
            && before.to_move() == Some(seat)
            && solver.score(&after, seat).is_some_and(|score| score < 1.0)
            && solver.score(&before, seat) == Some(1.0)
    });
    slips.next().map(|(moves, _)| moves)
}

fn game_of_cheapest_cards(deal: u64) -> Record<Durak> {
    let setup = Setup::numbered(Rules::default(), deal, None);
    let mut record = setup.and_then(Record::<Durak>::new).expect("the default rules can be dealt");
    while record.apply(easy::choose(record.state().position())).is_ok() {}
    record
}

/// `None` unless the position is a puzzle.
fn grade(position: &Position) -> Option<usize> {
    let (seat, moves) = (position.to_move()?, position.moves());
    let cards = (position.rules().deck.cards() - position.discard()).len();
    let fits = (FEWEST_CARDS..=MOST_CARDS[Puzzle::GRADES - 1]).contains(&cards);
    if position.stock_len() > 0 || !fits || moves.len() < FEWEST_MOVES {
        return None;
    }
    let mut solver = Solver::for_a_move();
    let wins = |solver: &mut Solver, position: &Position, mv: Move| {
        solver.allow(Solver::POSITIONS_A_MOVE);
        solver.score(&position.after_move(mv), seat).map(|score| score == 1.0)
    };
    let verdicts: Vec<bool> =
        moves.iter().map(|&mv| wins(&mut solver, position, mv)).collect::<Option<_>>()?;
    let has_one_win = verdicts.iter().filter(|&&wins| wins).count() == 1;
    if !has_one_win || wins(&mut solver, position, easy::choose(position))? {
        return None;
    }
    let (mut line, mut traps) = (*position, 0);
    while let Some(mover) = line.to_move() {
        traps += usize::from(mover == seat && !wins(&mut solver, &line, easy::choose(&line))?);
        solver.allow(Solver::POSITIONS_A_MOVE);
        line.play(solver.solution(&line)?.best);
    }
    Some(traps.min(Puzzle::GRADES) - 1).filter(|&grade| cards <= MOST_CARDS[grade])
}
