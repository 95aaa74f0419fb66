//! Reads questions from the sheets of a spreadsheet, whichever kind of file held them.
//!
//! A reading is sure only where headings or cells prove it. Any other carries a [`Doubt`], and if
//! the guess could make a wrong choice the right one, its questions wait for the user's word.

mod answers;
mod blackboard;
mod brightspace;
mod columns;
mod delimited;
mod given;
mod grid;
mod guess;
mod header;
mod item;
mod keys;
mod marks;
mod moodle;
mod own;
mod plan;
mod rows;
mod sheet;
mod shown;
mod split;
mod terms;

pub(super) use delimited::Separator;
pub(super) use sheet::{MAX_COLUMNS, Row, Sheet, Workbook};
pub(super) use shown::{NumberFormats, Runs};

use super::collect::Collector;
use super::report::Settings;
use super::{Doubt, Format, ReadError, Reading};
use columns::Columns;
use item::Sink;
use own::Export;
use plan::{Plan, Shape};
use rows::Source;

pub(super) fn read(
    format: Format,
    mut sheets: Vec<Sheet>,
    settings: Settings,
) -> Result<Reading, ReadError> {
    let export = Export::open(&mut sheets.first_mut().ok_or(ReadError::Empty)?.rows);
    sheets.iter_mut().for_each(|sheet| moodle::make_plain(&mut sheet.rows));
    let plans = plan::plans(&sheets, export.is_some(), settings);
    let read: Vec<&Plan> = plans.iter().filter(|plan| plan.shape.is_some()).collect();
    if read.is_empty() && settings.layouts.is_empty() {
        return Err(ReadError::Unrecognised);
    }
    let spans_sheets = read.iter().any(|plan| !std::ptr::eq(plan.sheet, read[0].sheet));

    let mut out = Collector::new(format);
    for (index, plan) in plans.iter().enumerate() {
        let name = plan.sheet.name.as_str();
        let sheet = (sheets.len() > 1).then_some(name);
        let mut sink = Sink { out: &mut out, sheet, pairs: settings.pairs };
        let doubt: Option<Doubt> = match &plan.shape {
            None => None,
            Some(Shape::Brightspace) => brightspace::read(plan.rows, &mut sink).map(|()| None)?,
            Some(Shape::Grid(grid)) => {
                sink.out.offer_title(rows::title(&plan.rows[..grid.header]).unwrap_or_default());
                grid.read(&mut sink).map(|()| None)?
            }
            Some(Shape::Rows(columns)) => Source {
                rows: plan.rows,
                columns,
                export: export.as_ref().filter(|_| read.len() == 1),
                topic: if spans_sheets && columns.topic.is_none() { name } else { "" },
                picked: settings.key,
                is_alone: plans.len() == 1,
                is_first: plan.rows.as_ptr() == plan.sheet.rows.as_ptr(),
            }
            .read(&mut sink)?,
        };
        doubt.into_iter().for_each(|doubt| out.doubt(doubt));
        out.reading.tables.push(plan.preview(index, doubt));
    }
    Ok(out.reading)
}
