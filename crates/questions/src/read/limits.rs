//! The limits that keep any file's cost in time and memory bounded.

use super::error::ReadError;

/// The size of the largest file that is read: 20 MB.
pub const MAX_FILE_BYTES: usize = 20 << 20;
/// The size of the largest zip that [`read_illustrated`](crate::read_illustrated) reads: 100 MB.
/// Workbooks, Word documents, packages and share files are zips.
pub const MAX_ILLUSTRATED_BYTES: usize = MAX_UNPACKED_BYTES;
/// The most entries of a zip above [`MAX_FILE_BYTES`].
pub(super) const MAX_ENTRIES: usize = 100_000;
pub(super) const MAX_PICTURE_BYTES: usize = 20 << 20;
/// The most distinct pictures that are taken from one file.
pub(super) const MAX_PICTURES: usize = 1000;
pub(super) const MAX_UNPACKED_BYTES: usize = 100 << 20;
pub(super) const MAX_QUESTIONS: usize = 50_000;
pub(super) const MAX_DEPTH: usize = 100;
/// Cells further right than this are left out.
pub(super) const MAX_COLUMNS: usize = 128;

/// Counts the bytes that something small, such as a zip entry or a repeated cell, grows into.
#[derive(Clone, Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > MAX_UNPACKED_BYTES { Err(ReadError::TooLargeUnpacked) } else { Ok(()) }
    }

    pub fn left(&self) -> usize {
        MAX_UNPACKED_BYTES.saturating_sub(self.spent)
    }
}
