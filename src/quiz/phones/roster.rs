//! The page of phones and screens: who is in, and what the moderator can do about it.

use std::rc::Rc;

use relay::DeviceId;
use relay::protocol::Reason;
use slint::{SharedString, VecModel};

use super::Phones;
use crate::quiz::QuizRoom;
use crate::quiz::data::{NameRefusal, Register};
use crate::quiz::screen::SecondWindow;
use crate::quiz::words::{directed, team_names};
use crate::shell::{Handle, Host, Room, Shell, count, index, isolate, sync};
use crate::ui::{Notices, PupilTag, PupilWords, QuizPage, QuizPupilsAdapter, QuizSheet};

/// More names than this at once would slow the page down as they come in.
const PAGEFUL: usize = 48;

/// What the moderator has turned to or pointed at. Pupils are known by their first phones.
#[derive(Default)]
pub(super) struct Marks {
    page: usize,
    listed: Vec<DeviceId>,
    chosen: Option<DeviceId>,
    tags: Rc<VecModel<PupilTag>>,
}

pub(super) fn connect(shell: &Shell, room: &Handle<QuizRoom>) {
    let (page, room) =
        (shell.global::<QuizPupilsAdapter>(), room.then(Host::attend).then(QuizRoom::show_roster));
    let change = room.then(QuizRoom::save_register_soon);
    page.on_turn_page(room.call1(|room, step: i32| {
        room.phones.roster.page = room.phones.roster.page.saturating_add_signed(step as isize);
    }));
    page.on_choose(room.call1(|room, at| room.choose_pupil(index(at))));
    page.on_rename(change.call1(|room, name: SharedString| {
        let renamed = room.chosen_pupil().map(|at| room.phones.class.register.rename(at, &name));
        room.shell
            .global::<QuizPupilsAdapter>()
            .set_name_is_taken(renamed == Some(Err(NameRefusal::NameTaken)));
    }));
    page.on_move(change.call1(|room, team| {
        if let Some(at) = room.chosen_pupil().filter(|_| index(team) < room.teams()) {
            room.phones.class.register.pupils[at].move_to(index(team));
        }
    }));
    page.on_deal(change.call(|room| {
        let (teams, Phones { class, hosting, .. }) = (room.teams(), &mut room.phones);
        class.register.deal(teams, |device| hosting.has(device), &mut room.shell.rng());
    }));
    page.on_lock(change.call1(|room, locked| room.phones.class.register.is_locked = locked));
    page.on_remove(room.call(move |room| {
        let Some(at) = room.chosen_pupil() else { return };
        let pupil = &room.phones.class.register.pupils[at];
        let remove = change.call(QuizRoom::remove_pupil);
        if pupil.has_answered() {
            room.shell.ask(
                room.shell.global::<PupilWords>().invoke_ask_remove(isolate(&pupil.name)),
                remove,
            );
        } else {
            room.remove_pupil();
            room.save_register_soon();
        }
    }));
    page.on_show_answers(room.call1(QuizRoom::show_answers));
    page.on_switch_window(room.call(QuizRoom::switch_window));
}

impl QuizRoom {
    pub(in crate::quiz) fn show_roster(&mut self) {
        let Phones { class, hosting, roster, window, shows_answers, views, .. } = &mut self.phones;
        let (page, Register { pupils, screens, is_locked, .. }) =
            (self.shell.global::<QuizPupilsAdapter>(), &class.register);
        page.set_present(count(pupils.iter().filter(|pupil| hosting.has(pupil.phone())).count()));
        let view = views.as_ref().map(|views| &views.public);
        let Some(view) = view.filter(|_| self.trail.page() == QuizPage::Pupils) else { return };

        let order = class.register.in_order();
        let pages = Vec::from_iter(order.chunks(PAGEFUL));
        roster.page = roster.page.min(pages.len().saturating_sub(1));
        let listed = pages
            .get(roster.page)
            .into_iter()
            .flat_map(|places| places.iter().map(|&at| &pupils[at]));
        roster.listed = listed.clone().map(|pupil| pupil.device).collect();
        let tags = listed.map(|pupil| PupilTag {
            name: directed(&pupil.name),
            team: count(pupil.team),
            present: hosting.has(pupil.phone()),
        });
        sync(&roster.tags, tags);
        page.set_pupils(Rc::clone(&roster.tags).into());
        page.set_has_earlier(roster.page > 0);
        page.set_has_later(roster.page + 1 < pages.len());
        page.set_total(count(pupils.len()));
        let size = |(team, name): (usize, SharedString)| {
            format!("{}:\u{a0}{}", isolate(&name), class.register.members(team).count())
        };
        let sizes = team_names(&self.shell, &view.scene.teams).into_iter().enumerate().map(size);
        page.set_sizes(Vec::from_iter(sizes).join(" · ").into());
        page.set_locked(*is_locked);
        page.set_screens(count(screens.iter().filter(|&&screen| hosting.has(screen)).count()));
        page.set_shows_answers(*shows_answers == Some(true));
        page.set_can_open_window(self.shell.platform().has_windows());
        page.set_has_window(window.as_ref().is_some_and(SecondWindow::is_open));
        page.set_team(
            self.chosen_pupil().map_or(-1, |at| count(self.phones.class.register.pupils[at].team)),
        );
    }

    fn teams(&self) -> usize {
        self.phones.public().map_or(0, |view| view.scene.teams.len())
    }

    fn chosen_pupil(&self) -> Option<usize> {
        let chosen = self.phones.roster.chosen?;
        self.phones.class.register.pupils.iter().position(|pupil| pupil.device == chosen)
    }

    fn choose_pupil(&mut self, at: usize) {
        self.phones.roster.chosen = self.phones.roster.listed.get(at).copied();
        let Some(at) = self.chosen_pupil() else { return };
        let page = self.shell.global::<QuizPupilsAdapter>();
        page.set_name(self.phones.class.register.pupils[at].name.as_str().into());
        page.set_name_is_taken(false);
        self.open_sheet(QuizSheet::Pupil);
    }

    fn remove_pupil(&mut self) {
        if let Some(at) = self.chosen_pupil() {
            let pupil = self.phones.class.register.pupils.remove(at);
            self.phones.hosting.dismiss(pupil.phone(), Reason::Removed);
        }
        self.open_sheet(QuizSheet::None);
    }

    /// Whoever opens a window for the class means to keep this one to themselves.
    fn switch_window(&mut self) {
        if self.phones.window.take().is_some_and(|window| window.is_open()) {
            return self.show_answers(false);
        }
        match SecondWindow::open(
            &self.shell,
            self.this.then(Host::attend).call(|room| room.show_answers(false)),
        ) {
            Ok(window) => {
                self.phones.window = Some(window);
                self.show_answers(true);
            }
            Err(error) => {
                self.shell.global::<Notices>().invoke_tell_not_done(isolate(&error.to_string()))
            }
        }
    }
}
