//! Dreidel, played through its screens.

mod lobby;
mod nights;
mod play;
mod relatives;
mod tour;

use games::dreidel::Table;
use games::{Game, Record};
use parlor::internal::Program;
use serde_json::{Value, json};

use crate::driver::{Device, PHONE, Parlor};

const GAME: &str = "dreidel/game.json";
const CHOICES: &str = "dreidel/choices.json";
const CHRONICLE: &str = "dreidel/chronicle.json";
const SKIP: &str = "Skip the spin-off, and draw lots";
const SPIN: &str = "Spin the dreidel";
const FAMILY: [&str; 12] = [
    "Ana",
    "Ben",
    "Grandma Ruth",
    "Eli",
    "נועה",
    "Maximilian-Josef",
    "Dov",
    "Leah",
    "Миша",
    "Sam",
    "Tali",
    "Uncle Avi",
];

fn players(count: usize) -> Value {
    let player = |seat| json!({"name": FAMILY[seat], "emblem": seat, "computer": false});
    (0..count).map(player).collect()
}

/// A device without animations, on which a turn is quick to play.
fn still_device() -> Device {
    let device = Device::new();
    device.put("settings.json", r#"{"version": 1, "reduce_motion": true}"#);
    device
}

/// The set-up page, with these choices remembered.
fn set_up(device: Device, mut choices: Value) -> Parlor {
    choices["version"] = 1.into();
    device.put(CHOICES, choices.to_string());
    let app = Parlor::start_on(device, PHONE);
    app.tap("Dreidel");
    app
}

/// A game with a real top, whose spin-off Ana has won.
fn real_game(mut choices: Value) -> Parlor {
    choices["real_top"] = true.into();
    let others = choices["players"].as_array().unwrap().len() - 1;
    let app = set_up(still_device(), choices);
    app.tap("Start the game");
    enter(&app, &["Nun"]);
    enter(&app, &vec!["Hey"; others]);
    app
}

fn enter(app: &Parlor, letters: &[&str]) {
    for letter in letters {
        app.tap(letter);
        app.wait(if *letter == "Gimel" { 1_950 } else { 1_050 });
    }
}

fn spin(app: &Parlor) {
    app.tap(SPIN);
    app.wait(600);
    app.wait_until(|app| app.can_tap(SPIN) || app.can_tap("Play again"));
}

fn saved(app: &Parlor) -> Record<Table> {
    serde_json::from_value(app.device.json(GAME)["record"].take()).unwrap()
}

fn actions(app: &Parlor) -> Vec<Value> {
    serde_json::from_value(app.device.json(GAME)["record"]["actions"].take()).unwrap()
}

fn expect_winner(app: &Parlor) {
    let table = saved(app).state().clone();
    let winner = table.outcome().unwrap().winners().next().unwrap();
    app.expect(&format!("{} wins!", table.seats()[winner].player().name));
}

/// A device at this local time, such as `2026-12-04T18`.
fn device_at(hour: &str) -> Device {
    let device = still_device();
    device.date.set(format!("{hour}:00:00+02:00").parse().unwrap());
    device
}

/// Opens a saved game of `count` players with rising stakes, after the spin-off and these letters.
fn continue_after(app: &mut Parlor, count: usize, letters: &str) {
    let spin = |letter, at| json!({"spin": {"letter": letter, "at": at}});
    let spin_off = (0..count).map(|seat| spin(if seat == 0 { "nun" } else { "hey" }, 0));
    let names =
        |initial| ["nun", "gimel", "hey", "shin"].into_iter().find(|n| n.starts_with(initial));
    let turns =
        letters.chars().zip(1..).map(|(initial, turn)| spin(names(initial).unwrap(), 8 * turn));
    let setup = json!({"players": players(count), "tokens": 10, "house_rules": {},
        "ending": {"rising_stakes": {"minutes": 10}}});
    let record = json!({"setup": setup, "actions": spin_off.chain(turns).collect::<Value>()});
    let notes = json!({"real_top": false, "seconds": 0});
    // A room that stops saves its clock, which must not come after this.
    app.app().set_foreground(false);
    app.device.put(GAME, json!({"version": 1, "notes": notes, "record": record}).to_string());
    app.restart();
    app.tap("Continue Dreidel");
}
