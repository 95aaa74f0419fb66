//! The desktop's dialogs for opening and saving a file.

use std::io;
use std::path::Path;

use rfd::{AsyncFileDialog, FileHandle};
use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, Weak};

use crate::platform::native::read_limited;
use crate::platform::{Done, PickedFile, Threads, Wanted};
use crate::ui::AppWindow;

type Parent<'a> = Option<&'a Weak<AppWindow>>;

pub(super) fn open(
    parent: Parent,
    threads: &Threads,
    wanted: Wanted,
    done: Done<Option<PickedFile>>,
) {
    let Wanted { name, extensions, limit } = wanted;
    let mut dialog = over(parent);
    // macOS has no list of filters to choose from: with any, no other file could be opened.
    if !cfg!(target_os = "macos") {
        dialog = dialog.add_filter(name, extensions).add_filter("*", &["*"]);
    }
    follow(dialog.pick_file(), threads, move |path| read(path, limit), done);
}

pub(super) fn save(
    parent: Parent,
    threads: &Threads,
    name: &str,
    bytes: Vec<u8>,
    done: Done<Option<()>>,
) {
    let mut dialog = over(parent).set_file_name(name);
    // Without a filter, Windows leaves the extension off a name that the user has typed.
    if let Some((_, extension)) = name.rsplit_once('.') {
        dialog = dialog.add_filter(extension.to_uppercase(), &[extension]);
    }
    follow(dialog.save_file(), threads, move |path| std::fs::write(path, bytes), done);
}

/// Reads a file up to one byte after `limit`. An error names the file.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<PickedFile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match read_limited(path, limit) {
        Ok(bytes) => Ok(PickedFile { name, bytes }),
        Err(error) => Err(io::Error::new(error.kind(), format!("{name}: {error}"))),
    }
}

fn over(parent: Parent) -> AsyncFileDialog {
    let child = |parent: AppWindow| {
        parent.window().with_winit_window(|window| AsyncFileDialog::new().set_parent(window))
    };
    parent.and_then(Weak::upgrade).and_then(child).unwrap_or_default()
}

/// Waits for the user's choice, and then uses the file off the UI thread.
fn follow<T: Send + 'static>(
    dialog: impl Future<Output = Option<FileHandle>> + 'static,
    threads: &Threads,
    use_file: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
    done: Done<Option<T>>,
) {
    let threads = threads.clone();
    let wait = async move {
        let path = dialog.await.map(|file| file.path().to_owned());
        let work = move || match path {
            Some(path) => use_file(&path).map(Some),
            None if has_dialogs() => Ok(None),
            None => Err(io::ErrorKind::Unsupported.into()),
        };
        threads.run(work, done);
    };
    // This fails only when the event loop is gone, and with it whoever waited for the answer.
    slint::spawn_local(wait).ok();
}

/// `rfd` asks the desktop's portal and then `zenity`, and with neither reports a cancellation.
#[cfg(target_os = "linux")]
fn has_dialogs() -> bool {
    let portal = || {
        zbus::blocking::Connection::session()?.call_method(
            Some("org.freedesktop.portal.Desktop"),
            "/org/freedesktop/portal/desktop",
            Some("org.freedesktop.DBus.Properties"),
            "Get",
            &("org.freedesktop.portal.FileChooser", "version"),
        )
    };
    portal().is_ok() || std::process::Command::new("zenity").arg("--version").output().is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_dialogs() -> bool {
    true
}
