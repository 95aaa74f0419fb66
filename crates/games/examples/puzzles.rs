//! Finds Durak's puzzles and writes their list into the source tree.
//!
//!     cargo run --release -p games --example puzzles

use games::durak::Puzzle;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/durak/ai/puzzles.txt");
/// One for each day of a leap year.
const EACH_GRADE: usize = 366 / Puzzle::GRADES;

fn main() -> std::io::Result<()> {
    let mut grades = [const { Vec::new() }; Puzzle::GRADES];
    for puzzle in (1..).filter_map(Puzzle::in_deal) {
        grades[puzzle.grade()].push(format!("{puzzle}\n"));
        if grades.iter().all(|found| found.len() >= EACH_GRADE) {
            break;
        }
    }
    std::fs::write(FILE, grades.map(|found| found[..EACH_GRADE].concat()).concat())
}
