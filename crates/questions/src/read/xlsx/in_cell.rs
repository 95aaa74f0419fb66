//! Finds the pictures that Excel's "Place in Cell" makes the values of cells.

use super::elements::parsed;
use crate::read::archive::Archive;
use crate::read::error::ReadError;
use crate::read::office::Drawings;
use crate::read::pictures::{LINKED, PICTURE, Pictures};
use crate::read::xml::{self, Element, Visit};

const RELATIONS: &str = "xl/richData/richValueRel.xml";
/// Each list is cut here, well above the pictures that a file may have.
const MOST: usize = 1 << 16;

/// The mark for each number that a cell's `vm` can hold, counted from 0.
pub(super) fn marks(zip: &mut Archive, pictures: Pictures) -> Result<Vec<char>, ReadError> {
    if pictures.is_blind() || !zip.has(RELATIONS) {
        return Ok(Vec::new());
    }
    let drawings = Drawings::of(zip, RELATIONS, pictures)?;
    let ids = list(zip, RELATIONS, "rel", |relation| relation.attribute("id"))?;
    // A value's structure says which of its fields is which.
    let structures = list(zip, "xl/richData/rdrichvaluestructure.xml", "s", |structure| {
        ["_rvRel:LocalImageIdentifier", "Text", "WebImageIdentifier"].map(|name| {
            structure.children("k").position(|key| key.attribute("n").as_deref() == Some(name))
        })
    })?;
    let values = list(zip, "xl/richData/rdrichvalue.xml", "rv", |value| {
        let &[picture, description, address] = structures.get(parsed::<usize>(value, "s")?)?;
        let field = |place: Option<usize>| Some(value.children("v").nth(place?)?.text());
        let Some(picture) = field(picture) else { return address.map(|_| LINKED) };
        let id = ids.get(picture.parse::<usize>().ok()?)?.clone();
        Some(drawings.mark(id, &field(description).unwrap_or_default()))
    })?;

    let mut numbers = |item, name, attribute| {
        list(zip, "xl/metadata.xml", item, |blocks| {
            let number =
                |block: &Element| parsed::<usize>(block.find_all(name).first()?, attribute);
            Vec::from_iter(blocks.children("bk").take(MOST).map(number))
        })
    };
    // Other lists of this name are for other kinds of value.
    let rich = numbers("futureMetadata", "rvb", "i")?;
    let rich = rich.iter().find(|list| list.iter().any(Option::is_some));
    let mark = |block: Option<usize>| *values.get((*rich?.get(block?)?)?)?;
    let blocks = numbers("valueMetadata", "rc", "v")?.into_iter().flatten();
    Ok(blocks.map(|block| mark(block).unwrap_or(PICTURE)).collect())
}

/// What `read` makes of each element of a name in one part.
fn list<T>(
    zip: &mut Archive,
    part: &str,
    name: &str,
    read: impl Fn(&Element) -> T,
) -> Result<Vec<T>, ReadError> {
    let mut all = Vec::new();
    if zip.has(part) {
        xml::walk(&zip.text(part)?, name, |visit| {
            if let (Visit::Item(item), ..MOST) = (visit, all.len()) {
                all.push(read(item));
            }
            Ok(())
        })?;
    }
    Ok(all)
}
