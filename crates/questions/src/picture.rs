//! Names pictures, so that a plain text can refer to them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::words::excerpt;

const DIGITS: usize = 32;
/// The most characters of a description that are kept.
const LONGEST_DESCRIPTION: usize = 500;

/// A picture's name: the first half of the SHA-256 of its original bytes, as 32 hex digits.
///
/// ```
/// use questions::{PictureId, pictures_in};
///
/// let id = PictureId::of(b"abc");
/// assert_eq!(id.to_string(), "ba7816bf8f01cfea414140de5dae2223");
/// let text = format!("Which bird is this?\n{}", id.reference("A small brown bird"));
/// assert!(pictures_in(&text).eq([id]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PictureId([u8; DIGITS / 2]);

/// A text is not a [`PictureId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a picture's id is 32 lower-case hex digits")]
#[non_exhaustive]
pub struct ParsePictureIdError;

/// Why a picture cannot be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PictureError {
    /// It has too many bytes or pixels.
    #[error("the picture is too large")]
    TooLarge,
    /// It is cut short or broken.
    #[error("the picture is damaged")]
    Damaged,
    /// It is in another format.
    #[error("the picture is not a PNG, JPEG, WebP or GIF")]
    Unsupported,
}

impl PictureError {
    /// Refuses bytes that do not start as a picture of a format that is shown. This is a `take` for
    /// [`read_illustrated`](crate::read_illustrated) where nothing is decoded.
    pub fn check_signature(bytes: &[u8]) -> Result<(), Self> {
        extension(bytes).map(drop).ok_or(Self::Unsupported)
    }
}

impl PictureId {
    /// The id of a picture file, as it was before any scaling.
    pub fn of(original: &[u8]) -> Self {
        let hash = Sha256::digest(original);
        Self(std::array::from_fn(|at| hash[at]))
    }

    /// What shows the picture in a text, where it stands on a line of its own.
    pub fn reference(self, description: &str) -> String {
        format!("![{}](picture:{self})", excerpt(description, LONGEST_DESCRIPTION))
    }
}

/// The id and the description of a line that is a [reference](PictureId::reference).
pub(crate) fn referred(line: &str) -> Option<(PictureId, &str)> {
    let inner = line.trim().strip_prefix("![")?.strip_suffix(')')?;
    let (description, id) = inner.rsplit_once("](picture:")?;
    Some((id.parse().ok()?, description))
}

/// The usual ending for a picture file, by its first bytes, if it is in a format that is shown.
pub(crate) fn extension(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}

impl fmt::Display for PictureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0DIGITS$x}", u128::from_be_bytes(self.0))
    }
}

impl fmt::Debug for PictureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PictureId({self})")
    }
}

impl FromStr for PictureId {
    type Err = ParsePictureIdError;

    fn from_str(text: &str) -> Result<Self, ParsePictureIdError> {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        let digits = Some(text).filter(|text| text.len() == DIGITS && text.bytes().all(is_digit));
        let number = digits.and_then(|digits| u128::from_str_radix(digits, 16).ok());
        number.map(|number| Self(number.to_be_bytes())).ok_or(ParsePictureIdError)
    }
}

impl TryFrom<String> for PictureId {
    type Error = ParsePictureIdError;

    fn try_from(text: String) -> Result<Self, ParsePictureIdError> {
        text.parse()
    }
}

impl From<PictureId> for String {
    fn from(id: PictureId) -> Self {
        id.to_string()
    }
}
