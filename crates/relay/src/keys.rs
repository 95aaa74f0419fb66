//! What names a room and a device, and what proves that a device is the one it says.

use std::fmt;
use std::str::FromStr;

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};

/// A text is not the [`Code`], [`Token`] or [`DeviceId`] that it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct BadKey(&'static str);

/// A room's name: eight digits, which every keyboard has.
///
/// ```
/// let code: relay::Code = " 0123-4567".parse()?;
/// assert_eq!((code.to_string(), format!("{code:#}")), ("01234567".into(), "0123 4567".into()));
/// # Ok::<(), relay::BadKey>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code(u32);

impl Code {
    /// The host draws it, so that it can open the same room again on a relay that has forgotten it.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random_range(0..100_000_000))
    }
}

impl FromStr for Code {
    type Err = BadKey;

    fn from_str(text: &str) -> Result<Self, BadKey> {
        let digits = text.replace(|sign: char| sign.is_whitespace() || sign == '-', "");
        let is_code = digits.len() == 8 && digits.bytes().all(|sign| sign.is_ascii_digit());
        digits.parse().ok().filter(|_| is_code).map(Self).ok_or(BadKey("eight digits"))
    }
}

/// `{:#}` groups the digits for reading.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if f.alternate() { " " } else { "" };
        write!(f, "{:04}{gap}{:04}", self.0 / 10_000, self.0 % 10_000)
    }
}

/// A device's secret for one room: 128 random bits, which only the relay is shown.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Token(u128);

impl Token {
    /// A new secret.
    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random())
    }

    /// What the others know this device by: the first half of the SHA-256 of the token's text.
    #[cfg(feature = "server")]
    pub fn device(self) -> DeviceId {
        use sha2::{Digest, Sha256};
        let hash = Sha256::digest(self.to_string());
        DeviceId(u128::from_be_bytes(std::array::from_fn(|at| hash[at])))
    }
}

/// Names a device in a room. It gives no rights, and the token cannot be found from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DeviceId(u128);

macro_rules! in_hex {
    ($($key:ident)*) => {$(
        impl FromStr for $key {
            type Err = BadKey;

            fn from_str(text: &str) -> Result<Self, BadKey> {
                let is_digit = |sign| matches!(sign, b'0'..=b'9' | b'a'..=b'f');
                let digits = Some(text).filter(|text| text.len() == 32 && text.bytes().all(is_digit));
                let number = digits.and_then(|digits| u128::from_str_radix(digits, 16).ok());
                number.map(Self).ok_or(BadKey("32 lower-case hex digits"))
            }
        }

        impl fmt::Display for $key {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:032x}", self.0)
            }
        }
    )*};
}
in_hex!(Token DeviceId);

macro_rules! as_text {
    ($($key:ident)*) => {$(
        impl TryFrom<String> for $key {
            type Error = BadKey;

            fn try_from(text: String) -> Result<Self, BadKey> {
                text.parse()
            }
        }

        impl From<$key> for String {
            fn from(key: $key) -> Self {
                key.to_string()
            }
        }
    )*};
}
as_text!(Code Token DeviceId);
