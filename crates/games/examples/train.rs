//! Trains the Durak expert's two networks from nothing and writes their weights into the source tree.
//!
//!     cargo run --release -p games --example train

use std::io;

use games::durak::Trainer;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/durak/ai/expert");
const REPORTS: u32 = 20;

fn main() -> io::Result<()> {
    let weights = train(Trainer::new(1), 1_500_000, "normal");
    std::fs::write(format!("{FOLDER}/weights.bin"), &weights)?;
    std::fs::write(
        format!("{FOLDER}/luring.bin"),
        train(Trainer::luring(&weights, 2), 400_000, "easy"),
    )
}

fn train(mut trainer: Trainer, games: u32, rival: &str) -> Vec<u8> {
    for game in 1..=games {
        trainer.play(game as f32 / games as f32);
        if game % games.div_ceil(REPORTS) == 0 {
            println!("{game:>9} games: {:.1}% against {rival}", 100.0 * trainer.test(4000));
        }
    }
    trainer.weights()
}
