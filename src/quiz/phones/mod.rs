//! Hosting a class: follows the game on the table, hears the phones, and keeps them and the screens up to
//! date.

mod answers;
mod class;
mod courier;
pub(super) mod letters;
mod roster;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use games::contest::{Action, Phase, Scene};
use games::session::View;
use parlor_jobs::formula::Typeset;
use relay::DeviceId;
use relay::protocol::Reason;
use slint::Timer;

pub(super) use self::class::Poll;
use self::class::{Class, GATHERING};
use self::courier::Courier;
use self::letters::{All, Ask, Own};
use self::text::{Outlines, Source};
use super::data::{NameRefusal, Register, key};
use super::screen::{Board, SecondWindow};
use super::{DIALECT, QuizRoom};
use crate::shell::{Dialect, Handle, Host, Hosting, Shell, Task};
use crate::storage::Revision;
use crate::ui::{PupilWords, QuizPage};

/// What many phones send at once is answered together.
const BREATH: Duration = Duration::from_millis(20);
/// The same for saving their answers.
const BETWEEN_SAVES: Duration = Duration::from_millis(400);

/// The class's game as the moderator last saw it, and as a spectator does.
struct Views {
    own: Rc<View<Scene>>,
    public: Rc<View<Scene>>,
}

pub(super) struct Phones {
    pub(super) hosting: Hosting<QuizRoom>,
    class: Class,
    /// The file of the game that the class is in, and the revision of its register.
    game: String,
    stored: Revision,
    views: Option<Views>,
    refusals: BTreeMap<DeviceId, NameRefusal>,
    /// The formulas that have been asked for, and the job that sets them until it is done.
    formulas: (BTreeSet<Source>, Option<Task>),
    outlines: Outlines,
    courier: Courier,
    window: Option<SecondWindow>,
    /// Whether the moderator's screen shows the answers. `None` until they have been asked.
    shows_answers: Option<bool>,
    roster: roster::Marks,
    reported: answers::Reported,
    telling: Timer,
    saving: Timer,
    race: Timer,
}

impl Phones {
    pub(super) fn connect(shell: &Rc<Shell>, room: &Handle<QuizRoom>) -> Self {
        roster::connect(shell, room);
        answers::connect(shell, room);
        let (class, game, stored, views, refusals, formulas, outlines) = Default::default();
        let (window, shows_answers, roster, reported, telling, saving, race) = Default::default();
        Self {
            hosting: Hosting::new(shell, room),
            courier: Courier::new(
                shell,
                room.then(Host::attend).part(|room| &mut room.phones.courier),
            ),
            class,
            game,
            stored,
            views,
            refusals,
            formulas,
            outlines,
            window,
            shows_answers,
            roster,
            reported,
            telling,
            saving,
            race,
        }
    }

    fn public(&self) -> Option<Rc<View<Scene>>> {
        self.views.as_ref().map(|views| Rc::clone(&views.public))
    }
}

impl Host for QuizRoom {
    const DIALECT: Dialect = DIALECT;
    const INVITATION: &'static str = "quiz/invitation.key";
    type Ask = Ask;

    fn hosting(&mut self) -> &mut Hosting<Self> {
        &mut self.phones.hosting
    }

    fn hear(&mut self, guest: DeviceId, ask: Ask) {
        let Some(view) = self.phones.public() else { return };
        let Phones { hosting, class, courier, refusals, .. } = &mut self.phones;
        let (quiz, is_present) = (&view.scene, |device| hosting.has(device));
        let is_screen = class.register.screens.contains(&guest);
        let may_enter =
            !is_screen && !class.register.is_locked && class.register.find(guest).is_none();
        match ask {
            Ask::Enter { name, team } if may_enter => {
                refusals.remove(&guest);
                let admitted =
                    class.register.admit(guest, &name, team, quiz.teams.len(), is_present);
                refusals.extend(admitted.err().map(|refusal| (guest, refusal)));
            }
            Ask::Watch if may_enter && !class.register.admit_screen(guest, is_present) => {
                hosting.dismiss(guest, Reason::Full);
            }
            Ask::Watch if may_enter => self.offer_answers(),
            Ask::Play { turn, deed } => {
                let Some(team) = class.take(guest, turn, deed, quiz, self.shell.now()) else {
                    return;
                };
                let is_in = class
                    .register
                    .members(team)
                    .all(|pupil| pupil.stake.is_some() || !is_present(pupil.phone()));
                if let Some(stake) = class.stake(team, quiz).filter(|_| is_in) {
                    self.act_for_team(team, stake);
                } else if class.is_racing() && !self.phones.race.running() {
                    self.this.then(Host::attend).after(
                        &self.phones.race,
                        GATHERING,
                        Self::end_race,
                    );
                }
            }
            Ask::Picture { id, from } if is_screen => return courier.ask(guest, id, from),
            _ => return,
        }
        self.save_register_soon();
    }

    fn attend(&mut self) {
        let is_followed = self.phones.hosting.is_inviting() || self.trail.passes(QuizPage::Pupils);
        if (is_followed || self.phones.window.is_some()) && !self.phones.telling.running() {
            self.this.after(&self.phones.telling, BREATH, Self::tell_class);
        }
    }
}

impl QuizRoom {
    /// Keeps the class with the game that the moderator has open, after anything that may have changed it.
    pub(super) fn follow_game(&mut self) {
        let Some(own) = self.table.view().filter(|_| self.trail.passes(QuizPage::Game)) else {
            return;
        };
        if self.trail.is_active() {
            self.phones.hosting.attach(false);
        }
        if self.phones.game != self.table.file() {
            // A look at an old game's results leaves the class where it is.
            if own.is_over && !self.trail.passes(QuizPage::Pupils) {
                return;
            }
            self.open_register(own.is_over);
        }
        if self.phones.views.as_ref().is_none_or(|seen| !Rc::ptr_eq(&seen.own, &own))
            && let Some(public) = self.table.public_view()
        {
            self.phones.class.follow(&public.scene, self.shell.now());
            if !self.phones.class.is_racing() {
                self.phones.race.stop();
            }
            self.phones.views = Some(Views { own, public: public.into() });
            self.show_poll();
        }
        self.attend();
    }

    /// Hangs up, closes the second window, and forgets what the moderator allowed on this screen.
    pub(super) fn dismiss_class(&mut self) {
        self.save_register();
        self.phones.hosting.detach();
        (self.phones.window, self.phones.shows_answers, self.phones.views) = (None, None, None);

        self.table.show_answers(false);
    }

    /// Deletes the register of a game that is being deleted.
    pub(super) fn forget_class_of(&mut self, game: &str) {
        if self.phones.game == game {
            self.phones.saving.stop();
            (self.phones.game, self.phones.views) = (String::new(), None);
        }
        self.shell.store().remove(&Register::file(game));
    }

    pub(super) fn save_register(&mut self) {
        let Phones { class, game, stored, saving, .. } = &mut self.phones;
        if saving.running() {
            saving.stop();
            *stored = self.shell.store().save(&Register::file(game), stored, &class.register);
        }
    }

    /// Takes up what another window has stored of the class, unless this one has more to say.
    pub(super) fn catch_up_register(&mut self) {
        let Phones { class, game, stored, saving, views, .. } = &mut self.phones;
        if !game.is_empty()
            && !saving.running()
            && let Some((register, revision)) =
                self.shell.store().open_unless(&Register::file(game), stored)
        {
            (class.register, *stored) = (register.unwrap_or_default(), revision);
            views.iter().for_each(|views| class.register.fit(views.public.scene.teams.len()));
        }
    }

    fn save_register_soon(&mut self) {
        if !self.phones.saving.running() && !self.phones.game.is_empty() {
            let save = self.this.call(Self::save_register);
            self.phones.saving.start(slint::TimerMode::Repeated, BETWEEN_SAVES, save);
        }
    }

    /// The room's pupils come along into a game that has no pupils yet.
    fn open_register(&mut self, is_over: bool) {
        self.save_register();
        let phones = &mut self.phones;
        phones.game = self.table.file().to_owned();
        let register;
        (register, phones.stored) = self.shell.store().open(&Register::file(&phones.game));
        let comes_along = register.is_none() && !is_over && phones.hosting.is_inviting();
        let carried = comes_along.then(|| phones.class.register.carried_over());
        phones.class =
            Class::new(register.or(carried).unwrap_or_default(), self.shell.seed() >> 16);
        phones.views = None;
        if comes_along {
            self.save_register_soon();
        }
    }

    fn act_for_team(&mut self, team: usize, action: Action) {
        if self.table.file() == self.phones.game {
            self.table.act_for_team(team, action);
            self.follow_game();
        }
    }

    fn end_race(&mut self) {
        let view = self.phones.public().filter(|view| view.scene.phase == Phase::Buzzing);
        if let Some(team) = view.and_then(|view| self.phones.class.winner(&view.scene)) {
            self.act_for_team(team, Action::Buzz(team));
        }
    }

    /// A tablet may be mirrored to the projector, so a screen that joins does not switch this on by itself.
    fn offer_answers(&mut self) {
        if self.phones.shows_answers.is_none() {
            self.phones.shows_answers = Some(false);
            let show = self.this.then(Host::attend).call(|room| room.show_answers(true));
            self.shell.ask(self.shell.global::<PupilWords>().invoke_ask_show_answers(), show);
        }
    }

    fn show_answers(&mut self, shows: bool) {
        self.phones.shows_answers = Some(shows);
        self.table.show_answers(shows);
    }

    fn show_poll(&mut self) {
        let Phones { class, hosting, game, .. } = &self.phones;
        if let Some(view) = self.phones.public().filter(|_| game == self.table.file()) {
            self.table.show_poll(class.poll(&view.scene, |device| hosting.has(device)));
        }
    }

    fn tell_class(&mut self) {
        self.phones.telling.stop();
        let Some(view) = self.phones.public() else { return };
        let Phones { hosting, class, .. } = &mut self.phones;
        let has_moved = hosting.code().is_some_and(|room| class.register.meet_in(room));
        if class.register.restore(|device| hosting.has(device)) || has_moved {
            class.register.fit(view.scene.teams.len());
            self.save_register_soon();
        }
        self.tell_strangers(&view.scene);
        self.tell_pupils(&view.scene);
        self.tell_screens(&view);
        self.show_poll();
        self.show_roster();
    }

    fn tell_strangers(&mut self, quiz: &Scene) {
        let Phones { hosting, class: Class { register, .. }, refusals, .. } = &mut self.phones;
        let known = BTreeSet::from_iter(register.pupils.iter().map(|pupil| pupil.phone()));
        let is_stranger =
            |guest: &DeviceId| !known.contains(guest) && !register.screens.contains(guest);
        let strangers = Vec::from_iter(hosting.guests().filter(is_stranger));
        refusals.retain(|&guest, _| hosting.has(guest));
        if register.is_locked {
            return strangers.into_iter().for_each(|guest| hosting.dismiss(guest, Reason::Locked));
        }
        let own = |guest| (guest, Own::Stranger { refusal: refusals.get(&guest).copied() });
        hosting.tell(&All::door(quiz), strangers.into_iter().map(own));
    }

    /// A question waits for its formulas, so that it does not change under the pupils' fingers.
    fn tell_pupils(&mut self, quiz: &Scene) {
        let (phones, card) = (&mut self.phones, quiz.asked.as_ref().map(|(card, _)| card));
        let sources = card
            .filter(|_| !phones.class.register.pupils.is_empty())
            .map(text::sources)
            .unwrap_or_default();
        if !sources.is_subset(&phones.formulas.0) {
            let job = Typeset(sources.iter().cloned().collect());
            let set = self.this.then(Host::attend).call1(|room, set: Option<Vec<_>>| {
                let pairs = room.phones.formulas.0.iter().cloned().zip(set.into_iter().flatten());
                room.phones.outlines =
                    Outlines(pairs.filter_map(|(source, set)| Some(source).zip(set)).collect());
                room.phones.formulas.1 = None;
            });
            phones.formulas = (sources, Some(self.shell.run(&job, set)));
        }
        if phones.formulas.1.is_none() {
            let (class, key) = (&phones.class, card.map(|card| key(card.spot)));
            let own = class
                .register
                .pupils
                .iter()
                .map(|pupil| (pupil.phone(), Own::pupil(pupil, key.as_deref(), class)));
            phones.hosting.tell(&All::game(quiz, class, &phones.outlines), own);
        }
    }

    fn tell_screens(&mut self, view: &View<Scene>) {
        let Phones { hosting, class: Class { register, .. }, courier, window, game, .. } =
            &mut self.phones;
        window.take_if(|window| !window.is_open());
        if window.is_none() && !register.screens.iter().any(|&screen| hosting.has(screen)) {
            return;
        }
        let is_on_table = self.table.file() == game;
        let review = match self.trail.page() {
            _ if !is_on_table => None,
            QuizPage::Review if self.trail.passes(QuizPage::Game) => self.report.shown(&self.shell),
            QuizPage::Game => self.table.review(),
            _ => None,
        };
        let poster = hosting.poster().filter(|_| self.trail.page() == QuizPage::Pupils);
        let pupils = register.pupils.iter().filter(|pupil| hosting.has(pupil.phone())).count();
        let board = Board::new(
            view,
            review,
            self.table.countdown().filter(|_| is_on_table),
            poster.map(|poster| (poster, pupils)),
        );
        window.iter_mut().for_each(|window| window.show(&board));
        let mut piece = courier.next(&board.pictures());
        let own = |&screen: &DeviceId| {
            (
                screen,
                Own::Screen {
                    piece: piece.take_if(|(to, _)| *to == screen).map(|(_, piece)| piece),
                },
            )
        };
        hosting.tell(&All::Board(Box::new(board)), register.screens.iter().map(own));
        if courier.has_more() {
            self.attend();
        }
    }
}
