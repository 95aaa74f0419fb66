//! The table of formats: how each is told from its content, and what reads it.

use super::archive::Archive;
use super::document::Document;
use super::error::ReadError;
use super::options::Settings;
use super::report::{Format, Reading};
use super::table::{self, Separator};
use super::{
    anki, cards, couplets, decode, docx, foreign, gift, h5p, json, markdown, moodle, ods, pairs,
    qti, records, sigame, starred, typed, xls, xlsx, xml, yaml,
};
use crate::share;

type Read = Result<Reading, ReadError>;

/// A format's sign and its reader, by what holds the format.
enum Reader {
    /// Neither a zip nor text.
    Binary(fn(&[u8]) -> bool, fn(&[u8], Settings) -> Read),
    Zip(fn(&Archive) -> bool, fn(&mut Archive, Settings) -> Read),
    /// Known by the name of its first element, in lower case.
    Xml(&'static str, fn(&str, Settings) -> Read),
    Text(fn(&str) -> bool, fn(&str, Settings) -> Read),
}

use Reader::{Binary, Text, Xml, Zip};

/// A file goes to the first line whose sign it shows, so the surest signs come first.
const FORMATS: &[Reader] = &[
    Binary(|bytes| foreign::by_start(bytes).is_some(), |bytes, _| Err(foreign::refusal(bytes))),
    Binary(|bytes| bytes.starts_with(foreign::OLD_OFFICE), read_xls),
    Zip(|zip| zip.has(share::QUESTIONS), |zip, _| json::read_own(&zip.text(share::QUESTIONS)?)),
    Zip(|zip| zip.has("xl/workbook.xml"), read_xlsx),
    Zip(docx::recognises, |zip, options| {
        docx::read(zip, options.pictures, |text| read_text(text, options))
    }),
    Zip(|zip| foreign::by_entries(zip).is_some(), |zip, _| Err(foreign::zip_refusal(zip))),
    Zip(|zip| zip.has("content.xml") && zip.has("mimetype"), read_ods),
    Zip(h5p::recognises, |zip, options| h5p::read(zip, options.pictures)),
    Zip(sigame::recognises, |zip, options| sigame::read_zip(zip, options.pictures)),
    Zip(|_| true, |zip, options| qti::read_zip(zip, options.pictures)),
    Xml("quiz", |text, options| moodle::read(text, options.pictures)),
    Xml("questestinterop", |text, options| qti::read(text, options.pictures)),
    Xml("assessmentitem", |text, options| qti::read(text, options.pictures)),
    Xml("qti-assessment-item", |text, options| qti::read(text, options.pictures)),
    Xml("package", |text, options| sigame::read(text, options.pictures)),
    Xml("document", |text, options| table::read(Format::Ods, ods::sheets(text)?, options)),
    Xml("html", |_, _| Err(ReadError::Unrecognised)),
    Text(xml::is_declared, |text, _| Err(xml::refusal(text))),
    Text(h5p::recognises_content, |text, options| h5p::read_content(text, options.pictures)),
    Text(json::recognises, json::read),
    Text(yaml::recognises, yaml::read),
    Text(anki::recognises, |text, options| anki::read(text, options.pictures)),
    Text(|text| Separator::by_header(text).is_some(), read_delimited),
    Text(pairs::recognises, |text, _| pairs::read(text)),
    Text(
        |text| markdown::recognises(text) && !gift::prevails(text),
        |text, options| markdown::read(text, options.pictures),
    ),
    Text(is_typed, |text, _| typed::read(Format::Aiken, &Document::plain(text))),
    Text(|text| !gift::prevails(text) && starred::recognises(text), |text, _| starred::read(text)),
    Text(|text| !gift::prevails(text) && records::recognises(text), records::read),
    Text(
        |text| !gift::prevails(text) && couplets::recognises(text),
        |text, _| couplets::read(text),
    ),
    Text(|text| !gift::prevails(text) && Separator::by_content(text).is_some(), read_delimited),
    Text(|text| gift::evidence(text) > 0, |text, options| gift::read(text, options.pictures)),
    Text(|_| true, |text, _| cards::read_list(text)),
];

/// `zip` is the file, if it is one.
pub(super) fn read(bytes: &[u8], mut zip: Option<Archive>, options: Settings) -> Read {
    for reader in FORMATS {
        match (reader, &mut zip) {
            (Binary(shows, read), None) if shows(bytes) => return read(bytes, options),
            (Zip(shows, read), Some(zip)) if shows(zip) => return read(zip, options),
            _ => {}
        }
    }
    read_text(decode::unfence(&decode::text(bytes)?), options)
}

fn read_text(text: &str, options: Settings) -> Read {
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let text = &*options.pictures.mark_data(text);
    let root = xml::root(text);
    for reader in FORMATS {
        match reader {
            Xml(name, read) if root.as_deref() == Some(name) => return read(text, options),
            Text(shows, read) if shows(text) => return read(text, options),
            _ => {}
        }
    }
    Err(ReadError::Unrecognised)
}

fn is_typed(text: &str) -> bool {
    typed::evidence(&Document::plain(text)) >= gift::evidence(text).max(1)
}

fn read_xlsx(zip: &mut Archive, options: Settings) -> Read {
    table::read(Format::Xlsx, xlsx::sheets(zip, options.pictures)?, options)
}

fn read_xls(bytes: &[u8], options: Settings) -> Read {
    table::read(Format::Xls, xls::sheets(bytes)?, options)
}

fn read_ods(zip: &mut Archive, options: Settings) -> Read {
    table::read(Format::Ods, ods::sheets(&zip.text("content.xml")?)?, options)
}

fn read_delimited(text: &str, options: Settings) -> Read {
    let separator = Separator::by_header(text).or_else(|| Separator::by_content(text));
    separator.ok_or(ReadError::Unrecognised)?.read(text, options)
}
