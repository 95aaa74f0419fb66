//! The options sheet: sorting, speed and the aids.

use std::time::Duration;

use crate::durak::data::{Options, Speed};
use crate::shell::{Shell, chosen, count, place_of};
use crate::ui::{CardStyle, DurakFeltAdapter, DurakOptions, DurakOptionsAdapter};

/// How long a card takes from one place to another, at the steady speed.
const TRAVEL: Duration = Duration::from_millis(420);

pub(crate) fn show(shell: &Shell, options: Options) {
    shell.global::<DurakOptionsAdapter>().set_options(DurakOptions {
        by_rank: options.sort_by_rank,
        speed: place_of(Speed::ALL, options.speed),
        four_colours: options.four_colours,
        discards: options.show_discards,
        known_cards: options.show_known_cards,
        talk: !options.quiet,
    });
    shell.global::<CardStyle>().set_four_colours(options.four_colours);
    let travel = count(options.speed.scale(TRAVEL).as_millis());
    shell.global::<DurakFeltAdapter>().set_travel(travel.into());
}

pub(crate) fn read(shown: &DurakOptions) -> Options {
    Options {
        sort_by_rank: shown.by_rank,
        speed: chosen(Speed::ALL, shown.speed),
        four_colours: shown.four_colours,
        show_discards: shown.discards,
        show_known_cards: shown.known_cards,
        quiet: !shown.talk,
    }
}
