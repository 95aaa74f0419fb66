//! Any number of questions, from which boards are dealt.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::layout::{self, Grid};
use crate::question::tidy;
use crate::{Board, Question, Topic};

/// A titled list of at least one question.
///
/// ```
/// use questions::{Bank, Question};
///
/// let sums = (0..100).map(|n| Question::new(format!("{n} + 1?"), [n, n + 1].map(|n| n.to_string()), 1));
/// let bank = Bank::new("Sums", sums.collect::<Result<_, _>>()?)?;
/// let first = bank.deal(&[], &mut rand::rng());
/// let second = bank.deal(&first.used, &mut rand::rng());
/// assert!(second.used.iter().all(|index| !first.used.contains(index)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Bank {
    title: String,
    questions: Vec<Question>,
}

/// Why a [`Bank`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BankError {
    /// The list is empty.
    #[error("a bank needs at least one question")]
    NoQuestions,
}

/// A board dealt from a bank.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deal {
    /// The board, under the bank's title.
    pub board: Board,
    /// The bank's indices of the board's questions, in the order of [`Board::tiles`].
    pub used: Vec<usize>,
}

impl Bank {
    /// Makes a bank.
    pub fn new(title: impl AsRef<str>, questions: Vec<Question>) -> Result<Self, BankError> {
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
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Whether every deal is the same board, with all the questions on it.
    pub fn fits_one_board(&self) -> bool {
        layout::whole(&self.questions).is_some()
    }

    /// Deals a board: by topic and value where the questions have them, with the harder ones
    /// further down, and otherwise spread over a grid whose columns are numbered I, II, III.
    ///
    /// A bank too large for one board gives the least used questions first. `used` is the
    /// [`Deal::used`] of all earlier deals, joined; an index counts as often as it occurs.
    pub fn deal<R: Rng + ?Sized>(&self, used: &[usize], rng: &mut R) -> Deal {
        let Grid { values, columns } = layout::whole(&self.questions)
            .unwrap_or_else(|| layout::sample(&self.questions, used, rng));
        let topics = columns.iter().enumerate().map(|(place, column)| {
            let tiles = column.iter().map(|tile| tile.map(|index| self.questions[index].clone()));
            Topic::new(self.heading(place, column), tiles.collect())
        });
        let board = Board::new(&self.title, values, topics.collect())
            .expect("a layout of at least one question is within a board's limits");
        Deal { board, used: columns.into_iter().flatten().flatten().collect() }
    }

    /// The topic that a column's questions share, or else a numeral, which needs no translating.
    fn heading(&self, place: usize, column: &[Option<usize>]) -> &str {
        const NUMERALS: [&str; Board::MAX_SIDE] =
            ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];
        let mut questions = column.iter().flatten().map(|&index| &self.questions[index]);
        questions
            .next()
            .filter(|first| questions.all(|q| layout::topic_key(q) == layout::topic_key(first)))
            .and_then(Question::topic)
            .unwrap_or(NUMERALS[place])
    }
}

#[derive(Deserialize)]
struct Unchecked {
    title: String,
    questions: Vec<Question>,
}

impl TryFrom<Unchecked> for Bank {
    type Error = BankError;

    fn try_from(raw: Unchecked) -> Result<Self, BankError> {
        Self::new(raw.title, raw.questions)
    }
}
