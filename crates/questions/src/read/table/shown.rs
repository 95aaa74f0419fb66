//! Gives a cell's text as a spreadsheet shows it: numbers in their formats, and raised or lowered runs.

use std::collections::HashMap;

use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::read::scripts::Script;

/// Excel's number formats, by the numbers that a workbook gives them.
#[derive(Default)]
pub(in crate::read) struct NumberFormats {
    codes: HashMap<u32, String>,
    parsed: HashMap<u32, Option<Parsed>>,
    options: FormatOptions,
}

struct Parsed {
    format: NumberFormat,
    has_exponent: bool,
    /// The quoted words at the end, which `ssfmt` leaves off a fraction.
    unit: String,
}

impl NumberFormats {
    pub fn define(&mut self, id: u32, code: String) {
        const MOST: usize = 4096;
        if self.codes.len() < MOST {
            self.codes.insert(id, code);
        }
    }

    /// Counts days from 1904, as early Macs did.
    pub fn start_in_1904(&mut self) {
        self.options.date_system = DateSystem::Date1904;
    }

    pub fn show(&mut self, number: f64, id: u32) -> String {
        /// Past this, a format without an exponent overflows the formatter's integers.
        const LARGEST: f64 = 1e11;
        let Some(code) = self.codes.get(&id).map(String::as_str).or_else(|| built_in(id)) else {
            return general(number);
        };
        let parsed = self.parsed.entry(id).or_insert_with(|| parse(code)).as_ref();
        let Some(parsed) = parsed.filter(|p| p.has_exponent || number.abs() < LARGEST) else {
            return general(number);
        };
        // Formats pad with spaces to line up a column.
        let shown = parsed.format.format(number, &self.options);
        let mut shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
        if shown.is_empty() {
            return general(number);
        }
        if code.contains("?/") && !shown.ends_with(parsed.unit.trim()) {
            shown.push_str(&parsed.unit);
        }
        shown
    }
}

/// The formats that a workbook may use without defining them. Plain dates follow the settings of
/// the computer that shows them, so they are written in the one order that nobody misreads.
fn built_in(id: u32) -> Option<&'static str> {
    match id {
        5 | 6 => Some("$#,##0;($#,##0)"),
        7 | 8 => Some("$#,##0.00;($#,##0.00)"),
        14 | 27..=31 | 36 | 50..=54 | 57 | 58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd h:mm"),
        32 => Some("h:mm"),
        33 => Some("h:mm:ss"),
        41 => Some("#,##0;(#,##0)"),
        42 => Some("$#,##0;($#,##0)"),
        43 => Some("#,##0.00;(#,##0.00)"),
        44 => Some("$#,##0.00;($#,##0.00)"),
        _ => ssfmt::format_code_from_id(id),
    }
}

/// `None` for a format that says nothing of numbers, or that the formatter cannot be trusted with.
fn parse(code: &str) -> Option<Parsed> {
    const LONGEST: usize = 255;
    if code.len() > LONGEST || code == "@" || code.eq_ignore_ascii_case("general") {
        return None;
    }
    // XML attributes are trimmed, and a format may end in an escaped space.
    let padding = if code.ends_with(['_', '\\', '*']) { " " } else { "" };
    let format = NumberFormat::parse(&format!("{code}{padding}")).ok()?;
    if format.is_date_format() && code.contains("00000") {
        return None;
    }
    let has_exponent =
        !code.contains('/') && ["0E+", "0e+", "0E-", "#E+"].iter().any(|sign| code.contains(sign));
    let quoted = code.strip_suffix('"').and_then(|code| code.rsplit_once('"'));
    let unit = quoted.map_or(String::new(), |(before, unit)| {
        format!("{}{unit}", if before.ends_with(' ') { " " } else { "" })
    });
    Some(Parsed { format, has_exponent, unit })
}

/// A number without a format. Whole ones keep all the digits that Excel stores.
fn general(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    ssfmt::format_default(number, "General").unwrap_or_else(|_| number.to_string())
}

/// Joins runs of text, writing raised and lowered ones in small letters.
#[derive(Default)]
pub(in crate::read) struct Runs {
    text: String,
    script: Option<Script>,
    /// Where the runs in that script begin.
    start: usize,
}

impl Runs {
    pub fn push(&mut self, text: &str, script: Option<Script>) {
        if script != self.script {
            self.close();
            (self.script, self.start) = (script, self.text.len());
        }
        self.text.push_str(text);
    }

    pub fn finish(mut self) -> String {
        self.close();
        self.text
    }

    fn close(&mut self) {
        if let Some(script) = self.script {
            let run = self.text.split_off(self.start);
            self.text += &script.write(&run);
        }
    }
}
