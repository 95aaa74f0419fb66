//! `parlor-cli quiz`: shows what the app would make of a question file.

mod report;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use questions::{
    ColumnRole, KeyStyle, Layout, MAX_FILE_BYTES, MAX_ILLUSTRATED_BYTES, Pairs, PictureError,
    ReadError, ReadOptions, Reading,
};
use serde::Serialize;

use crate::output::{Failure, Output};
use report::Report;

#[derive(Subcommand)]
pub enum Command {
    /// Read a question file as the app does, and list its questions and what was skipped
    Check(Check),
}

#[derive(Args)]
pub struct Check {
    /// A spreadsheet, a Word or typed test, a list of terms or a platform's export; - reads standard input
    file: PathBuf,
    /// How a sheet names the right choice. In a file of one sheet, this overrules what Parlor finds
    #[arg(long)]
    key: Option<Key>,
    /// What each column of a sheet holds, in order and with commas between
    #[arg(long, value_name = "ROLES", value_delimiter = ',', value_parser = role())]
    columns: Vec<ColumnRole>,
    /// The row of a sheet that holds the headings, or 0 if none does
    #[arg(long, value_name = "ROW")]
    header: Option<usize>,
    /// The table that --columns and --header are for, from 1 [default: the first with questions]
    #[arg(long, value_name = "NUMBER")]
    table: Option<NonZeroUsize>,
    /// What becomes of answers without choices [default: questions are open, terms get choices]
    #[arg(long)]
    pairs: Option<PairsAs>,
    /// Keep the questions that have pictures, and write equations as LaTeX, as the app does
    #[arg(long)]
    pictures: bool,
}

fn role() -> impl TypedValueParser<Value = ColumnRole> {
    let roles = || ColumnRole::ALL.iter().copied();
    PossibleValuesParser::new(roles().map(ColumnRole::name))
        .map(move |name| roles().find(|role| role.name() == name).unwrap_or(ColumnRole::Ignore))
}

#[derive(Clone, Copy, ValueEnum)]
enum PairsAs {
    /// They are answered aloud
    Open,
    /// Wrong choices are drawn from the other answers
    Drawn,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Key {
    /// A is the first choice
    Letter,
    /// 1 is the first choice
    Number,
    /// 0 is the first choice
    Index,
    /// The key is the answer itself
    Text,
    /// The first choice is always the right one
    First,
    /// The bold or coloured choice is the right one
    Highlight,
}

impl Key {
    fn style(self) -> KeyStyle {
        match self {
            Self::Letter => KeyStyle::Letter,
            Self::Number => KeyStyle::Number,
            Self::Index => KeyStyle::NumberFromZero,
            Self::Text => KeyStyle::Text,
            Self::First => KeyStyle::FirstChoice,
            Self::Highlight => KeyStyle::Highlighted,
        }
    }

    fn advice(self) -> String {
        let name = self.to_possible_value().map(|value| value.get_name().to_owned());
        format!("--key {} if {}", name.unwrap_or_default(), self.style())
    }
}

impl Command {
    pub fn run(self, output: &Output) -> Result<(), Failure> {
        let Self::Check(check) = self;
        let fail = |cause: &dyn Display| Failure::new(format!("{}: {cause}", check.file.display()));
        let limit = if check.pictures { MAX_ILLUSTRATED_BYTES } else { MAX_FILE_BYTES };
        let bytes = load(&check.file, limit).map_err(|error| fail(&error))?;
        let reading = check
            .read(&bytes)
            .and_then(|reading| match check.pairs {
                Some(PairsAs::Drawn) => reading.with_drawn_choices(),
                _ => Ok(reading),
            })
            .map_err(|error| fail(&error))?;

        let report = Report::new(reading, check.table.map(|number| number.get() - 1));
        if let Some(misfit) = check.misfit(&report) {
            return Err(fail(&misfit));
        }
        // A closed pipe must not hide that nothing is playable.
        let printed = output.print(&report);
        report.fault().map_or(printed, |fault| Err(fail(&fault)))
    }
}

impl Check {
    fn read(&self, bytes: &[u8]) -> Result<Reading, ReadError> {
        let (options, layout) = (self.options(), self.layout());
        if !self.pictures {
            return questions::read_laid_out(bytes, options, layout.as_slice());
        }
        let take = &mut |_, picture: &[u8]| PictureError::check_signature(picture);
        questions::read_illustrated(bytes, options, layout.as_slice(), take)
    }

    fn options(&self) -> ReadOptions {
        let pairs = match self.pairs {
            Some(PairsAs::Open) => Pairs::Open,
            // Open questions get their choices afterwards, whatever kind of file they came from.
            Some(PairsAs::Drawn) | None => Pairs::ByKind,
        };
        ReadOptions::default().with_key(self.key.map(Key::style)).with_pairs(pairs)
    }

    fn layout(&self) -> Option<Layout> {
        let mut layout = Layout::default().with_roles(self.columns.iter().copied());
        if let Some(row) = self.header {
            layout = layout.with_header((row > 0).then_some(row));
        }
        if let Some(number) = self.table {
            layout = layout.for_table(number.get() - 1);
        }
        (layout != Layout::default()).then_some(layout)
    }

    /// Why the layout that was asked for cannot be this file's.
    fn misfit(&self, report: &Report) -> Option<String> {
        self.layout()?;
        let (tables, format) = (report.reading.tables.len(), report.reading.format);
        let Some(table) = report.table() else {
            return Some(match tables {
                0 => format!("only a sheet has columns and a header, and this file is {format}"),
                _ => format!("--table goes up to {tables} in this file"),
            });
        };
        let (given, width) = (&self.columns, table.roles.len());
        let asking = given.iter().filter(|&&role| role == ColumnRole::Question).count();
        if given.iter().skip(width).any(|&role| role != ColumnRole::Ignore) {
            Some(format!("--columns names {} columns, and the sheet has {width}", given.len()))
        } else if asking == 0 && given.iter().any(|&role| role != ColumnRole::Ignore)
            || asking > 1 && !table.roles.starts_with(given)
        {
            Some("--columns must name one column as the question".to_owned())
        } else {
            let row = self.header.filter(|&row| row > 0 && table.header != Some(row));
            row.map(|row| format!("row {row} is not a filled row of the table"))
        }
    }
}

/// Reads just enough of an oversized file for it to be refused.
fn load(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
