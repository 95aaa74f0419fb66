//! The teams and the countdown, which are remembered from one game to the next.

use games::quiz::Quiz;
use serde::{Deserialize, Serialize};

use super::Countdown;
use crate::storage::Document;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Choices {
    pub(crate) teams: usize,
    /// Also those of teams that sit this game out. An empty one stands for the team's colour.
    pub(crate) names: [String; *Quiz::TEAMS.end()],
    pub(crate) timed: bool,
    pub(crate) seconds: u16,
}

impl Choices {
    pub(crate) const FILE: &str = "quiz/setup.json";

    pub(crate) fn names(&self) -> &[String] {
        &self.names[..self.teams.clamp(*Quiz::TEAMS.start(), *Quiz::TEAMS.end())]
    }

    pub(crate) fn seconds(&self) -> u16 {
        self.seconds.clamp(*Countdown::SECONDS.start(), *Countdown::SECONDS.end())
    }
}

impl Default for Choices {
    fn default() -> Self {
        Self { teams: 2, names: Default::default(), timed: true, seconds: 30 }
    }
}

impl Document for Choices {}
