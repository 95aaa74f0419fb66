//! `parlor-cli quiz`: shows what the app would make of a question file.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};
use questions::{KeyStyle, MAX_FILE_BYTES, Question, ReadOptions, Reading};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::output::{Failure, Output};

#[derive(Subcommand)]
pub enum Command {
    /// Read a question file as the app does, and list its questions and what was skipped
    Check(Check),
}

#[derive(Args)]
pub struct Check {
    /// A spreadsheet, Aiken, GIFT, Moodle XML, QTI, JSON or term list; - reads standard input
    file: PathBuf,
    /// How a sheet names the right choice. In a file of one sheet, this overrules what Parlor finds
    #[arg(long)]
    key: Option<Key>,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Key {
    /// A is the first choice
    Letter,
    /// 1 is the first choice
    Number,
    /// 0 is the first choice
    Index,
    /// The key is the answer itself
    Text,
    /// The first choice is always the right one
    First,
}

impl Key {
    fn style(self) -> KeyStyle {
        match self {
            Self::Letter => KeyStyle::Letter,
            Self::Number => KeyStyle::Number,
            Self::Index => KeyStyle::NumberFromZero,
            Self::Text => KeyStyle::Text,
            Self::First => KeyStyle::FirstChoice,
        }
    }

    fn advice(self) -> String {
        let name = self.to_possible_value().map(|value| value.get_name().to_owned());
        format!("--key {} if {}", name.unwrap_or_default(), self.style())
    }
}

impl Command {
    pub fn run(self, output: &Output) -> Result<(), Failure> {
        let Self::Check(Check { file, key }) = self;
        let fail = |cause: &dyn Display| Failure::new(format!("{}: {cause}", file.display()));
        let bytes = load(&file).map_err(|error| fail(&error))?;
        let options = ReadOptions::default().with_key(key.map(Key::style));
        let reading = questions::read_with(&bytes, options).map_err(|error| fail(&error))?;

        let is_open = |option: &Key| key.is_none() && reading.key_options.contains(&option.style());
        let open = Key::value_variants().iter().copied().filter(is_open).collect();
        let report = Report { reading, open };
        // A closed pipe must not hide that nothing is playable.
        let printed = output.print(&report);
        report.fault().map_or(printed, |fault| Err(fail(&fault)))
    }
}

/// Reads just enough of an oversized file for it to be refused.
fn load(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct Report {
    reading: Reading,
    /// The ways of reading the keys that the user has yet to choose among.
    open: Vec<Key>,
}

impl Report {
    fn advice(&self) -> Option<String> {
        let options: Vec<String> = self.open.iter().map(|key| key.advice()).collect();
        (!options.is_empty()).then(|| format!("add {}", options.join(", or ")))
    }

    /// Why nothing can be played, if that is so.
    fn fault(&self) -> Option<String> {
        self.reading.questions.is_empty().then(|| {
            match (self.advice(), self.reading.skipped.first()) {
                (Some(advice), _) => {
                    format!("the file does not say which choices are right: {advice}")
                }
                (None, Some(first)) => {
                    format!("no question can be played ({}: {})", first.at, first.reason)
                }
                (None, None) => "the file has no questions in it".to_owned(),
            }
        })
    }
}

/// A question as `--json` prints it, with `null` for what the file does not give.
#[derive(Serialize)]
struct Listed<'a> {
    text: &'a str,
    choices: &'a [String],
    answer: usize,
    topic: Option<&'a str>,
    value: Option<u32>,
    difficulty: Option<u8>,
    explanation: Option<&'a str>,
}

impl<'a> From<&'a Question> for Listed<'a> {
    fn from(question: &'a Question) -> Self {
        Self {
            text: question.text(),
            choices: question.choices(),
            answer: question.answer(),
            topic: question.topic(),
            value: question.value(),
            difficulty: question.difficulty(),
            explanation: question.explanation(),
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            format: String,
            title: Option<&'a str>,
            questions: Vec<Listed<'a>>,
            skipped: Vec<serde_json::Value>,
            key_options: &'a [Key],
        }
        let Reading { format, title, questions, skipped, .. } = &self.reading;
        let skipped = skipped.iter().map(|item| {
            json!({"at": item.at.to_string(), "reason": item.reason.to_string(), "text": item.excerpt})
        });
        let json = Json {
            format: format.to_string(),
            title: title.as_deref(),
            questions: questions.iter().map(Listed::from).collect(),
            skipped: skipped.collect(),
            key_options: &self.open,
        };
        json.serialize(serializer)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Reading { format, title, questions, skipped, .. } = &self.reading;
        let indented = |text: &str| text.replace('\n', "\n       ");
        if let Some(title) = title {
            writeln!(f, "{title}\n")?;
        }
        for (number, question) in (1..).zip(questions) {
            let value = question.value().map(|value| value.to_string());
            let place: Vec<&str> = question.topic().into_iter().chain(value.as_deref()).collect();
            let place =
                if place.is_empty() { String::new() } else { format!("[{}] ", place.join(", ")) };
            writeln!(f, "{number}. {place}{}", indented(question.text()))?;
            for (index, (letter, choice)) in ('A'..).zip(question.choices()).enumerate() {
                let mark = if index == question.answer() { '*' } else { ' ' };
                writeln!(f, "  {mark} {letter}) {}", indented(choice))?;
            }
            if let Some(explanation) = question.explanation() {
                writeln!(f, "    Why: {}", indented(explanation))?;
            }
            writeln!(f)?;
        }
        for item in skipped {
            let excerpt = if item.excerpt.is_empty() {
                String::new()
            } else {
                format!(" ({})", item.excerpt)
            };
            writeln!(f, "Skipped {}{excerpt}: {}", item.at, item.reason)?;
        }
        writeln!(f, "Read as {format}: {} playable, {} skipped.", questions.len(), skipped.len())?;
        self.advice().map_or(Ok(()), |advice| writeln!(f, "To read the rest, {advice}."))
    }
}
