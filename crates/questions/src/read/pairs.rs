//! Reads open questions that are typed as a line of `Q:` and a line of `A:`.

use super::collect::{Collector, true_or_false};
use super::error::ReadError;
use super::headings::{Heading, Role};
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

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let [asks, answers] = initials(text).ok_or(ReadError::Unrecognised)?;
    let mut out = Collector::new(Format::QuestionAnswer);
    let mut pair: Option<Pair> = None;
    for (number, line) in lines(text) {
        match (labelled(line), &mut pair) {
            (Some((initial, text)), _) if initial == asks => {
                let next = Pair {
                    line: number,
                    question: text.to_owned(),
                    answer: None,
                    is_closed: false,
                };
                pair.replace(next).map_or(Ok(()), |pair| pair.finish(&mut out))?;
            }
            (Some((initial, text)), Some(Pair { answer: answer @ None, .. }))
                if initial == answers =>
            {
                *answer = Some(text.to_owned());
            }
            // The answer to a question that has lost its label.
            (Some((initial, text)), _) if initial == answers => {
                pair.take().map_or(Ok(()), |pair| pair.finish(&mut out))?;
                out.add(Place::Line(number), text, Err(SkipReason::Malformed))?;
            }
            (_, None) if out.count() == 0 => out.offer_title(line.trim_matches(['#', ' '])),
            (_, Some(pair)) if line.trim().is_empty() => {
                pair.is_closed |= pair.answer.as_ref().is_some_and(|answer| !answer.is_empty());
            }
            (_, Some(pair)) if !pair.is_closed => {
                pair.answer.as_mut().unwrap_or(&mut pair.question).extend(["\n", line.trim_end()]);
            }
            _ => {}
        }
    }
    pair.map_or(Ok(()), |pair| pair.finish(&mut out))?;
    Ok(out.reading)
}

struct Pair {
    line: usize,
    question: String,
    answer: Option<String>,
    /// Whether a blank line has ended the answer.
    is_closed: bool,
}

impl Pair {
    fn finish(self, out: &mut Collector) -> Result<(), ReadError> {
        let Self { line, question, answer, .. } = self;
        let (at, answer) = (Place::Line(line), answer.unwrap_or_default());
        match truth(&answer) {
            Some(is_true) => {
                let labels = true_false([answer.as_str()].into_iter());
                out.add(at, &question, true_or_false(&question, labels, is_true))
            }
            None => out.add_open(
                at,
                &question,
                OpenQuestion::new(&question, answer).map_err(Into::into),
            ),
        }
    }
}
