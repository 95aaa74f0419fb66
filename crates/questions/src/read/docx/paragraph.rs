//! Writes out one paragraph of a Word document as it shows with all changes accepted.

use super::numbering::Numbering;
use super::styles::{Change, Listing, Styles, setting, switch};
use super::{formula, latex};
use crate::read::document::{Document, HEADING, Look};
use crate::read::formulas::delimited;
use crate::read::office::Drawings;
use crate::read::pictures::PICTURE;
use crate::read::scripts::Script;
use crate::read::xml::Element;
use crate::words::number;

pub(super) fn read(
    paragraph: &Element,
    styles: &Styles,
    drawings: &Drawings,
    numbering: &mut Numbering,
) -> Document<'static> {
    let settings = paragraph.child("pPr");
    let style = setting(settings, "pStyle").unwrap_or_default();
    let is_heading = style.starts_with("Heading") || style == "Title";
    let look = styles.apply(&style, if is_heading { HEADING } else { 0 });
    let mut writer = Writer {
        styles,
        drawings,
        look,
        line: Document::default(),
        script: None,
        floating: String::new(),
    };
    let end_mark = settings.and_then(|settings| settings.child("rPr"));
    if switch(end_mark, "del").or(switch(end_mark, "moveFrom")).is_none() {
        let label = numbering.next(Listing::of(settings).or(styles.listing(&style)));
        writer.line.push(&label.unwrap_or_default(), look & HEADING);
    }
    writer.content(paragraph);
    writer.end_script();
    writer.line.push(&writer.floating, 0);
    writer.line
}

struct Writer<'s> {
    styles: &'s Styles,
    drawings: &'s Drawings<'s>,
    /// The marks of the pictures that go to the end, where they hide no number or label.
    floating: String,
    /// How the paragraph's style makes its runs look.
    look: Look,
    line: Document<'static>,
    /// A sub- or superscript so far: Word may cut one into several runs.
    script: Option<(Script, String, Look)>,
}

impl Writer<'_> {
    fn content(&mut self, parent: &Element) {
        for element in parent.elements() {
            match element.name() {
                "pPr" | "del" | "moveFrom" | "sdtPr" | "Fallback" => {}
                "r" => self.run(element),
                "oMath" => self.write(&self.equation(element), self.look, None),
                _ => self.content(element),
            }
        }
    }

    fn equation(&self, equation: &Element) -> String {
        let line = formula::text(equation);
        // A bare number needs no typesetting, and a key may repeat it.
        let is_plain = line.as_deref().is_some_and(|l| l.trim().is_empty() || number(l).is_some());
        let latex = (!is_plain && !self.drawings.pictures.is_blind()).then(|| latex::of(equation));
        latex.flatten().map(|latex| delimited(&latex, false)).or(line).unwrap_or(PICTURE.into())
    }

    fn run(&mut self, run: &Element) {
        let settings = run.child("rPr");
        if switch(settings, "vanish") == Some(true) {
            return;
        }
        let style = setting(settings, "rStyle").unwrap_or_default();
        let look = Change::of(settings).apply(self.styles.apply(&style, self.look));
        let script = match setting(settings, "vertAlign").as_deref() {
            Some("subscript") => Some(Script::Sub),
            Some("superscript") => Some(Script::Super),
            _ => None,
        };
        for part in run.elements() {
            let text = match part.name() {
                "t" => part.content().replace(['\u{a0}', '\n', '\r'], " "),
                "tab" | "ptab" => "\t".into(),
                "br" | "cr" => "\n".into(),
                "noBreakHyphen" => "-".into(),
                "sym" => symbol(part).into(),
                "pict" if is_rule(part) => "---".into(),
                "drawing" | "pict" | "object" | "AlternateContent" => {
                    let marks = self.drawings.marks(part);
                    let floats = self.line.text().is_empty() || !part.find_all("anchor").is_empty();
                    if floats && !marks.contains(PICTURE) {
                        self.floating.push_str(&marks);
                        continue;
                    }
                    marks
                }
                _ => continue,
            };
            self.write(&text, look, script);
        }
    }

    fn write(&mut self, text: &str, look: Look, script: Option<Script>) {
        if self.script.as_ref().map(|open| open.0) != script {
            self.end_script();
        }
        match script {
            Some(script) => {
                self.script.get_or_insert((script, String::new(), look)).1.push_str(text)
            }
            None => self.line.push(text, look),
        }
    }

    fn end_script(&mut self) {
        if let Some((script, text, look)) = self.script.take() {
            self.line.push(&script.write(&text), look);
        }
    }
}

fn is_rule(picture: &Element) -> bool {
    picture.child("rect").is_some_and(|shape| shape.attribute("hr").is_some())
}

/// A character of the Symbol or Wingdings font. One that is not known is as good as a picture.
fn symbol(element: &Element) -> char {
    const LOWER: &str = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
    const UPPER: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
    let code = u32::from_str_radix(&element.attribute("char").unwrap_or_default(), 16);
    let code = code.unwrap_or(0) as u8;
    let letter = |alphabet: &str, first: u8| alphabet.chars().nth(usize::from(code - first));
    let known = match (element.attribute("font").unwrap_or_default().as_str(), code) {
        ("Symbol", b'a'..=b'z') => letter(LOWER, b'a'),
        ("Symbol", b'A'..=b'Z') => letter(UPPER, b'A'),
        ("Symbol", 0xA3..=0xBB) => letter("≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈", 0xA3),
        ("Symbol", b'-') => Some('−'),
        ("Symbol", 0xD6) => Some('√'),
        ("Wingdings", 0xE0) => Some('→'),
        ("Wingdings", 0xFC) => Some('✓'),
        ("Wingdings", 0xFD | 0xFE) => Some('☒'),
        ("Wingdings", 0x6F..=0x72 | 0xA8) => Some('☐'),
        _ => None,
    };
    known.unwrap_or(PICTURE)
}
