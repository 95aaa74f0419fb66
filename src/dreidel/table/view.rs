//! Turns a moment of the game into what the table page shows.

use std::rc::Rc;
use std::time::Duration;

use games::dreidel::{Ending, Event, Letter, Rise, Seat, Setup, Table};
use games::session::View;
use games::{Game, Record};
use slint::{SharedString, VecModel};

use super::Company;
use crate::dreidel::data::names;
use crate::dreidel::lobby::ending_kind;
use crate::dreidel::top::{self, Look, Pose};
use crate::dreidel::words::{Words, seat_names};
use crate::shell::{Shell, count, sync};
use crate::ui::{DreidelCoin, DreidelCue, DreidelPurse, DreidelStatus, DreidelTableAdapter, Facet};

/// The most coins that fly for one action. More would be a blur.
const MOST_COINS: usize = 12;
/// In the last minute before a rise, its countdown moves in steps of this many seconds.
const COUNTDOWN_STEP: u32 = 10;

/// The table as the players are to see it now.
pub(super) struct Moment<'a> {
    pub table: &'a Table,
    /// The seat whose name is shown large.
    pub spotlight: Option<usize>,
    pub cue: DreidelCue,
    pub real_top: bool,
    pub look: &'static Look,
    pub company: &'a Company,
    /// The time played.
    pub seconds: u32,
    /// The last action's events: those that have been revealed, and those that `table` is ahead by.
    pub told: &'a [Event],
    pub untold: &'a [Event],
}

/// The models behind the table page.
pub(super) struct Cloth {
    shell: Rc<Shell>,
    israeli: bool,
    look: &'static Look,
    purses: Rc<VecModel<DreidelPurse>>,
    facets: Rc<VecModel<Facet>>,
    coins: Rc<VecModel<DreidelCoin>>,
}

impl Cloth {
    pub fn new(shell: &Rc<Shell>) -> Self {
        let (purses, facets, coins) = Default::default();
        let view = Self {
            shell: Rc::clone(shell),
            israeli: false,
            look: Look::numbered(0),
            purses,
            facets,
            coins,
        };
        let adapter = view.adapter();
        adapter.set_purses(Rc::clone(&view.purses).into());
        adapter.set_top(Rc::clone(&view.facets).into());
        adapter.set_coins(Rc::clone(&view.coins).into());
        view
    }

    fn adapter(&self) -> DreidelTableAdapter<'_> {
        self.shell.global()
    }

    pub fn show(&mut self, view: &View<Record<Table>>, moment: &Moment) {
        let (record, table) = (&view.scene, moment.table);
        (self.israeli, self.look) = (record.setup().house_rules.israeli, moment.look);
        let names = seat_names(&self.shell, record.state());
        let purse = |seat: usize| self.purse(moment, seat, &names[seat]);
        let adapter = self.adapter();
        adapter.set_israeli(self.israeli);
        adapter.set_real_top(moment.real_top);
        let purses = Vec::from_iter(seated(table).map(purse));
        adapter.set_most_tokens(purses.iter().map(|purse| purse.tokens).max().unwrap_or(0));
        sync(&self.purses, purses);
        let in_the_air: i32 = moment.untold.iter().filter_map(payment).map(|(_, paid)| paid).sum();
        adapter.set_pot(count(table.pot()) - in_the_air);
        let spotlight = moment.spotlight.or_else(|| table.outcome()?.winners().next());
        adapter.set_spotlight(spotlight.map(purse).unwrap_or_default());
        adapter.set_cue(moment.cue);
        adapter.set_status(status(record.setup(), table, moment.seconds));
        adapter.set_can_undo(view.can_undo);
        adapter.set_has_room(table.has_room());

        let words = Words::new(&self.shell, record);
        let is_spinning = moment.cue == DreidelCue::Spinning;
        adapter.set_headline(if is_spinning { "".into() } else { words.headline(moment.told) });
        adapter.set_details(if is_spinning { "".into() } else { words.details(moment.told) });
        let spun_off = |event: &Event| matches!(event, Event::SpunOff { .. });
        let last = if is_spinning { moment.untold } else { moment.told };
        adapter.set_for_the_start(last.iter().any(spun_off));
        let spin = moment.told.iter().find_map(|event| match *event {
            Event::Spun { seat, letter } | Event::SpunOff { seat, letter } => Some((seat, letter)),
            _ => None,
        });
        adapter.set_face(self.face(spin.map(|(_, letter)| letter)));
        adapter
            .set_spinner(spin.map_or(0, |(seat, _)| names::emblem(table.seats()[seat].player())));
    }

    pub fn show_top(&self, pose: &Pose) {
        sync(&self.facets, top::paint(pose, self.look, self.israeli));
    }

    /// Sends coins on their way for `events`, and says whether any tokens moved.
    pub fn throw_coins(&self, table: &Table, events: &[Event]) -> bool {
        let payments: Vec<_> = events.iter().filter_map(payment).filter(|p| p.1 != 0).collect();
        let mut coins = Vec::new();
        for &(seat, paid) in &payments {
            // A leaver's coins come from where their purse was.
            let purse = count(seated(table).filter(|&other| other < seat).count());
            let number = (paid.unsigned_abs() as usize).min((MOST_COINS / payments.len()).max(1));
            coins.extend(std::iter::repeat_n((purse, paid > 0), number));
        }
        let coin = |(purse, to_pot)| DreidelCoin { purse, to_pot };
        self.coins.set_vec(coins.into_iter().map(coin).collect::<Vec<_>>());
        !payments.is_empty()
    }

    pub fn celebrate(&self, on: bool) {
        self.adapter().set_celebrating(on);
    }

    /// Removes the coins and sparks, wherever they are.
    pub fn clear_air(&self) {
        self.coins.clear();
        self.celebrate(false);
    }

    /// How long until the clock or the countdown reads differently.
    pub fn next_tick(record: &Record<Table>, played: Duration) -> Option<Duration> {
        let seconds = played.as_secs().try_into().ok()?;
        let left = seconds_left(record.setup(), record.state(), seconds)?;
        let due = seconds + (left.checked_sub(1)? % step_of(record.setup(), left)) + 1;
        Some(Duration::from_secs(due.into()).saturating_sub(played))
    }

    fn purse(&self, moment: &Moment, seat: usize, name: &SharedString) -> DreidelPurse {
        let holder = &moment.table.seats()[seat];
        let untold = moment.untold.iter().filter_map(payment).filter(|&(payer, _)| payer == seat);
        let contender = moment.table.spin_off().map(|all| all.iter().find(|entry| entry.0 == seat));
        // Those who tied keep their letter until the next round's first spin.
        let tie = moment.told.iter().find_map(|event| match *event {
            Event::Tied { letter } => Some(letter),
            _ => None,
        });
        DreidelPurse {
            tokens: count(holder.tokens()) + untold.map(|(_, paid)| paid).sum::<i32>(),
            is_out: !holder.is_in() && !moment.untold.contains(&Event::Out { seat }),
            has_turn: moment.spotlight == Some(seat),
            is_beaten: contender == Some(None),
            face: self.face(contender.flatten().and_then(|entry| entry.1.or(tie))),
            is_elsewhere: moment.company.elsewhere.contains(&seat),
            ..purse(seat, holder, name)
        }
    }

    fn face(&self, letter: Option<Letter>) -> i32 {
        letter.map_or(-1, |letter| count(top::face(letter, self.israeli)))
    }
}

/// A seat's purse, with nothing going on.
pub(super) fn purse(seat: usize, holder: &Seat, name: &SharedString) -> DreidelPurse {
    DreidelPurse {
        seat: count(seat),
        name: name.clone(),
        emblem: names::emblem(holder.player()),
        computer: holder.player().computer,
        tokens: count(holder.tokens()),
        is_out: !holder.is_in(),
        face: -1,
        ..DreidelPurse::default()
    }
}

fn seated(table: &Table) -> impl Iterator<Item = usize> {
    (0..table.seats().len()).filter(|&seat| !table.seats()[seat].has_left())
}

/// The seat and the tokens that it put in the pot, which are negative if it took them.
fn payment(event: &Event) -> Option<(usize, i32)> {
    match *event {
        Event::Took { seat, tokens } | Event::Swept { seat, tokens } => {
            Some((seat, -count(tokens)))
        }
        Event::Paid { seat, tokens }
        | Event::Anted { seat, tokens }
        | Event::Left { seat, tokens } => Some((seat, count(tokens))),
        _ => None,
    }
}

/// The next rise, unless the game is over or should be by then.
fn next_rise(setup: &Setup, table: &Table, seconds: u32) -> Option<Rise> {
    let end = setup.ending.minutes()? * 60;
    table.stakes_at(seconds).next.filter(|rise| {
        table.turn().is_some() && (rise.at < end || seconds >= end || rise.at <= seconds + 60)
    })
}

/// The seconds until the stake rises, or else until the chosen time is up.
fn seconds_left(setup: &Setup, table: &Table, seconds: u32) -> Option<u32> {
    let due = next_rise(setup, table, seconds).map_or(setup.ending.minutes()? * 60, |rise| rise.at);
    Some(due.saturating_sub(seconds))
}

/// Time is shown in coarse steps, so that a table at rest is seldom drawn again.
fn step_of(setup: &Setup, left: u32) -> u32 {
    let has_limit = matches!(setup.ending, Ending::TimeLimit { .. });
    if has_limit || left > 60 { 60 } else { COUNTDOWN_STEP }
}

fn status(setup: &Setup, table: &Table, seconds: u32) -> DreidelStatus {
    let stakes = table.stakes_at(seconds);
    let left = seconds_left(setup, table, seconds).unwrap_or(0);
    DreidelStatus {
        ending: ending_kind(setup.ending),
        spin_off: table.spin_off().is_some(),
        seconds_left: count(left.next_multiple_of(step_of(setup, left))),
        stake: count(stakes.current),
        next_stake: next_rise(setup, table, seconds).map_or(0, |rise| count(rise.stake)),
        shin_cost: count(stakes.current * setup.house_rules.shin_cost),
    }
}
