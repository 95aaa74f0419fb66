//! Opens zip files without letting them unpack past the limit.

use std::io::{self, Cursor, Read, Write};

use zip::ZipArchive;

use super::limits::{Budget, MAX_UNPACKED_BYTES};
use super::{ReadError, decode};

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    budget: Budget,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(ReadError::damaged)?;
        if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES as u128) {
            return Err(ReadError::TooLargeUnpacked);
        }
        Ok(Self { zip, budget: Budget::default() })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn names(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(String::from).collect()
    }

    /// One entry as text.
    pub fn text(&mut self, name: &str) -> Result<String, ReadError> {
        let index = self.zip.index_for_name(name).ok_or(ReadError::Unrecognised)?;
        let mut bytes = Vec::new();
        self.unpack(index, &mut bytes)?;
        // An entry can be large, so the usual case is not copied.
        String::from_utf8(bytes).or_else(|error| Ok(decode::text(error.as_bytes())?.into_owned()))
    }

    /// Measures every entry before another library unpacks it, since a zip can lie about sizes.
    pub fn check_size(&mut self) -> Result<(), ReadError> {
        (0..self.zip.len()).try_for_each(|index| self.unpack(index, &mut io::sink()))
    }

    fn unpack(&mut self, index: usize, to: &mut impl Write) -> Result<(), ReadError> {
        let entry = self.zip.by_index(index).map_err(ReadError::damaged)?;
        let mut entry = entry.take(self.budget.left() as u64 + 1);
        let size = io::copy(&mut entry, to).map_err(ReadError::damaged)?;
        self.budget.spend(size as usize)
    }
}
