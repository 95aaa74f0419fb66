//! Reads each table of a workbook in the way that was planned for it.

use super::item::Sink;
use super::own::Export;
use super::plan::{self, Plan, Shape};
use super::rows::{self, Source};
use super::sheet::Sheet;
use super::{brightspace, markup, stacked};
use crate::read::collect::Collector;
use crate::read::doubt::Doubt;
use crate::read::error::ReadError;
use crate::read::options::Settings;
use crate::read::report::{Format, Reading};

pub(in crate::read) fn read(
    format: Format,
    mut sheets: Vec<Sheet>,
    settings: Settings,
) -> Result<Reading, ReadError> {
    let export = Export::open(&mut sheets.first_mut().ok_or(ReadError::Empty)?.rows);
    if export.is_none() {
        for sheet in &mut sheets {
            markup::make_plain(&mut sheet.rows, settings.pictures);
            stacked::widen(&mut sheet.rows);
        }
    }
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
        let Settings { pairs, pictures, .. } = settings;
        let mut sink = Sink { out: &mut out, sheet, pairs, pictures, keeps_open: export.is_some() };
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
