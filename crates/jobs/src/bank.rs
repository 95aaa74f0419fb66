//! Banks of questions, which are too large for the UI thread. It handles them only as stored bytes.

use questions::{Bank, Board, Question};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::document::{self, Document, Unusable};
use crate::{Job, Pages};

impl Document for Bank {}

/// A bank that is ready to be stored and listed.
#[derive(Serialize, Deserialize)]
pub struct NewBank {
    /// The content of its file.
    pub stored: ByteBuf,
    /// How many questions it has.
    pub questions: usize,
    /// One board dealt from it, with its title.
    pub sample: Board,
}

impl NewBank {
    fn of(bank: &Bank, seed: u64) -> Self {
        let sample = bank.deal(&[], &mut StdRng::seed_from_u64(seed)).board;
        Self {
            stored: document::encode(bank).into(),
            questions: bank.questions().len(),
            sample: sample.with_title(bank.title()),
        }
    }
}

/// Makes a bank of questions that have been read.
#[derive(Serialize, Deserialize)]
pub struct Make {
    /// Its title.
    pub title: String,
    /// Its questions.
    pub questions: Pages<Question>,
    /// The stored bank of the same title, if there is one.
    pub namesake: Option<ByteBuf>,
    /// Decides the sample.
    pub seed: u64,
}

/// What came of [`Make`].
#[derive(Serialize, Deserialize)]
pub enum Made {
    /// A bank to store.
    New(NewBank),
    /// The namesake has just these questions.
    Before,
}

impl Job for Make {
    const NAME: &str = "quiz/make-bank";
    /// `None` without questions.
    type Output = Option<Made>;

    fn run(self) -> Self::Output {
        let bank = Bank::new(self.title, self.questions.all()).ok()?;
        let namesake = self.namesake.and_then(|stored| document::decode::<Bank>(&stored).ok());
        let is_known = namesake.is_some_and(|known| known.questions() == bank.questions());
        Some(if is_known { Made::Before } else { Made::New(NewBank::of(&bank, self.seed)) })
    }
}

/// Copies a bank under another title.
#[derive(Serialize, Deserialize)]
pub struct Copy {
    /// The content of its file.
    pub stored: ByteBuf,
    /// The copy's title.
    pub title: String,
    /// Decides the sample.
    pub seed: u64,
}

impl Job for Copy {
    const NAME: &str = "quiz/copy-bank";
    type Output = Result<NewBank, Unusable>;

    fn run(self) -> Self::Output {
        let bank: Bank = document::decode(&self.stored)?;
        Ok(NewBank::of(&bank.with_title(self.title), self.seed))
    }
}

/// Deals a board from a bank.
#[derive(Serialize, Deserialize)]
pub struct Deal {
    /// The content of its file.
    pub stored: ByteBuf,
    /// The places of the questions that have been played.
    pub used: Vec<usize>,
    /// Decides the deal.
    pub seed: u64,
}

impl Job for Deal {
    const NAME: &str = "quiz/deal-bank";
    /// The board, and the places of its questions.
    type Output = Result<(Board, Vec<usize>), Unusable>;

    fn run(self) -> Self::Output {
        let bank: Bank = document::decode(&self.stored)?;
        let deal = bank.deal(&self.used, &mut StdRng::seed_from_u64(self.seed));
        Ok((deal.board, deal.used))
    }
}

/// Writes a bank as CSV.
#[derive(Serialize, Deserialize)]
pub struct Export {
    /// The content of its file.
    pub stored: ByteBuf,
}

impl Job for Export {
    const NAME: &str = "quiz/export-bank";
    type Output = Result<ByteBuf, Unusable>;

    fn run(self) -> Self::Output {
        Ok(ByteBuf::from(document::decode::<Bank>(&self.stored)?.to_csv()))
    }
}
