//! What the computer players say now and then. It follows from what everybody has seen, so it gives
//! nothing away.

use std::time::Duration;

use cards::Rank;
use games::durak::{Durak, Event, Move, Seat};
use slint::{Model, SharedString, Timer};

use super::DurakTable;
use crate::shell::Table;
use crate::ui::DurakBanter;

const SHOWN_FOR: Duration = Duration::from_millis(2600);
/// After a remark, the table is silent for this many bouts.
const SILENCE: usize = 3;
/// The cards of a bout that is worth a remark.
const LARGE_BOUT: usize = 5;

#[derive(Default)]
pub(super) struct Banter {
    pub(super) saying: Option<(Seat, SharedString)>,
    silent_until_bout: usize,
    timer: Timer,
}

#[derive(Clone, Copy)]
enum Mood {
    Burdened,
    Gloating,
    Proud,
    Awed,
    Relieved,
}

/// Who has cause to speak after a move, the best cause first.
fn causes(before: &Durak, events: &[Event]) -> Vec<(Seat, Mood)> {
    let position = before.position();
    let (attacker, defender) = (position.attacker(), position.defender());
    let of_event = |&event: &Event| match event {
        Event::WentOut(seat) => vec![(seat, Mood::Relieved)],
        Event::PickedUp(_, cards) if cards.len() >= LARGE_BOUT => {
            vec![(defender, Mood::Burdened), (attacker, Mood::Gloating)]
        }
        Event::Discarded(cards) if cards.len() >= LARGE_BOUT => {
            vec![(defender, Mood::Proud), (attacker, Mood::Awed)]
        }
        Event::Moved(_, Move::Beat(_, card))
            if card.suit() == position.trump() && card.rank() == Rank::Ace =>
        {
            vec![(attacker, Mood::Awed)]
        }
        _ => Vec::new(),
    };
    events.iter().rev().flat_map(of_event).collect()
}

impl DurakTable {
    pub(super) fn react(&mut self, before: &Durak, events: &[Event]) {
        let is_silent = self.preferences.get().options.quiet
            || before.bout() < self.banter.silent_until_bout
            || self.sitting.notes().is_none_or(|notes| notes.is_puzzle());
        let is_computer = |&(seat, _): &(Seat, Mood)| {
            Some(seat) != self.you() && self.company().is_none_or(|all| all.person(seat).is_none())
        };
        let cause = causes(before, events).into_iter().find(is_computer).filter(|_| !is_silent);
        let Some((seat, mood)) = cause else { return };
        let words = self.shell.global::<DurakBanter>();
        let lines = match mood {
            Mood::Burdened => words.get_burdened(),
            Mood::Gloating => words.get_gloating(),
            Mood::Proud => words.get_proud(),
            Mood::Awed => words.get_awed(),
            Mood::Relieved => words.get_relieved(),
        };
        let line = lines.row_data((seat + before.bout()) % lines.row_count().max(1));
        self.banter.saying = line.map(|line| (seat, line));
        self.banter.silent_until_bout = before.bout() + SILENCE;
        self.this.after(&self.banter.timer, SHOWN_FOR, |table| {
            table.banter.saying = None;
            table.go_on();
        });
    }
}
