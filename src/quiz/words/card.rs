//! Turns a question into what the big screen shows: prose, code, letters and reading direction.

use std::borrow::Cow;

use games::quiz::ShownCard;
use questions::{TextPart, text_parts};
use slint::{ModelRc, SharedString};

use crate::shell::{self, LONGEST_LINE, count, model};
use crate::ui::{QuestionCard, QuizChoice, TextBlock};

/// A question with more characters than this is set like a paragraph, not like a headline.
const LONG: usize = 220;
/// Text beyond this is not shown: laying out a cell of a megabyte would freeze the window.
pub(crate) const LONGEST_SHOWN: usize = 5_000;
/// Choices this short stand two abreast even on a phone.
const TERSE: usize = 5;

/// `card` with all its choices, or once it is revealed with the right one and the explanation.
pub(crate) fn question_card(card: &ShownCard) -> QuestionCard {
    let shown = (0..).zip(&card.choices).filter(|&(at, _)| card.answer.is_none_or(|key| at == key));
    let text = shortened(&card.text);
    let (mut prose, mut code) = (String::new(), Vec::new());
    for part in text_parts(&text) {
        match part {
            TextPart::Prose(text) => prose.extend([text, " "]),
            TextPart::Code(text) => code.extend(text.lines().map(untabbed)),
        }
    }
    QuestionCard {
        topic: heading(&card.topic),
        value: count(card.value),
        blocks: blocks(&card.text),
        choices: model(shown.map(|(place, text)| choice(label(card, place), text))),
        explanation: blocks(&explanation(card)),
        revealed: card.answer.is_some(),
        rtl: reads_rtl(&prose),
        long: prose.chars().count() > LONG,
        terse: card.choices.iter().all(|choice| choice.chars().count() <= TERSE),
        code_columns: count(code.iter().map(|line| line.chars().count()).max().unwrap_or(0)),
        code_lines: count(code.len()),
    }
}

fn choice(label: char, text: &str) -> QuizChoice {
    QuizChoice { letter: label.into(), text: one_line(text).into(), blocks: blocks(text) }
}

/// What the class calls the choice at a place: a letter, or a number where the choices are letters
/// themselves, as vitamins and blood groups are. Choices that name each other keep their letters.
pub(crate) fn label(card: &ShownCard, place: usize) -> char {
    let is_letter = |choice: &String| {
        let name = choice.trim_end_matches(|sign: char| !sign.is_alphabetic());
        matches!(name.to_uppercase().parse(), Ok('A'..='H' | 'А' | 'В' | 'С' | 'Е' | 'Н'))
    };
    let is_short = |choice: &String| choice.split_whitespace().count() < 3;
    let is_numbered = card.choices.iter().any(is_letter) && card.choices.iter().all(is_short);
    (if is_numbered { '1' } else { 'A' }..).nth(place).unwrap_or_default()
}

/// The author's explanation, after the choices that an answer such as "All of the above" refers to.
fn explanation(card: &ShownCard) -> String {
    let line =
        |&place: &usize| Some(format!("{}: {}", label(card, place), one_line(card.choice(place)?)));
    Vec::from_iter(card.referents.iter().filter_map(line).chain(card.explanation.clone()))
        .join("\n")
}

pub(crate) fn blocks(text: &str) -> ModelRc<TextBlock> {
    model(text_parts(&shortened(text)).into_iter().map(|part| match part {
        TextPart::Prose(text) => {
            TextBlock { text: directed(&untabbed(text)), code: false, rtl: reads_rtl(text) }
        }
        TextPart::Code(text) => TextBlock { text: untabbed(text).into(), code: true, rtl: false },
    }))
}

/// The words of `text` without fences or line breaks, for a label or the middle of a sentence.
pub(crate) fn one_line(text: &str) -> String {
    let text = shortened(text);
    let words = text_parts(&text).into_iter().flat_map(|part| match part {
        TextPart::Prose(text) | TextPart::Code(text) => text.split_whitespace(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A line takes its direction from its first letter, which would turn "Java היא שפה" round. So
/// each line of a text with such letters starts with a mark for the direction of the whole.
pub(crate) fn directed(text: &str) -> SharedString {
    let text = &*shortened(text);
    if !text.contains(is_rtl) {
        return text.into();
    }
    let mark = if reads_rtl(text) { '\u{200f}' } else { '\u{200e}' };
    text.split_inclusive('\n').map(|line| format!("{mark}{line}")).collect::<String>().into()
}

/// Whether most words are Hebrew or Arabic. The first word counts double, and so settles a tie.
pub(crate) fn reads_rtl(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let votes: Vec<i32> = words.map(|word| if word.contains(is_rtl) { 1 } else { -1 }).collect();
    let lead = votes.iter().sum::<i32>() + votes.first().unwrap_or(&0);
    lead > 0 || (lead == 0 && !votes.is_empty())
}

fn is_rtl(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// A board's title or a topic.
pub(crate) fn heading(text: &str) -> SharedString {
    directed(&shell::shortened(text, LONGEST_LINE))
}

fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Slint draws no tabs.
fn untabbed(text: &str) -> String {
    text.replace('\t', "    ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_reads_the_way_most_of_its_words_do() {
        for text in ["מהי בירת צרפת?", "Java היא שפה?", "מהו ArrayList?", "3 ימים"]
        {
            assert!(directed(text).starts_with('\u{200f}'), "{text}");
        }
        for text in ["שלום means what in English?", "Translate שלום"] {
            assert!(directed(text).starts_with('\u{200e}'), "{text}");
        }
        assert_eq!(directed("-5"), "-5");
    }

    #[test]
    fn an_endless_text_is_cut_between_letters() {
        assert_eq!(one_line(&"я".repeat(1 << 20)), "я".repeat(LONGEST_SHOWN) + "…");
    }
}
