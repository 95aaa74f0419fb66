//! Reads GIFT, Moodle's text format: `::title:: question {=right ~wrong}`.

use std::ops::Range;

use super::collect::{Collector, Outcome, by_credit, true_or_false};
use super::error::ReadError;
use super::fields;
use super::formulas;
use super::html::{Plain, has_markup};
use super::pictures::Pictures;
use super::report::{Format, Place, Reading, SkipReason};
use crate::words::{among, number};
use crate::{OpenQuestion, Question, QuestionError};

/// What stands for the answer in a question that has it in the middle.
const BLANK: &str = "_____";

/// How many signs of GIFT the text shows. Braces alone are none: code has them too.
pub(super) fn evidence(text: &str) -> usize {
    let is_sign = |block: &Range<usize>| {
        let inside = text[block.clone()].trim();
        let ends_line = text[block.end + 1..].chars().next().is_none_or(|next| next == '\n');
        !inside.is_empty() || ends_line && text[..block.start - 1].ends_with([' ', '.', '?'])
    };
    let is_title = |line: &&str| line.strip_prefix("::").is_some_and(|rest| rest.contains("::"));
    let signs =
        blocks(text).into_iter().filter(is_sign).count() + text.lines().filter(is_title).count();
    let answers = || text.lines().filter(|line| line.trim_start().starts_with(['=', '~'])).count();
    if signs > 0 { signs + answers() } else { 0 }
}

/// Whether the signs are more than the odd cell of a sheet of questions about code.
pub(super) fn prevails(text: &str) -> bool {
    evidence(text) * 3 > text.lines().filter(|line| !line.trim().is_empty()).count()
}

pub(super) fn read(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
    let mut out = Collector::new(Format::Gift);
    let mut topic = String::new();
    let mut item = Item::default();
    let mut after_blank = false;
    for (number, line) in (1..).zip(text.lines()) {
        let trimmed = line.trim();
        if trimmed.is_empty() {
            after_blank = true;
            continue;
        }
        if trimmed.starts_with("//") {
            continue;
        }
        let category = trimmed.split_at_checked("$CATEGORY:".len());
        let category = category.filter(|(mark, _)| mark.eq_ignore_ascii_case("$CATEGORY:"));
        if category.is_some() || item.ends_before(trimmed, after_blank) {
            std::mem::take(&mut item).finish(&topic, pictures, &mut out)?;
        }
        match category {
            Some((_, path)) => topic = fields::category(path),
            None => item.push(number, line),
        }
        after_blank = false;
    }
    item.finish(&topic, pictures, &mut out)?;
    Ok(out.reading)
}

/// The lines of one question.
#[derive(Default)]
struct Item {
    line: usize,
    source: String,
    in_braces: bool,
    /// Whether its last line closed an answer block and ended there.
    complete: bool,
    has_answers: bool,
}

impl Item {
    /// People put blank lines among the answers, and leave them out between questions.
    fn ends_before(&self, line: &str, after_blank: bool) -> bool {
        if self.in_braces {
            return line.starts_with("::")
                || after_blank && !line.starts_with(['=', '~', '#', '}']);
        }
        let opens_answers = line.starts_with('{') && !self.has_answers;
        let is_next = self.complete && unescaped(line).any(|(_, c)| c == '{');
        line.starts_with("::") || after_blank && !opens_answers || is_next
    }

    fn push(&mut self, number: usize, line: &str) {
        if self.source.is_empty() {
            self.line = number;
        }
        self.source.extend([line.trim_end(), "\n"]);
        if let Some((_, brace)) = unescaped(line).filter(|&(_, c)| c == '{' || c == '}').last() {
            self.in_braces = brace == '{';
        }
        let marks_answers = line.trim_start().starts_with(['=', '~']) || !blocks(line).is_empty();
        self.has_answers |= marks_answers;
        self.complete = self.has_answers && !self.in_braces && line.trim_end().ends_with('}');
    }

    fn finish(self, topic: &str, pictures: Pictures, out: &mut Collector) -> Result<(), ReadError> {
        let source = self.source.trim();
        if source.is_empty() {
            return Ok(());
        }
        let (title, body) = match source.strip_prefix("::").and_then(|rest| split_at(rest, "::")) {
            Some((title, body)) => (title, body),
            None => ("", source),
        };
        let (markup, body) = Markup { syntax: Syntax::Auto, pictures }.split(body);
        let at = Place::Line(self.line);
        let mut blocks = blocks(body);
        // In a question about code, `{}` is more likely part of the text than an essay.
        if blocks.len() > 1 {
            blocks.retain(|block| !body[block.clone()].trim().is_empty());
        }
        let [block] = &blocks[..] else {
            let is_broken = blocks.is_empty() && unescaped(body).any(|(_, c)| c == '{' || c == '}');
            let reason = if is_broken { SkipReason::Malformed } else { SkipReason::OtherKind };
            return out.skip(at, &plain(body, markup).text, reason);
        };
        let (before, after) = (&body[..block.start - 1], &body[block.end + 1..]);
        let after = after.split_once(" //").map_or(after, |(kept, _)| kept);
        // Whatever follows makes the answers a gap, unless it only ends a finished sentence again.
        let rest = Plain::words(after);
        let is_finished = plain(before, Markup { pictures: Pictures::default(), ..markup })
            .text
            .ends_with(['.', '?', '!']);
        let is_gap = rest.contains(char::is_alphanumeric) || !rest.is_empty() && !is_finished;
        let blank = if is_gap { BLANK } else { "" };
        let after = if is_gap || rest.is_empty() { after } else { "" };
        let mut stem = plain(&format!("{before}{blank}{after}"), markup);
        if stem.text.is_empty() {
            stem.text = unescape(title);
        }
        let block = &body[block.clone()];
        let (block, general) = split_at(block, "####").unwrap_or((block, ""));
        let explain = |specific: &str| {
            plain(if general.trim().is_empty() { specific } else { general }, markup).text
        };
        if let Some(open) = open(&stem, block.trim(), markup, explain) {
            return out.add(at, &stem.text, open.map(|question| question.with_topic(topic)));
        }
        let outcome = question(&stem, block.trim(), markup, explain);
        out.add(at, &stem.text, outcome.map(|question| question.with_topic(topic)))
    }
}

/// The question as an open one, if its answer is a word or a number to be typed.
fn open(
    stem: &Plain,
    block: &str,
    markup: Markup,
    explain: impl Fn(&str) -> String,
) -> Option<Result<OpenQuestion, SkipReason>> {
    let numbers = block.strip_prefix('#').map(str::trim_start);
    let answers: Vec<Answer> = match numbers {
        Some(lone) if !lone.starts_with('=') => vec![Answer::new(lone, 100.0)],
        _ => {
            let marked = answers(numbers.unwrap_or(block));
            let is_chosen = marked.iter().any(|answer| answer.starts_with('~'));
            let are_pairs = marked.iter().all(|answer| answer.contains("->"));
            if numbers.is_none() && (is_chosen || are_pairs || stated_truth(block).is_some()) {
                return None;
            }
            marked.into_iter().map(Answer::parse).collect()
        }
    };
    let Some(right) =
        answers.iter().find(|answer| answer.credit >= 99.9 && answer.text.trim() != "*")
    else {
        return Some(Err(SkipReason::WrittenAnswer));
    };
    let answer = match numbers {
        // `3.14:0.01` has a tolerance, and `1..5` is a range.
        Some(_) => right.text.split(':').next().unwrap_or_default().replace("..", "–"),
        None => plain(right.text, markup).text,
    };
    Some(stem.ask_openly(&answer).map(|open| open.with_explanation(explain(right.feedback))))
}

fn question(
    stem: &Plain,
    block: &str,
    markup: Markup,
    explain: impl Fn(&str) -> String,
) -> Outcome {
    if block.is_empty() {
        return Err(SkipReason::WrittenAnswer);
    }
    if let Some(is_true) = stated_truth(block) {
        stem.check()?;
        // The first feedback is for a wrong answer and the second for a right one.
        let (if_wrong, if_right) = split_feedback(split_feedback(block).1);
        let question = true_or_false(&stem.text, ["True", "False"], is_true)?;
        return Ok(question.with_explanation(explain(if if_right.is_empty() {
            if_wrong
        } else {
            if_right
        })));
    }
    let marked = answers(block);
    if marked.iter().all(|answer| answer.starts_with('=')) {
        return Err(SkipReason::Matching);
    }
    if marked.len() > 4 * Question::MAX_CHOICES {
        return Err(QuestionError::TooManyChoices.into());
    }
    let answers: Vec<Answer> = marked.into_iter().map(Answer::parse).collect();
    let credits: Vec<f64> = answers.iter().map(|answer| answer.credit).collect();
    let choices: Vec<Plain> = answers.iter().map(|answer| plain(answer.text, markup)).collect();
    let answer = by_credit(&credits, 100.0, true)?;
    Ok(stem.ask(&choices, answer)?.with_explanation(explain(answers[answer].feedback)))
}

struct Answer<'a> {
    text: &'a str,
    credit: f64,
    feedback: &'a str,
}

impl<'a> Answer<'a> {
    fn new(source: &'a str, credit: f64) -> Self {
        let (text, feedback) = split_feedback(source);
        Self { text, credit, feedback }
    }

    /// Reads `=text#feedback` or `~%50%text`.
    fn parse(source: &'a str) -> Self {
        let (mark, rest) = source.split_at(1);
        let weighted = rest.trim_start().strip_prefix('%').and_then(|rest| rest.split_once('%'));
        let weighted = weighted.and_then(|(w, rest)| Some((number(&w.replace(',', "."))?, rest)));
        let (credit, rest) = weighted.unwrap_or((if mark == "=" { 100.0 } else { 0.0 }, rest));
        Self::new(rest, credit)
    }
}

/// Splits an answer from its feedback. The `#` of `&#160;`, and one that nothing follows, as in
/// `C#`, are text.
fn split_feedback(answer: &str) -> (&str, &str) {
    let answer = answer.trim();
    let is_text = |at: usize| {
        answer[..at].ends_with('&')
            || at + 1 == answer.len() && answer[..at].ends_with(char::is_alphabetic) && at <= 2
    };
    match unescaped(answer).find(|&(at, c)| c == '#' && !is_text(at)) {
        Some((at, _)) => (&answer[..at], &answer[at + 1..]),
        None => (answer, ""),
    }
}

/// Splits a block into answers, each with its `=` or `~`. One of those inside an answer, as in
/// `~x = 1` and `=about ~5 km`, starts a new one only where the block's own layout puts answers.
fn answers(block: &str) -> Vec<&str> {
    let formulas = Vec::from_iter(formulas::unescaped(block));
    let is_mark =
        |&(at, c): &(usize, char)| (c == '=' || c == '~') && !formulas::cover(&formulas, at);
    let marks: Vec<(usize, char)> = unescaped(block).filter(is_mark).collect();
    let starts_line =
        |at: usize| at == 0 || block[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let after_space = |at: usize| block[..at].ends_with(char::is_whitespace);
    let before_space = |at: usize| block[at + 1..].starts_with(char::is_whitespace);
    let before_digit = |at: usize| block[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let heads: Vec<_> = marks.iter().filter(|&&(at, _)| starts_line(at)).collect();
    let spaced = marks.iter().filter(|&&(at, _)| after_space(at)).count();
    let tight = !block.is_empty() && block.is_char_boundary(1) && !before_space(0);

    let has_right =
        heads.iter().any(|&&(at, mark)| mark == '=' || block[at + 1..].starts_with('%'));
    let has_wrong = heads.iter().any(|&&(_, mark)| mark == '~');
    // "=a ~b" above "~c ~d" has several on each line.
    let shares = |line: &str| line.trim().contains(" ~") || line.trim().contains("\t~");
    let is_grid = heads.len() < 3 || block.lines().filter(|l| shares(l)).count() >= heads.len();
    let are_words = heads.iter().all(|&&(at, _)| !before_digit(at));
    let starts: Vec<usize> = marks
        .iter()
        .filter(|&&(at, mark)| match mark {
            _ if starts_line(at) => true,
            '=' if heads.len() > 1 && has_right && has_wrong => false,
            '~' if heads.len() > 1 && has_right && has_wrong => {
                after_space(at) && !before_space(at) && is_grid && !(are_words && before_digit(at))
            }
            '~' if heads.len() > 1 || spaced > 1 => after_space(at) && !(tight && before_space(at)),
            '~' => true,
            _ if heads.len() > 1 || spaced > 0 && tight => after_space(at) && !before_space(at),
            _ => spaced == 0 || after_space(at),
        })
        .map(|&(at, _)| at)
        .chain([block.len()])
        .collect();
    starts.windows(2).map(|pair| &block[pair[0]..pair[1]]).collect()
}

/// What a true/false block says.
fn stated_truth(block: &str) -> Option<bool> {
    let word = block.split('#').next()?.trim();
    let is = |names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    is(["T", "TRUE"]).then_some(true).or(is(["F", "FALSE"]).then_some(false))
}

fn is_block(inside: &str) -> bool {
    let inside = inside.trim();
    inside.is_empty() || inside.starts_with(['=', '~', '#']) || stated_truth(inside).is_some()
}

/// The insides of the braces that hold answers. Other braces, inside those or not, are text.
fn blocks(text: &str) -> Vec<Range<usize>> {
    let (mut blocks, mut open): (Vec<Range<usize>>, _) = (Vec::new(), Vec::new());
    let formulas = Vec::from_iter(crate::rich::formulas(text));
    for (at, c) in unescaped(text) {
        match c {
            '{' => open.push(at + 1),
            '}' => {
                let Some(start) = open.pop() else { continue };
                // Only the start is looked at, which keeps nested braces linear.
                let inside = text[start..at].trim_start();
                // The braces of `\vec{F}` hold no answer.
                let is_latex =
                    formulas::cover(&formulas, at) && !inside.starts_with(['=', '~', '#']);
                if !is_latex && is_block(&inside[..inside.floor_char_boundary(32)]) {
                    while blocks.pop_if(|inner| inner.start > start).is_some() {}
                    blocks.push(start..at);
                }
            }
            _ => {}
        }
    }
    blocks
}

/// The characters that no backslash protects, with their places.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut protected = false;
    text.char_indices().filter(move |&(_, c)| {
        let is_free = !protected;
        protected = is_free && c == '\\';
        is_free
    })
}

fn split_at<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let (at, _) = unescaped(text).find(|&(at, _)| text[at..].starts_with(mark))?;
    Some((&text[..at], &text[at + mark.len()..]))
}

/// What a text is written in.
#[derive(Clone, Copy)]
enum Syntax {
    /// Moodle's own format, which is plain text that may hold HTML.
    Auto,
    Html,
    Plain,
}

/// How a text is read.
#[derive(Clone, Copy)]
struct Markup<'a> {
    syntax: Syntax,
    pictures: Pictures<'a>,
}

impl Markup<'_> {
    /// Takes a format marker off the front. Without one, the text is in this format.
    fn split(self, text: &str) -> (Self, &str) {
        let text = text.trim_start();
        [
            ("[html]", Syntax::Html),
            ("[moodle]", Syntax::Auto),
            ("[plain]", Syntax::Plain),
            ("[markdown]", Syntax::Plain),
        ]
        .iter()
        .find_map(|&(marker, syntax)| Some((Self { syntax, ..self }, text.strip_prefix(marker)?)))
        .unwrap_or((self, text))
    }
}

fn plain(source: &str, inherited: Markup) -> Plain {
    let (Markup { syntax, pictures }, source) = inherited.split(source);
    let text = unescape(source);
    match syntax {
        Syntax::Auto if has_markup(&text) => {
            let shown =
                Plain::new(&text.replace(">\n", "> ").replace('\n', "<br>"), true, pictures);
            // A choice that is nothing but a tag belongs to a question about HTML.
            let is_tag = shown.text.is_empty() && shown.missing.is_none();
            if is_tag { Plain::new(&text, false, pictures) } else { shown }
        }
        _ => Plain::new(&text, matches!(syntax, Syntax::Html), pictures),
    }
}

fn unescape(source: &str) -> String {
    /// LaTeX's commands that start as GIFT's line break does.
    const COMMANDS: &str = "ne neq nu nabla not notin neg ni nleq ngeq nmid nparallel nexists";
    let formulas = Vec::from_iter(crate::rich::formulas(source));
    // Whoever did not escape the backslash of `\(` did not escape those of `\\` either.
    let typed = Vec::from_iter(formulas::unescaped(source));
    let mut text = String::with_capacity(source.len());
    let mut chars = source.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let word = || source[at + 1..].split(|c: char| !c.is_ascii_alphabetic()).next();
        match chars.next_if(|&(_, next)| c == '\\' && r"\~=#{}:n".contains(next)) {
            Some((_, 'n')) => {
                let is_command =
                    formulas::cover(&formulas, at) && word().is_some_and(|w| among(COMMANDS, w));
                text.push_str(if is_command { r"\n" } else { "\n" });
            }
            Some((_, '\\')) if formulas::cover(&typed, at) => text.push_str(r"\\"),
            Some((_, escaped)) => text.push(escaped),
            None => text.push(c),
        }
    }
    text
}
