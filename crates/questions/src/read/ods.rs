//! Takes the sheets out of an OpenDocument spreadsheet. Empty cells and rows, which such files
//! repeat by the million, are only counted.

use super::ReadError;
use super::table::{MAX_COLUMNS, Sheet, Workbook};
use super::xml::{self, Element, Node, Visit};

pub(super) fn sheets(content: &str) -> Result<Vec<Sheet>, ReadError> {
    let mut workbook = Workbook::default();
    let mut is_spreadsheet = false;
    let mut rows_before = 0_usize;
    xml::walk(content, "table-row", |visit| {
        match visit {
            Visit::Outer(element) if element.name() == "table" => {
                workbook.start_sheet(&element.attribute("name").unwrap_or_default())?;
                rows_before = 0;
            }
            Visit::Outer(element) => is_spreadsheet |= element.name() == "spreadsheet",
            Visit::Item(row) => {
                let first = rows_before.saturating_add(1);
                rows_before = rows_before.saturating_add(count(row, "number-rows-repeated"));
                let cells = cells(row);
                for number in (first..=rows_before).take_while(|_| !cells.is_empty()) {
                    for (columns, text) in &cells {
                        columns
                            .clone()
                            .try_for_each(|column| workbook.set(number, column, text))?;
                    }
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

/// The texts of a row, each with the columns it fills.
fn cells(row: &Element) -> Vec<(std::ops::Range<usize>, String)> {
    let mut cells = Vec::new();
    let mut next = 0_usize;
    for cell in row.elements() {
        let columns =
            next..next.saturating_add(count(cell, "number-columns-repeated")).min(MAX_COLUMNS);
        next = columns.end;
        let mut text = String::new();
        for paragraph in cell.elements().filter(|element| element.name() == "p") {
            write(paragraph, &mut text);
            text.push('\n');
        }
        if text.is_empty() {
            let stored = ["value", "boolean-value", "date-value", "string-value"];
            text = stored.iter().find_map(|name| cell.attribute(name)).unwrap_or_default();
        }
        if !columns.is_empty() && !text.trim().is_empty() {
            cells.push((columns, text));
        }
    }
    cells
}

fn write(element: &Element, text: &mut String) {
    const MOST_SPACES: usize = 80;
    for node in element.nodes() {
        match node {
            Node::Text(words) => text.push_str(words),
            Node::Element(child) => match child.name() {
                "s" => text.push_str(&" ".repeat(count(child, "c").min(MOST_SPACES))),
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                "annotation" => {}
                _ => write(child, text),
            },
        }
    }
}
