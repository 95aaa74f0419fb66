//! Stored bytes, by names such as `durak/game.json`: a folder, or a browser's database.

use std::io;
use std::sync::Arc;

use super::Done;

/// What a file holds, or `None` where there is no such file.
pub type Content = Option<Arc<[u8]>>;

/// A change to one file, made whole or not at all, and only if no other has come between.
pub struct Swap {
    /// The file.
    pub name: String,
    /// What it must hold.
    pub from: Content,
    /// What it is to hold.
    pub to: Content,
    /// The old content moves to the first free one of `NAME.kept-1`, `NAME.kept-2`, ….
    pub set_aside: bool,
}

/// What came of a [`Swap`].
pub enum Swapped {
    /// It was made. If content was set aside, this is its name now.
    Made(Option<String>),
    /// Nothing was changed, because the file holds this.
    Outdated(Content),
}

/// The stored files, which other windows or tabs may change at any time.
pub trait Disk {
    /// Reads one small file at once.
    fn read(&self, name: &str) -> io::Result<Content>;

    /// Reads those of the files that exist, however large or many, off the UI thread.
    fn fetch(&self, names: Vec<String>, done: Done<Vec<(String, Vec<u8>)>>);

    /// The names of all files in `folder` and under it. The top folder's name is empty.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Changes a file, off the UI thread. This is the only way to.
    fn swap(&self, swap: Swap, done: Done<Swapped>);

    /// Waits for all swaps and delivers their results, where the platform can wait.
    fn finish(&self);

    /// Where the user would find a file.
    fn place(&self, name: &str) -> String;
}
