//! The file operations under the store: atomic writes, locks, and setting a file aside.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

fn folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    Ok(folder)
}

/// Replaces the file in one step: a reader, or a restart after a crash, sees all of the old content
/// or all of the new.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path)?)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

/// Keeps other Parlor windows out of `root` until the result is dropped. Where the file system has
/// no locks, as on some Android versions, only one window can be open anyway.
pub(super) fn lock(root: &Path) -> Option<File> {
    let path = root.join(".lock");
    folder_of(&path).ok()?;
    let file = File::options().create(true).append(true).open(path).ok()?;
    file.lock().ok()?;
    Some(file)
}

/// Renames `stats.json` to the first free one of `stats.json.kept-1`, `stats.json.kept-2`, ….
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let free = (1..=u32::MAX)
        .map(|number| path.with_added_extension(format!("kept-{number}")))
        .find(|candidate| !candidate.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free)?;
    Ok(free)
}
