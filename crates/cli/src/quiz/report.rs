//! Prints a reading, for people and as JSON.

use std::fmt::{self, Display};

use clap::ValueEnum;
use questions::{ColumnRole, OpenQuestion, Pairs, Question, Reading, TablePreview};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Key;

pub struct Report {
    pub reading: Reading,
    /// The index of the table that the user named.
    named: Option<usize>,
    /// The ways of reading the keys that the user has yet to choose among.
    key_options: Vec<Key>,
}

impl Report {
    pub fn new(reading: Reading, named: Option<usize>) -> Self {
        let is_open =
            |key: &Key| reading.unsure.is_some() && reading.key_options.contains(&key.style());
        let key_options = Key::value_variants().iter().copied().filter(is_open).collect();
        Self { reading, named, key_options }
    }

    /// The table that was named, or else the first that was read.
    pub fn table(&self) -> Option<&TablePreview> {
        let tables = &self.reading.tables;
        let first = || tables.iter().position(|table| table.is_read).unwrap_or(0);
        tables.get(self.named.unwrap_or_else(first))
    }

    /// How to settle what is unsure.
    fn advice(&self) -> Option<String> {
        let mut ways: Vec<String> = self.key_options.iter().map(|key| key.advice()).collect();
        let tables = &self.reading.tables;
        if let Some(index) = tables.iter().position(|table| table.unsure.is_some()) {
            let which =
                if tables.len() > 1 { format!("--table {} ", index + 1) } else { String::new() };
            let roles = roles(&tables[index]);
            ways.push(format!("{which}--columns to say what each column holds (now {roles})"));
        }
        (!ways.is_empty()).then(|| format!("add {}", ways.join(", or ")))
    }

    /// Why nothing can be played, if that is so.
    pub fn fault(&self) -> Option<String> {
        let Reading { questions, open, skipped, .. } = &self.reading;
        (questions.is_empty() && open.is_empty()).then(|| match (self.advice(), skipped.first()) {
            (Some(advice), _) => format!("the file does not say which choices are right: {advice}"),
            (None, Some(first)) => {
                format!("no question can be played ({}: {})", first.at, first.reason)
            }
            (None, None) => "the file has no questions in it".to_owned(),
        })
    }
}

fn roles(table: &TablePreview) -> String {
    Vec::from_iter(table.roles.iter().map(|role| role.name())).join(",")
}

fn unused(table: &TablePreview) -> Vec<String> {
    table.unused.iter().map(|&column| table.column_name(column)).collect()
}

/// A question as `--json` prints it, with `null` for what the file does not give.
#[derive(Serialize)]
struct Listed<'a, A> {
    text: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    choices: &'a [String],
    answer: A,
    topic: Option<&'a str>,
    value: Option<u32>,
    difficulty: Option<u8>,
    explanation: Option<&'a str>,
}

impl<'a> From<&'a Question> for Listed<'a, usize> {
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

impl<'a> From<&'a OpenQuestion> for Listed<'a, &'a str> {
    fn from(question: &'a OpenQuestion) -> Self {
        Self {
            text: question.text(),
            choices: &[],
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
            questions: Vec<Listed<'a, usize>>,
            open: Vec<Listed<'a, &'a str>>,
            skipped: Vec<Value>,
            key_options: &'a [Key],
            unsure: Option<String>,
            drawn: bool,
            columns: Option<&'a [ColumnRole]>,
            tables: Vec<Value>,
        }
        let Reading { format, title, questions, open, skipped, unsure, pairs, tables, .. } =
            &self.reading;
        let skipped = skipped.iter().map(|item| {
            json!({"at": item.at.to_string(), "reason": item.reason.to_string(), "text": item.excerpt})
        });
        let tables = tables.iter().map(|table| {
            json!({"sheet": table.sheet, "read": table.is_read, "header": table.header,
                "columns": table.roles, "unused": unused(table)})
        });
        let json = Json {
            format: format.to_string(),
            title: title.as_deref(),
            questions: questions.iter().map(Listed::from).collect(),
            open: open.iter().map(Listed::from).collect(),
            skipped: skipped.collect(),
            key_options: &self.key_options,
            unsure: unsure.map(|doubt| doubt.to_string()),
            drawn: *pairs == Some(Pairs::Drawn),
            columns: self.table().map(|table| &table.roles[..]),
            tables: tables.collect(),
        };
        json.serialize(serializer)
    }
}

fn indented(text: &str) -> String {
    text.replace('\n', "\n       ")
}

impl<A> Listed<'_, A> {
    /// Writes the question, with the lines of its `answers`.
    fn write(&self, f: &mut fmt::Formatter<'_>, number: usize, answers: &str) -> fmt::Result {
        let value = self.value.map(|value| value.to_string());
        let place: Vec<&str> = self.topic.into_iter().chain(value.as_deref()).collect();
        let place =
            if place.is_empty() { String::new() } else { format!("[{}] ", place.join(", ")) };
        write!(f, "{number}. {place}{}\n{answers}", indented(self.text))?;
        if let Some(explanation) = self.explanation {
            writeln!(f, "    Why: {}", indented(explanation))?;
        }
        writeln!(f)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Reading { format, title, questions, open, skipped, unsure, pairs, tables, .. } =
            &self.reading;
        if let Some(title) = title {
            writeln!(f, "{title}\n")?;
        }
        for (number, question) in (1..).zip(questions) {
            let line = |(index, (letter, choice)): (usize, (char, &String))| {
                let mark = if index == question.answer() { '*' } else { ' ' };
                format!("  {mark} {letter}) {}\n", indented(choice))
            };
            let choices: String = ('A'..).zip(question.choices()).enumerate().map(line).collect();
            Listed::from(question).write(f, number, &choices)?;
        }
        for (number, question) in (questions.len() + 1..).zip(open) {
            let answer = format!("    Answer: {}\n", indented(question.answer()));
            Listed::from(question).write(f, number, &answer)?;
        }
        for item in skipped {
            let excerpt = if item.excerpt.is_empty() {
                String::new()
            } else {
                format!(" ({})", item.excerpt)
            };
            writeln!(f, "Skipped {}{excerpt}: {}", item.at, item.reason)?;
        }
        for (number, table) in (1..).zip(tables) {
            let name = match (tables.len(), table.sheet.as_str()) {
                (1, _) => "Columns".to_owned(),
                (_, "") => format!("Table {number}"),
                (_, sheet) => format!("Table {number} ({sheet})"),
            };
            if !table.is_read {
                writeln!(f, "{name}: passed over")?;
            } else if table.unused.len() < table.roles.len() {
                writeln!(f, "{name}: {}", roles(table))?;
                if !table.unused.is_empty() {
                    writeln!(f, "    Not used: {}", unused(table).join(", "))?;
                }
            }
        }
        let playable = questions.len() + open.len();
        writeln!(f, "Read as {format}: {playable} playable, {} skipped.", skipped.len())?;
        if *pairs == Some(Pairs::Drawn) {
            writeln!(
                f,
                "The wrong choices are drawn from the other answers; --pairs open leaves them out."
            )?;
        }
        match (unsure, self.advice()) {
            (Some(doubt), Some(advice)) => writeln!(f, "{doubt} To settle it, {advice}."),
            (Some(doubt), None) => writeln!(f, "{doubt}"),
            (None, _) => Ok(()),
        }
    }
}
