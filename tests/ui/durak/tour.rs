//! Every page and sheet of the room, for the audit and for photographs.

use games::durak::{DeckSize, Phase};

use super::*;
use crate::driver::DESKTOP;

/// Starts the app again with `game` on the table.
fn stage(app: &mut Parlor, game: &Game) {
    let mut save = save_of(game);
    save["notes"]["id"] = format!("2026-01-02-{}", app.device.clock.get().as_millis()).into();
    app.device.put(SAVE, save.to_string());
    app.restart();
    app.tap("Continue Durak");
}

#[test]
fn tour() {
    let mut app = Parlor::start(DESKTOP);
    app.tap("Durak");
    app.stop("durak-lobby");
    app.tap("Choose the table");
    (0..2).for_each(|_| app.tap("More: Opponents"));
    app.stop("durak-setup");
    app.back();
    app.tap("Rules");
    app.stop("durak-rules");
    app.back();
    app.tap("Tutorial");
    follow(&app, &LESSONS[..1]);
    app.wait_until(|app| app.sees(LESSONS[1].0));
    app.stop("durak-tutorial");

    let busy = reached(rules(DeckSize::ThirtySix, 4, false), |position| {
        let can_beat = position.phase() == Phase::Defend && position.legal_moves().len() > 2;
        let under_way = position.stock_len() > 1 && !position.discard().is_empty();
        is_yours(position)
            && can_beat
            && under_way
            && position.table().len() == 5
            && position.hand(0).len() >= 6
    });
    stage(&mut app, &busy);
    app.stop("durak");
    app.tap("Options");
    app.stop("durak-options");
    app.back();
    app.tap("Hint");
    app.settle();
    app.stop("durak-hint");

    let mut table = rules(DeckSize::ThirtySix, 2, true);
    table.transfer_by_showing = true;
    stage(&mut app, &arranged(table, "9H 7D JS QS KC KD  9C 9D 6S TD JC 6C", 1, &["lead 9C 9D"]));
    app.tap_card("9H");
    app.stop("durak-choice");

    stage(&mut app, &with_forty_cards());
    app.stop("durak-forty-cards");

    let crowded = reached(rules(DeckSize::FiftyTwo, 7, false), |position| {
        let one_is_out = (1..7).any(|seat| !position.is_in(seat));
        is_yours(position)
            && position.phase() == Phase::Add
            && one_is_out
            && position.table().len() == 10
            && position.attacker() > 1
    });
    stage(&mut app, &crowded);
    app.tap("Options");
    for aid in [
        "Four-colour deck",
        "Show the discarded cards",
        "Show cards that opponents are known to hold",
    ] {
        app.tap(aid);
    }
    app.back();
    app.stop("durak-six-opponents");
    app.resize(crate::driver::PHONE);
    app.tap("Moves so far");
    app.stop("durak-moves");
    app.resize(DESKTOP);

    app.device.put("durak/preferences.json", include_str!("../../samples/durak/preferences.json"));
    app.device.put(STATISTICS, include_str!("../../samples/durak/statistics.json"));
    app.device
        .put("durak/games/2026-01-01.json", include_str!("../../samples/durak/past-game.json"));
    let (mut lost, _) = coach::thrown_away();
    lost.undo();
    stage(&mut app, &lost);
    app.tap("Take");
    app.finish();
    app.stop("durak-result");
    app.tap("Review");
    app.settle();
    app.tap_starting("Bout ");
    app.stop("durak-mistake");
    app.tap("Show the answer");
    app.stop("durak-review");
    app.resize(crate::driver::PHONE);
    app.tap("Your chances");
    app.stop("durak-analysis");
    app.resize(DESKTOP);
    (0..3).for_each(|_| assert!(app.back()));
    app.tap("Statistics");
    app.stop("durak-statistics");
    app.back();
    app.tap("Past games");
    app.stop("durak-past-games");
    app.tap_starting("Log of the game");
    app.stop("durak-log");
    app.end_tour();
}

#[test]
fn tour_of_matches_and_puzzles() {
    let mut app = Parlor::start(DESKTOP);
    app.tap_each(&["Durak", "Choose the table", "Teams", "More: Other players", "Boris: Normal"]);
    app.stop("durak-setup-teams");

    let mut table = rules(DeckSize::ThirtySix, 4, false);
    table.teams = true;
    let mut game = reached(table, |position| {
        let is_large = position.table().len() >= 5 && position.stock_len() > 1;
        is_large
            && position.is_taking()
            && position.to_move() == Some(0)
            && position.legal_moves().len() == 1
    });
    while game.state().position().is_taking() {
        game.apply(Move::Pass).unwrap();
    }
    game.undo();
    stage(&mut app, &game);
    app.wait_until(|app| app.game().actions().len() > game.actions().len());
    app.stop("durak-teams");

    let lost = |position: &Position| position.played_out().score(0) == Some(0.0);
    let last = reached(table, |position| lost(position) && position.to_move().is_none());
    app.device.put(SAVE, series::in_a_match(&last, &[1, 2, 1, 2]).to_string());
    app.restart();
    app.tap("Continue Durak");
    app.wait_until(|app| app.can_tap("Next game"));
    app.stop("durak-match");
    app.tap("Review");
    app.settle();
    app.tap("Moves");
    (0..40).for_each(|_| _ = app.key(slint::platform::Key::RightArrow));
    app.stop("durak-review-teams");

    let mut save = series::in_a_match(&series::before_epaulettes(), &[1, 2]);
    save["notes"]["id"] = "2026-01-03".into();
    app.device.put(SAVE, save.to_string());
    app.restart();
    app.tap("Continue Durak");
    app.finish();
    app.stop("durak-epaulettes");
    app.tap_each(&["Close", "Back", "Statistics"]);
    app.stop("durak-rating");
    app.back();

    app.device
        .put("durak/puzzles.json", r#"{"version": 1, "solved": {"2": "alone", "3": "with_help"}}"#);
    app.tap("Puzzles");
    app.settle();
    app.stop("durak-puzzles");
    app.tap("Next puzzle");
    app.make(puzzles::first_and_a_wrong_move().1);
    app.wait_until(|app| app.sees("That lets the win slip"));
    app.stop("durak-puzzle");
    app.end_tour();
}
