//! Puzzles: Parlor's own, and those from the player's games.

use games::durak::{Puzzle, solve};

use super::*;
use crate::driver::{DESKTOP, PHONE};

const PUZZLES: &str = "durak/puzzles.json";

fn best(game: &Game) -> Move {
    solve(&game.state().view().unwrap()).unwrap().best
}

/// The exercise on the table once the player has a choice in it, or `None` once the result is shown.
fn await_move(app: &Parlor) -> Option<Game> {
    let seat = app.device.json(EXERCISE)["notes"]["seat"].as_u64().unwrap_or(0) as usize;
    let is_due = |app: &Parlor| {
        let position = *app.game_in(EXERCISE).state().position();
        position.to_move() == Some(seat) && position.legal_moves() != [Move::Pass]
    };
    app.wait_until(|app| is_due(app) || app.can_tap("Close"));
    is_due(app).then(|| app.game_in(EXERCISE))
}

fn play_perfectly(app: &Parlor) {
    while let Some(game) = await_move(app) {
        app.make(best(&game));
    }
}

/// The first puzzle, and a move that throws its win away.
pub(super) fn first_and_a_wrong_move() -> (Game, Move) {
    let game = Puzzle::all()[0].record();
    let wrong = easy_move(&game);
    (game, wrong)
}

#[test]
fn a_wrong_move_is_refuted_and_a_solved_puzzle_stays_solved() {
    let (game, wrong) = first_and_a_wrong_move();
    let mut app = Parlor::start(PHONE);
    app.tap_each(&["Durak", "New game", "Back", "Puzzles", "Next puzzle"]);
    let real = app.game();
    app.expect("Only one move wins");
    assert_eq!(app.game_in(EXERCISE).actions(), game.actions());
    app.make(wrong);
    app.wait_until(|app| app.sees("That lets the win slip: Masha "));
    play_perfectly(&app);
    app.expect("Not solved");
    app.tap("Try again");
    play_perfectly(&app);
    app.expect("Solved!");
    app.tap("Next puzzle");
    app.expect("Puzzle 2");
    app.tap("Hint");
    app.settle();
    app.expect("this wins against any play");
    play_perfectly(&app);

    app.kill_and_restart();
    assert_eq!(app.device.json(PUZZLES)["solved"], json!({ "1": "alone", "2": "with_help" }));
    app.tap_each(&["Durak", "Puzzles"]);
    app.expect("Solved: 2 of 122");
    assert_eq!((app.game().setup(), app.figures()), (real.setup(), [0; 5]));
    assert!(!app.device.files().iter().any(|file| file.starts_with("durak/games/")));
}

/// The first position on a puzzle's best line where a move lets the win slip and keeps the turn.
fn slip_that_keeps_the_turn(puzzle: &Puzzle) -> Option<(usize, Move)> {
    let mut game = puzzle.record();
    let seat = game.state().position().to_move();
    while let Some(view) = game.state().view() {
        let is_slip = |mv: &Move| {
            let mut after = game.clone();
            after.apply(*mv).unwrap();
            let view = after.state().view().filter(|view| Some(view.seat()) == seat);
            view.is_some_and(|view| solve(&view).unwrap().score < 1.0)
        };
        let slip = view.legal_moves().into_iter().find(is_slip);
        if let Some(slip) = slip.filter(|_| Some(view.seat()) == seat) {
            return Some((game.actions().len(), slip));
        }
        game.apply(best(&game)).unwrap();
    }
    None
}

#[test]
fn a_wrong_move_is_refuted_at_once_when_the_player_moves_again() {
    let slips = Puzzle::all().iter().map(slip_that_keeps_the_turn);
    let (done, (after, wrong)) = (0..).zip(slips).find_map(|(at, slip)| Some((at, slip?))).unwrap();
    let solved: serde_json::Map<_, _> =
        (1..=done).map(|number: usize| (number.to_string(), json!("alone"))).collect();
    let device = Device::new();
    device.put(PUZZLES, json!({ "version": 1, "solved": solved }).to_string());
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Durak", "Puzzles", "Next puzzle"]);
    while await_move(&app).unwrap().actions().len() < after {
        app.make(best(&app.game_in(EXERCISE)));
    }
    app.make(wrong);
    app.wait_until(|app| app.sees("That lets the win slip: You "));
}

#[test]
fn each_day_has_another_puzzle() {
    let app = Parlor::start(DESKTOP);
    app.tap_each(&["Durak", "Puzzles", "Today's puzzle"]);
    let first = app.device.json(EXERCISE)["notes"]["exercise"].take();
    app.device.clock.set(app.device.clock.get() + std::time::Duration::from_secs(24 * 3600));
    app.tap_each(&["Back", "Today's puzzle"]);
    assert!(first["puzzle"].is_number());
    assert_ne!(app.device.json(EXERCISE)["notes"]["exercise"], first);
}

#[test]
fn a_won_ending_that_was_let_slip_becomes_a_puzzle() {
    let (mut game, wrong) = first_and_a_wrong_move();
    let (start, seat) = (game.actions().len(), game.state().position().to_move());
    game.apply(wrong).unwrap();
    while game.state().view().is_some() {
        game.apply(best(&game)).unwrap();
    }
    let mut save = save_of(&game);
    save["notes"]["seat"] = json!(seat);
    let device = Device::new();
    device.put(SAVE, save.to_string());
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Durak", "Puzzles"]);
    app.settle();
    app.tap_starting("2026-01-0");
    assert_eq!(app.game_in(EXERCISE).actions(), &game.actions()[..start]);
    play_perfectly(&app);
    app.tap("Next puzzle");
    app.expect("Won endings that you let slip");
    assert_eq!(app.device.json(PUZZLES)["slips"][STAGED_ID]["solved"], "alone");
}
