//! Takes the visible rows out of an OpenDocument spreadsheet. Empty cells and rows, which such files
//! repeat by the million, are only counted.

use std::collections::HashMap;
use std::ops::Range;

use super::error::ReadError;
use super::limits::MAX_COLUMNS;
use super::pictures::PICTURE;
use super::scripts::Script;
use super::table::{Runs, Sheet, Workbook};
use super::xml::{self, Element, Node, Visit};

/// What a named style says of a table, a cell or a run of text.
#[derive(Clone, Copy, Default)]
struct Style {
    is_hidden: bool,
    stands_out: bool,
    script: Option<Script>,
}

#[derive(Default)]
struct Styles {
    named: HashMap<String, Style>,
    /// The name of the one whose properties come next.
    latest: String,
}

impl Styles {
    fn note(&mut self, element: &Element) {
        const MOST: usize = 100_000;
        let says = |name, value: &str| element.attribute(name).is_some_and(|said| said == value);
        if element.name().ends_with("style") {
            self.latest = element.attribute("name").unwrap_or_default();
            self.latest.truncate(self.latest.floor_char_boundary(200));
        } else if element.name().ends_with("-properties") && self.named.len() < MOST {
            let style = self.named.entry(self.latest.clone()).or_default();
            let colour = element.attribute("background-color");
            style.is_hidden |= says("display", "false");
            style.stands_out |= says("font-weight", "bold")
                || colour.is_some_and(|colour| colour.starts_with('#') && colour != "#ffffff");
            style.script =
                element.attribute("text-position").and_then(|p| script(&p)).or(style.script);
        }
    }

    fn of(&self, element: &Element) -> Style {
        let name = element.attribute("style-name");
        name.and_then(|name| self.named.get(&name).copied()).unwrap_or_default()
    }
}

/// Reads `super 58%`, `sub` or `-33% 58%`.
fn script(position: &str) -> Option<Script> {
    match position.split([' ', '%']).next().unwrap_or_default() {
        "" | "0" => None,
        height if height == "sub" || height.starts_with('-') => Some(Script::Sub),
        _ => Some(Script::Super),
    }
}

pub(super) fn sheets(content: &str) -> Result<Vec<Sheet>, ReadError> {
    let (mut workbook, mut styles) = (Workbook::default(), Styles::default());
    let (mut is_spreadsheet, mut is_hidden) = (false, false);
    let mut rows_before = 0_usize;
    xml::walk(content, "table-row", |visit| {
        match visit {
            Visit::Outer(element) if element.name() == "table" => {
                workbook.start_sheet(&element.attribute("name").unwrap_or_default())?;
                (rows_before, is_hidden) = (0, styles.of(element).is_hidden);
            }
            Visit::Outer(element) if element.name() == "spreadsheet" => is_spreadsheet = true,
            Visit::Outer(element) => styles.note(element),
            Visit::Item(row) => {
                let first = rows_before.saturating_add(1);
                rows_before = rows_before.saturating_add(count(row, "number-rows-repeated"));
                if is_hidden || row.attribute("visibility").is_some_and(|is| is != "visible") {
                    return Ok(());
                }
                let mut cells = cells(row, &styles);
                for cell in cells.iter().filter(|cell| cell.has_picture) {
                    workbook.add_picture(first, cell.columns.start, PICTURE);
                }
                cells.retain(|cell| !cell.text.trim().is_empty());
                for number in (first..=rows_before).take_while(|_| !cells.is_empty()) {
                    cells.iter().try_for_each(|cell| cell.set(number, &mut workbook))?;
                }
            }
        }
        Ok(())
    })?;
    if is_spreadsheet { Ok(workbook.finish()) } else { Err(ReadError::Unrecognised) }
}

fn count(element: &Element, attribute: &str) -> usize {
    element.attribute(attribute).and_then(|count| count.parse().ok()).unwrap_or(1)
}

/// A cell with its repeats.
struct Cell {
    columns: Range<usize>,
    text: String,
    stands_out: bool,
    has_picture: bool,
}

impl Cell {
    fn set(&self, number: usize, workbook: &mut Workbook) -> Result<(), ReadError> {
        for column in self.columns.clone() {
            workbook.set(number, column, &self.text)?;
            if self.stands_out {
                workbook.stress(number, column);
            }
        }
        Ok(())
    }
}

fn cells(row: &Element, styles: &Styles) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut next = 0_usize;
    for cell in row.elements() {
        let columns =
            next..next.saturating_add(count(cell, "number-columns-repeated")).min(MAX_COLUMNS);
        next = columns.end;
        if columns.is_empty() {
            continue;
        }
        let mut runs = Runs::default();
        for paragraph in cell.elements().filter(|element| element.name() == "p") {
            write(paragraph, None, styles, &mut runs);
            runs.push("\n", None);
        }
        let mut text = runs.finish();
        if text.is_empty() {
            let stored = ["value", "boolean-value", "date-value", "string-value"];
            text = stored.iter().find_map(|name| cell.attribute(name)).unwrap_or_default();
        }
        let has_picture = !cell.find_all("image").is_empty();
        cells.push(Cell { columns, text, stands_out: styles.of(cell).stands_out, has_picture });
    }
    cells
}

fn write(element: &Element, script: Option<Script>, styles: &Styles, runs: &mut Runs) {
    const MOST_SPACES: usize = 80;
    for node in element.nodes() {
        match node {
            Node::Text(words) => runs.push(words, script),
            Node::Element(child) => match child.name() {
                "s" => runs.push(&" ".repeat(count(child, "c").min(MOST_SPACES)), script),
                "tab" => runs.push("\t", script),
                "line-break" => runs.push("\n", script),
                "annotation" => {}
                _ => write(child, styles.of(child).script.or(script), styles, runs),
            },
        }
    }
}
