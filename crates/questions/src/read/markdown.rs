//! Turns a test in Markdown into a typed one, keeping what is bold, ticked or folded away.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::document::{BOLD, COLOURED, Document, HEADING, HIGHLIGHTED, ITALIC, Look, UNDERLINED};
use super::error::ReadError;
use super::formulas;
use super::html::{Plain, tag_name};
use super::limits::{Budget, MAX_DEPTH};
use super::pictures::{PICTURE, Pictures, mark_of};
use super::report::{Format, Reading};
use super::scripts::Script;
use super::typed;
use crate::parts::{FENCE, is_fence};
use crate::words::{among, fold};

pub(super) fn recognises(text: &str) -> bool {
    const ENOUGH: usize = 1 << 16;
    // A line that holds a picture must not fill the whole sample.
    let mut start = String::new();
    for line in text.lines() {
        if start.len() > ENOUGH {
            break;
        }
        start.extend([&line[..line.floor_char_boundary(ENOUGH / 16)], "\n"]);
    }
    let mut in_code = false;
    let is_sign = |(number, line): (usize, &str)| {
        in_code = in_code != is_fence(line);
        let line = line.trim();
        let bare = line.trim_start_matches(|c: char| c.is_ascii_digit() || "-*+.) ".contains(c));
        // A lone `#` further down may be a comment in a question about code.
        let is_heading = line.starts_with("##") || number == 0 && line.starts_with("# ");
        let is_bold = line.matches("**").count() == 2
            && (line.starts_with("**")
                || line.ends_with("**")
                || line.contains(" **") && !line.contains(" ** "));
        let is_box =
            bare.len() < line.len() && (bare.starts_with("[x]") || bare.starts_with("[X]"));
        !in_code && (is_heading || is_bold || is_box || line.starts_with("<details"))
    };
    start.lines().enumerate().any(is_sign)
        && convert(&start, Pictures::default()).is_ok_and(|document| typed::evidence(&document) > 0)
}

pub(super) fn read(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
    typed::read(Format::Markdown, &convert(text, pictures)?)
}

fn convert(text: &str, pictures: Pictures) -> Result<Document<'static>, ReadError> {
    // The parser holds the whole text as a tree, with a node for each of these.
    const NODE_BYTES: usize = 32;
    let signs = text.bytes().filter(|byte| b"\n*_[]`<>&\\$!-+.)".contains(byte)).count();
    Budget::default().spend(signs.saturating_mul(NODE_BYTES))?;

    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    let is_about = |about: &str| {
        about
            .lines()
            .all(|line| line.starts_with(|c: char| c.is_lowercase() || c == ' ' || c == '-'))
            && !about.contains('?')
    };
    let skipped = front_matter
        .filter(|(about, _)| is_about(about))
        .map_or(0, |(_, body)| text.len() - body.len());
    let masked = formulas::mask(text);
    let mut writer =
        Writer { source: text, masked: &masked, pictures, line: 1, ..Writer::default() };
    for (event, range) in
        Parser::new_ext(&masked[skipped..], Options::ENABLE_MATH).into_offset_iter()
    {
        writer.event(event, range.start + skipped..range.end + skipped);
        if writer.open.len() > MAX_DEPTH {
            return Err(ReadError::TooDeep);
        }
    }
    writer.end_line();
    Ok(writer.document)
}

#[derive(Default)]
struct Writer<'a> {
    source: &'a str,
    /// The source as the parser sees it, with its formulas out of harm's way.
    masked: &'a str,
    pictures: Pictures<'a>,
    document: Document<'static>,
    /// The line of the source that is being written, and how far lines have been counted.
    line: usize,
    counted: usize,
    /// For each open element, how it makes text look and what to write after it.
    open: Vec<(Look, &'a str)>,
    /// How inline HTML makes text look.
    tagged: Look,
    script: Option<Script>,
    /// For each open list that is numbered, its first number and its latest.
    lists: Vec<Option<(u64, Option<u64>)>>,
    /// Whether the line has only a list's marker so far.
    is_marked: bool,
    /// How many open elements there were outside the one that is being left out.
    hidden: Option<usize>,
}

impl<'a> Writer<'a> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        if !matches!(event, Event::End(_)) && range.start > self.counted {
            let passed = &self.source.as_bytes()[self.counted..range.start];
            let line = self.line + passed.iter().filter(|&&byte| byte == b'\n').count();
            if matches!(event, Event::Start(Tag::Item | Tag::List(_))) {
                self.end_line();
            }
            (self.line, self.counted) = (line, range.start);
        }
        let source = &self.source[range.clone()];
        match event {
            Event::Start(tag) => {
                let open = self.start(tag, range);
                self.open.push(open);
            }
            Event::End(tag) => {
                let (_, after) = self.open.pop().unwrap_or_default();
                self.hidden.take_if(|depth| *depth == self.open.len());
                let is_inline =
                    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image);
                self.write(after);
                if !is_inline {
                    self.end_line();
                    self.tagged = 0;
                }
                if matches!(tag, TagEnd::List(_)) {
                    self.lists.pop();
                }
            }
            Event::Text(text) if *text == self.masked[range.clone()] => self.write(source),
            Event::Text(text) | Event::Code(text) => self.write(&text),
            // In `$5-$10` the signs are prices.
            Event::InlineMath(_)
                if !self.pictures.is_blind()
                    && !self.source[range.end..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.write(&formulas::delimited(source.trim_matches('$'), false));
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => self.write(source),
            Event::InlineHtml(html) => self.inline_html(&html),
            Event::SoftBreak | Event::HardBreak => self.end_line(),
            Event::Rule => self.write("\n---\n"),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) -> (Look, &'a str) {
        let (before, source) = (&self.source[..range.start], &self.source[range.clone()]);
        let is_inline =
            matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. });
        if !is_inline && !self.is_marked {
            self.end_line();
            let above = before.trim_end_matches([' ', '\t', '>']).strip_suffix('\n');
            let after_blank =
                above.is_some_and(|above| above.trim_end_matches([' ', '\t']).ends_with('\n'));
            if after_blank && !self.document.text().ends_with("\n\n") {
                self.document.end_line(self.line);
            }
        }
        match tag {
            // Dashes right under a question were meant as a rule.
            Tag::Heading { .. }
                if source.trim_end().ends_with("--") && !source.starts_with('#') =>
            {
                return (0, "\n---\n");
            }
            Tag::Heading { .. } => return (HEADING, ""),
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => {
                self.end_line();
                self.write("```\n");
                return (0, FENCE);
            }
            Tag::HtmlBlock => {
                self.html_block(source);
                self.hide();
            }
            Tag::List(first) => self.lists.push(first.map(|first| (first, None))),
            Tag::Item => self.item(source.trim_start()),
            Tag::Emphasis | Tag::Strong => {
                let mark = &source[..if tag == Tag::Strong { 2 } else { 1 }];
                let is_word = |c: char| c.is_ascii_alphanumeric();
                // `2*3*4`, `__init__` and the stars of two choices were meant as typed.
                let is_typed = before.ends_with(is_word)
                    && self.source[range.end..].starts_with(is_word)
                    || mark == "__"
                        && !source.contains(' ')
                        && source.contains(char::is_lowercase)
                        && !source.contains(char::is_uppercase)
                    || mark == "*" && source.contains('\n');
                if !is_typed {
                    return (if tag == Tag::Strong { BOLD } else { ITALIC }, "");
                }
                self.write(mark);
                return (0, mark);
            }
            Tag::Image { dest_url, .. } => {
                let description = source.trim_start_matches("![").split(']').next();
                let mark = self.pictures.mark(&dest_url, description.unwrap_or_default());
                self.write(&mark.to_string());
                self.hide();
            }
            // A link that is a paragraph by itself cites a source, or leads back to the top.
            Tag::Link { .. }
                if before.ends_with('\n')
                    && !source.contains("![")
                    && self.source[range.end..].chars().next().is_none_or(|c| c == '\n') =>
            {
                self.hide()
            }
            _ => {}
        }
        (0, "")
    }

    fn hide(&mut self) {
        self.hidden.get_or_insert(self.open.len());
    }

    /// Writes an item's marker. A list may give every item its first number, and mean counting.
    fn item(&mut self, source: &str) {
        let digits = source.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let is_nested = self.lists.len() > 1;
        let marker = match self.lists.last_mut() {
            Some(Some((first, latest))) => {
                let typed = digits.parse().unwrap_or(*first);
                let number = latest.filter(|_| typed == *first).map_or(typed, |latest| latest + 1);
                *latest = Some(number);
                let is_bracketed = is_nested || source[digits.len()..].starts_with(')');
                format!("{number}{} ", if is_bracketed { ')' } else { '.' })
            }
            _ => if source.starts_with('+') { "+ " } else { "- " }.to_owned(),
        };
        self.end_line();
        self.document.push(&marker, 0);
        self.is_marked = true;
    }

    /// An answer is often folded away in `<details>`, under a summary that says so.
    fn html_block(&mut self, html: &str) {
        let mut rest = html;
        while let Some((before, inside)) = rest.split_once("<summary") {
            let (summary, after) = inside.split_once("</summary>").unwrap_or((inside, ""));
            self.html_lines(before);
            let summary = Plain::words(&format!("<summary{summary}"));
            if summary.trim_end().trim_end_matches(':').contains(':') || summary.ends_with('?') {
                self.write(&format!("{summary}\n"));
            } else if fold(&summary).split(' ').any(|word| {
                among("answer solution respuesta antwort reponse resposta ответ תשובה", word)
            }) {
                self.write("Answer:\n");
            }
            rest = after;
        }
        self.html_lines(rest);
    }

    fn html_lines(&mut self, html: &str) {
        let lines =
            html.replace("**", "").replace("</details>", "<br>---<br>").replace('\n', "<br>");
        let plain = Plain::new(&lines, true, self.pictures);
        // A choice that is nothing but a tag belongs to a question about HTML.
        let is_choice = self.is_marked && plain.text.is_empty() && plain.missing.is_none();
        self.write(if is_choice { html.trim() } else { &plain.text });
        self.write(&String::from_iter(plain.missing.map(mark_of)));
        self.end_line();
    }

    fn inline_html(&mut self, html: &str) {
        let name = html.strip_prefix('<').and_then(tag_name).unwrap_or_default();
        let closes = html.starts_with("</");
        let look = match name.as_str() {
            "b" | "strong" => BOLD,
            "i" | "em" => ITALIC,
            "u" | "ins" => UNDERLINED,
            "mark" => HIGHLIGHTED,
            "span" | "font" if closes || html.contains("color") => COLOURED,
            "sub" | "sup" => {
                let script = if name == "sub" { Script::Sub } else { Script::Super };
                self.script = (!closes).then_some(script);
                return;
            }
            "br" if !self.is_marked && !self.document.text().ends_with("] ") => {
                return self.end_line();
            }
            "details" | "summary" if closes => return self.end_line(),
            "img" if html.contains("src") && self.pictures.is_blind() => {
                return self.write(&PICTURE.to_string());
            }
            "img" if html.contains("src") => {
                let Plain { text, missing } = Plain::new(html, true, self.pictures);
                return self.write(&missing.map_or(text, |reason| mark_of(reason).into()));
            }
            "code" | "kbd" => 0,
            _ if html.starts_with("<!--") => 0,
            // In a question, any other tag is more likely the subject than markup.
            _ => return self.write(html),
        };
        // So is one that is never closed.
        let rest = &self.source[self.counted..];
        let near = rest[..rest.floor_char_boundary(512)].lines().next().unwrap_or_default();
        if !closes && !name.is_empty() && !near.contains(&format!("</{name}>")) {
            return self.write(html);
        }
        self.tagged = if closes { self.tagged & !look } else { self.tagged | look };
    }

    fn write(&mut self, text: &str) {
        if self.hidden.is_some() || text.is_empty() {
            return;
        }
        let look = self.open.iter().fold(self.tagged, |look, open| look | open.0);
        let text = self.script.map_or(text.into(), |script| script.write(text));
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.document.end_line(self.line);
            }
            self.document.push(line, look);
        }
        self.is_marked = false;
    }

    fn end_line(&mut self) {
        if !self.document.text().is_empty() && !self.document.text().ends_with('\n') {
            self.document.end_line(self.line);
        }
        self.is_marked = false;
        self.script = None;
    }
}
