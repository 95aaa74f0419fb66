//! Chooses the sentence for a card, a move or an event, in the user's language.

mod coach;
mod result;

use cards::{Card, CardSet};
use games::Record;
use games::durak::{Durak, Event, Level, Move, Refusal, Rules, Seat};
use slint::{ComponentHandle, Model, SharedString};

use super::data::{GameNotes, LONGEST_NAME};
use super::seating::Seating;
use crate::shell::{count, index, isolate, place_of, tidy_name};
use crate::ui::{AppWindow, DurakCoachWords, DurakPeopleWords, DurakWords};

pub(super) struct Words<'a> {
    window: &'a AppWindow,
    pub(super) seating: Seating<'a>,
    pub(super) table: DurakWords<'a>,
    pub(super) coach: DurakCoachWords<'a>,
}

/// A card as the views know it.
pub(super) fn face(card: Card) -> i32 {
    count(card.index())
}

pub(super) fn percent(chance: f32) -> i32 {
    (chance * 100.0).round() as i32
}

/// Puts the texts that are not empty one after the other.
pub(super) fn join(texts: impl IntoIterator<Item = SharedString>, between: &str) -> SharedString {
    let texts: Vec<String> = texts.into_iter().filter(|t| !t.is_empty()).map(Into::into).collect();
    texts.join(between).into()
}

/// One who gave no name goes by their seat.
pub(super) fn person_name(window: &AppWindow, typed: &str, seat: Seat) -> SharedString {
    match tidy_name(typed, LONGEST_NAME) {
        name if name.is_empty() => window.global::<DurakPeopleWords>().invoke_unnamed(count(seat)),
        name => isolate(&name),
    }
}

/// `None` stands for several levels.
pub(super) fn level_name(window: &AppWindow, level: Option<Level>) -> SharedString {
    let words = window.global::<DurakWords>();
    let name =
        level.and_then(|level| words.get_levels().row_data(index(place_of(Level::ALL, level))));
    name.unwrap_or_else(|| words.get_mixed_levels())
}

/// A line about a table. `levels` says who plays, and may be empty.
pub(super) fn describe_table(
    window: &AppWindow,
    rules: &Rules,
    levels: SharedString,
    match_to: u8,
) -> SharedString {
    let words = window.global::<DurakWords>();
    let seats = words.invoke_seats(count(rules.players), rules.teams);
    let deck = words.invoke_cards(count(usize::from(rules.deck)));
    let transfer = rules.transfer.then(|| words.get_transfers_on());
    let series = (match_to > 1).then(|| words.invoke_match_to(match_to.into()));
    join([seats, levels, deck].into_iter().chain(transfer).chain(series), " · ")
}

impl<'a> Words<'a> {
    pub(super) fn new(window: &'a AppWindow, seating: Seating<'a>) -> Self {
        Self { window, seating, table: window.global(), coach: window.global() }
    }

    /// An opponent's name. It is empty for the player, whom sentences call "you".
    pub(super) fn who(&self, seat: Seat) -> SharedString {
        if seat == self.seating.you { SharedString::new() } else { self.name(seat) }
    }

    /// The same, but "You" for the player.
    pub(super) fn label(&self, seat: Seat) -> SharedString {
        if seat == self.seating.you { self.table.get_you() } else { self.name(seat) }
    }

    pub(super) fn name(&self, seat: Seat) -> SharedString {
        match self.seating.company.and_then(|company| company.person(seat)) {
            Some(person) => person_name(self.window, &person.name, seat),
            None => {
                self.table.get_opponents().row_data(self.seating.face(seat)).unwrap_or_default()
            }
        }
    }

    pub(super) fn people(&self) -> DurakPeopleWords<'a> {
        self.window.global()
    }

    /// Such as "7♣ 7♦".
    pub(super) fn signs(&self, cards: impl Into<CardSet>) -> SharedString {
        let signs = cards.into().iter().map(|card| self.table.invoke_sign(face(card)));
        Some(join(signs, " "))
            .filter(|text| !text.is_empty())
            .map(|t| isolate(&t))
            .unwrap_or_default()
    }

    /// Cards of one suit, such as "♣ 6 7 Q".
    pub(super) fn suit_line(&self, cards: CardSet) -> SharedString {
        let Some(first) = cards.lowest() else { return SharedString::new() };
        let ranks = cards.iter().map(|card| self.table.invoke_rank_sign(face(card)));
        let line = join([self.table.invoke_suit_sign(face(first))].into_iter().chain(ranks), " ");
        slint::format!("\u{2066}{line}\u{2069}")
    }

    pub(super) fn spoken(&self, card: Card) -> SharedString {
        self.table.invoke_spoken(face(card))
    }

    pub(super) fn progress(&self, game: &Durak) -> SharedString {
        let held = game.position().hand(self.seating.you).len();
        self.table.invoke_progress(count(game.bout()), count(held))
    }

    /// Who attacks first, and who holds the trump card where the deal leaves no stock.
    pub(super) fn opening(&self, record: &Record<Durak>) -> SharedString {
        let (setup, position) = (record.setup(), record.opening().position());
        let shown: CardSet = setup.shown_trump().into_iter().collect();
        let dealt_trump = (position.stock_len() == 0).then(|| {
            let last = self.who(setup.rules().players - 1);
            self.table.invoke_is_dealt_trump(last, self.signs(position.trump_card()))
        });
        let first = self.table.invoke_starts(self.who(setup.first()), self.signs(shown));
        join(dealt_trump.into_iter().chain([first]), "\n")
    }

    pub(super) fn played(&self, seat: Seat, mv: Move) -> SharedString {
        let (words, who, cards) = (&self.table, self.who(seat), self.signs(mv.cards()));
        match mv {
            Move::Lead(_) => words.invoke_leads(who, cards),
            Move::Add(_) => words.invoke_adds(who, cards),
            Move::Beat(attack, _) => words.invoke_beats(who, self.signs(attack), cards),
            Move::Transfer(_) => words.invoke_transfers(who, cards),
            Move::Show(_) => words.invoke_shows(who, cards),
            Move::Take => words.invoke_takes(who),
            _ => words.invoke_passes(who),
        }
    }

    /// Names no card that is hidden from the player. Empty for events that are not told.
    pub(super) fn event(&self, event: Event) -> SharedString {
        let words = &self.table;
        match event {
            Event::Moved(seat, mv) => self.played(seat, mv),
            Event::Discarded(_) => words.get_all_beaten(),
            Event::PickedUp(seat, cards) => {
                words.invoke_picks_up(self.who(seat), count(cards.len()))
            }
            Event::Drew(seat, cards) => words.invoke_draws(self.who(seat), count(cards.len())),
            Event::WentOut(seat) => words.invoke_goes_out(self.who(seat)),
            _ => SharedString::new(),
        }
    }

    /// Why a card cannot be played while these `attacks` are unbeaten.
    pub(super) fn refusal(&self, refusal: Refusal, attacks: CardSet) -> SharedString {
        let words = &self.table;
        match refusal {
            Refusal::DoesNotBeat(_, card) => {
                words.invoke_does_not_beat(self.signs(card), self.signs(attacks))
            }
            Refusal::RankNotOnTable(card) => words.invoke_rank_not_on_table(self.signs(card)),
            Refusal::OverCap(cap) => words.invoke_over_cap(count(cap)),
            Refusal::NotOneRank => words.get_not_one_rank(),
            Refusal::TooLateToTransfer => words.get_too_late_to_transfer(),
            Refusal::NextHoldsTooFew => words.get_next_holds_too_few(),
            _ => words.get_not_now(),
        }
    }

    /// The title over the cards that a seat holds.
    pub(super) fn holds(&self, seat: Seat) -> SharedString {
        let is_person = self.seating.company.is_some_and(|company| company.person(seat).is_some());
        match self.table.get_opponents_hold().row_data(self.seating.face(seat)) {
            Some(title) if !is_person => title,
            _ => self.table.invoke_holds(self.who(seat)),
        }
    }

    pub(super) fn table_of(&self, notes: &GameNotes, game: &Durak) -> SharedString {
        let levels = match notes.company {
            Some(_) => self.table.get_with_friends(),
            None => level_name(self.window, notes.common_level()),
        };
        let match_to = notes.series.as_ref().map_or(1, |series| series.to);
        describe_table(self.window, game.position().rules(), levels, match_to)
    }

    pub(super) fn portrait(&self, seat: Seat) -> i32 {
        count(self.seating.face(seat))
    }
}
