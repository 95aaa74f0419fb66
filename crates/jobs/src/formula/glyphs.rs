//! The shapes of a formula's characters: from KaTeX's fonts, or else from DejaVu Sans.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Shape};
use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::FallbackGlyphMetrics;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::pen::trace;

/// DejaVu's letters are larger than KaTeX's at the same size.
const FALLBACK_SCALE: f64 = 0.85;

/// In ems, with y down from the baseline.
struct Glyph {
    path: BezPath,
    advance: f64,
}

/// The outline of a character that the layout wants from `font`.
pub(super) fn outline(font: &str, code: u32) -> Option<BezPath> {
    let letter = katex_ttf_glyph_char(FontId::parse(font)?, code);
    let katex = |font: &str| {
        glyph(&ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{font}.ttf"))?, letter, 1.0)
    };
    let glyph = katex(font).or_else(|| katex("Main-Regular")).or_else(|| fallback(letter));
    glyph.map(|glyph| glyph.path)
}

/// The room to leave for those characters of `latex` that KaTeX's fonts turn out to lack.
pub(super) fn fallback_metrics(latex: &str) -> HashMap<char, FallbackGlyphMetrics> {
    let measure = |letter| {
        let Glyph { path, advance } = fallback(letter)?;
        let ink = path.bounding_box();
        let (height, depth) = ((-ink.y0).max(0.0), ink.y1.max(0.0));
        Some((letter, FallbackGlyphMetrics { width: advance, height, depth }))
    };
    latex.chars().filter(|letter| !letter.is_ascii()).filter_map(measure).collect()
}

fn fallback(letter: char) -> Option<Glyph> {
    glyph(dejavu::sans::regular(), letter, FALLBACK_SCALE)
}

fn glyph(font: &[u8], letter: char, scale: f64) -> Option<Glyph> {
    let font = FontRef::new(font).ok()?;
    let id = font.charmap().map(letter)?;
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let em = f64::from(font.metrics(size, location).units_per_em);
    let advance = font.glyph_metrics(size, location).advance_width(id)?;
    Some(Glyph {
        path: Affine::scale(scale) * trace(&font, id)?,
        advance: f64::from(advance) * scale / em,
    })
}
