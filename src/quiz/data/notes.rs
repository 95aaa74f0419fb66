//! What the app knows about a game or a study beyond its actions.

use std::ops::Not;

use games::Record;
use games::quiz::{Quiz, Study};
use serde::{Deserialize, Serialize};

use super::{BoardId, Countdown};
use crate::storage::Notes;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct GameNotes {
    /// Where the board came from, for "Play again".
    pub(crate) source: BoardId,
    pub(crate) countdown: Option<Countdown>,
    /// The countdown was running when this was saved.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_counting: bool,
    /// A first tap on a choice only selects it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) confirms: bool,
}

impl Notes for GameNotes {
    type Game = Quiz;
    const FILE: &'static str = "quiz/game.json";

    fn fit(&self, _: &Record<Quiz>) -> bool {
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
    type Game = Study;
    const FILE: &'static str = "quiz/study.json";
}
