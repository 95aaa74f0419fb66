//! Stored JSON and its versions. Every stored document is read and written here, by the app or a job,
//! and here older versions are brought up to date.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Rewrites a document of one version as the next. `None` means that it is damaged.
pub type Migration = fn(Value) -> Option<Value>;

/// A struct that is stored as a JSON object with a `version` beside its own fields.
pub trait Document: Serialize + DeserializeOwned {
    /// The steps from version 1 to 2, from 2 to 3, and so on. The last version is the one written.
    const MIGRATIONS: &[Migration] = &[];

    /// Whether its fields agree with each other. If they do not, it is damaged.
    fn is_consistent(&self) -> bool {
        true
    }
}

/// Why stored bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unusable {
    /// They cannot be understood.
    Damaged,
    /// They come from a later Parlor.
    Newer,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: usize,
    #[serde(flatten)]
    document: &'a T,
}

#[derive(Deserialize)]
struct Header {
    version: u64,
}

/// The document as it is stored.
pub fn encode<T: Document>(document: &T) -> Vec<u8> {
    let versioned = Versioned { version: T::MIGRATIONS.len() + 1, document };
    let mut json = serde_json::to_vec_pretty(&versioned).expect("a document is a JSON object");
    json.push(b'\n');
    json
}

/// The document that `stored` holds, of this version or any before it.
pub fn decode<T: Document>(stored: &[u8]) -> Result<T, Unusable> {
    let json = without_mark(stored);
    let done = usize::try_from(version(stored)? - 1).ok();
    let document = match done.and_then(|done| T::MIGRATIONS.get(done..)) {
        None => return Err(Unusable::Newer),
        Some([]) => serde_json::from_slice(json).ok(),
        Some(steps) => serde_json::from_slice(json)
            .ok()
            .and_then(|old| steps.iter().try_fold(old, |old, step| step(old)))
            .and_then(|new| serde_json::from_value(new).ok()),
    };
    document.filter(T::is_consistent).ok_or(Unusable::Damaged)
}

/// The version of any stored document, from 1.
pub(crate) fn version(stored: &[u8]) -> Result<u64, Unusable> {
    match serde_json::from_slice(without_mark(stored)) {
        Ok(Header { version }) if version > 0 => Ok(version),
        _ => Err(Unusable::Damaged),
    }
}

/// Windows editors put a byte-order mark in front.
fn without_mark(stored: &[u8]) -> &[u8] {
    stored.strip_prefix("\u{feff}".as_bytes()).unwrap_or(stored)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Purse {
        cents: u64,
    }

    impl Document for Purse {
        const MIGRATIONS: &[Migration] = &[
            |old| Some(json!({ "dollars": old.get("coins")? })),
            |old| Some(json!({ "cents": old.get("dollars")?.as_u64()? * 100 })),
        ];
    }

    #[test]
    fn every_older_version_is_brought_up_to_date() {
        for stored in [
            r#"{"version": 1, "coins": 3}"#.into(),
            "\u{feff}{\"version\": 2,\r\n\"dollars\": 3}".into(),
            encode(&Purse { cents: 300 }),
        ] {
            assert_eq!(decode(&stored), Ok(Purse { cents: 300 }));
        }
    }

    #[test]
    fn a_later_version_is_told_from_damage() {
        let decode = |stored: &str| decode::<Purse>(stored.as_bytes()).unwrap_err();
        assert_eq!(decode(r#"{"version": 4, "cents": 3}"#), Unusable::Newer);
        for damaged in [r#"{"version": 0, "cents": 3}"#, r#"{"version": 1}"#, r#"{"cents": 3}"#] {
            assert_eq!(decode(damaged), Unusable::Damaged);
        }
    }
}
