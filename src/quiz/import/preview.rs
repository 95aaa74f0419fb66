//! What was read from a file, shown a page at a time, so that a bank of any size is as quick.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use parlor_jobs::Pages;
use parlor_jobs::import::{Directions, Findings, Prepared, Read};
use questions::{Item, KeyStyle, Layout, Pairs, PictureId, Skipped, TablePreview};
use slint::VecModel;

use super::columns::{self, Asked, Table};
use super::problems;
use super::remembered::Remembered;
use crate::quiz::data::{BoardId, Listing};
use crate::quiz::words::{blocks, choice, directed, one_line, reads_rtl};
use crate::shell::{Shell, count, model};
use crate::ui::{
    PreviewColumn, PreviewList, PreviewQuestion, QuizColumnsAdapter, QuizImportAdapter,
    QuizProblems, SkippedItem,
};

const PAGE: usize = Pages::<Item>::LENGTH;

/// A file, and all that the user has said of it.
#[derive(Clone)]
pub(super) struct Source {
    bytes: Arc<[u8]>,
    /// Pasted text has none.
    name: Option<String>,
    remembered: Remembered,
    /// By the index of the table.
    layouts: BTreeMap<usize, Layout>,
    key: Option<KeyStyle>,
    draws_choices: Option<bool>,
    /// Whether the user has agreed to what was guessed.
    is_confirmed: bool,
}

impl Source {
    pub(super) fn new(bytes: Vec<u8>, name: Option<String>, remembered: Remembered) -> Self {
        let (layouts, key, draws_choices) = Default::default();
        let bytes = bytes.into();
        Self { bytes, name, remembered, layouts, key, draws_choices, is_confirmed: false }
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(super) fn job(&self, known: BTreeSet<PictureId>, seed: u64) -> Read {
        let layouts = self.remembered.layouts().chain(self.layouts.values()).cloned().collect();
        let directions = Directions { key: self.key, draws_choices: self.draws_choices, layouts };
        Read { bytes: self.bytes.to_vec().into(), directions, known, seed }
    }
}

/// Questions that are ready to be stored.
pub(super) struct Pending {
    pub(super) listing: Listing,
    pub(super) prepared: Prepared,
    /// The board of the same title.
    pub(super) namesake: Option<BoardId>,
    /// Whether a game is to be set up on them.
    pub(super) play: bool,
}

pub(crate) struct Preview {
    pub(super) source: Source,
    pub(super) found: Findings,
    /// What waits for the user to say whether it replaces a board.
    pub(super) pending: Option<Pending>,
    list: PreviewList,
    page: usize,
    table: usize,
    asked: Asked,
    columns: Rc<VecModel<PreviewColumn>>,
}

impl Preview {
    pub(super) fn new(source: Source, found: Findings) -> Self {
        let list = if found.questions.count() == 0 {
            PreviewList::Skipped
        } else {
            PreviewList::Questions
        };
        let first = |test: fn(&TablePreview) -> bool| found.reading.tables.iter().position(test);
        let table = first(|table| table.unsure.is_some()).or(first(|table| table.is_read));
        let (table, asked) = (table.unwrap_or(0), Asked::Header);
        Self { source, found, pending: None, list, page: 0, table, asked, columns: Rc::default() }
    }

    /// The preview of another reading of the same file. It stays at the table that was changed.
    pub(super) fn renewed(self, source: Source, found: Findings) -> Self {
        Self {
            table: self.table,
            asked: self.asked,
            columns: self.columns,
            ..Self::new(source, found)
        }
    }

    /// The file, with one of the key options.
    pub(super) fn with_key(&self, option: usize) -> Source {
        Source { key: self.found.reading.key_options.get(option).copied(), ..self.source.clone() }
    }

    pub(super) fn with_drawn(&self, draws_choices: bool) -> Source {
        Source { draws_choices: Some(draws_choices), ..self.source.clone() }
    }

    /// What was said of the keys was said of other columns, and is forgotten.
    pub(super) fn with_layout(
        &self,
        change: impl FnOnce(Table, Option<&Layout>) -> Layout,
    ) -> Source {
        let mut source = Source { key: None, is_confirmed: false, ..self.source.clone() };
        let layout = self.table().map(|table| change(table, source.layouts.get(&table.index)));
        source.layouts.extend(layout.map(|layout| (self.table, layout)));
        source
    }

    /// The file, with what was guessed as the user's word.
    pub(super) fn confirmed(&self) -> Source {
        let mut source = Source { is_confirmed: true, ..self.source.clone() };
        let tables = self.found.reading.tables.iter().enumerate();
        let guessed = tables.filter(|(_, table)| table.unsure.is_some());
        source.layouts.extend(guessed.map(|(index, table)| (index, table.layout())));
        source
    }

    /// The tables whose layouts the user has set or confirmed.
    pub(super) fn tables_laid_out(&self) -> impl Iterator<Item = &TablePreview> {
        self.source.layouts.keys().filter_map(|&index| self.found.reading.tables.get(index))
    }

    pub(super) fn show_list(&mut self, list: PreviewList) {
        (self.list, self.page) = (list, 0);
    }

    pub(super) fn turn(&mut self, pages: i32) {
        let last = self.listed().saturating_sub(1) / PAGE;
        self.page = self.page.saturating_add_signed(pages as isize).min(last);
    }

    pub(super) fn show_table(&mut self, index: usize) {
        self.table = index;
    }

    pub(super) fn ask(&mut self, asked: Asked) {
        self.asked = asked;
    }

    pub(super) fn asked(&self) -> Asked {
        self.asked
    }

    pub(super) fn show(&self, shell: &Shell) {
        let (page, words) = (shell.global::<QuizImportAdapter>(), shell.global::<QuizProblems>());
        let Findings { reading, board, questions, may_draw, skipped, .. } = &self.found;
        let (board, key_options) = (board.as_ref(), &reading.key_options);
        page.set_read(count(questions.count()));
        page.set_has_links(reading.has_linked_pictures);
        page.set_skipped(count(skipped.count()));
        page.set_columns(board.map_or(0, |board| count(board.topics().len())));
        page.set_rows(board.map_or(0, |board| count(board.values().len())));
        page.set_has_pairs(*may_draw);
        page.set_drawn(reading.pairs == Some(Pairs::Drawn) && self.is_drawing());

        let key = key_options.iter().position(|&key| Some(key) == self.source.key);
        let awaits_key = key.is_none() && !key_options.is_empty();
        let doubt = reading.unsure.filter(|_| awaits_key || !self.source.is_confirmed);
        page.set_key_options(model(
            key_options.iter().map(|&key| problems::key_style(&words, key)),
        ));
        page.set_key(key.map_or(-1, count));
        page.set_doubt(doubt.map(|doubt| problems::doubt(&words, doubt)).unwrap_or_default());
        self.show_columns(shell);
        self.show_page(&page, &words);
    }

    /// A list of terms has drawn choices, while any questions beside it may still be open.
    fn is_drawing(&self) -> bool {
        self.source.draws_choices.unwrap_or(self.found.open == 0)
    }

    fn show_columns(&self, shell: &Shell) {
        let (page, tables) = (shell.global::<QuizColumnsAdapter>(), &self.found.reading.tables);
        let shown = tables.len() > 1 || tables.iter().any(columns::has_roles);
        page.set_tables(if shown { count(tables.len()) } else { 0 });
        page.set_passed_over(count(tables.iter().filter(|table| !table.is_read).count()));
        if let Some(table) = self.table() {
            let Source { remembered, layouts, .. } = &self.source;
            page.set_remembered(
                remembered.knows(table.found) && !layouts.contains_key(&table.index),
            );
            columns::show(shell, table, &self.columns);
            self.asked.show(table.found, &page);
        }
    }

    fn show_page(&self, page: &QuizImportAdapter, words: &QuizProblems) {
        let Findings { questions, skipped, .. } = &self.found;
        let shown = self.page * PAGE..self.listed().min((self.page + 1) * PAGE);
        page.set_list(self.list);
        page.set_first(count(shown.start + 1));
        page.set_last(count(shown.end));
        page.set_listed(count(self.listed()));
        let (mut entries, mut left_out) = (Vec::new(), Vec::new());
        match self.list {
            PreviewList::Questions => entries.extend(questions.page(self.page).iter().map(entry)),
            PreviewList::Skipped => left_out = skipped.page(self.page),
        }
        let numbered = |(at, entry)| PreviewQuestion { number: count(at) + 1, ..entry };
        page.set_questions(model(shown.zip(entries).map(numbered)));
        page.set_skipped_items(model(left_out.iter().map(|item| skipped_item(words, item))));
    }

    fn table(&self) -> Option<Table<'_>> {
        Some(Table { index: self.table, found: self.found.reading.tables.get(self.table)? })
    }

    fn listed(&self) -> usize {
        match self.list {
            PreviewList::Questions => self.found.questions.count(),
            PreviewList::Skipped => self.found.skipped.count(),
        }
    }
}

fn entry(question: &Item) -> PreviewQuestion {
    let open_answer = question.key().is_none().then(|| question.right_answer());
    let choices = question.choices().iter().map(String::as_str).chain(open_answer);
    PreviewQuestion {
        number: 0,
        topic: directed(question.topic().unwrap_or_default()),
        value: question.value().map(|value| slint::format!("{value}")).unwrap_or_default(),
        blocks: blocks(question.text()),
        choices: model(choices.map(|text| choice(None, text))),
        answer: count(question.key().unwrap_or(0)),
        explanation: blocks(question.explanation().unwrap_or_default()),
        rtl: reads_rtl(&one_line(question.text())),
    }
}

fn skipped_item(words: &QuizProblems, item: &Skipped) -> SkippedItem {
    SkippedItem {
        place: problems::place(words, &item.at),
        reason: problems::skip_reason(words, item.reason),
        excerpt: directed(&item.excerpt),
    }
}
