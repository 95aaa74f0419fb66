//! Turns a question into what the big screen shows: its parts, its letters and the way it reads.

use games::contest::{ShownCard, Spot};
use parlor_jobs::manner::labels;
use questions::{RichPart, rich_parts};
use slint::Model;

use super::blocks::{blocks, words_of};
use super::text::{has_picture, heading, one_line, reads_rtl, shortened, untabbed};
use crate::shell::{count, model};
use crate::ui::{CardKind, CardTitle, QuestionCard, QuizChoice};

/// A question with more characters than this is set like a paragraph, not like a headline.
const LONG: usize = 220;
/// Choices this short stand two abreast even on a phone.
const TERSE: usize = 5;

/// `card` with all its choices, or once it is revealed with the answer and the explanation.
pub(crate) fn question_card(card: &ShownCard, struck: &[usize]) -> QuestionCard {
    let offered = |(place, text): (usize, &String)| QuizChoice {
        struck: struck.contains(&place),
        ..choice(Some(label(card, place)), text)
    };
    let choices = match &card.answer {
        Some(answer) => model([choice(card.key.map(|place| label(card, place)), answer)]),
        None => model(card.choices.iter().enumerate().map(offered)),
    };
    let text = shortened(&card.text);
    let (mut prose, mut code) = (String::new(), Vec::new());
    for part in rich_parts(&text) {
        match part {
            RichPart::Prose(spans) => prose.extend([words_of(&spans).as_str(), " "]),
            RichPart::Code(text) => code.extend(text.lines().map(untabbed)),
            _ => {}
        }
    }
    QuestionCard {
        title: card_title(card),
        blocks: blocks(&card.text),
        choices,
        explanation: blocks(&explanation(card)),
        revealed: card.answer.is_some(),
        rtl: reads_rtl(&prose),
        long: prose.chars().count() > LONG,
        terse: card.choices.iter().all(|choice| choice.chars().count() <= TERSE),
        pictured: has_picture(&text),
        gallery: card.choices.iter().any(|choice| has_picture(choice)),
        code_columns: count(code.iter().map(|line| line.chars().count()).max().unwrap_or(0)),
        code_lines: count(code.len()),
    }
}

pub(crate) fn card_title(card: &ShownCard) -> CardTitle {
    let kind = match card.spot {
        Spot::Final => CardKind::Final,
        Spot::TieBreak => CardKind::TieBreak,
        _ => CardKind::Tile,
    };
    CardTitle { kind, topic: heading(&card.topic), value: count(card.value) }
}

/// A choice, or without a label the answer to an open question.
pub(crate) fn choice(label: Option<char>, text: &str) -> QuizChoice {
    let letter = label.map(Into::into).unwrap_or_default();
    let blocks = blocks(text);
    let picture = blocks.iter().find(|block| !block.picture.is_empty()).unwrap_or_default();
    QuizChoice { letter, text: one_line(text).into(), blocks, picture, struck: false }
}

/// What the class calls the choice at a place.
pub(crate) fn label(card: &ShownCard, place: usize) -> char {
    labels(&card.choices).nth(place).unwrap_or_default()
}

/// The author's explanation, after the choices that an answer such as "All of the above" refers to.
fn explanation(card: &ShownCard) -> String {
    let line = |&place: &usize| {
        let (label, choice) = (label(card, place), card.choice(place)?);
        Some(match has_picture(choice) {
            true => format!("{label}:\n{choice}"),
            false => format!("{label}: {}", one_line(choice)),
        })
    };
    Vec::from_iter(card.referents.iter().filter_map(line).chain(card.explanation.clone()))
        .join("\n")
}
