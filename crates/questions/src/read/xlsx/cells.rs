//! Reads the cells of one worksheet, and the texts that a workbook's sheets share.

use std::borrow::Cow;
use std::collections::HashMap;

use super::elements::{is_on, parsed};
use super::styles::Styles;
use crate::read::error::ReadError;
use crate::read::limits::Budget;
use crate::read::pictures::{LINKED, PICTURE, Pictures};
use crate::read::scripts::Script;
use crate::read::table::{Runs, Workbook};
use crate::read::xml::{self, Element, Visit};
use crate::words::number;

pub(super) fn shared_strings(text: &str) -> Result<Vec<String>, ReadError> {
    let (mut strings, mut budget) = (Vec::new(), Budget::default());
    xml::walk(text, "si", |visit| {
        if let Visit::Item(item) = visit {
            budget.spend(size_of::<String>())?;
            strings.push(rich_text(item));
        }
        Ok(())
    })?;
    Ok(strings)
}

pub(super) struct Cells<'a> {
    strings: &'a [String],
    /// The marks of the pictures that are the values of cells.
    in_cell: &'a [char],
    pictures: Pictures<'a>,
    styles: &'a mut Styles,
    workbook: &'a mut Workbook,
    /// In points, of the rows that have cells and a height of their own.
    pub heights: HashMap<usize, f64>,
}

impl<'a> Cells<'a> {
    pub fn new(
        strings: &'a [String],
        in_cell: &'a [char],
        pictures: Pictures<'a>,
        styles: &'a mut Styles,
        workbook: &'a mut Workbook,
    ) -> Self {
        Self { strings, in_cell, pictures, styles, workbook, heights: HashMap::new() }
    }

    pub fn read(&mut self, sheet: &str) -> Result<(), ReadError> {
        let mut number = 0_usize;
        xml::walk(sheet, "row", |visit| {
            let Visit::Item(row) = visit else { return Ok(()) };
            number = parsed(row, "r").unwrap_or(number.saturating_add(1));
            let height = parsed(row, "ht");
            if is_on(row, "hidden") || height == Some(0.0) {
                self.workbook.hide(number);
                return Ok(());
            }
            self.heights.extend(height.filter(|_| row.child("c").is_some()).map(|h| (number, h)));
            self.row(row, number)
        })
    }

    fn row(&mut self, row: &Element, number: usize) -> Result<(), ReadError> {
        let mut next = 0;
        for cell in row.elements().filter(|element| element.name() == "c") {
            let column = cell.attribute("r").and_then(|name| column_of(&name)).unwrap_or(next);
            next = column + 1;
            if cell.nodes().is_empty() {
                continue;
            }
            if let Some(mark) = self.picture(cell) {
                self.workbook.add_picture(number, column, mark);
                continue;
            }
            let style = self.styles.of(cell);
            let text = self.text(cell, style.format);
            self.workbook.set(number, column, &text)?;
            if style.stands_out {
                self.workbook.stress(number, column);
            }
        }
        Ok(())
    }

    /// Excel marks a picture in a cell with `vm`; Google Sheets and WPS write a formula.
    fn picture(&self, cell: &Element) -> Option<char> {
        let (value, formula) = (cell.attribute("vm"), cell.child_text("f"));
        if formula.contains("IMAGE(") {
            return Some(if self.pictures.is_blind() { PICTURE } else { LINKED });
        }
        let known = || self.in_cell.get(value.as_ref()?.parse::<usize>().ok()?.checked_sub(1)?);
        (value.is_some() || formula.contains("DISPIMG(")).then(|| *known().unwrap_or(&PICTURE))
    }

    fn text(&mut self, cell: &Element, format: u32) -> Cow<'a, str> {
        let value = cell.child_text("v");
        match cell.attribute("t").as_deref() {
            Some("s") => {
                let shared = value.parse().ok().and_then(|at: usize| self.strings.get(at));
                shared.map_or("", String::as_str).into()
            }
            Some("inlineStr") => cell.child("is").map_or(value, rich_text).into(),
            Some("b") => if value == "0" || value == "false" { "False" } else { "True" }.into(),
            Some("d") => value.trim_end_matches("T00:00:00").to_owned().into(),
            Some("str" | "e") => unescape(&value).into(),
            _ => number(&value).map_or(value, |n| self.styles.formats.show(n, format)).into(),
        }
    }
}

/// The column of a cell such as `AB12`, from 0.
fn column_of(name: &str) -> Option<usize> {
    let letters = name.bytes().take_while(u8::is_ascii_alphabetic).take(4);
    let place = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A') + 1;
    letters.fold(0, |column, letter| column * 26 + place(letter)).checked_sub(1)
}

/// A text or its runs, without the reading aids that Japanese text carries.
fn rich_text(item: &Element) -> String {
    let mut runs = Runs::default();
    for part in item.elements() {
        let text = if part.name() == "r" { part.child("t") } else { Some(part) };
        let Some(text) = text.filter(|text| text.name() == "t") else { continue };
        let align = part.child("rPr").and_then(|font| font.child("vertAlign")?.attribute("val"));
        let script = match align.as_deref() {
            Some("superscript") => Some(Script::Super),
            Some("subscript") => Some(Script::Sub),
            _ => None,
        };
        runs.push(&unescape(&text.content()), script);
    }
    runs.finish()
}

/// Takes back `_x000D_`, Excel's way to write what XML cannot hold.
fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("_x") {
        plain.push_str(before);
        let code = after.get(..5).and_then(|code| code.strip_suffix('_'));
        let escaped = code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
        match escaped {
            Some(c) => plain.push(c),
            None => plain.push_str("_x"),
        }
        rest = &after[if escaped.is_some() { 5 } else { 0 }..];
    }
    plain + rest
}
