//! What can be done in a game between teams, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::Tile;

/// What the moderator and the teams can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Opens a tile for the team whose pick it is.
    Pick(Tile),
    /// The countdown ran out, or was ended. That changes nothing that can be done.
    TimeUp,
    /// Gives the choice at this place.
    Answer(usize),
    /// Offers the question to the next team.
    Pass,
    /// Declines a question that was passed, or gives up one for which nobody buzzes.
    Discard,
    /// Leaves the revealed answer.
    Continue,
    /// Changes a score by hand, at any time, even after the end.
    Correct {
        /// Whose score.
        team: usize,
        /// What is added to it.
        points: i32,
    },
    /// Ends the game with the scores as they are. A question that nobody has tried counts as not
    /// played.
    End,
    /// Shows the answer to an open question or the final, once it has been answered aloud.
    Reveal,
    /// Says whether the answer that was given aloud is right.
    Judge(bool),
    /// Lets the teams buzz.
    OpenBuzzers,
    /// This team's buzzer is pressed.
    Buzz(usize),
    /// The moderator saw this team's hand first, whether or not the buzzers are open.
    Call(usize),
    /// Stakes points on a double or the final.
    Stake {
        /// Who stakes.
        team: usize,
        /// What it gains or loses.
        points: u32,
    },
    /// Leaves the rest of the board unplayed, and goes on to what follows it.
    SkipBoard,
}

/// Why an action is not allowed, in a game or a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The action belongs to another phase.
    #[error("that cannot be done now")]
    NotNow,
    /// The tile is a gap, or off the board.
    #[error("there is no question on that tile")]
    NoQuestion,
    /// The tile has been played.
    #[error("that question has been played")]
    AlreadyPlayed,
    /// The question has no choice at that place, or it is struck out, or an order does not hold each
    /// choice once.
    #[error("the question has no such choice")]
    NoSuchChoice,
    /// There is no team of that number.
    #[error("there is no such team")]
    NoSuchTeam,
    /// The team has had its try or made its stake, or has no part in this question.
    #[error("that team is not waited for")]
    NotWaitedFor,
    /// The stake is above the team's in [`Scene::highest_stakes`](super::Scene::highest_stakes).
    #[error("the team cannot stake that much")]
    StakeTooHigh,
}
