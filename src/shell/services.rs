//! What every room may use: the window, the store, the device, notices and questions.

use std::cell::Cell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use rand::{SeedableRng, rngs::StdRng};
use slint::{ComponentHandle, Global, SharedString};

use super::settings::Settings;
use super::{Language, Reporter, Task, isolate};
use crate::platform::Platform;
use crate::sound::Sound;
use crate::storage::{Kept, Store, Trouble};
use crate::ui::{AppWindow, Focus, Notices, Prompt};

/// The services that the rooms share.
pub(crate) struct Shell {
    window: AppWindow,
    platform: Rc<dyn Platform>,
    store: Rc<Store>,
    settings: Kept<Settings>,
    on_confirm: Cell<Option<Box<dyn FnOnce()>>>,
    running_tasks: Rc<Cell<usize>>,
}

impl Shell {
    pub(super) fn new(window: AppWindow, platform: Rc<dyn Platform>) -> Self {
        let weak = window.as_weak();
        let store = Rc::new(Store::new(platform.data_dir(), move |trouble| {
            if let Some(window) = weak.upgrade() {
                warn(&window, &trouble);
            }
        }));
        let shell = Self {
            settings: Kept::new(&store, Settings::FILE),
            window,
            platform,
            store,
            on_confirm: Cell::default(),
            running_tasks: Rc::default(),
        };
        shell.show_settings();
        shell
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

    /// A freshly seeded generator.
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::seed_from_u64(self.platform.seed())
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

    /// The text on the clipboard. Slint's public way to it is to paste into a text input, which lays
    /// all of it out; this one holds as long as Slint's version is pinned.
    pub(crate) fn clipboard(&self) -> Option<String> {
        use slint::{platform::Clipboard, private_unstable_api::re_exports::WindowInner};
        let context = WindowInner::from_pub(self.window.window()).context();
        context.platform().clipboard_text(Clipboard::DefaultClipboard)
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
    }

    /// Runs `work` on another thread and hands what it reports to `deliver`, on this one.
    #[must_use = "dropping the task cancels it"]
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(Reporter<T>) + Send + 'static,
        deliver: impl Fn(T) + 'static,
    ) -> Task {
        Task::spawn(&self.running_tasks, work, deliver)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.running_tasks.get() > 0
    }

    pub(super) fn window(&self) -> &AppWindow {
        &self.window
    }

    pub(super) fn answer(&self, agreed: bool) {
        self.global::<Notices>().set_asking(false);
        if let Some(confirmed) = self.on_confirm.take().filter(|_| agreed) {
            confirmed();
        }
    }

    pub(super) fn settings(&self) -> Settings {
        self.settings.get()
    }

    pub(super) fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        self.settings.change(change);
        self.show_settings();
    }

    fn show_settings(&self) {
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
        Trouble::Damaged(kept) => notices.invoke_warn_damaged(isolate(kept)),
        Trouble::CannotOpen(file, error) => {
            notices.invoke_warn_cannot_open(isolate(file), cause(&notices, error));
        }
        Trouble::Newer(kept) => notices.invoke_warn_newer(isolate(kept)),
    }
}
