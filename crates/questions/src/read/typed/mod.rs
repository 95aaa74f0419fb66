//! Reads a test as people type it: questions, their choices, and keys under them, on them or in a
//! list at the end. Aiken is its strictest form, and Word and Markdown are turned into it.

mod item;
mod key_list;
mod line;
mod marks;
mod split;

use std::collections::HashSet;

use super::collect::Collector;
use super::document::{Document, HEADING};
use super::doubt::Doubt;
use super::error::ReadError;
use super::headings::Role;
use super::options::KeyStyle;
use super::report::{Format, Reading};
use item::Item;
use key_list::KeyList;
use line::{Line, bulleted, inline_choices};
use marks::Marking;

/// How many lines show what a text is.
const ENOUGH_LINES: usize = 2000;

/// How many questions show, by their choices or their keys, that this is a typed test.
pub(super) fn evidence(document: &Document) -> usize {
    let (lettered, numbered) =
        (Signs::count(document, KeyStyle::Letter), Signs::count(document, KeyStyle::Number));
    // Numbered lines and bullets alone could be any list.
    match lettered.runs + lettered.ticks {
        0 if numbered.keys > 0 => numbered.keys,
        0 if numbered.runs > 0 && numbered.marked > 1 => numbered.runs,
        0 if lettered.marked > 1 && lettered.marked <= lettered.questions => lettered.marked,
        0 if lettered.unticked > 1 => lettered.unticked,
        0 if numbered.runs == 0 => 0,
        0 => key_list::find(document).iter().map(KeyList::len).sum(),
        questions => questions.max(lettered.keys),
    }
}

#[derive(Default)]
struct Signs {
    /// Lists of labelled choices.
    runs: usize,
    ticks: usize,
    /// Questions with an empty box under them.
    unticked: usize,
    keys: usize,
    /// Choices and bullets that stand out.
    marked: usize,
    /// Lists of bullets under a question.
    questions: usize,
}

impl Signs {
    fn count(document: &Document, style: KeyStyle) -> Self {
        let (mut signs, mut previous, mut asks) = (Self::default(), None, false);
        let lines = document.text().lines().filter(|line| !line.trim().is_empty());
        let mut above = "";
        for line in lines.take(ENOUGH_LINES) {
            let is_asked = std::mem::replace(&mut above, line).trim_end().ends_with('?');
            let stands_out = |text| document.look(text) & !HEADING != 0;
            match Line::parse(line, style) {
                Line::Choice(choice) => {
                    let second = choice.place == 1 && previous == Some(0);
                    signs.runs += usize::from(second || inline_choices(choice).len() > 1);
                    signs.marked += usize::from(choice.starred || stands_out(choice.text));
                    previous = Some(choice.place);
                }
                Line::Box { is_ticked, .. } => {
                    signs.ticks += usize::from(is_ticked);
                    signs.unticked += usize::from(is_asked && !is_ticked);
                }
                Line::Field(Role::Key, _) => signs.keys += 1,
                _ => {
                    if let Some((bullet, text)) = bulleted(line) {
                        signs.questions += usize::from(asks);
                        signs.marked += usize::from(
                            bullet == '+' || stands_out(text) || marks::unticked(text).is_some(),
                        );
                    }
                    asks = bulleted(line).is_none();
                }
            }
        }
        signs
    }
}

/// Whether the choices are lettered or numbered. Numbers may also be the questions' own.
fn style(document: &Document, lists: &[KeyList]) -> KeyStyle {
    let lines = || {
        let lines = (1..).zip(document.text().lines());
        lines.filter(|&(number, line)| !line.trim().is_empty() && !key_list::covers(lists, number))
    };
    let is_lettered = |line| match Line::parse(line, KeyStyle::Letter) {
        Line::Choice(choice) => choice.place == 1 || choice.place == 0 && !line.contains("A:"),
        Line::Box { .. } => true,
        _ => false,
    };
    if lines().any(|(_, line)| is_lettered(line)) {
        return KeyStyle::Letter;
    }
    let (mut runs, mut previous) = (0, None);
    for (_, line) in lines().take(ENOUGH_LINES) {
        let choice = Line::parse(line, KeyStyle::Number).choice();
        let is_second = choice.is_some_and(|choice| choice.place == 1 && previous == Some(0));
        runs += usize::from(is_second || choice.is_some_and(|c| inline_choices(c).len() > 1));
        previous = choice.map(|choice| choice.place);
    }
    if runs > 1 || runs == 1 && lists.is_empty() { KeyStyle::Number } else { KeyStyle::Letter }
}

pub(super) fn read(format: Format, document: &Document) -> Result<Reading, ReadError> {
    let lists = key_list::find(document);
    let style = style(document, &lists);
    let mut test = split::items(document, &lists, style)?;
    let mut out = Collector::new(format);
    out.offer_title(&test.title);
    let mut rest = &mut test.items[..];
    for list in &lists {
        let (above, below) = rest.split_at_mut(rest.partition_point(|item| item.line < list.first));
        if !list.hand_out(above) {
            out.doubt(Doubt::KeyList);
        }
        rest = below;
    }

    test.items.iter_mut().for_each(Item::gather_pictures);

    // Lettered choices may have keys that count them.
    let counted = test.items.iter().filter(|item| item.is_keyed_by_number()).count();
    let style =
        if counted > 2 && counted * 4 > test.items.len() * 3 { KeyStyle::Number } else { style };
    let marking = Marking::of(test.items.iter().map(|item| &item.choices[..]));
    // One heading over everything is a title, and one over each question is its name.
    let sections = test.items.iter().map(|item| item.section).collect::<HashSet<_>>().len();
    let are_topics = sections > 1 && sections < test.items.len();
    for item in &test.items {
        let at = document.place(item.line, item.number.unwrap_or(out.count() + 1));
        let topic = if item.topic.is_empty() && are_topics { item.section } else { item.topic };
        let played = item.play(style, marking).map(|played| {
            played.with_topic(topic).with_value(item.value).with_difficulty(item.difficulty)
        });
        out.add(at, &item.stem, played)?;
    }
    Ok(out.reading)
}
