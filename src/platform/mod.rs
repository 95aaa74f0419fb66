//! The one place that knows desktop from Android. Everything else sees only [`Platform`].

#[cfg(target_os = "android")]
mod android;
#[cfg(not(target_os = "android"))]
pub(crate) mod desktop;
mod device;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use device::read_limited;

use crate::sound::Sound;

/// Receives the result of a file dialog, later, on the UI thread. `Ok(None)` means cancelled,
/// and an error of the kind `Unsupported` that the device could not show the dialog.
pub type Done<T> = Box<dyn FnOnce(io::Result<Option<T>>)>;

/// A file that the user chose to open.
pub struct PickedFile {
    /// Its name, without the folder.
    pub name: String,
    /// Its content, cut one byte after the limit that was asked for.
    pub bytes: Vec<u8>,
}

/// What the app needs from the device. The UI tests supply one of their own.
pub trait Platform {
    /// The folder for stored data, if there is one. It need not exist yet.
    fn data_dir(&self) -> Option<PathBuf>;

    /// The system's language as a tag such as `ru-RU`.
    fn locale(&self) -> Option<String>;

    /// A steady clock, counted from any moment.
    fn now(&self) -> Duration;

    /// Fresh randomness.
    fn seed(&self) -> u64;

    /// Keeps the screen from going dark, or lets it again.
    fn keep_awake(&self, awake: bool);

    /// Starts a sound and returns at once. Without a sound device it does nothing.
    fn play(&self, sound: Sound);

    /// Asks the user for a file and reads at most `limit + 1` bytes of it.
    fn pick_file(&self, limit: u64, done: Done<PickedFile>);

    /// Asks the user where to save `bytes`, suggesting `name`, and writes them there.
    fn save_file(&self, name: &str, bytes: Vec<u8>, done: Done<()>);
}
