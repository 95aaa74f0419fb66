//! Eight nights of games, and the family's tally over them.

use std::cmp::Reverse;

use chrono::{NaiveDate, NaiveDateTime};
use games::dreidel::Player;

use super::calendar::{Evening, NIGHTS};
use super::chronicle::{Chronicle, Played, Score};
use super::names;

/// One Chanukah, or any eight other evenings.
pub(crate) struct Season {
    /// That in which its Chanukah began.
    pub year: Option<i32>,
    /// The days of its first and last games.
    pub days: [NaiveDate; 2],
    /// The nights on which anybody played, from 1.
    pub nights: Vec<u8>,
    /// The best first.
    pub tallies: Vec<Tally>,
    /// Its eighth night has been played, or has passed.
    pub is_decided: bool,
    last: Evening,
}

pub(crate) struct Tally {
    pub player: Player,
    pub games: u32,
    pub wins: u32,
    pub gimels: u32,
    pub pot: u32,
}

impl Tally {
    fn merit(&self) -> (u32, u32, u32) {
        (self.wins, self.gimels, self.pot)
    }
}

/// People are known by their names, and the nameless by their emblems.
fn is_of(player: &Player, score: &Score) -> bool {
    names::are_alike(&player.name, &score.name)
        && (!score.name.is_empty() || player.emblem == score.emblem)
}

impl Season {
    /// Those of the chronicle, with the one that was played last first.
    pub fn all(chronicle: &Chronicle, now: NaiveDateTime) -> Vec<Self> {
        let mut games = Vec::from_iter(&chronicle.games);
        games.sort_by_key(|game| game.ended);
        let mut seasons: Vec<Self> = Vec::new();
        for game in games {
            let evening = Evening::at(game.ended);
            let known = seasons.iter().position(|season| season.night_of(evening).is_some());
            let mut season = known.map_or_else(|| Self::begin(game), |at| seasons.remove(at));
            season.add(game, evening);
            seasons.insert(0, season);
        }
        for season in &mut seasons {
            season.tallies.sort_by_key(|tally| Reverse(tally.merit()));
            season.is_decided = season.nights.contains(&NIGHTS)
                || season.night_of(Evening::at(now)).is_none() && season.year.is_some();
        }
        seasons
    }

    /// Which of its nights an evening is, if it belongs here.
    pub fn night_of(&self, evening: Evening) -> Option<u8> {
        match evening {
            Evening::Chanukah { year, night } => (self.year == Some(year)).then_some(night),
            Evening::Ordinary(_) => {
                let night =
                    self.nights.last().map_or(1, |night| night + u8::from(evening != self.last));
                (self.year.is_none() && night <= NIGHTS).then_some(night)
            }
        }
    }

    /// Those with the most wins, then Gimels, then the biggest pot.
    pub fn leaders(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.iter().take_while(|tally| tally.merit() == self.tallies[0].merit())
    }

    fn begin(game: &Played) -> Self {
        let last = Evening::at(game.ended);
        let year = if let Evening::Chanukah { year, .. } = last { Some(year) } else { None };
        Self {
            year,
            days: [game.ended.date(); 2],
            nights: Vec::new(),
            tallies: Vec::new(),
            is_decided: false,
            last,
        }
    }

    fn add(&mut self, game: &Played, evening: Evening) {
        let night = self.night_of(evening).filter(|night| !self.nights.contains(night));
        self.nights.extend(night);
        (self.last, self.days[1]) = (evening, game.ended.date());
        for (at, score) in game.scores.iter().enumerate() {
            let player = Player::new(&score.name, score.emblem);
            // Somebody who left and came back has had two seats.
            let is_counted = game.scores[..at].iter().any(|earlier| is_of(&player, earlier));
            let known = self
                .tallies
                .iter()
                .position(|tally| is_of(&tally.player, score))
                .map(|at| self.tallies.remove(at));
            let (games, wins, gimels, pot) =
                known.map_or((0, 0, 0, 0), |t| (t.games, t.wins, t.gimels, t.pot));
            self.tallies.push(Tally {
                player,
                games: games + u32::from(!is_counted),
                wins: wins + u32::from(score.won),
                gimels: gimels.saturating_add(score.gimels),
                pot: pot.max(score.pot),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ana and Ben play at each moment, and the one named wins.
    fn seasons(games: &[(&str, &str)], now: &str) -> Vec<Season> {
        let moment = |text: &str| format!("{text}:00:00").parse().unwrap();
        let played = |&(at, winner): &(&str, &str)| {
            let score = |name: &str| Score {
                name: name.into(),
                emblem: 0,
                won: names::are_alike(name, winner),
                gimels: 1,
                pot: 3,
            };
            Played {
                id: 0,
                ended: moment(at),
                scores: vec![score(if winner == "ANA" { winner } else { "Ana" }), score("Ben")],
            }
        };
        Season::all(&Chronicle { games: games.iter().map(played).collect() }, moment(now))
    }

    #[test]
    fn a_chanukah_is_decided_when_it_is_over_and_earlier_years_are_kept() {
        let games = [
            ("2025-12-15T18", "Ben"),
            ("2026-12-04T18", "Ana"),
            ("2026-12-05T10", "Ben"),
            ("2026-12-07T18", "ANA"),
        ];
        let [this, last] = &seasons(&games, "2026-12-11T20")[..] else { panic!() };
        assert_eq!(
            (this.year, &this.nights[..], this.is_decided),
            (Some(2026), &[1, 4][..], false)
        );
        assert_eq!((last.year, last.is_decided), (Some(2025), true));
        let leaders = Vec::from_iter(
            this.leaders().map(|t| (&*t.player.name, t.games, t.wins, t.gimels, t.pot)),
        );
        assert_eq!(leaders, [("ANA", 3, 2, 3, 3)]);
        assert!(seasons(&games, "2026-12-12T20")[0].is_decided);
    }

    #[test]
    fn any_eight_evenings_make_a_season_even_across_chanukah() {
        let days = [
            "03-01T19", "03-02T01", "03-02T19", "04-01T19", "05-01T19", "06-01T19", "07-01T19",
            "08-01T19", "12-05T19", "12-20T19", "12-21T19",
        ];
        let days = days.map(|day| format!("2026-{day}"));
        let games = Vec::from_iter(
            days.iter()
                .zip(["Ana", "Ben"].into_iter().cycle())
                .map(|(day, winner)| (&**day, winner)),
        );
        let all = seasons(&games, "2026-12-22T19");
        let seen = Vec::from_iter(
            all.iter().map(|season| (season.year, season.nights.len(), season.is_decided)),
        );
        assert_eq!(seen, [(None, 1, false), (None, 8, true), (Some(2026), 1, true)]);
        assert_eq!(all[0].night_of(Evening::at("2026-12-22T19:00:00".parse().unwrap())), Some(2));
    }
}
