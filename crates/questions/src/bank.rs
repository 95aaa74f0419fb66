//! Any number of questions, from which boards are dealt.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::mixed_bank::{self, Unchecked};
use crate::question::tidy;
use crate::{Board, Item, MixedBank, MixedDeal, Question, layout};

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
#[serde(try_from = "Unchecked<Question>")]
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
        let MixedDeal { board, used } = mixed_bank::deal(&self.title, &self.questions, used, rng);
        Deal { board: Board::choices_of(&board), used }
    }
}

impl From<Bank> for MixedBank {
    fn from(bank: Bank) -> Self {
        let items = bank.questions.into_iter().map(Item::from).collect();
        Self::new(bank.title, items).expect("a bank has a question")
    }
}

impl TryFrom<Unchecked<Question>> for Bank {
    type Error = BankError;

    fn try_from(raw: Unchecked<Question>) -> Result<Self, BankError> {
        Self::new(raw.title, raw.questions)
    }
}
