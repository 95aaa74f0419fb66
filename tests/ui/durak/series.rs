//! Teams, matches, epaulettes, the seats' own levels and the rating.

use games::durak::{DeckSize, Outcome};

use super::*;
use crate::driver::{DESKTOP, PHONE};

pub(super) fn in_teams() -> Rules {
    let mut table = rules(DeckSize::TwentyFour, 4, false);
    table.teams = true;
    table
}

/// One move before Masha has to take a last attack that ends in a pair of epaulettes.
pub(super) fn before_epaulettes() -> Game {
    let dearest_lead = |game: &Game| match game.state().position().legal_moves()[..] {
        [.., last @ Move::Lead(_)] => last,
        _ => easy_move(game),
    };
    let play = |number| {
        let setup = Setup::numbered(rules(DeckSize::Twenty, 2, false), number, None).unwrap();
        let mut game = Game::new(setup).unwrap();
        while game.state().view().is_some() {
            game.apply(dearest_lead(&game)).unwrap();
        }
        let has_pair = game.state().epaulettes() == Some((1, 2));
        (has_pair && matches!(game.undo(), Some(Move::Add(_)))).then_some(game)
    };
    (1..).find_map(play).unwrap()
}

pub(super) fn in_a_match(game: &Game, fools: &[u8]) -> Value {
    let mut save = save_of(game);
    let epaulettes = vec![0; fools.len()];
    save["notes"]["match"] =
        json!({ "to": 3, "game": 4, "fools": fools, "epaulettes": epaulettes });
    save
}

#[test]
fn the_table_is_set_up_with_teams_a_match_and_a_level_for_each_seat() {
    let app = Parlor::start(PHONE);
    app.tap_each(&["Durak", "Choose the table", "Neighbours only", "Teams", "Easy", "Boris: Easy"]);
    app.tap("Match to 3");
    assert!(!app.can_tap("Neighbours only"));
    app.back();
    app.expect("Teams of 2 · Mixed levels · 36 cards · Match to 3");
    app.tap("New game");
    let rules = app.game().setup().rules();
    assert!(rules.teams && rules.players == 4 && !rules.neighbours_only);
    assert!(
        app.texts().iter().any(|text| text.starts_with("Boris, ") && text.ends_with("partner"))
    );
    app.expect("Game 1 · Bout 1");
    assert!(app.log().contains("Level: Masha easy, Boris normal, Olga easy\n"));

    app.give_up();
    app.wait_until(|app| app.can_tap("Next game"));
    app.expect("Boris: the durak in 1 of 3");
    app.expect("2. You");
    app.tap_each(&["Close", "Back", "New game", "Cancel"]);
    app.expect("The match goes on with game 2");
    app.tap("Continue");
    app.wait_until(|app| app.can_tap("Next game"));
    app.tap("Next game");
    app.expect("Game 2 · Bout 1");
    assert_eq!((app.game().setup().first(), app.figures()), (1, [1, 0, 0, 0, 1]));
}

#[test]
fn a_player_who_is_out_shares_the_team_s_result() {
    let game = reached(in_teams(), |position| {
        let is_open = position.to_move().is_some() && !position.is_in(0);
        is_open && position.played_out().outcome() == Some(Outcome::Fool(2))
    });
    let app = seated(&game, DESKTOP);
    app.expect("it is up to your team");
    assert_eq!(app.figures(), [0; 5]);
    app.tap("Skip");
    app.wait_until(|app| app.can_tap("Rematch"));
    app.expect("Your team loses");
    app.expect("2. Boris");
    app.expect("2. You");
    assert!(app.log().ends_with("Result: Player and Boris lose\nFor Player: a loss\n"));
    app.tap_each(&["Close", "Back", "Statistics"]);
    app.expect("Teams of 2 · 24 cards");
    app.expect("Your rating: 1063");
}

#[test]
fn a_match_ends_with_epaulettes_and_counts_once() {
    let mut app = seated_at(&in_a_match(&before_epaulettes(), &[1, 2]), DESKTOP);
    app.finish();
    app.expect("Masha gets a pair of epaulettes! You win the match!");
    assert!(app.log().ends_with("Epaulettes: 2 for Masha\nTimes the durak: Player 1, Masha 3\n"));
    app.tap("Rematch");
    app.expect("Game 1 · Bout 1");
    app.kill_and_restart();
    app.tap_each(&["Durak", "Statistics"]);
    app.expect("Matches: 1 won, 0 lost. Epaulettes: 2 given, 0 worn.");
    app.expect("Your rating: 1123");
    app.expect("The most even game for you: Normal, rated 1130.");
}
