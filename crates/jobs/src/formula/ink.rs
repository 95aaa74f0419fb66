//! Joins a formula's glyphs, rules and strokes into one path of one colour.

use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect, Shape, Stroke, StrokeOpts};
use ratex_types::display_item::DisplayItem;
use ratex_types::path_command::PathCommand;

use super::{MOST_EMS, glyphs};

/// The width of a drawn line, such as `\cancel`'s, in ems.
const STROKE: f64 = 0.045;
/// A rectangle that is thicker than this is the background of a `\colorbox`, and would hide its text.
const THICKEST_BORDER: f64 = 0.15;
const DASH: f64 = 0.16;
const TOLERANCE: f64 = 0.001;

/// The path in ems, or `None` if a character has no glyph or a part is too large.
pub(super) fn of(items: &[DisplayItem]) -> Option<BezPath> {
    let mut ink = BezPath::new();
    for item in items {
        for shape in shapes(item)? {
            // Where shapes that wind in opposite ways overlap, they would leave a hole.
            ink.extend(if shape.area() < 0.0 { shape.reverse_subpaths() } else { shape });
        }
    }
    Some(ink)
}

fn shapes(item: &DisplayItem) -> Option<Vec<BezPath>> {
    let rectangle = |x: f64, y: f64, width: f64, height: f64| {
        let is_seen = width > 0.0 && height > 0.0;
        Vec::from_iter(is_seen.then(|| Rect::new(x, y, x + width, y + height).to_path(TOLERANCE)))
    };
    Some(match *item {
        DisplayItem::GlyphPath { color, .. }
        | DisplayItem::Line { color, .. }
        | DisplayItem::Rect { color, .. }
        | DisplayItem::Path { color, .. }
            if color.a == 0.0 =>
        {
            Vec::new()
        }
        DisplayItem::GlyphPath { x, y, scale, ref font, char_code, .. } => {
            let place = Affine::translate((x, y)) * Affine::scale(scale);
            vec![place * glyphs::outline(font, char_code)?]
        }
        DisplayItem::Line { x, y, width, thickness, dashed: false, .. } => {
            rectangle(x, y - thickness / 2.0, width, thickness)
        }
        DisplayItem::Line { x, y, width, thickness, .. } => {
            let line = Line::new((x, y), (x + width, y)).to_path(TOLERANCE);
            let dashes =
                Stroke::new(thickness).with_caps(kurbo::Cap::Butt).with_dashes(0.0, [DASH; 2]);
            vec![stroked(line, &dashes)?]
        }
        DisplayItem::Rect { width, height, .. } if width.min(height) > THICKEST_BORDER => {
            Vec::new()
        }
        DisplayItem::Rect { x, y, width, height, .. } => rectangle(x, y, width, height),
        DisplayItem::Path { x, y, ref commands, fill, .. } => {
            // The parts of an arrow or a brace are shapes of their own, not holes in each other.
            let parts = commands.chunk_by(|_, next| !matches!(next, PathCommand::MoveTo { .. }));
            let shape = |part| {
                let path = Affine::translate((x, y)) * subpath(part)?;
                if fill { Some(closed(path)) } else { stroked(path, &Stroke::new(STROKE)) }
            };
            parts.map(shape).collect::<Option<_>>()?
        }
    })
}

fn stroked(path: BezPath, style: &Stroke) -> Option<BezPath> {
    // The work grows with the length, so the size is checked first.
    let bounds = path.control_box().union_pt(Point::ZERO);
    let fits = path.is_finite() && bounds.width().max(bounds.height()) <= MOST_EMS;
    fits.then(|| kurbo::stroke(path, style, &StrokeOpts::default(), TOLERANCE))
}

fn closed(mut path: BezPath) -> BezPath {
    if path.elements().last() != Some(&PathEl::ClosePath) {
        path.close_path();
    }
    path
}

fn subpath(commands: &[PathCommand]) -> Option<BezPath> {
    let element = |command: &PathCommand| match *command {
        PathCommand::MoveTo { x, y } => PathEl::MoveTo((x, y).into()),
        PathCommand::LineTo { x, y } => PathEl::LineTo((x, y).into()),
        PathCommand::QuadTo { x1, y1, x, y } => PathEl::QuadTo((x1, y1).into(), (x, y).into()),
        PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into())
        }
        PathCommand::Close => PathEl::ClosePath,
    };
    let has_start = matches!(commands, [PathCommand::MoveTo { .. }, ..]);
    has_start.then(|| commands.iter().map(element).collect())
}
