//! Reading a file of questions, and making what was read ready to be stored.

use std::collections::HashMap;
use std::mem::take;

use questions::{
    Bank, Board, KeyStyle, Layout, OpenQuestion, Pairs, Question, ReadError, ReadOptions, Reading,
    Skipped,
};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::bank::NewBank;
use crate::changes::{Changes, Entry};
use crate::document::{self, Document};
use crate::{Job, Pages};

/// What the user has said of a file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Directions {
    /// What its keys mean.
    pub key: Option<KeyStyle>,
    /// Whether answers that come without choices are given some.
    pub draws_choices: Option<bool>,
    /// How its tables are laid out.
    pub layouts: Vec<Layout>,
}

/// Reads a file, in time that is in line with its size.
#[derive(Serialize, Deserialize)]
pub struct Read {
    /// The file.
    pub bytes: ByteBuf,
    /// How to read it.
    pub directions: Directions,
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
    /// Those without choices.
    pub open: Pages<OpenQuestion>,
    /// The items that are neither.
    pub skipped: Pages<Skipped>,
}

impl Job for Read {
    const NAME: &str = "quiz/read";
    type Output = Result<Findings, ReadError>;

    fn run(self) -> Self::Output {
        let Directions { key, draws_choices, layouts } = self.directions;
        let pairs = if draws_choices == Some(false) { Pairs::Open } else { Pairs::ByKind };
        let options = ReadOptions::default().with_key(key).with_pairs(pairs);
        let mut reading = questions::read_laid_out(&self.bytes, options, &layouts)?;
        if draws_choices == Some(true) {
            reading = reading.with_drawn_choices()?;
        }
        let questions = Pages::new(&reading.questions);
        let bank = Bank::new("", take(&mut reading.questions)).ok().filter(Bank::fits_one_board);
        let deal = || Some(bank?.deal(&[], &mut StdRng::seed_from_u64(self.seed)).board);
        // An export's own board lacks any question that was added to it without choices.
        let is_whole = |board: &Board| board.question_count() == questions.count();
        reading.board = reading.board.filter(is_whole).or_else(deal);
        let open = Pages::new(&take(&mut reading.open));
        Ok(Findings { skipped: Pages::new(&take(&mut reading.skipped)), open, questions, reading })
    }
}

/// The open questions that are stored beside a board or a bank.
#[derive(Serialize, Deserialize)]
struct OpenQuestions {
    questions: Vec<OpenQuestion>,
}

impl Document for OpenQuestions {}

/// Makes the files for questions that have been read, and compares them with what they may replace.
#[derive(Serialize, Deserialize)]
pub struct Prepare {
    /// Those with choices.
    pub questions: Pages<Question>,
    /// Those without.
    pub open: Pages<OpenQuestion>,
    /// The title of their bank, if they are more than one board holds.
    pub bank: Option<String>,
    /// What is stored under the same title.
    pub namesake: Option<Namesake>,
    /// Decides a bank's sample.
    pub seed: u64,
}

/// A board or a bank that is already stored.
#[derive(Serialize, Deserialize)]
pub struct Namesake {
    /// A board's finished questions.
    pub board: Option<Board>,
    /// The content of a bank's file.
    pub bank: Option<ByteBuf>,
    /// The places of that bank's questions that have been played.
    pub used: Vec<usize>,
    /// The content of the file with its open questions.
    pub open: Option<ByteBuf>,
}

/// What came of [`Prepare`].
#[derive(Default, Serialize, Deserialize)]
pub struct Prepared {
    /// The bank, if one was asked for.
    pub bank: Option<NewBank>,
    /// The content of the file with the open questions, if there are any.
    pub open: Option<ByteBuf>,
    /// How the questions differ from the namesake's.
    pub changes: Changes,
    /// Whether the namesake is a bank of just these questions, with these topics and values.
    pub is_same_bank: bool,
    /// Whether it has just these open questions.
    pub has_same_open: bool,
    /// Where the namesake's played questions are in the new bank.
    pub used: Vec<usize>,
}

impl Job for Prepare {
    const NAME: &str = "quiz/prepare";
    type Output = Prepared;

    fn run(self) -> Prepared {
        let (questions, open) = (self.questions.all(), self.open.all());
        let mut prepared = Prepared::default();
        if let Some(namesake) = self.namesake {
            namesake.compare(&questions, &open, &mut prepared);
        }
        let bank = self.bank.and_then(|title| Bank::new(title, questions).ok());
        let open = (!open.is_empty()).then(|| document::encode(&OpenQuestions { questions: open }));
        let bank = bank.map(|bank| NewBank::of(&bank, self.seed));
        Prepared { bank, open: open.map(ByteBuf::from), ..prepared }
    }
}

impl Namesake {
    fn compare(self, questions: &[Question], open: &[OpenQuestion], prepared: &mut Prepared) {
        let bank = self.bank.and_then(|stored| document::decode::<Bank>(&stored).ok());
        let banked = bank.as_ref().map_or(&[][..], Bank::questions);
        let tiles = self.board.iter().flat_map(Board::tiles).map(|(.., question)| question);
        let was_open = self.open.and_then(|stored| document::decode::<OpenQuestions>(&stored).ok());
        let was_open = was_open.map(|stored| stored.questions).unwrap_or_default();

        let old = tiles.chain(banked).map(Entry::from).chain(was_open.iter().map(Entry::from));
        let new = questions.iter().map(Entry::from).chain(open.iter().map(Entry::from));
        prepared.changes = Changes::between(old, new);
        prepared.is_same_bank = bank.is_some() && banked == questions;
        prepared.has_same_open = was_open == open;
        let places: HashMap<_, _> = questions.iter().map(Question::text).zip(0..).collect();
        let place = |&old: &usize| places.get(banked.get(old)?.text()).copied();
        prepared.used = self.used.iter().filter_map(place).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn played_questions_stay_played_wherever_they_move() {
        let ask = |text: char| Question::new(text.to_string(), ["yes", "no"], 0).unwrap();
        let bank = Bank::new("", "abc".chars().map(ask).collect()).unwrap();
        let bank = Some(document::encode(&bank).into());
        let job = Prepare {
            questions: Pages::new(&Vec::from_iter("cda".chars().map(ask))),
            open: Pages::new(&[]),
            bank: Some(String::new()),
            namesake: Some(Namesake { board: None, bank, used: vec![0, 1, 2, 9], open: None }),
            seed: 0,
        };
        assert_eq!(job.run().used, [2, 0]);
    }
}
