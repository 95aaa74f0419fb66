//! What the player does at the table. Each input first skips whatever is still being shown, and then
//! acts on the game as it stands, so none is lost to an animation.

use cards::Card;
use games::durak::{Durak, Level, Move, Phase, Refusal};
use games::session::{Seat, Seated};
use parlor_jobs::durak::{Advise, PlayOut};
use slint::SharedString;

use super::picking::{in_company, playable};
use super::{Advice, DurakTable};
use crate::durak::data::GameNotes;
use crate::durak::words::Words;
use crate::shell::{Handle, Shell, Table, index};
use crate::ui::{DurakAction, DurakTableAdapter, DurakWords};

pub(super) fn connect(shell: &Shell, this: &Handle<DurakTable>) {
    let adapter = shell.global::<DurakTableAdapter>();
    adapter.on_pick(this.call2(|table, face, together| table.pick(card(face), together)));
    adapter.on_lift(this.call1(|table, face| table.lift(card(face))));
    adapter.on_drop(this.call2(|table, face, spot| table.drop_card(card(face), index(spot))));
    adapter.on_choose(this.call1(|table, spot| table.choose(index(spot))));
    adapter.on_tap_felt(this.call(DurakTable::tap_felt));
    adapter.on_move_cursor(this.call1(DurakTable::move_cursor));
    adapter.on_pick_at_cursor(this.call1(DurakTable::pick_at_cursor));
    adapter.on_act(this.call(DurakTable::press_button));
    adapter.on_undo(this.call(DurakTable::undo));
    adapter.on_hint(this.call(DurakTable::ask_for_hint));
}

fn card(face: i32) -> Option<Card> {
    Card::from_index(index(face))
}

impl DurakTable {
    /// Takes back picked cards, or else a hint, and says whether there was either.
    pub(in crate::durak) fn back_out(&mut self) -> bool {
        let has_hint = !matches!(self.advice, Advice::Unasked);
        if !self.put_back() {
            self.advice = Advice::Unasked;
            self.draw();
            return has_hint;
        }
        true
    }

    /// Puts picked cards back, and says whether there were any.
    fn put_back(&mut self) -> bool {
        let under_way = self.picking.clear();
        self.complaint = None;
        self.draw();
        under_way
    }

    pub(super) fn sorted_hand(&self, game: &Durak) -> Vec<Card> {
        let position = game.position();
        let hand = self.you().map(|you| position.hand(you)).unwrap_or_default();
        self.preferences.get().options.sorted(hand, position.trump())
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) {
        let attacks = self.in_play().map(|game| game.position().unbeaten()).unwrap_or_default();
        self.complain(|words| words.refusal(refusal, attacks));
    }

    pub(super) fn complain(&mut self, complaint: impl FnOnce(&Words) -> SharedString) {
        self.complaint = self.words().as_ref().map(complaint);
        self.shell.announce(self.complaint.clone().unwrap_or_default());
        self.draw();
    }

    /// Skips to the game's present state, and returns it if it is still being played.
    fn skip_ahead(&mut self) -> Option<Durak> {
        self.complaint = None;
        if !self.moments.is_empty() {
            self.moments.clear();
            self.advance();
        }
        self.in_play().cloned()
    }

    /// The game, if `card` is in the player's hand and it is their move. Out of turn, a card that
    /// could be added is held ready, and any other is told to wait.
    fn reach_for(&mut self, card: Card) -> Option<Durak> {
        let you = self.you().filter(|_| !self.is_veiled)?;
        let game = self.skip_ahead().filter(|game| game.position().hand(you).contains(card))?;
        let position = game.position();
        let mover = position.to_move()?;
        if mover == you {
            return Some(game);
        }
        if !position.rules().are_on_one_side(position.defender(), you)
            && position.table().whole_ranks().contains(card)
        {
            self.picking.hold(card);
            self.draw();
        } else {
            self.complain(|words| words.table.invoke_not_your_move(words.who(mover)));
        }
        None
    }

    fn follow(&mut self, picked: Result<Option<Move>, Refusal>) {
        match picked {
            Ok(Some(mv)) => self.play(mv),
            Ok(None) => {
                self.draw();
                self.shell.announce(self.prompt());
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn pick(&mut self, card: Option<Card>, together: bool) {
        let Some((card, game)) = card.and_then(|c| Some((c, self.reach_for(c)?))) else { return };
        let picked = self.picking.tap(&game, card, together);
        if matches!(picked, Ok(Some(_))) {
            // The hand closes up, and another card comes to lie under the pointer.
            self.shell.ignore_second_click();
        }
        self.follow(picked);
    }

    fn lift(&mut self, card: Option<Card>) {
        let game = self.skip_ahead().filter(|_| self.your_turn().is_some());
        if let Some((card, game)) = card.zip(game) {
            self.picking.lift(&game, card);
            self.draw();
        }
    }

    fn drop_card(&mut self, card: Option<Card>, spot: usize) {
        let Some((card, game)) = card.and_then(|c| Some((c, self.reach_for(c)?))) else { return };
        let picked = self.picking.drop(&game, card, spot);
        self.follow(picked);
    }

    fn choose(&mut self, spot: usize) {
        self.follow(Ok(self.picking.target_at(spot)));
    }

    fn tap_felt(&mut self) {
        if self.put_back() {
            return;
        }
        if self.moments.is_empty() {
            self.hurried = true;
            // A search under way goes on, and its answer is then played at once.
            self.sitting.hurry();
            if self.timer.running() {
                self.advance();
            }
        } else {
            self.skip_ahead();
        }
    }

    fn move_cursor(&mut self, step: i32) {
        let Some(game) = self.skip_ahead().filter(|_| self.your_turn().is_some()) else { return };
        self.picking.move_cursor(&self.sorted_hand(&game), playable(game.position()), step);
        self.draw();
        let Some(words) = self.words() else { return };
        let target = self.picking.target_at_cursor().map(|mv| words.advice(mv));
        let card = self.picking.cursor().map(|card| words.spoken(card));
        self.shell.announce(target.or(card).unwrap_or_default());
    }

    fn pick_at_cursor(&mut self, together: bool) {
        let cursor = self.picking.cursor();
        let picked = self.picking.picked();
        if self.action() == DurakAction::Unveil && !together {
            self.hand_over();
        } else if self.your_turn().is_none() || !self.moments.is_empty() {
            // Another key skips a pause, so that nobody plays a card by hurrying.
        } else if together
            && self.in_play().is_some_and(|game| game.position().phase() != Phase::Lead)
        {
            // Up only gathers cards for a lead. It must not play one.
        } else if let Some(target) = self.picking.target_at_cursor() {
            self.play(target);
        } else if self.picking.is_gathering() && !together && !picked.is_empty() {
            self.play(Move::Lead(picked));
        } else if cursor.is_some() {
            self.pick(cursor, together);
        } else {
            self.move_cursor(1);
        }
    }

    /// What the button beside the prompt does.
    pub(super) fn action(&self) -> DurakAction {
        let Some(position) = self.in_play().map(Durak::position) else {
            return if self.moments.is_empty() { DurakAction::Result } else { DurakAction::None };
        };
        let (is_host, is_settled) = (!self.sitting.is_visiting(), self.moments.is_empty());
        match position.phase() {
            _ if is_settled && self.next_holder().is_some() && !self.passes_unasked() => {
                DurakAction::Unveil
            }
            _ if is_host && self.awaited().is_some() => DurakAction::StandIn,
            _ if self.in_play().is_some_and(|game| self.has_people_in(game))
                && self.your_turn().is_none() =>
            {
                DurakAction::None
            }
            _ if is_host && self.you().is_some_and(|you| !position.is_in(you)) => DurakAction::Skip,
            _ if position.to_move() != self.you() || !self.moments.is_empty() => DurakAction::None,
            Phase::Defend => DurakAction::Take,
            Phase::Add if position.is_taking() => DurakAction::DoneAdding,
            Phase::Add => DurakAction::Done,
            _ if self.picking.is_gathering() => DurakAction::Lead,
            _ if in_company(position).is_empty() => DurakAction::None,
            _ => DurakAction::Several,
        }
    }

    fn press_button(&mut self) {
        self.complaint = None;
        match self.action() {
            DurakAction::None => {}
            DurakAction::Several => {
                self.picking.gather();
                self.follow(Ok(None));
            }
            DurakAction::Lead if self.picking.picked().is_empty() => {
                self.put_back();
            }
            DurakAction::Lead => self.play(Move::Lead(self.picking.picked())),
            DurakAction::Take => self.play(Move::Take),
            DurakAction::Done | DurakAction::DoneAdding => self.play(Move::Pass),
            DurakAction::Unveil => self.hand_over(),
            DurakAction::StandIn => {
                self.awaited()
                    .into_iter()
                    .for_each(|seat| self.change_person(seat, |person| person.has_stand_in = true));
            }
            DurakAction::Skip => self.play_out(),
            DurakAction::Result => self.show_result(),
        }
    }

    /// The levels that search would keep the player waiting, so they play as `normal` here, unless the
    /// player's own result still hangs on it.
    fn play_out(&mut self) {
        let Some((record, notes)) = self.sitting.saved() else { return };
        let matters = self.score().is_none() || notes.series.is_some();
        let hasten = |level: Level| if matters { level } else { level.min(Level::Normal) };
        let levels = notes.levels(record.state()).into_iter().map(hasten).collect();
        let rest = PlayOut { record: record.clone(), levels, seed: notes.seed };
        let played = self.this.call1(|table, moves: Option<Vec<Move>>| {
            table.rewrite(|session, _| {
                for mv in moves.unwrap_or_default() {
                    let seat = session.computer_to_move().map_or(Seat::Spectator, Seat::Player);
                    session.submit(seat, session.revision(), mv).ok();
                }
            });
        });
        self.timer.stop();
        self.sitting.dismiss_computer();
        self.playing_out = Some(self.shell.run(&rest, played));
    }

    pub(super) fn can_hint(&self) -> bool {
        self.sitting.notes().is_some_and(GameNotes::allows_help)
            && self.your_turn().is_some_and(|game| !game.is_forced())
    }

    fn ask_for_hint(&mut self) {
        self.skip_ahead();
        if !self.can_hint() || !matches!(self.advice, Advice::Unasked) {
            return;
        }
        if self.company().is_none() {
            self.sitting.change_notes(|notes| notes.helped = true);
        }
        let Some(search) = self.record().cloned().map(Advise) else { return };
        let found = self.this.call1(|table, hint: Option<Option<_>>| {
            table.advice = hint.flatten().map_or(Advice::Unasked, Advice::Given);
            if let (Advice::Given(hint), Some(words)) = (&table.advice, table.words()) {
                table.shell.announce(words.hint(hint));
            }
            table.go_on();
        });
        self.advice = Advice::Awaited { _search: self.shell.run(&search, found) };
        self.draw();
    }

    pub(in crate::durak) fn ask_to_give_up(&mut self) {
        let give_up = || self.shell.global::<DurakWords>().get_ask_give_up();
        let Some(prompt) = self.ask_to_end_for_all().or_else(|| self.is_at_stake().then(give_up))
        else {
            return self.leave();
        };
        // Meanwhile another window may begin another game.
        let id = |table: &Self| table.sitting.notes().map(|notes| notes.id.clone());
        let asked_about = id(self);
        let give_up = self.this.call(move |table| {
            if id(table) == asked_about {
                table.leave();
            }
        });
        self.shell.ask(prompt, give_up);
    }
}
