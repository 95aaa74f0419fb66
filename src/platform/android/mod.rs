//! Android: the activity's entry point, and its data folder, screen and document picker.

mod document;

use std::cell::OnceCell;
use std::error::Error;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError, mpsc};

use parlor_jobs::picture::Add;
use robius_file_picker as picker;
use slint::ComponentHandle;
use slint::android::AndroidApp;
use slint::android::android_activity::{MainEvent, PollEvent, WindowManagerFlags};

use super::native::{Device, Host, read_limited};
use super::{Done, Paste, PickedFile, Program, Threads, Wanted, bundle_fonts};

/// Android has no use for a program with a `main`.
pub fn run<P: Program>() -> ExitCode {
    eprintln!("parlor: on Android, install the APK");
    ExitCode::FAILURE
}

/// Runs on a new thread for each activity, so possibly several times in one process. Slint's state
/// belongs to the thread, and ours to the [`Program`].
pub(crate) fn run_activity<P: Program>(activity: AndroidApp) {
    if let Err(error) = show::<P>(activity) {
        // This goes to logcat. Returning ends the activity.
        eprintln!("parlor: {error}");
    }
}

fn show<P: Program>(activity: AndroidApp) -> Result<(), Box<dyn Error>> {
    share_with_picker(&activity);

    // The listener must exist before the app can, and must not keep it alive after this function.
    let slot = Rc::new(OnceCell::<P>::new());
    let weak = Rc::downgrade(&slot);
    slint::android::init_with_event_listener(activity.clone(), move |event| {
        let foreground = match event {
            PollEvent::Main(MainEvent::Resume { .. }) => true,
            PollEvent::Main(MainEvent::Pause) => false,
            _ => return,
        };
        if let Some(app) = weak.upgrade().as_deref().and_then(OnceCell::get) {
            app.set_foreground(foreground);
            // A paused app can be killed without another word.
            if !foreground {
                app.put_away();
            }
        }
    })?;

    bundle_fonts();
    let app = P::start(Rc::new(Device::new(Android(activity))))?;
    Ok(slot.get_or_init(|| app).window().run()?)
}

/// The picker takes the process's `ndk_context` for an `Activity`, but android-activity puts the
/// `Application` there, on which the picker's Java would crash. This puts the activity in its place.
#[allow(unsafe_code, reason = "ndk-context has no safe way to replace the context")]
fn share_with_picker(activity: &AndroidApp) {
    /// Keeps the shared reference valid until the next activity replaces it.
    static SHARED: Mutex<Option<AndroidApp>> = Mutex::new(None);
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: android-activity sets the context once, before the first `android_main`, and never
    // releases it. Both pointers are valid while the `AndroidApp` lives. The context's readers, the
    // picker and the sound device, read it in answer to a tap, which a starting activity cannot have
    // had, and an earlier one is paused by now.
    unsafe {
        ndk_context::release_android_context();
        ndk_context::initialize_android_context(activity.vm_as_ptr(), activity.activity_as_ptr());
    }
    *shared = Some(activity.clone());
}

struct Android(AndroidApp);

impl Host for Android {
    const HAS_WINDOWS: bool = false;

    fn data_dir(&self) -> Option<PathBuf> {
        self.0.internal_data_path()
    }

    fn keep_awake(&self, awake: bool) {
        let (flag, none) = (WindowManagerFlags::KEEP_SCREEN_ON, WindowManagerFlags::empty());
        let (add, remove) = if awake { (flag, none) } else { (none, flag) };
        self.0.set_window_flags(add, remove);
    }

    fn pick_file(&self, threads: &Threads, wanted: Wanted, done: Done<Option<PickedFile>>) {
        let pick = move || {
            // There is no filter, because providers disagree on the types of CSV and GIFT files.
            let Some(file) = ask(|reply| picker::FileDialog::new().pick_file(reply))? else {
                return Ok(None);
            };
            let name = file.file_name().unwrap_or_default().to_owned();
            // The picker can only read a whole file. Through a copy in the cache, a video that was
            // picked by mistake does not fill the memory.
            let copy = file.into_local_file().map_err(explain)?;
            Ok(Some(PickedFile { name, bytes: read_limited(copy.path(), wanted.limit)? }))
        };
        threads.run(pick, done);
    }

    fn save_file(&self, threads: &Threads, name: &str, bytes: Vec<u8>, done: Done<Option<()>>) {
        let dialog = picker::FileDialog::new().set_file_name(name);
        let save = move || {
            let Some(file) = ask(|reply| dialog.save_data(bytes.clone(), reply))? else {
                return Ok(None);
            };
            let replace = |uri| document::replace(uri, &bytes).map_err(io::Error::other);
            file.uri().map_or(Ok(()), replace).map(Some)
        };
        threads.run(save, done);
    }

    fn read_clipboard() -> io::Result<String> {
        match android_clipboard::get_text() {
            Err(android_clipboard::Error::ContentNotAvailable) => Ok(String::new()),
            text => text.map_err(io::Error::other),
        }
    }

    /// `android_clipboard` knows only text.
    fn read_clipboard_picture(_: Paste) -> io::Result<Option<Add>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

type Reply = Box<dyn FnOnce(picker::Result<Option<picker::PickedFile>>) + Send>;

/// Opens the system's picker and waits for it. Opening waits for Java's main thread, which at a pause
/// waits for the UI thread, so on that thread this could deadlock.
fn ask(open: impl FnOnce(Reply) -> picker::Result<()>) -> io::Result<Option<picker::PickedFile>> {
    let (sender, answer) = mpsc::channel();
    open(Box::new(move |picked| drop(sender.send(picked)))).map_err(explain)?;
    answer.recv().unwrap_or(Ok(None)).map_err(explain)
}

fn explain(error: picker::Error) -> io::Error {
    match error {
        picker::Error::Io(error) => error,
        // This means that there is no picker, or that the file could not be written.
        picker::Error::Unsupported => io::ErrorKind::Unsupported.into(),
        other => io::Error::other(other.to_string()),
    }
}
