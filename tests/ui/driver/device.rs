//! A pretend device: a temporary data folder, a clock that tests move, and scripted file dialogs.

use std::cell::{Cell, RefCell};
use std::io;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
use parlor::internal::{
    Abandon, AppWindow, Disk, Done, Folder, Line, Network, Paste, PickedFile, Platform, Server,
    Sockets, Sound, Threads, Wanted,
};
use parlor_jobs::picture::Add;
use relay::{Address, Call, Heard};
use slint::platform::{Clipboard, PlatformError};
use slint::{ComponentHandle, Timer};
use tempfile::TempDir;

use super::disk::CountedDisk;

pub struct Device {
    data_dir: Rc<TempDir>,
    pub folder: Rc<Folder>,
    /// How often the UI thread has waited for the disk.
    pub reads: Rc<Cell<usize>>,
    threads: Threads,
    sockets: Sockets,
    /// How many sockets the app has asked for.
    pub calls: Cell<usize>,
    /// The window that the app opened last beside its first.
    pub second_window: RefCell<Option<AppWindow>>,
    pub locale: RefCell<String>,
    pub clock: Cell<Duration>,
    /// When that clock began. It is outside Chanukah, unless a test says otherwise.
    pub date: Cell<DateTime<FixedOffset>>,
    /// The next seed handed out. It counts up, so every run of a test plays the same games.
    pub next_seed: Cell<u64>,
    pub awake: Cell<bool>,
    pub sounds: RefCell<Vec<Sound>>,
    /// What the next open dialog returns. Without one, the user cancels.
    pub file_to_pick: RefCell<Option<PickedFile>>,
    /// The picture on the clipboard. It can be pasted once.
    pub copied_picture: RefCell<Option<Add>>,
    /// The name and content of everything saved through a dialog.
    pub saved_files: RefCell<Vec<(String, Vec<u8>)>>,
}

/// The names of all files in a folder and under it.
pub fn files_under(top: &Path) -> Vec<String> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(top.join(&folder)).unwrap().flatten() {
            let name = format!("{folder}{}", entry.file_name().display());
            if entry.path().is_dir() { folders.push(name + "/") } else { files.push(name) }
        }
    }
    files
}

impl Device {
    pub fn new() -> Self {
        Self::with(Rc::new(TempDir::new().unwrap()))
    }

    /// What another window on the same data folder has.
    pub fn beside(&self) -> Self {
        Self::with(Rc::clone(&self.data_dir))
    }

    fn with(data_dir: Rc<TempDir>) -> Self {
        Self {
            folder: Rc::new(Folder::new(Some(data_dir.path().into()))),
            data_dir,
            reads: Rc::default(),
            threads: Threads::default(),
            sockets: Sockets::on_loopback(),
            calls: Cell::default(),
            second_window: RefCell::default(),
            locale: RefCell::new("en-US".into()),
            clock: Cell::default(),
            date: Cell::new("2026-11-10T18:00:00+02:00".parse().unwrap()),
            next_seed: Cell::new(1),
            awake: Cell::default(),
            sounds: RefCell::default(),
            file_to_pick: RefCell::default(),
            copied_picture: RefCell::default(),
            saved_files: RefCell::default(),
        }
    }

    /// A file in the data folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.data_dir.path().join(name)
    }

    /// Puts a file into the data folder.
    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// The names of all files in the data folder.
    pub fn files(&self) -> Vec<String> {
        files_under(self.data_dir.path())
    }

    /// A JSON file of the data folder.
    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }
}

impl Network for Device {
    fn dial(&self, call: Call, hear: Box<dyn Fn(Heard)>) -> io::Result<Box<dyn Line>> {
        self.calls.set(self.calls.get() + 1);
        self.sockets.dial(call, hear)
    }

    /// Never on the usual port, where one test's guests could meet another's host.
    fn serve(&self, port: u16) -> io::Result<Box<dyn Server>> {
        self.calls.set(self.calls.get() + 1);
        self.sockets.serve(if port == 7373 { 0 } else { port })
    }

    fn addresses(&self) -> Vec<Ipv4Addr> {
        self.sockets.addresses()
    }

    fn site(&self) -> Option<Address> {
        None
    }
}

impl Platform for Device {
    fn disk(&self) -> Rc<dyn Disk> {
        Rc::new(CountedDisk(self.folder.clone(), self.reads.clone()))
    }

    fn network(&self) -> &dyn Network {
        self
    }

    fn has_windows(&self) -> bool {
        true
    }

    fn new_window(&self) -> Result<AppWindow, PlatformError> {
        AppWindow::new()
            .inspect(|window| _ = self.second_window.replace(Some(window.clone_strong())))
    }

    /// It counts up through all devices of a test.
    fn secret(&self) -> [u8; 32] {
        thread_local!(static LAST: Cell<u8> = const { Cell::new(0) });
        LAST.set(LAST.get().wrapping_add(1));
        [LAST.get(); 32]
    }

    fn locale(&self) -> Option<String> {
        Some(self.locale.borrow().clone())
    }

    fn now(&self) -> Duration {
        self.clock.get()
    }

    fn date(&self) -> DateTime<FixedOffset> {
        self.date.get() + self.clock.get()
    }

    fn work(&self, request: Vec<u8>, done: Done<Vec<u8>>) -> Abandon {
        self.threads.work(request, done)
    }

    fn read_clipboard(&self, done: Done<String>) {
        let text = i_slint_core::with_global_context(
            || Err(PlatformError::NoPlatform),
            |slint| slint.platform().clipboard_text(Clipboard::DefaultClipboard),
        );
        Timer::single_shot(Duration::ZERO, move || done(Ok(text.unwrap().unwrap_or_default())));
    }

    fn read_clipboard_picture(&self, _: Paste, done: Done<Option<Add>>) {
        let picture = self.copied_picture.take();
        Timer::single_shot(Duration::ZERO, move || done(Ok(picture)));
    }

    fn seed(&self) -> u64 {
        self.next_seed.replace(self.next_seed.get() + 1)
    }

    fn keep_awake(&self, awake: bool) {
        self.awake.set(awake);
    }

    fn play(&self, sound: Sound) {
        self.sounds.borrow_mut().push(sound);
    }

    fn pick_file(&self, _: Wanted, done: Done<Option<PickedFile>>) {
        let file = self.file_to_pick.take();
        Timer::single_shot(Duration::ZERO, move || done(Ok(file)));
    }

    fn save_file(&self, name: &str, bytes: Vec<u8>, done: Done<Option<()>>) {
        self.saved_files.borrow_mut().push((name.into(), bytes));
        Timer::single_shot(Duration::ZERO, move || done(Ok(Some(()))));
    }
}
