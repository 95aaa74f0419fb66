//! Quiz questions, the boards they are played on, and the files they come from.
//! This crate knows no game and no user interface.
//!
//! ```
//! let file = "Question,A,B,Answer\nWhich is larger?,Mars,Venus,B\n";
//! let reading = questions::read(file.as_bytes())?;
//! let bank = questions::Bank::new("Planets", reading.questions)?;
//! let board = bank.deal(&[], &mut rand::rng()).board;
//! assert_eq!(board.question(0, 0).map(|question| question.right_choice()), Some("Venus"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bank;
mod board;
mod export;
mod item;
mod layout;
mod mixed_bank;
mod mixed_board;
mod open;
mod order;
mod parts;
mod picture;
mod question;
mod read;
mod rich;
mod share;
mod words;

pub use bank::{Bank, BankError, Deal};
pub use board::{Board, BoardError, Topic};
pub use export::{safe_csv, safe_csv_of_scores, template_csv};
pub use item::Item;
pub use mixed_bank::{MixedBank, MixedDeal};
pub use mixed_board::{MixedBoard, MixedTopic};
pub use open::OpenQuestion;
pub use parts::{TextPart, text_parts};
pub use picture::{ParsePictureIdError, PictureError, PictureId};
pub use question::{Question, QuestionError};
pub use read::{
    ColumnRole, Doubt, ForeignFormat, Format, KeyStyle, Layout, MAX_FILE_BYTES,
    MAX_ILLUSTRATED_BYTES, Pairs, Place, PreviewRow, ReadError, ReadOptions, Reading, SkipReason,
    Skipped, TablePreview, TakePicture, read, read_illustrated, read_laid_out, read_with,
};
pub use rich::{RichPart, Span, pictures_in, rich_parts};
pub use share::share_file;
