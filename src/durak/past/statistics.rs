//! The statistics page.

use std::rc::Rc;

use games::durak::Level;
use slint::SharedString;

use crate::durak::data::{LONGEST_NAME, Statistics, Tally};
use crate::shell::{Handle, Shell, count, model};
use crate::storage::Stored;
use crate::ui::{DurakLevelTally, DurakStatisticsAdapter, DurakTally, DurakWords};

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
        let levels = (0..).zip(Level::ALL).map(|(level, &against)| DurakLevelTally {
            level,
            tally: row(statistics.against(against)),
        });
        let in_company = DurakLevelTally { level: -1, tally: row(statistics.in_company()) };
        adapter.set_levels(model(levels.chain([in_company]).filter(|row| row.tally.games > 0)));
    }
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
