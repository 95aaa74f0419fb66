//! Puts what happened at the table into sentences.

use games::dreidel::{Event, Letter};
use slint::SharedString;

use super::names;
use super::session::Session;
use crate::shell::{Shell, count};
use crate::ui::DreidelWords;

/// Describes the events of one action.
pub(super) struct Commentary<'a> {
    words: DreidelWords<'a>,
    session: &'a Session,
}

impl<'a> Commentary<'a> {
    pub fn new(shell: &'a Shell, session: &'a Session) -> Self {
        Self { words: shell.global(), session }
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
        let (words, table) = (&self.words, self.session.table());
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
            sentences.push(words.invoke_out(count(out.len()), names::list(out)));
        }
        if events.is_empty() {
            sentences.push(words.invoke_highest_starts());
        }
        sentences.join(" ").into()
    }

    /// Everything, and whose turn it is, for a screen reader.
    pub fn spoken(&self, events: &[Event]) -> String {
        let turn = self.session.table().turn().map(|seat| self.words.invoke_turn(self.name(seat)));
        let mut parts = vec![self.headline(events), self.details(events), turn.unwrap_or_default()];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    fn name(&self, seat: usize) -> SharedString {
        names::of(self.session.table().seats()[seat].player())
    }

    fn face(&self, letter: Letter) -> i32 {
        count(super::top::face(letter, self.session.setup().house_rules.israeli))
    }
}
