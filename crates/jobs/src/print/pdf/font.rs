//! Embeds the glyphs that a file uses, with the characters that they stand for.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use subsetter::GlyphRemapper;

use super::deflated;
use crate::print::fonts::Font;

/// Says that a text's codes are simply the numbers of glyphs.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures fonts in thousandths of an em.
const EM: f32 = 1000.0;

pub(super) fn embed(pdf: &mut Pdf, ids: &mut Ref, font: &Font, glyphs: &GlyphRemapper) -> Ref {
    let [outer, inner, descriptor, file, characters] = [(); 5].map(|()| ids.bump());
    let subset = subsetter::subset(font.bytes, 0, glyphs).expect("a built-in font is sound");
    let name = format!("{}+{}", tag(&subset), font.name);
    let name = Name(name.as_bytes());
    pdf.stream(file, &deflated(&subset))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), subset.len() as i32);
    pdf.cmap(characters, &to_unicode(font, glyphs));

    pdf.type0_font(outer)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(inner)
        .to_unicode(characters);
    let mut widths = pdf.cid_font(inner);
    widths
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor)
        .cid_to_gid_map_predefined(Name(b"Identity"))
        .widths()
        .consecutive(0, glyphs.remapped_gids().map(|id| font.advance(id) * EM));
    widths.finish();

    let metrics = font.tables.metrics(Size::new(EM), LocationRef::default());
    let bounds = metrics.bounds.unwrap_or_default();
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
        .italic_angle(0.0)
        .ascent(metrics.ascent)
        .descent(metrics.descent)
        .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
        .stem_v(80.0)
        .font_file2(file);
    outer
}

/// Six capitals that tell this subset from another when files are merged.
fn tag(subset: &[u8]) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(subset);
    hash.to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
}

/// The table by which a viewer copies and searches the text.
fn to_unicode(font: &Font, glyphs: &GlyphRemapper) -> Vec<u8> {
    let mut letters = BTreeMap::new();
    for (code, id) in font.charmap.mappings() {
        let used = glyphs.get(id.to_u32() as u16).filter(|&id| id != 0);
        if let Some((id, letter)) = used.zip(char::from_u32(code)) {
            letters.entry(id).or_insert(letter);
        }
    }
    let mut table = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    letters.into_iter().for_each(|(id, letter)| table.pair(id, letter));
    table.finish().into_vec()
}
