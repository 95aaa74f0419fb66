//! Opens zip files without letting them unpack past the limit.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::decode;
use super::error::ReadError;
use super::limits::{Budget, MAX_ENTRIES, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

#[derive(Clone)]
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
        // Listing the entries takes several times their size, so those of a large zip are counted first.
        let entries = || bytes.windows(4).filter(|start| start == b"PK\x01\x02").count();
        if bytes.len() > MAX_FILE_BYTES && entries() > MAX_ENTRIES {
            return Err(ReadError::TooLargeUnpacked);
        }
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
        // An entry can be large, so the usual case is not copied.
        let mut text = match String::from_utf8(self.start(name, usize::MAX)?) {
            Ok(text) => text,
            Err(error) => decode::text(error.as_bytes())?.into_owned(),
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(text)
    }

    /// Up to `most` bytes of one entry.
    pub fn start(&mut self, name: &str, most: usize) -> Result<Vec<u8>, ReadError> {
        let index = self.zip.index_for_name(name).ok_or(ReadError::Unrecognised)?;
        let entry = self.zip.by_index(index).map_err(ReadError::damaged)?;
        let mut bytes = Vec::new();
        let most = most.min(self.budget.left() + 1) as u64;
        let unpacked = entry.take(most).read_to_end(&mut bytes);
        self.budget.spend(bytes.len())?;
        unpacked.map_err(ReadError::damaged)?;
        Ok(bytes)
    }
}
