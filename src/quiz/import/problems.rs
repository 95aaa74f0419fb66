//! Says in the user's language what the readers of question files found wrong.

use parlor_jobs::picture;
use questions::{
    Doubt, ForeignFormat, KeyStyle, PictureError, Place, QuestionError, ReadError, SkipReason,
};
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
        KeyStyle::Highlighted => words.get_key_highlighted(),
        other => other.to_shared_string(),
    }
}

pub(super) fn doubt(words: &QuizProblems, doubt: Doubt) -> SharedString {
    match doubt {
        Doubt::Key => words.get_doubt_key(),
        Doubt::Columns => words.get_doubt_columns(),
        Doubt::KeyList => words.get_doubt_key_list(),
        Doubt::Sides => words.get_doubt_sides(),
        Doubt::TrueFalse => words.get_doubt_true_false(),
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
        SkipReason::Invalid(QuestionError::NoAnswer) => words.get_no_answer(),
        SkipReason::NoKey => words.get_no_key(),
        SkipReason::AmbiguousKey => words.get_ambiguous_key(),
        SkipReason::SeveralRight => words.get_several_right(),
        SkipReason::Matching => words.get_matching(),
        SkipReason::WrittenAnswer => words.get_written_answer(),
        SkipReason::OtherKind => words.get_other_kind(),
        SkipReason::NeedsMedia => words.get_needs_media(),
        SkipReason::Picture(error) => picture_error(words, error),
        SkipReason::LinkedPicture => words.get_linked_picture(),
        SkipReason::Malformed => words.get_malformed(),
        other => other.to_shared_string(),
    }
}

pub(crate) fn picture_error(words: &QuizProblems, error: PictureError) -> SharedString {
    match error {
        PictureError::TooLarge => words.invoke_picture_too_large(count(picture::MOST_BYTES >> 20)),
        PictureError::Damaged => words.get_picture_damaged(),
        PictureError::Unsupported => words.get_picture_unsupported(),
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
        ReadError::Foreign(ForeignFormat::Pdf) => words.get_pdf(),
        ReadError::Foreign(ForeignFormat::OldWord) => words.get_old_word(),
        ReadError::Foreign(ForeignFormat::OtherDocument) => words.get_other_document(),
        ReadError::Foreign(ForeignFormat::AnkiPackage) => words.get_anki_package(),
        ReadError::Foreign(ForeignFormat::PagesOrNumbers) => words.get_pages_or_numbers(),
        ReadError::Foreign(ForeignFormat::Slides) => words.get_slides(),
        other => other.to_shared_string(),
    }
}
