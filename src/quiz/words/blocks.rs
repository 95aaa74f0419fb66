//! Cuts a text into what is laid out one under another: prose, code, formulas and pictures.

use parlor_jobs::manner::is_rtl;
use questions::{RichPart, Span, rich_parts};
use slint::ModelRc;

use super::text::{directed, has_picture, reads_rtl, shortened, untabbed};
use crate::shell::model;
use crate::ui::{TextBlock, TextRun};

/// A text's pictures beyond this many are named and not drawn.
const MOST_PICTURES: usize = 8;

pub(crate) fn blocks(text: &str) -> ModelRc<TextBlock> {
    let (text, mut blocks, mut pictures) = (shortened_but_for_pictures(text), Vec::new(), 0);
    for part in rich_parts(&text) {
        match part {
            RichPart::Prose(spans) => match spans[..] {
                [Span::Words(words)] => blocks.push(prose(words)),
                _ => blocks.extend(lines_with_formulas(&spans)),
            },
            RichPart::Code(code) => {
                blocks.push(TextBlock {
                    text: untabbed(code).into(),
                    code: true,
                    ..Default::default()
                });
            }
            RichPart::Picture { id, description } if pictures < MOST_PICTURES => {
                pictures += 1;
                blocks.push(TextBlock { picture: slint::format!("{id}"), ..prose(description) });
            }
            RichPart::Picture { description, .. } => blocks.push(prose(description)),
            _ => {}
        }
    }
    model(blocks)
}

/// A reading passage that is cut short keeps the pictures that follow it.
pub(crate) fn shortened_but_for_pictures(text: &str) -> String {
    let kept = shortened(text);
    let cut_off = text.lines().skip(kept.lines().count()).filter(|line| has_picture(line));
    cut_off.take(MOST_PICTURES).fold(kept.to_string(), |kept, picture| kept + "\n" + picture)
}

fn prose(words: &str) -> TextBlock {
    TextBlock { text: directed(&untabbed(words)), rtl: reads_rtl(words), ..Default::default() }
}

/// The words of some spans without their formulas, whose Latin letters say nothing of the language.
pub(super) fn words_of(spans: &[Span]) -> String {
    spans.iter().map(|span| if let Span::Words(words) = span { words } else { " " }).collect()
}

/// Slint cannot put a drawing into a line of text, so such a line is laid out word by word.
fn lines_with_formulas(spans: &[Span]) -> impl Iterator<Item = TextBlock> {
    let rtl = reads_rtl(&words_of(spans));
    let mut lines = Lines { rtl, done: Vec::new(), runs: Vec::new() };
    for span in spans {
        match *span {
            Span::Words(words) => words.chars().for_each(|sign| lines.write(sign)),
            Span::Formula { latex, display, source } => lines.add_formula(latex, display, source),
            _ => {}
        }
    }
    lines.end_line();
    lines.done.into_iter().map(move |runs| {
        let said = runs.iter().map(|run| format!("{}{}{}", run.latex, run.text, space(run.spaced)));
        let text = said.collect::<String>().trim_end().into();
        // A mark keeps a word's punctuation on the side where its line goes on.
        let sign = if rtl { '\u{200f}' } else { '\u{200e}' };
        let mark = |run: TextRun| match (rtl && !run.text.is_empty()) || run.text.contains(is_rtl) {
            true => TextRun { text: slint::format!("{sign}{}", run.text), ..run },
            false => run,
        };
        TextBlock { text, rtl, runs: model(runs.into_iter().map(mark)), ..Default::default() }
    })
}

fn space(is_spaced: bool) -> &'static str {
    if is_spaced { " " } else { "" }
}

struct Lines {
    rtl: bool,
    done: Vec<Vec<TextRun>>,
    runs: Vec<TextRun>,
}

impl Lines {
    fn write(&mut self, sign: char) {
        // Chinese and Japanese lines break between any two letters.
        let stands_alone = sign.is_alphabetic() && matches!(sign, '\u{2e80}'..='\u{9fff}');
        if sign.is_alphanumeric() {
            self.end_display();
        }
        let rtl = self.rtl;
        let runs_against = |letter: char| is_rtl(letter) != rtl;
        let goes_on = |phrase: &str| {
            let last_letter = phrase.chars().rfind(|sign| sign.is_alphabetic());
            last_letter.is_some_and(runs_against) && (runs_against(sign) || !sign.is_alphabetic())
        };
        match self.runs.last_mut() {
            _ if sign == '\n' => self.end_line(),
            last if sign.is_whitespace() => last.into_iter().for_each(|run| run.spaced = true),
            Some(last) if !last.spaced && !stands_alone => last.text.push_str(&sign.to_string()),
            // A phrase in the other direction stays one run, or its words would come in reverse.
            Some(last) if last.spaced && goes_on(&last.text) => {
                last.text.push_str(&format!(" {sign}"));
                last.spaced = false;
            }
            _ => self.runs.push(TextRun { text: sign.into(), ..Default::default() }),
        }
    }

    fn add_formula(&mut self, latex: &str, display: bool, source: &str) {
        if display {
            self.end_line();
        }
        self.end_display();
        let (latex, source) = (latex.into(), source.into());
        self.runs.push(TextRun { latex, source, display, ..Default::default() });
    }

    /// A displayed formula shares its line only with its punctuation.
    fn end_display(&mut self) {
        if self.runs.first().is_some_and(|run| run.display) {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.done.extend(Some(std::mem::take(&mut self.runs)).filter(|runs| !runs.is_empty()));
    }
}

#[cfg(test)]
mod tests {
    use slint::Model;

    use super::*;

    fn runs(text: &str) -> Vec<Vec<String>> {
        let run = |run: TextRun| format!("{}{}", run.source, run.text).replace('\u{200f}', "");
        blocks(text).iter().map(|block| block.runs.iter().map(run).collect()).collect()
    }

    #[test]
    fn a_formula_keeps_its_punctuation_and_a_displayed_one_begins_a_line() {
        assert_eq!(runs(r"Is \(x\), or $$y$$?"), [vec!["Is", r"\(x\),", "or"], vec!["$$y$$?"]]);
        assert_eq!(runs("$5 and $10"), [Vec::<String>::new()]);
    }

    #[test]
    fn an_endless_text_keeps_its_picture() {
        let id = questions::PictureId::of(b"fox");
        let shown = blocks(&format!("{}\n{}", "word ".repeat(2_000), id.reference("A fox")));
        assert_eq!(Vec::from_iter(shown.iter().map(|block| block.picture)), ["", &id.to_string()]);
    }

    #[test]
    fn a_latin_phrase_in_a_hebrew_line_keeps_its_order() {
        let text = r"מהו ערך \(abc + def\) לפי New York, 10?";
        assert_eq!(runs(text), [["מהו", "ערך", r"\(abc + def\)", "לפי", "New York, 10?"]]);
        assert!(blocks(text).iter().all(|block| block.rtl));
    }
}
