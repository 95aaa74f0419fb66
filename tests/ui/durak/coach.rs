//! The tutorial, hints and the review.

use games::durak::{DeckSize, Outcome};
use slint::platform::Key;

use super::*;
use crate::driver::{DESKTOP, PHONE};

#[test]
fn the_tutorial_is_won_by_doing_what_it_says_and_counts_for_nothing() {
    let app = Parlor::start(PHONE);
    app.tap("Durak");
    app.tap("New to Durak?");
    app.tap_card("KC");
    app.expect("For this lesson");
    follow(&app, &LESSONS);
    app.wait_until(|app| app.can_tap("Play a real game"));
    app.expect("You win!");
    assert!(!app.device.path(SAVE).exists() && app.figures() == [0; 5]);
    app.back();
    app.back();
    assert!(app.can_tap("New game") && !app.sees("New to Durak?"));
}

#[test]
fn a_hint_gives_a_move_a_reason_and_the_chances_and_marks_the_win_as_helped() {
    let last_card = reached(rules(DeckSize::Twenty, 2, false), |position| {
        let wins = position.played_out().outcome() == Some(Outcome::Fool(1));
        is_yours(position)
            && position.legal_moves().len() == 1
            && position.hand(0).len() == 1
            && wins
    });
    let app = seated(&last_card, DESKTOP);
    app.tap("Hint");
    app.settle();
    app.expect("There is no other move. Your chances: ");
    assert!(app.announcement().contains("There is no other move"));
    app.finish();
    app.expect("a win with help");
    assert_eq!(app.figures(), [1, 1, 1, 0, 0]);
    assert!(app.device.json(STATISTICS)["ratings"].is_null(), "help earns no points");
    app.tap_each(&["Close", "Back", "Past games"]);
    app.expect("a win with help");
}

#[test]
fn a_hint_and_the_review_give_one_figure_and_escape_only_closes_the_hint() {
    let has_choice = |position: &Position| is_yours(position) && position.legal_moves().len() > 2;
    let game =
        reached(Rules::default(), |position| has_choice(position) && position.stock_len() == 4);
    let app = seated(&game, DESKTOP);
    let figure = |app: &Parlor| {
        let said = app.texts().into_iter().find(|text| text.contains("Your chances: ")).unwrap();
        said[said.find("Your chances: ").unwrap()..].to_owned()
    };
    app.tap("Hint");
    app.settle();
    let hinted = figure(&app);
    app.key(Key::Escape);
    assert!(app.can_tap("Hint") && !app.sees("Your chances"));

    app.make(games::durak::hint(&game.state().view().unwrap(), 0).best);
    app.give_up();
    app.wait_until(|app| app.can_tap("Review"));
    app.tap_each(&["Review", "To the end"]);
    app.settle();
    while !app.sees("Your chances: ") {
        app.tap("Previous move");
    }
    assert_eq!(figure(&app), hinted);
    app.expect("(played): ");
    app.expect("A likely line");
}

/// With the stock gone, the player can beat the last attack and tie, but takes it.
pub(super) fn thrown_away() -> (Game, Move) {
    let mut game = reached(rules(DeckSize::Twenty, 2, false), |position| {
        let hands = [0, 1].map(|seat| position.hand(seat).len());
        let can_beat = matches!(position.legal_moves()[..], [Move::Beat(..), Move::Take]);
        is_yours(position) && position.stock_len() == 0 && hands == [1, 0] && can_beat
    });
    let better = easy_move(&game);
    game.apply(Move::Take).unwrap();
    (game, better)
}

/// The review of that game, at its mistake, while another game is in progress.
fn at_the_mistake() -> (Parlor, Move) {
    let (game, better) = thrown_away();
    let device = Device::new();
    device.put(SAVE, save_of(&game).to_string());
    let app = Parlor::start_on(device, DESKTOP);
    app.tap_each(&["Durak", "New game", "Back", "Past games"]);
    app.tap_starting("Review the game");
    for card in game.opening().position().hand(1) {
        app.expect(&format!("{card:#}"));
    }
    app.key(Key::RightArrow);
    assert!(app.announcement().contains(&format!("{:#}", game.actions()[0].cards())));
    app.tap("To the end");
    app.expect("You are the durak");
    assert!(!app.can_tap("Play on from here"));

    app.settle();
    app.expect("Accuracy: ");
    app.tap_each(&["Moves", "To the start"]);
    app.expect("You take ?");
    app.tap("Coach");
    let is_worst = |row: &ElementHandle| label_of(row).ends_with("fell from 50% to 0%");
    let describes_take =
        |row: &ElementHandle| row.accessible_description().unwrap().contains("You take");
    app.expect("fell from 50% to 0%");
    app.tap_element(&app.controls().into_iter().filter(is_worst).rfind(describes_take).unwrap());
    assert!(app.announcement().starts_with("You take, and your chances fall from 50% to 0%"));
    (app, better)
}

#[test]
fn a_mistake_is_tried_again_with_its_answer_hidden() {
    let (app, better) = at_the_mistake();
    let real = app.game();
    assert!(!app.sees("Better") && !app.sees("Beat "));
    app.tap("Try again");
    app.expect("In the game: You take. Find a better move.");
    app.tap("Take");
    app.wait_until(|app| app.announcement().starts_with("That is a mistake too"));
    app.wait_until(|app| app.can_tap("Close"));
    app.tap_each(&["Close", "Try again"]);
    app.make(better);
    app.wait_until(|app| app.announcement().starts_with("Yes, that is a good move"));
    app.wait_until(|app| app.can_tap("Leave the table"));
    app.tap_each(&["Leave the table", "Show the answer"]);
    assert!(app.announcement().starts_with("You take. Better: Beat"));
    app.expect("Take the cards (played): 0%");
    assert_eq!((app.game().setup(), app.figures()), (real.setup(), [1, 0, 0, 0, 1]));
}

#[test]
fn practice_has_a_place_of_its_own_and_is_not_counted() {
    let (mut app, better) = at_the_mistake();
    let (real, log) = (app.game(), app.device.path(&format!("durak/logs/{STAGED_ID}.txt")));
    let first_log = std::fs::read_to_string(&log).unwrap();
    app.tap("Play on from here");
    app.expect("Practice · Bout");
    app.restart();
    app.tap_each(&["Durak", "Tutorial", "Back", "Continue the practice game"]);
    app.expect("Practice · Bout");
    app.make(better);
    app.wait_until(|app| app.can_tap("Leave the table"));
    app.expect("A tie");
    app.expect("not counted");
    assert!(app.game_in(PRACTICE).state().position().outcome().is_some());
    app.tap("Leave the table");
    assert!(!app.can_tap("Continue the practice game"));
    app.tap("Continue");
    assert_eq!((app.game().setup(), app.figures()), (real.setup(), [1, 0, 0, 0, 1]));
    assert_eq!(app.hand().len(), 6);
    assert_eq!(std::fs::read_to_string(log).unwrap(), first_log);
}
