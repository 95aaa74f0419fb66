//! The desktop's data folder, screen and file dialogs.

use std::cell::Cell;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileDialog};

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
        let Some(path) = choose(Purpose::Open).await? else { return Ok(None) };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = off_thread(move || read_limited(&path, limit)).await?;
        Ok(Some(PickedFile { name, bytes }))
    }

    async fn save_file(name: String, bytes: Vec<u8>) -> Answer<()> {
        let Some(path) = choose(Purpose::SaveAs(name)).await? else { return Ok(None) };
        off_thread(move || std::fs::write(path, bytes)).await.map(Some)
    }
}

enum Purpose {
    Open,
    SaveAs(String),
}

async fn choose(purpose: Purpose) -> Answer<PathBuf> {
    if cfg!(target_os = "linux") {
        return off_thread(|| choose_on_linux(purpose)).await;
    }
    let file = match purpose {
        Purpose::Open => AsyncFileDialog::new().pick_file().await,
        Purpose::SaveAs(name) => AsyncFileDialog::new().set_file_name(name).save_file().await,
    };
    Ok(file.map(PathBuf::from))
}

/// Where Linux has no service to show a dialog, `rfd` reports a cancellation, and only its speed tells
/// the two apart. That is timed on the dialog's own thread, because the UI thread may be busy.
fn choose_on_linux(purpose: Purpose) -> Answer<PathBuf> {
    let opened = Instant::now();
    let path = match purpose {
        Purpose::Open => FileDialog::new().pick_file(),
        Purpose::SaveAs(name) => FileDialog::new().set_file_name(name).save_file(),
    };
    if path.is_none() && opened.elapsed() < QUICKEST_CANCEL {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(path)
}
