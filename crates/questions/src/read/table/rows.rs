//! Reads a table that has a row for each question.

use std::collections::HashSet;

use super::body::Table;
use super::columns::Columns;
use super::item::{Details, Sink};
use super::own::Export;
use super::sheet::Row;
use super::{illustrate, split};
use crate::Item;
use crate::read::doubt::Doubt;
use crate::read::error::ReadError;
use crate::read::fields;
use crate::read::options::KeyStyle;
use crate::read::report::Format;
use crate::words::loosen;

pub(super) struct Source<'a> {
    pub rows: &'a [Row],
    pub columns: &'a Columns,
    pub export: Option<&'a Export>,
    /// The topic of all its questions, if the sheet's name is that.
    pub topic: &'a str,
    pub picked: Option<KeyStyle>,
    /// Whether it is the file's only table.
    pub is_alone: bool,
    /// Whether it is the first of its sheet.
    pub is_first: bool,
}

impl Source<'_> {
    /// Reads every row, and gives what the user has yet to settle.
    pub fn read(&self, sink: &mut Sink) -> Result<Option<Doubt>, ReadError> {
        let columns = self.columns;
        let shown = self.body().into_iter().map(|row| illustrate::row(row, columns, sink.pictures));
        let shown = Vec::from_iter(shown);
        let all = Vec::from_iter(shown.iter().map(|row| &**row));
        let rows: Vec<&Row> = all.iter().copied().filter(|row| self.has_item(row)).collect();
        let overflowing = rows.iter().filter(|row| row.cells.len() > columns.width).count();
        let is_text = matches!(sink.out.reading.format, Format::Csv | Format::Tsv);
        let mut table = Table {
            columns,
            rows: &rows,
            // If most rows are wider than the header, it only lacks a heading.
            can_shift: is_text && (overflowing * 2 <= rows.len() || rows.len() < 3),
            verbatim: self.export.is_some(),
            picked: self.picked,
            shares_pick: !self.is_alone,
            opens: false,
        };
        if table.is_pairs() {
            table.opens = sink.opens(columns.asks);
            if is_text && columns.known == 0 && self.is_alone {
                sink.out.reading.format = Format::TermDefinition;
            }
        }
        sink.out.offer_title(self.title().unwrap_or_default());

        let topics = self.topics(&rows);
        let mut tiles = Vec::new();
        let asked = table.read(&mut |index, item| {
            let row = rows[index];
            let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
            let item = match self.export {
                Some(export) => export.item(row, row.cell(columns.question), item),
                None => item,
            };
            let explanation = match (cell(columns.explanation), &item) {
                ("", Ok(Item::Choice(question))) => cell(columns.remark_on(row, question.answer())),
                (explanation, _) => explanation,
            };
            let details = Details {
                topic: topics[index],
                value: fields::value(cell(columns.value)),
                difficulty: fields::difficulty(cell(columns.difficulty)),
                explanation,
            };
            if self.export.is_some() {
                tiles.push(item.clone().ok().map(|item| details.of(item)));
            }
            sink.add(row.number, row.cell(columns.question), item, details)
        })?;

        // Open questions have no keys to ask about.
        let may_ask = !rows.iter().all(|row| self.export.is_some_and(|export| export.is_open(row)));
        let reading = &mut sink.out.reading;
        for style in asked.options.into_iter().filter(|_| may_ask || rows.is_empty()) {
            if !reading.key_options.contains(&style) {
                reading.key_options.push(style);
            }
        }
        if let Some(export) = self.export {
            let mut tiles = tiles.into_iter();
            let tile = |&row| (row, self.has_item(row).then(|| tiles.next()).flatten().flatten());
            reading.set_board(export.board(columns, all.iter().map(tile).collect()));
        }
        Ok(asked.doubt.filter(|_| may_ask))
    }

    /// The rows under the header, without those that explain or repeat it, and their titles.
    fn body(&self) -> Vec<&Row> {
        let body = &self.rows[self.columns.body..];
        let header = self.columns.header.filter(|_| self.export.is_none());
        let Some(header) = header.map(|at| &self.rows[at]) else { return body.iter().collect() };
        let mut rows: Vec<&Row> = Vec::new();
        for (index, row) in body.iter().enumerate() {
            if echoes(row, header, self.columns.question) {
                rows.pop_if(|above| split::is_title(above));
            } else if index > 0 || !explains(row) {
                rows.push(row);
            }
        }
        rows
    }

    /// Templates come with numbered rows, some with a time limit or a key already in them.
    fn has_item(&self, row: &Row) -> bool {
        let columns = self.columns;
        let is_answer = columns.choices.is_empty() || columns.wrong_only;
        let mut cells = columns.choices.iter().chain(columns.keys.iter().filter(|_| is_answer));
        !row.cell(columns.question).is_empty() || cells.any(|&column| !row.cell(column).is_empty())
    }

    fn title(&self) -> Option<&str> {
        if let Some(export) = self.export {
            return Some(&export.title);
        }
        let above = &self.rows[..self.columns.header.unwrap_or(self.columns.body)];
        // The name of a second table is not the file's.
        title(above).filter(|_| self.topic.is_empty() && self.is_first)
    }

    /// Each row's topic. One that is written once above blanks, as in merged cells, holds for them.
    fn topics<'r>(&'r self, rows: &[&'r Row]) -> Vec<&'r str> {
        let topic =
            |row: &&'r Row| self.columns.topic.map_or(self.topic, |column| row.cell(column));
        let mut topics: Vec<&str> = rows.iter().map(topic).collect();
        let named: Vec<&str> = topics.iter().copied().filter(|topic| !topic.is_empty()).collect();
        let merged = self.export.is_none()
            && named.len() >= 2
            && named.len() * 2 <= topics.len()
            && !topics[0].is_empty()
            && named.iter().collect::<HashSet<_>>().len() == named.len();
        for index in (1..topics.len()).filter(|_| merged) {
            if topics[index].is_empty() {
                topics[index] = topics[index - 1];
            }
        }
        topics
    }
}

/// A lone cell at the top of the rows `above` a table, unless it is a template's own name.
pub(super) fn title(above: &[Row]) -> Option<&str> {
    let mut cells = above.first()?.filled();
    let title = cells.next().filter(|_| cells.next().is_none())?;
    let is_name = title.chars().count() <= 80 && !title.starts_with(['#', '/']);
    (is_name && !title.to_lowercase().contains("template")).then_some(title)
}

/// Whether a row repeats most of the header.
fn echoes(row: &Row, header: &Row, question: usize) -> bool {
    let same = |column: &usize| {
        !row.cell(*column).is_empty()
            && row.cell(*column).eq_ignore_ascii_case(header.cell(*column))
    };
    same(&question) && (0..row.cells.len()).filter(same).count() * 2 > row.filled().count()
}

/// Whether a row is a template's help on its columns.
fn explains(row: &Row) -> bool {
    let is_help = |cell: &&str| {
        let cell = loosen(cell);
        ["(required", "(optional", "text for option", "text of the question"]
            .iter()
            .any(|sign| cell.contains(sign))
    };
    row.filled().filter(is_help).count() >= 2
}
