//! Quiz Board in a session: what the class, or a student, may see. An answer is in a scene only once
//! it has been revealed.

use serde::{Deserialize, Serialize};

use super::{Action, Card, Phase, Play, Quiz, Study, Tile};
use crate::session::{Seat, Seated, Viewer};
use crate::{Game, Record};

/// A question as it is shown. Choices are counted in the order shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShownCard {
    /// Where it is on the board.
    pub tile: Tile,
    /// The heading of its column.
    pub topic: String,
    /// What its row is worth.
    pub value: u32,
    /// What is asked.
    pub text: String,
    /// The choices.
    pub choices: Vec<String>,
    /// The place of the right choice, once it is revealed.
    pub answer: Option<usize>,
    /// The places of the choices that the right one speaks of, once it is revealed.
    pub referents: Vec<usize>,
    /// Why that is right, once it is revealed and if the author says.
    pub explanation: Option<String>,
}

impl ShownCard {
    fn new(card: Card, revealed: bool) -> Self {
        Self {
            tile: card.tile(),
            topic: card.topic().to_owned(),
            value: card.value(),
            text: card.question().text().to_owned(),
            choices: card.choices().map(str::to_owned).collect(),
            answer: revealed.then(|| card.answer()),
            referents: if revealed { card.referents() } else { Vec::new() },
            explanation: card.question().explanation().filter(|_| revealed).map(str::to_owned),
        }
    }

    /// The text of the choice at a place.
    pub fn choice(&self, place: usize) -> Option<&str> {
        self.choices.get(place).map(String::as_str)
    }

    /// The text of the right choice, once it is revealed.
    pub fn right_choice(&self) -> Option<&str> {
        self.choice(self.answer?)
    }
}

/// A game between teams, as every seat sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The board's name.
    pub title: String,
    /// The headings of its columns.
    pub topics: Vec<String>,
    /// What its rows are worth.
    pub values: Vec<u32>,
    /// The tiles that are not gaps, column by column.
    pub tiles: Vec<Tile>,
    /// The teams' names.
    pub teams: Vec<String>,
    /// Their points.
    pub scores: Vec<i64>,
    /// Where the turn stands.
    pub phase: Phase,
    /// As [`Quiz::picker`].
    pub picker: usize,
    /// As [`Quiz::team`].
    pub team: usize,
    /// The question on show.
    pub card: Option<ShownCard>,
    /// The questions settled so far, in the order of [`Quiz::report`].
    pub report: Vec<(ShownCard, Play)>,
    /// The teams with the most points, once the game is over.
    pub winners: Vec<usize>,
}

impl Scene {
    /// A tile's question and what became of it, if it has been played.
    pub fn played(&self, tile: Tile) -> Option<&(ShownCard, Play)> {
        self.report.iter().find(|(card, _)| card.tile == tile)
    }
}

impl Seated for Quiz {
    type Scene = Scene;

    fn to_move(&self) -> Option<usize> {
        (!matches!(self.phase(), Phase::Revealed(_) | Phase::Over)).then(|| self.team())
    }

    fn scene(record: &Record<Self>, _: Viewer) -> Scene {
        let quiz = record.state();
        let (board, phase) = (quiz.board().board(), quiz.phase());
        let report = quiz.report().into_iter();
        Scene {
            title: board.title().to_owned(),
            topics: board.topics().iter().map(|topic| topic.name().to_owned()).collect(),
            values: board.values().to_vec(),
            tiles: quiz.board().cards().map(Card::tile).collect(),
            teams: record.setup().teams.clone(),
            scores: quiz.scores().to_vec(),
            phase,
            picker: quiz.picker(),
            team: quiz.team(),
            card: quiz.card().map(|card| ShownCard::new(card, matches!(phase, Phase::Revealed(_)))),
            report: report.map(|(card, play)| (ShownCard::new(card, true), play)).collect(),
            winners: quiz.outcome().map(|outcome| outcome.winners).unwrap_or_default(),
        }
    }

    fn actor(&self, action: &Action) -> Seat {
        match action {
            Action::Pick(_) | Action::Answer(_) | Action::Pass | Action::Discard => {
                Seat::Player(self.team())
            }
            Action::TimeUp | Action::Continue | Action::Correct { .. } | Action::End => Seat::Host,
        }
    }
}

/// A study, as the student sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyScene {
    /// The board's name.
    pub title: String,
    /// How many questions it has.
    pub questions: usize,
    /// How many have been answered rightly.
    pub learnt: usize,
    /// The question on show; `None` at the end.
    pub card: Option<ShownCard>,
    /// Whether that question has been missed.
    pub was_missed: bool,
    /// Whether the answer just given to it is right.
    pub is_right: Option<bool>,
    /// At the end, every question with the wrong answers that it got, the most often missed first.
    pub report: Vec<(ShownCard, Vec<String>)>,
}

impl Seated for Study {
    type Scene = StudyScene;

    fn to_move(&self) -> Option<usize> {
        self.card().map(|_| 0)
    }

    fn scene(record: &Record<Self>, viewer: Viewer) -> StudyScene {
        let study = record.state();
        let (board, card, revealed) = (study.board().board(), study.card(), study.revealed());
        let reported = |card: Card| {
            let choices = card.question().choices();
            let wrong = study.misses(card.tile()).map(|miss| choices[miss.given].clone());
            (ShownCard::new(card, true), wrong.collect())
        };
        let report = if viewer.sees_everything() { study.report() } else { Vec::new() };
        StudyScene {
            title: board.title().to_owned(),
            questions: board.question_count(),
            learnt: study.learnt(),
            card: card.map(|card| ShownCard::new(card, revealed.is_some())),
            was_missed: card.is_some_and(|card| study.misses(card.tile()).next().is_some()),
            is_right: revealed.map(|attempt| attempt.right),
            report: report.into_iter().map(reported).collect(),
        }
    }
}
