//! The desktop's data folder, screen and clipboard.

use std::cell::{Cell, OnceCell};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use parlor_jobs::picture::Add;
use slint::Weak;

use super::{clipboard, dialogs};
use crate::platform::native::Host;
use crate::platform::{Done, Paste, PickedFile, Threads, Wanted};
use crate::ui::AppWindow;

#[derive(Default)]
pub(super) struct Desktop {
    /// The parent of the file dialogs.
    pub(super) window: OnceCell<Weak<AppWindow>>,
    /// The screen stays on until this is dropped.
    awake: Cell<Option<Sender<()>>>,
}

impl Host for Desktop {
    const HAS_WINDOWS: bool = true;

    fn data_dir(&self) -> Option<PathBuf> {
        match std::env::var_os("PARLOR_DATA_DIR") {
            Some(folder) if !folder.is_empty() => std::path::absolute(folder).ok(),
            _ => Some(directories::ProjectDirs::from("", "", "Parlor")?.data_dir().to_owned()),
        }
    }

    fn keep_awake(&self, awake: bool) {
        self.awake.set(awake.then(stay_awake));
    }

    fn pick_file(&self, threads: &Threads, wanted: Wanted, done: Done<Option<PickedFile>>) {
        dialogs::open(self.window.get(), threads, wanted, done);
    }

    fn save_file(&self, threads: &Threads, name: &str, bytes: Vec<u8>, done: Done<Option<()>>) {
        dialogs::save(self.window.get(), threads, name, bytes, done);
    }

    fn read_clipboard() -> io::Result<String> {
        clipboard::text().map_err(io::Error::other)
    }

    fn read_clipboard_picture(paste: Paste) -> io::Result<Option<Add>> {
        clipboard::picture(paste)
    }
}

/// On a thread of its own, because Linux asks another program, and Windows ties the request to the
/// thread that made it. Where it is refused, the screen dims as it always does.
fn stay_awake() -> Sender<()> {
    let (holder, released) = mpsc::channel();
    let hold = move || {
        let mut request = keepawake::Builder::default();
        request.display(true).reason("A game is on");
        let _granted = request.app_name("Parlor").app_reverse_domain("parlor").create();
        released.recv().ok();
    };
    std::thread::Builder::new().spawn(hold).ok();
    holder
}
