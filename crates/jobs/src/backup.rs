//! Backups: all stored files in one zip archive, beside a manifest that says whose they are.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::Job;
use crate::document::{self, Document, Migration, Unusable};

/// The most that a backup can hold, packed or unpacked.
pub const MOST_BYTES: usize = 200 << 20;
/// The most files that it can hold.
pub const MOST_FILES: usize = 60_000;

const MANIFEST: &str = "parlor-backup.json";
const ZIP_SIGNATURE: &[u8] = b"PK";

/// Stored files by their names, such as `durak/game.json`.
pub type Files = BTreeMap<String, ByteBuf>;

/// Its version rises with that of any stored document, so that an older Parlor refuses all of it.
#[derive(Serialize, Deserialize)]
struct Manifest {
    files: Vec<String>,
}

impl Document for Manifest {
    const MIGRATIONS: &[Migration] = &[Some];
}

/// Why a backup cannot be made or restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The file is no backup of Parlor's.
    Foreign,
    /// It is cut short or garbled.
    Damaged,
    /// It comes from a later Parlor.
    Newer,
    /// It is beyond [`MOST_BYTES`] or [`MOST_FILES`].
    TooLarge,
}

impl From<Unusable> for Refusal {
    fn from(unusable: Unusable) -> Self {
        match unusable {
            Unusable::Damaged => Self::Damaged,
            Unusable::Newer => Self::Newer,
        }
    }
}

/// Whether a file of this name belongs in a backup. No such name leads out of the data folder.
pub fn is_backed_up(name: &str) -> bool {
    let is_odd = |sign: char| sign.is_control() || matches!(sign, '\\' | ':');
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && part.len() < 200;
    [".json", ".txt", ".png", ".jpg"].iter().any(|ending| name.ends_with(ending))
        && name != MANIFEST
        && !name.contains(is_odd)
        && name.split('/').all(is_plain)
}

fn is_whole(name: &str, content: &[u8]) -> bool {
    !name.ends_with(".json") || document::version(content).is_ok()
}

/// Makes a backup of these files. A damaged one is left out, as it would spoil the rest.
#[derive(Serialize, Deserialize)]
pub struct Pack(pub Files);

impl Job for Pack {
    const NAME: &str = "backup/pack";
    type Output = Result<ByteBuf, Refusal>;

    fn run(self) -> Self::Output {
        let mut files = self.0;
        files.retain(|name, content| is_backed_up(name) && is_whole(name, content));
        let manifest = document::encode(&Manifest { files: files.keys().cloned().collect() });
        files.insert(MANIFEST.into(), manifest.into());
        let size: usize = files.values().map(|content| content.len()).sum();
        if files.len() > MOST_FILES || size > MOST_BYTES {
            return Err(Refusal::TooLarge);
        }
        zip(&files).map(ByteBuf::from).map_err(|_| Refusal::TooLarge)
    }
}

fn zip(files: &Files) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Takes the files out of a backup: all of them, checked, or none.
#[derive(Serialize, Deserialize)]
pub struct Unpack(pub ByteBuf);

impl Job for Unpack {
    const NAME: &str = "backup/unpack";
    type Output = Result<Files, Refusal>;

    fn run(self) -> Self::Output {
        if self.0.len() > MOST_BYTES {
            return Err(Refusal::TooLarge);
        }
        if !self.0.starts_with(ZIP_SIGNATURE) {
            return Err(Refusal::Foreign);
        }
        let mut archive = ZipArchive::new(Cursor::new(&self.0[..])).or(Err(Refusal::Damaged))?;
        archive.index_for_name(MANIFEST).ok_or(Refusal::Foreign)?;
        if archive.len() > MOST_FILES {
            return Err(Refusal::TooLarge);
        }
        let mut room = MOST_BYTES;
        let mut unpack = |name: &str| {
            let file = archive.by_name(name).or(Err(Refusal::Damaged))?;
            let size = usize::try_from(file.size()).unwrap_or(usize::MAX);
            room = room.checked_sub(size).ok_or(Refusal::TooLarge)?;
            // Reading past the end checks the checksum, and finds a size that is a lie.
            let mut content = Vec::new();
            match file.take(size as u64 + 1).read_to_end(&mut content) {
                Ok(read) if read == size && is_whole(name, &content) => Ok(ByteBuf::from(content)),
                _ => Err(Refusal::Damaged),
            }
        };
        let Manifest { files } = document::decode(&unpack(MANIFEST)?)?;
        if files.len() > MOST_FILES || !files.iter().all(|name| is_backed_up(name)) {
            return Err(Refusal::Damaged);
        }
        files.into_iter().map(|name| unpack(&name).map(|content| (name, content))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(list: &[(&str, &str)]) -> Files {
        list.iter().map(|&(name, content)| (name.into(), ByteBuf::from(content))).collect()
    }

    fn unpack(list: &[(&str, &str)]) -> Result<Files, Refusal> {
        Unpack(zip(&files(list)).unwrap().into()).run()
    }

    const STORED: [(&str, &str); 2] =
        [("durak/logs/1.txt", "Bout 1\n"), ("quiz/boards/חידון.json", r#"{"version": 1}"#)];

    #[test]
    fn a_backup_holds_what_is_stored_and_whole() {
        let mut all = files(&STORED);
        all.append(&mut files(&[(".lock", ""), ("a.json.kept-1", "{"), ("b.json", "{")]));
        assert_eq!(Unpack(Pack(all).run().unwrap()).run(), Ok(files(&STORED)));
    }

    #[test]
    fn no_cut_or_changed_byte_gives_other_files() {
        let backup = Pack(files(&STORED)).run().unwrap();
        for at in 0..backup.len() {
            assert!(Unpack(ByteBuf::from(&backup[..at])).run().is_err(), "cut at {at}");
            let mut changed = backup.clone();
            changed[at] ^= 0x55;
            let unpacked = Unpack(changed).run();
            assert!(unpacked.is_err() || unpacked == Ok(files(&STORED)), "changed at {at}");
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        assert_eq!(Unpack(ByteBuf::from("Question,Answer")).run(), Err(Refusal::Foreign));
        assert_eq!(unpack(&STORED), Err(Refusal::Foreign));
        assert_eq!(unpack(&[(MANIFEST, r#"{"version": 3}"#)]), Err(Refusal::Newer));
        let manifest = (MANIFEST, r#"{"version": 1, "files": ["a.json"]}"#);
        assert_eq!(unpack(&[manifest]), Err(Refusal::Damaged));
        assert_eq!(unpack(&[manifest, ("a.json", r#"{"version": 1"#)]), Err(Refusal::Damaged));
    }

    #[test]
    fn no_name_leads_out_of_the_data_folder() {
        for name in ["../a.txt", "/a.txt", "quiz/../../a.txt", "C:a.txt", "..\\a.txt", "a.exe"] {
            let manifest = serde_json::json!({ "version": 1, "files": [name] }).to_string();
            assert_eq!(unpack(&[(MANIFEST, &manifest), (name, "")]), Err(Refusal::Damaged));
        }
    }
}
