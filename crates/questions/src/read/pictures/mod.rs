//! How readers deal with pictures.
//!
//! A reader puts one character, a mark, where a picture is, so that what it makes of the words
//! around it does not depend on the picture. Only when the questions are known does `hang` unpack
//! the pictures that they show, and turn the marks into references.

mod files;
mod gallery;
mod hang;
mod markdown;

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::report::SkipReason;
pub(super) use files::{LONGEST_PATH, resolve};
pub(super) use gallery::Gallery;
use gallery::{FIRST_MARK, Source};
pub(super) use hang::{Origin, hang};

/// The mark of a picture or a drawing that is not read.
pub(super) const PICTURE: char = '\u{fffc}';
/// The mark of a picture that is not in the file.
pub(super) const LINKED: char = '\u{10fffd}';
/// The mark of a picture that was looked for in vain, or is one too many. Unlike [`PICTURE`], it
/// is never just a leftover in pasted text.
const UNSHOWN: char = '\u{10fffc}';

/// Whether a character stands for a picture, be it one that can be shown or not.
pub(super) fn is_mark(c: char) -> bool {
    c == PICTURE || is_sought(c)
}

/// Whether a character is a mark that a reading with pictures made.
pub(super) fn is_sought(c: char) -> bool {
    c >= FIRST_MARK
}

/// A choice's words, which a key may repeat. One without words is its pictures.
pub(super) fn words(choice: &str) -> &str {
    let words = choice.trim_end_matches(|c: char| is_sought(c) || c.is_whitespace());
    if words.is_empty() || !choice.ends_with(is_sought) { choice } else { words }
}

/// Why a mark's picture cannot be shown, if that is plain without unpacking it.
pub(super) fn lack(mark: char) -> Option<SkipReason> {
    match mark {
        PICTURE | UNSHOWN => Some(SkipReason::NeedsMedia),
        LINKED => Some(SkipReason::LinkedPicture),
        _ => None,
    }
}

/// The mark for a picture that is missing for a reason.
pub(super) fn mark_of(lack: SkipReason) -> char {
    if lack == SkipReason::LinkedPicture { LINKED } else { PICTURE }
}

/// Files that come with one text, by their paths.
#[derive(Default)]
pub(super) struct Attached(HashMap<String, Source>);

/// Where a reader looks pictures up. The default is blind: it finds none, and adds no formulas.
#[derive(Clone, Copy, Default)]
pub(super) struct Pictures<'a> {
    gallery: Option<&'a Gallery>,
    /// The folder of the zip in which addresses start.
    folder: &'a str,
    attached: Option<&'a Attached>,
}

impl<'a> Pictures<'a> {
    pub fn new(gallery: &'a Gallery) -> Self {
        Self { gallery: Some(gallery), ..Self::default() }
    }

    /// Whether the caller plays only words, without pictures and typeset formulas.
    pub fn is_blind(self) -> bool {
        self.gallery.is_none()
    }

    pub fn in_folder(self, folder: &'a str) -> Self {
        Self { folder, ..self }
    }

    pub fn with_attached(self, attached: &'a Attached) -> Self {
        Self { attached: Some(attached), ..self }
    }

    /// Decodes files that are given as their addresses and their base64.
    pub fn attach(self, files: impl Iterator<Item = (String, String)>) -> Attached {
        let Some(gallery) = self.gallery else { return Attached::default() };
        Attached(files.map(|(address, base64)| (address, gallery.keep(&base64))).collect())
    }

    /// The mark for the picture at an address, as HTML writes one.
    pub fn find(self, address: &str, description: &str) -> Result<char, SkipReason> {
        let address = address.trim();
        let gallery = self.gallery.filter(|_| !address.is_empty()).ok_or(SkipReason::NeedsMedia)?;
        let attached = || {
            let path = percent_decode_str(address.split('?').next()?).decode_utf8_lossy();
            self.attached?.0.get(&*path).copied()
        };
        let source = match address.strip_prefix("data:") {
            Some(data) => data.split_once(";base64,").map(|(_, base64)| gallery.keep(base64)),
            None => {
                attached().or_else(|| gallery.files.find(self.folder, address).map(Source::File))
            }
        };
        match source {
            Some(source) => gallery.mark(source, description),
            None if address.starts_with("data:") => gallery.mark(Source::Unsupported, ""),
            None => {
                gallery.has_links.set(true);
                Err(SkipReason::LinkedPicture)
            }
        }
    }

    /// Like [`find`](Self::find), with a mark also for a picture that is not found.
    pub fn mark(self, address: &str, description: &str) -> char {
        match self.find(address, description) {
            Err(SkipReason::NeedsMedia) if !self.is_blind() => UNSHOWN,
            found => found.unwrap_or_else(mark_of),
        }
    }

    /// The mark for a picture that is given as base64.
    pub fn decode(self, base64: &str, description: &str) -> Result<char, SkipReason> {
        let gallery = self.gallery.ok_or(SkipReason::NeedsMedia)?;
        gallery.mark(gallery.keep(base64), description)
    }
}
