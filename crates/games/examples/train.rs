//! Trains the Durak expert's network from nothing and writes its weights into the source tree.
//!
//!     cargo run --release -p games --example train [GAMES [FILE]]

use std::error::Error;

use games::durak::Trainer;

const GAMES: u32 = 1_500_000;
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/durak/ai/expert/weights.bin");
const REPORTS: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games = arguments.next().map_or(Ok(GAMES), |games| games.parse())?;
    let file = arguments.next().unwrap_or(FILE.into());

    let mut trainer = Trainer::new(1);
    for game in 1..=games {
        trainer.play(game as f32 / games as f32);
        if game % games.div_ceil(REPORTS) == 0 || game == games {
            println!("{game:>9} games: {:.1}% against normal", 100.0 * trainer.test(4000));
            std::fs::write(&file, trainer.weights())?;
        }
    }
    Ok(())
}
