//! Puts what happened at the table into sentences.

use games::Record;
use games::dreidel::{Event, Letter, Player, Seat, Table};
use slint::SharedString;

use super::data::names;
use crate::shell::{Shell, count, isolate, shortened};
use crate::ui::DreidelWords;

/// What the players are called, ready to be placed in a sentence. The nameless are called after their
/// emblems, in the language of the moment.
pub(super) fn names_of<'a>(
    shell: &Shell,
    players: impl IntoIterator<Item = &'a Player>,
) -> Vec<SharedString> {
    let mut players = Vec::from_iter(players.into_iter().cloned());
    for seat in 0..players.len() {
        if players[seat].name.is_empty() {
            let name =
                shell.global::<DreidelWords>().invoke_emblem_name(names::emblem(&players[seat]));
            players[seat].name = names::tidy(&name, &players);
        }
    }
    players.iter().map(|player| isolate(&shortened(&player.name, names::LONGEST))).collect()
}

/// The same for every seat of a table.
pub(super) fn seat_names(shell: &Shell, table: &Table) -> Vec<SharedString> {
    names_of(shell, table.seats().iter().map(Seat::player))
}

/// Describes the events of one action.
pub(super) struct Words<'a> {
    words: DreidelWords<'a>,
    record: &'a Record<Table>,
    names: Vec<SharedString>,
}

impl<'a> Words<'a> {
    pub fn new(shell: &'a Shell, record: &'a Record<Table>) -> Self {
        Self { words: shell.global(), record, names: seat_names(shell, record.state()) }
    }

    /// The main thing, such as "Gimel: Ana takes all 7". With no events, the game's first words.
    pub fn headline(&self, events: &[Event]) -> SharedString {
        let words = &self.words;
        let moved = events.iter().find_map(|event| match *event {
            Event::Took { tokens, .. } | Event::Paid { tokens, .. } => Some(count(tokens)),
            _ => None,
        });
        let main = events.iter().find_map(|event| match *event {
            Event::Spun { seat, letter } => {
                Some(words.invoke_result(self.face(letter), self.name(seat), moved.unwrap_or(0)))
            }
            Event::SpunOff { seat, letter } => {
                Some(words.invoke_spun_off(self.face(letter), self.name(seat)))
            }
            Event::Joined { seat } => Some(words.invoke_joined(self.name(seat))),
            Event::Left { seat, .. } => Some(words.invoke_left(self.name(seat))),
            Event::Starts { .. } => Some(words.invoke_by_lot()),
            _ => None,
        });
        main.unwrap_or_else(|| if events.is_empty() { words.invoke_opening() } else { "".into() })
    }

    /// What else followed: a tie, an ante, players going out.
    pub fn details(&self, events: &[Event]) -> SharedString {
        let (words, table) = (&self.words, self.record.state());
        let mut sentences: Vec<SharedString> = Vec::new();
        let (mut out, mut has_ante) = (Vec::new(), false);
        for event in events {
            match *event {
                Event::Tied { letter } => sentences.push(words.invoke_tied(self.face(letter))),
                Event::Starts { seat } => sentences.push(words.invoke_starts(self.name(seat))),
                Event::StakeRose { stake } => sentences.push(words.invoke_stake_rose(count(stake))),
                Event::Anted { .. } => has_ante = true,
                Event::Out { seat } => out.push(self.name(seat)),
                _ => {}
            }
        }
        if has_ante {
            sentences.push(words.invoke_ante(count(table.stakes_at(table.seconds()).current)));
        }
        if !out.is_empty() {
            sentences.push(words.invoke_out(count(out.len()), out.join(", ").into()));
        }
        if events.is_empty() {
            sentences.push(words.invoke_highest_starts());
        }
        sentences.join(" ").into()
    }

    /// The first thing that an undo has taken back, if it kept so many actions. `None` for the end.
    pub fn undone(&self, kept: usize) -> Option<SharedString> {
        let (events, _) = self.record.history().nth(kept)?;
        (!matches!(events[..], [Event::Ended(_)])).then(|| self.headline(&events))
    }

    /// Everything, and whose turn it is, for a screen reader.
    pub fn spoken(&self, events: &[Event]) -> String {
        let turn = self.record.state().turn().map(|seat| self.words.invoke_turn(self.name(seat)));
        let mut parts = vec![self.headline(events), self.details(events), turn.unwrap_or_default()];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn name(&self, seat: usize) -> SharedString {
        self.names[seat].clone()
    }

    fn face(&self, letter: Letter) -> i32 {
        count(super::top::face(letter, self.record.setup().house_rules.israeli))
    }
}
