//! Turns a finished game into the end page: standings, the chart of tokens and the letters' tally.

use games::dreidel::{Event, Finish, Letter, Seat, Standing, Table};
use games::{Game, Record};

use super::view::purse;
use crate::dreidel::data::names;
use crate::dreidel::{top, words};
use crate::shell::{Shell, count, model};
use crate::sound::Sound;
use crate::ui::{
    DreidelFinish, DreidelLine, DreidelResults, DreidelStanding, DreidelTally, DreidelWords,
};

/// A longer game is thinned out to about this many points a line.
const MOST_POINTS: usize = 160;
/// The chart is a square of this size, in the paths' units.
const CHART: f32 = 1000.0;

pub(super) fn show(shell: &Shell, record: &Record<Table>, seconds: u32) {
    let table = record.state();
    let Some(outcome) = table.outcome() else { return };
    let (adapter, seats) = (shell.global::<DreidelResults>(), table.seats());
    let winners: Vec<_> = outcome.winners().map(|seat| seats[seat].player()).collect();
    let (number, winners) = (count(winners.len()), words::list(winners));
    adapter.set_winners(shell.global::<DreidelWords>().invoke_winners(number, winners));
    adapter.set_finish(match outcome.finish {
        Finish::LastPlayer => DreidelFinish::LastPlayer,
        Finish::TimeUp => DreidelFinish::TimeUp,
        _ => DreidelFinish::Stopped,
    });
    adapter.set_standings(model(outcome.standings.iter().map(|standing| DreidelStanding {
        place: count(standing.place),
        purse: purse(standing.seat, &seats[standing.seat]),
        has_left: seats[standing.seat].has_left(),
    })));
    adapter.set_spins(count(table.spins()));
    adapter.set_minutes(count((seconds.saturating_add(30) / 60).max(1)));

    let fortunes = Fortunes::of(record);
    adapter.set_most_tokens(count(fortunes.ceiling()));
    // The winner's line comes last, so that it lies on top.
    let line = |standing: &Standing| fortunes.line(standing.seat, &seats[standing.seat]);
    adapter.set_lines(model(outcome.standings.iter().rev().map(line)));
    let israeli = record.setup().house_rules.israeli;
    adapter.set_tallies(model(Letter::ALL.map(|letter| DreidelTally {
        face: count(top::face(letter, israeli)),
        times: count(fortunes.letters[letter.index()]),
    })));
}

/// Greets the end of the game.
pub(super) fn proclaim(shell: &Shell) {
    shell.play(Sound::Fanfare);
    shell.announce(shell.global::<DreidelResults>().get_winners());
}

/// A game from the end of the spin-off on.
struct Fortunes {
    /// Everybody's tokens, at the start and after each action.
    purses: Vec<Vec<u32>>,
    /// How often each letter fell.
    letters: [u32; 4],
}

impl Fortunes {
    fn of(record: &Record<Table>) -> Self {
        let tokens = |table: &Table| table.seats().iter().map(|seat| seat.tokens()).collect();
        let mut fortunes = Self { purses: vec![tokens(record.opening())], letters: [0; 4] };
        for (events, table) in record.history() {
            for event in &events {
                if let Event::Spun { letter, .. } = event {
                    fortunes.letters[letter.index()] += 1;
                }
            }
            if !matches!(events.first(), Some(Event::SpunOff { .. })) {
                fortunes.purses.push(tokens(&table));
            }
        }
        fortunes
    }

    /// The top of the chart. It is even, so that the middle is a whole number too.
    fn ceiling(&self) -> u32 {
        self.purses.iter().flatten().fold(2, |most, &tokens| tokens.max(most)).next_multiple_of(2)
    }

    /// The line of `holder`, who sits in `seat`. If they are out, it ends where their tokens did.
    fn line(&self, seat: usize, holder: &Seat) -> DreidelLine {
        let (last, ceiling) = (self.purses.len() - 1, self.ceiling() as f32);
        let has_tokens = |purses: &Vec<u32>| purses.get(seat).is_some_and(|&tokens| tokens > 0);
        let end = match self.purses.iter().rposition(has_tokens) {
            Some(step) if !holder.is_in() => last.min(step + 1),
            _ => last,
        };
        let steps = (0..end).step_by(last / MOST_POINTS + 1).chain([end]);
        let points: Vec<_> = steps
            .filter_map(|step| {
                let height = *self.purses[step].get(seat)? as f32 / ceiling;
                Some((CHART * step as f32 / last.max(1) as f32, CHART * (1.0 - height)))
            })
            .collect();
        let (end_x, end_y) = points.last().copied().unwrap_or_default();
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.0} {y:.0}")).collect();
        let commands = slint::format!("M {}", points.join(" L "));
        DreidelLine { commands, emblem: names::emblem(holder.player()), end_x, end_y }
    }
}
