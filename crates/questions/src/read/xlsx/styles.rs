//! Reads what a workbook's styles say of a cell: its number format, and whether it stands out.

use super::elements::{parsed, starts};
use crate::read::error::ReadError;
use crate::read::table::NumberFormats;
use crate::read::xml::Element;

#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub format: u32,
    /// Whether it is bold, or on a colour.
    pub stands_out: bool,
}

#[derive(Default)]
pub(super) struct Styles {
    pub formats: NumberFormats,
    cells: Vec<Style>,
}

impl Styles {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        const LISTS: [&str; 7] =
            ["numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "dxfs"];
        let mut styles = Self::default();
        let (mut list, mut bold, mut coloured) = ("", Vec::new(), Vec::new());
        starts(text, |element| {
            list = LISTS.into_iter().find(|&name| name == element.name()).unwrap_or(list);
            let set = |flags: &mut [bool], on| flags.last_mut().map(|last| *last = on);
            match (list, element.name()) {
                ("numFmts", "numFmt") => {
                    if let Some((id, code)) =
                        parsed(element, "numFmtId").zip(element.attribute("formatCode"))
                    {
                        styles.formats.define(id, code);
                    }
                }
                ("fonts", "font") => bold.push(false),
                ("fonts", "b") => _ = set(&mut bold, is_not_off(element)),
                ("fills", "fill") => coloured.push(false),
                ("fills", "fgColor") => _ = set(&mut coloured, !is_white(element)),
                ("cellXfs", "xf") => {
                    let has = |flags: &[bool], id| {
                        parsed(element, id).is_some_and(|at: usize| flags.get(at) == Some(&true))
                    };
                    styles.cells.push(Style {
                        format: parsed(element, "numFmtId").unwrap_or(0),
                        stands_out: has(&bold, "fontId") || has(&coloured, "fillId"),
                    });
                }
                _ => {}
            }
        })?;
        Ok(styles)
    }

    pub fn of(&self, cell: &Element) -> Style {
        self.cells.get(parsed(cell, "s").unwrap_or(0)).copied().unwrap_or_default()
    }
}

fn is_not_off(element: &Element) -> bool {
    element.attribute("val").is_none_or(|value| value != "0" && value != "false")
}

fn is_white(colour: &Element) -> bool {
    colour.attribute("rgb").is_some_and(|rgb| rgb.ends_with("FFFFFF"))
        || parsed(colour, "theme") == Some(0) && colour.attribute("tint").is_none()
}
