//! Says in the user's language what the readers of question files found wrong.

use questions::{KeyStyle, Place, QuestionError, ReadError, SkipReason};
use slint::{SharedString, ToSharedString};

use crate::shell::{count, isolate};
use crate::ui::QuizProblems;

pub(crate) fn place(words: &QuizProblems, place: &Place) -> SharedString {
    match place {
        Place::Line(line) => words.invoke_line(count(*line)),
        Place::Row(row) => words.invoke_row(count(*row)),
        Place::SheetRow { sheet, row } => words.invoke_sheet_row(count(*row), isolate(sheet)),
        Place::Question(number) => words.invoke_question(count(*number)),
        other => other.to_shared_string(),
    }
}

pub(crate) fn key_style(words: &QuizProblems, style: KeyStyle) -> SharedString {
    match style {
        KeyStyle::Letter => words.get_key_letter(),
        KeyStyle::Number => words.get_key_number(),
        KeyStyle::NumberFromZero => words.get_key_number_from_zero(),
        KeyStyle::Text => words.get_key_text(),
        KeyStyle::FirstChoice => words.get_key_first_choice(),
        other => other.to_shared_string(),
    }
}

pub(crate) fn skip_reason(words: &QuizProblems, reason: SkipReason) -> SharedString {
    match reason {
        SkipReason::Invalid(QuestionError::NoText) => words.get_no_text(),
        SkipReason::Invalid(QuestionError::TooFewChoices) => words.get_too_few_choices(),
        SkipReason::Invalid(QuestionError::TooManyChoices) => words.get_too_many_choices(),
        SkipReason::Invalid(QuestionError::EmptyChoice) => words.get_empty_choice(),
        SkipReason::Invalid(QuestionError::NoSuchAnswer) => words.get_no_such_answer(),
        SkipReason::Invalid(QuestionError::RepeatedAnswer) => words.get_repeated_answer(),
        SkipReason::NoKey => words.get_no_key(),
        SkipReason::AmbiguousKey => words.get_ambiguous_key(),
        SkipReason::SeveralRight => words.get_several_right(),
        SkipReason::Matching => words.get_matching(),
        SkipReason::WrittenAnswer => words.get_written_answer(),
        SkipReason::OtherKind => words.get_other_kind(),
        SkipReason::NeedsMedia => words.get_needs_media(),
        SkipReason::Malformed => words.get_malformed(),
        other => other.to_shared_string(),
    }
}

pub(crate) fn read_error(words: &QuizProblems, error: &ReadError) -> SharedString {
    match error {
        ReadError::Empty => words.get_empty(),
        ReadError::TooLarge => words.get_too_large(),
        ReadError::TooLargeUnpacked => words.get_too_large_unpacked(),
        ReadError::TooManyQuestions => words.get_too_many_questions(),
        ReadError::TooDeep => words.get_too_deep(),
        ReadError::Unrecognised => words.get_unrecognised(),
        ReadError::OldOrLocked => words.get_old_or_locked(),
        ReadError::NewerVersion => words.get_newer_version(),
        ReadError::Damaged(cause) => words.invoke_damaged(isolate(cause)),
        other => other.to_shared_string(),
    }
}
