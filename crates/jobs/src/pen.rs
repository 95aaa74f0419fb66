//! The outline of a font's glyph, as a path.

use kurbo::{Affine, BezPath};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// In ems, with y down from the baseline.
pub(crate) fn trace(font: &FontRef, id: GlyphId) -> Option<BezPath> {
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let mut pen = Pen(BezPath::new());
    font.outline_glyphs().get(id)?.draw((size, location), &mut pen).ok()?;
    let em = f64::from(font.metrics(size, location).units_per_em);
    Some(Affine::scale_non_uniform(1.0 / em, -1.0 / em) * pen.0)
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.quad_to((ax, ay), (x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to((ax, ay), (bx, by), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
