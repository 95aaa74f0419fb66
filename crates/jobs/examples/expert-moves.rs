//! Plays Durak games between experts, and prints each move's request, reply and thinking time as a line
//! of JSON. The browser's tests and benchmark send the same requests to its Worker.
//!
//! Usage: `expert-moves GAMES`. The games go round three tables.

use std::error::Error;
use std::time::Instant;

use games::Record;
use games::durak::{DeckSize, Durak, Level, Rules, Setup};
use parlor_jobs::durak::Think;
use serde_json::json;

const TABLES: [(DeckSize, usize, bool); 3] = [
    (DeckSize::ThirtySix, 2, false),
    (DeckSize::FiftyTwo, 2, true),
    (DeckSize::ThirtySix, 4, false),
];

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).ok_or("usage: expert-moves GAMES")?.parse()?;
    for (deal, table) in (1..=games).zip(TABLES.into_iter().cycle()) {
        let mut rules = Rules::default();
        (rules.deck, rules.players, rules.transfer) = table;
        let mut record = Record::<Durak>::new(Setup::numbered(rules, deal, None)?)?;
        for seed in 0.. {
            let job = Think { record: record.clone(), level: Level::Expert, seed };
            let (request, start) = (parlor_jobs::request(&job), Instant::now());
            let reply = parlor_jobs::perform(&request)?;
            let milliseconds = start.elapsed().as_secs_f64() * 1e3;
            let Some(chosen) = parlor_jobs::reply::<Think>(&reply)? else { break };
            println!(
                "{}",
                json!({ "request": request, "reply": reply, "milliseconds": milliseconds })
            );
            record.apply(chosen)?;
        }
    }
    Ok(())
}
