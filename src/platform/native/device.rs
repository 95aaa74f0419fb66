//! The [`Platform`] of a desktop or an Android device, around the [`Host`] that tells them apart.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use chrono::{DateTime, FixedOffset, Local};
use parlor_jobs::picture::Add;
use slint::Timer;

use super::speaker::Speaker;
use super::{Folder, Sockets, Threads};
use crate::platform::{Abandon, Disk, Done, Network, Paste, PickedFile, Platform, Wanted};
use crate::sound::Sound;

/// What desktop and Android do differently. The methods are those of [`Platform`].
pub(crate) trait Host: 'static {
    const HAS_WINDOWS: bool;

    fn data_dir(&self) -> Option<PathBuf>;

    /// Called only when `awake` changes.
    fn keep_awake(&self, awake: bool);

    fn pick_file(&self, threads: &Threads, wanted: Wanted, done: Done<Option<PickedFile>>);

    fn save_file(&self, threads: &Threads, name: &str, bytes: Vec<u8>, done: Done<Option<()>>);

    /// Called off the UI thread, as it waits for whichever program holds the text.
    fn read_clipboard() -> io::Result<String>;

    /// Called off the UI thread too.
    fn read_clipboard_picture(paste: Paste) -> io::Result<Option<Add>>;
}

pub(crate) struct Device<H> {
    pub(crate) host: H,
    pub(crate) threads: Threads,
    folder: Rc<Folder>,
    sockets: Sockets,
    started: Instant,
    speaker: Speaker,
    awake: Cell<bool>,
    dialog_open: Rc<Cell<bool>>,
}

impl<H: Host> Device<H> {
    pub(crate) fn new(host: H) -> Self {
        Self {
            folder: Rc::new(Folder::new(host.data_dir())),
            host,
            threads: Threads::default(),
            sockets: Sockets::default(),
            started: Instant::now(),
            speaker: Speaker::default(),
            awake: Cell::new(false),
            dialog_open: Rc::default(),
        }
    }

    /// Opens a dialog. While one is open, a second counts as cancelled.
    fn show<T: 'static>(&self, done: Done<Option<T>>, dialog: impl FnOnce(Done<Option<T>>)) {
        let open = Rc::clone(&self.dialog_open);
        if open.replace(true) {
            return Timer::single_shot(Duration::ZERO, || done(Ok(None)));
        }
        dialog(Box::new(move |answer| {
            open.set(false);
            done(answer);
        }));
    }
}

impl<H: Host> Platform for Device<H> {
    fn disk(&self) -> Rc<dyn Disk> {
        self.folder.clone()
    }

    fn network(&self) -> &dyn Network {
        &self.sockets
    }

    fn has_windows(&self) -> bool {
        H::HAS_WINDOWS
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn date(&self) -> DateTime<FixedOffset> {
        Local::now().fixed_offset()
    }

    fn seed(&self) -> u64 {
        rand::random()
    }

    fn work(&self, request: Vec<u8>, done: Done<Vec<u8>>) -> Abandon {
        self.threads.work(request, done)
    }

    fn keep_awake(&self, awake: bool) {
        if self.awake.replace(awake) != awake {
            self.host.keep_awake(awake);
        }
    }

    fn play(&self, sound: Sound) {
        self.speaker.play(sound);
    }

    fn pick_file(&self, wanted: Wanted, done: Done<Option<PickedFile>>) {
        self.show(done, |done| self.host.pick_file(&self.threads, wanted, done));
    }

    fn save_file(&self, name: &str, bytes: Vec<u8>, done: Done<Option<()>>) {
        self.show(done, |done| self.host.save_file(&self.threads, name, bytes, done));
    }

    fn read_clipboard(&self, done: Done<String>) {
        self.threads.run(H::read_clipboard, done);
    }

    fn read_clipboard_picture(&self, paste: Paste, done: Done<Option<Add>>) {
        self.threads.run(move || H::read_clipboard_picture(paste), done);
    }
}

/// Reads a file up to one byte after `limit`.
pub(crate) fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::read_limited;

    #[test]
    fn a_long_file_is_cut_one_byte_after_the_limit() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "question").unwrap();
        assert_eq!(read_limited(file.path(), 3).unwrap(), b"ques");
        assert_eq!(read_limited(file.path(), usize::MAX).unwrap(), b"question");
    }
}
