//! What the app knows about a game or a study beyond its actions.

use std::ops::Not;

use chrono::{DateTime, FixedOffset};
use games::Record;
use games::contest::{Contest, Drill};
use parlor_jobs::document::Migration;
use serde::{Deserialize, Serialize};

use super::{BoardId, Countdown};
use crate::storage::Notes;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameNotes {
    /// Where the board came from, for "Play again".
    pub(crate) source: BoardId,
    /// The same for a second round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) second_source: Option<BoardId>,
    /// Who plays it, such as "Period 2". It may be empty.
    #[serde(default)]
    pub(crate) class: String,
    /// A game of version 1 has no date.
    pub(crate) started: Option<DateTime<FixedOffset>>,
    pub(crate) countdown: Option<Countdown>,
    /// The countdown was running when this was saved.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_counting: bool,
    /// A first tap on a choice only selects it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) confirms: bool,
}

impl GameNotes {
    /// The day on which the game began, for a spreadsheet.
    pub(crate) fn date(&self) -> String {
        self.started.map(|started| started.date_naive().to_string()).unwrap_or_default()
    }
}

impl Notes for GameNotes {
    type Game = Contest;
    const FILE: &'static str = "quiz/game.json";
    /// Version 2 may hold open questions, pictures and Show rules.
    const MIGRATIONS: &[Migration] = &[Some];

    fn fit(&self, _: &Record<Contest>) -> bool {
        self.countdown.is_none_or(|countdown| countdown.is_valid())
    }

    fn forget_clocks(&mut self) {
        self.is_counting = false;
        self.countdown = self.countdown.map(|countdown| Countdown::new(countdown.seconds()));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StudyNotes {
    /// Where the board came from, for "Study again".
    pub(crate) source: BoardId,
}

impl Notes for StudyNotes {
    type Game = Drill;
    const FILE: &'static str = "quiz/study.json";
    /// Version 2 may hold open questions and pictures.
    const MIGRATIONS: &[Migration] = &[Some];
}
