//! Puts the app together and moves the user between Home and the rooms.

use std::cell::{Cell, RefCell};
use std::io;
use std::marker::PhantomData;
use std::rc::{Rc, Weak};

use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, LogicalSize, PlatformError, SharedString};

use super::backup::Backups;
use super::settings::Settings;
use super::together::Joining;
use super::{AnyRoom, Door, Entry, Language, Rooms, Shell, latin_key};
use crate::platform::{PickedFile, Platform, Program};
use crate::ui::{
    AppWindow, Focus, HomeAdapter, JoinAdapter, Keys, Nav, Notices, Screen, SettingsAdapter,
};

/// The running app, with the rooms `R`.
pub struct App<R: Rooms>(Rc<House>, PhantomData<R>);

type OpenRooms = Vec<Rc<RefCell<dyn AnyRoom>>>;

struct House {
    shell: Rc<Shell>,
    doors: &'static [Door],
    /// The room behind each door.
    rooms: RefCell<OpenRooms>,
    joining: Rc<RefCell<Joining>>,
    _backups: Rc<RefCell<Backups>>,
    foreground: Cell<bool>,
}

fn open_rooms(shell: &Rc<Shell>, doors: &[Door]) -> OpenRooms {
    doors.iter().map(|door| (door.connect)(shell)).collect()
}

impl<R: Rooms> Program for App<R> {
    fn start(platform: Rc<dyn Platform>) -> Result<Self, PlatformError> {
        let window = AppWindow::new()?;
        let house = Rc::new_cyclic(|house: &Weak<House>| {
            let call = |method: fn(&House)| {
                let house = Weak::clone(house);
                move || _ = house.upgrade().as_deref().map(method)
            };
            let shell = Rc::new(Shell::new(window, platform, call(House::catch_up)));
            House {
                doors: R::DOORS,
                rooms: RefCell::new(open_rooms(&shell, R::DOORS)),
                joining: Joining::connect(&shell, R::DOORS),
                _backups: Backups::connect(&shell, call(House::reopen_rooms)),
                shell,
                foreground: Cell::new(true),
            }
        });
        house.connect();
        house.open(Screen::Home, Entry::Menu);
        Ok(Self(house, PhantomData))
    }

    fn window(&self) -> &AppWindow {
        self.0.shell.window()
    }

    fn resume(&self, screen: Screen) {
        self.open(screen, Entry::Continue);
    }

    fn offer(&self, file: io::Result<PickedFile>) {
        let unused = match self.0.room(self.0.screen()) {
            Some(room) => room.borrow_mut().offer(file),
            None => Some(file),
        };
        if let Some(file) = unused {
            self.open(R::TAKES_FILES, Entry::File(file));
        }
    }

    fn largest_offer(&self) -> usize {
        R::LARGEST_FILE
    }

    fn set_foreground(&self, foreground: bool) {
        if self.0.foreground.replace(foreground) != foreground {
            self.0.in_room(|room| room.set_active(foreground));
        }
    }

    fn catch_up(&self) {
        self.0.shell.store().forget_copies();
    }

    fn put_away(&self) {
        // Rooms save their clocks when they stop being active.
        let foreground = self.0.foreground.get();
        self.set_foreground(false);
        self.0.shell.store().finish();
        self.set_foreground(foreground);
    }

    fn remembered_size(&self) -> Option<LogicalSize> {
        let [width, height] = self.0.shell.settings().window?;
        Some(LogicalSize::new(width.into(), height.into()))
    }

    fn remember_size(&self, size: LogicalSize) {
        let size = [size.width as u16, size.height as u16];
        self.0.shell.change_settings(move |settings| settings.window = Some(size));
    }
}

impl<R: Rooms> App<R> {
    /// Goes to a screen.
    pub fn open(&self, screen: Screen, entry: Entry) {
        self.0.open(screen, entry);
    }

    /// Switches the language; `None` follows the system.
    pub fn set_language(&self, language: Option<Language>) {
        self.0.change_settings(move |settings| settings.language = language);
    }

    /// Switches larger text on or off.
    pub fn set_large_text(&self, on: bool) {
        self.0.change_settings(move |settings| settings.large_text = on);
    }

    /// Whether a job or a write is running off the UI thread.
    pub fn is_busy(&self) -> bool {
        self.0.shell.is_busy()
    }
}

impl<R: Rooms> Drop for App<R> {
    fn drop(&mut self) {
        self.set_foreground(false);
        self.put_away();
    }
}

impl House {
    fn connect(self: &Rc<Self>) {
        let nav = self.shell.global::<Nav>();
        nav.set_version(env!("CARGO_PKG_VERSION").into());
        nav.on_open(self.callback(|house, screen| house.open(screen, Entry::Menu)));
        nav.on_resume(self.callback(|house, screen| house.open(screen, Entry::Continue)));
        let back = self.callback(|house, ()| house.back());
        nav.on_back(move || back(()));
        let rejoin = self.callback(|house, ()| house.open(Screen::Join, Entry::Continue));
        self.shell.global::<JoinAdapter>().on_rejoin(move || rejoin(()));

        self.shell.global::<Keys>().on_latin(|text| latin_key(&text).into());
        let probe = self.callback(|house, ()| house.probe_focus());
        self.shell.global::<Focus>().on_probe(move || probe(()));
        let answer = self.callback(|house, agreed| house.shell.answer(agreed));
        self.shell.global::<Notices>().on_answer(answer);

        let settings = self.shell.global::<SettingsAdapter>();
        settings.on_choose_language(self.setter(|s, at| s.language = Settings::language_at(at)));
        settings.on_switch_sound(self.setter(|s, on| s.sound = on));
        settings.on_switch_large_text(self.setter(|s, on| s.large_text = on));
        settings.on_switch_reduce_motion(self.setter(|s, on| s.reduce_motion = on));
        settings.on_set_relay(self.callback(|house, typed: SharedString| {
            let relay = typed.parse().ok();
            let is_valid = relay.is_some() || typed.trim().is_empty();
            if is_valid {
                house.change_settings(move |settings| settings.relay = relay.clone());
            }
            is_valid
        }));
    }

    fn callback<A, R: Default, F>(self: &Rc<Self>, method: F) -> impl Fn(A) -> R + use<A, R, F>
    where
        F: Fn(&Self, A) -> R,
    {
        let weak = Rc::downgrade(self);
        move |argument| weak.upgrade().map(|house| method(&house, argument)).unwrap_or_default()
    }

    fn setter<A: Copy + 'static>(
        self: &Rc<Self>,
        set: fn(&mut Settings, A),
    ) -> impl Fn(A) + use<A> {
        self.callback(move |house, value| {
            house.change_settings(move |settings| set(settings, value))
        })
    }

    fn screen(&self) -> Screen {
        self.shell.global::<Nav>().get_screen()
    }

    fn room(&self, screen: Screen) -> Option<Rc<RefCell<dyn AnyRoom>>> {
        let place = self.doors.iter().position(|door| door.screen == screen)?;
        self.rooms.borrow().get(place).cloned()
    }

    /// Runs `action` on the room that is on screen, if one is.
    fn in_room<R>(&self, action: impl FnOnce(&mut dyn AnyRoom) -> R) -> Option<R> {
        self.room(self.screen()).map(|room| action(&mut *room.borrow_mut()))
    }

    fn open(&self, screen: Screen, entry: Entry) {
        let is_return = screen == Screen::Join && matches!(entry, Entry::Continue);
        let visit = is_return.then(|| self.joining.borrow_mut().ticket()).flatten();
        let (screen, entry) =
            visit.map_or((screen, entry), |(screen, ticket)| (screen, Entry::Visit(ticket)));
        self.joining.borrow_mut().hang_up();
        self.in_room(|room| room.go_out(screen != self.screen()));
        if screen == Screen::Join {
            self.joining.borrow_mut().show();
        }
        self.shell.ignore_second_click();
        self.shell.global::<Nav>().set_screen(screen);
        self.in_room(|room| room.come_in(entry, self.foreground.get()));
        self.show_home();
    }

    /// Returns `false` on Home with nothing open, where Back leaves the app.
    fn back(&self) -> bool {
        self.shell.global::<Focus>().invoke_check();
        let (nav, notices) = (self.shell.global::<Nav>(), self.shell.global::<Notices>());
        let was_visiting = nav.get_visiting();
        if !notices.get_warning().is_empty() {
            notices.invoke_dismiss_warning();
        } else if notices.get_asking() {
            self.shell.answer(false);
        } else if self.screen() == Screen::Home {
            return false;
        } else if self.in_room(|room| room.back()) != Some(true) {
            self.open(Screen::Home, Entry::Menu);
        } else if was_visiting && !nav.get_visiting() {
            // From there, one tap undoes it.
            self.open(Screen::Join, Entry::Menu);
        }
        true
    }

    fn change_settings(&self, change: impl Fn(&mut Settings) + 'static) {
        self.shell.change_settings(change);
        self.in_room(|room| room.refresh());
        self.show_home();
    }

    fn catch_up(&self) {
        self.shell.show_settings();
        self.in_room(|room| room.refresh());
        self.show_home();
    }

    /// After a restore, nothing that the rooms hold in memory can be trusted.
    fn reopen_rooms(&self) {
        let screen = self.screen();
        self.in_room(|room| room.go_out(true));
        self.rooms.replace(open_rooms(&self.shell, self.doors));
        self.open(screen, Entry::Menu);
    }

    fn show_home(&self) {
        if self.screen() != Screen::Home {
            return;
        }
        for (door, room) in self.doors.iter().zip(&*self.rooms.borrow()) {
            let progress = room.borrow_mut().game_in_progress().unwrap_or_default();
            (door.show_progress)(&self.shell.global::<HomeAdapter>(), progress);
        }
    }

    /// Sends a key that nothing uses, so that the window learns whether keys still reach it.
    fn probe_focus(&self) {
        let window = self.shell.window().window();
        window.dispatch_event(WindowEvent::KeyPressed { text: Key::F24.into() });
    }
}
