//! What the family chose at the set-up, kept from one evening to the next.

use games::dreidel::{Elimination, Ending, HouseRules, Player, Setup};
use serde::{Deserialize, Serialize};

use super::names;
use crate::storage::Document;

/// How many people who are not at the table are remembered.
const FRIENDS: usize = 12;
const CHILDREN_S_MINUTES: u32 = 5;

/// A set-up in the making. An empty name stands for the name of the player's emblem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub players: Vec<Player>,
    /// People who have played before, the latest first.
    pub friends: Vec<Player>,
    pub tokens: u32,
    pub ending: Ending,
    pub house_rules: HouseRules,
    pub real_top: bool,
    /// The number of the night whose top is spun on screen, or 0 for the wooden one.
    pub look: u8,
}

impl Document for Choices {}

impl Default for Choices {
    fn default() -> Self {
        Self {
            players: vec![Player::new("", 0), Player::new("", 1)],
            friends: Vec::new(),
            tokens: 10,
            ending: Ending::TimeLimit { minutes: Self::USUAL_MINUTES },
            house_rules: HouseRules::default(),
            real_top: false,
            look: 0,
        }
    }
}

impl Choices {
    pub const FILE: &str = "dreidel/choices.json";
    pub const USUAL_MINUTES: u32 = 10;

    /// The game that these choices describe.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.players.clone(), self.tokens, self.ending);
        setup.house_rules = self.house_rules;
        setup
    }

    /// Nobody is out, and the game is short.
    pub fn suit_children(&self) -> bool {
        self.house_rules.elimination == Elimination::Never
            && self.ending.minutes() <= Some(CHILDREN_S_MINUTES)
    }

    pub fn set_for_children(&mut self, on: bool) {
        let (elimination, minutes) = if on {
            (Elimination::Never, CHILDREN_S_MINUTES)
        } else {
            (Elimination::default(), Self::USUAL_MINUTES)
        };
        (self.house_rules.elimination, self.ending) = (elimination, Ending::TimeLimit { minutes });
    }

    /// Makes the choices playable, with every player unlike the others.
    pub fn repair(&mut self) {
        self.players.truncate(*Setup::PLAYERS.end());
        if self.players.is_empty() {
            self.players = Self::default().players;
        }
        for seat in 0..self.players.len() {
            self.players[seat] = fitted(&self.players[seat], &self.players[..seat]);
        }
        self.friends.truncate(FRIENDS);

        let rules = &mut self.house_rules;
        if rules.elimination == Elimination::Never
            && !matches!(self.ending, Ending::TimeLimit { .. })
        {
            rules.elimination = Elimination::default();
        }
        let fewest = if rules.elimination == Elimination::AtZero { 2 } else { 1 };
        self.tokens = self.tokens.clamp(fewest, *Setup::TOKENS.end());
        let mut setup = self.setup();
        // One player is enough where the others are guests.
        setup.players = Self::default().players;
        if setup.check().is_err() {
            let Self { ending, house_rules, .. } = Self::default();
            (self.ending, self.house_rules) = (ending, house_rules);
        }
    }

    /// Takes over what has changed from `before` to `after`, and leaves the rest as another window
    /// may have set it.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        fn take<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                own.clone_from(after);
            }
        }
        take(&mut self.players, &before.players, &after.players);
        take(&mut self.friends, &before.friends, &after.friends);
        take(&mut self.tokens, &before.tokens, &after.tokens);
        take(&mut self.ending, &before.ending, &after.ending);
        take(&mut self.house_rules, &before.house_rules, &after.house_rules);
        take(&mut self.real_top, &before.real_top, &after.real_top);
    }

    /// Remembers `player`, if they have a name of their own.
    pub fn befriend(&mut self, player: &Player) {
        if !player.name.is_empty() {
            self.friends.retain(|friend| !names::are_alike(&friend.name, &player.name));
            self.friends.insert(0, player.clone());
            self.friends.truncate(FRIENDS);
        }
    }

    /// The remembered people who are not among `seated`.
    pub fn friends_besides(&self, seated: &[Player]) -> Vec<Player> {
        let is_seated =
            |friend: &Player| seated.iter().any(|p| names::are_alike(&p.name, &friend.name));
        self.friends.iter().filter(|friend| !is_seated(friend)).cloned().collect()
    }
}

/// `player` with a tidy name and an emblem, both unlike those of `others`.
pub(crate) fn fitted(player: &Player, others: &[Player]) -> Player {
    let mut player = player.clone();
    player.name = names::tidy(&player.name, others);
    player.emblem = names::free_emblem(player.emblem, others);
    player
}
