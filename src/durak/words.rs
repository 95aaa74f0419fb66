//! Chooses the sentence for a card, a move, an event or a result, in the user's language.

use cards::{Card, CardSet};
use games::Record;
use games::durak::{Durak, Event, Hint, Level, Move, Outcome, Reason, Refusal, Seat};
use slint::{ComponentHandle, Model, SharedString};

use super::data::{GameNotes, LONGEST_NAME, Score};
use super::seating::Seating;
use crate::shell::{count, isolate, place_of, tidy_name};
use crate::ui::{
    AppWindow, DurakCoachWords, DurakPeopleWords, DurakResult, DurakScore, DurakWords,
};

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

impl<'a> Words<'a> {
    pub(super) fn new(window: &'a AppWindow, seating: Seating<'a>) -> Self {
        Self { window, seating, table: window.global(), coach: window.global() }
    }

    /// An opponent's name. It is empty for the player, whom sentences call "you".
    pub(super) fn who(&self, seat: Seat) -> SharedString {
        if seat == self.seating.you { SharedString::new() } else { self.name(seat) }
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

    pub(super) fn advice(&self, mv: Move) -> SharedString {
        let (coach, cards) = (&self.coach, self.signs(mv.cards()));
        match mv {
            Move::Lead(_) => coach.invoke_lead(cards),
            Move::Add(_) => coach.invoke_add(cards),
            Move::Beat(attack, _) => coach.invoke_beat(self.signs(attack), cards),
            Move::Transfer(_) => coach.invoke_transfer(cards),
            Move::Show(_) => coach.invoke_show(cards),
            Move::Take => coach.get_take(),
            _ => coach.get_pass(),
        }
    }

    pub(super) fn reason(&self, reason: Reason) -> SharedString {
        let coach = &self.coach;
        match reason {
            Reason::OnlyMove => coach.get_only_move(),
            Reason::ForcedWin => coach.get_forced_win(),
            Reason::ForcedTie => coach.get_forced_tie(),
            Reason::LostAnyway => coach.get_lost_anyway(),
            Reason::Unbeatable => coach.get_unbeatable(),
            Reason::ShedsSeveral => coach.get_sheds_several(),
            Reason::ShedsCheapest => coach.get_sheds_cheapest(),
            Reason::DefenderTakes => coach.get_defender_takes(),
            Reason::NoNewRank => coach.get_no_new_rank(),
            Reason::CheapestAnswer => coach.get_cheapest_answer(),
            Reason::PassesAttackOn => coach.get_passes_attack_on(),
            Reason::CannotBeatAll => coach.get_cannot_beat_all(),
            Reason::SavesTrumps => coach.get_saves_trumps(),
            Reason::GainsTrump => coach.get_gains_trump(),
            Reason::KeepsCards => coach.get_keeps_cards(),
            _ => coach.get_did_best(),
        }
    }

    pub(super) fn hint(&self, hint: &Hint) -> SharedString {
        let chances = self.coach.invoke_chances(percent(hint.chance));
        join([self.advice(hint.best), self.reason(hint.reason), chances], " ")
    }

    pub(super) fn table_of(&self, notes: &GameNotes, game: &Durak) -> SharedString {
        let rules = game.position().rules();
        let (opponents, deck) = (count(rules.players - 1), count(usize::from(rules.deck)));
        let level = if notes.company.is_some() { -1 } else { place_of(Level::ALL, notes.level) };
        self.table.invoke_table(opponents, level, deck, rules.transfer)
    }

    /// The result of a game that is closed.
    pub(super) fn result(&self, notes: &GameNotes, game: &Durak) -> DurakResult {
        let (words, position) = (&self.table, game.position());
        if let Some(result) = self.common_result(notes, game) {
            return result;
        }
        let (score, headline) = match notes.score(game) {
            Some(Score::Win) => (DurakScore::Win, words.get_won()),
            Some(Score::Tie) => (DurakScore::Tie, words.get_tied()),
            _ if notes.left => (DurakScore::Loss, words.get_gave_up()),
            _ => (DurakScore::Loss, words.get_lost()),
        };
        let (fool, ending) = match position.outcome() {
            _ if score == DurakScore::Loss => {
                (Some(notes.seat), words.invoke_left_with(count(position.hand(notes.seat).len())))
            }
            Some(Outcome::Fool(seat)) => (Some(seat), words.invoke_is_fool(self.who(seat))),
            Some(Outcome::Tie) => (None, words.get_no_fool()),
            None => (None, SharedString::new()),
        };
        let remark = match score {
            _ if !notes.counts(game) => Some(words.get_practice()),
            DurakScore::Win if notes.helped => Some(words.get_helped()),
            _ => None,
        };
        let detail = join([ending].into_iter().chain(remark), " ");
        DurakResult { score, headline, detail, portrait: fool.map_or(-1, |s| self.portrait(s)) }
    }

    /// A result that is not the player's own: the host has ended the game, or several people look at it.
    fn common_result(&self, notes: &GameNotes, game: &Durak) -> Option<DurakResult> {
        let is_shared = notes.company.as_ref()?.shares_device(notes.seat);
        let (score, headline, detail, portrait) = match game.position().outcome() {
            Some(Outcome::Fool(seat)) if is_shared => (
                DurakScore::Loss,
                self.table.invoke_is_fool(self.name(seat)),
                SharedString::new(),
                self.portrait(seat),
            ),
            None if notes.is_cut_short(game) => (
                DurakScore::Tie,
                self.people().invoke_called_off(),
                self.people().invoke_not_counted(),
                -1,
            ),
            None if is_shared => {
                (DurakScore::Tie, self.people().invoke_called_off(), SharedString::new(), -1)
            }
            _ => return None,
        };
        Some(DurakResult { score, headline, detail, portrait })
    }

    pub(super) fn portrait(&self, seat: Seat) -> i32 {
        count(self.seating.face(seat))
    }
}
