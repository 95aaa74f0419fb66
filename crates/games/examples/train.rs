//! Trains the Durak expert's network from nothing and writes its weights into the source tree.
//!
//!     cargo run --release -p games --example train

use games::durak::{Rules, Trainer};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/durak/ai/expert/weights.bin");
const GAMES: u32 = 3_840_000;
const LESSONS: u32 = GAMES / Trainer::LESSON;
const REPORTS: u32 = 20;

fn main() -> std::io::Result<()> {
    let mut trainer = Trainer::new(1);
    for lesson in 1..=LESSONS {
        trainer.lesson(lesson as f32 / LESSONS as f32);
        if lesson % (LESSONS / REPORTS) == 0 {
            let [two, four] = [2, 4].map(|players| {
                let mut rules = Rules::default();
                rules.players = players;
                100.0 * trainer.test(rules, 3000)
            });
            let games = lesson * Trainer::LESSON;
            println!("{games:>9} games: {two:.1}% against one normal, {four:.1}% against three");
        }
    }
    std::fs::write(FILE, trainer.weights())
}
