//! Reading a file of questions, and making what was read ready to be stored.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;

use questions::{
    Item, KeyStyle, Layout, MixedBank, MixedBoard, Pairs, PictureId, ReadError, ReadOptions,
    Reading, Skipped,
};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::bank::NewBank;
use crate::changes::{Changes, Entry};
use crate::picture::{self, Picture};
use crate::{Job, Pages, document};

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
    /// The pictures that an earlier reading has scaled down already.
    pub known: BTreeSet<PictureId>,
    /// Decides where questions go that have no place on a board.
    pub seed: u64,
}

/// What a file holds.
#[derive(Serialize, Deserialize)]
pub struct Findings {
    /// The reading, with its board and its long lists taken out.
    pub reading: Reading,
    /// The board, whenever one can hold all questions.
    pub board: Option<MixedBoard>,
    /// The questions that can be played.
    pub questions: Pages<Item>,
    /// How many of them are open.
    pub open: usize,
    /// Whether the user can choose between open questions and drawn choices.
    pub may_draw: bool,
    /// The items that cannot be played.
    pub skipped: Pages<Skipped>,
    /// The pictures that the questions show.
    pub shown: BTreeSet<PictureId>,
    /// The file's pictures that were not known.
    pub pictures: Vec<Picture>,
}

impl Job for Read {
    const NAME: &str = "quiz/read";
    type Output = Result<Findings, ReadError>;

    fn run(self) -> Self::Output {
        let Directions { key, draws_choices, layouts } = self.directions;
        let pairs = if draws_choices == Some(false) { Pairs::Open } else { Pairs::ByKind };
        let options = ReadOptions::default().with_key(key).with_pairs(pairs);
        let mut pictures = Vec::new();
        let mut scale = |id, original: &[u8]| {
            if !self.known.contains(&id) {
                pictures.push(picture::prepare(id, original)?);
            }
            Ok(())
        };
        let mut reading = questions::read_illustrated(&self.bytes, options, &layouts, &mut scale)?;
        if draws_choices == Some(true) {
            reading = reading.with_drawn_choices()?;
        }
        let (items, open) = (reading.items(), reading.open.len());
        (reading.questions, reading.open, reading.board) = Default::default();
        let (questions, shown) =
            (Pages::new(&items), items.iter().flat_map(Item::pictures).collect());
        // An export's own board lacks any question that was added to it.
        let own = reading.mixed_board.take().filter(|board| board.items().count() == items.len());
        // Its open questions are meant as such, and a new deal would lose its final.
        let may_draw = own.is_none() && (open > 0 || reading.pairs.is_some());
        let board = own.or_else(|| {
            let bank = MixedBank::new("", items).ok().filter(MixedBank::fits_one_board)?;
            Some(bank.deal(&[], &mut StdRng::seed_from_u64(self.seed)).board)
        });
        let skipped = Pages::new(&take(&mut reading.skipped));
        Ok(Findings { reading, board, questions, open, may_draw, skipped, shown, pictures })
    }
}

/// Makes the file of a bank that has been read, and compares questions with what they may replace.
#[derive(Serialize, Deserialize)]
pub struct Prepare {
    /// The questions.
    pub questions: Pages<Item>,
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
    pub board: Option<MixedBoard>,
    /// The content of a bank's file.
    pub bank: Option<ByteBuf>,
    /// The places of that bank's questions that have been played.
    pub used: Vec<usize>,
}

/// What came of [`Prepare`].
#[derive(Default, Serialize, Deserialize)]
pub struct Prepared {
    /// The bank, if one was asked for.
    pub bank: Option<NewBank>,
    /// How the questions differ from the namesake's.
    pub changes: Changes,
    /// Whether the namesake is a bank of just these questions, with these topics and values.
    pub is_same_bank: bool,
    /// Where the namesake's played questions are in the new bank.
    pub used: Vec<usize>,
}

impl Job for Prepare {
    const NAME: &str = "quiz/prepare";
    type Output = Prepared;

    fn run(self) -> Prepared {
        let questions = self.questions.all();
        let compared = self.namesake.map(|old| old.compare(&questions)).unwrap_or_default();
        let bank = self.bank.and_then(|title| MixedBank::new(title, questions).ok());
        Prepared { bank: bank.map(|bank| NewBank::of(&bank, self.seed)), ..compared }
    }
}

impl Namesake {
    fn compare(self, questions: &[Item]) -> Prepared {
        let bank = self.bank.and_then(|stored| document::decode::<MixedBank>(&stored).ok());
        let banked = bank.as_ref().map_or(&[][..], MixedBank::questions);
        let old = self.board.iter().flat_map(MixedBoard::items).chain(banked);
        let places: HashMap<_, _> = questions.iter().map(Item::text).zip(0..).collect();
        let place = |&old: &usize| places.get(banked.get(old)?.text()).copied();
        Prepared {
            bank: None,
            changes: Changes::between(old.map(Entry::from), questions.iter().map(Entry::from)),
            is_same_bank: bank.is_some() && banked == questions,
            used: self.used.iter().filter_map(place).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use questions::OpenQuestion;

    use super::*;

    #[test]
    fn played_questions_stay_played_wherever_they_move() {
        let ask = |text: char| Item::from(OpenQuestion::new(text.to_string(), "yes").unwrap());
        let bank = MixedBank::new("", "abc".chars().map(ask).collect()).unwrap();
        let bank = Some(document::encode(&bank).into());
        let job = Prepare {
            questions: Pages::new(&Vec::from_iter("cda".chars().map(ask))),
            bank: Some(String::new()),
            namesake: Some(Namesake { board: None, bank, used: vec![0, 1, 2, 9] }),
            seed: 0,
        };
        assert_eq!(job.run().used, [2, 0]);
    }
}
