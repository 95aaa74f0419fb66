//! Every finished game, in brief. The seasons and their tallies are worked out from this.

use chrono::NaiveDateTime;
use games::dreidel::{Event, Letter, Table};
use games::{Game, Record};
use serde::{Deserialize, Serialize};

use super::names;
use crate::shell::tidy_name;
use crate::storage::{Document, Stored};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle {
    pub(super) games: Vec<Played>,
}

impl Document for Chronicle {}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) id: u32,
    /// By the local clock.
    pub(super) ended: NaiveDateTime,
    /// Of the people, not the computers.
    pub(super) scores: Vec<Score>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Score {
    pub(super) name: String,
    pub(super) emblem: u8,
    pub(super) won: bool,
    pub(super) gimels: u32,
    /// The most tokens taken at once.
    pub(super) pot: u32,
}

impl Chronicle {
    pub const FILE: &str = "dreidel/chronicle.json";

    /// Brings the stored chronicle into line with a game, which may have ended or been taken back from
    /// its end. Doing so twice changes nothing.
    pub fn follow(stored: &Stored<Self>, id: u32, record: &Record<Table>, now: NaiveDateTime) {
        let scores = scores(record);
        if stored.get().games.iter().find(|game| game.id == id).map(|game| &game.scores)
            != scores.as_ref()
        {
            stored.change(move |Self { games }| {
                games.retain(|game| game.id != id);
                games.extend(scores.clone().map(|scores| Played { id, ended: now, scores }));
            });
        }
    }
}

/// A game counts once it is over, if a person was in it and anybody has had a turn.
fn scores(record: &Record<Table>) -> Option<Vec<Score>> {
    let table = record.state();
    let outcome = table.outcome().filter(|_| table.spins() > 0)?;
    let events: Vec<Event> = record.history().flat_map(|(events, _)| events).collect();
    let people =
        table.seats().iter().map(|seat| seat.player()).enumerate().filter(|(_, p)| !p.computer);
    let scores = Vec::from_iter(people.map(|(own, player)| {
        let gimel = Event::Spun { seat: own, letter: Letter::Gimel };
        let takings = events.iter().filter_map(|event| match *event {
            Event::Took { seat, tokens } if seat == own => Some(tokens),
            _ => None,
        });
        Score {
            name: tidy_name(&player.name, names::LONGEST),
            emblem: player.emblem,
            won: outcome.winners().any(|winner| winner == own),
            gimels: events.iter().map(|event| u32::from(*event == gimel)).sum(),
            pot: takings.max().unwrap_or(0),
        }
    }));
    (!scores.is_empty()).then_some(scores)
}
