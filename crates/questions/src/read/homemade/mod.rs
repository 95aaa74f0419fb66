//! Reads questions from JSON or YAML whose shape and names are its author's own.

mod item;
mod keys;
mod names;

use super::cards::{Card, Deck};
use super::collect::{Collector, Outcome, true_or_false, without_blanks};
use super::doubt::Doubt;
use super::error::ReadError;
use super::html::Plain;
use super::limits::MAX_QUESTIONS;
use super::options::{KeyStyle, Pairs, Settings};
use super::report::{Format, Place, Reading, SkipReason};
use super::tree::Node;
use super::{fields, key};
use crate::OpenQuestion;
use crate::words::{among, true_false, truth};
use item::{Fields, Item};
use keys::Keys;
use names::{Name, Names};

/// Whether a field of this name holds a question.
pub(super) fn names_question(name: &str) -> bool {
    matches!(Name::parse(name), Name::Question | Name::Term)
}

/// Whether a list of this name holds choices.
pub(super) fn names_choices(name: &str) -> bool {
    matches!(Name::parse(name), Name::Choices | Name::Answer)
}

pub(super) fn read(
    format: Format,
    documents: &[Node],
    options: Settings,
) -> Result<Reading, ReadError> {
    let mut search = Search::default();
    documents.iter().try_for_each(|document| search.visit(document, ""))?;
    // What a later question showed of the names holds for the earlier ones too.
    if search.names.has_learnt {
        search.items.clear();
        documents.iter().try_for_each(|document| search.visit(document, ""))?;
    }
    let items = search.items;
    if items.iter().all(|item| item.choices.is_empty() && item.keys.is_empty() && !item.is_card()) {
        return Err(ReadError::Unrecognised);
    }
    let mut out = Collector::new(format);
    out.offer_title(search.title);
    let keys = keys(&items, search.names.has_guessed, options, &mut out);
    let cards: Vec<Card> = (items.iter().filter(|item| item.is_card()))
        .map(|item| Card {
            front: item.fields.text(Name::Term),
            back: Ok(item.fields.text(Name::Definition)),
            topic: item.topic,
        })
        .collect();
    let (deck, mut cards) = (Deck::new(&cards), cards.iter());

    let is_letter = |key: &&str| key::is_mark(key) && key.starts_with(char::is_alphabetic);
    let are_letters = items.len() > 1 && items.iter().flat_map(|item| &item.keys).all(is_letter);
    let are_places = items.iter().all(Item::counts_unknown);
    for item in &items {
        let Plain { text, missing } = item.text(options.pictures);
        let topic =
            if item.topic == search.title { item.fields.text(Name::Topic) } else { item.topic };
        let value = fields::value(item.fields.text(Name::Value));
        let difficulty = fields::difficulty(item.fields.text(Name::Difficulty));
        let right = item.choices.iter().find(|choice| choice.is_right);
        let explanation = match item.fields.text(Name::Explanation) {
            "" => right.map_or("", |choice| choice.feedback),
            general => general,
        };
        let card = item.is_card().then(|| cards.next()).flatten();
        let back = card.and_then(|card| card.back.ok()).filter(|_| options.pairs == Pairs::Open);
        if let Some(reason) = missing {
            out.add_next(&text, Err(reason))?;
            continue;
        }
        let outcome = match (card, item.keys.first().copied().or(back)) {
            _ if are_places || item.choices.iter().any(|choice| choice.lacks_text) => {
                Err(SkipReason::Malformed)
            }
            (Some(card), None) => {
                out.reading.pairs = Some(Pairs::Drawn);
                deck.question(card)
            }
            (_, Some(answer))
                if back.is_some() || item.choices.is_empty() && truth(answer).is_none() =>
            {
                let open = open(&text, answer, are_letters).map(|question| {
                    let question = question.with_topic(topic).with_value(value);
                    question.with_difficulty(difficulty).with_explanation(explanation)
                });
                out.add(Place::Question(out.count() + 1), &text, open)?;
                continue;
            }
            _ => question(item, &text, &keys),
        };
        let outcome = outcome.map(|question| {
            let question = question.with_topic(topic).with_value(value);
            question.with_difficulty(difficulty).with_explanation(explanation)
        });
        out.add_next(&text, outcome)?;
    }
    Ok(out.reading)
}

/// How to read the keys, noting in `out` what is left for the user to choose.
fn keys(items: &[Item], is_guess: bool, options: Settings, out: &mut Collector) -> Keys {
    // A field that is not understood could be the key.
    let is_bare = |item: &Item| {
        item.keys.is_empty()
            && !item.is_sorted
            && item.choices.iter().all(|choice| !choice.is_right)
            && item.fields.iter().all(|(name, ..)| name != Name::Unknown)
    };
    let keys = Keys::decide(items);
    if items.iter().all(is_bare) && items.iter().any(|item| item.choices.len() > 1) {
        out.reading.key_options = vec![KeyStyle::FirstChoice];
    } else if let Keys::Styles(styles) = &keys
        && (styles.len() > 1 || is_guess)
    {
        out.reading.key_options.clone_from(styles);
    }
    if (!out.reading.key_options.is_empty() || is_fixed_flag(items)) && options.key.is_none() {
        out.doubt(Doubt::Key);
    }
    options.key.map_or(keys, |picked| Keys::Styles(vec![picked]))
}

/// Whether an unknown flag is always on the first choice or always on the last, as a default is.
fn is_fixed_flag(items: &[Item]) -> bool {
    let flagged = |item: &Item| {
        let place = item.choices.iter().position(|choice| choice.is_flagged && item.is_guessed)?;
        Some((place == 0, place + 1 == item.choices.len()))
    };
    let ends: Vec<_> = items.iter().filter_map(flagged).collect();
    ends.len() > 2 && (ends.iter().all(|end| end.0) || ends.iter().all(|end| end.1))
}

fn question(item: &Item, text: &str, keys: &Keys) -> Outcome {
    match (&item.choices[..], &item.keys[..]) {
        ([], [key]) => {
            true_or_false(text, true_false([*key].into_iter()), truth(key) == Some(true))
        }
        ([], _) => {
            Err(fields::unplayable_kind(item.fields.text(Name::Kind)).unwrap_or(SkipReason::NoKey))
        }
        _ => match fields::unplayable_kind(item.fields.text(Name::Kind)) {
            Some(reason) if reason != SkipReason::WrittenAnswer => Err(reason),
            _ => without_blanks(text, &item.unlabelled(), keys.answer(item)?),
        },
    }
}

/// `are_letters` says that all the answers of the file are.
fn open(text: &str, answer: &str, are_letters: bool) -> Result<OpenQuestion, SkipReason> {
    // A lone letter is the key to choices that were not found.
    if key::is_mark(answer)
        && answer.starts_with(char::is_alphabetic)
        && (text.contains('\n') || are_letters)
    {
        return Err(SkipReason::Malformed);
    }
    Ok(OpenQuestion::new(text, answer)?)
}

/// Finds the questions at any depth, and the topics that they are grouped under.
#[derive(Default)]
struct Search<'a> {
    names: Names<'a>,
    items: Vec<Item<'a>>,
    title: &'a str,
    depth: usize,
}

impl<'a> Search<'a> {
    fn visit(&mut self, node: &'a Node, topic: &'a str) -> Result<(), ReadError> {
        /// Names of lists that say nothing of what their questions are about.
        const PLAIN: &str = "quiz quizzes data items results list cards flashcards clues test \
            categories topics sections rounds themes exam records entries content rows";
        self.names.learn(node);
        let fields = Fields::new(node, &mut self.names);
        if fields.is_item() {
            if self.items.len() == MAX_QUESTIONS {
                return Err(ReadError::TooManyQuestions);
            }
            self.items.push(Item::new(fields, topic, &mut self.names));
            return Ok(());
        }
        let (title, named) = (fields.text(Name::Title), fields.text(Name::Topic));
        if self.depth == 0 && self.title.is_empty() {
            self.title = title;
        }
        let topic = [named, title].into_iter().find(|name| !name.is_empty()).unwrap_or(topic);
        self.depth += usize::from(node.is_list());
        node.items().iter().try_for_each(|item| self.visit(item, topic))?;
        self.depth -= usize::from(node.is_list());
        for (name, written, value) in fields.iter() {
            let is_topic = name == Name::Unknown
                && value.children().all(Node::is_map)
                && !among(PLAIN, &written.to_lowercase())
                && !written.to_lowercase().contains("question")
                && written.contains(char::is_alphabetic);
            self.visit(value, if is_topic { written } else { topic })?;
        }
        Ok(())
    }
}
