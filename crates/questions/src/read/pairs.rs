//! Reads open questions that are typed as a line of `Q:` and a line of `A:`.

use std::mem::take;

use super::collect::{Collector, true_or_false};
use super::error::ReadError;
use super::headings::{Heading, Role};
use super::pictures::is_sought;
use super::report::{Format, Place, Reading, SkipReason};
use crate::OpenQuestion;
use crate::words::{only_char, true_false, truth};

/// The initials of "question" and "answer" in several languages.
const INITIALS: [[char; 2]; 6] =
    [['q', 'a'], ['q', 'r'], ['p', 'r'], ['f', 'a'], ['в', 'о'], ['ש', 'ת']];

/// Splits `Q: …`, `q2. …`, `3. Q - …` and `Question 3: …` into the initial and the text.
fn labelled(line: &str) -> Option<(char, &str)> {
    let line = line.trim_start_matches(|c: char| c.is_ascii_digit() || ".()-*# \t".contains(c));
    let (word, after) = line.split_at(line.find(|c: char| !c.is_alphabetic())?);
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '\u{a0}');
    let dashed = || rest.strip_prefix("- ").or_else(|| rest.strip_prefix("– "));
    let text = rest.strip_prefix([':', '.', ')', '：']).or_else(dashed)?;
    let is_numbered = after[..after.len() - rest.len()].contains(|c: char| c.is_ascii_digit());
    let initial = match only_char(word) {
        Some(initial) => initial.to_lowercase().next()?,
        // Without numbers, whole words are the fields of a typed test.
        None => match Heading::parse(is_numbered.then_some(word)?)?.role {
            Role::Question => 'q',
            Role::Answer => 'a',
            _ => return None,
        },
    };
    Some((initial, text.strip_prefix("**").unwrap_or(text).trim()))
}

/// The lines with their numbers. One that holds both `Q:` and `A:` counts as two.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).flat_map(|(number, line)| {
        let gap = line.find(" A: ").or_else(|| line.find("\tA: "));
        let gap = gap.filter(|_| matches!(labelled(line), Some(('q', _))));
        let (first, second) = gap.map(|gap| line.split_at(gap)).unzip();
        [first.or(Some(line)), second].into_iter().flatten().map(move |part| (number, part))
    })
}

/// The initials that take turns in the text. A test with choices has a `B` as well.
fn initials(text: &str) -> Option<[char; 2]> {
    const ENOUGH_LINES: usize = 2000;
    let lines = || lines(text).take(ENOUGH_LINES).filter_map(|(_, line)| labelled(line));
    let found: Vec<char> = lines().map(|(initial, _)| initial).collect();
    let is_inline = |text: &str| [" b) ", " B) ", " B. "].iter().any(|label| text.contains(label));
    let has_choices =
        found.windows(2).any(|two| matches!(two, ['a', 'b'] | ['а', 'б'] | ['א', 'ב']))
            || lines().filter(|&(initial, text)| initial == 'a' && is_inline(text)).count() * 4
                > found.len();
    let take_turns =
        |pair: &[char; 2]| found.windows(2).filter(|two| two == pair).count() * 3 > found.len();
    INITIALS.into_iter().find(take_turns).filter(|_| !has_choices)
}

pub(super) fn recognises(text: &str) -> bool {
    initials(text).is_some()
}

/// Splits `Question: …` and `Answer: …`, which an item may have among others with initials.
fn spelt_out(line: &str, [asks, answers]: [char; 2]) -> Option<(char, &str)> {
    let (word, text) = line.split_once(':').filter(|(word, _)| word.len() < 20)?;
    match Heading::parse(word).filter(|heading| heading.exact && word.chars().count() > 3)?.role {
        Role::Question => Some((asks, text.trim())),
        Role::Answer => Some((answers, text.trim())),
        _ => None,
    }
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let [asks, answers] = initials(text).ok_or(ReadError::Unrecognised)?;
    let mut out = Collector::new(Format::QuestionAnswer);
    let mut pair: Option<Pair> = None;
    let mut stray = Stray::default();
    for (number, line) in lines(text) {
        let label = labelled(line).or_else(|| spelt_out(line, [asks, answers]));
        match (label, &mut pair) {
            (Some((initial, text)), _) if initial == asks => {
                pair.take().map_or(Ok(()), |pair| pair.finish(&mut out))?;
                stray.finish(&mut out)?;
                let question = take(&mut stray.pictures) + text;
                pair = Some(Pair { line: number, question, answer: None, is_closed: false });
            }
            (Some((initial, text)), Some(Pair { answer: answer @ None, .. }))
                if initial == answers =>
            {
                *answer = Some(text.to_owned());
            }
            // The answer to a question that has lost its label.
            (Some((initial, text)), _) if initial == answers => {
                pair.take().map_or(Ok(()), |pair| pair.finish(&mut out))?;
                let (at, text) = take(&mut stray).first.unwrap_or((number, text));
                out.skip(Place::Line(at), text, SkipReason::Malformed)?;
            }
            (_, Some(pair)) if line.trim().is_empty() => pair.is_closed |= pair.is_answered(),
            (_, Some(pair)) if !(pair.is_closed || pair.is_answered() && is_asking(line)) => {
                pair.answer.as_mut().unwrap_or(&mut pair.question).extend(["\n", line.trim_end()]);
            }
            (_, None) if line.trim().is_empty() => stray.finish(&mut out)?,
            (_, None)
                if out.count() == 0
                    && stray.first.is_none()
                    && (number == 1 || !is_asking(line)) =>
            {
                out.offer_title(line.trim_matches(['#', ' ']));
            }
            _ => {
                pair.take().map_or(Ok(()), |pair| pair.finish(&mut out))?;
                stray.push(number, line);
            }
        }
    }
    pair.map_or(Ok(()), |pair| pair.finish(&mut out))?;
    stray.finish(&mut out)?;
    Ok(out.reading)
}

fn is_asking(line: &str) -> bool {
    line.trim_end().ends_with(['?', '？', '؟'])
}

/// A paragraph that belongs to no pair.
#[derive(Default)]
struct Stray<'a> {
    /// Its first line, with its number.
    first: Option<(usize, &'a str)>,
    /// Whether it may be an item, and is not just a heading or a closing remark.
    is_item: bool,
    /// The marks of pictures that stand alone, which the next question is about.
    pictures: String,
}

impl<'a> Stray<'a> {
    fn push(&mut self, number: usize, line: &'a str) {
        if line.trim().chars().all(is_sought) {
            return self.pictures.push_str(line.trim());
        }
        self.is_item |= self.first.is_some() || line.contains(['?', '？', '؟']);
        self.first.get_or_insert((number, line));
    }

    fn finish(&mut self, out: &mut Collector) -> Result<(), ReadError> {
        match (self.first.take(), take(&mut self.is_item)) {
            (Some((number, line)), true) => {
                out.skip(Place::Line(number), line, SkipReason::Malformed)
            }
            _ => Ok(()),
        }
    }
}

struct Pair {
    line: usize,
    question: String,
    answer: Option<String>,
    /// Whether a blank line has ended the answer.
    is_closed: bool,
}

impl Pair {
    fn is_answered(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| !answer.is_empty())
    }

    fn finish(self, out: &mut Collector) -> Result<(), ReadError> {
        let Self { line, question, answer, .. } = self;
        let (at, answer) = (Place::Line(line), answer.unwrap_or_default());
        match truth(&answer) {
            Some(is_true) => {
                let labels = true_false([answer.as_str()].into_iter());
                out.add(at, &question, true_or_false(&question, labels, is_true))
            }
            None => {
                out.add(at, &question, OpenQuestion::new(&question, answer).map_err(Into::into))
            }
        }
    }
}
