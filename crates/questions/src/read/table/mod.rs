//! Reads questions from the sheets of a spreadsheet, whichever kind of file held them.

mod answers;
mod columns;
mod delimited;
mod guess;
mod header;
mod keys;
mod own;
mod sheet;

use std::collections::HashSet;

pub(super) use delimited::Separator;
pub(super) use sheet::{MAX_COLUMNS, Row, Sheet, Workbook};

use super::collect::Collector;
use super::{Doubt, Format, Place, ReadError, ReadOptions, Reading, fields};
use answers::Table;
use columns::Columns;
use own::Export;

pub(super) fn read(
    format: Format,
    mut sheets: Vec<Sheet>,
    options: ReadOptions,
) -> Result<Reading, ReadError> {
    let export = Export::open(&mut sheets.first_mut().ok_or(ReadError::Empty)?.rows);
    let found = question_sheets(&sheets, options);
    if found.is_empty() {
        return Err(ReadError::Unrecognised);
    }
    let mut out = Collector::new(format);
    for (sheet, columns) in &found {
        let source = Source {
            sheet,
            columns,
            export: export.as_ref().filter(|_| found.len() == 1),
            named: sheets.len() > 1,
            is_topic: found.len() > 1 && columns.topic.is_none(),
        };
        source.read(options, &mut out)?;
    }
    Ok(out.reading)
}

/// The sheets that hold questions, leaving out instructions, class lists and the like.
fn question_sheets(sheets: &[Sheet], options: ReadOptions) -> Vec<(&Sheet, Columns)> {
    let layout = |sheet: &Sheet| {
        Columns::by_header(&sheet.rows).or_else(|| {
            let columns = guess::columns(&sheet.rows, None)?;
            match options.key {
                Some(_) if columns.doubtful.is_some() || sheets.len() == 1 => {
                    guess::columns(&sheet.rows, options.key)
                }
                _ => Some(columns),
            }
        })
    };
    let mut found: Vec<_> = sheets.iter().filter_map(|s| Some((s, layout(s)?))).collect();
    let is_sure = |c: &Columns| c.known > 0 || c.is_keyed();
    if found.iter().any(|(_, columns)| is_sure(columns)) {
        found.retain(|(_, columns)| is_sure(columns));
    }
    found
}

struct Source<'a> {
    sheet: &'a Sheet,
    columns: &'a Columns,
    export: Option<&'a Export>,
    /// Whether places need the sheet's name.
    named: bool,
    /// Whether that name is the topic of its questions.
    is_topic: bool,
}

impl Source<'_> {
    fn read(&self, options: ReadOptions, out: &mut Collector) -> Result<(), ReadError> {
        let columns = self.columns;
        let all = self.body();
        let rows: Vec<&Row> = all.iter().copied().filter(|row| self.has_item(row)).collect();
        let overflowing = rows.iter().filter(|row| row.cells.len() > columns.width).count();
        let is_text = matches!(out.reading.format, Format::Csv | Format::Tsv);
        let table = Table {
            columns,
            rows: &rows,
            // If most rows are wider than the header, it only lacks a heading.
            can_shift: is_text && (overflowing * 2 <= rows.len() || rows.len() < 3),
            verbatim: self.export.is_some(),
            picked: options.key,
            shares_pick: self.named,
        };
        if is_text && columns.known == 0 && table.is_pairs() {
            out.reading.format = Format::TermDefinition;
        }
        out.offer_title(self.title().unwrap_or_default());

        let topics = self.topics(&rows);
        let mut tiles = Vec::new();
        let key_options = table.read(&mut |index, outcome| {
            let row = rows[index];
            let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
            let outcome = outcome.map(|question| {
                question
                    .with_topic(topics[index])
                    .with_value(fields::value(cell(columns.value)))
                    .with_difficulty(fields::difficulty(cell(columns.difficulty)))
                    .with_explanation(cell(columns.explanation))
            });
            if self.export.is_some() {
                tiles.push(outcome.clone().ok());
            }
            out.add(self.place(row), row.cell(columns.question), outcome)
        })?;
        for style in key_options {
            out.doubt(Doubt::Key);
            if !out.reading.key_options.contains(&style) {
                out.reading.key_options.push(style);
            }
        }
        if let Some(export) = self.export {
            let mut tiles = tiles.into_iter();
            let tiles =
                all.iter().map(|row| self.has_item(row).then(|| tiles.next()).flatten().flatten());
            out.reading.board = export.board(columns, &all, tiles.collect());
        }
        Ok(())
    }

    /// The rows under the header, without those that only explain it.
    fn body(&self) -> Vec<&Row> {
        let (above, body) = self.sheet.rows.split_at(self.columns.body);
        let header = above.last().filter(|_| self.columns.known > 0 && self.export.is_none());
        let is_help = |index, row| {
            header.is_some_and(|h| answers::is_help(row, h, self.columns.question, index == 0))
        };
        body.iter()
            .enumerate()
            .filter(|&(index, row)| !is_help(index, row))
            .map(|(_, row)| row)
            .collect()
    }

    /// Templates come with numbered rows, some with a time limit or a key already in them.
    fn has_item(&self, row: &Row) -> bool {
        let columns = self.columns;
        let is_answer = columns.choices.is_empty() || columns.wrong_only;
        let mut cells = columns.choices.iter().chain(columns.keys.iter().filter(|_| is_answer));
        !row.cell(columns.question).is_empty() || cells.any(|&column| !row.cell(column).is_empty())
    }

    /// A lone cell at the top, unless it is a template's own name.
    fn title(&self) -> Option<&str> {
        if let Some(export) = self.export {
            return Some(&export.title);
        }
        let above = self.columns.body - usize::from(self.columns.known > 0);
        let mut cells = self.sheet.rows[..above].first()?.filled();
        let title = cells.next().filter(|_| cells.next().is_none() && !self.is_topic)?;
        let is_name = title.chars().count() <= 80 && !title.starts_with(['#', '/']);
        (is_name && !title.to_lowercase().contains("template")).then_some(title)
    }

    /// Each row's topic. One that is written once above blanks, as in merged cells, holds for them.
    fn topics<'r>(&'r self, rows: &[&'r Row]) -> Vec<&'r str> {
        let name = if self.is_topic { self.sheet.name.as_str() } else { "" };
        let topic = |row: &&'r Row| self.columns.topic.map_or(name, |column| row.cell(column));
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

    fn place(&self, row: &Row) -> Place {
        if self.named {
            Place::SheetRow { sheet: self.sheet.name.clone(), row: row.number }
        } else {
            Place::Row(row.number)
        }
    }
}
