//! The desktop's data folder, screen and file dialogs.

use std::cell::Cell;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::awake::Awake;
use crate::platform::PickedFile;
use crate::platform::device::{Answer, Host, off_thread, read_limited};

/// Nobody sees a dialog appear and cancels it in less time than this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Desktop {
    awake: Cell<Option<Awake>>,
}

impl Host for Desktop {
    fn data_dir(&self) -> Option<PathBuf> {
        match std::env::var_os("PARLOR_DATA_DIR") {
            Some(folder) if !folder.is_empty() => std::path::absolute(folder).ok(),
            _ => Some(directories::ProjectDirs::from("", "", "Parlor")?.data_dir().to_owned()),
        }
    }

    fn keep_awake(&self, awake: bool) {
        self.awake.set(awake.then(Awake::begin));
    }

    async fn pick_file(limit: u64) -> Answer<PickedFile> {
        let Some(file) = ask(AsyncFileDialog::new().pick_file()).await? else { return Ok(None) };
        let (name, path) = (file.file_name(), file.path().to_owned());
        let bytes = off_thread(move || read_limited(&path, limit)).await?;
        Ok(Some(PickedFile { name, bytes }))
    }

    async fn save_file(name: String, bytes: Vec<u8>) -> Answer<()> {
        let dialog = AsyncFileDialog::new().set_file_name(name).save_file();
        let Some(file) = ask(dialog).await? else { return Ok(None) };
        let path = file.path().to_owned();
        off_thread(move || std::fs::write(path, bytes)).await.map(Some)
    }
}

/// Waits for a dialog. Where Linux has no service to show one, `rfd` reports a cancellation, and only
/// its speed tells the two apart.
async fn ask(dialog: impl Future<Output = Option<FileHandle>>) -> Answer<FileHandle> {
    let opened = Instant::now();
    let file = dialog.await;
    if cfg!(target_os = "linux") && file.is_none() && opened.elapsed() < QUICKEST_CANCEL {
        let advice = "this desktop has no file dialog; install xdg-desktop-portal-gtk or zenity";
        return Err(io::Error::new(io::ErrorKind::Unsupported, advice));
    }
    Ok(file)
}
