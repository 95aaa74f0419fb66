//! The answer key and the worksheet, as PDF.
//!
//! `sheet` says what is printed, `setter` and `paragraph` set its texts in rows, `page` deals the rows
//! to pages, and `pdf` writes those. `lettering` lends the font to pictures.

mod fonts;
mod lettering;
mod page;
mod paragraph;
mod pdf;
mod row;
mod setter;
mod sheet;
#[cfg(test)]
mod tests;

use questions::MixedBoard;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Job;
use crate::document::Unusable;
use crate::picture::Picture;
use fonts::Fonts;
pub use lettering::{Letter, Lettering};
use setter::Setter;
use sheet::Sheet;

/// No more questions than these are printed.
pub const MOST_QUESTIONS: usize = 1000;
/// No question is begun once there are this many pages.
pub const MOST_PAGES: usize = 300;

/// What is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paper {
    /// For the teacher: with answers, explanations, doubles, the final and the tie-break.
    AnswerKey,
    /// For a student: with room for answers.
    Worksheet,
}

/// Where the questions come from.
#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Questions {
    /// A board.
    Board(MixedBoard),
    /// The content of a bank's file.
    Bank(ByteBuf),
}

/// The words that Parlor adds, in the user's language.
#[derive(Clone, Serialize, Deserialize)]
pub struct Labels {
    /// Under the title, such as "Answer key".
    pub subtitle: String,
    /// Before the worksheet's line for a name.
    pub name: String,
    /// Before the worksheet's line for the date.
    pub date: String,
    /// The heading of the final.
    pub final_question: String,
    /// The heading of the tie-break.
    pub tie_break: String,
    /// Whether that language reads from the right. Each question has a direction of its own.
    pub rtl: bool,
}

/// Makes a PDF file.
#[derive(Serialize, Deserialize)]
pub struct Print {
    /// Which of the two.
    pub paper: Paper,
    /// The board's or the bank's title.
    pub title: String,
    /// The questions.
    pub questions: Questions,
    /// The other words.
    pub labels: Labels,
    /// The questions' pictures. One that is missing or damaged is printed as its description.
    pub pictures: Vec<Picture>,
    /// US Letter instead of A4.
    pub letter_size: bool,
}

/// A PDF file, and what is not in it.
#[derive(Serialize, Deserialize)]
pub struct Printed {
    /// The content of the file.
    pub pdf: ByteBuf,
    /// Whether some characters are not in the font, and are printed as boxes.
    pub lacks_letters: bool,
    /// How many questions at the end did not fit the limits.
    pub left_out: usize,
}

impl Job for Print {
    const NAME: &str = "quiz/print";
    type Output = Result<Printed, Unusable>;

    fn run(self) -> Self::Output {
        let fonts = Fonts::new();
        let (pages, left_out) = self.pages(&fonts)?;
        let pdf = pdf::write(&self.title, &pages, &fonts).into();
        Ok(Printed { pdf, lacks_letters: pages.lack_letters(), left_out })
    }
}

impl Print {
    /// The pages, and the number of questions that are not on them.
    fn pages(&self, fonts: &Fonts) -> Result<(page::Pages, usize), Unusable> {
        let size = if self.letter_size { page::LETTER } else { page::A4 };
        let setter = Setter::new(fonts, &self.pictures);
        let sheet = Sheet::new(self.paper, &self.title, &self.labels, setter, size);
        Ok(match &self.questions {
            Questions::Board(board) => sheet.board(board),
            Questions::Bank(stored) => sheet.bank(&crate::document::decode(stored)?),
        })
    }
}
