//! The statistics page.

use std::rc::Rc;

use games::durak::{Level, Rules};
use slint::{ModelRc, SharedString};

use super::chart::chart;
use crate::durak::data::{LONGEST_NAME, Statistics, Tally, rating};
use crate::durak::words::{describe_table, level_name};
use crate::shell::{Handle, Shell, count, model, place_of};
use crate::storage::Stored;
use crate::ui::{
    DurakHonours, DurakNamedTally, DurakRating, DurakStatisticsAdapter, DurakTally, DurakWords,
};

pub(crate) struct StatisticsPage {
    this: Handle<Self>,
    shell: Rc<Shell>,
    statistics: Stored<Statistics>,
}

impl StatisticsPage {
    pub(crate) fn connect(
        shell: &Rc<Shell>,
        this: Handle<Self>,
        statistics: Stored<Statistics>,
    ) -> Self {
        let adapter = shell.global::<DurakStatisticsAdapter>();
        adapter.set_longest_name(count(LONGEST_NAME));
        adapter.on_rename(this.call1(|page, name: SharedString| {
            page.change(move |statistics| statistics.rename(&name));
        }));
        adapter.on_reset(this.call(|page| {
            let reset = page.this.call(|page| page.change(Statistics::reset));
            page.shell.ask(page.shell.global::<DurakWords>().get_ask_reset(), reset);
        }));
        Self { this, shell: Rc::clone(shell), statistics }
    }

    /// Shows the figures, with whatever another window has added to them.
    pub(crate) fn show(&self) {
        self.fill(&self.statistics.reload());
    }

    fn change(&self, change: impl Fn(&mut Statistics) + 'static) {
        self.fill(&self.statistics.change(change));
    }

    fn fill(&self, statistics: &Statistics) {
        let adapter = self.shell.global::<DurakStatisticsAdapter>();
        adapter.set_name(statistics.name().into());
        adapter.set_total(row(statistics.total()));
        let (window, words) = (self.shell.window(), self.shell.global::<DurakWords>());
        let against = |&level: &Level| (level_name(window, Some(level)), statistics.against(level));
        let in_company = (words.get_with_friends(), statistics.in_company());
        adapter.set_levels(rows(Level::ALL.iter().map(against).chain([in_company])));
        adapter.set_tables(rows(statistics.tables().into_iter().map(|(at, tally)| {
            let mut rules = Rules::default();
            (rules.players, rules.teams) = (at.players, at.teams);
            (rules.deck, rules.transfer) = (at.deck, at.transfer);
            (describe_table(window, &rules, SharedString::new(), 1), tally)
        })));
        let honours = statistics.honours;
        adapter.set_honours(DurakHonours {
            matches_won: count(honours.matches_won),
            matches_lost: count(honours.matches_lost),
            epaulettes_given: count(honours.epaulettes_given),
            epaulettes_worn: count(honours.epaulettes_worn),
        });
        adapter.set_rating(self.rating(statistics.ratings()));
    }

    fn rating(&self, ratings: &[i16]) -> DurakRating {
        let Some(&now) = ratings.last() else { return DurakRating::default() };
        let first = (ratings.len() < Statistics::RATINGS_KEPT).then_some(rating::FIRST);
        let all = || first.into_iter().chain(ratings.iter().copied()).map(i32::from);
        let steps = all().count() - 1;
        // Whole hundreds, with some room.
        let least = (all().min().unwrap_or_default() - 20).div_euclid(100) * 100;
        let most = (all().max().unwrap_or_default() + 119).div_euclid(100) * 100;
        let point = |(game, rating): (usize, i32)| {
            (game as f32 / steps as f32, (rating - least) as f32 / (most - least) as f32)
        };
        let (curve, area) = chart(&all().enumerate().map(point).collect::<Vec<_>>());
        let even = rating::even_level(now);
        DurakRating {
            now: now.into(),
            games: count(ratings.len()),
            least,
            most,
            curve,
            area,
            even_level: place_of(Level::ALL, even),
            its_rating: rating::of_level(even).into(),
        }
    }
}

/// Those that have any games.
fn rows(tallies: impl Iterator<Item = (SharedString, Tally)>) -> ModelRc<DurakNamedTally> {
    let played = tallies.filter(|(_, tally)| tally.games > 0);
    model(played.map(|(name, tally)| DurakNamedTally { name, tally: row(tally) }))
}

fn row(tally: Tally) -> DurakTally {
    DurakTally {
        games: count(tally.games),
        wins: count(tally.wins),
        helped: count(tally.helped_wins),
        ties: count(tally.ties),
        losses: count(tally.losses),
        streak: count(tally.streak),
        best_streak: count(tally.best_streak),
    }
}
