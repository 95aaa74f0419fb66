//! The running app, as the page steers it and hears from it.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use i_slint_core::InternalToken;
use i_slint_core::lengths::LogicalEdges;
use i_slint_core::window::WindowInner;
use js_sys::Promise;
use slint::platform::{Key, WindowEvent};
use slint::{
    ComponentHandle, LogicalPosition, LogicalSize, PlatformError, RenderingState, SharedString,
    Timer, TimerMode,
};
use wasm_bindgen::prelude::wasm_bindgen;

use super::browser::picked;
use super::line::Lines;
use super::outline::Outline;
use super::promise::when_settled;
use crate::platform::{Network, Program, fonts};
use crate::ui::{Clicks, JoinAdapter, Nav, Screen, Theme};

/// The page hears of a frame this long after it, and of none that are drawn meanwhile.
const REPORT_DELAY: Duration = Duration::from_millis(80);

/// What follows `#` in the address of each screen but Home.
const PLACES: [(Screen, &str); 6] = [
    (Screen::Dreidel, "dreidel"),
    (Screen::Durak, "durak"),
    (Screen::Quiz, "quiz"),
    (Screen::Join, "join"),
    (Screen::Settings, "settings"),
    (Screen::About, "about"),
];

/// The same while another device's game is shown, so that a reload leads back to it.
const VISIT: &str = "visit";

#[wasm_bindgen(raw_module = "./app.js")]
extern "C" {
    fn attach(page: Page);
    fn drawn(report: String);
}

/// The page's handle on the app.
#[wasm_bindgen]
pub struct Page(Rc<Shown>);

struct Shown {
    app: Box<dyn Program>,
    outline: RefCell<Outline>,
    insets: Cell<LogicalEdges>,
    report: Timer,
}

impl Page {
    /// Hands the app over to the page, which keeps it alive.
    pub(super) fn attach(app: Box<dyn Program>) -> Result<(), PlatformError> {
        let (outline, insets, report) = Default::default();
        let shown = Rc::new(Shown { app, outline, insets, report });
        let weak = Rc::downgrade(&shown);
        let notified = shown.window().set_rendering_notifier(move |state, _| {
            Shown::on_frame(&weak, &state);
        });
        notified.map_err(|error| PlatformError::Other(error.to_string()))?;
        attach(Self(shown));
        Ok(())
    }

    /// The app, for a change that comes from outside the event loop, which must wake to draw it.
    fn app(&self) -> &dyn Program {
        slint::invoke_from_event_loop(|| {}).ok();
        &*self.0.app
    }
}

#[wasm_bindgen]
impl Page {
    /// Goes to the screen that an address names after its `#`, if it names one. `join=CODE` joins a
    /// room of the relay that serves this site.
    pub fn open(&self, place: &str) {
        if let Some((code, site)) = place.strip_prefix("join=").zip(Lines.site()) {
            let (nav, page) =
                (self.app().window().global::<Nav>(), self.app().window().global::<JoinAdapter>());
            nav.invoke_open(Screen::Join);
            page.set_address(site.to_string().into());
            page.set_code(code.into());
            page.invoke_join();
        } else if place == VISIT {
            self.app().resume(Screen::Join);
        } else if let Some(&(screen, _)) = PLACES.iter().find(|(_, name)| *name == place) {
            match screen {
                Screen::Join => self.app().window().global::<Nav>().invoke_open(screen),
                _ => self.app().resume(screen),
            }
        }
    }

    /// Goes back one step, and reports where that leads.
    pub fn back(&self) {
        self.app().window().global::<Nav>().invoke_back();
        self.0.window().request_redraw();
    }

    /// Does what a tap on a part of the outline would do.
    pub fn activate(&self, key: &str) {
        self.0.outline.borrow().activate(key, self.app().window().window());
    }

    /// The size to which a file is read for [`Self::offer`].
    #[wasm_bindgen(js_name = largestOffer)]
    pub fn largest_offer(&self) -> usize {
        self.0.app.largest_offer()
    }

    /// Takes a file that was dropped or pasted, once it is read.
    pub fn offer(&self, file: Promise) {
        let shown = Rc::clone(&self.0);
        let offer = move |file: std::io::Result<_>| {
            if let Some(file) = file.transpose() {
                shown.app.offer(file);
            }
        };
        when_settled(file, picked, Box::new(offer));
    }

    /// Presses Ctrl+V. `holding` says that the user's finger is on Ctrl already.
    #[wasm_bindgen(js_name = pressPaste)]
    pub fn press_paste(&self, holding: bool) {
        let window = self.app().window().window();
        let keys = [SharedString::from(Key::Control), "v".into()];
        let keys = &keys[usize::from(holding)..];
        for text in keys.iter().cloned() {
            window.dispatch_event(WindowEvent::KeyPressed { text });
        }
        for text in keys.iter().rev().cloned() {
            window.dispatch_event(WindowEvent::KeyReleased { text });
        }
    }

    /// Says whether the page can be seen. A hidden one can be closed without another word.
    #[wasm_bindgen(js_name = setVisible)]
    pub fn set_visible(&self, visible: bool) {
        self.app().set_foreground(visible);
        if !visible {
            self.app().put_away();
        }
    }

    /// Takes up whatever another tab has stored.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&self) {
        self.app().catch_up();
    }

    /// Says how much of each edge is under a notch or a bar, and of the bottom under the keyboard.
    #[wasm_bindgen(js_name = setCovered)]
    pub fn set_covered(&self, top: f32, right: f32, bottom: f32, left: f32, keyboard: f32) {
        let window = self.app().window().window();
        self.0.insets.set(LogicalEdges::new(top, bottom, left, right));
        let LogicalSize { width, height } = window.size().to_logical(window.scale_factor());
        let origin = LogicalPosition::new(0.0, height - keyboard);
        window.set_virtual_keyboard(origin, LogicalSize::new(width, keyboard), InternalToken);
        window.request_redraw();
    }

    /// Adds a font to a family, and lays all text out again.
    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(&self, family: &str, font: Vec<u8>) {
        fonts::add(font, Some(family));
        let theme = self.app().window().global::<Theme>();
        theme.set_fonts_added(theme.get_fonts_added() + 1);
    }

    /// Those characters of `text` that no font has.
    pub fn lacking(&self, text: &str) -> String {
        fonts::lacking(text)
    }
}

impl Shown {
    fn window(&self) -> &slint::Window {
        self.app.window().window()
    }

    fn on_frame(weak: &Weak<Self>, state: &RenderingState) {
        let Some(shown) = weak.upgrade() else { return };
        match state {
            // Slint sets them back to nothing whenever the window changes its size.
            RenderingState::BeforeRendering => {
                WindowInner::from_pub(shown.window()).set_window_item_safe_area(shown.insets.get());
            }
            RenderingState::AfterRendering if !shown.report.running() => shown.report_soon(),
            _ => {}
        }
    }

    fn report_soon(self: &Rc<Self>) {
        let weak = Rc::downgrade(self);
        let report = move || _ = weak.upgrade().as_ref().map(Self::report);
        self.report.start(TimerMode::SingleShot, REPORT_DELAY, report);
    }

    fn report(self: &Rc<Self>) {
        let (nav, outline) = (self.app.window().global::<Nav>(), Outline::of(self.window()));
        let clicks = self.app.window().global::<Clicks>();
        let is_shielded = clicks.get_shielded() && clicks.get_time_left() > 0;
        if is_shielded {
            // The shield goes without a frame.
            self.report_soon();
        }
        let place = PLACES.iter().find(|(screen, _)| *screen == nav.get_screen());
        let report = serde_json::json!({
            "place": if nav.get_visiting() { VISIT } else { place.map_or("", |(_, name)| name) },
            "canGoBack": place.is_some() || outline.has_sheet,
            "language": nav.get_language().as_str(),
            "isShielded": is_shielded,
            "parts": outline.parts,
        });
        self.outline.replace(outline);
        drawn(report.to_string());
    }
}
