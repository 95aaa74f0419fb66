//! The player's rating, on Elo's scale, from games against the levels.

use games::durak::{Level, Rules, Seat};

use super::Score;

pub(crate) const FIRST: i16 = 1100;
/// The most that one game moves it,
const STEP: f32 = 32.0;
/// except that the first games move it twice as far.
const FIRST_GAMES: usize = 10;

/// Roughly fitted to the matches between two levels in docs/durak-players.md.
pub(crate) fn of_level(level: Level) -> i16 {
    match level {
        Level::Easy => 1000,
        Level::Normal => 1130,
        Level::Hard => 1270,
        _ => 1550,
    }
}

/// The level that would give the most even game.
pub(crate) fn even_level(rating: i16) -> Level {
    let distance = |&level: &Level| of_level(level).abs_diff(rating);
    Level::ALL.iter().copied().min_by_key(distance).unwrap_or_default()
}

/// A game as the rating sees it.
#[derive(Clone)]
pub(super) struct Contest {
    pub(super) rules: Rules,
    pub(super) seat: Seat,
    /// For each seat. The player's own is not read.
    pub(super) levels: Vec<Level>,
}

impl Contest {
    /// The rating after this game, which is the player's next after so many `games`.
    pub(super) fn rate(&self, rating: i16, games: usize, score: Score) -> i16 {
        let step = if games < FIRST_GAMES { 2.0 * STEP } else { STEP };
        rating.saturating_add((step * (score.points() - self.expected(rating))).round() as i16)
    }

    /// Each side is the fool ten times less often for every 400 points of its members' mean.
    fn expected(&self, own: i16) -> f32 {
        let Self { rules, seat: you, levels } = self;
        let weakness = |seat: Seat| {
            let side = (0..levels.len()).filter(|&other| rules.are_on_one_side(seat, other));
            let rating =
                |other| f32::from(if other == *you { own } else { of_level(levels[other]) });
            let mean = side.clone().map(rating).sum::<f32>() / side.count() as f32;
            10f32.powf((f32::from(own) - mean) / 400.0)
        };
        let sides = if rules.teams { 2 } else { levels.len() };
        1.0 - weakness(*you) / (0..sides).map(weakness).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_among_equals_is_worth_less_the_more_they_are() {
        let change = |players, teams, score| {
            let mut rules = Rules::default();
            (rules.players, rules.teams) = (players, teams);
            let contest = Contest { rules, seat: 0, levels: vec![Level::Easy; players] };
            contest.rate(1000, FIRST_GAMES, score) - 1000
        };
        assert_eq!(
            [Score::Win, Score::Tie, Score::Loss].map(|s| change(2, false, s)),
            [16, 0, -16]
        );
        assert_eq!([Score::Win, Score::Loss].map(|score| change(4, false, score)), [8, -24]);
        assert_eq!([Score::Win, Score::Loss].map(|score| change(4, true, score)), [16, -16]);
        assert_eq!([900, 1150, 1400, 2000].map(even_level), Level::ALL);
    }
}
