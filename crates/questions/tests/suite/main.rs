//! The crate's tests, as one program so that it is linked once.

mod apps;
mod boards;
mod documents;
mod exports;
mod formulas;
mod habits;
mod hard;
mod homemade;
mod layouts;
mod limits;
mod loose;
mod markup;
mod mixed;
mod mutations;
mod packages;
mod pictures;
mod platforms;
mod samples;
mod sheets;
mod texts;
mod workbooks;

use proptest::test_runner::{Config, RngSeed};
use questions::{Question, Reading, read};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

/// A question on one line, as `text|wrong|*right`.
fn line(question: &Question) -> String {
    let mark = |index| if index == question.answer() { "|*" } else { "|" };
    let choices = question.choices().iter().enumerate().map(|(i, c)| format!("{}{c}", mark(i)));
    question.text().to_owned() + &choices.collect::<String>()
}

/// Checks a file's questions, each as a [`line`], and then its skipped items, as `place: Reason`.
#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>, expected: &[&str]) -> Reading {
    let shown = String::from_utf8_lossy(file.as_ref());
    let reading = read(file.as_ref()).unwrap_or_else(|error| panic!("{error}: {shown}"));
    let skipped = reading.skipped.iter().map(|item| format!("{}: {:?}", item.at, item.reason));
    let found: Vec<String> = reading.questions.iter().map(line).chain(skipped).collect();
    assert_eq!(found, expected, "{shown}");
    reading
}

/// Each open question, as `text|answer`.
fn open(reading: &Reading) -> Vec<String> {
    reading.open.iter().map(|open| format!("{}|{}", open.text(), open.answer())).collect()
}

/// Each question's topic, value, difficulty and explanation, as `topic|value|difficulty|why`.
fn details(reading: &Reading) -> Vec<String> {
    let number = |number: Option<u32>| number.map(|n| n.to_string()).unwrap_or_default();
    let details = |q: &Question| {
        let (value, difficulty) = (number(q.value()), number(q.difficulty().map(u32::from)));
        format!(
            "{}|{value}|{difficulty}|{}",
            q.topic().unwrap_or(""),
            q.explanation().unwrap_or("")
        )
    };
    reading.questions.iter().map(details).collect()
}
