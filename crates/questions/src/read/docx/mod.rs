//! Reads a Word document: as a typed test, or else as the table or the other format that it holds.

mod formula;
mod latex;
mod numbering;
mod paragraph;
mod styles;

use super::archive::Archive;
use super::document::{BOLD, Document, HEADING};
use super::error::ReadError;
use super::key::split_label;
use super::limits::Budget;
use super::office::Drawings;
use super::pictures::{PICTURE, Pictures, is_mark};
use super::report::{Format, Reading};
use super::typed;
use super::xml::{self, Element, Visit};
use numbering::Numbering;
use styles::Styles;

/// Word for the web gives the main part the second name.
const BODIES: [&str; 2] = ["word/document.xml", "word/document2.xml"];

pub(super) fn recognises(zip: &Archive) -> bool {
    BODIES.iter().any(|name| zip.has(name))
}

/// `read_text` reads a text in any format.
pub(super) fn read(
    zip: &mut Archive,
    pictures: Pictures,
    read_text: impl Fn(&str) -> Result<Reading, ReadError>,
) -> Result<Reading, ReadError> {
    let body = BODIES.into_iter().find(|name| zip.has(name)).unwrap_or_default();
    let drawings = Drawings::of(zip, body, pictures)?;
    let mut part = |name| if zip.has(name) { zip.text(name) } else { Ok(String::new()) };
    let mut writer = Writer {
        styles: Styles::parse(&part("word/styles.xml")?)?,
        numbering: Numbering::parse(&part("word/numbering.xml")?)?,
        drawings,
        document: Document::default(),
        cells: String::new(),
        budget: Budget::default(),
    };
    xml::walk_any(&part(body)?, &["p", "tr"], |visit| match visit {
        Visit::Item(row) if row.name() == "tr" => writer.row(row),
        Visit::Item(paragraph) => {
            let mut line = writer.paragraph(paragraph)?;
            let is_first = writer.document.text().len() < 200
                && writer.document.text().trim_matches(|c| c == '\n' || is_mark(c)).is_empty();
            if is_first && line.look(line.text()) & BOLD != 0 && !line.text().contains('\n') {
                line.add_look(HEADING);
            }
            writer.add(line);
            Ok(())
        }
        Visit::Outer(_) => Ok(()),
    })?;

    let Writer { document, cells, .. } = writer;
    let is_playable = |reading: &Reading| !reading.questions.is_empty() || !reading.open.is_empty();
    let test = (typed::evidence(&document) > 0).then(|| typed::read(Format::Docx, &document));
    let test = test.transpose()?;
    if let Some(test) = test.clone().filter(is_playable) {
        return Ok(test);
    }
    for text in [cells, document.text().replace(PICTURE, "")] {
        match read_text(&text) {
            // The choices of a test that has no keys are no list of terms.
            Ok(reading) if test.is_some() && reading.format == Format::TermDefinition => {}
            Ok(reading) if is_playable(&reading) || reading.unsure.is_some() && test.is_none() => {
                return Ok(Reading { format: Format::Docx, ..reading });
            }
            Err(error @ ReadError::TooManyQuestions) => return Err(error),
            _ => {}
        }
    }
    let is_empty = document.text().trim().is_empty();
    test.ok_or(if is_empty { ReadError::Empty } else { ReadError::Unrecognised })
}

struct Writer<'a> {
    drawings: Drawings<'a>,
    styles: Styles,
    numbering: Numbering,
    document: Document<'static>,
    /// The rows of all tables, as tab-separated text.
    cells: String,
    budget: Budget,
}

impl Writer<'_> {
    fn paragraph(&mut self, element: &Element) -> Result<Document<'static>, ReadError> {
        let line = paragraph::read(element, &self.styles, &self.drawings, &mut self.numbering);
        // It is held as text, as looks, and once more as questions.
        self.budget.spend(3 * line.text().len())?;
        Ok(line)
    }

    fn add(&mut self, mut line: Document) {
        // Choices are often set side by side, but "3.", a tab and "B. Paris" are one key.
        line.break_at_tabs(|before, after| {
            let is_lead = before.trim().trim_end_matches(['.', ')']).parse::<u32>().is_ok()
                && before.trim_end().ends_with(['.', ')'])
                || before.trim_end().ends_with(':') && before.trim().split(' ').count() <= 2;
            let label = split_label(after.trim_start_matches([' ', '*']));
            !is_lead && label.is_some_and(|(label, _)| label.is_alphabetic())
        });
        self.document.append(&line);
        self.document.push("\n", 0);
    }

    /// A row of short cells is one line, and a cell that is only a label starts the next cell's.
    fn row(&mut self, row: &Element) -> Result<(), ReadError> {
        let mut cells = Vec::new();
        for cell in row.find_all("tc") {
            let mut lines = Vec::new();
            for paragraph in cell.find_all("p") {
                lines.extend(
                    Some(self.paragraph(paragraph)?).filter(|l| !l.text().trim().is_empty()),
                );
            }
            let text = lines.iter().map(Document::text).collect::<Vec<_>>().join("\n");
            self.cells.extend(["\"", &text.replace('"', "\"\""), "\"\t"]);
            cells.extend(Some(lines).filter(|lines| !lines.is_empty()));
        }
        self.cells.push('\n');
        let are_short = cells.iter().all(|cell| cell.len() == 1);
        let mut line = Document::default();
        for (index, cell) in cells.iter().enumerate() {
            for (nth, paragraph) in cell.iter().enumerate() {
                line.push(if nth > 0 { "\n" } else { "" }, 0);
                line.append(paragraph);
            }
            let text = cell[0].text().trim();
            let is_label = cell.len() == 1
                && text.chars().count() <= 3
                && split_label(&format!("{}.", text.trim_end_matches(['.', ')']))).is_some();
            let is_bare = is_label
                && !text.ends_with(['.', ')'])
                && text.starts_with(char::is_alphabetic)
                && index == 0
                && cells.len() == 2;
            line.push(if is_bare { "." } else { "" }, 0);
            let is_numbered =
                index == 0 && text.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
            line.push(
                if index + 1 == cells.len() {
                    ""
                } else if are_short || is_label || is_numbered {
                    "\t"
                } else {
                    "\n"
                },
                0,
            );
        }
        self.add(line);
        Ok(())
    }
}
