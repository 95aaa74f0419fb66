//! Turns HTML into plain text, keeping sub- and superscripts, lists and preformatted code.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::collect::{Outcome, without_blanks};
use super::formulas;
use super::pictures::Pictures;
use super::report::SkipReason;
use super::scripts::Script;
use crate::OpenQuestion;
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
    matemtext tbody tfoot thead time track tt u var wbr";
const STRUCTURE: &str = "pre sub sup ul ol li td th";
/// The only attributes that change what is read.
const ATTRIBUTES: &str = "type href class title lang data-equation-content src alt data block";
const SOUND_FILES: [&str; 6] = [".mp3", ".wav", ".ogg", ".m4a", ".mp4", ".webm"];

/// A text as it can be shown, with the marks of its pictures.
#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    /// Why a picture or a sound was left out of it, if one was.
    pub missing: Option<SkipReason>,
}

impl Plain {
    /// Converts `source` if it is HTML, and otherwise keeps it as typed.
    pub fn new(source: &str, is_html: bool, pictures: Pictures) -> Self {
        if is_html {
            return Converter { pictures, ..Converter::default() }.convert(source);
        }
        let (text, missing) = pictures.mark_markdown(source.trim());
        let markdown_picture = text.split_once("![").is_some_and(|(_, rest)| rest.contains("]("));
        let has_more = markdown_picture || text.contains("@@PLUGINFILE@@");
        Self { text, missing: missing.or(has_more.then_some(SkipReason::NeedsMedia)) }
    }

    /// The words of some HTML.
    pub fn words(html: &str) -> String {
        Self::new(html, true, Pictures::default()).text
    }

    /// A text that is only a picture.
    pub fn picture(found: Result<char, SkipReason>) -> Self {
        let mut plain = Self::default();
        plain.show(found);
        plain
    }

    /// Adds the mark of a picture, or notes why there is none.
    pub fn show(&mut self, found: Result<char, SkipReason>) {
        match found {
            Ok(mark) => self.text.push(mark),
            Err(reason) => self.missing = self.missing.or(Some(reason)),
        }
    }

    /// Adds another text, with nothing between them.
    pub fn append(&mut self, other: &Self) {
        self.text.push_str(&other.text);
        self.missing = self.missing.or(other.missing);
    }

    /// Fails if a picture or a sound was left out.
    pub fn check(&self) -> Result<(), SkipReason> {
        self.missing.map_or(Ok(()), Err)
    }

    /// The question that this text asks. A missing picture beside a choice's words is taken for
    /// decoration; one in the question, or in place of a choice, is needed.
    pub fn ask(&self, choices: &[Self], answer: usize) -> Outcome {
        self.check()?;
        choices.iter().filter(|choice| choice.text.is_empty()).try_for_each(Self::check)?;
        let choices: Vec<&str> = choices.iter().map(|choice| choice.text.as_str()).collect();
        without_blanks(&self.text, &choices, answer)
    }

    /// The open question that this text asks. Without an answer it is an essay.
    pub fn ask_openly(&self, answer: &str) -> Result<OpenQuestion, SkipReason> {
        if answer.trim().is_empty() {
            return Err(SkipReason::WrittenAnswer);
        }
        self.check()?;
        Ok(OpenQuestion::new(&self.text, answer)?)
    }
}

/// Whether a text whose format allows HTML, without promising it, uses any. A question about
/// HTML, such as "What does <br> do?", only names a tag.
pub(super) fn has_markup(text: &str) -> bool {
    text.match_indices('<').any(|(at, _)| {
        let (before, rest) = (&text[..at], &text[at + 1..]);
        match tag_name(rest).as_deref() {
            Some(_) if rest.starts_with('/') => true,
            Some("br") => {
                let after = rest.strip_prefix("br> ").filter(|_| before.ends_with(' '));
                !after.is_some_and(|after| after.starts_with(char::is_lowercase))
            }
            Some("img") => rest[3..].starts_with(char::is_whitespace),
            _ => false,
        }
    })
}

/// Whether a text is wholly paragraphs of HTML, as an editor on the web saves it.
pub(super) fn is_paragraphs(text: &str) -> bool {
    (text.starts_with("<p>") || text.starts_with("<p ")) && text.ends_with("</p>")
}

/// The name of the element of HTML, or of an editor's own, whose tag follows a `<`.
pub(super) fn tag_name(rest: &str) -> Option<String> {
    let rest = rest.strip_prefix('/').unwrap_or(rest);
    let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !":-_".contains(c))?;
    let (name, after) = (rest[..end].to_ascii_lowercase(), &rest[end..]);
    let lists = [PARAGRAPHS, LINES, MEDIA, HIDDEN, INLINE, STRUCTURE];
    let is_known = name.starts_with(char::is_alphabetic)
        && (name.contains([':', '-']) || lists.iter().any(|list| among(list, &name)));
    let (inside, next) = after.split_at(after.find(['<', '>'])?);
    let is_closed = next.starts_with('>') || inside.contains("=\"") || inside.contains("='");
    let is_set_off = after.starts_with(|c: char| c.is_whitespace() || c == '/' || c == '>');
    (is_known && is_closed && is_set_off).then_some(name)
}

/// Escapes each `<` that was meant as text, as in `x<y` and `List<String>`. A browser hides those.
fn escape_strays(html: &str) -> String {
    let mut escaped = String::with_capacity(html.len());
    let mut copied = 0;
    for (at, _) in html.match_indices('<') {
        let rest = &html[at + 1..];
        if !rest.starts_with(['!', '?']) && tag_name(rest).is_none() {
            escaped.extend([&html[copied..at], "&lt;"]);
            copied = at + 1;
        }
    }
    escaped + &html[copied..]
}

#[derive(Default)]
struct Tag {
    name: String,
    closes: bool,
    is_empty: bool,
    attributes: Vec<(String, String)>,
    /// Whether the attribute that is being read is the last of `attributes`.
    keeps_value: bool,
}

impl Tag {
    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

#[derive(Default)]
struct Converter<'a> {
    pictures: Pictures<'a>,
    plain: Plain,
    in_code: bool,
    /// The element whose content is being left out, and how many of its name are open.
    hidden: Option<(String, usize)>,
    /// The first language of a text that Moodle holds in several.
    language: Option<String>,
    /// Where the open sub- or superscript starts in the text.
    script: Option<usize>,
    /// Where Anki's open formula starts in the text, and whether it has a line of its own.
    formula: Option<(usize, bool)>,
    /// For each open list, how it is numbered and how many items it has had.
    lists: Vec<(Option<char>, usize)>,
}

impl Converter<'_> {
    fn convert(mut self, html: &str) -> Plain {
        let mut tag = Tag::default();
        let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            self.event(event, &mut tag);
            None::<()>
        });
        let Ok(()) = Tokenizer::new_with_emitter(escape_strays(html).as_str(), emitter)
            .try_for_each(|token| token);
        if self.in_code {
            self.fence();
        }
        Plain { text: self.plain.text.trim().to_owned(), ..self.plain }
    }

    /// Takes one of the tokeniser's events. `tag` gathers those that make up a start tag.
    fn event(&mut self, event: CallbackEvent<'_>, tag: &mut Tag) {
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::String { value } => self.words(&text(value)),
            CallbackEvent::OpenStartTag { name } => {
                *tag = Tag { name: text(name).into(), ..Tag::default() };
            }
            CallbackEvent::AttributeName { name } => {
                let name = text(name);
                tag.keeps_value = among(ATTRIBUTES, &name) && tag.attribute(&name).is_none();
                tag.attributes.extend(tag.keeps_value.then(|| (name.into(), String::new())));
            }
            CallbackEvent::AttributeValue { value } => {
                if let Some((_, kept)) = tag.attributes.last_mut().filter(|_| tag.keeps_value) {
                    kept.push_str(&text(value));
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                tag.is_empty = self_closing;
                self.tag(tag);
            }
            CallbackEvent::EndTag { name } => {
                self.tag(&Tag { name: text(name).into(), closes: true, ..Tag::default() });
            }
            _ => {}
        }
    }

    fn words(&mut self, words: &str) {
        if self.hidden.is_some() {
            return;
        }
        let text = &mut self.plain.text;
        for c in words.chars() {
            match c {
                '\n' if self.in_code && text.ends_with("```\n") => {}
                '\u{a0}' if self.in_code => text.push(' '),
                _ if self.in_code || !c.is_whitespace() => text.push(c),
                _ if text.ends_with([' ', '\n']) => {}
                _ => text.push(' '),
            }
        }
    }

    fn tag(&mut self, tag: &Tag) {
        let name = tag.name.as_str();
        if let Some((hidden, open)) = &mut self.hidden {
            if hidden == name && !tag.is_empty {
                *open = if tag.closes { *open - 1 } else { *open + 1 };
            }
            self.hidden.take_if(|(_, open)| *open == 0);
            return;
        }
        if !tag.closes && !tag.is_empty && (among(HIDDEN, name) || self.is_translation(tag)) {
            self.hidden = Some((tag.name.clone(), 1));
        }
        match (name, tag.closes) {
            ("pre", closes) if closes == self.in_code => self.fence(),
            ("br", false) if self.in_code => self.plain.text.push('\n'),
            ("sub" | "sup", false) => self.script = Some(self.plain.text.len()),
            ("sub", true) => self.end_script(Script::Sub),
            ("sup", true) => self.end_script(Script::Super),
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
                if SOUND_FILES.iter().any(|ending| target.contains(ending)) {
                    self.plain.show(Err(SkipReason::NeedsMedia));
                }
            }
            ("object", false) if tag.attribute("type").is_some_and(|t| t.starts_with("image/")) => {
                self.plain.show(self.pictures.find(tag.attribute("data").unwrap_or_default(), ""));
            }
            ("anki-mathjax", false) => {
                self.formula =
                    Some((self.plain.text.len(), tag.attribute("block") == Some("true")));
            }
            ("anki-mathjax", true) => {
                if let Some((start, display)) = self.formula.take()
                    && self.plain.text.is_char_boundary(start)
                {
                    let latex = self.plain.text.split_off(start);
                    self.write_formula(&latex, display);
                    self.script = None;
                }
            }
            // What it shows is the `img` inside it.
            ("picture", _) if !self.pictures.is_blind() => {}
            (_, false) if among(MEDIA, name) => self.plain.show(Err(SkipReason::NeedsMedia)),
            _ if among(LINES, name) => self.new_line(),
            // Whole sentences run on, which leaves more room on a screen; other lines stay apart.
            _ if among(PARAGRAPHS, name) => match self.plain.text.trim_end_matches(' ') {
                text if text.ends_with(['.', '?', '!']) && !self.in_code => self.words(" "),
                _ => self.new_line(),
            },
            _ => {}
        }
    }

    /// Whether a tag starts the same words again in another language.
    fn is_translation(&mut self, tag: &Tag) -> bool {
        let is_version = tag.attribute("class").is_some_and(|class| class.contains("multilang"));
        let language = tag.attribute("lang").filter(|_| is_version);
        language.is_some_and(|language| self.language.get_or_insert(language.into()) != language)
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
            Some(formula) => self.write_formula(formula, false),
            None if class.contains("emoticon") => {}
            None => {
                let [address, description] =
                    ["src", "alt"].map(|name| tag.attribute(name).unwrap_or_default());
                self.plain.show(self.pictures.find(address, description));
            }
        }
    }

    fn write_formula(&mut self, latex: &str, display: bool) {
        let is_bare = self.pictures.is_blind() || latex.trim().is_empty();
        self.plain.text.push_str(&if is_bare {
            latex.into()
        } else {
            formulas::delimited(latex, display)
        });
    }

    fn end_script(&mut self, script: Script) {
        if let Some(start) = self.script.take() {
            let usual = self.plain.text.split_off(start);
            self.plain.text.push_str(&script.write(&usual));
        }
    }
}
