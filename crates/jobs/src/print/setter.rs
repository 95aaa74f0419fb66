//! Sets a question's texts in rows: prose, formulas, code and pictures.

use std::borrow::Cow;
use std::collections::HashMap;
use std::mem::take;
use std::rc::Rc;

use questions::{PictureId, RichPart, Span, rich_parts};

use super::fonts::{Face, Fonts};
use super::paragraph::{Paragraph, formula_scale};
use super::pdf::Image;
use super::row::{Column, Ink, Mark, Row, Style};
use crate::formula::{self, Outline};
use crate::manner::{is_rtl, reads_rtl};
use crate::picture::Picture;

/// The characters that are printed of one text, as on the screen.
const LONGEST_TEXT: usize = 5000;
/// The characters that are printed of a title or a topic.
const LONGEST_HEADING: usize = 200;
/// Each formula is drawn in full wherever it stands. This many lines and curves are 50,000 glyphs.
const MOST_CURVES: usize = 1_500_000;
/// Above and below a picture, code or a displayed formula.
const PADDING: f32 = 4.0;
const CODE: Style = Style { face: Face::Typewriter, size: 10.5, ..Style::BODY };

pub(super) struct Setter<'a> {
    fonts: &'a Fonts,
    pictures: HashMap<PictureId, &'a Picture>,
    images: HashMap<PictureId, Option<Rc<Image>>>,
    curves: usize,
}

impl<'a> Setter<'a> {
    pub fn new(fonts: &'a Fonts, pictures: &'a [Picture]) -> Self {
        let pictures = pictures.iter().map(|picture| (picture.id, picture)).collect();
        Self { fonts, pictures, images: HashMap::new(), curves: 0 }
    }

    /// Whether it takes no more formulas.
    pub fn is_spent(&self) -> bool {
        self.curves >= MOST_CURVES
    }

    /// A title or a label, in which nothing is markup.
    pub fn plain(&self, text: &str, style: Style, column: Column) -> Vec<Row> {
        let text = shortened(text, LONGEST_HEADING);
        Paragraph::of(&text).rows(self.fonts, style, column, reads_rtl(&text).unwrap_or(false))
    }

    /// The first line of [`Self::plain`].
    pub fn line(&self, text: &str, style: Style, column: Column) -> Row {
        self.plain(text, style, column).swap_remove(0)
    }

    /// A number or a letter such as "3.", whose sign faces the text that follows it.
    pub fn counter(&self, text: &str, style: Style, column: Column) -> Row {
        Paragraph::of(text).rows(self.fonts, style, column, column.rtl).swap_remove(0)
    }

    /// A text with all that it holds. Its pictures are no taller than `tallest`.
    pub fn rich(&mut self, text: &str, style: Style, column: Column, tallest: f32) -> Vec<Row> {
        // In a Hebrew question one Hebrew word is enough, but "−5" or "2 < 3" reads from the left.
        let rtl = direction(text).is_some_and(|rtl| rtl || (column.rtl && text.contains(is_rtl)));
        let mut rows = Vec::new();
        for part in rich_parts(&shortened(text, LONGEST_TEXT)) {
            match part {
                RichPart::Prose(spans) => rows.extend(self.prose(&spans, style, column, rtl)),
                RichPart::Code(code) => rows.extend(self.code(code, column)),
                RichPart::Picture { id, description } => match self.image(id) {
                    Some(image) => rows.push(picture(image, style, column, tallest)),
                    None => rows.extend(self.plain(&format!("[{description}]"), style, column)),
                },
                _ => {}
            }
        }
        rows
    }

    fn prose(&mut self, spans: &[Span], style: Style, column: Column, rtl: bool) -> Vec<Row> {
        let fonts = self.fonts;
        let mut rows = Vec::new();
        let mut paragraph = Paragraph::default();
        let end = |paragraph: &mut Paragraph| {
            let paragraph = take(paragraph);
            if paragraph.is_blank() {
                Vec::new()
            } else {
                paragraph.rows(fonts, style, column, rtl)
            }
        };
        for span in spans {
            match *span {
                Span::Words(words) => {
                    for (number, line) in words.split('\n').enumerate() {
                        if number > 0 {
                            rows.extend(end(&mut paragraph));
                        }
                        paragraph.push_words(if paragraph.is_blank() {
                            line.trim_start()
                        } else {
                            line
                        });
                    }
                }
                Span::Formula { latex, display, source } => match self.formula(latex, display) {
                    Some(outline) if display => {
                        rows.extend(end(&mut paragraph));
                        rows.push(displayed(outline, style, column));
                    }
                    Some(outline) => paragraph.push_formula(outline),
                    // Isolated, so that it reads from the left within Hebrew.
                    None => paragraph.push_words(&format!("\u{2066}{source}\u{2069}")),
                },
                _ => {}
            }
        }
        rows.extend(end(&mut paragraph));
        rows
    }

    fn code(&self, code: &str, column: Column) -> Vec<Row> {
        let inner = Column { rtl: false, ..column.inset(6.0) };
        let lines = code.lines().map(|line| Paragraph::of(&line.replace('\t', "    ")));
        let mut rows = vec![Row::gap(PADDING)];
        rows.extend(lines.flat_map(|line| line.rows(self.fonts, CODE, inner, false)));
        rows.push(Row::gap(PADDING));
        rows.iter_mut().for_each(|row| row.shade(column, 0.95));
        rows.insert(0, Row::gap(PADDING / 2.0));
        rows.push(Row::gap(PADDING / 2.0));
        rows
    }

    fn formula(&mut self, latex: &str, display: bool) -> Option<Rc<Outline>> {
        if self.is_spent() {
            return None;
        }
        let outline = formula::typeset(latex, display)?;
        self.curves += outline.path.elements().len();
        Some(Rc::new(outline))
    }

    fn image(&mut self, id: PictureId) -> Option<Rc<Image>> {
        let open = || Image::of(self.pictures.get(&id)?).map(Rc::new);
        self.images.entry(id).or_insert_with(open).clone()
    }
}

/// Whether the prose of a text reads from the right. `None` if it has no words.
pub(super) fn direction(text: &str) -> Option<bool> {
    let mut prose = String::new();
    for part in rich_parts(&shortened(text, LONGEST_TEXT)) {
        let RichPart::Prose(spans) = part else { continue };
        for span in spans {
            if let Span::Words(words) = span {
                prose.extend([words, " "]);
            }
        }
    }
    reads_rtl(&prose)
}

fn shortened(text: &str, letters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

fn picture(image: Rc<Image>, style: Style, column: Column, tallest: f32) -> Row {
    const POINTS_IN_PIXEL: f32 = 0.75;
    let (width, height) = (image.width as f32, image.height as f32);
    let scale = POINTS_IN_PIXEL.min(column.width / width).min(tallest / height);
    let (width, height) = (width * scale, height * scale);
    let mark =
        Mark { x: column.start(width), y: PADDING, ink: Ink::Image { image, width, height } };
    Row { height: height + 2.0 * PADDING, baseline: PADDING + style.size, marks: vec![mark] }
}

fn displayed(outline: Rc<Outline>, style: Style, column: Column) -> Row {
    let scale = formula_scale(&outline, style, column);
    let baseline = PADDING + outline.height * scale;
    let height = baseline + outline.depth * scale + PADDING;
    // Not centred: as a choice it would stand far from its letter.
    let x = column.start(outline.width * scale);
    let ink = Ink::Formula { outline, scale, grey: style.grey };
    Row { height, baseline, marks: vec![Mark { x, y: PADDING, ink }] }
}
