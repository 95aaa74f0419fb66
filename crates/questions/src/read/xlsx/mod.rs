//! Takes what an Excel workbook shows out of it: the visible rows of its visible sheets, cell by
//! cell, so that a far-off cell costs nothing for the empty ones before it.

mod cells;
mod elements;
mod pictures;
mod styles;

use std::collections::HashMap;

use super::archive::Archive;
use super::error::ReadError;
use super::table::{Sheet, Workbook};
use cells::Cells;
use elements::{is_on, starts};
use styles::Styles;

const WORKBOOK: &str = "xl/workbook.xml";

pub(super) fn sheets(archive: &mut Archive) -> Result<Vec<Sheet>, ReadError> {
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
            let link = element.attribute("id").and_then(|id| links.0.get(&id));
            let link = link.filter(|link| link.kind == "worksheet");
            listed.extend(link.map(|link| (element.attribute("name"), &link.path)));
        }
        _ => {}
    })?;

    let mut workbook = Workbook::default();
    for (name, path) in listed {
        if !archive.has(path) {
            return Err(ReadError::damaged("one of its sheets is missing"));
        }
        workbook.start_sheet(&name.unwrap_or_default())?;
        let mut cells = Cells::new(&strings, &mut styles, &mut workbook);
        cells.read(&archive.text(path)?)?;
        let heights = cells.heights;
        if let Some(drawing) = Links::of(archive, path)?.of_kind("drawing")
            && archive.has(drawing)
        {
            pictures::place(&archive.text(drawing)?, &heights, &mut workbook)?;
        }
    }
    Ok(workbook.finish())
}

/// The parts that one part of the package refers to, by their ids.
struct Links(HashMap<String, Link>);

struct Link {
    kind: String,
    path: String,
}

impl Links {
    fn of(archive: &mut Archive, part: &str) -> Result<Self, ReadError> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let list = format!("{folder}/_rels/{name}.rels");
        let mut links = HashMap::new();
        if archive.has(&list) {
            starts(&archive.text(&list)?, |element| {
                if let [Some(id), Some(kind), Some(target)] =
                    ["Id", "Type", "Target"].map(|name| element.attribute(name))
                {
                    let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                    links.insert(id, Link { kind, path: resolve(folder, &target) });
                }
            })?;
        }
        Ok(Self(links))
    }

    fn of_kind(&self, kind: &str) -> Option<&str> {
        self.0.values().filter(|link| link.kind == kind).map(|link| link.path.as_str()).min()
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut path = Vec::new();
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path.join("/")
}
