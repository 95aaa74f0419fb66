//! Reads GIFT, Moodle's text format: `::title:: question {=right ~wrong}`.

use std::ops::Range;

use super::collect::{Collector, Outcome, by_credit, true_or_false};
use super::html::Plain;
use super::{Format, Place, ReadError, Reading, SkipReason, fields};
use crate::words::number;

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

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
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
            std::mem::take(&mut item).finish(&topic, &mut out)?;
        }
        match category {
            Some((_, path)) => topic = fields::category(path),
            None => item.push(number, line),
        }
        after_blank = false;
    }
    item.finish(&topic, &mut out)?;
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

    fn finish(self, topic: &str, out: &mut Collector) -> Result<(), ReadError> {
        let source = self.source.trim();
        if source.is_empty() {
            return Ok(());
        }
        let (title, body) = match source.strip_prefix("::").and_then(|rest| split_at(rest, "::")) {
            Some((title, body)) => (title, body),
            None => ("", source),
        };
        let (is_html, body) = markup(body, false);
        let at = Place::Line(self.line);
        let mut blocks = blocks(body);
        // In a question about code, `{}` is more likely part of the text than an essay.
        if blocks.len() > 1 {
            blocks.retain(|block| !body[block.clone()].trim().is_empty());
        }
        let [block] = &blocks[..] else {
            let is_broken = blocks.is_empty() && unescaped(body).any(|(_, c)| c == '{' || c == '}');
            let reason = if is_broken { SkipReason::Malformed } else { SkipReason::OtherKind };
            return out.add(at, &plain(body, is_html).text, Err(reason));
        };
        let (before, after) = (&body[..block.start - 1], &body[block.end + 1..]);
        let after = after.split_once(" //").map_or(after, |(kept, _)| kept);
        let mut stem = if Plain::new(after, is_html).text.contains(char::is_alphanumeric) {
            plain(&format!("{before}{BLANK}{after}"), is_html)
        } else if after.trim() == "." && !before.trim_end().ends_with(['.', '?']) {
            plain(&format!("{before}{BLANK}."), is_html)
        } else {
            plain(before, is_html)
        };
        if stem.text.is_empty() {
            stem.text = unescape(title);
        }
        let outcome = question(&stem, &body[block.clone()], is_html);
        out.add(at, &stem.text, outcome.map(|question| question.with_topic(topic)))
    }
}

fn question(stem: &Plain, block: &str, is_html: bool) -> Outcome {
    let (block, general) = split_at(block, "####").unwrap_or((block, ""));
    let block = block.trim();
    let explain =
        |specific| plain(if general.trim().is_empty() { specific } else { general }, is_html).text;
    if block.is_empty() || block.starts_with('#') {
        return Err(SkipReason::WrittenAnswer);
    }
    if let Some(is_true) = verdict(block) {
        if stem.media {
            return Err(SkipReason::NeedsMedia);
        }
        let question = true_or_false(&stem.text, ["True", "False"], is_true)?;
        return Ok(question.with_explanation(explain("")));
    }
    let answers = answers(block);
    if answers.iter().all(|answer| answer.starts_with('=')) {
        let pairs = answers.iter().all(|answer| answer.contains("->"));
        return Err(if pairs { SkipReason::Matching } else { SkipReason::WrittenAnswer });
    }
    let (mut credits, mut choices, mut feedback) = (Vec::new(), Vec::new(), Vec::new());
    for answer in answers {
        let (mark, rest) = answer.split_at(1);
        let weighted = rest.trim_start().strip_prefix('%').and_then(|rest| rest.split_once('%'));
        let weighted = weighted.and_then(|(w, rest)| Some((number(&w.replace(',', "."))?, rest)));
        let (credit, rest) = weighted.unwrap_or((if mark == "=" { 100.0 } else { 0.0 }, rest));
        let (choice, comment) = split_feedback(rest);
        credits.push(credit);
        choices.push(plain(choice, is_html));
        feedback.push(comment);
    }
    let answer = by_credit(&credits, 100.0, true)?;
    Ok(stem.ask(&choices, answer)?.with_explanation(explain(feedback[answer])))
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

/// Splits a block into answers, each with its `=` or `~`. An unescaped `=` inside an answer, as in
/// `~x = 1`, starts a new one only where the block's own layout puts answers.
fn answers(block: &str) -> Vec<&str> {
    let marks: Vec<(usize, char)> =
        unescaped(block).filter(|&(_, c)| c == '=' || c == '~').collect();
    let starts_line = |at: usize| block[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let after_space = |at: usize| block[..at].ends_with(char::is_whitespace);
    let before_space = |at: usize| block[at + 1..].starts_with(char::is_whitespace);
    let one_a_line = marks.iter().any(|&(at, _)| starts_line(at));
    let spaced = marks.iter().any(|&(at, _)| after_space(at));
    let tight = !before_space(0);
    let starts: Vec<usize> = marks
        .iter()
        .filter(|&&(at, mark)| match mark {
            _ if at == 0 || starts_line(at) => true,
            '~' => !one_a_line || after_space(at),
            _ if one_a_line || spaced && tight => after_space(at) && !before_space(at),
            _ => !spaced || after_space(at),
        })
        .map(|&(at, _)| at)
        .chain([block.len()])
        .collect();
    starts.windows(2).map(|pair| &block[pair[0]..pair[1]]).collect()
}

/// What a true/false block says.
fn verdict(block: &str) -> Option<bool> {
    let word = block.split('#').next()?.trim();
    let is = |names: [&str; 2]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    is(["T", "TRUE"]).then_some(true).or(is(["F", "FALSE"]).then_some(false))
}

fn is_block(inside: &str) -> bool {
    let inside = inside.trim();
    inside.is_empty() || inside.starts_with(['=', '~', '#']) || verdict(inside).is_some()
}

/// The insides of the braces that hold answers. Other braces, inside those or not, are text.
fn blocks(text: &str) -> Vec<Range<usize>> {
    let (mut blocks, mut open): (Vec<Range<usize>>, _) = (Vec::new(), Vec::new());
    for (at, c) in unescaped(text) {
        match c {
            '{' => open.push(at + 1),
            '}' => {
                let Some(start) = open.pop() else { continue };
                // Only the start is looked at, which keeps nested braces linear.
                let inside = text[start..at].trim_start();
                if is_block(&inside[..inside.floor_char_boundary(32)]) {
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

/// Takes a format marker off the front, and says whether the text is HTML.
fn markup(text: &str, inherited: bool) -> (bool, &str) {
    let text = text.trim_start();
    ["[html]", "[plain]", "[moodle]", "[markdown]"]
        .iter()
        .find_map(|&marker| Some((marker == "[html]", text.strip_prefix(marker)?)))
        .unwrap_or((inherited, text))
}

fn plain(source: &str, inherited: bool) -> Plain {
    let (is_html, source) = markup(source, inherited);
    Plain::new(&unescape(source), is_html)
}

fn unescape(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    let mut chars = source.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|&next| c == '\\' && r"\~=#{}:n".contains(next));
        text.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(c) });
    }
    text
}
