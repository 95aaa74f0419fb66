//! The set-up page.

use slint::platform::Key;

use super::*;
use crate::driver::label_of;

#[test]
fn names_are_put_right_on_the_spot() {
    let app = set_up(Device::new(), json!({"players": players(4)}));
    let long = "Bartholomew Cubbins the Third";
    for (row, typed) in [(2, " ana "), (3, long), (4, "סבתא"), (1, "  ")] {
        app.fill(&format!("Name of player {row}"), typed);
        app.key(Key::Return);
    }
    let fields = app.controls().into_iter().filter(|c| label_of(c).starts_with("Name of player"));
    let shown: Vec<_> = fields.map(|field| field.accessible_value().unwrap()).collect();
    assert_eq!(shown, ["", "ana 2", "Bartholomew Cubb", "סבתא"]);
    app.tap("Change the emblem of Star");
    app.tap("Start the game");
    app.expect("Crown: 9 tokens");
    app.expect("סבתא: 9 tokens");
}

#[test]
fn a_new_player_s_name_can_be_typed_at_once() {
    let app = set_up(Device::new(), json!({}));
    app.fill("Name of player 2", "Ben");
    app.tap("Add a player");
    for key in "Ana\n".chars() {
        app.key(key);
    }
    let players = app.device.json(CHOICES)["players"].take();
    assert_eq!([&players[1]["name"], &players[2]["name"]], ["Ben", "Ana"]);
}

#[test]
fn house_rules_reach_the_table_and_never_make_an_endless_game() {
    let app = set_up(Device::new(), json!({"players": players(4), "ending": "last_token"}));
    app.settle();
    app.expect("usually takes about 2 hours");
    for label in ["House rules", "Israeli dreidel", "More: Pe costs", "Nobody is out"] {
        app.tap(label);
    }
    app.expect("needs a time limit");
    app.back();
    app.tap("Start the game");
    app.expect("Pe: Lowest");
    for label in ["Pause", "Rules"] {
        app.tap(label);
    }
    app.expect("Put 2 tokens in the pot.");
    app.expect("pays nothing and plays on");
    app.back();
    while saved(&app).state().spin_off().is_some() {
        app.tap(SPIN);
        app.wait(4_000);
    }
    app.expect("Pe: Put in 2");
    assert_eq!(saved(&app).setup().ending.minutes(), Some(10));
}

#[test]
fn enter_goes_from_name_to_name_and_then_leaves_them() {
    let app = set_up(Device::new(), json!({"players": players(12)}));
    app.fill("Name of player 1", "A");
    "\nB\nC\nD\nE\nF\nG\nH\nI\nJ\nK\nL\nM".chars().for_each(|key| _ = app.key(key));
    let players = app.device.json(CHOICES)["players"].take();
    let names: String = (0..12).map(|seat| players[seat]["name"].as_str().unwrap()).collect();
    assert_eq!(names, "ABCDEFGHIJKL");
}

#[test]
fn seats_are_reordered() {
    let app = set_up(Device::new(), json!({"players": players(3)}));
    app.tap_each(&[
        "Change the order",
        "Move Grandma Ruth up",
        "Move Ana down",
        "The order is right",
    ]);
    assert_eq!(app.value("Name of player 1"), "Grandma Ruth");
    app.tap("Start the game");
    let game = saved(&app);
    assert!(game.setup().players.iter().map(|player| &player.name).eq([
        "Grandma Ruth",
        "Ana",
        "Ben"
    ]));
}

#[test]
fn one_tap_makes_a_short_game_with_nobody_out() {
    let app = set_up(Device::new(), json!({"ending": "last_token"}));
    app.tap_each(&["For small children", "Start the game"]);
    let setup = saved(&app).setup().clone();
    assert_eq!(
        (setup.ending.minutes(), setup.house_rules.elimination),
        (Some(5), games::dreidel::Elimination::Never)
    );
}

#[test]
fn the_set_up_says_when_continue_would_pass_over_its_changes() {
    let app = set_up(Device::new(), json!({}));
    app.tap("Start the game");
    app.back();
    for (label, differs) in [("More: Tokens each", true), ("Less: Tokens each", false)] {
        app.tap(label);
        assert_eq!(app.sees("Continue keeps the old ones"), differs);
    }
}

#[test]
fn remembered_names_stay_in_their_panel_in_hebrew_with_larger_text() {
    let mut app = set_up(Device::new(), json!({"friends": players(12)}));
    app.app().set_language(Some(parlor::internal::Language::Hebrew));
    app.app().set_large_text(true);
    for width in (360..=440).step_by(13) {
        app.resize((width, 915));
        assert_eq!(app.audit(), [""; 0], "at {width}");
    }
}
