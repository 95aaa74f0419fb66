//! Deals rows to pages.

use super::row::{Column, Ink, Mark, Row};

/// A page's width and height in points.
pub(super) type Size = (f32, f32);

pub(super) const A4: Size = (595.28, 841.89);
pub(super) const LETTER: Size = (612.0, 792.0);
const MARGIN: f32 = 54.0;

pub(super) struct Pages {
    pub size: Size,
    /// Each page's marks, with y from its top edge.
    pub marks: Vec<Vec<Mark>>,
    /// How far down the last page is filled.
    y: f32,
}

impl Pages {
    pub fn new(size: Size) -> Self {
        Self { size, marks: vec![Vec::new()], y: MARGIN }
    }

    /// The room between the margins.
    pub fn column(&self, rtl: bool) -> Column {
        Column { left: 0.0, width: self.size.0, rtl }.inset(MARGIN)
    }

    /// Adds rows `gap` below the last. They stay on one page unless they are taller than a page.
    pub fn add(&mut self, gap: f32, rows: Vec<Row>) {
        /// Enough of a very long question that its heading is not left alone.
        const BEGINNING: f32 = 280.0;
        let bottom = self.size.1 - MARGIN;
        let height: f32 = rows.iter().map(|row| row.height).sum();
        let needed = if height <= bottom - MARGIN { height } else { BEGINNING };
        self.y += gap;
        if self.y + needed > bottom {
            self.turn();
        }
        for row in rows {
            if self.y + row.height > bottom && !row.marks.is_empty() {
                self.turn();
            }
            let top = self.y;
            self.y += row.height;
            self.put(self.marks.len() - 1, top, row);
        }
    }

    /// Puts a row in a page's bottom margin.
    pub fn add_footer(&mut self, page: usize, row: Row) {
        self.put(page, self.size.1 - MARGIN + 12.0, row);
    }

    /// Whether a box stands anywhere for a character that the font lacks.
    pub fn lack_letters(&self) -> bool {
        self.marks.iter().flatten().any(|mark| match &mark.ink {
            Ink::Glyphs(_, glyphs) => glyphs.iter().any(|glyph| glyph.id == 0),
            _ => false,
        })
    }

    fn turn(&mut self) {
        self.marks.push(Vec::new());
        self.y = MARGIN;
    }

    fn put(&mut self, page: usize, top: f32, row: Row) {
        self.marks[page].extend(row.marks.into_iter().map(|mark| Mark { y: top + mark.y, ..mark }));
    }
}
