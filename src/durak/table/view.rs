//! Shows the table: its cards, whose move it is, the lesson or hint, and the result.

use cards::CardSet;
use games::Record;
use games::durak::{Durak, Move, Phase};
use slint::{Model, SharedString};

use super::picking::playable;
use super::{Advice, DurakTable, tutorial};
use crate::durak::data::{Exercise, GameNotes};
use crate::durak::felt::{Marks, Moment, Tableau};
use crate::durak::words::{Words, join};
use crate::shell::{count, model};
use crate::ui::{
    DurakAction, DurakFeltAdapter, DurakKind, DurakResult, DurakScore, DurakTableAdapter,
};

impl DurakTable {
    pub(super) fn draw(&self) {
        let Some((view, words)) = self.sitting.view().zip(self.words()) else { return };
        let record = view.scene.stand_in();
        let advised = self.advised();
        let (tableau, marks) = match self.moments.front() {
            Some((_, tableau)) => (tableau.clone(), Marks::default()),
            None => (Tableau::of(record.state()), self.marks(&words, advised)),
        };
        let notes = self.sitting.notes();
        let marks = Marks {
            open: marks.open || notes.is_some_and(GameNotes::is_puzzle),
            veiled: self.is_veiled,
            away: self.away.clone(),
            saying: self.banter.saying.clone(),
            ..marks
        };
        let options = self.preferences.get().options;
        self.felt.draw(&words, options, record.setup().deal(), &tableau, &marks);

        let felt = self.shell.global::<DurakFeltAdapter>();
        felt.set_title(self.title(&words, tableau.bout));
        felt.set_prompt(self.complaint.clone().unwrap_or_else(|| self.prompt()));
        felt.set_refused(self.complaint.is_some());
        felt.set_note(self.note(&words));

        let (adapter, action) = (self.shell.global::<DurakTableAdapter>(), self.action());
        adapter.set_action(action);
        adapter.set_action_advised(advised.is_some_and(|mv| match action {
            DurakAction::Several => mv.cards().len() > 1,
            DurakAction::Lead => mv.cards() == self.picking.picked(),
            _ => mv.cards().is_empty(),
        }));
        adapter.set_kind(self.kind());
        adapter.set_has_failed(self.has_failed());
        adapter.set_can_hint(self.can_hint());
        adapter.set_can_undo(view.can_undo);
        adapter.set_in_company(self.company().is_some());
        adapter.set_allows_help(notes.is_some_and(GameNotes::allows_help));
        let is_open = if self.company().is_some() { !view.is_over } else { self.score().is_none() };
        let is_own = notes.is_some_and(|notes| notes.exercise.is_none());
        adapter.set_can_give_up(is_own && is_open && !self.sitting.is_visiting());
        let deal = notes
            .and_then(|notes| notes.deal.filter(|_| is_own))
            .map(|deal| words.table.invoke_deal(deal.to_string().into()));
        adapter.set_deal(deal.unwrap_or_default());
        adapter.set_result(self.result(&words).unwrap_or_default());
        let closed = notes.filter(|_| view.is_over && is_own);
        let standings = closed.map(|notes| words.standings(notes, record.state()));
        adapter.set_standings(model(standings.unwrap_or_default()));
    }

    fn title(&self, words: &Words, bout: usize) -> SharedString {
        let Some(notes) = self.sitting.notes() else { return words.table.get_tutorial() };
        let game = notes.series.as_ref().map(|series| words.table.invoke_game(series.game.into()));
        let practice = notes.played_on.as_ref().map(|_| words.table.get_practice());
        let parts = game.into_iter().chain(practice).chain([words.table.invoke_bout(count(bout))]);
        self.exercise_title(words).unwrap_or_else(|| join(parts, " · "))
    }

    fn kind(&self) -> DurakKind {
        let Some((notes, record)) = self.sitting.notes().zip(self.record()) else {
            return DurakKind::Tutorial;
        };
        match notes.exercise {
            Some(Exercise::Retry(_)) => DurakKind::Retry,
            Some(_) => DurakKind::Puzzle,
            None if notes.played_on.is_some() => DurakKind::Practice,
            None if notes.match_to_continue(record.state()).is_some() => DurakKind::Match,
            None => DurakKind::Game,
        }
    }

    /// Whose move it is and what they can do, or what is being shown meanwhile.
    pub(super) fn prompt(&self) -> SharedString {
        let Some(words) = self.words() else { return SharedString::new() };
        let you = words.seating.you;
        match (self.moments.front().map(|&(moment, _)| moment), self.in_play()) {
            (Some(Moment::Dealing), _) => words.table.get_dealing(),
            (Some(Moment::Opening), _) => {
                self.record().map(|r| words.opening(r)).unwrap_or_default()
            }
            (Some(Moment::Played(seat, mv)), _) => words.played(seat, mv),
            (Some(Moment::Swept(event)), _) => words.event(event),
            (None, Some(game)) if game.position().is_in(you) => self.turn(&words, game),
            (None, Some(game)) => {
                let is_safe = game.position().is_safe(you);
                let out =
                    if is_safe { words.table.get_safe() } else { words.table.get_up_to_team() };
                join([out, self.turn(&words, game)], "\n")
            }
            (None, None) => self.result(&words).unwrap_or_default().headline,
        }
    }

    fn turn(&self, all: &Words, game: &Durak) -> SharedString {
        let (words, position, you) = (&all.table, game.position(), all.seating.you);
        let (mover, defender) = (position.to_move().unwrap_or(you), all.who(position.defender()));
        let taker = if position.is_taking() { defender.clone() } else { SharedString::new() };
        match position.phase() {
            _ if self.awaited().is_some() => all.people().invoke_waiting_for(all.who(mover)),
            _ if self.action() == DurakAction::Unveil => {
                all.people().invoke_hand_over(all.name(mover))
            }
            Phase::Lead if mover != you => words.invoke_their_lead(all.who(mover), defender),
            Phase::Defend if mover != you => words.invoke_their_defence(defender),
            _ if mover != you => words.invoke_their_add(all.who(mover)),
            _ if self.picking.is_gathering() => words.get_pick_several(),
            _ if self.picking.is_choosing() => {
                words.invoke_your_choice(all.signs(self.picking.picked()))
            }
            Phase::Lead => words.invoke_your_lead(defender),
            Phase::Defend => {
                let moves = position.legal_moves();
                let can_beat = moves.iter().any(|mv| matches!(mv, Move::Beat(..)));
                let can_transfer =
                    moves.iter().any(|mv| matches!(mv, Move::Transfer(_) | Move::Show(_)));
                words.invoke_your_defence(all.signs(position.unbeaten()), can_beat, can_transfer)
            }
            _ if playable(position).is_empty() => words.invoke_nothing_to_add(taker),
            _ => words.invoke_your_add(taker),
        }
    }

    /// The game on the table, if it is the tutorial.
    fn lessons(&self) -> Option<&Record<Durak>> {
        self.record().filter(|_| self.sitting.is_tutorial())
    }

    /// The move that the lesson or the hint points to.
    fn advised(&self) -> Option<Move> {
        match (self.lessons(), &self.advice) {
            (Some(record), _) if tutorial::awaits_player(record.state()) => {
                tutorial::next_move(record)
            }
            (None, Advice::Given(hint)) => Some(hint.best),
            _ => None,
        }
    }

    fn marks(&self, words: &Words, advised: Option<Move>) -> Marks {
        match self.in_play() {
            Some(game) => Marks {
                waiting: true,
                advised: advised.map_or(CardSet::EMPTY, Move::cards),
                ..self.picking.marks(game.position(), words.seating.you)
            },
            None => Marks { open: true, ..Marks::default() },
        }
    }

    fn note(&self, words: &Words) -> SharedString {
        match (self.lessons(), &self.advice) {
            _ if self.in_play().is_none() && self.moments.is_empty() => SharedString::new(),
            (Some(record), _) => {
                let lesson = tutorial::lesson(record, self.moments.is_empty());
                words.coach.get_lessons().row_data(lesson).unwrap_or_default()
            }
            (None, Advice::Unasked) => self.task(words),
            (None, Advice::Awaited { .. }) => words.coach.get_thinking(),
            (None, Advice::Given(hint)) => words.hint(hint),
        }
    }

    fn result(&self, words: &Words) -> Option<DurakResult> {
        match self.sitting.notes() {
            _ if self.in_play().is_some() => None,
            None => Some(DurakResult {
                score: DurakScore::Win,
                headline: words.results().invoke_won(false),
                detail: words.coach.get_graduated(),
                portrait: words.portrait(words.seating.opponents().next()?),
                epaulettes: 0,
            }),
            Some(notes) => Some(words.result(notes, self.record()?.state())),
        }
    }
}
