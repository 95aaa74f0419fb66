//! Puzzles: Parlor's own, and those from the player's games.

use games::durak::{Puzzle, solve};

use super::*;
use crate::driver::{DESKTOP, PHONE};

const PUZZLES: &str = "durak/puzzles.json";

fn best(game: &Game) -> Move {
    solve(&game.state().view().unwrap()).unwrap().best
}

/// Plays the exercise on the table perfectly, until the result is shown.
fn play_perfectly(app: &Parlor) {
    let seat = app.device.json(EXERCISE)["notes"]["seat"].as_u64().unwrap_or(0) as usize;
    let is_due = |app: &Parlor| {
        let position = *app.game_in(EXERCISE).state().position();
        position.to_move() == Some(seat) && position.legal_moves() != [Move::Pass]
    };
    while !app.can_tap("Close") {
        app.wait_until(|app| is_due(app) || app.can_tap("Close"));
        if is_due(app) {
            app.make(best(&app.game_in(EXERCISE)));
        }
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

#[test]
fn a_wrong_move_is_refuted_at_once_when_the_player_moves_again() {
    let slips = |(number, puzzle): (usize, &Puzzle)| {
        let game = puzzle.record();
        let seat = game.state().position().to_move();
        let is_slip = |&mv: &Move| {
            let mut after = game.clone();
            after.apply(mv).unwrap();
            let view = after.state().view().filter(|view| Some(view.seat()) == seat);
            view.is_some_and(|view| {
                view.legal_moves().len() > 1 && solve(&view).unwrap().score < 1.0
            })
        };
        game.state().position().legal_moves().into_iter().find(is_slip).map(|mv| (number, mv))
    };
    let (number, wrong) = (1..).zip(Puzzle::all()).find_map(slips).unwrap();
    let solved: serde_json::Map<_, _> =
        (1..number).map(|done| (done.to_string(), json!("alone"))).collect();
    let device = Device::new();
    device.put(PUZZLES, json!({ "version": 1, "solved": solved }).to_string());
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Durak", "Puzzles", "Next puzzle"]);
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
