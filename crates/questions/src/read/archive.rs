//! Opens zip files without letting them unpack past the limit.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::decode;
use super::error::ReadError;
use super::limits::{Budget, MAX_UNPACKED_BYTES};

pub(super) struct Archive<'a> {
    bytes: &'a [u8],
    zip: ZipArchive<Cursor<&'a [u8]>>,
    budget: Budget,
}

impl<'a> Archive<'a> {
    pub fn recognises(bytes: &[u8]) -> bool {
        matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
    }

    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(ReadError::damaged)?;
        if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES as u128) {
            return Err(ReadError::TooLargeUnpacked);
        }
        Ok(Self { bytes, zip, budget: Budget::default() })
    }

    /// The whole zip, as it came.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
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
        // An entry can be large, so the usual case is not copied.
        let mut text = match String::from_utf8(self.unpack(index)?) {
            Ok(text) => text,
            Err(error) => decode::text(error.as_bytes())?.into_owned(),
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(text)
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, ReadError> {
        let entry = self.zip.by_index(index).map_err(ReadError::damaged)?;
        let mut bytes = Vec::new();
        let most = self.budget.left() as u64 + 1;
        entry.take(most).read_to_end(&mut bytes).map_err(ReadError::damaged)?;
        self.budget.spend(bytes.len())?;
        Ok(bytes)
    }
}
