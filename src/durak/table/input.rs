//! What the player does at the table. Each input first skips whatever is still being shown, and then
//! acts on the game as it stands, so none is lost to an animation.

use cards::Card;
use games::durak::{Durak, Level, Move, Phase, Refusal};
use parlor_jobs::durak::{Advise, PlayOut, Think};
use slint::SharedString;

use super::picking::{in_company, playable};
use super::{Advice, Table};
use crate::durak::YOU;
use crate::durak::data::must_pass;
use crate::durak::words::Words;
use crate::shell::{Handle, Shell, index};
use crate::ui::{DurakAction, DurakAdapter, DurakSheet, DurakTableAdapter};

pub(super) fn connect(shell: &Shell, this: &Handle<Table>) {
    let adapter = shell.global::<DurakTableAdapter>();
    adapter.on_pick(this.call2(|table, face, together| table.pick(card(face), together)));
    adapter.on_lift(this.call1(|table, face| table.lift(card(face))));
    adapter.on_drop(this.call2(|table, face, spot| table.drop_card(card(face), index(spot))));
    adapter.on_choose(this.call1(|table, spot| table.choose(index(spot))));
    adapter.on_tap_felt(this.call(Table::tap_felt));
    adapter.on_move_cursor(this.call1(Table::move_cursor));
    adapter.on_pick_at_cursor(this.call1(Table::pick_at_cursor));
    adapter.on_act(this.call(Table::act));
    adapter.on_undo(this.call(Table::undo));
    adapter.on_hint(this.call(Table::ask_for_hint));
    adapter.on_give_up(this.call(Table::ask_to_give_up));
}

fn card(face: i32) -> Option<Card> {
    Card::from_index(index(face))
}

impl Table {
    /// Puts picked cards back, and says whether there were any.
    pub(in crate::durak) fn put_back(&mut self) -> bool {
        let under_way = self.picking.clear();
        self.complaint = None;
        self.show();
        under_way
    }

    pub(super) fn sorted_hand(&self, game: &Durak) -> Vec<Card> {
        let position = game.position();
        self.preferences.get().options.sorted(position.hand(YOU), position.trump())
    }

    /// Plays the player's move, unless the tutorial wants another.
    pub(super) fn play_own(&mut self, mv: Move) {
        if self.tutorial.as_ref().is_some_and(|tutorial| tutorial.next_move() != Some(mv)) {
            self.picking.clear();
            let complaint = Words::of(&self.shell).table.get_not_in_lesson();
            self.complain(complaint);
        } else {
            self.play(mv);
        }
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) {
        let attacks = self.in_play().map(|game| game.position().unbeaten()).unwrap_or_default();
        let complaint = Words::of(&self.shell).refusal(refusal, attacks);
        self.complain(complaint);
    }

    fn complain(&mut self, complaint: SharedString) {
        self.shell.announce(complaint.clone());
        self.complaint = Some(complaint);
        self.show();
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
        let game = self.skip_ahead().filter(|game| game.position().hand(YOU).contains(card))?;
        let position = game.position();
        let mover = position.to_move()?;
        if mover == YOU {
            return Some(game);
        }
        if position.defender() != YOU && position.table().whole_ranks().contains(card) {
            self.picking.hold(card);
            self.show();
        } else {
            let words = Words::of(&self.shell);
            let complaint = words.table.invoke_not_your_move(words.who(mover));
            self.complain(complaint);
        }
        None
    }

    fn follow(&mut self, picked: Result<Option<Move>, Refusal>) {
        match picked {
            Ok(Some(mv)) => self.play_own(mv),
            Ok(None) => {
                self.show();
                self.shell.announce(self.prompt());
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn pick(&mut self, card: Option<Card>, together: bool) {
        let Some((card, game)) = card.and_then(|c| Some((c, self.reach_for(c)?))) else { return };
        let picked = self.picking.tap(&game, card, together);
        self.follow(picked);
    }

    fn lift(&mut self, card: Option<Card>) {
        let game = self.skip_ahead().filter(|_| self.your_turn().is_some());
        if let Some((card, game)) = card.zip(game) {
            self.picking.lift(&game, card);
            self.show();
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
        self.show();
        let words = Words::of(&self.shell);
        let target = self.picking.target_at_cursor().map(|mv| words.advice(mv));
        let card = self.picking.cursor().map(|card| words.spoken(card));
        self.shell.announce(target.or(card).unwrap_or_default());
    }

    fn pick_at_cursor(&mut self, together: bool) {
        let cursor = self.picking.cursor();
        let picked = self.picking.picked();
        if self.your_turn().is_none() || !self.moments.is_empty() {
            // The cursor is not in sight, so this must not play a card.
            self.tap_felt();
        } else if together
            && self.in_play().is_some_and(|game| game.position().phase() != Phase::Lead)
        {
            // Up only gathers cards for a lead. It must not play one.
        } else if let Some(target) = self.picking.target_at_cursor() {
            self.play_own(target);
        } else if self.picking.is_gathering() && !together && !picked.is_empty() {
            self.play_own(Move::Lead(picked));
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
        match position.phase() {
            _ if !position.is_in(YOU) => DurakAction::Skip,
            _ if position.to_move() != Some(YOU) || !self.moments.is_empty() => DurakAction::None,
            Phase::Defend => DurakAction::Take,
            Phase::Add if position.is_taking() => DurakAction::DoneAdding,
            Phase::Add => DurakAction::Done,
            _ if self.picking.is_gathering() => DurakAction::Lead,
            _ if in_company(position).is_empty() => DurakAction::None,
            _ => DurakAction::Several,
        }
    }

    fn act(&mut self) {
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
            DurakAction::Lead => self.play_own(Move::Lead(self.picking.picked())),
            DurakAction::Take => self.play_own(Move::Take),
            DurakAction::Done | DurakAction::DoneAdding => self.play_own(Move::Pass),
            DurakAction::Skip => self.play_out(),
            DurakAction::Result => self.show_result(),
        }
    }

    /// Changes the saved game by something other than one move.
    fn rewrite(&mut self, change: impl FnOnce(&mut Self)) {
        if self.tutorial.is_none() {
            change(self);
            self.reset();
            self.advance();
        }
    }

    /// The levels that search would keep the player waiting, so they play as `normal` here; the
    /// player's own result is settled by now.
    fn play_out(&mut self) {
        let Some((record, notes)) = self.saved.record().zip(self.saved.notes()) else { return };
        let level = notes.level.min(Level::Normal);
        let rest = PlayOut(Think { record: record.clone(), level, seed: notes.seed });
        let played = self.this.call1(|table, moves: Option<Vec<Move>>| {
            table.rewrite(|table| table.saved.play_out(&moves.unwrap_or_default()));
        });
        self.timer.stop();
        self.thinking = Some(self.shell.run(&rest, played));
    }

    fn undo(&mut self) {
        if self.saved.undo_point().is_some() {
            self.rewrite(|table| table.saved.undo());
        }
    }

    pub(super) fn can_hint(&self) -> bool {
        let undecided = |game: &Durak| !must_pass(game.position());
        self.tutorial.is_none() && self.your_turn().is_some_and(undecided)
    }

    fn ask_for_hint(&mut self) {
        if !self.can_hint() || !matches!(self.advice, Advice::Unasked) {
            return;
        }
        self.skip_ahead();
        self.saved.note_hint();
        let Some((record, notes)) = self.saved.record().zip(self.saved.notes()) else { return };
        let search = Advise { record: record.clone(), seed: notes.seed };
        let found = self.this.call1(|table, hint: Option<Option<_>>| {
            let Some(hint) = hint.flatten() else { return table.advice = Advice::Unasked };
            table.shell.announce(Words::of(&table.shell).hint(&hint));
            table.advice = Advice::Given(hint);
            if table.active {
                table.show();
            }
        });
        self.advice = Advice::Awaited { _search: self.shell.run(&search, found) };
        self.show();
    }

    fn ask_to_give_up(&mut self) {
        self.shell.global::<DurakAdapter>().set_sheet(DurakSheet::None);
        let give_up = |table: &mut Self| table.rewrite(|table| table.saved.leave());
        if self.saved.is_at_stake() {
            self.shell.ask(Words::of(&self.shell).table.get_ask_give_up(), self.this.call(give_up));
        } else {
            give_up(self);
        }
    }
}
