//! What stands on a page. Lengths are in points, with y down.

use std::rc::Rc;

use super::fonts::{Face, Glyph};
use super::pdf::Image;
use crate::formula::Outline;

/// From 0 for black to 1 for white.
pub(super) type Grey = f32;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub face: Face,
    pub size: f32,
    pub bold: bool,
    pub grey: Grey,
}

impl Style {
    pub const BODY: Self = Self { face: Face::Sans, size: 10.5, bold: false, grey: 0.0 };

    /// From the top of a line to its baseline.
    pub fn ascent(self) -> f32 {
        1.05 * self.size
    }

    pub fn descent(self) -> f32 {
        0.35 * self.size
    }
}

pub(super) enum Ink {
    /// From the left, on the baseline.
    Glyphs(Style, Vec<Glyph>),
    /// With its top left at the mark. `scale` turns its units into points.
    Formula {
        outline: Rc<Outline>,
        scale: f32,
        grey: Grey,
    },
    Image {
        image: Rc<Image>,
        width: f32,
        height: f32,
    },
    Bar {
        width: f32,
        height: f32,
        grey: Grey,
    },
}

pub(super) struct Mark {
    pub x: f32,
    pub y: f32,
    pub ink: Ink,
}

/// A strip across the page that is never cut: a line of text, a picture or a gap.
#[derive(Default)]
pub(super) struct Row {
    pub height: f32,
    pub baseline: f32,
    /// From back to front, with y from the row's top.
    pub marks: Vec<Mark>,
}

impl Row {
    pub fn gap(height: f32) -> Self {
        Self { height, ..Self::default() }
    }

    /// Adds the marks of a row that stands beside this one, on the same baseline.
    pub fn join(&mut self, other: Self) {
        let baseline = self.baseline.max(other.baseline);
        let (own_drop, other_drop) = (baseline - self.baseline, baseline - other.baseline);
        self.marks.iter_mut().for_each(|mark| mark.y += own_drop);
        self.marks
            .extend(other.marks.into_iter().map(|mark| Mark { y: mark.y + other_drop, ..mark }));
        self.height = (self.height + own_drop).max(other.height + other_drop);
        self.baseline = baseline;
    }

    pub fn shade(&mut self, column: Column, grey: Grey) {
        // Viewers show a seam between bars that only touch.
        let ink = Ink::Bar { width: column.width, height: self.height + 0.5, grey };
        self.marks.insert(0, Mark { x: column.left, y: 0.0, ink });
    }

    /// Draws a line along the bottom.
    pub fn rule(&mut self, column: Column, grey: Grey) {
        let ink = Ink::Bar { width: column.width, height: 0.5, grey };
        self.marks.push(Mark { x: column.left, y: self.height - 0.5, ink });
    }
}

/// The room across the page. It starts on the right if `rtl`.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub left: f32,
    pub width: f32,
    pub rtl: bool,
}

impl Column {
    /// The first `width` of it, and the rest.
    pub fn split(self, width: f32) -> (Self, Self) {
        let first = Self { left: self.start(width), width, ..self };
        let left = if self.rtl { self.left } else { self.left + width };
        (first, Self { left, width: self.width - width, ..self })
    }

    /// The x of something `width` wide at its start.
    pub fn start(self, width: f32) -> f32 {
        if self.rtl { self.left + self.width - width } else { self.left }
    }

    /// The same room, starting from the other side.
    pub fn turned(self) -> Self {
        Self { rtl: !self.rtl, ..self }
    }

    pub fn inset(self, by: f32) -> Self {
        Self { left: self.left + by, width: self.width - 2.0 * by, ..self }
    }
}
