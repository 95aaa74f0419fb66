//! Any number of questions of either kind, from which boards are dealt.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::layout::{self, Grid, Tagged};
use crate::question::tidy;
use crate::{BankError, Board, Item, MixedBoard, MixedTopic};

/// Like a [`Bank`](crate::Bank), with open questions. It reads a `Bank`'s JSON.
///
/// ```
/// let reading = questions::read(b"Q: Who purrs?\nA: A cat\n\nQ: Who barks?\nA: A dog\n")?;
/// let bank = questions::MixedBank::new("Animals", reading.items())?;
/// assert_eq!(bank.deal(&[], &mut rand::rng()).board.question_count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked<Item>")]
pub struct MixedBank {
    title: String,
    questions: Vec<Item>,
}

/// A board dealt from a [`MixedBank`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MixedDeal {
    /// The board, under the bank's title.
    pub board: MixedBoard,
    /// The bank's indices of the board's questions, in the order of [`MixedBoard::tiles`].
    pub used: Vec<usize>,
}

impl MixedBank {
    /// Makes a bank.
    pub fn new(title: impl AsRef<str>, questions: Vec<Item>) -> Result<Self, BankError> {
        if questions.is_empty() {
            return Err(BankError::NoQuestions);
        }
        Ok(Self { title: String::new(), questions }.with_title(title))
    }

    /// The same bank under another title.
    #[must_use]
    pub fn with_title(self, title: impl AsRef<str>) -> Self {
        Self { title: tidy(title.as_ref()).unwrap_or_default(), ..self }
    }

    /// The bank's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The questions in their author's order.
    pub fn questions(&self) -> &[Item] {
        &self.questions
    }

    /// Whether every deal is the same board, with all the questions on it.
    pub fn fits_one_board(&self) -> bool {
        layout::whole(&self.questions).is_some()
    }

    /// Deals a board, as [`Bank::deal`](crate::Bank::deal) does.
    pub fn deal<R: Rng + ?Sized>(&self, used: &[usize], rng: &mut R) -> MixedDeal {
        deal(&self.title, &self.questions, used, rng)
    }
}

pub(crate) fn deal<Q: Tagged + Clone + Into<Item>, R: Rng + ?Sized>(
    title: &str,
    questions: &[Q],
    used: &[usize],
    rng: &mut R,
) -> MixedDeal {
    let Grid { values, columns } =
        layout::whole(questions).unwrap_or_else(|| layout::sample(questions, used, rng));
    let topics = columns.iter().enumerate().map(|(place, column)| {
        let tiles = column.iter().map(|tile| tile.map(|index| questions[index].clone().into()));
        MixedTopic::new(heading(questions, place, column), tiles.collect())
    });
    let board = MixedBoard::new(title, values, topics.collect())
        .expect("a layout of at least one question is within a board's limits");
    MixedDeal { board, used: columns.into_iter().flatten().flatten().collect() }
}

/// The topic that a column's questions share, or else a numeral, which needs no translating.
fn heading<'a, Q: Tagged>(questions: &'a [Q], place: usize, column: &[Option<usize>]) -> &'a str {
    const NUMERALS: [&str; Board::MAX_SIDE] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];
    let mut questions = column.iter().flatten().map(|&index| &questions[index]);
    questions
        .next()
        .filter(|&first| questions.all(|q| layout::topic_key(q) == layout::topic_key(first)))
        .and_then(Q::topic)
        .unwrap_or(NUMERALS[place])
}

/// A bank as stored, before it is checked.
#[derive(Deserialize)]
pub(crate) struct Unchecked<Q> {
    pub title: String,
    pub questions: Vec<Q>,
}

impl TryFrom<Unchecked<Item>> for MixedBank {
    type Error = BankError;

    fn try_from(raw: Unchecked<Item>) -> Result<Self, BankError> {
        Self::new(raw.title, raw.questions)
    }
}
