//! The two fonts of a printed page, and the shaping of text in them.

use std::borrow::Cow;

use harfrust::{BufferFlags, Direction, Feature, ShapeOptions, ShaperData, Tag, UnicodeBuffer};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// Formulas need both anyway. Another font, even a bold one, would be a large download for a browser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Face {
    Sans,
    Typewriter,
}

/// A shaped glyph, measured in ems.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// 0 for the box that stands for a character that the font lacks.
    pub id: u16,
    pub advance: f32,
    /// To the right and up from where the advances put it.
    pub offset: (f32, f32),
}

pub(super) struct Fonts([Font; 2]);

impl Fonts {
    pub fn new() -> Self {
        let Some(Cow::Borrowed(typewriter)) =
            ratex_katex_fonts::ttf_bytes("KaTeX_Typewriter-Regular.ttf")
        else {
            unreachable!("KaTeX's fonts are built in");
        };
        Self([
            Font::new("DejaVuSans", dejavu::sans::regular()),
            Font::new("KaTeX_Typewriter-Regular", typewriter),
        ])
    }

    pub fn get(&self, face: Face) -> &Font {
        &self.0[face as usize]
    }

    /// `wanted` if it has the character.
    pub fn face_for(&self, letter: char, wanted: Face) -> Face {
        if self.get(wanted).charmap.map(letter).is_some() { wanted } else { Face::Sans }
    }
}

pub(super) struct Font {
    pub name: &'static str,
    pub bytes: &'static [u8],
    pub tables: FontRef<'static>,
    pub charmap: Charmap<'static>,
    shaping: ShaperData,
}

impl Font {
    fn new(name: &'static str, bytes: &'static [u8]) -> Self {
        let tables = FontRef::new(bytes).expect("a built-in font is sound");
        Self { name, bytes, charmap: tables.charmap(), shaping: ShaperData::new(&tables), tables }
    }

    /// A glyph's advance in ems, before kerning.
    pub fn advance(&self, id: u16) -> f32 {
        let location = LocationRef::default();
        let metrics = self.tables.glyph_metrics(Size::unscaled(), location);
        let em = self.tables.metrics(Size::unscaled(), location).units_per_em;
        metrics.advance_width(GlyphId::from(id)).unwrap_or_default() / f32::from(em)
    }

    /// The glyphs of a text of one direction in reading order, each with the byte that it comes from.
    pub fn shape(&self, text: &str, rtl: bool) -> Vec<(usize, Glyph)> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.guess_segment_properties();
        // "fi" as one glyph could not be searched for.
        let features = [Feature::new(Tag::new(b"liga"), 0, ..)];
        let shaper = self.shaping.shaper(&self.tables).build();
        let shaped = shaper.shape(buffer, ShapeOptions::new().features(&features));

        let ems = |units: i32| units as f32 / shaper.units_per_em() as f32;
        let glyphs =
            shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, place)| {
                let offset = (ems(place.x_offset), ems(place.y_offset));
                let glyph =
                    Glyph { id: info.glyph_id as u16, advance: ems(place.x_advance), offset };
                (info.cluster as usize, glyph)
            });
        if rtl { glyphs.rev().collect() } else { glyphs.collect() }
    }
}
