//! What became of one question in a game of teams.

use serde::{Deserialize, Serialize};

use super::Spot;

/// A question, and what the teams made of it. Teams and choices are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Play {
    /// The question.
    pub spot: Spot,
    /// The team whose pick it was.
    pub picker: usize,
    /// Whether it is a double.
    pub is_double: bool,
    /// Whether the picker passed it.
    pub was_passed: bool,
    /// The answers in order. There is none if nobody buzzed.
    pub tries: Vec<Try>,
}

/// One team's answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Try {
    /// Who gave it.
    pub team: usize,
    /// The place of the choice, if one was given.
    pub choice: Option<usize>,
    /// How it ended.
    pub verdict: Verdict,
    /// What the team gained, or lost if negative.
    pub points: i64,
}

/// How a question ended, whether or not it was passed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The right answer was given.
    Right,
    /// A wrong answer was given.
    Wrong,
    /// It was passed, and the next team did not want it either.
    Discarded,
}

impl Play {
    /// The try that speaks for the question: the first right one, or else the last.
    pub fn deciding(&self) -> Option<Try> {
        let right = self.tries.iter().find(|attempt| attempt.verdict == Verdict::Right);
        right.or(self.tries.last()).copied()
    }

    /// How the question ended. One that nobody tried counts as discarded.
    pub fn verdict(&self) -> Verdict {
        self.deciding().map_or(Verdict::Discarded, |attempt| attempt.verdict)
    }

    /// Whether it is worth going over: a team was wrong, or none was right.
    pub fn was_missed(&self) -> bool {
        self.tries.is_empty() || self.tries.iter().any(|attempt| attempt.verdict != Verdict::Right)
    }
}
