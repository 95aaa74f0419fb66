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
    app.expect("Won with help");
    assert_eq!(app.figures(), [1, 1, 1, 0, 0]);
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

#[test]
fn the_review_finds_the_costly_move_and_playing_on_from_it_is_not_counted() {
    let (game, better) = thrown_away();
    let device = Device::new();
    device.put(SAVE, save_of(&game).to_string());
    let app = Parlor::start_on(device, DESKTOP);
    app.tap("Durak");
    app.tap("Past games");
    app.tap_starting("Review the game");
    let first_log = app.log();
    for card in game.opening().position().hand(1) {
        app.expect(&format!("{card:#}"));
    }
    app.key(Key::RightArrow);
    assert!(app.announcement().contains(&format!("{:#}", game.actions()[0].cards())));
    app.tap("To the end");
    app.expect("You are the durak");
    assert!(!app.can_tap("Play on from here"));

    app.settle();
    assert!(!app.sees("Analysing"));
    let is_worst = |row: &ElementHandle| label_of(row).ends_with("fell from 50% to 0%");
    let describes_take =
        |row: &ElementHandle| row.accessible_description().unwrap().contains("You take");
    app.tap_element(&app.controls().into_iter().filter(is_worst).rfind(describes_take).unwrap());
    assert!(app.announcement().starts_with("You take. Better: Beat"));
    app.tap("Play on from here");
    app.make(better);
    app.finish();
    app.expect("A tie");
    app.expect("not counted");
    assert_eq!(app.figures(), [1, 0, 0, 0, 1]);
    assert!(app.log().contains(&format!("of game {STAGED_ID}")));
    let kept = std::fs::read_to_string(app.device.path(&format!("durak/logs/{STAGED_ID}.txt")));
    assert_eq!(kept.unwrap(), first_log);
}
