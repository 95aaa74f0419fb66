//! Puts what happened at the table into sentences.

use games::Record;
use games::dreidel::{Event, Letter, Player, Table};
use slint::SharedString;

use super::data::names;
use crate::shell::{Shell, count, isolate, shortened};
use crate::ui::DreidelWords;

/// The player's name, to be placed in a sentence.
pub(super) fn name(player: &Player) -> SharedString {
    isolate(&shortened(&player.name, names::LONGEST))
}

/// The names of several players, with commas.
pub(super) fn list<'a>(players: impl IntoIterator<Item = &'a Player>) -> SharedString {
    players.into_iter().map(name).collect::<Vec<_>>().join(", ").into()
}

/// Describes the events of one action.
pub(super) struct Words<'a> {
    words: DreidelWords<'a>,
    record: &'a Record<Table>,
}

impl<'a> Words<'a> {
    pub fn new(shell: &'a Shell, record: &'a Record<Table>) -> Self {
        Self { words: shell.global(), record }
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
            _ => None,
        });
        main.unwrap_or_else(|| if events.is_empty() { words.invoke_opening() } else { "".into() })
    }

    /// What else followed: a tie, an ante, players going out.
    pub fn details(&self, events: &[Event]) -> SharedString {
        let (words, table) = (&self.words, self.record.state());
        let player = |seat: usize| table.seats()[seat].player();
        let mut sentences: Vec<SharedString> = Vec::new();
        let (mut out, mut has_ante) = (Vec::new(), false);
        for event in events {
            match *event {
                Event::Tied { letter } => sentences.push(words.invoke_tied(self.face(letter))),
                Event::Starts { seat } => sentences.push(words.invoke_starts(self.name(seat))),
                Event::StakeRose { stake } => sentences.push(words.invoke_stake_rose(count(stake))),
                Event::Anted { .. } => has_ante = true,
                Event::Out { seat } => out.push(player(seat)),
                _ => {}
            }
        }
        if has_ante {
            sentences.push(words.invoke_ante(count(table.stakes_at(table.seconds()).current)));
        }
        if !out.is_empty() {
            sentences.push(words.invoke_out(count(out.len()), list(out)));
        }
        if events.is_empty() {
            sentences.push(words.invoke_highest_starts());
        }
        sentences.join(" ").into()
    }

    /// Everything, and whose turn it is, for a screen reader.
    pub fn spoken(&self, events: &[Event]) -> String {
        let turn = self.record.state().turn().map(|seat| self.words.invoke_turn(self.name(seat)));
        let mut parts = vec![self.headline(events), self.details(events), turn.unwrap_or_default()];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn name(&self, seat: usize) -> SharedString {
        name(self.record.state().seats()[seat].player())
    }

    fn face(&self, letter: Letter) -> i32 {
        count(super::top::face(letter, self.record.setup().house_rules.israeli))
    }
}
