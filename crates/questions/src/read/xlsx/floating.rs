//! Finds the rows over which a worksheet's pictures and charts float.

use std::collections::HashMap;

use crate::read::error::ReadError;
use crate::read::office::Drawings;
use crate::read::table::Workbook;
use crate::read::xml::{self, Element, Visit};

const USUAL_HEIGHT: f64 = 15.0;
/// Offsets are in English Metric Units.
const UNITS_PER_POINT: f64 = 12_700.0;

/// `heights` are those of the rows, in points.
pub(super) fn place(
    drawing: &str,
    drawings: &Drawings,
    heights: &HashMap<usize, f64>,
    workbook: &mut Workbook,
) -> Result<(), ReadError> {
    for anchor in ["twoCellAnchor", "oneCellAnchor"] {
        xml::walk(drawing, anchor, |visit| {
            if let Visit::Item(anchor) = visit
                && ["pic", "graphicFrame"].iter().any(|name| !anchor.find_all(name).is_empty())
                && let Some((number, column)) = corner(anchor, heights)
            {
                for mark in drawings.marks(anchor).chars() {
                    workbook.add_picture(number, column, mark);
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn corner(anchor: &Element, heights: &HashMap<usize, f64>) -> Option<(usize, usize)> {
    let from = anchor.child("from")?;
    let whole = |name| from.child_text(name).parse::<usize>().ok();
    let number = whole("row")?.checked_add(1)?;
    // A picture that was dropped by hand often starts at the very foot of the row above.
    let offset = whole("rowOff").unwrap_or(0) as f64 / UNITS_PER_POINT;
    let is_at_foot = offset > heights.get(&number).unwrap_or(&USUAL_HEIGHT) * 0.75;
    Some((number.saturating_add(usize::from(is_at_foot)), whole("col")?))
}
