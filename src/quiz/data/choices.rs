//! The teams, the countdown and the house rules, which are remembered from one game to the next.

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
    #[serde(default)]
    pub(crate) house_rules: HouseRules,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HouseRules {
    pub(crate) confirms: bool,
    pub(crate) stops_at_zero: bool,
    pub(crate) keeps_order: bool,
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
        Self {
            teams: 2,
            names: Default::default(),
            timed: true,
            seconds: 30,
            house_rules: HouseRules::default(),
        }
    }
}

impl Document for Choices {}
