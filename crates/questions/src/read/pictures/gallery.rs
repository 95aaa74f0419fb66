//! Remembers what each mark stands for.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::files::Files;
use crate::PictureId;
use crate::read::fields;
use crate::read::report::SkipReason;
use crate::words::excerpt;

/// Marks are the last private-use characters, which no font in use gives a meaning.
pub(super) const FIRST_MARK: char = '\u{10e000}';
/// A picture has a mark for each of its descriptions.
const MOST_MARKS: usize = 8000;

/// Where a picture's bytes are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// One of the [`Files`].
    File(usize),
    /// Decoded from base64.
    Kept(PictureId),
    /// Broken base64.
    Damaged,
    /// A `data:` address of text, such as SVG.
    Unsupported,
}

/// The pictures that the readers of one file have come across.
pub(in crate::read) struct Gallery {
    pub(super) files: Files,
    pub(super) kept: RefCell<HashMap<PictureId, Vec<u8>>>,
    /// Each picture and its description has one mark, so that equal texts stay equal.
    pub(super) marks: RefCell<HashMap<(Source, String), char>>,
    pub(super) has_links: Cell<bool>,
}

impl Gallery {
    /// `names` are the entries of the file, if it is a zip.
    pub fn new(names: Vec<String>) -> Self {
        Self {
            files: Files::new(names),
            kept: RefCell::default(),
            marks: RefCell::default(),
            has_links: Cell::new(false),
        }
    }

    pub(super) fn keep(&self, base64: &str) -> Source {
        let digits = percent_decode_str(base64).filter(|&c| !c.is_ascii_whitespace() && c != b'=');
        let Ok(bytes) = STANDARD_NO_PAD.decode(Vec::from_iter(digits)) else {
            return Source::Damaged;
        };
        let id = PictureId::of(&bytes);
        self.kept.borrow_mut().insert(id, bytes);
        Source::Kept(id)
    }

    pub(super) fn mark(&self, source: Source, description: &str) -> Result<char, SkipReason> {
        const LONGEST: usize = 500;
        let mut description =
            excerpt(&description[..description.floor_char_boundary(4 * LONGEST)], LONGEST);
        // Editors fill in the file's name, which describes nothing and may give the answer away.
        if fields::is_media(&description) {
            description.clear();
        }
        let key = (source, description);
        let mut marks = self.marks.borrow_mut();
        if let Some(&mark) = marks.get(&key) {
            return Ok(mark);
        }
        let next = (FIRST_MARK..).nth(marks.len()).filter(|_| marks.len() < MOST_MARKS);
        Ok(*marks.entry(key).or_insert(next.ok_or(SkipReason::NeedsMedia)?))
    }
}
