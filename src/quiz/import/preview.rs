//! What was read from a file, shown a page at a time, so that a bank of any size is as quick.

use std::sync::Arc;

use parlor_jobs::Pages;
use parlor_jobs::import::Findings;
use questions::{Board, KeyStyle, Question, Skipped};

use super::problems;
use crate::quiz::words::{blocks, directed, one_line, reads_rtl};
use crate::shell::{Shell, count, model};
use crate::ui::{PreviewQuestion, QuizImportAdapter, QuizProblems, SkippedItem};

const PAGE: usize = Pages::<Question>::LENGTH;

pub(crate) struct Preview {
    /// Stored for reading again with another meaning of the keys.
    bytes: Arc<[u8]>,
    key: Option<KeyStyle>,
    found: Findings,
    showing_skipped: bool,
    page: usize,
}

impl Preview {
    pub(crate) fn new(bytes: Arc<[u8]>, key: Option<KeyStyle>, found: Findings) -> Self {
        Self { bytes, key, showing_skipped: found.questions.count() == 0, found, page: 0 }
    }

    /// The name that the file gives itself.
    pub(crate) fn title(&self) -> Option<&str> {
        self.found.reading.title.as_deref()
    }

    /// The board that holds all the questions, if one can.
    pub(crate) fn board(&self) -> Option<&Board> {
        self.found.reading.board.as_ref()
    }

    pub(crate) fn questions(&self) -> &Pages<Question> {
        &self.found.questions
    }

    /// What is needed to read the file again with one of the key options.
    pub(crate) fn with_key(&self, option: usize) -> (Arc<[u8]>, Option<KeyStyle>) {
        (Arc::clone(&self.bytes), self.found.reading.key_options.get(option).copied())
    }

    pub(crate) fn show_skipped(&mut self, skipped: bool) {
        (self.showing_skipped, self.page) = (skipped, 0);
    }

    pub(crate) fn turn(&mut self, pages: i32) {
        let last = self.listed().saturating_sub(1) / PAGE;
        self.page = self.page.saturating_add_signed(pages as isize).min(last);
    }

    pub(crate) fn show(&self, shell: &Shell) {
        let (page, words) = (shell.global::<QuizImportAdapter>(), shell.global::<QuizProblems>());
        let Findings { reading, questions, skipped } = &self.found;
        let key_options = &reading.key_options;
        page.set_read(count(questions.count()));
        page.set_skipped(count(skipped.count()));
        page.set_columns(self.board().map_or(0, |board| count(board.topics().len())));
        page.set_rows(self.board().map_or(0, |board| count(board.values().len())));
        page.set_key_options(model(
            key_options.iter().map(|&key| problems::key_style(&words, key)),
        ));
        page.set_key(key_options.iter().position(|&key| Some(key) == self.key).map_or(-1, count));

        let shown = self.page * PAGE..self.listed().min((self.page + 1) * PAGE);
        page.set_first(count(shown.start + 1));
        page.set_last(count(shown.end));
        page.set_showing_skipped(self.showing_skipped);
        let (read, left) = match self.showing_skipped {
            true => (Vec::new(), skipped.page(self.page)),
            false => (questions.page(self.page), Vec::new()),
        };
        page.set_questions(model(shown.zip(&read).map(|(at, question)| entry(at + 1, question))));
        page.set_skipped_items(model(left.iter().map(|item| skipped_item(&words, item))));
    }

    fn listed(&self) -> usize {
        if self.showing_skipped { self.found.skipped.count() } else { self.found.questions.count() }
    }
}

fn entry(number: usize, question: &Question) -> PreviewQuestion {
    PreviewQuestion {
        number: count(number),
        topic: directed(question.topic().unwrap_or_default()),
        value: question.value().map(|value| slint::format!("{value}")).unwrap_or_default(),
        blocks: blocks(question.text()),
        choices: model(question.choices().iter().map(|choice| directed(&one_line(choice)))),
        answer: count(question.answer()),
        explanation: directed(&one_line(question.explanation().unwrap_or_default())),
        rtl: reads_rtl(question.text()),
    }
}

fn skipped_item(words: &QuizProblems, item: &Skipped) -> SkippedItem {
    SkippedItem {
        place: problems::place(words, &item.at),
        reason: problems::skip_reason(words, item.reason),
        excerpt: directed(&item.excerpt),
    }
}
