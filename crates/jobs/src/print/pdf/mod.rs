//! Writes pages as a PDF file.

mod font;
mod image;

use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use flate2::Compression;
use flate2::bufread::ZlibEncoder;
use kurbo::{PathEl, Point, QuadBez};
use pdf_writer::types::{LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use questions::PictureId;
use subsetter::GlyphRemapper;

use super::fonts::{Face, Fonts, Glyph};
use super::page::Pages;
use super::row::{Ink, Mark, Style};
use crate::formula::Outline;
pub(super) use image::Image;

/// The width of the outline that makes a letter bold, in ems.
const BOLDNESS: f32 = 0.035;

pub(super) fn write(title: &str, pages: &Pages, fonts: &Fonts) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut ids = Ref::new(1);
    let [catalog, info, tree] = [(); 3].map(|()| ids.bump());
    let mut used = Used::default();
    let (width, height) = pages.size;

    let mut kids = Vec::new();
    for marks in &pages.marks {
        let mut content = Content::new();
        content.set_line_join(LineJoinStyle::RoundJoin);
        for mark in marks {
            used.draw(&mut content, mark, height - mark.y, fonts);
        }
        let (page, stream) = (ids.bump(), ids.bump());
        pdf.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
        pdf.page(page).parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        kids.push(page);
    }

    let embedded: Vec<_> = (used.glyphs.iter())
        .map(|(&face, glyphs)| (face, font::embed(&mut pdf, &mut ids, fonts.get(face), glyphs)))
        .collect();
    let images: Vec<_> =
        used.images.iter().map(|(&id, image)| (id, image.embed(&mut pdf, &mut ids))).collect();
    // Every page inherits these resources.
    let mut root = pdf.pages(tree);
    root.count(kids.len() as i32).kids(kids);
    let mut resources = root.resources();
    resources.fonts().pairs(embedded.into_iter().map(|(face, id)| (font_name(face), id)));
    let mut objects = resources.x_objects();
    for (picture, id) in images {
        objects.pair(Name(picture.to_string().as_bytes()), id);
    }
    objects.finish();
    resources.finish();
    root.finish();

    pdf.catalog(catalog).pages(tree);
    let title: String = title.chars().take(200).collect();
    pdf.document_info(info).title(TextStr(&title)).creator(TextStr("Parlor"));
    pdf.finish()
}

/// What the pages have drawn so far, and the file must therefore hold.
#[derive(Default)]
struct Used {
    glyphs: BTreeMap<Face, GlyphRemapper>,
    images: BTreeMap<PictureId, Rc<Image>>,
}

impl Used {
    /// `y` is the mark's distance from the bottom of the page, as PDF measures.
    fn draw(&mut self, content: &mut Content, mark: &Mark, y: f32, fonts: &Fonts) {
        let x = mark.x;
        content.save_state();
        match mark.ink {
            Ink::Glyphs(style, ref glyphs) => {
                content.transform([1.0, 0.0, 0.0, 1.0, x, y]);
                self.show(content, style, glyphs, fonts);
            }
            Ink::Formula { ref outline, scale, grey } => {
                content.transform([scale, 0.0, 0.0, -scale, x, y]).set_fill_gray(grey);
                fill(content, outline);
            }
            Ink::Image { ref image, width, height } => {
                self.images.insert(image.id, Rc::clone(image));
                content.transform([width, 0.0, 0.0, height, x, y - height]);
                content.x_object(Name(image.id.to_string().as_bytes()));
            }
            Ink::Bar { width, height, grey } => {
                content.set_fill_gray(grey).rect(x, y - height, width, height).fill_nonzero();
            }
        }
        content.restore_state();
    }

    fn show(&mut self, content: &mut Content, style: Style, glyphs: &[Glyph], fonts: &Fonts) {
        let font = fonts.get(style.face);
        let subset = self.glyphs.entry(style.face).or_default();
        content.set_fill_gray(style.grey).begin_text().set_font(font_name(style.face), style.size);
        if style.bold {
            content.set_text_rendering_mode(TextRenderingMode::FillStroke);
            content.set_stroke_gray(style.grey).set_line_width(BOLDNESS * style.size);
        }
        // How far the next glyph belongs from where the font's own advances put it, in ems.
        let mut shift = 0.0;
        for run in glyphs.chunk_by(|a, b| a.offset.1 == b.offset.1) {
            content.set_rise(run[0].offset.1 * style.size);
            let mut shown = content.show_positioned();
            let mut items = shown.items();
            for glyph in run {
                shift += glyph.offset.0;
                if shift != 0.0 {
                    items.adjust(-1000.0 * shift);
                }
                items.show(Str(&subset.remap(glyph.id).to_be_bytes()));
                shift = glyph.advance - font.advance(glyph.id) - glyph.offset.0;
            }
        }
        content.end_text();
    }
}

fn font_name(face: Face) -> Name<'static> {
    match face {
        Face::Sans => Name(b"Sans"),
        Face::Typewriter => Name(b"Typewriter"),
    }
}

fn fill(content: &mut Content, outline: &Outline) {
    let whole = |point: Point| (point.x.round() as f32, point.y.round() as f32);
    let curve = |content: &mut Content, points: [Point; 3]| {
        let [(ax, ay), (bx, by), (x, y)] = points.map(whole);
        content.cubic_to(ax, ay, bx, by, x, y);
    };
    let mut last = Point::ZERO;
    for element in &outline.path {
        match element {
            PathEl::MoveTo(to) => _ = content.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => _ = content.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                let cubic = QuadBez::new(last, a, to).raise();
                curve(content, [cubic.p1, cubic.p2, to]);
            }
            PathEl::CurveTo(a, b, to) => curve(content, [a, b, to]),
            PathEl::ClosePath => _ = content.close_path(),
        }
        last = element.end_point().unwrap_or(last);
    }
    content.fill_nonzero();
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = ZlibEncoder::new(bytes, Compression::default());
    encoder.read_to_end(&mut packed).expect("memory can be read");
    packed
}
