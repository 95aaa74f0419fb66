//! What a table agrees on before it plays, and which agreements make a game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Somebody who plays. The rules treat all players alike; this is how the table knows them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// What they are called.
    pub name: String,
    /// The number of the emblem and colour that mark their purse.
    pub emblem: u8,
    /// Whether the computer spins for them.
    pub computer: bool,
}

impl Player {
    /// A person.
    pub fn new(name: impl Into<String>, emblem: u8) -> Self {
        Self { name: name.into(), emblem, computer: false }
    }
}

/// How the game is to end, unless the table stops it earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// When the time is up, the round is finished and most tokens wins.
    TimeLimit {
        /// The time to play.
        minutes: u32,
    },
    /// The stake rises so that one player is left after about this long.
    RisingStakes {
        /// The time to aim for.
        minutes: u32,
    },
    /// Play goes on until one player holds everything.
    LastToken,
}

impl Ending {
    /// The time that the table chose, if it chose one.
    pub fn minutes(self) -> Option<u32> {
        match self {
            Self::TimeLimit { minutes } | Self::RisingStakes { minutes } => Some(minutes),
            Self::LastToken => None,
        }
    }
}

/// When a player is out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Elimination {
    /// On having to pay with an empty purse.
    #[default]
    CannotPay,
    /// As soon as the purse is empty.
    AtZero,
    /// Never: an empty purse pays nothing. Needs a time limit.
    Never,
}

/// The ways in which families differ. The default is the classic game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HouseRules {
    /// Pe takes Shin's place on the top. It has the same effect.
    pub israeli: bool,
    /// Hey takes the smaller half of an odd pot.
    pub hey_rounds_down: bool,
    /// How many stakes Shin costs, within [`HouseRules::SHIN_COSTS`].
    pub shin_cost: u32,
    /// Everyone antes when one token is left in the pot, too.
    pub ante_at_one: bool,
    /// When a player is out.
    pub elimination: Elimination,
}

impl HouseRules {
    /// What Shin may cost.
    pub const SHIN_COSTS: RangeInclusive<u32> = 1..=3;
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            israeli: false,
            hey_rounds_down: false,
            shin_cost: 1,
            ante_at_one: false,
            elimination: Elimination::default(),
        }
    }
}

/// Everything that is settled before the first spin.
///
/// ```
/// use games::dreidel::{Ending, Player, Setup, SetupError};
///
/// let players = vec![Player::new("Ana", 0), Player::new("Ben", 1)];
/// let mut setup = Setup::new(players, 10, Ending::TimeLimit { minutes: 15 });
/// assert_eq!(setup.check(), Ok(()));
/// setup.house_rules.shin_cost = 4;
/// assert_eq!(setup.check(), Err(SetupError::ShinCost(4)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The players, in seat order.
    pub players: Vec<Player>,
    /// What each player starts with, before the first ante.
    pub tokens: u32,
    /// How the game ends.
    pub ending: Ending,
    /// The table's own rules.
    pub house_rules: HouseRules,
}

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Outside [`Setup::PLAYERS`].
    #[error("dreidel takes 2 to 12 players, not {0}")]
    Players(usize),
    /// Outside [`Setup::TOKENS`].
    #[error("a player starts with 1 to 99 tokens, not {0}")]
    Tokens(u32),
    /// Outside [`Setup::MINUTES`].
    #[error("a game is set to last 1 to 180 minutes, not {0}")]
    Minutes(u32),
    /// Outside [`HouseRules::SHIN_COSTS`].
    #[error("Shin costs 1 to 3 tokens, not {0}")]
    ShinCost(u32),
    /// Nobody is ever out and there is no time limit.
    #[error("a game in which nobody is out needs a time limit")]
    Endless,
    /// Players are out at zero and start with one token.
    #[error("with one token each and out at zero, the first ante would put everyone out")]
    OutAtOnce,
}

impl Setup {
    /// How many can sit at the table.
    pub const PLAYERS: RangeInclusive<usize> = 2..=12;
    /// How many tokens a player can start with.
    pub const TOKENS: RangeInclusive<u32> = 1..=99;
    /// How long a game can be set to last.
    pub const MINUTES: RangeInclusive<u32> = 1..=180;

    /// A game without house rules.
    pub fn new(players: Vec<Player>, tokens: u32, ending: Ending) -> Self {
        Self { players, tokens, ending, house_rules: HouseRules::default() }
    }

    /// Says whether this can be played.
    pub fn check(&self) -> Result<(), SetupError> {
        let HouseRules { shin_cost, elimination, .. } = self.house_rules;
        let has_limit = matches!(self.ending, Ending::TimeLimit { .. });
        if !Self::PLAYERS.contains(&self.players.len()) {
            Err(SetupError::Players(self.players.len()))
        } else if !Self::TOKENS.contains(&self.tokens) {
            Err(SetupError::Tokens(self.tokens))
        } else if let Some(minutes) = self.ending.minutes().filter(|m| !Self::MINUTES.contains(m)) {
            Err(SetupError::Minutes(minutes))
        } else if !HouseRules::SHIN_COSTS.contains(&shin_cost) {
            Err(SetupError::ShinCost(shin_cost))
        } else if elimination == Elimination::Never && !has_limit {
            Err(SetupError::Endless)
        } else if elimination == Elimination::AtZero && self.tokens == 1 {
            Err(SetupError::OutAtOnce)
        } else {
            Ok(())
        }
    }
}
