//! Turns a finished game into the end page: standings, the chart of tokens and the letters' tally.

use games::dreidel::{Event, Finish, Letter, Seat, Standing, Table};
use games::{Game, Record};

use super::view::purse;
use crate::dreidel::data::names;
use crate::dreidel::top;
use crate::dreidel::words::seat_names;
use crate::shell::{Shell, count, model};
use crate::sound::Sound;
use crate::ui::{
    DreidelFinish, DreidelLine, DreidelResults, DreidelStanding, DreidelTally, DreidelWords,
};

/// A longer game is thinned out to about this many points a line.
const MOST_POINTS: usize = 160;
/// The chart is a square of this size, in the paths' units.
const CHART: f32 = 1000.0;
/// The width and height of an emblem on the smallest chart.
const MARK: Point = (84.0, 136.0);

type Point = (f32, f32);

pub(super) fn show(shell: &Shell, record: &Record<Table>, seconds: u32) {
    let table = record.state();
    let Some(outcome) = table.outcome() else { return };
    let (adapter, seats) = (shell.global::<DreidelResults>(), table.seats());
    let (words, names) = (shell.global::<DreidelWords>(), seat_names(shell, table));
    let winners = Vec::from_iter(outcome.winners().map(|seat| names[seat].as_str()));
    adapter.set_winners(words.invoke_winners(count(winners.len()), winners.join(", ").into()));
    let last_events = record.last_step().map(|(_, events)| events).unwrap_or_default();
    let swept = last_events.iter().find_map(|event| match *event {
        Event::Swept { seat, tokens } if tokens > 0 => {
            Some(words.invoke_last_pot_taken(names[seat].clone(), count(tokens)))
        }
        _ => None,
    });
    let left = (table.pot() > 0).then(|| words.invoke_last_pot_left(count(table.pot())));
    adapter.set_last_pot(swept.or(left).unwrap_or_default());
    adapter.set_finish(match outcome.finish {
        Finish::LastPlayer => DreidelFinish::LastPlayer,
        Finish::TimeUp => DreidelFinish::TimeUp,
        _ => DreidelFinish::Stopped,
    });
    adapter.set_standings(model(outcome.standings.iter().map(|standing| DreidelStanding {
        place: count(standing.place),
        purse: purse(standing.seat, &seats[standing.seat], &names[standing.seat]),
        has_left: seats[standing.seat].has_left(),
    })));
    adapter.set_spins(count(table.spins()));
    adapter.set_minutes(count((seconds.saturating_add(30) / 60).max(1)));

    let fortunes = Fortunes::of(record);
    adapter.set_most_tokens(count(fortunes.ceiling()));
    let mut marks = Vec::new();
    let line = |&Standing { seat, .. }: &Standing| {
        line(&fortunes.points(seat, &seats[seat]), &seats[seat], &mut marks)
    };
    let lines = Vec::from_iter(outcome.standings.iter().map(line));
    // The winner's line comes last, so that it lies on top.
    adapter.set_lines(model(lines.into_iter().rev()));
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
            if !matches!(events.first(), Some(Event::SpunOff { .. } | Event::Starts { .. })) {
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
    fn points(&self, seat: usize, holder: &Seat) -> Vec<Point> {
        let (last, ceiling) = (self.purses.len() - 1, self.ceiling() as f32);
        let has_tokens = |purses: &Vec<u32>| purses.get(seat).is_some_and(|&tokens| tokens > 0);
        let end = match self.purses.iter().rposition(has_tokens) {
            Some(step) if !holder.is_in() => last.min(step + 1),
            _ => last,
        };
        let steps = (0..end).step_by(last / MOST_POINTS + 1).chain([end]);
        steps
            .filter_map(|step| {
                let height = *self.purses[step].get(seat)? as f32 / ceiling;
                Some((CHART * step as f32 / last.max(1) as f32, CHART * (1.0 - height)))
            })
            .collect()
    }
}

fn line(points: &[Point], holder: &Seat, marks: &mut Vec<Point>) -> DreidelLine {
    let (mark_x, mark_y) = free_spot(points, marks);
    marks.push((mark_x, mark_y));
    let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.0} {y:.0}")).collect();
    let commands = slint::format!("M {}", points.join(" L "));
    DreidelLine { commands, emblem: names::emblem(holder.player()), mark_x, mark_y }
}

/// Where an emblem covers none of `marks`: as far along its line as may be, or else near the line's end.
fn free_spot(points: &[Point], marks: &[Point]) -> Point {
    let end = points.last().copied().unwrap_or_default();
    let mut grid = Vec::from_iter(
        (0..=400_u16).map(|at| (f32::from(at % 20 + 1) * 50.0, f32::from(at / 20) * 50.0)),
    );
    let distance = |spot: &Point| ((spot.0 - end.0) / MARK.0).hypot((spot.1 - end.1) / MARK.1);
    grid.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let is_free = |spot: &Point| {
        marks
            .iter()
            .all(|mark| (mark.0 - spot.0).abs() >= MARK.0 || (mark.1 - spot.1).abs() >= MARK.1)
    };
    points.iter().rev().copied().chain(grid).find(is_free).unwrap_or(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_emblems_of_twelve_equal_lines_do_not_overlap() {
        for points in [&[(0.0, 0.0)][..], &[(0.0, 500.0), (1000.0, 1000.0)]] {
            let mut marks: Vec<Point> = Vec::new();
            for _ in 0..12 {
                let (x, y) = free_spot(points, &marks);
                assert!(
                    marks
                        .iter()
                        .all(|mark| (mark.0 - x).abs() >= MARK.0 || (mark.1 - y).abs() >= MARK.1)
                );
                marks.push((x, y));
            }
        }
    }
}
