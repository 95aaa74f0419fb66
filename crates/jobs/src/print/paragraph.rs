//! Breaks words and formulas into lines, and puts each line in the order in which it is seen.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};

use super::fonts::{Face, Fonts, Glyph};
use super::row::{Column, Ink, Mark, Row, Style};
use crate::formula::Outline;

/// Stands for a formula. Unicode's rules give it no direction, and let a line break on either side.
const OBJECT: char = '\u{fffc}';
/// The points of a formula's unit for each point of the text, at which their letters look alike.
const FORMULA_SCALE: f32 = 1.2 / 1000.0;
const TALLEST_FORMULA: f32 = 400.0;

/// The scale at which a formula matches text of `style`, or a smaller one at which it fits.
pub(super) fn formula_scale(outline: &Outline, style: Style, column: Column) -> f32 {
    let fitting =
        (column.width / outline.width).min(TALLEST_FORMULA / (outline.height + outline.depth));
    fitting.min(style.size * FORMULA_SCALE)
}

#[derive(Default)]
pub(super) struct Paragraph {
    text: String,
    /// By the place of their [`OBJECT`].
    formulas: BTreeMap<usize, Rc<Outline>>,
}

/// A glyph or a formula.
struct Piece {
    /// Its first byte in the text. A letter and its vowel signs share one.
    at: usize,
    level: Level,
    width: f32,
    content: Content,
}

enum Content {
    Glyph(Face, Glyph),
    Formula(Rc<Outline>, f32),
}

impl Paragraph {
    pub fn of(words: &str) -> Self {
        let mut paragraph = Self::default();
        paragraph.push_words(words);
        paragraph
    }

    /// Control characters, which have no glyphs, become spaces.
    pub fn push_words(&mut self, words: &str) {
        let is_control =
            |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
        self.text.extend(words.chars().map(|letter| if is_control(letter) { ' ' } else { letter }));
    }

    pub fn push_formula(&mut self, outline: Rc<Outline>) {
        self.formulas.insert(self.text.len(), outline);
        self.text.push(OBJECT);
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Its lines, from the column's start. `rtl` is the direction in which they read.
    pub fn rows(&self, fonts: &Fonts, style: Style, column: Column, rtl: bool) -> Vec<Row> {
        let pieces = self.pieces(fonts, style, column, rtl);
        let breaks = unicode_linebreak::linebreaks(&self.text).map(|(at, _)| at).collect();
        let mut rest = &pieces[..];
        let mut rows = Vec::new();
        loop {
            let (line, after) = rest.split_at(self.fitting(rest, &breaks, column.width));
            let end = line.iter().rposition(|piece| !self.is_space(piece)).map_or(0, |at| at + 1);
            rows.push(row(&line[..end], style, column));
            rest = after;
            if rest.is_empty() {
                return rows;
            }
        }
    }

    /// In reading order.
    fn pieces(&self, fonts: &Fonts, style: Style, column: Column, rtl: bool) -> Vec<Piece> {
        let base = if rtl { Level::rtl() } else { Level::ltr() };
        let levels = ParagraphBidiInfo::new(&self.text, Some(base)).levels;
        let face = |at, letter| {
            (!self.formulas.contains_key(&at)).then(|| fonts.face_for(letter, style.face))
        };
        let letters: Vec<_> = self
            .text
            .char_indices()
            .map(|(at, letter)| (at, levels[at], face(at, letter)))
            .collect();

        let mut pieces = Vec::new();
        let mut runs =
            letters.chunk_by(|a, b| a.2.is_some() && (a.1, a.2) == (b.1, b.2)).peekable();
        while let Some(&[(start, level, face), ..]) = runs.next() {
            let Some(face) = face else {
                let outline = &self.formulas[&start];
                let scale = formula_scale(outline, style, column);
                let content = Content::Formula(Rc::clone(outline), scale);
                pieces.push(Piece { at: start, level, width: outline.width * scale, content });
                continue;
            };
            let end = runs.peek().map_or(self.text.len(), |next| next[0].0);
            for (at, glyph) in fonts.get(face).shape(&self.text[start..end], level.is_rtl()) {
                let (width, content) = (glyph.advance * style.size, Content::Glyph(face, glyph));
                pieces.push(Piece { at: start + at, level, width, content });
            }
        }
        pieces
    }

    /// How many of `pieces` make the next line. Only a word that is wider than a line is cut.
    fn fitting(&self, pieces: &[Piece], breaks: &BTreeSet<usize>, room: f32) -> usize {
        let (mut count, mut width, mut last_break) = (0, 0.0, None);
        for letter in pieces.chunk_by(|a, b| a.at == b.at) {
            if count > 0 && breaks.contains(&letter[0].at) {
                last_break = Some(count);
            }
            width += letter.iter().map(|piece| piece.width).sum::<f32>();
            if count > 0 && width > room && !self.is_space(&letter[0]) {
                return last_break.unwrap_or(count);
            }
            count += letter.len();
        }
        count
    }

    fn is_space(&self, piece: &Piece) -> bool {
        self.text[piece.at..].starts_with(' ')
    }
}

fn row(line: &[Piece], style: Style, column: Column) -> Row {
    const CLEARANCE: f32 = 2.0;
    let (mut ascent, mut descent) = (style.ascent(), style.descent());
    for piece in line {
        if let Content::Formula(outline, scale) = &piece.content {
            ascent = ascent.max(outline.height * scale + CLEARANCE);
            descent = descent.max(outline.depth * scale + CLEARANCE);
        }
    }

    let levels: Vec<_> = line.iter().map(|piece| piece.level).collect();
    let mut x = column.start(line.iter().map(|piece| piece.width).sum());
    let mut marks: Vec<Mark> = Vec::new();
    for piece in BidiInfo::reorder_visual(&levels).into_iter().map(|at| &line[at]) {
        match (&piece.content, marks.last_mut().map(|mark| &mut mark.ink)) {
            (&Content::Glyph(face, glyph), Some(Ink::Glyphs(run, glyphs))) if run.face == face => {
                glyphs.push(glyph);
            }
            (&Content::Glyph(face, glyph), _) => {
                let ink = Ink::Glyphs(Style { face, ..style }, vec![glyph]);
                marks.push(Mark { x, y: ascent, ink });
            }
            (&Content::Formula(ref outline, scale), _) => {
                let ink = Ink::Formula { outline: Rc::clone(outline), scale, grey: style.grey };
                marks.push(Mark { x, y: ascent - outline.height * scale, ink });
            }
        }
        x += piece.width;
    }
    Row { height: ascent + descent, baseline: ascent, marks }
}
