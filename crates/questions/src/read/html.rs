//! Turns HTML into plain text, keeping sub- and superscripts, lists and preformatted code.

use html_escape::decode_html_entities;
use quick_xml::events::attributes::Attributes;

use super::SkipReason;
use super::collect::{Outcome, without_blanks};
use crate::parts::FENCE;
use crate::words::among;

const PARAGRAPHS: &str = "p div h1 h2 h3 h4 h5 h6 blockquote section article header footer \
    figure figcaption center address details summary";
const LINES: &str = "br hr tr table caption dl dt dd";
const MEDIA: &str = "img audio video object embed iframe svg math canvas picture";
/// Elements whose content is not for reading.
const HIDDEN: &str = "script style head title audio video object iframe svg math";
const INLINE: &str = "a abbr acronym b bdi bdo big body cite code col colgroup del dfn em font \
    html i ins kbd label link mark meta nobr nolink q s samp small source span strike strong \
    tbody tfoot thead time track tt u var wbr";
const SOUND_FILES: [&str; 6] = [".mp3", ".wav", ".ogg", ".m4a", ".mp4", ".webm"];

const SUPERSCRIPTS: (&str, &str) = ("0123456789+-−–=()nixy", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱˣʸ");
const SUBSCRIPTS: (&str, &str) = ("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎");

/// A text as it can be shown, and whether a picture or sound was left out of it.
#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    pub media: bool,
}

impl Plain {
    /// Converts `source` if it is HTML, and otherwise keeps it as typed.
    pub fn new(source: &str, is_html: bool) -> Self {
        if is_html {
            return Converter::default().convert(source);
        }
        let markdown_picture = source.split_once("![").is_some_and(|(_, rest)| rest.contains("]("));
        let media = markdown_picture || source.contains("@@PLUGINFILE@@");
        Self { text: source.trim().to_owned(), media }
    }

    /// The question that this text asks. A picture beside a choice's words is taken for
    /// decoration; one in the question, or in place of a choice, is needed.
    pub fn ask(&self, choices: &[Self], answer: usize) -> Outcome {
        if self.media || choices.iter().any(|choice| choice.media && choice.text.is_empty()) {
            return Err(SkipReason::NeedsMedia);
        }
        let choices: Vec<&str> = choices.iter().map(|choice| choice.text.as_str()).collect();
        without_blanks(&self.text, &choices, answer)
    }
}

/// Whether a text whose format allows HTML, without promising it, uses any.
pub(super) fn has_markup(text: &str) -> bool {
    ["</", "<br", "<img "].iter().any(|sign| text.contains(sign))
}

struct Tag<'a> {
    name: String,
    closes: bool,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag that `text` starts with, and what follows it.
    fn split(text: &'a str) -> Option<(Self, &'a str)> {
        let body = text.strip_prefix('<')?;
        let (closes, body) = body.strip_prefix('/').map_or((false, body), |body| (true, body));
        if !body.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!' || c == '?') {
            return None;
        }
        let (mut quote, mut previous) = (None, ' ');
        // Stopping at the next `<` keeps a text full of them linear.
        let end = body.find(|c| {
            match quote {
                Some(open) if c == open => quote = None,
                None if previous == '=' && (c == '"' || c == '\'') => quote = Some(c),
                _ => {}
            }
            previous = c;
            quote.is_none() && (c == '>' || c == '<')
        })?;
        let rest = body[end..].strip_prefix('>')?;
        let name_end = body[..end].find(|c: char| c.is_whitespace() || c == '/').unwrap_or(end);
        let name = body[..name_end].to_ascii_lowercase();
        Some((Self { name, closes, attributes: &body[name_end..end] }, rest))
    }

    fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = Attributes::html(self.attributes, 0);
        let found = attributes.with_checks(false).flatten().find(|a| a.key.0 == name)?;
        Some(decode_html_entities(&found.value).into_owned())
    }
}

#[derive(Default)]
struct Converter {
    plain: Plain,
    in_code: bool,
    /// The element whose content is being left out.
    hidden: Option<String>,
    /// Where the open sub- or superscript starts in the text.
    script: Option<usize>,
    /// For each open list, how it is numbered and how many items it has had.
    lists: Vec<(Option<char>, usize)>,
}

impl Converter {
    fn convert(mut self, mut html: &str) -> Plain {
        // No tag is longer, apart from pictures written into it.
        const LONGEST_TAG: usize = 2048;
        while let Some(start) = html.find('<') {
            self.words(&html[..start]);
            html = &html[start..];
            if html.starts_with("<!--") {
                html = html.split_once("-->").map_or("", |(_, rest)| rest);
                continue;
            }
            let reach = html[1..].find('<').map_or(html.len(), |next| next + LONGEST_TAG);
            let near = &html[..html.floor_char_boundary(reach)];
            match Tag::split(near) {
                Some((tag, rest)) if self.tag(&tag) => html = &html[near.len() - rest.len()..],
                // `a < b` and `List<String>` were meant as text.
                _ => {
                    self.words("<");
                    html = &html[1..];
                }
            }
        }
        self.words(html);
        if self.in_code {
            self.fence();
        }
        Plain { text: self.plain.text.trim().to_owned(), ..self.plain }
    }

    fn words(&mut self, html: &str) {
        if self.hidden.is_some() {
            return;
        }
        let text = &mut self.plain.text;
        for c in decode_html_entities(html).chars() {
            match c {
                '\n' if self.in_code && text.ends_with("```\n") => {}
                '\u{a0}' if self.in_code => text.push(' '),
                _ if self.in_code || !c.is_whitespace() => text.push(c),
                _ if text.ends_with([' ', '\n']) => {}
                _ => text.push(' '),
            }
        }
    }

    /// Acts on a tag, and says whether it is one that HTML has.
    fn tag(&mut self, tag: &Tag) -> bool {
        let name = tag.name.as_str();
        if let Some(hidden) = &self.hidden {
            if tag.closes && hidden == name {
                self.hidden = None;
            }
            return true;
        }
        if among(HIDDEN, name) && !tag.closes && !tag.attributes.ends_with('/') {
            self.hidden = Some(tag.name.clone());
        }
        match (name, tag.closes) {
            ("pre", closes) if closes == self.in_code => self.fence(),
            ("br", false) if self.in_code => self.plain.text.push('\n'),
            ("sub" | "sup", false) => self.script = Some(self.plain.text.len()),
            ("sub", true) => self.end_script(SUBSCRIPTS, '_'),
            ("sup", true) => self.end_script(SUPERSCRIPTS, '^'),
            ("ul", false) => self.lists.push((None, 0)),
            ("ol", false) => {
                let style = tag.attribute("type").and_then(|style| style.chars().next());
                self.lists.push((style.or(Some('1')), 0));
            }
            ("ul" | "ol", true) => {
                self.lists.pop();
                self.new_line();
            }
            ("li", false) => self.list_item(),
            ("td" | "th", _) if self.in_code => {}
            ("td" | "th", false) if !self.plain.text.trim_end_matches(' ').ends_with('\n') => {
                self.words(" | ");
            }
            ("img", false) => self.picture(tag),
            ("a", false) => {
                let target = tag.attribute("href").unwrap_or_default().to_lowercase();
                self.plain.media |= SOUND_FILES.iter().any(|ending| target.contains(ending));
            }
            ("pre" | "li" | "td" | "th", _) => {}
            _ if among(MEDIA, name) => self.plain.media |= !tag.closes,
            _ if among(LINES, name) => self.new_line(),
            // Whole sentences run on, which leaves more room on a screen; other lines stay apart.
            _ if among(PARAGRAPHS, name) => match self.plain.text.trim_end_matches(' ') {
                text if text.ends_with(['.', '?', '!']) && !self.in_code => self.words(" "),
                _ => self.new_line(),
            },
            _ => {
                let foreign = name.contains([':', '-', '!', '?']);
                return foreign || among(INLINE, name) || among(HIDDEN, name);
            }
        }
        true
    }

    fn new_line(&mut self) {
        let text = &mut self.plain.text;
        text.truncate(text.trim_end_matches(' ').len());
        if !text.ends_with('\n') {
            text.push('\n');
        }
        self.script = None;
    }

    fn fence(&mut self) {
        self.new_line();
        self.plain.text.extend([FENCE, "\n"]);
        self.in_code = !self.in_code;
    }

    fn list_item(&mut self) {
        const ROMAN: [&str; 8] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"];
        self.new_line();
        let marker = match self.lists.last_mut() {
            Some((Some(style), count)) => {
                *count += 1;
                let name = match *style {
                    'a' | 'A' => (*style..).take(26).nth(*count - 1).map(String::from),
                    'i' => ROMAN.get(*count - 1).map(|&numeral| numeral.to_owned()),
                    'I' => ROMAN.get(*count - 1).map(|numeral| numeral.to_uppercase()),
                    _ => None,
                };
                format!("{}. ", name.unwrap_or_else(|| count.to_string()))
            }
            _ => "• ".to_owned(),
        };
        self.plain.text.push_str(&marker);
    }

    /// Canvas draws formulas as pictures, but keeps their source; a smiley is never needed.
    fn picture(&mut self, tag: &Tag) {
        let class = tag.attribute("class").unwrap_or_default();
        let formula = || tag.attribute("data-equation-content").or_else(|| tag.attribute("title"));
        match class.contains("equation_image").then(formula).flatten() {
            Some(formula) => self.plain.text.push_str(&formula),
            None => self.plain.media |= !class.contains("emoticon"),
        }
    }

    fn end_script(&mut self, (usual, small): (&str, &str), sign: char) {
        let Some(start) = self.script.take() else { return };
        let text = &mut self.plain.text;
        let script = text.split_off(start);
        let shrink = |c| usual.chars().position(|u| u == c).and_then(|at| small.chars().nth(at));
        let inner = script.trim();
        match inner.chars().map(shrink).collect::<Option<String>>() {
            Some(small) => text.push_str(&small),
            None if sign == '^' && among("st nd rd th er re ® ™ °", inner) => {
                text.push_str(inner)
            }
            None if inner.chars().count() == 1 => text.push_str(&format!("{sign}{inner}")),
            None => text.push_str(&format!("{sign}({inner})")),
        }
        text.extend(script.ends_with(' ').then_some(' '));
    }
}
