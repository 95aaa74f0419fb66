//! Reads the question library CSV of Brightspace (D2L), which has a row for each field of a question.

use super::item::{Details, Sink};
use super::sheet::Row;
use crate::read::collect::{by_credit, true_or_false};
use crate::read::error::ReadError;
use crate::read::fields;
use crate::read::html::{Plain, has_markup};
use crate::read::pictures::Pictures;
use crate::read::report::SkipReason;
use crate::words::{narrow, number};
use crate::{Item, OpenQuestion};

fn is(row: &Row, field: &str) -> bool {
    let name = narrow(row.cell(0));
    let letters = name.bytes().filter(|byte| !b" .:_".contains(byte));
    letters.map(|byte| byte.to_ascii_lowercase()).eq(field.bytes().map(|b| b.to_ascii_lowercase()))
}

pub(super) fn recognises(rows: &[Row]) -> bool {
    let top = || rows.iter().filter(|row| !row.cell(0).starts_with("//")).take(40);
    top().any(|row| is(row, "NewQuestion")) && top().any(|row| is(row, "QuestionText"))
}

pub(super) fn read(rows: &[Row], sink: &mut Sink) -> Result<(), ReadError> {
    let first = sink.out.reading.questions.len();
    for block in rows.chunk_by(|_, next| !is(next, "NewQuestion")) {
        if !is(&block[0], "NewQuestion") {
            continue;
        }
        let block = Block(block, sink.pictures);
        let (mut text, feedback) = (block.text("QuestionText"), block.text("Feedback"));
        if !block.cell("Image").is_empty() {
            text.show(sink.pictures.find(block.cell("Image"), ""));
        }
        let details = Details {
            topic: "",
            value: fields::value(block.cell("Points")),
            difficulty: fields::difficulty(block.cell("Difficulty")),
            explanation: &feedback.text,
        };
        sink.add(block.0[0].number, &text.text, block.item(&text), details)?;
    }
    if first == 0 {
        sink.out.drop_uniform_values();
    }
    Ok(())
}

/// The rows of one question.
struct Block<'a>(&'a [Row], Pictures<'a>);

/// A cell is HTML if the next one says so. Brightspace shows tags as HTML without that too.
fn plain(row: &Row, column: usize, pictures: Pictures) -> Plain {
    let cell = &row.shown(column);
    Plain::new(
        cell,
        row.cell(column + 1).eq_ignore_ascii_case("html") || has_markup(cell),
        pictures,
    )
}

fn credit(row: &Row) -> f64 {
    number(row.cell(1)).unwrap_or(0.0)
}

impl Block<'_> {
    fn all(&self, field: &str) -> impl Iterator<Item = &Row> {
        self.0.iter().filter(move |row| is(row, field))
    }

    fn cell(&self, field: &str) -> &str {
        self.all(field).next().map_or("", |row| row.cell(1))
    }

    fn text(&self, field: &str) -> Plain {
        self.all(field).next().map(|row| plain(row, 1, self.1)).unwrap_or_default()
    }

    fn item(&self, text: &Plain) -> Result<Item, SkipReason> {
        let kind = self.0[0].cell(1).to_ascii_uppercase();
        match kind.as_str() {
            "M" | "O" => return Err(SkipReason::Matching),
            "WR" | "LA" => return Err(SkipReason::WrittenAnswer),
            _ => text.check()?,
        }
        match kind.as_str() {
            "MC" | "MS" => {
                let credits: Vec<f64> = self.all("Option").map(credit).collect();
                // Where several can be picked, a right one has 1 and not 100.
                let answer =
                    by_credit(&credits, if kind == "MC" { 100.0 } else { 1.0 }, kind == "MC")?;
                let choices: Vec<Plain> =
                    self.all("Option").map(|row| plain(row, 2, self.1)).collect();
                text.ask(&choices, answer).map(Item::Choice)
            }
            "TF" => {
                let credits =
                    ["TRUE", "FALSE"].map(|side| self.all(side).next().map_or(0.0, credit));
                let is_true = by_credit(&credits, 100.0, true)? == 0;
                true_or_false(&text.text, ["True", "False"], is_true).map(Item::Choice)
            }
            "SA" => {
                let is_right = |row: &&Row| credit(row) >= 100.0 && !row.cell(3).contains("regexp");
                let right = self.all("Answer").find(is_right).ok_or(SkipReason::WrittenAnswer)?;
                Ok(Item::Open(OpenQuestion::new(&text.text, right.cell(2))?))
            }
            _ => Err(SkipReason::OtherKind),
        }
    }
}
