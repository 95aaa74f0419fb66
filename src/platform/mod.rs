//! The one place that knows a desktop from Android from a browser. Everything else sees only
//! [`Platform`], and is seen from here only as a [`Program`].

#[cfg(target_os = "android")]
pub(crate) mod android;
#[cfg(not(any(target_os = "android", target_family = "wasm")))]
mod desktop;
mod disk;
mod fonts;
#[cfg(not(target_family = "wasm"))]
mod native;
mod network;
mod program;
#[cfg(target_family = "wasm")]
mod web;

use std::io;
use std::rc::Rc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use parlor_jobs::picture::Add;
use slint::PlatformError;

#[cfg(target_os = "android")]
pub use self::android::run;
#[cfg(not(any(target_os = "android", target_family = "wasm")))]
pub use self::desktop::run;
pub use self::disk::{Content, Disk, Swap, Swapped};
#[cfg(not(target_family = "wasm"))]
pub use self::native::{Folder, Sockets, Threads, bundle_fonts};
pub use self::network::{Line, Network, Server};
pub use self::program::Program;
#[cfg(target_family = "wasm")]
pub use self::web::run;
use crate::sound::Sound;
use crate::ui::AppWindow;

/// Exports the function by which Android starts a [`Program`]. Elsewhere `main` calls [`run`].
macro_rules! export_activity {
    ($program:ty) => {
        #[cfg(target_os = "android")]
        #[allow(unsafe_code, reason = "android-activity finds this function by its name")]
        #[unsafe(no_mangle)]
        fn android_main(activity: slint::android::AndroidApp) {
            $crate::platform::android::run_activity::<$program>(activity);
        }
    };
}
pub(crate) use export_activity;

/// Receives a result on the UI thread, and never before the call that it was given to has returned.
pub type Done<T> = Box<dyn FnOnce(io::Result<T>)>;

/// Gives up a job whose result is no longer wanted, where that can be done.
pub type Abandon = Box<dyn FnOnce()>;

/// The kind of file that the user is asked for.
pub struct Wanted {
    /// What such files are called, in the user's language.
    pub name: String,
    /// Their usual extensions. Any other file can be chosen too.
    pub extensions: &'static [&'static str],
    /// A longer file is cut one byte after this many.
    pub limit: usize,
}

/// A file that the user chose to open.
pub struct PickedFile {
    /// Its name, without the folder.
    pub name: String,
    /// Its content, cut one byte after the limit that was asked for.
    pub bytes: Vec<u8>,
}

/// How the user has asked for the picture on the clipboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paste {
    /// With a button that pastes nothing else.
    Button,
    /// With the keys that also paste text. Copied cells come with a picture of themselves, so text
    /// goes first.
    Keys,
}

/// What the app needs from the device. The UI tests supply one of their own.
pub trait Platform {
    /// Where data is stored.
    fn disk(&self) -> Rc<dyn Disk>;

    /// The way to other devices.
    fn network(&self) -> &dyn Network;

    /// Whether the app can have a second window.
    fn has_windows(&self) -> bool;

    /// Makes one, without showing it.
    fn new_window(&self) -> Result<AppWindow, PlatformError> {
        AppWindow::new()
    }

    /// The system's language as a tag such as `ru-RU`.
    fn locale(&self) -> Option<String>;

    /// A steady clock, counted from any moment.
    fn now(&self) -> Duration;

    /// The date and the time of day, in the user's zone.
    fn date(&self) -> DateTime<FixedOffset>;

    /// Fresh randomness.
    fn seed(&self) -> u64;

    /// Randomness that cannot be guessed or searched for, from the system's own source.
    fn secret(&self) -> [u8; 32] {
        rand::random()
    }

    /// Calls [`parlor_jobs::perform`] off the UI thread.
    fn work(&self, request: Vec<u8>, done: Done<Vec<u8>>) -> Abandon;

    /// Keeps the screen from going dark, or lets it again.
    fn keep_awake(&self, awake: bool);

    /// Starts a sound and returns at once. Without a sound device it does nothing.
    fn play(&self, sound: Sound);

    /// Asks the user for a file. `None` means cancelled, and an error of the kind `Unsupported` that
    /// the device could not show the dialog.
    fn pick_file(&self, wanted: Wanted, done: Done<Option<PickedFile>>);

    /// Asks the user where to save `bytes`, suggesting `name`, and writes them there. It ends as
    /// [`Self::pick_file`] does.
    fn save_file(&self, name: &str, bytes: Vec<u8>, done: Done<Option<()>>);

    /// Reads the text on the clipboard, which is empty if there is none.
    fn read_clipboard(&self, done: Done<String>);

    /// Reads the picture on the clipboard, if there is one. An error of the kind `Unsupported` means
    /// that the device never hands one over.
    fn read_clipboard_picture(&self, paste: Paste, done: Done<Option<Add>>);
}
