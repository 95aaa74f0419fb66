//! The table where a game or the tutorial is played. This file keeps play going; `input` takes what
//! the player does, and `view` shows it.

mod banter;
mod company;
mod exercise;
mod input;
mod picking;
mod story;
mod tutorial;
mod view;

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use games::Record;
use games::durak::{Durak, Event, Hint, Move, Scene, Seat};
use games::session::{Seated, View};
use parlor_jobs::durak::Think;
use slint::{SharedString, Timer};

use self::banter::Banter;
use self::exercise::Verdict;
use self::picking::{Picking, playable};
use self::story::Story;
use super::data::{self, GameNotes, Match, Preferences, Records, SavedGame, Score, Slot};
use super::felt::{Felt, Moment, Tableau};
use super::seating::Seating;
use super::words::{Words, join};
use crate::shell::{AnyTable, Change, Handle, Shell, Sitting, Table, Task};
use crate::sound::Sound;
use crate::storage::Stored;
use crate::ui::{DurakPage, DurakPeopleWords, DurakWords, Notices, Prompt};

// The pauses at the steady speed.
const DEALING_ROUND: Duration = Duration::from_millis(130);
/// Long enough to follow a card to its place.
const GLANCE: Duration = Duration::from_millis(450);
/// Long enough to see which card it is.
const LOOK: Duration = Duration::from_millis(850);
/// Long enough to read a line as well.
const READ: Duration = Duration::from_millis(1400);

/// The hint for the position on the table.
#[derive(Default)]
enum Advice {
    #[default]
    Unasked,
    Awaited {
        _search: Task,
    },
    Given(Hint),
}

pub(super) struct DurakTable {
    this: Handle<Self>,
    shell: Rc<Shell>,
    sitting: Sitting<Self>,
    preferences: Stored<Preferences>,
    felt: Rc<Felt>,
    story: Story,
    /// What is still to be seen before the game's present state.
    moments: VecDeque<(Moment, Tableau)>,
    picking: Picking,
    advice: Advice,
    verdict: Verdict,
    banter: Banter,
    /// Why the last card tapped cannot be played.
    complaint: Option<SharedString>,
    /// What has happened since a screen reader was last told.
    news: Vec<SharedString>,
    /// The player has asked to skip the pause before the next move.
    hurried: bool,
    pub(super) result_is_due: bool,
    /// The room is to open the sheet with the result.
    pub(super) wants_result: bool,
    timer: Timer,
    /// The rest of a game that the player has skipped. Opponents wait for it.
    playing_out: Option<Task>,
    /// The seats of guests who have lost their connection.
    away: Vec<Seat>,
    /// The device is changing hands. Whatever happens meanwhile, no hand shows until somebody takes it.
    is_veiled: bool,
    /// The game that is about to begin is not the next of the saved one's match.
    pub(super) ends_match: bool,
}

impl Table for DurakTable {
    type Notes = GameNotes;
    type Page = DurakPage;
    const PAGE: DurakPage = DurakPage::Table;

    fn sitting(&mut self) -> &mut Sitting<Self> {
        &mut self.sitting
    }

    fn show(&mut self) {
        self.draw();
    }

    fn progress(&self, view: &View<Scene>) -> Option<SharedString> {
        let words = Words::new(self.shell.window(), Seating::of(view, None)?);
        let going_on = (!view.is_over).then(|| words.progress(view.scene.stand_in().state()));
        going_on
            .or_else(|| Some(words.table.invoke_next_game(self.match_to_continue()?.game.into())))
    }

    fn changed(&mut self, change: Change) {
        match change {
            Change::Began => self.deal(),
            Change::Loaded => self.reset(),
            Change::Rewritten => {
                self.reset();
                if let Some(mv) = self.undone() {
                    self.shell.global::<Notices>().invoke_tell_undone(mv);
                }
            }
            Change::Played => self.follow_move(),
            Change::Resumed | Change::Paused => {}
        }
        let goes_on = !matches!(change, Change::Began | Change::Loaded) && self.in_play().is_some();
        self.is_veiled &= goes_on;
        self.is_veiled |= self.next_holder().is_some() && !self.passes_unasked();
        self.plan();
    }

    fn think(&mut self, view: View<Scene>) {
        let record = view.scene.stand_in();
        let Some(notes) = self.sitting.notes() else {
            let (scripted, pause) = (tutorial::next_move(record), self.pause(READ));
            return scripted.into_iter().for_each(|mv| self.sitting.decide(mv, pause));
        };
        if notes.is_puzzle() {
            return self.defend_puzzle(record);
        }
        let seed = notes.seed.wrapping_add(record.actions().len() as u64);
        let level = notes.levels(record.state())[record.state().to_move().unwrap_or_default()];
        let search = Think { record: record.clone(), level, seed };
        self.sitting.search(&search, |table, mv| {
            let Some(mv) = mv else { return };
            let brief = mv == Move::Pass && table.follows_a_pass();
            let pause = table.pause(if brief { GLANCE } else { LOOK });
            table.sitting.decide(mv, pause);
        });
    }

    fn is_animating(&self) -> bool {
        !self.moments.is_empty() || self.playing_out.is_some()
    }

    fn ask_before_replacing(&mut self) -> Option<Prompt> {
        let words = self.shell.global::<DurakWords>();
        let (record, notes) = self.sitting.saved()?;
        self.ask_to_end_for_all().or_else(|| match self.slot() {
            Slot::Game if self.is_at_stake() => Some(words.get_ask_replace()),
            Slot::Game if self.ends_match => {
                let is_on = !notes.is_closed(record.state()) || self.match_to_continue().is_some();
                (notes.series.is_some() && is_on).then(|| words.get_ask_end_match())
            }
            Slot::Practice if !notes.is_closed(record.state()) => {
                Some(words.get_ask_end_practice())
            }
            _ => None,
        })
    }
}

impl DurakTable {
    pub(super) fn connect(
        shell: &Rc<Shell>,
        this: Handle<Self>,
        preferences: Stored<Preferences>,
        records: Records,
        felt: Rc<Felt>,
    ) -> Self {
        input::connect(shell, &this);
        let store = Rc::clone(shell.store());
        let settle = move |game: &SavedGame| data::settle(&store, &records, game);
        Self {
            sitting: Sitting::new(shell, &this).with_sequel(settle),
            this,
            shell: Rc::clone(shell),
            preferences,
            felt,
            story: Story::connect(shell),
            moments: VecDeque::new(),
            picking: Picking::default(),
            advice: Advice::Unasked,
            verdict: Verdict::None,
            banter: Banter::default(),
            complaint: None,
            news: Vec::new(),
            hurried: false,
            result_is_due: false,
            wants_result: false,
            timer: Timer::default(),
            playing_out: None,
            away: Vec::new(),
            is_veiled: false,
            ends_match: false,
        }
    }

    pub(super) fn teach(&mut self) {
        let (session, seat) = tutorial::session();
        self.begin_tutorial(session, seat);
    }

    pub(super) fn slot(&self) -> Slot {
        let is_open = |slot: &Slot| slot.file() == self.sitting.file();
        [Slot::Practice, Slot::Exercise].into_iter().find(is_open).unwrap_or(Slot::Game)
    }

    /// Puts the game that is saved in `slot` on the table.
    pub(super) fn turn_to(&mut self, slot: Slot) {
        if self.slot() != slot {
            self.sitting.turn_to(slot.file());
            self.felt.clear();
            self.reset();
            self.catch_up();
        }
    }

    fn match_to_continue(&self) -> Option<Match> {
        let (record, notes) = self.sitting.saved()?;
        notes.match_to_continue(record.state())
    }

    /// The saved game, once nothing more will be played in it.
    pub(super) fn finished(&self) -> Option<SavedGame> {
        let (record, notes) = self.sitting.saved()?;
        let game = || SavedGame { notes: notes.clone(), record: record.clone() };
        notes.is_closed(record.state()).then(game)
    }

    /// Ends the saved game where it stands. Unless the player is out, that is giving up.
    pub(super) fn leave(&mut self) {
        if self.finished().is_none() {
            self.rewrite(|_, notes| notes.left = true);
        }
    }

    /// Finds new words for everything, as after a change of language.
    pub(super) fn refresh(&mut self) {
        self.complaint = None;
        self.retell();
        self.draw();
    }

    /// What to ask before the saved game ends, if other people are playing it.
    fn ask_to_end_for_all(&self) -> Option<Prompt> {
        let (record, notes) = self.sitting.saved()?;
        let is_on = notes.company.is_some() && !notes.is_closed(record.state());
        is_on.then(|| self.shell.global::<DurakPeopleWords>().invoke_ask_end())
    }

    fn is_at_stake(&self) -> bool {
        self.sitting.saved().is_some_and(|(record, notes)| notes.is_at_stake(record.state()))
    }

    /// The game as the player has seen it. Cards that they have not seen lie in made-up places.
    fn record(&self) -> Option<&Record<Durak>> {
        self.sitting.scene().map(Scene::stand_in)
    }

    /// Its state, while there are moves left to play in it.
    fn in_play(&self) -> Option<&Durak> {
        self.sitting.in_play().map(|scene| scene.stand_in().state())
    }

    fn words(&self) -> Option<Words<'_>> {
        Some(Words::new(self.shell.window(), self.seating()?))
    }

    fn seating(&self) -> Option<Seating<'_>> {
        Seating::of(self.sitting.view().as_deref()?, self.sitting.notes())
    }

    fn you(&self) -> Option<Seat> {
        self.seating().map(|seating| seating.you)
    }

    fn your_turn(&self) -> Option<&Durak> {
        self.in_play().filter(|game| game.position().to_move() == self.you() && !self.is_veiled)
    }

    fn deal(&mut self) {
        self.felt.clear();
        self.reset();
        let fresh = self.record().filter(|record| record.actions().is_empty());
        let Some((record, words)) = fresh.zip(self.words()) else { return };
        let moments = Tableau::dealing(record, !self.shell.reduce_motion());
        (self.moments, self.news) = (moments.into(), vec![words.opening(record)]);
        self.shell.play(Sound::Shuffle);
    }

    /// Forgets all that belonged to the last position, after a change that was not a move.
    fn reset(&mut self) {
        self.moments.clear();
        self.news.clear();
        (self.verdict, self.banter) = Default::default();
        self.retell();
        self.begin_turn();
    }

    /// The first of the moves that the last change took back, if it did that.
    fn undone(&self) -> Option<SharedString> {
        let (earlier, kept) = (self.sitting.earlier()?, self.record()?.actions().len());
        let (events, _) = earlier.scene.stand_in().history().nth(kept)?;
        Some(self.words()?.event(*events.first()?))
    }

    fn retell(&self) {
        let on_screen = self.record().filter(|_| self.sitting.is_on_screen());
        if let Some((record, words)) = on_screen.zip(self.words()) {
            self.story.retell(
                &words,
                record,
                self.sitting
                    .notes()
                    .filter(|notes| notes.is_puzzle())
                    .map_or(0, GameNotes::moves_given),
            );
        }
    }

    fn begin_turn(&mut self) {
        (self.advice, self.complaint, self.hurried) = (Advice::Unasked, None, false);
        self.result_is_due = self.in_play().is_none();
        self.picking.clear();
        if let Some(game) = self.your_turn().filter(|_| self.picking.cursor().is_some()) {
            let (hand, playable) = (self.sorted_hand(game), playable(game.position()));
            self.picking.place_cursor(&hand, playable);
        }
    }

    /// Tells and shows the move that has just been played.
    fn follow_move(&mut self) {
        let step = self.record().and_then(Record::last_step);
        let Some(((before, events), words)) = step.zip(self.words()) else { return };
        let Some(&Event::Moved(seat, mv)) = events.first() else { return };
        self.story.add(&words, &events);
        let news: Vec<_> = events.iter().map(|&event| words.event(event)).collect();
        self.news.extend(news);
        if !mv.cards().is_empty() {
            self.shell.play(Sound::Card);
        }
        self.moments = Tableau::between(&before, &events).into();
        self.react(&before, &events);
        self.judge_retry();
        self.check_puzzle_move(seat);

        // A card tapped ahead of the player's turn is kept until the bout ends or is transferred.
        let same_attack = events.len() == 1
            && Some(seat) != self.you()
            && !matches!(mv, Move::Transfer(_) | Move::Show(_));
        let held = self.picking.picked().lowest().filter(|_| same_attack);
        self.begin_turn();
        if let Some(card) = held {
            self.picking.hold(card);
        }
    }

    /// Goes on from a moment that has been seen or skipped.
    fn advance(&mut self) {
        self.plan();
        self.go_on();
    }

    /// Sets going whatever happens next without the player, but for an opponent's move.
    fn plan(&mut self) {
        self.timer.stop();
        self.playing_out = None;
        if !self.sitting.goes_on() {
            return;
        }
        if !self.sitting.is_running() {
            // Others must not wait for what nobody is watching.
            self.moments.clear();
        }
        if let Some(&(moment, _)) = self.moments.front() {
            return self.hold(moment);
        }
        let news = std::mem::take(&mut self.news);
        self.shell.announce(join(news.into_iter().chain([self.prompt()]), ". "));
        if self.result_is_due && self.sitting.is_running() {
            return self.after(LOOK, Self::show_result);
        }
        if self.passes_unasked() {
            return self.after(READ, Self::pass_for_next_holder);
        }
        let Some(game) = self.your_turn() else { return };
        match self.picking.picked().lowest().map(Move::Add) {
            Some(held) if game.position().check(held).is_ok() => self.play(held),
            _ if game.is_forced() => {
                let pause = if self.follows_a_pass() { LOOK } else { READ };
                self.after(pause, |table| _ = table.act_unattended(Move::Pass));
            }
            _ => {}
        }
    }

    /// Plays the player's move, unless the tutorial wants another.
    fn play(&mut self, mv: Move) {
        if self.sitting.is_tutorial() && self.record().and_then(tutorial::next_move) != Some(mv) {
            self.picking.clear();
            self.complain(|words| words.table.get_not_in_lesson());
        } else if let Some(Err(refusal)) = self.your_turn().map(|game| game.position().check(mv)) {
            self.refuse(refusal);
        } else {
            self.act(mv).ok();
        }
    }

    fn hold(&mut self, moment: Moment) {
        let pause = match moment {
            Moment::Dealing => DEALING_ROUND,
            Moment::Opening | Moment::Played(_, Move::Show(_)) => READ,
            Moment::Played(_, Move::Pass) => DEALING_ROUND,
            Moment::Played(..) => LOOK,
            Moment::Swept(_) => {
                self.shell.play(Sound::Shuffle);
                GLANCE
            }
        };
        self.after(pause, |table| {
            table.moments.pop_front();
            table.advance();
        });
    }

    fn follows_a_pass(&self) -> bool {
        self.record().is_some_and(|record| record.actions().last() == Some(&Move::Pass))
    }

    fn pause(&self, steady: Duration) -> Duration {
        if self.hurried {
            Duration::ZERO
        } else {
            self.preferences.get().options.speed.scale(steady)
        }
    }

    fn after(&self, steady: Duration, then: impl Fn(&mut Self) + 'static) {
        self.this.after(&self.timer, self.pause(steady), then);
    }

    fn score(&self) -> Option<Score> {
        self.sitting.notes()?.score(self.record()?.state())
    }

    fn show_result(&mut self) {
        if std::mem::take(&mut self.result_is_due) {
            if self.sitting.is_tutorial() {
                self.preferences.change(|preferences| preferences.has_played = true);
            }
            if self.sitting.is_tutorial() || self.score() == Some(Score::Win) {
                self.shell.play(Sound::Fanfare);
            }
        }
        self.wants_result = true;
    }
}
