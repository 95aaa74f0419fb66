//! LaTeX formulas as outlines, which are sharp at any size and need no font where they are shown.

mod glyphs;
mod ink;
mod right_to_left;
mod tame;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use ratex_layout::{LayoutOptions, layout_with_fallback_metrics, to_display_list, validate_layout};
use ratex_types::math_style::MathStyle;
use serde::{Deserialize, Serialize};

use crate::Job;

/// The length of the longest source.
const MOST_BYTES: usize = 2000;
/// The most glyphs and rules. Commands such as `\pmb` can make many from a short source.
const MOST_ITEMS: usize = 1000;
/// The most that a formula may measure either way, in ems.
const MOST_EMS: f64 = 200.0;
/// The units of a [`Formula`] in an em.
const EM: f64 = 1000.0;

/// Typesets formulas. Each is its LaTeX without delimiters, and whether it has a line to itself.
#[derive(Serialize, Deserialize)]
pub struct Typeset(pub Vec<(String, bool)>);

impl Job for Typeset {
    const NAME: &str = "quiz/typeset";
    /// `None` for one that does not parse, is too large, defines macros or has a character that no font has.
    type Output = Vec<Option<Formula>>;

    fn run(self) -> Self::Output {
        self.0.iter().map(|(latex, display)| typeset(latex, *display).map(Formula::from)).collect()
    }
}

/// A typeset formula, measured in thousandths of an em.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    /// An SVG path of absolute `M`, `L`, `Q`, `C` and `Z`, to be filled by the non-zero rule. It lies
    /// between (0, 0) at the top left and (`width`, `height + depth`).
    pub path: String,
    /// The room that it takes in a line.
    pub width: f32,
    /// From its top to the baseline.
    pub height: f32,
    /// From the baseline to its bottom.
    pub depth: f32,
}

/// A [`Formula`] whose path is not yet text.
pub(crate) struct Outline {
    pub path: BezPath,
    pub width: f32,
    pub height: f32,
    pub depth: f32,
}

impl From<Outline> for Formula {
    fn from(Outline { path, width, height, depth }: Outline) -> Self {
        Self { path: path.to_svg(), width, height, depth }
    }
}

pub(crate) fn typeset(latex: &str, display: bool) -> Option<Outline> {
    if latex.len() > MOST_BYTES {
        return None;
    }
    // To a teacher % is per cent. As the start of a comment it would hide the rest without a word.
    let source = latex.replace(r"\%", "%").replace('%', r"\%");
    let source = right_to_left::in_visual_order(&source).filter(|source| tame::is_tame(source))?;
    // The parser limits nesting to 32 levels.
    let nodes = ratex_parser::parse(&source).ok()?;
    let style = if display { MathStyle::Display } else { MathStyle::Text };
    let options = LayoutOptions { style, ..LayoutOptions::default() };
    let fallback = Arc::new(glyphs::fallback_metrics(latex));
    let tree = layout_with_fallback_metrics(&nodes, &options, fallback);
    validate_layout(&tree).ok()?;
    let list = to_display_list(&tree);
    if list.items.len() > MOST_ITEMS {
        return None;
    }

    let path = ink::of(&list.items).filter(|path| !path.is_empty() && path.is_finite())?;
    // Italics and accents reach out of TeX's box.
    let bounds = Rect::new(0.0, 0.0, list.width, list.total_height())
        .abs()
        .union(path.bounding_box())
        .union_pt((0.0, list.height));
    if !(bounds.width() <= MOST_EMS && bounds.height() <= MOST_EMS) {
        return None;
    }
    let path = Affine::scale(EM) * Affine::translate(-bounds.origin().to_vec2()) * path;
    let height = ((list.height - bounds.y0) * EM).round();
    Some(Outline {
        path: path.into_iter().map(rounded).collect(),
        width: (bounds.width() * EM).ceil() as f32,
        height: height as f32,
        depth: ((bounds.height() * EM).ceil() - height) as f32,
    })
}

/// Whole units are finer than any screen, and much shorter to write.
fn rounded(element: PathEl) -> PathEl {
    let round = Point::round;
    match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(round(to)),
        PathEl::LineTo(to) => PathEl::LineTo(round(to)),
        PathEl::QuadTo(a, to) => PathEl::QuadTo(round(a), round(to)),
        PathEl::CurveTo(a, b, to) => PathEl::CurveTo(round(a), round(b), round(to)),
        PathEl::ClosePath => PathEl::ClosePath,
    }
}
