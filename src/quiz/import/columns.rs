//! Shows a table's first rows under the roles of its columns, and takes changes to those.

use std::rc::Rc;

use questions::{ColumnRole, Layout, PreviewRow, TablePreview};
use slint::{SharedString, VecModel};

use crate::quiz::words::directed;
use crate::shell::{Shell, count, isolate, model, sync};
use crate::ui::{PreviewColumn, PreviewLine, QuizColumnsAdapter};

/// How many rows are shown, from the header on.
const ROWS: usize = 5;
/// How many characters of a row or a heading are enough to know it by.
const GLIMPSE: usize = 24;

/// One of the tables of a reading.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) index: usize,
    pub(super) found: &'a TablePreview,
}

/// What the user is asked in the sheet over the table.
#[derive(Clone, Copy)]
pub(super) enum Asked {
    /// What this column holds.
    Role(usize),
    /// Which row holds the headings. The first option is that none does.
    Header,
}

impl Asked {
    /// The layout once the user has picked an option. `said` is the one that they set before.
    pub(super) fn answer(self, table: Table, said: Option<&Layout>, option: usize) -> Layout {
        let Table { index, found } = table;
        match self {
            Self::Role(column) => {
                // A table that is not read has no header, whatever the user said of that.
                let layout = said.filter(|_| !found.is_read).cloned().unwrap_or(found.layout());
                layout.with_role(column, ColumnRole::ALL[option.min(ColumnRole::ALL.len() - 1)])
            }
            Self::Header => {
                let row = option.checked_sub(1).and_then(|at| found.rows.get(at));
                Layout::default().for_table(index).with_header(row.map(|row| row.number))
            }
        }
    }

    pub(super) fn show(self, table: &TablePreview, page: &QuizColumnsAdapter) {
        let (title, options, current): (_, Vec<_>, _) = match self {
            Self::Role(column) => {
                let role = table.roles.get(column);
                (
                    page.invoke_what_column_holds(name(table, column)),
                    ColumnRole::ALL
                        .iter()
                        .map(|role| page.invoke_role(role.name().into()))
                        .collect(),
                    ColumnRole::ALL.iter().position(|other| Some(other) == role).unwrap_or(0),
                )
            }
            Self::Header => {
                let option = |row: &PreviewRow| {
                    let cells = row.cells.iter().filter(|cell| !cell.is_empty());
                    let words = Vec::from_iter(cells.map(String::as_str)).join(", ");
                    page.invoke_row_option(count(row.number), glimpse(&words))
                };
                let options =
                    [page.get_no_header()].into_iter().chain(table.rows.iter().map(option));
                (page.get_which_header(), options.collect(), header(table).map_or(0, |at| at + 1))
            }
        };
        page.set_asked(title);
        page.set_asked_column(if let Self::Role(column) = self { count(column) } else { -1 });
        page.set_options(model(options));
        page.set_current(count(current));
    }
}

/// The layout that has a table read as it is found, or passed over.
pub(super) fn read(table: Table, is_read: bool) -> Layout {
    Layout::default().for_table(table.index).with_roles((!is_read).then_some(ColumnRole::Ignore))
}

/// `columns` is changed in place, so that a role's button outlives its change and can have the focus.
pub(super) fn show(shell: &Shell, table: Table, columns: &Rc<VecModel<PreviewColumn>>) {
    let Table { index, found: table } = table;
    let page = shell.global::<QuizColumnsAdapter>();
    let column = |(at, role): (usize, &ColumnRole)| PreviewColumn {
        name: name(table, at),
        role: page.invoke_role(role.name().into()),
        used: *role != ColumnRole::Ignore,
    };
    let line = |row: &PreviewRow| PreviewLine {
        number: count(row.number),
        header: Some(row.number) == table.header,
        cells: model(row.cells.iter().map(|cell| directed(cell))),
    };
    let unused = table.unused.iter().map(|&at| String::from(name(table, at)));
    page.set_table(count(index));
    page.set_sheet(directed(&table.sheet));
    page.set_is_read(table.is_read);
    page.set_header(table.header.map_or(0, count));
    sync(columns, table.roles.iter().enumerate().map(column));
    page.set_columns(Rc::clone(columns).into());
    page.set_lines(model(table.rows.iter().skip(header(table).unwrap_or(0)).take(ROWS).map(line)));
    page.set_unused(Vec::from_iter(unused).join(", ").into());
}

/// Whether roles say how a table is read. A platform's own format may have a row for each field.
pub(super) fn has_roles(table: &TablePreview) -> bool {
    !table.is_read || table.roles.iter().any(|&role| role != ColumnRole::Ignore)
}

/// The header's place among the rows of the preview.
fn header(table: &TablePreview) -> Option<usize> {
    table.rows.iter().position(|row| Some(row.number) == table.header)
}

fn name(table: &TablePreview, column: usize) -> SharedString {
    glimpse(&table.column_name(column))
}

fn glimpse(text: &str) -> SharedString {
    match text.char_indices().nth(GLIMPSE) {
        Some((end, _)) => isolate(&format!("{}…", &text[..end])),
        None => isolate(text),
    }
}
