//! Banks of questions, which are too large for the UI thread. It handles them only as stored bytes.

use std::collections::BTreeSet;

use questions::{Item, MixedBank, MixedBoard, PictureId};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Job;
use crate::document::{self, Document, Migration, Unusable};

impl Document for MixedBank {
    /// Version 2 may hold open questions and pictures.
    const MIGRATIONS: &[Migration] = &[Some];
}

/// A bank that is ready to be stored and listed.
#[derive(Serialize, Deserialize)]
pub struct NewBank {
    /// The content of its file.
    pub stored: ByteBuf,
    /// How many questions it has.
    pub questions: usize,
    /// One board dealt from it, with its title.
    pub sample: MixedBoard,
}

impl NewBank {
    pub(crate) fn of(bank: &MixedBank, seed: u64) -> Self {
        let sample = bank.deal(&[], &mut StdRng::seed_from_u64(seed)).board;
        Self {
            stored: document::encode(bank).into(),
            questions: bank.questions().len(),
            sample: sample.with_title(bank.title()),
        }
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
        let bank: MixedBank = document::decode(&self.stored)?;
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
    type Output = Result<(MixedBoard, Vec<usize>), Unusable>;

    fn run(self) -> Self::Output {
        let bank: MixedBank = document::decode(&self.stored)?;
        let deal = bank.deal(&self.used, &mut StdRng::seed_from_u64(self.seed));
        Ok((deal.board, deal.used))
    }
}

/// Finds the pictures that a bank shows.
#[derive(Serialize, Deserialize)]
pub struct ListPictures {
    /// The content of its file.
    pub stored: ByteBuf,
}

impl Job for ListPictures {
    const NAME: &str = "quiz/list-pictures";
    type Output = Result<BTreeSet<PictureId>, Unusable>;

    fn run(self) -> Self::Output {
        let bank: MixedBank = document::decode(&self.stored)?;
        Ok(bank.questions().iter().flat_map(Item::pictures).collect())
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
        Ok(ByteBuf::from(document::decode::<MixedBank>(&self.stored)?.to_csv()))
    }
}
