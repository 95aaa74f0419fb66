//! Splits CSV and TSV into rows, and finds which separator a text uses.
//!
//! A strict CSV parser lets one stray quote swallow all the rows after it, and pasted text is full
//! of those. Here a cell is quoted only if its closing quote is where a cell can end.

use std::borrow::Cow;

use super::columns::MISSING;
use super::guess::{self, Sample};
use super::plan::Shape;
use super::sheet::{Row, Sheet, Workbook};
use super::{tables, terms};
use crate::read::error::ReadError;
use crate::read::options::Settings;
use crate::read::report::{Format, Reading};

/// From the least to the most likely to occur in ordinary text.
const USUAL: [char; 4] = ['\t', '|', ';', ','];
/// How much of a text is enough to find its separator.
const SAMPLE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(in crate::read) struct Separator(char);

impl Separator {
    pub fn new(separator: char) -> Self {
        Self(separator)
    }

    /// The separator that a `sep=` line names, or that shows the most known headings, a platform's
    /// format or a board.
    pub fn by_header(text: &str) -> Option<Self> {
        let headings = |separator: &Self| match Shape::by_signs(&separator.sample(text))? {
            Shape::Rows(columns) => (columns.question != MISSING).then_some(columns.known),
            _ => Some(1),
        };
        declared(text).map(|(separator, _)| separator).or_else(|| {
            let found = USUAL.into_iter().map(Self).filter_map(|s| Some((headings(&s)?, s)));
            found.max_by_key(|&(known, _)| known).map(|(_, separator)| separator)
        })
    }

    /// The separator that shows a column of keys, or else the most even rows.
    pub fn by_content(text: &str) -> Option<Self> {
        // "term - definition, with a comma" is a list and not two columns.
        let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(50);
        let is_list = |s: char| {
            let dashed = |line: &str| {
                line.split(s).next().is_some_and(|l| l.contains(" - ") || l.contains(": "))
            };
            s != '\t' && lines().all(dashed)
        };
        let rate = |separator: Self| {
            let rows = separator.sample(text);
            let split = rows.iter().filter(|row| row.filled().count() > 2).count();
            let keyed = split * 3 >= rows.len()
                && guess::columns(&rows).is_some_and(|columns| columns.is_keyed());
            let width = Sample::new(&rows).usual_width();
            let body = || rows.iter().skip_while(|row| row.cells.len() < 2);
            let even =
                body().filter(|row| row.cells.len() == width).count() * 100 / body().count().max(1);
            let covers = body().count() * 2 >= rows.len();
            let plausible =
                width >= 2 && covers && even >= 60 && body().count() >= 2 && !is_list(separator.0);
            let is_terms = !is_list(separator.0)
                && (terms::recognises(text, separator.0)
                    || terms::may_be_spaced(text, separator.0));
            let even = if is_terms { 100 } else { even };
            // A tab is never an accident of the text.
            (keyed || plausible || is_terms).then_some((keyed, separator.0 == '\t', even))
        };
        let rated = USUAL.into_iter().rev().map(Self).filter_map(|s| Some((rate(s)?, s)));
        rated.max_by_key(|&(rating, _)| rating).map(|(_, separator)| separator)
    }

    pub fn read(self, text: &str, options: Settings) -> Result<Reading, ReadError> {
        let text = declared(text).map_or(text, |(_, rest)| rest);
        let format = if self.0 == '\t' { Format::Tsv } else { Format::Csv };
        let has_more =
            |shape: Shape| !matches!(shape, Shape::Rows(c) if !c.is_keyed() && c.known <= 2);
        let is_spaced = terms::may_be_spaced(text, self.0);
        let is_terms = (is_spaced || terms::recognises(text, self.0))
            && !Shape::find(&self.sample(text)).is_some_and(has_more);
        let rows = if is_terms { terms::rows(text, self.0, is_spaced) } else { self.rows(text) }?;
        tables::read(format, vec![Sheet { name: String::new(), rows }], options)
    }

    fn sample(self, text: &str) -> Vec<Row> {
        self.rows(&text[..text.floor_char_boundary(SAMPLE_BYTES)]).unwrap_or_default()
    }

    pub fn rows(self, mut text: &str) -> Result<Vec<Row>, ReadError> {
        let mut workbook = Workbook::default();
        workbook.start_sheet("")?;
        let (mut number, mut column) = (1, 0);
        while !text.is_empty() {
            let (cell, rest) = self.quoted(text).unwrap_or_else(|| {
                let (cell, rest) = text.split_at(text.find([self.0, '\n']).unwrap_or(text.len()));
                (Cow::Borrowed(cell), rest)
            });
            // The rule under the header of a Markdown table.
            let is_rule = self.0 == '|'
                && cell.contains("---")
                && cell.trim_matches([' ', '-', ':']).is_empty();
            workbook.set(number, column, if is_rule { "" } else { &cell })?;
            let mut rest = rest.chars();
            (number, column) =
                if rest.next() == Some('\n') { (number + 1, 0) } else { (number, column + 1) };
            text = rest.as_str();
        }
        Ok(workbook.finish().pop().unwrap_or_default().rows)
    }

    /// The quoted cell that `text` starts with, and what follows it.
    fn quoted(self, text: &str) -> Option<(Cow<'_, str>, &str)> {
        let is_padding = |c: char| c != self.0 && c != '\n' && c.is_whitespace();
        let inside = text.trim_start_matches(is_padding).strip_prefix('"')?;
        let mut end = inside.find('"')?;
        while inside[end + 1..].starts_with('"') {
            end += 2 + inside[end + 2..].find('"')?;
        }
        let rest = inside[end + 1..].trim_start_matches(is_padding);
        let ends_cell = rest.is_empty() || rest.starts_with([self.0, '\n']);
        ends_cell.then(|| (Cow::Owned(inside[..end].replace("\"\"", "\"")), rest))
    }
}

/// Excel's `sep=;` first line, and the text after it.
fn declared(text: &str) -> Option<(Separator, &str)> {
    let (line, rest) = text.split_once('\n')?;
    let (word, separator) = line.trim_matches([' ', '"']).split_once('=')?;
    let separator = separator.chars().next()?;
    word.eq_ignore_ascii_case("sep").then_some((Separator(separator), rest))
}
