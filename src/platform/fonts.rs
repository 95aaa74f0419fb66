//! Gives Slint fonts to draw with.

use slint::fontique_011::fontique::{Blob, FontInfoOverride, GenericFamily};
use slint::fontique_011::shared_collection;

/// Adds a font. For each character Slint takes the first that has it, in the order of adding, and
/// only then the system's fonts. `family_name` replaces the font's own.
pub(super) fn add(font: impl Into<Blob<u8>>, family_name: Option<&str>) {
    let mut fonts = shared_collection();
    let renamed = FontInfoOverride { family_name, ..FontInfoOverride::default() };
    let families = fonts.register_fonts(font.into(), Some(renamed));
    fonts.append_generic_families(GenericFamily::SansSerif, families.iter().map(|(id, _)| *id));
}

/// Those characters of `text` that none of the added fonts has.
#[cfg(target_family = "wasm")]
pub(super) fn lacking(text: &str) -> String {
    use slint::fontique_011::fontique::{QueryStatus, SourceCache};

    let (mut fonts, mut sources) = (shared_collection(), SourceCache::default());
    let mut lacking = text.to_owned();
    let mut query = fonts.query(&mut sources);
    query.set_families([GenericFamily::SansSerif]);
    query.matches_with(|font| {
        if let Some(glyphs) = font.charmap() {
            lacking.retain(|character| glyphs.map(character).is_none_or(|glyph| glyph == 0));
        }
        QueryStatus::Continue
    });
    lacking
}
