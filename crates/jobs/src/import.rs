//! Reading a file of questions.

use std::mem::take;

use questions::{Bank, KeyStyle, Question, ReadError, ReadOptions, Reading, Skipped};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Job, Pages};

/// Reads a file, in time that is in line with its size.
#[derive(Serialize, Deserialize)]
pub struct Read {
    /// The file.
    pub bytes: ByteBuf,
    /// What its keys mean, if the user has said.
    pub key: Option<KeyStyle>,
    /// Decides where questions go that have no place on a board.
    pub seed: u64,
}

/// What a file holds.
#[derive(Serialize, Deserialize)]
pub struct Findings {
    /// The reading, with its long lists taken out. It has a board whenever one can hold all questions.
    pub reading: Reading,
    /// The questions that can be played.
    pub questions: Pages<Question>,
    /// Those that cannot.
    pub skipped: Pages<Skipped>,
}

impl Job for Read {
    const NAME: &str = "quiz/read";
    type Output = Result<Findings, ReadError>;

    fn run(self) -> Self::Output {
        let options = ReadOptions::default().with_key(self.key);
        let mut reading = questions::read_with(&self.bytes, options)?;
        let questions = Pages::new(&reading.questions);
        let bank = Bank::new("", take(&mut reading.questions)).ok().filter(Bank::fits_one_board);
        let deal = || Some(bank?.deal(&[], &mut StdRng::seed_from_u64(self.seed)).board);
        reading.board = reading.board.or_else(deal);
        Ok(Findings { skipped: Pages::new(&take(&mut reading.skipped)), questions, reading })
    }
}
