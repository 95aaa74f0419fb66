//! Quiz Board in a session: what the class, or a student, may see. An answer is in the class's scene
//! only once it has been revealed, and a stake in the final only once its team is judged.

use serde::{Deserialize, Serialize};

use super::{Action, Card, Contest, Drill, Phase, Play, Spot, Tile};
use crate::session::{Seat, Seated, Viewer};
use crate::{Game, Record};

/// A question as it is shown. Choices are counted in the order shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShownCard {
    /// Where it is asked.
    pub spot: Spot,
    /// As [`Card::topic`].
    pub topic: String,
    /// As [`Card::value`].
    pub value: u32,
    /// What is asked. It is empty until any stakes are in.
    pub text: String,
    /// The choices. An open question has none.
    pub choices: Vec<String>,
    /// The right answer, once it is revealed.
    pub answer: Option<String>,
    /// Its place among the choices, if there are any.
    pub key: Option<usize>,
    /// The places of the choices that the right one speaks of, once it is revealed.
    pub referents: Vec<usize>,
    /// Why that is right, once it is revealed and if the author says.
    pub explanation: Option<String>,
}

impl ShownCard {
    /// A question with its answer.
    pub fn revealed(card: Card) -> Self {
        let (item, order) = (card.item(), card.order());
        let referents = item.referents();
        Self {
            answer: Some(item.right_answer().to_owned()),
            key: card.key(),
            referents: (0..order.len()).filter(|&at| referents.contains(&order[at])).collect(),
            explanation: item.explanation().map(str::to_owned),
            ..Self::asked(card)
        }
    }

    fn asked(card: Card) -> Self {
        let choices = card.choices().map(str::to_owned).collect();
        Self { text: card.item().text().to_owned(), choices, ..Self::announced(card) }
    }

    fn announced(card: Card) -> Self {
        Self {
            spot: card.spot(),
            topic: card.topic().to_owned(),
            value: card.value(),
            text: String::new(),
            choices: Vec::new(),
            answer: None,
            key: None,
            referents: Vec::new(),
            explanation: None,
        }
    }

    /// The text of the choice at a place.
    pub fn choice(&self, place: usize) -> Option<&str> {
        self.choices.get(place).map(String::as_str)
    }
}

/// A game between teams, as a seat sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The name of the first board, by which the game is known.
    pub title: String,
    /// The name of this round's board.
    pub board: String,
    /// The headings of its columns.
    pub topics: Vec<String>,
    /// What its rows are worth.
    pub values: Vec<u32>,
    /// Its tiles that are not gaps, column by column.
    pub tiles: Vec<Tile>,
    /// The number of the round that is on the board, from 0.
    pub round: usize,
    /// How many questions all rounds and the final have.
    pub questions: usize,
    /// Whether [`Action::SkipBoard`] is allowed.
    pub can_skip_board: bool,
    /// Whether the game is played under Show rules.
    pub is_show: bool,
    /// The teams' names.
    pub teams: Vec<String>,
    /// Their points.
    pub scores: Vec<i64>,
    /// Where the turn stands.
    pub phase: Phase,
    /// Whether this phase's countdown has ended.
    pub is_time_up: bool,
    /// The team that picks now, or that picked the question on show.
    pub picker: usize,
    /// As [`Contest::team`].
    pub team: Option<usize>,
    /// The teams that may yet stake or buzz on this question, or that wait to be judged.
    pub waiting: Vec<usize>,
    /// The most that each team can stake.
    pub highest_stakes: Vec<u32>,
    /// What [`Self::team`] has staked, while it answers a double or is judged.
    pub stake: Option<u32>,
    /// The question on show, and the tries so far.
    pub asked: Option<(ShownCard, Play)>,
    /// Whether it goes to the first team to buzz.
    pub is_race: bool,
    /// For the host alone: the question on show with its answer, while that is hidden from the class.
    pub peek: Option<ShownCard>,
    /// The questions settled so far: the missed ones first, and otherwise in the order of play.
    pub report: Vec<(ShownCard, Play)>,
    /// The winners, once the game is over.
    pub winners: Vec<usize>,
}

impl Scene {
    /// The question on a tile of this round and what became of it, if it has been played.
    pub fn played(&self, tile: Tile) -> Option<&(ShownCard, Play)> {
        self.report.iter().find(|(card, _)| card.spot == Spot::Tile(self.round, tile))
    }
}

impl Seated for Contest {
    type Scene = Scene;

    fn to_move(&self) -> Option<usize> {
        self.team().filter(|_| !matches!(self.phase(), Phase::Judging | Phase::Revealed))
    }

    fn scene(record: &Record<Self>, viewer: Viewer) -> Scene {
        let (game, setup) = (record.state(), record.setup());
        let (board, phase) = (game.board().board(), game.phase());
        let shown = |card| match phase {
            Phase::Staking => ShownCard::announced(card),
            Phase::Judging | Phase::Revealed => ShownCard::revealed(card),
            _ => ShownCard::asked(card),
        };
        let reported =
            |play: &Play| Some((ShownCard::revealed(setup.card(play.spot)?), play.clone()));
        let mut report: Vec<_> = game.plays().iter().filter_map(reported).collect();
        report.sort_by_key(|(_, play)| !play.was_missed());
        let tiles: usize = setup.rounds().map(|round| round.board().question_count()).sum();
        let may_peek =
            viewer.is_host() && !matches!(phase, Phase::Staking | Phase::Judging | Phase::Revealed);
        Scene {
            title: setup.board.board().title().to_owned(),
            board: board.title().to_owned(),
            can_skip_board: game.can_skip_board(),
            topics: board.topics().iter().map(|topic| topic.name().to_owned()).collect(),
            values: game.values().collect(),
            tiles: game.board().tiles().collect(),
            round: game.round(),
            questions: tiles + usize::from(setup.card(Spot::Final).is_some()),
            is_show: setup.show.is_some(),
            teams: setup.teams.clone(),
            scores: game.scores().to_vec(),
            phase,
            is_time_up: game.is_time_up(),
            picker: game.picker(),
            team: game.team(),
            waiting: game.waiting().to_vec(),
            highest_stakes: (0..setup.teams.len()).map(|team| game.highest_stake(team)).collect(),
            stake: game.team().and_then(|team| game.stake(team)),
            asked: game.card().map(shown).zip(game.play().cloned()),
            is_race: game.is_race(),
            peek: game.card().filter(|_| may_peek).map(ShownCard::revealed),
            report,
            winners: game.outcome().map(|outcome| outcome.winners).unwrap_or_default(),
        }
    }

    fn actor(&self, action: &Action) -> Seat {
        match *action {
            Action::Pick(_) | Action::Answer(_) | Action::Pass | Action::Discard => {
                self.to_move().map_or(Seat::Host, Seat::Player)
            }
            Action::Buzz(team) | Action::Stake { team, .. } => Seat::Player(team),
            Action::TimeUp
            | Action::Continue
            | Action::Correct { .. }
            | Action::End
            | Action::SkipBoard
            | Action::Reveal
            | Action::Judge(_)
            | Action::OpenBuzzers
            | Action::Call(_) => Seat::Host,
        }
    }
}

/// A study, as the student sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DrillScene {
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
    /// At the end, every question with an entry for each miss: the wrong choice, unless it is open.
    /// The most often missed come first.
    pub report: Vec<(ShownCard, Vec<Option<String>>)>,
}

impl Seated for Drill {
    type Scene = DrillScene;

    fn to_move(&self) -> Option<usize> {
        self.tile().map(|_| 0)
    }

    fn scene(record: &Record<Self>, viewer: Viewer) -> DrillScene {
        let (drill, board) = (record.state(), record.setup().board());
        let reported = |tile: Tile| {
            let card = drill.card_on(tile)?;
            let given = |index: usize| card.item().choices()[index].clone();
            let wrong = drill.misses(tile).map(|miss| miss.given.map(given));
            Some((ShownCard::revealed(card), wrong.collect()))
        };
        let report = if viewer.sees_everything() { drill.report() } else { Vec::new() };
        let shown = if drill.is_revealed() { ShownCard::revealed } else { ShownCard::asked };
        DrillScene {
            title: board.title().to_owned(),
            questions: board.question_count(),
            learnt: drill.learnt(),
            card: drill.card().map(shown),
            was_missed: drill.tile().is_some_and(|tile| drill.misses(tile).count() > 0),
            is_right: drill.answered().map(|recall| recall.is_right),
            report: report.into_iter().filter_map(reported).collect(),
        }
    }
}
