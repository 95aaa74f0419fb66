//! Reads the attributes of a workbook's elements.

use crate::read::error::ReadError;
use crate::read::xml::{self, Element, Visit};

/// Visits the start of every element.
pub(super) fn starts(text: &str, mut visit: impl FnMut(&Element)) -> Result<(), ReadError> {
    xml::walk(text, "", |found| {
        if let Visit::Outer(element) = found {
            visit(element);
        }
        Ok(())
    })
}

pub(super) fn is_on(element: &Element, attribute: &str) -> bool {
    element.attribute(attribute).is_some_and(|value| value == "1" || value == "true")
}

pub(super) fn parsed<T: std::str::FromStr>(element: &Element, attribute: &str) -> Option<T> {
    element.attribute(attribute)?.parse().ok()
}
