//! What Word's and Excel's files share: the links between their parts, and their drawings.

use std::collections::HashMap;

use super::archive::Archive;
use super::error::ReadError;
use super::pictures::{LINKED, LONGEST_PATH, PICTURE, Pictures, resolve};
use super::xml::{self, Element, Visit};

/// The parts that one part of the package refers to, by their ids.
#[derive(Default)]
pub(super) struct Links(HashMap<String, Link>);

pub(super) struct Link {
    pub kind: String,
    pub path: String,
    is_external: bool,
}

impl Links {
    pub fn of(archive: &mut Archive, part: &str) -> Result<Self, ReadError> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let list = format!("{folder}/_rels/{name}.rels");
        let mut links = HashMap::new();
        if archive.has(&list) {
            xml::walk(&archive.text(&list)?, "", |visit| {
                if let Visit::Outer(element) = visit
                    && let [Some(id), Some(kind), Some(target)] =
                        ["Id", "Type", "Target"].map(|name| element.attribute(name))
                {
                    let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                    let is_external =
                        element.attribute("TargetMode").as_deref() == Some("External");
                    links.insert(id, Link { kind, path: resolve(folder, &target), is_external });
                }
                Ok(())
            })?;
        }
        Ok(Self(links))
    }

    pub fn get(&self, id: &str) -> Option<&Link> {
        self.0.get(id)
    }

    pub fn of_kind(&self, kind: &str) -> Option<&str> {
        self.0.values().filter(|link| link.kind == kind).map(|link| link.path.as_str()).min()
    }
}

/// Finds the pictures in the drawings of one part.
pub(super) struct Drawings<'a> {
    links: Links,
    pub pictures: Pictures<'a>,
}

impl<'a> Drawings<'a> {
    pub fn of(zip: &mut Archive, part: &str, pictures: Pictures<'a>) -> Result<Self, ReadError> {
        let links = if pictures.is_blind() { Links::default() } else { Links::of(zip, part)? };
        Ok(Self { links, pictures })
    }

    /// The mark of the picture that the part links to under `id`.
    pub fn mark(&self, id: Option<String>, description: &str) -> char {
        match id.and_then(|id| self.links.get(&id)) {
            Some(link) if link.is_external || link.path.len() > LONGEST_PATH => LINKED,
            Some(link) => self.pictures.mark(&link.path, description),
            None => PICTURE,
        }
    }

    /// The marks of a drawing's pictures. One with shapes, a chart or a film cannot be shown.
    pub fn marks(&self, drawing: &Element) -> String {
        const DRAWN: [&str; 9] = [
            "wsp",
            "sp",
            "cxnSp",
            "graphicFrame",
            "group",
            "textbox",
            "videoFile",
            "audioFile",
            "webVideoPr",
        ];
        // The same drawing may follow once more, for older programs.
        let drawing = drawing.child("Choice").unwrap_or(drawing);
        let first = |within: &Element, name, attribute| {
            within.find_all(name).first().and_then(|found| found.attribute(attribute))
        };
        let about = first(drawing, "docPr", "descr");
        let new = drawing.find_all("pic").into_iter().map(|picture| {
            let id = first(picture, "blip", "embed").or_else(|| first(picture, "blip", "link"));
            let own = first(picture, "cNvPr", "descr");
            self.mark(id, about.as_deref().or(own.as_deref()).unwrap_or_default())
        });
        let old = drawing.find_all("shape").into_iter().map(|shape| {
            self.mark(first(shape, "imagedata", "id"), &shape.attribute("alt").unwrap_or_default())
        });
        let marks: String = new.chain(old).collect();
        let is_drawn = || DRAWN.iter().any(|name| !drawing.find_all(name).is_empty());
        if marks.is_empty() || marks.contains(PICTURE) || is_drawn() {
            PICTURE.into()
        } else {
            marks
        }
    }
}
