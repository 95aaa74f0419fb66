//! Takes one object of home-made JSON or YAML apart into its text, choices and key.

use super::names::{Name, Names};
use crate::Question;
use crate::parts::FENCE;
use crate::read::fields;
use crate::read::headings::Heading;
use crate::read::html::{Plain, is_paragraphs};
use crate::read::key::{self, split_label};
use crate::read::options::KeyStyle;
use crate::read::pictures::Pictures;
use crate::read::report::SkipReason;
use crate::read::table::{split_list, unlabelled};
use crate::read::tree::Node;
use crate::words::{among, letter_place, number, only_char};

/// An object's fields, each with what its name says.
pub(super) struct Fields<'a>(Vec<(Name, &'a str, &'a Node)>);

impl<'a> Fields<'a> {
    pub fn new(node: &'a Node, names: &mut Names<'a>) -> Self {
        let fields = node.fields().iter().map(|(name, value)| (names.of(name), &**name, value));
        Self(fields.collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, &'a str, &'a Node)> {
        self.0.iter().copied()
    }

    fn all(&self, wanted: Name) -> impl Iterator<Item = &'a Node> {
        self.iter().filter(move |field| field.0 == wanted).map(|field| field.2)
    }

    /// The first text under a name.
    pub fn text(&self, name: Name) -> &'a str {
        self.all(name).map(words).find(|text| !text.is_empty()).unwrap_or_default()
    }

    fn only_unknown_text(&self) -> &'a str {
        let mut texts = self.all(Name::Unknown).filter(|node| matches!(node, Node::Text(_)));
        texts.next().filter(|_| texts.next().is_none()).map_or("", words)
    }

    /// Whether this is a question, and not something that holds questions.
    pub fn is_item(&self) -> bool {
        let has = |name| self.all(name).next().is_some();
        let has_text = |name| !self.text(name).is_empty();
        let is_choice = |field: (Name, _, _)| matches!(field.0, Name::Choice(_));
        let offers = has(Name::Choices) || has(Name::Wrong) || self.iter().any(is_choice);
        let is_keyed = has(Name::Answer) || has(Name::Right) || has(Name::Solution);
        let wraps = |node: &Node| node.is_map() && node.children().any(Node::is_list);
        let holds_questions = self.all(Name::Question).flat_map(Node::children).any(Node::is_map)
            || !offers && !is_keyed && self.all(Name::Question).any(wraps);
        has_text(Name::Term) && has_text(Name::Definition)
            || !holds_questions && has_text(Name::Question)
            || !holds_questions && has_text(Name::Title) && (offers || has(Name::Answer))
    }
}

/// A value's text, also where it is wrapped as in `{"text": "…"}`.
fn words(node: &Node) -> &str {
    let wrapped = ["text", "name", "title"].map(|name| node.get(name).text());
    [node.text()].into_iter().chain(wrapped).map(str::trim).find(|t| !t.is_empty()).unwrap_or("")
}

#[derive(Clone, Copy, Default)]
pub(super) struct Choice<'a> {
    pub text: &'a str,
    /// What a key can call it: `a` in `{"a": "Paris"}`, or its `id`.
    pub id: &'a str,
    pub is_right: bool,
    /// Whether it is flagged under a name that is not known.
    pub is_flagged: bool,
    /// Whether it has no field for its words. A blank one is only an unused choice.
    pub lacks_text: bool,
    pub feedback: &'a str,
}

pub(super) struct Item<'a> {
    pub fields: Fields<'a>,
    pub topic: &'a str,
    pub choices: Vec<Choice<'a>>,
    pub keys: Vec<&'a str>,
    /// Whether the key's name calls it an index.
    pub is_indexed: bool,
    /// Whether the right choice was named apart from the wrong ones.
    pub is_sorted: bool,
    /// Whether the right choice was told by a flag whose name is not known.
    pub is_guessed: bool,
}

impl<'a> Item<'a> {
    pub fn new(fields: Fields<'a>, topic: &'a str, names: &mut Names<'a>) -> Self {
        let topic = Some(fields.text(Name::Topic)).filter(|own| !own.is_empty()).unwrap_or(topic);
        let list = choice_list(&fields);
        let mut choices = match list {
            Some(list) => listed(list, names),
            None => lettered(&fields),
        };
        if choices.is_empty() {
            choices = joined(fields.text(Name::Choices));
        }
        let (name, key) = key_field(&fields, list, &choices).unwrap_or(("", &Node::Null));
        let mut keys = Vec::new();
        let flags: Option<Vec<bool>> = key.children().map(flag).collect();
        let are_digits = key.children().any(|node| number(node.text()).is_some());
        match flags.filter(|flags| flags.len() == choices.len() && (!are_digits || flags.len() > 2))
        {
            Some(flags) if !flags.is_empty() => {
                choices.iter_mut().zip(flags).for_each(|(choice, flag)| choice.is_right = flag);
            }
            _ if key.is_list() => keys.extend(key.children().map(words)),
            _ => keys.push(words(key)),
        }
        keys.retain(|key| !key.is_empty());
        let is_guessed = keys.is_empty() && choices.iter().all(|choice| !choice.is_right);
        if is_guessed {
            choices.iter_mut().for_each(|choice| choice.is_right = choice.is_flagged);
        }

        let wrong = fields.all(Name::Wrong).flat_map(|node| node.children().chain([node]));
        let wrong: Vec<_> = wrong.map(words).filter(|text| !text.is_empty()).collect();
        let is_sorted = choices.is_empty() && !wrong.is_empty() && !keys.is_empty();
        if is_sorted {
            let right = keys.drain(..).map(|text| (text, true));
            let all = right.chain(wrong.into_iter().map(|text| (text, false)));
            choices.extend(all.map(|(text, is_right)| Choice { text, is_right, ..<_>::default() }));
        }
        let name = name.to_lowercase();
        let is_indexed = name.contains("index") || name.contains("idx");
        Self { fields, topic, choices, keys, is_indexed, is_sorted, is_guessed }
    }

    /// What is asked, with any passage before it and code and pictures after it.
    pub fn text(&self, pictures: Pictures) -> Plain {
        let names = [Name::Question, Name::Term, Name::Title].map(|name| self.fields.text(name));
        let text = names.into_iter().find(|text| !text.is_empty()).unwrap_or_default();
        let plain = Plain::new(text, is_paragraphs(text), pictures);
        let code = match self.fields.text(Name::Code) {
            // A single word is the question's own number.
            code if code.contains([' ', '\n', '(']) => format!("{FENCE}\n{code}\n{FENCE}"),
            _ => String::new(),
        };
        let text = [self.fields.text(Name::Passage), &plain.text, &code].join("\n");
        let mut plain = Plain { text: text.trim().to_owned(), ..plain };
        let nodes = self.fields.all(Name::Media).flat_map(|node| node.children().chain([node]));
        for address in nodes.map(Node::text).filter(|text| text.contains(['.', '/'])) {
            let is_sound = fields::is_sound(address);
            plain.show(if is_sound {
                Err(SkipReason::NeedsMedia)
            } else {
                pictures.find(address, "")
            });
        }
        plain
    }

    pub fn is_card(&self) -> bool {
        self.choices.is_empty() && !self.fields.text(Name::Definition).is_empty()
    }

    /// Whether its key may count choices that stand under names which are not known.
    pub fn counts_unknown(&self) -> bool {
        let is_unknown = |(name, _, node): &(Name, &str, &Node)| {
            *name == Name::Unknown && !words(node).is_empty()
        };
        let unknown = self.fields.iter().filter(is_unknown).count();
        let counts = |key: &str| key.parse().is_ok_and(|place: usize| place <= unknown);
        self.choices.is_empty() && unknown > 2 && matches!(self.keys[..], [key] if counts(key))
    }

    pub fn texts(&self) -> Vec<&'a str> {
        self.choices.iter().map(|choice| choice.text).collect()
    }

    /// The choices without the `A)`, `B)` that they all start with, since they will be shuffled.
    pub fn unlabelled(&self) -> Vec<&'a str> {
        let bare = self.choices.iter().enumerate().map(|(place, choice)| {
            let (label, text) = split_label(choice.text)?;
            (letter_place(label) == Some(place) && !text.is_empty()).then_some(text)
        });
        bare.collect::<Option<_>>().unwrap_or_else(|| self.texts())
    }
}

/// The field that lists the choices.
fn choice_list<'a>(fields: &Fields<'a>) -> Option<&'a Node> {
    let is_several = |node: &&Node| node.children().nth(1).is_some();
    let has_key = fields.iter().any(|(name, _, node)| match name {
        Name::Right | Name::Answer | Name::Choice(_) => !node.text().is_empty(),
        _ => false,
    });
    // `{"q": "…", "o": ["…", "…"], "a": 1}`: the key must then name one of them, or none is right.
    let mut unnamed = fields.iter().filter(|(name, written, node)| {
        matches!(name, Name::Unknown | Name::Choice(_)) && written.len() == 1 && node.is_list()
    });
    let named = fields.all(Name::Choices).chain(fields.all(Name::Answer)).find(is_several);
    named.or_else(|| unnamed.next().map(|field| field.2).filter(|_| has_key))
}

/// Choices that are all in one text, as in `"red | green"`.
fn joined(text: &str) -> Vec<Choice<'_>> {
    let texts = Some(split_list(text)).filter(|texts| texts.len() > 1).unwrap_or_default();
    let texts = unlabelled(&texts, true).unwrap_or(texts);
    texts.into_iter().map(|text| Choice { text, ..Choice::default() }).collect()
}

fn listed<'a>(list: &'a Node, names: &mut Names<'a>) -> Vec<Choice<'a>> {
    let mut choices = Vec::new();
    // One more than can be played is enough to refuse them, and leaves room for blank ones.
    let most = 4 * Question::MAX_CHOICES;
    choices.extend(list.items().iter().take(most).map(|node| choice(node, names)));
    // A lone `{"correct": false}` names a choice only among the likes of `{"left": true}`.
    let lone_flag = |node: &'a Node| match node.fields() {
        [(name, Node::Bool(_))] => Some(&**name),
        _ => None,
    };
    let lone: Vec<_> = list.items().iter().take(most).map(lone_flag).collect();
    let are_names = (0..lone.len()).all(|at| lone[at].is_some() && !lone[..at].contains(&lone[at]));
    for (choice, name) in choices.iter_mut().zip(&lone) {
        choice.lacks_text |= name.is_some() && !are_names;
    }
    choices.extend(list.fields().iter().take(most).map(|(name, node)| pair(name, node, names)));
    let mut starred = choices.iter_mut().filter(|choice| choice.text.starts_with("[x] "));
    if let Some(choice) = starred.next() {
        (choice.text, choice.is_right) = (&choice.text[4..], true);
        starred.for_each(|choice| choice.is_right = true);
    }
    for choice in &mut choices {
        choice.text = choice.text.strip_prefix("[ ] ").unwrap_or(choice.text);
    }
    choices
}

/// `"a": "Paris"`, or `"Paris": true`.
fn pair<'a>(name: &'a str, node: &'a Node, names: &mut Names<'a>) -> Choice<'a> {
    let is_label = matches!(names.of(name), Name::Choice(_));
    match (node, names.of(name)) {
        (Node::Bool(is_right), _) if !is_label => {
            Choice { text: name, is_right: *is_right, ..Choice::default() }
        }
        (_, Name::Right) => Choice { is_right: true, ..choice(node, names) },
        _ => Choice { id: name, ..choice(node, names) },
    }
}

fn choice<'a>(node: &'a Node, names: &mut Names<'a>) -> Choice<'a> {
    const TEXTS: [&str; 6] = ["text", "txt", "content", "title", "label", "value"];
    match (node.items(), node.fields()) {
        ([text, Node::Bool(is_right)], _) => {
            return Choice { text: words(text), is_right: *is_right, ..Choice::default() };
        }
        (_, []) => return Choice { text: node.text().trim(), ..Choice::default() },
        (_, [(name, only)]) if !TEXTS.contains(&&**name) => return pair(name, only, names),
        _ => {}
    }
    let fields = Fields::new(node, names);
    // `"answerLetter": "A"` names the choice that `"answer"` spells out.
    let is_label = |&(_, written, value): &(Name, &str, &Node)| {
        only_char(value.text()).is_some()
            && Heading::parse(written).is_some_and(|h| h.style == Some(KeyStyle::Letter))
    };
    let (labels, rest): (Vec<_>, Vec<_>) = fields.iter().partition(is_label);
    let (label, fields) = (labels.first().map_or("", |label| label.2.text()), Fields(rest));
    let named = [Name::Question, Name::Answer, Name::Choices].map(|name| fields.text(name));
    let others = ["content", "title", "body", "description", "name", "label", "value"];
    let texts = named.into_iter().chain(others.map(|name| node.get(name).text().trim()));
    let mut texts = texts.filter(|text| !text.is_empty());
    let first = texts.next().unwrap_or_else(|| fields.only_unknown_text());
    // In `{"option": "A", "value": "Paris"}` the letter is its name.
    let is_letter = only_char(first).is_some_and(|c| c.is_ascii_alphabetic());
    let text = texts.next().filter(|_| is_letter && first != node.get("text").text());
    let ids = ["id", "key", "letter", "label", "value"].map(|name| node.get(name).text());
    let id = ids.into_iter().find(|&id| !id.is_empty() && id != text.unwrap_or(first));
    let is_right = fields.iter().any(|(name, written, value)| {
        let is_flag =
            matches!(name, Name::Right) || among("isTrue is_true isAnswer valid", written);
        let earns = among("score points fraction weight credit", written)
            && number(value.text()).is_some_and(|credit| credit > 0.0);
        is_flag && flag(value) == Some(true)
            || earns
            || matches!(
                (name, value),
                (Name::Answer, Node::Bool(true)) | (Name::Wrong, Node::Bool(false))
            )
    });
    Choice {
        text: text.unwrap_or(first),
        id: id.or(text.map(|_| first)).unwrap_or(label),
        is_right,
        is_flagged: fields.iter().any(|(name, written, value)| {
            let is_state = among("selected checked disabled fixed visible", written);
            matches!((name, value), (Name::Unknown, Node::Bool(true))) && !is_state
        }),
        lacks_text: first.is_empty() && !node.children().any(is_unfilled),
        feedback: fields.text(Name::Explanation),
    }
}

fn is_unfilled(node: &Node) -> bool {
    matches!(node, Node::Null | Node::Text(_)) && node.text().trim().is_empty()
}

/// Choices that are fields of their own, in the order of their labels.
fn lettered<'a>(fields: &Fields<'a>) -> Vec<Choice<'a>> {
    let mut found: Vec<_> = (fields.iter())
        .filter_map(|(name, id, node)| match name {
            Name::Choice(label) => {
                Some((label, Choice { text: words(node), id, ..<_>::default() }))
            }
            _ => None,
        })
        .take(4 * Question::MAX_CHOICES)
        .collect();
    found.sort_by_key(|&(label, _)| label);
    if found.len() < 2 { Vec::new() } else { found.into_iter().map(|found| found.1).collect() }
}

/// The field that says which choice is right, and its name.
fn key_field<'a>(
    fields: &Fields<'a>,
    list: Option<&Node>,
    choices: &[Choice],
) -> Option<(&'a str, &'a Node)> {
    let rank = |(name, written, node): (Name, &'a str, &'a Node)| {
        let is_list = list.is_some_and(|list| std::ptr::eq(list, node));
        let is_blank = words(node).is_empty() && node.children().next().is_none();
        let by_name = match name {
            _ if is_list || is_blank => return None,
            Name::Right => 0,
            Name::Answer => 1,
            // "a" for answer and "c" for correct.
            Name::Choice('a' | 'c') if list.is_some() || choices.is_empty() => 2,
            Name::Solution => 3,
            _ => return None,
        };
        // An answer that is spelt out needs no guess, and `"correct": false` may be a pupil's score.
        let text = words(node);
        let is_spelt_out = !key::is_mark(text) && choices.iter().any(|c| c.text == text);
        let is_flag = matches!(node, Node::Bool(_));
        Some(((name == Name::Solution, is_flag, !is_spelt_out, by_name), written, node))
    };
    let best = fields.iter().filter_map(rank).min_by_key(|&(rank, ..)| rank);
    best.map(|(_, name, node)| (name, node))
}

fn flag(node: &Node) -> Option<bool> {
    key::flag(node.text())
}
