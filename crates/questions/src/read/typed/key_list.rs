//! Finds the list of keys at the end of a test, or of each of its parts, and hands the keys out.

use std::collections::HashMap;

use super::item::Item;
use super::line::{Line, inline_choices, numbered};
use crate::read::document::Document;
use crate::read::headings::Role;
use crate::read::key::{self, split_label};
use crate::read::limits::MAX_QUESTIONS;
use crate::read::options::KeyStyle;
use crate::read::report::SkipReason;
use crate::words::{among, fold, letter_place, only_char};

/// Spelt as `fold` leaves them.
const KEY_WORDS: &str = "answers key keys answerkey solutions respuestas clave claves soluciones \
    solucionario losungen losungsschlussel antworten corrige reponses gabarito respostas ответы \
    ключ ключи תשובות מפתח פתרונות";
const OTHER_WORDS: &str = "answer section sheet correct the to and with explanations test quiz \
    teacher s de correctas richtige bonnes corretas правильные верные к тесту теста ответов נכונות";
const LONGEST_HEADING: usize = 100;

pub(super) struct KeyList<'a> {
    /// Its first and last lines, with its heading.
    pub first: usize,
    last: usize,
    entries: Vec<Entry<'a>>,
    heading: Sign,
    /// The highest number that a question above it can have.
    highest: usize,
}

/// How surely a line says that keys follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    None,
    /// "Unit 3: answers", but also "Circle your answers".
    Likely,
    Sure,
}

struct Entry<'a> {
    line: usize,
    number: usize,
    key: &'a str,
    explanation: &'a str,
}

impl Entry<'_> {
    /// Whether it is a letter, true or false, which no question is.
    fn is_plain(&self) -> bool {
        is_letter(self.key.trim_matches(['(', ')', '.', '*']))
            || split_label(self.key).is_some_and(|(label, _)| label.is_alphabetic())
                && !self.key.ends_with(['?', ':'])
    }
}

pub(super) fn covers(lists: &[KeyList], line: usize) -> bool {
    lists.get(lists.partition_point(|list| list.last < line)).is_some_and(|l| l.first <= line)
}

pub(super) fn find<'a>(document: &'a Document) -> Vec<KeyList<'a>> {
    let mut search = Search::default();
    let mut after_blank = false;
    for (number, line) in (1..).zip(document.text().lines().map(str::trim)) {
        if !line.is_empty() {
            search.take(number, line, after_blank || document.is_styled());
        }
        after_blank = line.is_empty();
    }
    search.close(true);
    if search.lists.is_empty() && search.questions > 2 {
        return Vec::from_iter(unnumbered(document.text(), search.questions));
    }
    search.lists
}

/// A list of bare letters that ends the text. Only their count ties them to the questions.
fn unnumbered(text: &str, questions: usize) -> Option<KeyList<'_>> {
    let is_heading = |line: &str| heading(line.split(':').next().unwrap_or(line)).0 == Sign::Sure;
    let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| !is_heading(line.trim()));
    let (first, line) = lines.next()?;
    let after_heading = line.split_once(':').map_or("", |(_, rest)| rest);
    let mut entries = Vec::new();
    for (line, keys) in [(first, after_heading)].into_iter().chain(lines) {
        for (_, key) in tokens(keys) {
            let number = entries.len() + 1;
            if number > questions || !is_letter(key) {
                return None;
            }
            entries.push(Entry { line, number, key, explanation: "" });
        }
    }
    let last = entries.last().filter(|last| last.number == questions)?.line;
    Some(KeyList { first, last, entries, heading: Sign::Sure, highest: questions })
}

#[derive(Default)]
struct Search<'a> {
    lists: Vec<KeyList<'a>>,
    open: Option<KeyList<'a>>,
    sure_headings: usize,
    highest_number: usize,
    /// How many questions with choices there have been.
    questions: usize,
    previous: Option<(usize, &'a str)>,
    /// The previous line's number, if it could be a heading in any language.
    caption: Option<usize>,
}

impl<'a> Search<'a> {
    fn take(&mut self, number: usize, line: &'a str, is_apart: bool) {
        let previous = self.previous.replace((number, line));
        let caption = self.caption.take();
        let parsed = Line::parse(line, KeyStyle::Letter);
        let is_first =
            |line| Line::parse(line, KeyStyle::Letter).choice().is_some_and(|c| c.place == 0);
        let offers = match parsed {
            Line::Choice(choice) if choice.place == 0 => inline_choices(choice).len() > 1,
            Line::Choice(_) => previous.is_some_and(|(_, line)| is_first(line)),
            Line::Box { is_ticked, .. } => is_ticked,
            _ => false,
        };
        if offers {
            self.questions += 1;
            return self.close(false);
        }
        let (sign, rest) = heading(line);
        let is_under_way =
            self.open.as_ref().is_some_and(|l| l.entries.iter().take(1).any(Entry::is_plain));
        self.sure_headings += usize::from(sign == Sign::Sure);
        if sign == Sign::Sure || sign == Sign::Likely && !is_under_way {
            self.close(false);
            self.start(number, sign).entries = letters(number, rest);
            return;
        }
        // A table of two rows has the numbers above the letters.
        let table = previous.map(|(_, above)| columns(number, above, line)).unwrap_or_default();
        let is_table = !table.is_empty();
        let mut entries = if is_table { table } else { letters(number, line) };
        if self.open.is_none() && self.questions > 0 && !entries.is_empty() {
            let first = previous.map(|(above, _)| above).filter(|_| is_table).or(caption);
            self.start(first.unwrap_or(number), Sign::None);
        }
        let single = single(number, line);
        self.highest_number =
            self.highest_number.max(single.as_ref().map_or(0, |entry| entry.number));
        if entries.is_empty() {
            let is_short = line.len() <= 40 && !line.ends_with(['.', '?']);
            let is_text = matches!(parsed, Line::Text) && single.is_none();
            self.caption =
                (is_text && is_short && (is_apart || line.ends_with(':'))).then_some(number);
            entries.extend(single.filter(|_| numbers(line).is_empty()));
        }
        let Some(list) = &mut self.open else { return };
        let is_full = list.entries.len() > MAX_QUESTIONS;
        match (parsed, list.entries.last_mut()) {
            (Line::Field(Role::Key, key), Some(entry)) if entries.is_empty() => entry.key = key,
            (Line::Field(Role::Explanation, why), Some(entry)) => entry.explanation = why,
            (_, Some(entry)) if entry.key.is_empty() && entries.is_empty() => entry.key = line,
            // The questions of the next part count from the start again.
            (_, Some(last))
                if last.is_plain()
                    && entries.first().is_some_and(|next| {
                        next.number < last.number && next.key.ends_with('?')
                    }) =>
            {
                return self.close(false);
            }
            _ if is_full => {}
            _ => list.entries.extend(entries),
        }
        list.last = number;
    }

    fn start(&mut self, first: usize, heading: Sign) -> &mut KeyList<'a> {
        let highest = self.highest_number.max(self.questions);
        self.open.insert(KeyList { first, last: first, entries: Vec::new(), heading, highest })
    }

    /// Keeps the open list if it is one. Unless the text ends here, more questions follow it.
    fn close(&mut self, at_end: bool) {
        let Some(mut list) = self.open.take() else { return };
        if !at_end {
            while list.entries.pop_if(|entry| !entry.is_plain()).is_some() {}
            list.last = list.entries.last().map_or(list.first, |entry| entry.line);
        }
        let plain = list.entries.iter().filter(|entry| entry.is_plain()).count();
        let is_list = match list.heading {
            Sign::None => at_end && plain >= 2,
            _ if plain * 2 >= list.entries.len() => true,
            // Under each question, "Answers:" may head its numbered choices.
            heading => at_end && heading == Sign::Sure && self.sure_headings == 1,
        };
        if is_list && list.entries.first().is_some_and(|entry| entry.number <= list.highest) {
            self.lists.push(list);
        }
    }
}

impl<'a> KeyList<'a> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Gives the keys to the questions above the list, and says whether each found its question.
    pub fn hand_out(&self, items: &mut [Item<'a>]) -> bool {
        let give = |item: &mut Item<'a>, entry: &Entry<'a>| {
            item.listed = Some(Ok(entry.key));
            if item.explanation.is_empty() {
                item.explanation.push_str(entry.explanation);
            }
        };
        // Numbered instructions and notes take no key.
        for needs_choices in [false, true] {
            let is_asked = |item: &&mut Item| {
                !item.choices.is_empty() || !needs_choices && item.number.is_some()
            };
            let asked: Vec<_> = items.iter_mut().filter(is_asked).collect();
            let numbers = (1..).zip(&asked).map(|(place, item)| item.number.unwrap_or(place));
            if numbers.eq(self.entries.iter().map(|entry| entry.number)) {
                asked.into_iter().zip(&self.entries).for_each(|(item, entry)| give(item, entry));
                return true;
            }
        }
        // A number that comes twice, on either side, cannot be paired.
        let mut pairs: HashMap<usize, (usize, Vec<&Entry>)> = HashMap::new();
        self.entries.iter().for_each(|entry| pairs.entry(entry.number).or_default().1.push(entry));
        for number in items.iter().filter_map(|item| item.number) {
            pairs.entry(number).or_default().0 += 1;
        }
        for item in items {
            match item.number.map(|number| &pairs[&number]) {
                Some((_, entries)) if entries.is_empty() => {}
                Some((1, entries)) if entries.len() == 1 => give(item, entries[0]),
                Some(_) => item.listed = Some(Err(SkipReason::AmbiguousKey)),
                None => {}
            }
        }
        pairs.values().all(|&(questions, _)| questions > 0)
    }
}

/// Whether a line heads a list of keys, and the keys that follow on the same line.
fn heading(line: &str) -> (Sign, &str) {
    let (name, rest) = line.split_once(':').unwrap_or((line, ""));
    let (name, rest) = if letters(0, rest).is_empty() { (line, "") } else { (name, rest) };
    if name.len() > LONGEST_HEADING || name.ends_with('?') {
        return (Sign::None, "");
    }
    let folded = fold(name);
    let words = || folded.split(' ');
    let is_named = words().any(|word| among(KEY_WORDS, word))
        || among("answer_section answer_sheet", &folded.replace(' ', "_"))
        || folded == "answer" && letters(0, rest).len() > 1;
    let is_item =
        || numbered(name).is_some() || Line::parse(name, KeyStyle::Letter).choice().is_some();
    let is_field = name.split_once(':').is_some_and(|(_, value)| key::is_mark(value));
    let sign = match words().all(|word| among(KEY_WORDS, word) || among(OTHER_WORDS, word)) {
        _ if !is_named || is_field || is_item() => Sign::None,
        true => Sign::Sure,
        false if words().count() <= 8 => Sign::Likely,
        false => Sign::None,
    };
    (sign, rest)
}

/// `3. Paris`, `3 - Paris` or `Question 3: Answer: B`.
fn single(at: usize, line: &str) -> Option<Entry<'_>> {
    let line = line.trim_start_matches(['-', '•', '|', ' ']);
    let (number, key) = numbered(line).or_else(|| {
        let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
        let key = rest.trim_start().strip_prefix(['-', '–', '—', '=', '|'])?;
        Some((digits.parse().ok()?, key.trim_matches([' ', '|'])))
    })?;
    let key = match Line::parse(key, KeyStyle::Letter) {
        Line::Field(Role::Key, key) => key,
        _ => key,
    };
    // The next column of a table may hold the reason.
    let is_reason = |(_, rest): &(&str, &str)| rest.trim().contains(' ');
    let (key, explanation) = key.split_once(['|', '\t']).filter(is_reason).unwrap_or((key, ""));
    Some(Entry { line: at, number, key: key.trim(), explanation: explanation.trim() })
}

/// The runs of digits and the runs of letters in a line, each with where it starts.
fn tokens(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + line[next..].find(char::is_alphanumeric)?;
        let rest = &line[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let length = rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number);
        next = start + length.unwrap_or(rest.len());
        Some((start, &line[start..next]))
    })
}

fn is_letter(word: &str) -> bool {
    only_char(word).and_then(letter_place).is_some() || key::stated_truth(word).is_some()
}

/// The entries of a line that holds nothing else, as `1. B`, `1-B, 2-C` and `1B 2A,C` do.
fn letters(at: usize, line: &str) -> Vec<Entry<'_>> {
    let (mut entries, mut start) = (Vec::<Entry>::new(), 0);
    for (from, token) in tokens(line).take(4 * MAX_QUESTIONS) {
        match (token.parse(), entries.last_mut()) {
            (Ok(_), Some(last)) if last.key.is_empty() => return digits(at, line),
            (Ok(number), _) => entries.push(Entry { line: at, number, key: "", explanation: "" }),
            (_, Some(last)) if is_letter(token) => {
                start = if last.key.is_empty() { from } else { start };
                last.key = &line[start..from + token.len()];
            }
            _ => return Vec::new(),
        }
    }
    entries.retain(|entry| !entry.key.is_empty());
    entries
}

/// The entries of `1-3, 2-1, 3-4`.
fn digits(at: usize, line: &str) -> Vec<Entry<'_>> {
    let all: Vec<&str> = tokens(line).map(|token| token.1).take(2 * MAX_QUESTIONS).collect();
    let entries = all.chunks(2).map(|pair| match pair {
        [number, key] if key.len() == 1 => {
            Some(Entry { line: at, number: number.parse().ok()?, key, explanation: "" })
        }
        _ => None,
    });
    let entries: Vec<Entry> = entries.collect::<Option<_>>().unwrap_or_default();
    let is_counted =
        entries.windows(2).all(|pair| pair[1].number.checked_sub(1) == Some(pair[0].number));
    if entries.len() > 1 && is_counted { entries } else { Vec::new() }
}

/// The numbers of a row that counts the questions, after any word that names the row.
fn numbers(line: &str) -> Vec<usize> {
    let cells = tokens(line).take(MAX_QUESTIONS).map(|token| token.1.parse::<usize>().ok());
    let numbers: Option<Vec<_>> = cells.skip_while(Option::is_none).collect();
    let is_counted = |numbers: &Vec<usize>| {
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]))
    };
    numbers.filter(is_counted).unwrap_or_default()
}

fn columns<'a>(at: usize, above: &str, line: &'a str) -> Vec<Entry<'a>> {
    let numbers = numbers(above);
    let is_key = |cell: &&str| is_letter(cell) || cell.len() == 1 && key::is_mark(cell);
    let cells = tokens(line).map(|token| token.1).skip_while(|cell| !is_key(cell));
    let keys: Vec<&str> =
        if numbers.is_empty() { Vec::new() } else { cells.take(numbers.len() + 1).collect() };
    if keys.len() != numbers.len() || !keys.iter().all(is_key) {
        return Vec::new();
    }
    numbers
        .into_iter()
        .zip(keys)
        .map(|(number, key)| Entry { line: at, number, key, explanation: "" })
        .collect()
}
