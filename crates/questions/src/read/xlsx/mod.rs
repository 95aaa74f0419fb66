//! Takes what an Excel workbook shows out of it: the visible rows of its visible sheets, cell by
//! cell, so that a far-off cell costs nothing for the empty ones before it.

mod cells;
mod elements;
mod floating;
mod in_cell;
mod styles;

use super::archive::Archive;
use super::error::ReadError;
use super::office::{Drawings, Links};
use super::pictures::Pictures;
use super::table::{Sheet, Workbook};
use cells::Cells;
use elements::{is_on, starts};
use styles::Styles;

const WORKBOOK: &str = "xl/workbook.xml";

pub(super) fn sheets(archive: &mut Archive, pictures: Pictures) -> Result<Vec<Sheet>, ReadError> {
    let links = Links::of(archive, WORKBOOK)?;
    let mut part = |kind: &str| {
        let usual = format!("xl/{kind}.xml");
        let path = links.of_kind(kind).unwrap_or(&usual);
        if archive.has(path) { archive.text(path) } else { Ok(String::new()) }
    };
    let mut styles = Styles::read(&part("styles")?)?;
    let strings = cells::shared_strings(&part("sharedStrings")?)?;

    let mut listed = Vec::new();
    starts(&archive.text(WORKBOOK)?, |element| match element.name() {
        "workbookPr" if is_on(element, "date1904") => styles.formats.start_in_1904(),
        "sheet" if element.attribute("state").is_none_or(|state| state == "visible") => {
            let link = element.attribute("id").and_then(|id| links.get(&id));
            let link = link.filter(|link| link.kind == "worksheet");
            listed.extend(link.map(|link| (element.attribute("name"), &link.path)));
        }
        _ => {}
    })?;

    let in_cell = in_cell::marks(archive, pictures)?;
    let mut workbook = Workbook::default();
    for (name, path) in listed {
        if !archive.has(path) {
            return Err(ReadError::damaged("one of its sheets is missing"));
        }
        workbook.start_sheet(&name.unwrap_or_default())?;
        let mut cells = Cells::new(&strings, &in_cell, pictures, &mut styles, &mut workbook);
        cells.read(&archive.text(path)?)?;
        let heights = cells.heights;
        if let Some(drawing) = Links::of(archive, path)?.of_kind("drawing")
            && archive.has(drawing)
        {
            let drawings = Drawings::of(archive, drawing, pictures)?;
            floating::place(&archive.text(drawing)?, &drawings, &heights, &mut workbook)?;
        }
    }
    Ok(workbook.finish())
}
