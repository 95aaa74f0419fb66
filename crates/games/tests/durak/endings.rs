//! Puzzles, and perfect play in open endings.

use games::durak::{Durak, Move, Puzzle, last_slip, solve};
use games::{Game, Record};

fn after(game: &Durak, mv: Move) -> Durak {
    let mut next = game.clone();
    next.apply(&mv).unwrap();
    next
}

fn wins(game: &Durak, seat: usize) -> bool {
    let Some(view) = game.view() else { return game.position().score(seat) == Some(1.0) };
    solve(&view).unwrap().score == f32::from(view.seat() == seat)
}

/// The moves until `seat` has won, if it hurries and the other side delays: by trying everything.
fn distance(game: &Durak, seat: usize) -> Option<usize> {
    let Some(mover) = game.position().to_move() else {
        return (game.position().score(seat) == Some(1.0)).then_some(0);
    };
    let is_sensible = |mv: &Move| !matches!(mv, Move::Lead(cards) if cards.len() > 1);
    let moves = game.position().legal_moves().into_iter().filter(is_sensible);
    let distances = moves.map(|mv| distance(&after(game, mv), seat));
    let rest = match mover == seat {
        true => distances.flatten().min(),
        false => distances.collect::<Option<Vec<_>>>()?.into_iter().max(),
    };
    rest.map(|moves| moves + 1)
}

#[test]
fn there_is_a_puzzle_for_every_day_and_exactly_one_move_wins_it() {
    assert_eq!(Puzzle::all().len(), 366);
    assert!(Puzzle::all().is_sorted_by_key(Puzzle::grade));
    for puzzle in Puzzle::all() {
        let game = puzzle.record().state().clone();
        let (seat, moves) = (game.position().to_move().unwrap(), game.position().legal_moves());
        let winning = moves.into_iter().filter(|&mv| wins(&after(&game, mv), seat));
        assert_eq!((winning.count(), game.position().stock_len()), (1, 0), "{puzzle}");
    }
}

#[test]
fn the_winner_hurries_and_the_loser_holds_out() {
    let is_small = |record: &Record<Durak>| record.state().position().discard().len() >= 30;
    let small: Vec<_> = Puzzle::all().iter().map(Puzzle::record).filter(is_small).collect();
    assert!(small.len() >= 20);
    for mut record in small {
        let (seat, start) = (record.state().position().to_move().unwrap(), record.actions().len());
        let expected = distance(record.state(), seat);
        while let Some(view) = record.state().view() {
            record.apply(solve(&view).unwrap().best).unwrap();
        }
        assert_eq!(Some(record.actions().len() - start), expected);
    }
}

#[test]
fn a_slip_is_the_move_that_threw_the_win_away() {
    let mut record = Puzzle::all()[0].record();
    let (view, start) = (record.state().view().unwrap(), record.actions().len());
    let best = solve(&view).unwrap().best;
    record.apply(view.legal_moves().into_iter().find(|&mv| mv != best).unwrap()).unwrap();
    while let Some(view) = record.state().view() {
        record.apply(solve(&view).unwrap().best).unwrap();
    }
    assert_eq!(last_slip(&record, view.seat()), Some(start));
    assert!(solve(&record.opening().view().unwrap()).is_none());
}
