//! The data folder as a [`Disk`]: whole-or-nothing writes, under a lock that all windows share.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Threads;
use crate::platform::{Content, Disk, Done, Swap, Swapped};

/// On Windows a virus scanner or an indexer may hold a file open for a moment, and a rename over it
/// then fails. It is tried again this often, with this pause.
const RENAME_RETRIES: u32 = if cfg!(windows) { 10 } else { 0 };
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// A folder of stored files. It need not exist yet.
pub struct Folder {
    root: Option<PathBuf>,
    threads: Threads,
}

impl Folder {
    /// Without a root there are no files, and every write fails.
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, threads: Threads::default() }
    }
}

impl Disk for Folder {
    fn read(&self, name: &str) -> io::Result<Content> {
        let Some(root) = &self.root else { return Ok(None) };
        Ok(read(&root.join(name))?.map(Into::into))
    }

    fn fetch(&self, names: Vec<String>, done: Done<Vec<(String, Vec<u8>)>>) {
        let root = self.root.clone();
        let read = move |name: String| {
            let content = read(&root.as_ref()?.join(&name)).transpose()?;
            Some(content.map(|content| (name, content)))
        };
        self.threads.run(|| names.into_iter().filter_map(read).collect(), done);
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.root.iter().flat_map(|root| fs::read_dir(root.join(folder)));
        let files_of = |entry: fs::DirEntry| {
            let name = format!("{folder}/{}", entry.file_name().to_str()?);
            let name = name.trim_start_matches('/');
            let is_folder = entry.file_type().ok()?.is_dir();
            Some(if is_folder { self.list(name) } else { vec![name.to_owned()] })
        };
        entries.flatten().flatten().filter_map(files_of).flatten().collect()
    }

    fn swap(&self, swap: Swap, done: Done<Swapped>) {
        let root = self.root.clone();
        self.threads.run(move || make(&root.ok_or(ErrorKind::NotFound)?, &swap), done);
    }

    fn finish(&self) {
        self.threads.finish();
    }

    fn place(&self, name: &str) -> String {
        self.root.as_deref().unwrap_or(Path::new("")).join(name).display().to_string()
    }
}

/// A folder in a file's place reads as an empty file, which no document is, and so gets set aside.
fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(_) if path.is_dir() => Ok(Some(Vec::new())),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

fn make(root: &Path, swap: &Swap) -> io::Result<Swapped> {
    let path = root.join(&swap.name);
    let folder = path.parent().unwrap_or(root);
    fs::create_dir_all(folder)?;
    let _lock = lock(root);
    let found = read(&path)?;
    if found.as_deref() != swap.from.as_deref() {
        return Ok(Swapped::Outdated(found.map(Into::into)));
    }
    // The new content is written first, so that a full disk changes nothing at all.
    let new = swap.to.as_deref().map(|bytes| write_temporary(folder, bytes)).transpose()?;
    let kept = swap.set_aside.then(|| set_aside(root, &swap.name)).transpose()?;
    match new {
        Some(new) => rename(&new, &path)?,
        None if found.is_some() && kept.is_none() => fs::remove_file(&path)?,
        None => {}
    }
    // Until its folder is flushed, a power cut can undo a rename. Windows cannot open a folder, and
    // some file systems cannot flush one.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(Swapped::Made(kept))
}

/// Keeps other windows out of `root` until the result is dropped. Where the file system has no locks,
/// as on some Android versions, only one window can be open anyway.
fn lock(root: &Path) -> Option<File> {
    // Windows locks only a file that is open for reading or writing, and not for appending.
    let mut options = File::options();
    let file = options.write(true).create(true).truncate(false).open(root.join(".lock")).ok()?;
    file.lock().ok()?;
    Some(file)
}

fn write_temporary(folder: &Path, bytes: &[u8]) -> io::Result<tempfile::TempPath> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file.into_temp_path())
}

fn set_aside(root: &Path, name: &str) -> io::Result<String> {
    let free = (1..=u32::MAX)
        .map(|number| format!("{name}.kept-{number}"))
        .find(|candidate| !root.join(candidate).exists())
        .ok_or(ErrorKind::AlreadyExists)?;
    rename(&root.join(name), &root.join(&free))?;
    Ok(free)
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut retries = RENAME_RETRIES;
    loop {
        match fs::rename(from, to) {
            Err(_) if retries > 0 => retries -= 1,
            result => return result,
        }
        std::thread::sleep(RENAME_PAUSE);
    }
}
