//! Plays Durak games, and prints the request, reply and thinking time of each of the expert's moves as a
//! line of JSON. The browser's tests and benchmark send the same requests to its Worker.
//!
//! Usage: `expert-moves GAMES`. The games go round three tables.

use std::error::Error;
use std::time::Instant;

use games::Record;
use games::durak::{DeckSize, Durak, Level, Player, Rules, Setup};
use parlor_jobs::durak::Think;
use serde_json::json;

const TABLES: [(DeckSize, usize, bool); 3] = [
    (DeckSize::ThirtySix, 2, false),
    (DeckSize::FiftyTwo, 2, true),
    (DeckSize::ThirtySix, 4, false),
];
/// The expert makes one move in so many, and `normal` the others, so that a few moves cover whole games.
const ONE_IN: u64 = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).ok_or("usage: expert-moves GAMES")?.parse()?;
    for (deal, table) in (1..=games).zip(TABLES.into_iter().cycle()) {
        let mut rules = Rules::default();
        (rules.deck, rules.players, rules.transfer) = table;
        let mut record = Record::<Durak>::new(Setup::numbered(rules, deal, None)?)?;
        for seed in 0.. {
            let Some(view) = record.state().view() else { break };
            if seed % ONE_IN != 0 {
                record.apply(Level::Normal.choose(&view, seed))?;
                continue;
            }
            let job = Think { record: record.clone(), level: Level::Expert, seed };
            let (request, start) = (parlor_jobs::request(&job), Instant::now());
            let reply = parlor_jobs::perform(&request)?;
            let milliseconds = start.elapsed().as_secs_f64() * 1e3;
            let chosen = parlor_jobs::reply::<Think>(&reply)?.ok_or("the expert made no move")?;
            println!(
                "{}",
                json!({ "request": request, "reply": reply, "milliseconds": milliseconds })
            );
            record.apply(chosen)?;
        }
    }
    Ok(())
}
