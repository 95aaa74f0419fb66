//! What was read from a file, shown a page at a time, so that a bank of any size is as quick.

use std::sync::Arc;

use questions::{Bank, Board, KeyStyle, Question, ReadError, ReadOptions, Reading, Skipped};
use rand::Rng;

use super::card::{blocks, directed, one_line, reads_rtl};
use super::problems;
use crate::shell::{Shell, count, model};
use crate::ui::{PreviewQuestion, QuizImportAdapter, QuizProblems, SkippedItem};

const PAGE: usize = 20;

pub(super) struct Preview {
    /// Kept for reading again with another meaning of the keys.
    bytes: Arc<[u8]>,
    key: Option<KeyStyle>,
    reading: Arc<Reading>,
    /// The board that holds all the questions, if one can.
    board: Option<Board>,
    showing_skipped: bool,
    page: usize,
}

impl Preview {
    /// Takes time in line with the size of the file.
    pub(super) fn read(
        bytes: Arc<[u8]>,
        key: Option<KeyStyle>,
        rng: &mut impl Rng,
    ) -> Result<Self, ReadError> {
        let reading = questions::read_with(&bytes, ReadOptions::default().with_key(key))?;
        let board = reading.board.clone().or_else(|| {
            let bank = Bank::new("", reading.questions.clone()).ok()?;
            bank.fits_one_board().then(|| bank.deal(&[], rng).board)
        });
        let showing_skipped = reading.questions.is_empty();
        Ok(Self { bytes, key, reading: Arc::new(reading), board, showing_skipped, page: 0 })
    }

    /// The name that the file gives itself.
    pub(super) fn title(&self) -> Option<&str> {
        self.reading.title.as_deref()
    }

    pub(super) fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    pub(super) fn reading(&self) -> Arc<Reading> {
        Arc::clone(&self.reading)
    }

    /// What [`Self::read`] needs to read the file again with one of the key options.
    pub(super) fn with_key(&self, option: usize) -> (Arc<[u8]>, Option<KeyStyle>) {
        (Arc::clone(&self.bytes), self.reading.key_options.get(option).copied())
    }

    pub(super) fn show_skipped(&mut self, skipped: bool) {
        (self.showing_skipped, self.page) = (skipped, 0);
    }

    pub(super) fn turn(&mut self, pages: i32) {
        let last = self.listed().saturating_sub(1) / PAGE;
        self.page = self.page.saturating_add_signed(pages as isize).min(last);
    }

    pub(super) fn show(&self, shell: &Shell) {
        let (page, words) = (shell.global::<QuizImportAdapter>(), shell.global::<QuizProblems>());
        let Reading { questions, skipped, key_options, .. } = &*self.reading;
        page.set_read(count(questions.len()));
        page.set_skipped(count(skipped.len()));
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
        let (read, left) = if self.showing_skipped { (0..0, shown) } else { (shown, 0..0) };
        page.set_questions(model(read.map(|at| entry(at + 1, &questions[at]))));
        page.set_skipped_items(model(skipped[left].iter().map(|item| skipped_item(&words, item))));
    }

    fn listed(&self) -> usize {
        if self.showing_skipped { self.reading.skipped.len() } else { self.reading.questions.len() }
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
