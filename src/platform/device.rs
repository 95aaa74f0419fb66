//! The [`Platform`] of a real device: what desktop and Android do alike, around a [`Host`].

use std::cell::Cell;
use std::future::poll_fn;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc;
use std::task::Poll;
use std::time::{Duration, Instant};

use super::{Done, PickedFile, Platform};
use crate::sound::{Sound, Speaker};

/// What a file dialog ends with. `Ok(None)` means cancelled.
pub(super) type Answer<T> = io::Result<Option<T>>;

/// What desktop and Android do differently. The methods are those of [`Platform`].
pub(super) trait Host: 'static {
    fn data_dir(&self) -> Option<PathBuf>;

    /// Called only when `awake` changes.
    fn keep_awake(&self, awake: bool);

    async fn pick_file(limit: u64) -> Answer<PickedFile>;

    async fn save_file(name: String, bytes: Vec<u8>) -> Answer<()>;
}

pub(super) struct Device<H> {
    host: H,
    started: Instant,
    speaker: Speaker,
    awake: Cell<bool>,
    dialog_open: Rc<Cell<bool>>,
}

impl<H> Device<H> {
    pub(super) fn new(host: H) -> Self {
        Self {
            host,
            started: Instant::now(),
            speaker: Speaker::default(),
            awake: Cell::new(false),
            dialog_open: Rc::default(),
        }
    }

    /// Runs a dialog from the event loop. While one is open, a second counts as cancelled.
    fn show<T: 'static>(&self, dialog: impl Future<Output = Answer<T>> + 'static, done: Done<T>) {
        let open = Rc::clone(&self.dialog_open);
        // This fails only when the event loop is gone, and with it whoever waited for the answer.
        slint::spawn_local(async move {
            if open.replace(true) {
                return done(Ok(None));
            }
            let answer = dialog.await;
            open.set(false);
            done(answer);
        })
        .ok();
    }
}

impl<H: Host> Platform for Device<H> {
    fn data_dir(&self) -> Option<PathBuf> {
        self.host.data_dir()
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn seed(&self) -> u64 {
        rand::random()
    }

    fn keep_awake(&self, awake: bool) {
        if self.awake.replace(awake) != awake {
            self.host.keep_awake(awake);
        }
    }

    fn play(&self, sound: Sound) {
        self.speaker.play(sound);
    }

    fn pick_file(&self, limit: u64, done: Done<PickedFile>) {
        self.show(H::pick_file(limit), done);
    }

    fn save_file(&self, name: &str, bytes: Vec<u8>, done: Done<()>) {
        self.show(H::save_file(name.to_owned(), bytes), done);
    }
}

/// Runs `work` on another thread, so that a slow disk or dialog does not freeze the window.
pub(super) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    // Slint gives a task the same waker at every poll.
    let waker = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
    let (sender, result) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        if sender.send(work()).is_ok() {
            waker.wake();
        }
    })?;
    poll_fn(|_| result.try_recv().map_or(Poll::Pending, Poll::Ready)).await
}

/// Reads a file up to one byte after `limit`.
pub(crate) fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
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
        assert_eq!(read_limited(file.path(), u64::MAX).unwrap(), b"question");
    }
}
