//! Settles how each table of a workbook is laid out, from its rows and from the user's word.

use super::columns::Columns;
use super::grid::Grid;
use super::headed::{self, HEADER_ROWS};
use super::sheet::{Row, Sheet};
use super::{blackboard, brightspace, guess, split};
use crate::read::doubt::Doubt;
use crate::read::options::{KeyStyle, Settings};
use crate::read::preview::{PreviewRow, TablePreview};
use crate::read::roles::{ColumnRole, HeaderRow, Layout, Target};
use crate::words::{excerpt, loosen};

pub(super) enum Shape<'a> {
    /// A row for each question.
    Rows(Box<Columns>),
    Grid(Grid<'a>),
    Brightspace,
}

impl<'a> Shape<'a> {
    /// Tries the shapes from the one with the surest signs to the one with the fewest.
    pub fn find(rows: &'a [Row]) -> Option<Self> {
        Self::by_signs(rows).or_else(|| guess::columns(rows).map(Self::rows))
    }

    /// The shape, if headings or a platform's marks show it.
    pub fn by_signs(rows: &'a [Row]) -> Option<Self> {
        if brightspace::recognises(rows) {
            return Some(Self::Brightspace);
        }
        let grid = Grid::find(rows);
        if grid.as_ref().is_some_and(Grid::has_answers) {
            return grid.map(Self::Grid);
        }
        headed::columns(rows)
            .or_else(|| blackboard::columns(rows))
            .map(Self::rows)
            .or(grid.map(Self::Grid))
    }

    fn rows(columns: Columns) -> Self {
        Self::Rows(Box::new(columns))
    }

    /// Whether headings or keys show that it holds questions.
    pub fn is_sure(&self) -> bool {
        match self {
            Self::Rows(columns) => columns.known > 0 || columns.is_keyed() || columns.is_given,
            Self::Grid(grid) => grid.has_answers(),
            Self::Brightspace => true,
        }
    }

    /// The index of its header.
    pub fn header(&self) -> Option<usize> {
        match self {
            Self::Rows(columns) => columns.header,
            Self::Grid(grid) => Some(grid.header),
            Self::Brightspace => None,
        }
    }
}

/// A table and how it is read.
pub(super) struct Plan<'a> {
    pub sheet: &'a Sheet,
    pub rows: &'a [Row],
    /// `None` if it is passed over.
    pub shape: Option<Shape<'a>>,
}

pub(super) fn plans<'a>(sheets: &'a [Sheet], is_export: bool, settings: Settings) -> Vec<Plan<'a>> {
    let mut plans = Vec::new();
    for sheet in sheets {
        let shape = Shape::find(&sheet.rows);
        let tables = match &shape {
            Some(Shape::Rows(first)) if !is_export => split::tables(&sheet.rows, first),
            _ => Vec::new(),
        };
        if tables.len() < 2 {
            plans.push(Plan { sheet, rows: &sheet.rows, shape });
        } else {
            plans.extend(tables.into_iter().map(|rows| Plan {
                sheet,
                rows,
                shape: Shape::find(rows),
            }));
        }
    }
    // Instructions, class lists and the like are left out beside sheets that plainly hold questions.
    let is_sure = |plan: &Plan| plan.shape.as_ref().is_some_and(Shape::is_sure);
    if plans.iter().any(is_sure) {
        let of_sheet = plans.chunk_by_mut(|a, b| std::ptr::eq(a.sheet, b.sheet));
        of_sheet.filter(|plans| !plans.iter().any(is_sure)).flatten().for_each(|p| p.shape = None);
    }

    let first = plans.iter().position(|plan| plan.shape.is_some()).unwrap_or(0);
    let first_headings = plans.get(first).and_then(Plan::fingerprint);
    let is_alone = plans.len() == 1;
    for (index, plan) in plans.iter_mut().enumerate() {
        let is_like_first = first_headings.is_some() && plan.fingerprint() == first_headings;
        let named = settings.layouts.iter().rfind(|layout| match layout.target {
            Target::First => index == first || is_like_first,
            Target::Table(table) => table == index,
            Target::Headings(_) => false,
        });
        match named {
            Some(layout) if layout.target == Target::First && index != first => {
                plan.follow(HeaderRow::Find, &layout.roles);
            }
            Some(layout) => plan.follow(layout.header, &layout.roles),
            None => plan.recall(settings.layouts),
        }
        plan.take_pick(settings.key, is_alone);
    }
    plans
}

/// FNV-1a of the headings, which unlike the standard hasher stays the same from one Rust to the next.
fn fingerprint(header: &Row) -> String {
    let bytes =
        header.cells.iter().flat_map(|cell| loosen(cell).into_bytes().into_iter().chain([0]));
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix))
}

impl Plan<'_> {
    fn header(&self) -> Option<usize> {
        self.shape.as_ref()?.header()
    }

    fn fingerprint(&self) -> Option<String> {
        self.header().map(|at| fingerprint(&self.rows[at]))
    }

    /// Follows the last remembered layout whose headings are among the first rows.
    fn recall(&mut self, layouts: &[Layout]) {
        if !layouts.iter().any(|layout| matches!(layout.target, Target::Headings(_))) {
            return;
        }
        let found = self.rows.iter().take(HEADER_ROWS).find_map(|row| {
            let target = Target::Headings(fingerprint(row));
            Some((row.number, layouts.iter().rfind(|layout| layout.target == target)?))
        });
        if let Some((number, layout)) = found {
            self.follow(HeaderRow::Number(number), &layout.roles);
        }
    }

    fn follow(&mut self, header: HeaderRow, roles: &[ColumnRole]) {
        let rows = self.rows;
        let (at, body) = match header {
            HeaderRow::Find => (self.header(), self.header().map_or(0, |at| at + 1)),
            HeaderRow::Absent => (None, 0),
            HeaderRow::Number(number) => {
                let body = rows.partition_point(|row| row.number <= number);
                (body.checked_sub(1).filter(|&at| rows[at].number == number), body)
            }
        };
        let blank = || {
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            Columns { header: at, body, width, ..Columns::default() }
        };
        if at != self.header() || at.is_none() && body > 0 || self.shape.is_none() {
            let found = match at {
                Some(at) => headed::under(rows, at).or_else(|| guess::under(rows, at)),
                None => guess::without_header(&rows[body..]).map(|found| Columns {
                    body: body + found.body,
                    rival: None,
                    ..found
                }),
            };
            self.shape = found.map(Shape::rows);
        }
        if roles.is_empty() {
            return;
        }
        let found = self.roles();
        let role = |roles: &[ColumnRole], at| roles.get(at).copied().unwrap_or(ColumnRole::Ignore);
        let is_same = (0..found.len()).all(|column| role(roles, column) == found[column]);
        self.shape = match self.shape.take() {
            Some(Shape::Rows(columns)) if is_same => Some(Shape::rows(Columns {
                is_given: true,
                doubt: None,
                offered: Vec::new(),
                ..*columns
            })),
            shape if is_same => shape,
            _ if roles.iter().all(|&role| role == ColumnRole::Ignore) => None,
            Some(Shape::Rows(columns)) => Some(Shape::rows(columns.with_roles(roles, rows))),
            _ => Some(Shape::rows(blank().with_roles(roles, rows))),
        };
    }

    /// Changes to the other reading of the columns, if that is the one which the user picked.
    fn take_pick(&mut self, picked: Option<KeyStyle>, is_alone: bool) {
        if let Some(Shape::Rows(columns)) = &mut self.shape
            && let Some((style, rival)) = columns.rival.take()
            && picked == Some(style)
            && (is_alone || columns.offered.contains(&style))
        {
            **columns = Columns { offered: std::mem::take(&mut columns.offered), ..*rival };
        }
    }

    fn roles(&self) -> Vec<ColumnRole> {
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let mut roles = match &self.shape {
            Some(Shape::Rows(columns)) => columns.roles(width),
            Some(Shape::Grid(grid)) => grid.roles.clone(),
            Some(Shape::Brightspace) | None => Vec::new(),
        };
        roles.resize(width, ColumnRole::Ignore);
        roles
    }

    pub fn preview(&self, index: usize, unsure: Option<Doubt>) -> TablePreview {
        const ROWS_BELOW: usize = 8;
        const CELL_LENGTH: usize = 80;
        let (roles, header) = (self.roles(), self.header());
        let (body, kind) = match &self.shape {
            Some(Shape::Rows(columns)) => (columns.body, columns.kind),
            _ => (header.map_or(0, |at| at + 1), None),
        };
        let is_unused = |&column: &usize| {
            let is_filled = |row: &Row| !row.cell(column).is_empty() && !split::is_title(row);
            roles[column] == ColumnRole::Ignore
                && Some(column) != kind
                && !matches!(self.shape, Some(Shape::Brightspace))
                && self.rows[body..].iter().any(is_filled)
        };
        let shown = |row: &Row| PreviewRow {
            number: row.number,
            cells: (0..roles.len()).map(|column| excerpt(row.cell(column), CELL_LENGTH)).collect(),
        };
        let rows = self.rows[..self.rows.len().min(body + ROWS_BELOW)].iter();
        TablePreview {
            sheet: self.sheet.name.clone(),
            rows: rows.skip(body.saturating_sub(HEADER_ROWS)).map(shown).collect(),
            header: header.map(|at| self.rows[at].number),
            unused: (0..roles.len()).filter(is_unused).collect(),
            is_read: self.shape.is_some(),
            unsure,
            fingerprint: self.fingerprint(),
            index,
            roles,
        }
    }
}
