//! Lines of text as outlines, for a picture that is drawn without fonts.

use kurbo::{Affine, BezPath};
use serde::{Deserialize, Serialize};
use skrifa::GlyphId;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::fonts::{Face, Font, Fonts};
use crate::Job;
use crate::pen::trace;

/// Traces some lines.
#[derive(Serialize, Deserialize)]
pub struct Letter {
    /// Their texts.
    pub lines: Vec<String>,
    /// Whether they read from the right.
    pub rtl: bool,
}

/// A line in ems, from the left end of its baseline.
#[derive(Serialize, Deserialize)]
pub struct Lettering {
    /// As SVG has it.
    pub path: String,
    /// How far it reaches.
    pub width: f32,
}

impl Job for Letter {
    const NAME: &str = "letter";
    type Output = Vec<Lettering>;

    fn run(self) -> Self::Output {
        let (fonts, base) = (Fonts::new(), if self.rtl { Level::rtl() } else { Level::ltr() });
        self.lines.iter().map(|line| letter(fonts.get(Face::Sans), line, base)).collect()
    }
}

fn letter(font: &Font, line: &str, base: Level) -> Lettering {
    let (mut path, mut width) = (BezPath::new(), 0.0);
    let bidi = (!line.is_empty()).then(|| ParagraphBidiInfo::new(line, Some(base)));
    let (levels, runs) = bidi.map(|bidi| bidi.visual_runs(0..line.len())).unwrap_or_default();
    for run in runs {
        let rtl = levels[run.start].is_rtl();
        let mut glyphs = font.shape(&line[run], rtl);
        if rtl {
            glyphs.reverse();
        }
        for (_, glyph) in glyphs {
            let place =
                Affine::translate((f64::from(width + glyph.offset.0), f64::from(-glyph.offset.1)));
            path.extend(place * trace(&font.tables, GlyphId::from(glyph.id)).unwrap_or_default());
            width += glyph.advance;
        }
    }
    Lettering { path: path.to_svg(), width }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hebrew_is_traced_from_the_right_and_a_number_in_it_from_the_left() {
        let trace = |line: &str, rtl| Letter { lines: vec![line.into()], rtl }.run().remove(0);
        assert_eq!(trace("אב 12", true).path, trace("\u{202d}12 בא", false).path);
        assert_ne!(trace("אב", true).path, trace("בא", true).path);
        assert!(trace("", false).path.is_empty() && trace("Ana", false).width > 1.0);
    }
}
