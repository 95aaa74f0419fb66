//! The teams, the countdown and the house rules, which are remembered from one game to the next.

use games::contest::Contest;
use serde::{Deserialize, Serialize};

use super::Countdown;
use crate::storage::Document;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Choices {
    pub(crate) teams: usize,
    /// Also those of teams that sit this game out. An empty one stands for the team's colour.
    pub(crate) names: [String; *Contest::TEAMS.end()],
    pub(crate) timed: bool,
    pub(crate) seconds: u16,
    #[serde(default)]
    pub(crate) house_rules: HouseRules,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HouseRules {
    pub(crate) confirms: bool,
    pub(crate) stops_at_zero: bool,
    pub(crate) keeps_order: bool,
    pub(crate) breaks_ties: bool,
    pub(crate) is_show: bool,
    /// In each round, under Show rules.
    pub(crate) doubles: usize,
}

impl Default for HouseRules {
    fn default() -> Self {
        let (confirms, stops_at_zero, keeps_order, breaks_ties, is_show) = Default::default();
        Self { confirms, stops_at_zero, keeps_order, breaks_ties, is_show, doubles: 1 }
    }
}

impl Choices {
    pub(crate) const FILE: &str = "quiz/setup.json";

    pub(crate) fn names(&self) -> &[String] {
        &self.names[..self.teams.clamp(*Contest::TEAMS.start(), *Contest::TEAMS.end())]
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
