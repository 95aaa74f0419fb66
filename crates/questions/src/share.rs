//! Writes the one file that carries a board or a bank together with its pictures.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::PictureId;
use crate::picture::extension;

/// The entry that holds the questions.
pub(crate) const QUESTIONS: &str = "parlor.json";
/// The folder of the pictures. Each is named by its id.
pub(crate) const PICTURES: &str = "pictures/";

/// Makes a `.parlor` file: a zip of a board's or a stored bank's JSON, and its pictures.
///
/// [`read_illustrated`](crate::read_illustrated) gives the pictures back under the same ids, even
/// if they have been scaled since they were named.
///
/// ```
/// let json = br#"{"version": 2, "title": "Sums", "questions": [{"text": "2 + 2?", "answer": "4"}]}"#;
/// let reading = questions::read(&questions::share_file(json, []))?;
/// assert_eq!(reading.open[0].answer(), "4");
/// # Ok::<(), questions::ReadError>(())
/// ```
pub fn share_file<'a>(
    json: &[u8],
    pictures: impl IntoIterator<Item = (PictureId, &'a [u8])>,
) -> Vec<u8> {
    const IN_MEMORY: &str = "writing distinct entries to memory cannot fail";
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, method, bytes| {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(name, options).expect(IN_MEMORY);
        zip.write_all(bytes).expect(IN_MEMORY);
    };
    add(QUESTIONS, CompressionMethod::Deflated, json);
    for (id, bytes) in BTreeMap::from_iter(pictures) {
        let name = format!("{PICTURES}{id}.{}", extension(bytes).unwrap_or("bin"));
        add(&name, CompressionMethod::Stored, bytes);
    }
    zip.finish().expect(IN_MEMORY).into_inner()
}
