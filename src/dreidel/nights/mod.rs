//! The eight nights: tonight's candles wherever the menorah stands, and the page of tops and tallies.

mod picture;

use std::rc::Rc;
use std::time::Duration;

use slint::{SharedString, Timer, TimerMode, VecModel};

use super::data::calendar::{self, Evening};
use super::data::{Choices, Chronicle, Season, Tally, names};
use super::top::{self, Look, Pose};
use super::words::names_of;
use crate::shell::{Handle, Shell, Task, count, index, model, sync};
use crate::storage::Stored;
use crate::ui::{
    DreidelAdapter, DreidelNightWords, DreidelNights, DreidelScore, DreidelSeason, DreidelTop,
    Facet,
};

/// How often the clock is looked at, for an evening that begins while the app is open.
const WATCH: Duration = Duration::from_secs(60);

pub(super) struct Nights {
    this: Handle<Self>,
    shell: Rc<Shell>,
    chronicle: Stored<Chronicle>,
    choices: Stored<Choices>,
    tops: Rc<VecModel<DreidelTop>>,
    /// The top in the portrait.
    portrayed: Option<u8>,
    _watch: Timer,
    /// The champion's picture, on its way to a file.
    picture: Option<Task>,
}

impl Nights {
    pub fn connect(
        shell: &Rc<Shell>,
        this: Handle<Self>,
        chronicle: Stored<Chronicle>,
        choices: Stored<Choices>,
    ) -> Self {
        let (adapter, tops, watch) =
            (shell.global::<DreidelNights>(), Rc::<VecModel<_>>::default(), Timer::default());
        adapter.set_tops(Rc::clone(&tops).into());
        adapter.on_choose_top(this.call1(Self::choose_top));
        adapter.on_save_picture(this.call1(|nights, at| nights.save_picture(index(at))));
        watch.start(TimerMode::Repeated, WATCH, this.call(Self::light));
        let mut nights = Self {
            this,
            shell: Rc::clone(shell),
            chronicle,
            choices,
            tops,
            portrayed: None,
            _watch: watch,
            picture: None,
        };
        nights.light();
        nights
    }

    /// Sets up tonight's candles, and the chosen top beside them.
    pub fn light(&mut self) {
        let (adapter, now) =
            (self.shell.global::<DreidelNights>(), self.shell.date().naive_local());
        adapter.set_night(self.tonight(&self.seasons()).into());
        adapter.set_is_chanukah(matches!(Evening::at(now), Evening::Chanukah { .. }));
        adapter.set_days_to_wait(count(calendar::days_to_wait(now.date())));
        let look = self.choices.get().look;
        adapter.set_top(look.into());
        if self.portrayed.replace(look) != Some(look) {
            self.shell
                .global::<DreidelAdapter>()
                .set_portrait(model(portrait(Look::numbered(look))));
        }
    }

    /// Fills the page.
    pub fn show(&mut self) {
        self.chronicle.reload();
        let seasons = self.seasons();
        let (reached, chosen) = (self.nights_reached(&seasons), self.choices.get().look);
        let tops = (0..).zip(Look::ALL).map(|(night, look)| DreidelTop {
            facets: model(portrait(look)),
            is_open: night <= reached || night == chosen,
        });
        sync(&self.tops, tops);
        self.shell
            .global::<DreidelNights>()
            .set_seasons(model(seasons.iter().map(|season| self.row(season))));
    }

    fn seasons(&self) -> Vec<Season> {
        Season::all(&self.chronicle.get(), self.shell.date().naive_local())
    }

    /// The night of Chanukah, or else the evening of the season that a game now would belong to.
    fn tonight(&self, seasons: &[Season]) -> u8 {
        match Evening::at(self.shell.date().naive_local()) {
            Evening::Chanukah { night, .. } => night,
            evening => seasons.iter().find_map(|season| season.night_of(evening)).unwrap_or(1),
        }
    }

    /// A night's top comes with that night, and stays for good once it or a later one has been played.
    fn nights_reached(&self, seasons: &[Season]) -> u8 {
        seasons
            .iter()
            .flat_map(|season| &season.nights)
            .copied()
            .fold(self.tonight(seasons), u8::max)
    }

    fn choose_top(&mut self, night: i32) {
        if let Some(look) =
            u8::try_from(night).ok().filter(|&night| night <= self.nights_reached(&self.seasons()))
        {
            self.choices.change(move |choices| choices.look = look);
            self.light();
        }
    }

    fn row(&self, season: &Season) -> DreidelSeason {
        let words = self.shell.global::<DreidelNightWords>();
        let names = names_of(&self.shell, season.tallies.iter().map(|tally| &tally.player));
        let leaders = season.leaders().count();
        let score = |(tally, name): (&Tally, &SharedString)| DreidelScore {
            name: name.clone(),
            emblem: names::emblem(&tally.player),
            figures: model([tally.games, tally.wins, tally.gimels, tally.pot].map(count)),
        };
        let [from, to] = season.days.map(|day| slint::format!("\u{2066}{day}\u{2069}"));
        DreidelSeason {
            title: match season.year {
                Some(year) => words.invoke_chanukah_of(year),
                None if season.is_decided => words.invoke_evenings_between(from, to),
                None => words.invoke_evenings_from(from),
            },
            played: model((1..=calendar::NIGHTS).map(|night| season.nights.contains(&night))),
            champions: count(if season.is_decided { leaders } else { 0 }),
            leaders: names[..leaders].join(", ").into(),
            scores: model(season.tallies.iter().zip(&names).map(score)),
        }
    }
}

fn portrait(look: &Look) -> Vec<Facet> {
    top::paint(&Pose::STANDING, look, false)
}
