//! Puts boards, questions and plays into words.

mod card;

pub(super) use card::{blocks, directed, one_line, question_card, reads_rtl};
