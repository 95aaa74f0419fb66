//! Plays the app as a person would: it finds things by their accessible label, and taps and types.

mod audit;
mod camera;
mod device;
mod disk;
mod find;
mod legibility;
mod network;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use i_slint_backend_testing::ElementHandle;
use i_slint_core::input::TouchPhase;
use i_slint_core::platform::InternalEvent;
use parlor::internal::{App, AppWindow, Clicks, Disk, Program, bundle_fonts};
use slint::platform::{Clipboard, Key, PlatformError, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, SharedString};

pub use device::{Device, files_under};
pub use find::{Area, label_of};
pub use network::{Phone, Relay, Way};

pub type Size = (u16, u16);
pub const PHONE: Size = (360, 640);
pub const PHONE_SIDEWAYS: Size = (915, 412);
pub const TABLET: Size = (1280, 800);
pub const TABLET_UPRIGHT: Size = (800, 1280);
pub const DESKTOP: Size = (1024, 700);
pub const SIZES: [Size; 7] =
    [PHONE, (412, 915), PHONE_SIDEWAYS, TABLET, TABLET_UPRIGHT, DESKTOP, (1920, 1080)];

/// The running app on a pretend device.
pub struct Parlor {
    app: Option<App>,
    pub device: Rc<Device>,
    size: Size,
    /// Top, bottom, left, right.
    insets: [f32; 4],
    /// What audits have found so far.
    faults: Vec<String>,
}

impl Parlor {
    /// Starts on Home with an empty data folder.
    pub fn start(size: Size) -> Self {
        Self::start_on(Device::new(), size)
    }

    pub fn start_on(device: Device, size: Size) -> Self {
        thread_local!(static HAS_BACKEND: Cell<bool> = const { Cell::new(false) });
        if !HAS_BACKEND.replace(true) {
            if !camera::is_on() {
                i_slint_backend_testing::init_no_event_loop();
            }
            bundle_fonts();
        }
        let mut parlor =
            Self { app: None, device: Rc::new(device), size, insets: [0.0; 4], faults: Vec::new() };
        parlor.restart();
        parlor
    }

    /// Another window of the same size, on the same data folder.
    pub fn second_window(&self) -> Self {
        Self::start_on(self.device.beside(), self.size)
    }

    /// Closes the app in good order and starts it again on the same data.
    pub fn restart(&mut self) {
        if let Some(app) = self.app.take() {
            app.window().hide().unwrap();
        }
        let app = App::start(self.device.clone()).unwrap();
        app.window().show().unwrap();
        self.app = Some(app);
        self.window().window().dispatch_event(WindowEvent::WindowActiveChanged(true));
        self.resize(self.size);
    }

    /// Starts the app again on what is on disk right now, as after a crash.
    pub fn kill_and_restart(&mut self) {
        let read = |name: String| (std::fs::read(self.device.path(&name)).unwrap(), name);
        let on_disk: Vec<_> = self.device.files().into_iter().map(read).collect();
        self.window().hide().unwrap();
        self.app = None;
        for name in self.device.files() {
            std::fs::remove_file(self.device.path(&name)).unwrap();
        }
        for (content, name) in on_disk {
            self.device.put(&name, content);
        }
        self.restart();
    }

    pub fn app(&self) -> &App {
        self.app.as_ref().unwrap()
    }

    fn window(&self) -> &AppWindow {
        self.app().window()
    }

    fn send(&self, event: WindowEvent) {
        self.window().window().dispatch_event(event);
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.window().window().set_size(LogicalSize::new(size.0.into(), size.1.into()));
        self.wait(if camera::is_on() { 300 } else { 20 });
    }

    pub fn rotate(&mut self) {
        self.resize((self.size.1, self.size.0));
    }

    /// Gives the screen a notch and system bars. From now on a tap under one of them fails.
    pub fn set_insets(&mut self, top: f32, bottom: f32, left: f32, right: f32) {
        self.insets = [top, bottom, left, right];
        let edges = i_slint_core::lengths::LogicalEdges::new(top, bottom, left, right);
        i_slint_core::window::WindowInner::from_pub(self.window().window())
            .set_window_item_safe_area(edges);
        self.wait(20);
    }

    /// Raises a soft keyboard of this height, or lowers it with 0.
    pub fn set_keyboard(&self, height: f32) {
        let origin = LogicalPosition::new(0.0, f32::from(self.size.1) - height);
        let size = LogicalSize::new(self.size.0.into(), height);
        self.window().window().set_virtual_keyboard(origin, size, i_slint_core::InternalToken);
        self.wait(20);
    }

    /// Lets time pass, in steps short enough for one timer to start the next. The disk needs none.
    pub fn wait(&self, milliseconds: u64) {
        let mut left = Duration::from_millis(milliseconds);
        while !left.is_zero() {
            let step = left.min(Duration::from_millis(if camera::is_on() { 50 } else { 10 }));
            self.device.clock.set(self.device.clock.get() + step);
            if camera::is_on() {
                camera::run_for(step);
            } else {
                i_slint_backend_testing::mock_elapsed_time(step);
            }
            self.device.folder.finish();
            left -= step;
        }
    }

    /// Waits for work on other threads to finish, with as little pretend time as that takes.
    pub fn settle(&self) {
        while self.app().is_busy() {
            std::thread::sleep(Duration::from_millis(2));
            self.wait(15);
        }
    }

    /// Lets time pass until `done`, and fails after a pretend minute.
    #[track_caller]
    pub fn wait_until(&self, done: impl Fn(&Self) -> bool) {
        for _ in 0..600 {
            self.settle();
            if done(self) {
                return;
            }
            self.wait(100);
        }
        panic!("waited in vain; the screen says {:#?}", self.texts());
    }

    /// Taps the control with this label, scrolling to it if need be.
    #[track_caller]
    pub fn tap(&self, label: &str) {
        self.tap_element(&self.control(label, |found| found == label));
    }

    #[track_caller]
    pub fn tap_each(&self, labels: &[&str]) {
        for label in labels {
            self.tap(label);
        }
    }

    /// Taps the first control whose label begins with `start`.
    #[track_caller]
    pub fn tap_starting(&self, start: &str) {
        self.tap_element(&self.control(start, |found| found.starts_with(start)));
    }

    #[track_caller]
    pub fn tap_element(&self, element: &ElementHandle) {
        let centre = Area::of(element).centre();
        assert!(self.safe_area().holds(centre), "{:?} is out of reach", label_of(element));
        // Nobody finds another control under their finger as quickly as they click twice.
        let clicks = self.window().global::<Clicks>();
        let is_near =
            |at: LogicalPosition| (at.x - centre.x).abs().max((at.y - centre.y).abs()) < 40.0;
        while clicks.get_shielded() && clicks.get_time_left() > 0 && is_near(clicks.get_at()) {
            self.wait(20);
        }
        self.tap_at(centre);
    }

    /// Clicks a control, and a moment later whatever has taken its place.
    #[track_caller]
    pub fn double_click(&self, label: &str) {
        let control = self.control(label, |found| found == label);
        let spot = Area::of(&control).centre();
        self.tap_element(&control);
        self.wait(200);
        self.tap_at(spot);
        self.settle();
    }

    pub fn tap_at(&self, position: LogicalPosition) {
        self.drag(position, position);
    }

    pub fn drag(&self, from: LogicalPosition, to: LogicalPosition) {
        let button = PointerEventButton::Left;
        self.send(WindowEvent::PointerMoved { position: from });
        self.send(WindowEvent::PointerPressed { position: from, button });
        for part in [0.25, 0.5, 0.75, 1.0].into_iter().filter(|_| from != to) {
            let (x, y) = (from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
            self.wait(10);
            self.send(WindowEvent::PointerMoved { position: LogicalPosition::new(x, y) });
        }
        self.send(WindowEvent::PointerReleased { position: to, button });
        self.send(WindowEvent::PointerExited);
        self.wait(30);
    }

    /// Puts a finger down, holds it still for some milliseconds, and lifts it at `to`.
    pub fn swipe(&self, from: LogicalPosition, hold: u64, to: LogicalPosition) {
        let halfway = LogicalPosition::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        self.touch(from, &[(hold, halfway), (20, to)]);
    }

    /// Puts a finger down, and moves it to each point of `way` after that point's milliseconds.
    pub fn touch(&self, mut at: LogicalPosition, way: &[(u64, LogicalPosition)]) {
        let send = |phase, at: LogicalPosition| {
            let position = (at.x, at.y).into();
            self.send(WindowEvent::internal(InternalEvent::Touch { id: 0, position, phase }));
        };
        send(TouchPhase::Started, at);
        for &(pause, next) in way {
            self.wait(pause);
            at = next;
            send(TouchPhase::Moved, at);
        }
        send(TouchPhase::Ended, at);
        self.wait(30);
    }

    /// Presses and releases a key, and says whether the app took it.
    pub fn key(&self, key: impl Into<SharedString>) -> bool {
        let text = key.into();
        let window = self.window().window();
        let pressed =
            window.dispatch_event_with_result(WindowEvent::KeyPressed { text: text.clone() });
        self.send(WindowEvent::KeyReleased { text });
        self.wait(30);
        matches!(pressed, Ok(slint::platform::WindowEventDispatchResult::Accepted))
    }

    pub fn while_holding(&self, key: impl Into<SharedString>, action: impl FnOnce()) {
        let text = key.into();
        self.send(WindowEvent::KeyPressed { text: text.clone() });
        action();
        self.send(WindowEvent::KeyReleased { text });
    }

    /// Presses `key` while `modifier` is held.
    pub fn chord(&self, modifier: Key, key: impl Into<SharedString>) {
        self.while_holding(modifier, || _ = self.key(key));
    }

    /// Android's Back. `false` means that the app would close.
    pub fn back(&self) -> bool {
        self.key(Key::Back)
    }

    /// Taps a field and types `text` over what it held.
    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) {
        self.tap(label);
        self.chord(Key::Control, "a");
        self.key(Key::Backspace);
        for character in text.chars() {
            self.key(character);
        }
    }

    /// Taps a field, pastes `text` over what it held, and selects all of it.
    #[track_caller]
    pub fn paste(&self, label: &str, text: &str) {
        let copy = |slint: &i_slint_core::SlintContext| {
            slint.platform().set_clipboard_text(text, Clipboard::DefaultClipboard);
        };
        i_slint_core::with_global_context(|| Err(PlatformError::NoPlatform), copy).unwrap();
        self.tap(label);
        for key in ["a", "v", "a"] {
            self.chord(Key::Control, key);
        }
    }

    /// What a field holds.
    #[track_caller]
    pub fn value(&self, label: &str) -> String {
        self.control(label, |found| found == label).accessible_value().unwrap().into()
    }

    /// Fails unless some text on the screen contains `text`.
    #[track_caller]
    pub fn expect(&self, text: &str) {
        let found = self.search(|app| app.sees(text).then_some(()));
        assert!(found.is_some(), "no {text:?} among {:#?}", self.texts());
    }
}
