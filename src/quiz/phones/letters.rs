//! What goes between the moderator's Parlor and the phones and screens. docs/protocol.md describes it.

use games::contest::{Phase, Scene, ShownCard, Spot};
use questions::PictureId;
use serde::{Deserialize, Serialize};

use super::class::{Class, LONGEST_ANSWER, can_pass, is_struck};
use super::text::{Outlines, Text};
use crate::quiz::data::{Ballot, NameRefusal, Pupil, Register};
use crate::quiz::screen::{Board, Piece};
use crate::quiz::words::{LONGEST_TEAM_NAME, label};
use crate::shell::{LONGEST_LINE, shortened};

/// What a phone or a screen asks.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    /// Without a team, the smallest will do.
    Enter {
        name: String,
        team: Option<usize>,
    },
    Play {
        turn: u64,
        deed: Deed,
    },
    /// To be a screen for the class.
    Watch,
    /// From a screen: a piece of a picture that it is shown.
    Picture {
        id: PictureId,
        from: usize,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Answer(Ballot),
    Stake(u32),
    /// So many milliseconds after the phone showed the buzzers open.
    Buzz(u32),
}

/// What is the same for all who have not said who they are, for all pupils, or for all screens.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum All {
    Door {
        teams: Vec<String>,
        longest_name: usize,
    },
    #[serde(skip_deserializing)]
    Game(Box<Game>),
    Board(Box<Board>),
}

/// What only one of them is told.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Own {
    Stranger { refusal: Option<NameRefusal> },
    Pupil { name: String, team: usize, ballot: Option<Ballot>, has_staked: bool, has_buzzed: bool },
    Screen { piece: Option<Piece> },
}

/// What a phone is asked for.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Picking,
    Staking,
    Reading,
    Buzzing,
    Answering,
    Revealed,
    Over,
}

#[derive(Serialize)]
pub(crate) struct Game {
    turn: u64,
    stage: Stage,
    teams: Vec<Team>,
    team: Option<usize>,
    question: Option<Question>,
    can_pass: bool,
    is_time_up: bool,
    winners: Vec<usize>,
    longest_answer: usize,
}

#[derive(Serialize)]
struct Team {
    name: String,
    score: i64,
    highest_stake: u32,
    is_awaited: bool,
}

#[derive(Serialize)]
struct Question {
    topic: String,
    value: u32,
    is_final: bool,
    text: Text,
    choices: Vec<Choice>,
    answer: Option<Text>,
    key: Option<usize>,
}

#[derive(Serialize)]
struct Choice {
    label: char,
    text: Text,
    is_struck: bool,
}

impl Stage {
    pub(super) fn of(phase: Phase) -> Self {
        match phase {
            Phase::Picking => Self::Picking,
            Phase::Staking => Self::Staking,
            Phase::Reading => Self::Reading,
            Phase::Buzzing => Self::Buzzing,
            Phase::Thinking | Phase::Passed => Self::Answering,
            Phase::Judging | Phase::Revealed => Self::Revealed,
            _ => Self::Over,
        }
    }
}

/// A team without a name goes by its colour, in the phone's own language.
fn team_name(typed: &str) -> String {
    shortened(typed.trim(), LONGEST_TEAM_NAME).into()
}

impl All {
    pub(super) fn door(quiz: &Scene) -> Self {
        let teams = quiz.teams.iter().map(|typed| team_name(typed)).collect();
        Self::Door { teams, longest_name: Register::LONGEST_NAME }
    }

    /// `quiz` must be a spectator's.
    pub(super) fn game(quiz: &Scene, class: &Class, outlines: &Outlines) -> Self {
        let team = |team: usize| Team {
            name: team_name(&quiz.teams[team]),
            score: quiz.scores[team],
            highest_stake: quiz.highest_stakes[team],
            is_awaited: quiz.waiting.contains(&team),
        };
        Self::Game(Box::new(Game {
            turn: class.turn(),
            stage: Stage::of(quiz.phase),
            teams: (0..quiz.teams.len()).map(team).collect(),
            team: quiz.team,
            question: quiz.asked.as_ref().map(|(card, _)| question(quiz, card, outlines)),
            can_pass: can_pass(quiz),
            is_time_up: quiz.is_time_up,
            winners: quiz.winners.clone(),
            longest_answer: LONGEST_ANSWER,
        }))
    }
}

fn question(quiz: &Scene, card: &ShownCard, outlines: &Outlines) -> Question {
    let mut setter = outlines.setter();
    let text = setter.set(&card.text);
    let choice = |(place, text): (usize, &String)| Choice {
        label: label(card, place),
        text: setter.set(text),
        is_struck: is_struck(quiz, place),
    };
    let choices =
        card.choices.iter().enumerate().filter(|_| card.answer.is_none()).map(choice).collect();
    Question {
        topic: shortened(&card.topic, LONGEST_LINE).into(),
        value: card.value,
        is_final: card.spot == Spot::Final,
        text,
        choices,
        answer: card.answer.as_deref().map(|answer| setter.set(answer)),
        key: card.key,
    }
}

impl Own {
    /// `key` names the question on show. A stake is never sent back, not even to its own phone.
    pub(super) fn pupil(pupil: &Pupil, key: Option<&str>, class: &Class) -> Self {
        Self::Pupil {
            name: pupil.name.clone(),
            team: pupil.team,
            ballot: key.and_then(|key| pupil.ballot(key)).cloned(),
            has_staked: pupil.stake.is_some(),
            has_buzzed: class.has_buzzed(pupil.phone()),
        }
    }
}
