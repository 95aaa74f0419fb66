//! What every command prints: its report, its progress, or why it failed.

use std::error::Error;
use std::fmt::{self, Display};
use std::io::{self, Write};

use indicatif::ProgressBar;
use serde::Serialize;

/// Where reports go, and in which form.
pub struct Output {
    json: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json }
    }

    /// Prints `report` as one JSON object, or through `Display` for people.
    pub fn print(&self, report: &(impl Serialize + Display)) -> Result<(), Failure> {
        let text = if self.json { serde_json::to_string(report)? } else { report.to_string() };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }

    /// A bar of `steps` steps on standard error. It draws nothing unless that is a terminal.
    pub fn progress(&self, steps: u64) -> ProgressBar {
        ProgressBar::new(steps).with_finish(indicatif::ProgressFinish::AndClear)
    }
}

/// Bad input: shown as one line, with exit status 1. Any error converts into it.
#[derive(Debug)]
pub struct Failure(Box<dyn Error + Send + Sync>);

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string().into())
    }

    /// Whether the reader went away, as `head` does. That is no fault.
    pub fn is_closed_pipe(&self) -> bool {
        self.0.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl<E: Error + Send + Sync + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_string().replace(char::is_control, " "))
    }
}
