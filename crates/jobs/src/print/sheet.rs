//! What a key and a worksheet say, and in which order.

use std::collections::HashMap;

use questions::{Item, MixedBank, MixedBoard};

use super::page::{Pages, Size};
use super::row::{Column, Row, Style};
use super::setter::{Setter, direction};
use super::{Labels, MOST_PAGES, MOST_QUESTIONS, Paper};
use crate::manner::{labels, reads_rtl};

const TITLE: Style = Style { size: 19.0, bold: true, ..Style::BODY };
const SUBTITLE: Style = Style { size: 12.0, grey: 0.3, ..Style::BODY };
const HEADING: Style = Style { size: 13.0, bold: true, ..Style::BODY };
const STRONG: Style = Style { bold: true, ..Style::BODY };
const ASIDE: Style = Style { size: 9.5, grey: 0.25, ..Style::BODY };
const NOTE: Style = Style { size: 8.5, grey: 0.35, ..Style::BODY };

/// The widths of a question's number, its value and a choice's letter.
const NUMBER: f32 = 31.0;
const VALUE: f32 = 56.0;
const LETTER: f32 = 20.0;
/// The tallest picture in a question, and anywhere else.
const LARGE_PICTURE: f32 = 200.0;
const SMALL_PICTURE: f32 = 100.0;

/// A question and what stands around it.
struct Entry<'a> {
    /// Printed above it unless the question before has the same.
    heading: String,
    /// Its value, or nothing.
    worth: String,
    item: &'a Item,
}

pub(super) struct Sheet<'a> {
    paper: Paper,
    title: &'a str,
    labels: &'a Labels,
    setter: Setter<'a>,
    pages: Pages,
}

impl<'a> Sheet<'a> {
    pub fn new(
        paper: Paper,
        title: &'a str,
        labels: &'a Labels,
        setter: Setter<'a>,
        size: Size,
    ) -> Self {
        Self { paper, title, labels, setter, pages: Pages::new(size) }
    }

    /// The pages of a board, and how many questions are left out.
    pub fn board(self, board: &MixedBoard) -> (Pages, usize) {
        let is_key = self.paper == Paper::AnswerKey;
        let mut entries = Vec::new();
        for (column, topic) in board.topics().iter().enumerate() {
            for (row, value) in board.values().iter().enumerate() {
                let Some(item) = board.question(column, row) else { continue };
                let is_double = is_key && board.doubles().contains(&(column, row));
                let worth = if is_double { format!("{value} ×2") } else { value.to_string() };
                entries.push(Entry { heading: topic.name().into(), worth, item });
            }
        }
        for (label, item) in [
            (&self.labels.final_question, board.final_question()),
            (&self.labels.tie_break, board.tie_break()),
        ] {
            let Some(item) = item.filter(|_| is_key) else { continue };
            let heading = item.topic().map_or(label.clone(), |topic| format!("{label}: {topic}"));
            entries.push(Entry { heading, worth: String::new(), item });
        }
        self.fill(&entries, entries.len())
    }

    /// The pages of a bank, by topic, and how many questions are left out.
    pub fn bank(self, bank: &MixedBank) -> (Pages, usize) {
        let mut items: Vec<_> = bank.questions().iter().take(MOST_QUESTIONS).collect();
        // Questions without a topic come first, where they stand under no heading.
        let mut ranks = HashMap::from([(None, 0)]);
        for item in &items {
            let next = ranks.len();
            ranks.entry(item.topic()).or_insert(next);
        }
        items.sort_by_key(|item| ranks[&item.topic()]);
        let entries = items.into_iter().map(|item| Entry {
            heading: item.topic().unwrap_or_default().into(),
            worth: item.value().map(|value| value.to_string()).unwrap_or_default(),
            item,
        });
        self.fill(&entries.collect::<Vec<_>>(), bank.questions().len())
    }

    fn fill(mut self, entries: &[Entry], total: usize) -> (Pages, usize) {
        let sheet_rtl = entries.iter().find_map(|entry| direction(entry.item.text()));
        let sheet_rtl = reads_rtl(self.title).or(sheet_rtl).unwrap_or(self.labels.rtl);
        self.header(sheet_rtl);
        let (mut printed, mut heading, mut rtl) = (0, "", sheet_rtl);
        for entry in entries {
            if self.pages.marks.len() >= MOST_PAGES || self.setter.is_spent() {
                break;
            }
            printed += 1;
            rtl = direction(entry.item.text()).unwrap_or(rtl);
            let column = self.pages.column(rtl);
            let is_headed = entry.heading != heading && !entry.heading.is_empty();
            heading = &entry.heading;
            let mut rows = if is_headed { self.heading(heading, column) } else { Vec::new() };
            rows.extend(self.question(printed, entry, column));
            self.pages.add(if is_headed { 18.0 } else { 12.0 }, rows);
        }
        self.footers(sheet_rtl);
        (self.pages, total - printed)
    }

    fn header(&mut self, rtl: bool) {
        let column = self.pages.column(rtl);
        let mut rows = self.setter.plain(self.title, TITLE, column);
        rows.extend(self.setter.plain(&self.labels.subtitle, SUBTITLE, column));
        if self.paper == Paper::Worksheet {
            let column = self.pages.column(self.labels.rtl);
            let (name, rest) = column.split(0.62 * column.width);
            let mut row = self.blank(&self.labels.name, name);
            row.join(self.blank(&self.labels.date, rest.split(18.0).1));
            rows.extend([Row::gap(16.0), row]);
        }
        self.pages.add(0.0, rows);
    }

    /// A label on a line to write on.
    fn blank(&self, label: &str, column: Column) -> Row {
        let mut row = self.setter.line(label, ASIDE, column);
        row.rule(column, 0.4);
        row
    }

    fn footers(&mut self, rtl: bool) {
        let column = self.pages.column(rtl);
        let (title, number) = column.split(column.width - VALUE);
        let count = self.pages.marks.len();
        for page in 0..count {
            let mut row =
                self.setter.line(&format!("{} / {count}", page + 1), NOTE, number.turned());
            row.join(self.setter.line(self.title, NOTE, title));
            self.pages.add_footer(page, row);
        }
    }

    fn heading(&self, text: &str, column: Column) -> Vec<Row> {
        let mut rows = self.setter.plain(text, HEADING, column);
        let mut rule = Row::gap(2.0);
        rule.rule(column, 0.0);
        rows.extend([rule, Row::gap(7.0)]);
        rows
    }

    fn question(&mut self, number: usize, entry: &Entry, column: Column) -> Vec<Row> {
        let item = entry.item;
        let (margin, rest) = column.split(NUMBER);
        let (body, value) = rest.split(rest.width - VALUE);
        let mut label = self.setter.counter(&format!("{number}."), STRONG, margin);
        label.join(self.setter.line(&entry.worth, NOTE, value.turned()));
        let mut rows =
            labelled(label, self.setter.rich(item.text(), Style::BODY, body, LARGE_PICTURE));
        rows.push(Row::gap(3.0));

        let letters = Vec::from_iter(labels(item.choices()).map(String::from));
        for (letter, choice) in letters.iter().zip(item.choices()) {
            rows.extend(self.lettered(letter, choice, Style::BODY, body));
            rows.push(Row::gap(1.0));
        }
        match self.paper {
            Paper::AnswerKey => rows.extend(self.answer(item, &letters, body)),
            Paper::Worksheet if item.choices().is_empty() => rows.extend([(); 2].map(|()| {
                let mut line = Row::gap(22.0);
                line.rule(rest, 0.6);
                line
            })),
            Paper::Worksheet => {}
        }
        rows
    }

    /// The right answer in words, since a game letters the choices afresh. Then the explanation.
    fn answer(&mut self, item: &Item, letters: &[String], column: Column) -> Vec<Row> {
        let (tick, inner) = column.inset(5.0).split(LETTER - 5.0);
        let mut shaded = vec![Row::gap(3.0)];
        let answer = match item.key() {
            Some(key) => self.lettered(&letters[key], item.right_answer(), STRONG, inner),
            None => self.setter.rich(item.right_answer(), STRONG, inner, SMALL_PICTURE),
        };
        shaded.extend(labelled(self.setter.line("✓", STRONG, tick), answer));
        for at in item.referents() {
            shaded.extend(self.lettered(&letters[at], &item.choices()[at], Style::BODY, inner));
        }
        shaded.push(Row::gap(3.0));
        shaded.iter_mut().for_each(|row| row.shade(column, 0.9));

        let mut rows = vec![Row::gap(2.0)];
        rows.extend(shaded);
        if let Some(explanation) = item.explanation() {
            rows.push(Row::gap(3.0));
            rows.extend(self.setter.rich(explanation, ASIDE, column, SMALL_PICTURE));
        }
        rows
    }

    fn lettered(&mut self, letter: &str, text: &str, style: Style, column: Column) -> Vec<Row> {
        let (margin, body) = column.split(LETTER);
        let letter = self.setter.counter(&format!("{letter})"), style, margin);
        labelled(letter, self.setter.rich(text, style, body, SMALL_PICTURE))
    }
}

/// Puts `label` beside the first of `rows` that has a baseline.
fn labelled(mut label: Row, mut rows: Vec<Row>) -> Vec<Row> {
    match rows.iter_mut().find(|row| row.baseline > 0.0) {
        Some(first) => {
            // The label first, for those who copy the text or hear it read.
            label.join(std::mem::take(first));
            *first = label;
        }
        None => rows.insert(0, label),
    }
    rows
}
