//! What every room may use: the window, the store, the device, notices and questions.

use std::cell::Cell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use parlor_jobs::Job;
use parlor_jobs::backup::Files;
use rand::{SeedableRng, rngs::StdRng};
use relay::Address;
use slint::{CloseRequestResponse, ComponentHandle, Global, PlatformError, SharedString, Timer};

use super::jobs::Jobs;
use super::settings::Settings;
use super::{Language, Task, art, isolate, text};
use crate::platform::Platform;
use crate::sound::Sound;
use crate::storage::{News, Store, Stored, Trouble, Unusable};
use crate::ui::{AppWindow, Clicks, Focus, Nav, Notices, Prompt};

/// The services that the rooms share.
pub(crate) struct Shell {
    window: AppWindow,
    platform: Rc<dyn Platform>,
    store: Rc<Store>,
    jobs: Rc<Jobs>,
    settings: Stored<Settings>,
    on_confirm: Cell<Option<Box<dyn FnOnce()>>>,
}

impl Shell {
    /// `catch_up` is called soon after storage has news of a change.
    pub(super) fn new(
        window: AppWindow,
        platform: Rc<dyn Platform>,
        catch_up: impl Fn() + Clone + 'static,
    ) -> Self {
        let weak = window.as_weak();
        let store = Rc::new(Store::new(platform.disk(), move |news| match news {
            News::Trouble(trouble) => _ = weak.upgrade().map(|window| warn(&window, &trouble)),
            // The room that is to catch up may be in the middle of a call to the store.
            News::Changed => Timer::single_shot(Duration::ZERO, catch_up.clone()),
        }));
        let weak = window.as_weak();
        let jobs = Jobs::new(Rc::clone(&platform), move |error| {
            if let Some(window) = weak.upgrade() {
                let notices = window.global::<Notices>();
                notices.invoke_tell_not_done(cause(&notices, error));
            }
        });
        let settings = Stored::new(&store, Settings::FILE);
        let shell = Self { settings, window, platform, store, jobs, on_confirm: Cell::default() };
        shell.furnish();
        shell
    }

    /// The same services around a second window, which closes with this one.
    pub(crate) fn beside(&self) -> Result<Self, PlatformError> {
        let shell = Self {
            window: self.platform.new_window()?,
            platform: Rc::clone(&self.platform),
            store: Rc::clone(&self.store),
            jobs: Rc::clone(&self.jobs),
            settings: self.settings.clone(),
            on_confirm: Cell::default(),
        };
        shell.furnish();
        let second = shell.window.as_weak();
        self.window.window().on_close_requested(move || {
            second.upgrade().map(|window| window.hide());
            CloseRequestResponse::HideWindow
        });
        Ok(shell)
    }

    fn furnish(&self) {
        self.show_settings();
        art::connect(self);
        text::connect(self);
    }

    /// Goes to another screen, once the room that asks for it is no longer busy.
    pub(crate) fn navigate(&self, go: fn(Nav)) {
        let window = self.window.as_weak();
        Timer::single_shot(Duration::ZERO, move || {
            _ = window.upgrade().map(|window| go(window.global()))
        });
    }

    /// One of the window's globals.
    pub(crate) fn global<'a, G: Global<'a, AppWindow>>(&'a self) -> G {
        self.window.global()
    }

    pub(crate) fn store(&self) -> &Rc<Store> {
        &self.store
    }

    pub(crate) fn platform(&self) -> &dyn Platform {
        &*self.platform
    }

    /// A steady clock for measuring time played.
    pub(crate) fn now(&self) -> Duration {
        self.platform.now()
    }

    /// The date and the time of day, in the user's zone.
    pub(crate) fn date(&self) -> DateTime<FixedOffset> {
        self.platform.date()
    }

    /// A seed for a job.
    pub(crate) fn seed(&self) -> u64 {
        self.platform.seed()
    }

    /// A freshly seeded generator.
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::seed_from_u64(self.platform.seed())
    }

    /// A generator for what others must not guess: a deal between people, a code, a token.
    pub(crate) fn secret_rng(&self) -> StdRng {
        StdRng::from_seed(self.platform.secret())
    }

    /// The relay in Settings, or else the site that the app came from.
    pub(super) fn relay(&self) -> Option<Address> {
        self.settings.get().relay.or_else(|| self.platform.network().site())
    }

    /// Whether the user has asked for no animation.
    pub(crate) fn reduce_motion(&self) -> bool {
        self.settings.get().reduce_motion
    }

    /// Plays a sound, unless sound is off.
    pub(crate) fn play(&self, sound: Sound) {
        if self.settings.get().sound {
            self.platform.play(sound);
        }
    }

    /// Why a file dialog failed, to end a sentence with.
    pub(crate) fn cause(&self, error: &io::Error) -> SharedString {
        dialog_cause(&self.global(), error)
    }

    /// Offers a file through the device's save dialog, and says how that went.
    pub(crate) fn save_file(&self, name: &str, bytes: Vec<u8>) {
        let weak = self.window.as_weak();
        let tell = move |saved: io::Result<Option<()>>| {
            let Some(window) = weak.upgrade() else { return };
            let notices = window.global::<Notices>();
            match saved {
                Ok(Some(())) => notices.invoke_tell_saved(),
                Ok(None) => {}
                Err(error) => notices.invoke_tell_not_saved(dialog_cause(&notices, &error)),
            }
        };
        self.platform.save_file(name, bytes, Box::new(tell));
    }

    /// Shows a line for a few seconds.
    pub(crate) fn toast(&self, text: impl Into<SharedString>) {
        self.global::<Notices>().invoke_show_toast(text.into());
    }

    /// Shows a text until it is dismissed.
    pub(crate) fn warn(&self, text: SharedString) {
        self.global::<Notices>().invoke_warn(text);
    }

    /// Has a screen reader say a turn or a result.
    pub(crate) fn announce(&self, text: impl Into<SharedString>) {
        self.global::<Notices>().set_announcement(text.into());
        // A turn that changes by itself may have taken the focused control away.
        self.global::<Focus>().invoke_check();
    }

    /// Asks before something that cannot be undone, and runs `confirmed` if the user agrees.
    pub(crate) fn ask(&self, prompt: Prompt, confirmed: impl FnOnce() + 'static) {
        self.on_confirm.set(Some(Box::new(confirmed)));
        let notices = self.global::<Notices>();
        notices.set_prompt(prompt);
        notices.set_asking(true);
        self.ignore_second_click();
    }

    /// Says that something else now lies under the pointer, on which the rest of a double click must
    /// not act.
    pub(crate) fn ignore_second_click(&self) {
        self.global::<Clicks>().invoke_shield();
    }

    /// Runs a job off the UI thread, and then `done` on it. `None` means that the job could not be
    /// done, and the user has been told why.
    pub(crate) fn run<J: Job>(
        &self,
        job: &J,
        done: impl FnOnce(Option<J::Output>) + 'static,
    ) -> Task {
        self.jobs.run(job, done)
    }

    /// The same for a job that is made from those of the stored files `names` that exist.
    pub(crate) fn run_on<J: Job>(
        &self,
        names: Vec<String>,
        job: impl FnOnce(Files) -> J + 'static,
        done: impl FnOnce(Option<J::Output>) + 'static,
    ) -> Task {
        self.jobs.run_on(&self.store, names, job, done)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.jobs.is_busy() || self.store.is_busy()
    }

    pub(crate) fn window(&self) -> &AppWindow {
        &self.window
    }

    pub(super) fn answer(&self, agreed: bool) {
        self.global::<Notices>().set_asking(false);
        self.ignore_second_click();
        if let Some(confirmed) = self.on_confirm.take().filter(|_| agreed) {
            confirmed();
        }
    }

    pub(super) fn settings(&self) -> Settings {
        self.settings.get()
    }

    pub(super) fn change_settings(&self, change: impl Fn(&mut Settings) + 'static) {
        self.settings.change(change);
        self.show_settings();
    }

    pub(super) fn show_settings(&self) {
        let system = Language::of_locale(&self.platform.locale().unwrap_or_default());
        self.settings.get().show(&self.window, system);
    }
}

fn dialog_cause(notices: &Notices, error: &io::Error) -> SharedString {
    match error.kind() {
        io::ErrorKind::Unsupported => notices.invoke_no_file_dialog(),
        _ => cause(notices, error),
    }
}

/// The usual failures are put in the user's language, and any other in the system's words.
fn cause(notices: &Notices, error: &io::Error) -> SharedString {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => notices.invoke_disk_full(),
        io::ErrorKind::ReadOnlyFilesystem | io::ErrorKind::PermissionDenied => {
            notices.invoke_no_permission()
        }
        _ => isolate(&error.to_string()),
    }
}

fn warn(window: &AppWindow, trouble: &Trouble) {
    let notices = window.global::<Notices>();
    match trouble {
        Trouble::CannotSave(error) => notices.invoke_warn_cannot_save(cause(&notices, error)),
        Trouble::SetAside(Unusable::Damaged, kept) => notices.invoke_warn_damaged(isolate(kept)),
        Trouble::CannotOpen(file, error) => {
            notices.invoke_warn_cannot_open(isolate(file), cause(&notices, error));
        }
        Trouble::SetAside(Unusable::Newer, kept) => notices.invoke_warn_newer(isolate(kept)),
    }
}
