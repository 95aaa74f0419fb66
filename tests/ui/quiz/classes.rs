//! Several classes in one day: their games, their history, and what they missed.

use super::stored::menu_with;
use super::*;
use crate::driver::TABLET;

fn start(app: &Parlor, class: &str) {
    app.tap("Pets");
    app.fill("Class", class);
    app.tap("Start the game");
}

/// Plays these tiles wrongly, ends the game, and goes back to the menu.
fn miss(app: &Parlor, tiles: &[&str]) {
    for tile in tiles {
        press(app, tile);
        answer(app, "never");
        app.tap("Continue");
    }
    app.tap_each(&["Scores and teams", "End the game now"]);
    app.back();
}

fn with_pets() -> Parlor {
    let app = menu(TABLET);
    import(&app, "Pets.csv", SHEET);
    app.back();
    app
}

#[test]
fn the_second_class_leaves_the_first_one_s_game_alone() {
    let mut app = with_pets();
    app.tap("Pets");
    app.fill("Class", "Period 1");
    app.fill("Name of team 1", "Owls");
    app.tap_each(&["Start the game", TILES[0]]);
    answer(&app, "yes");
    app.back();

    app.tap_each(&["Pets", "More: Teams"]);
    app.fill("Class", "Period 2");
    app.fill("Name of team 1", "Foxes");
    app.tap("Start the game");
    app.expect("Foxes choose a question");
    app.back();
    app.tap("Continue with Period 1");
    app.expect("Owls: 100");

    app.kill_and_restart();
    app.expect("Period 1 · Pets: 1 of 5 played");
    app.tap_each(&["Quiz Board", "Pets", "Period 1"]);
    assert_eq!(
        (app.value("Class"), app.value("Name of team 1")),
        ("Period 1".into(), "Owls".into())
    );
    assert!(!app.can_tap("Name of team 3"));

    app.tap("Period 2");
    app.back();
    app.tap_each(&["Continue with Period 1", "Scores and teams", "End the game now", "Play again"]);
    assert_eq!(app.value("Name of team 1"), "Owls");
    app.restart();
    app.expect("Period 2 · Pets: 0 of 5 played");
}

#[test]
fn what_a_class_missed_most_makes_a_board() {
    let app = with_pets();
    for (class, tiles) in [("7b", &TILES[..2]), ("7B ", &TILES[1..3]), ("8a", &TILES[3..])] {
        start(&app, class);
        miss(&app, tiles);
    }
    app.tap_each(&["Classes", "7B", "Missed most", "Save as CSV"]);
    let rows = [
        "Cats,200,Do cats climb?,yes,2,2,7B",
        "Cats,300,Do cats swim?,yes,1,1,7B",
        "Cats,100,Do cats purr?,yes,1,1,7B",
    ];
    assert_eq!(last_saved(&app).1.lines().skip(1).collect::<Vec<_>>(), rows);
    app.tap("Make a board of these");
    app.expect("Missed questions: 7B");
    app.tap_each(&["Start the game", "Cats for 200"]);
    app.expect("Do cats swim?");
}

#[test]
fn only_the_teacher_deletes_a_game() {
    let mut app = with_pets();
    start(&app, "7b");
    miss(&app, &TILES[..1]);
    start(&app, "7b");
    app.back();
    app.tap_each(&["Classes", "Delete the game Pets: 0 of 5 played", "Delete for good"]);
    app.restart();
    assert!(!app.can_tap("Continue Quiz Board"));
    app.tap_each(&["Quiz Board", "Classes"]);
    assert!(!app.sees("0 of 5"));
    app.tap("Result of Pets: 1 of 5 played");
    app.expect("Blue Team wins!");
}

#[test]
fn the_one_game_of_the_first_release_is_the_first_of_many_and_can_be_named() {
    let app = menu_with(&[("quiz/game.json", include_str!("../../samples/quiz/game.json"))]);
    app.tap_each(&["Quiz Board", "Exam 1", "Start the game"]);
    app.back();
    app.tap("Classes");
    app.tap_starting("Continue Pets");
    app.expect("Do cats climb?");
    app.tap("Scores and teams");
    app.fill("Class", "Period 1");
    (0..3).for_each(|_| _ = app.back());
    assert!(app.can_tap("Continue with Period 1") && app.can_tap("Continue the game"));
}

#[test]
fn tour_of_the_classes() {
    let mut app = with_pets();
    start(&app, "Period 1");
    miss(&app, &TILES[..3]);
    for class in ["Period 2", "Period 1"] {
        start(&app, class);
        app.back();
    }
    app.stop("quiz-menu-classes");
    app.tap("Classes");
    app.stop("quiz-classes");
    app.tap("Missed most");
    app.stop("quiz-missed");
    app.end_tour();
}
