//! The pupils who take part in one game from their phones, and what each has answered.

use std::collections::BTreeMap;
use std::ops::Not;

use games::contest::{Spot, Tile};
use rand::Rng;
use rand::seq::SliceRandom;
use relay::{Code, DeviceId};
use serde::{Deserialize, Serialize};

use crate::shell::tidy_name;
use crate::storage::Document;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Register {
    /// The code under which its devices came in.
    room: Option<Code>,
    pub(crate) is_locked: bool,
    pub(crate) pupils: Vec<Pupil>,
    /// Those of the room's earlier games. Each is a pupil of this one as soon as their phone is here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    expected: Vec<Pupil>,
    /// The devices that have been let in to show the game to the class.
    pub(crate) screens: Vec<DeviceId>,
}

impl Document for Register {}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Pupil {
    pub(crate) name: String,
    pub(crate) team: usize,
    pub(crate) device: DeviceId,
    /// Another phone that has given this name while the first was away. It yields when that is back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) spare: Option<DeviceId>,
    /// Those phones were in an earlier room, so the next to give this name is the first again.
    #[serde(default, skip_serializing_if = "Not::not")]
    has_left: bool,
    /// What the pupil would have the team stake, while it is waited for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stake: Option<u32>,
    #[serde(default)]
    ballots: BTreeMap<String, Ballot>,
}

/// One pupil's answer to one question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ballot {
    Pass,
    /// To an open question.
    Words(String),
    /// The place of a choice, in the order shown.
    #[serde(untagged)]
    Choice(usize),
}

/// Why a name cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NameRefusal {
    NameEmpty,
    NameTaken,
    /// No more pupils can be.
    Full,
}

/// A question's name in the file: its round, column and row.
pub(crate) fn key(spot: Spot) -> String {
    match spot {
        Spot::Tile(round, Tile { column, row }) => format!("{round}.{column}.{row}"),
        Spot::Final => "final".to_owned(),
        _ => "tie-break".to_owned(),
    }
}

impl Pupil {
    /// The phone that speaks for the pupil now.
    pub(crate) fn phone(&self) -> DeviceId {
        self.spare.unwrap_or(self.device)
    }

    pub(crate) fn ballot(&self, key: &str) -> Option<&Ballot> {
        self.ballots.get(key)
    }

    pub(crate) fn cast(&mut self, spot: Spot, ballot: Ballot) {
        self.ballots.insert(key(spot), ballot);
    }

    pub(crate) fn has_answered(&self) -> bool {
        !self.ballots.is_empty()
    }

    /// A stake is for one team, and must not go along to another.
    pub(crate) fn move_to(&mut self, team: usize) {
        self.stake.take_if(|_| team != self.team);
        self.team = team;
    }
}

impl Register {
    /// That leaves places in the room for screens, and for phones on their way in.
    pub(crate) const MOST_PUPILS: usize = 360;
    pub(crate) const LONGEST_NAME: usize = 24;
    const MOST_SCREENS: usize = 8;

    /// The file that goes with a game's.
    pub(crate) fn file(game: &str) -> String {
        format!("quiz/pupils/{}", game.rsplit('/').next().unwrap_or(game))
    }

    /// The place of the pupil for whom `device` speaks.
    pub(crate) fn find(&self, device: DeviceId) -> Option<usize> {
        self.pupils.iter().position(|pupil| pupil.phone() == device)
    }

    /// Takes in a pupil, on `wanted` or else on the smallest of `teams`. The name of one who is not
    /// `present` leads into that one's place, so that a phone which has lost its token leaves no ghost.
    pub(crate) fn admit(
        &mut self,
        device: DeviceId,
        typed: &str,
        wanted: Option<usize>,
        teams: usize,
        is_present: impl Fn(DeviceId) -> bool,
    ) -> Result<(), NameRefusal> {
        let name = tidy_name(typed, Self::LONGEST_NAME);
        match self.named(&name) {
            _ if name.is_empty() => return Err(NameRefusal::NameEmpty),
            Some(at) if is_present(self.pupils[at].phone()) => return Err(NameRefusal::NameTaken),
            Some(at) if std::mem::take(&mut self.pupils[at].has_left) => {
                (self.pupils[at].device, self.pupils[at].spare) = (device, None);
            }
            Some(at) => self.pupils[at].spare = Some(device),
            None if self.pupils.len() >= Self::MOST_PUPILS => return Err(NameRefusal::Full),
            None => {
                let team =
                    wanted.filter(|&team| team < teams).unwrap_or_else(|| self.smallest(teams));
                self.pupils.push(Pupil {
                    name,
                    team,
                    device,
                    spare: None,
                    has_left: false,
                    stake: None,
                    ballots: BTreeMap::new(),
                });
            }
        }
        Ok(())
    }

    /// Takes in a screen, if need be in place of one that has gone. `false` if there is no room.
    pub(crate) fn admit_screen(
        &mut self,
        device: DeviceId,
        is_present: impl Fn(DeviceId) -> bool,
    ) -> bool {
        if self.screens.len() >= Self::MOST_SCREENS {
            self.screens.retain(|&screen| is_present(screen));
        }
        let has_room = self.screens.len() < Self::MOST_SCREENS;
        self.screens.extend(has_room.then_some(device));
        has_room
    }

    /// Takes in the expected who are here, and gives each place back to its first phone if that is. Says
    /// whether anything changed.
    pub(crate) fn restore(&mut self, is_present: impl Fn(DeviceId) -> bool) -> bool {
        let arrived =
            Vec::from_iter(self.expected.extract_if(.., |pupil| is_present(pupil.phone())));
        for pupil in &arrived {
            if self.named(&pupil.name).is_none() && self.pupils.len() < Self::MOST_PUPILS {
                self.pupils.push(pupil.clone());
            }
        }
        let back = self
            .pupils
            .iter_mut()
            .filter(|pupil| pupil.spare.is_some() && is_present(pupil.device));
        back.map(|pupil| pupil.spare = None).count() + arrived.len() > 0
    }

    pub(crate) fn rename(&mut self, at: usize, typed: &str) -> Result<(), NameRefusal> {
        let name = tidy_name(typed, Self::LONGEST_NAME);
        if name.is_empty() {
            return Err(NameRefusal::NameEmpty);
        }
        if self.named(&name).is_some_and(|other| other != at) {
            return Err(NameRefusal::NameTaken);
        }
        self.pupils[at].name = name;
        Ok(())
    }

    /// Deals the pupils round the teams by lot, those who are here first, so that these too are even.
    pub(crate) fn deal(
        &mut self,
        teams: usize,
        is_present: impl Fn(DeviceId) -> bool,
        rng: &mut impl Rng,
    ) {
        let mut pupils: Vec<_> = self.pupils.iter_mut().collect();
        pupils.shuffle(rng);
        pupils.sort_by_key(|pupil| !is_present(pupil.phone()));
        pupils.into_iter().zip((0..teams).cycle()).for_each(|(pupil, team)| pupil.move_to(team));
    }

    /// The same room, for the next game.
    pub(crate) fn carried_over(&self) -> Self {
        let fresh =
            |pupil: &Pupil| Pupil { stake: None, ballots: BTreeMap::new(), ..pupil.clone() };
        let known = self.pupils.iter().filter(|pupil| !pupil.has_left).chain(&self.expected);
        let expected = known.take(Self::MOST_PUPILS).map(fresh).collect();
        Self { pupils: Vec::new(), expected, screens: self.screens.clone(), ..*self }
    }

    /// A game that goes on another day has another room, which begins unlocked. Says whether it is one.
    pub(crate) fn meet_in(&mut self, room: Code) -> bool {
        let is_new = self.room.replace(room).is_some_and(|earlier| earlier != room);
        if is_new {
            self.is_locked = false;
            self.screens.clear();
            self.expected.clear();
            self.pupils.iter_mut().for_each(|pupil| pupil.has_left = true);
        }
        is_new
    }

    /// Moves the pupils of any team that the game does not have.
    pub(crate) fn fit(&mut self, teams: usize) {
        while let Some(at) = self.pupils.iter().position(|pupil| pupil.team >= teams) {
            let team = self.smallest(teams);
            self.pupils[at].move_to(team);
        }
    }

    pub(crate) fn members(&self, team: usize) -> impl Iterator<Item = &Pupil> {
        self.pupils.iter().filter(move |pupil| pupil.team == team)
    }

    /// The places of the pupils, team by team and in the order of their names.
    pub(crate) fn in_order(&self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.pupils.len()).collect();
        places
            .sort_by_cached_key(|&at| (self.pupils[at].team, self.pupils[at].name.to_lowercase()));
        places
    }

    fn named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.pupils.iter().position(|pupil| pupil.name.to_lowercase() == name)
    }

    fn smallest(&self, teams: usize) -> usize {
        (0..teams).min_by_key(|&team| self.members(team).count()).unwrap_or_default()
    }
}
