//! Tells what a field of home-made JSON or YAML holds, from its name.

use std::collections::HashMap;

use crate::Question;
use crate::read::headings::{Heading, Role};
use crate::read::key;
use crate::read::tree::Node;
use crate::words::{among, fold, narrow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Question,
    /// `title` or `name`: a topic above questions, and a question's text if it has no other.
    Title,
    Passage,
    Code,
    Choices,
    /// `a`, `option1` or `answer_b`.
    Choice(char),
    Wrong,
    /// Says outright that it is the right answer.
    Right,
    /// The key if it is one value, and otherwise the choices.
    Answer,
    /// `key` or `solution`: the key if nothing else is, since these also name ids and explanations.
    Solution,
    Term,
    Definition,
    Topic,
    Value,
    Difficulty,
    Explanation,
    Kind,
    Media,
    Id,
    /// A list that holds no choices.
    Aside,
    Unknown,
}

impl Name {
    pub fn parse(name: &str) -> Self {
        let lists = [
            ("title name label content body description", Self::Title),
            ("passage context", Self::Passage),
            ("code snippet codesnippet", Self::Code),
            ("key solution", Self::Solution),
            ("opts variants answerlist", Self::Choices),
            ("ques qn quest txt", Self::Question),
            ("id", Self::Id),
            ("tags keywords hints labels sources references links", Self::Aside),
        ];
        let word = fold(&narrow(name)).replace(' ', "");
        if let Some((_, name)) = lists.into_iter().find(|(list, _)| among(list, &word)) {
            return name;
        }
        let numbered = ('1'..).zip(["one", "two", "three", "four", "five", "six"]).find(|pair| {
            word.strip_suffix(pair.1).is_some_and(|stem| among("option choice answer", stem))
        });
        if let Some((label, _)) = numbered {
            return Self::Choice(label);
        }
        let name = name.trim_start_matches(['(', '[']);
        let Some(heading) = Heading::parse(name) else { return Self::Unknown };
        match (heading.role, heading.label) {
            (Role::Media, _) => Self::Media,
            (Role::Wrong, _) if heading.exact => Self::Wrong,
            (Role::Key, None) if word.ends_with("id") || heading.exact => Self::Right,
            // "userAnswer" and "questionBank" are neither.
            _ if !heading.exact => Self::Unknown,
            (Role::Choice | Role::Answer, Some(label)) => Self::Choice(label),
            (Role::Choice | Role::Choices, _) => Self::Choices,
            (Role::Answer, _) => Self::Answer,
            (Role::Question, _) => Self::Question,
            (Role::Term, _) => Self::Term,
            (Role::Definition, _) => Self::Definition,
            (Role::Topic, _) => Self::Topic,
            (Role::Value, _) => Self::Value,
            (Role::Difficulty, _) => Self::Difficulty,
            (Role::Explanation, _) => Self::Explanation,
            (Role::Kind, _) => Self::Kind,
            _ if word.starts_with("correct") && word.ends_with("id") => Self::Right,
            _ if word == "answerid" => Self::Answer,
            _ => Self::Unknown,
        }
    }
}

/// The names that have been told so far: a file has few, many times over.
#[derive(Default)]
pub(super) struct Names<'a> {
    told: HashMap<&'a str, Name>,
    /// Whether any was told from its values.
    pub has_learnt: bool,
    /// Whether those values did not prove it.
    pub has_guessed: bool,
}

impl<'a> Names<'a> {
    pub fn of(&mut self, name: &'a str) -> Name {
        *self.told.entry(name).or_insert_with(|| Name::parse(name))
    }

    /// Tells an object's unknown names, in any language, from their values: a question mark, a
    /// list, and a text that repeats one of its items or a key that may count them.
    pub fn learn(&mut self, node: &'a Node) -> Option<()> {
        const MOST_FIELDS: usize = 12;
        let fields = Some(node.fields()).filter(|fields| fields.len() <= MOST_FIELDS)?;
        let fields = Vec::from_iter(fields.iter().map(|(name, node)| (self.of(name), node)));
        let find = |known: &[Name], shows: &dyn Fn(usize, &Node) -> bool| {
            let is_shown = |&at: &usize| fields[at].0 == Name::Unknown && shows(at, fields[at].1);
            let named = fields.iter().position(|(name, _)| known.contains(name));
            named.or_else(|| (0..fields.len()).find(is_shown))
        };
        let asked = find(&[Name::Question], &|_, node| node.text().ends_with(['?', '？', '؟']))?;
        let is_list = |node: &Node| (2..=Question::MAX_CHOICES).contains(&node.items().len());
        let is_named = |(name, node): &(Name, &Node)| match name {
            Name::Answer => is_list(node),
            name => matches!(name, Name::Choice(_) | Name::Wrong),
        };
        if fields.iter().any(is_named) {
            return None;
        }
        let list = find(&[Name::Choices], &|_, node| is_list(node))?;
        let choices = fields[list].1.items();
        let is_offered = |text: &str| {
            !text.is_empty() && !key::is_mark(text) && choices.iter().any(|c| c.text() == text)
        };
        let keys = [Name::Right, Name::Answer, Name::Solution];
        let right = find(&keys, &|_, node| is_offered(node.text()))
            .or_else(|| find(&keys, &|at, node| at > list && key::is_mark(node.text())));
        let is_flag = |node: &Node| matches!(node, Node::Bool(true));
        let is_proven = match right.map(|at| fields[at].1.text()) {
            _ if choices.iter().flat_map(Node::children).any(is_flag) => true,
            Some(text) if is_offered(text) => true,
            Some(text) if key::is_mark(text) => false,
            _ => return None,
        };
        let right = right.filter(|&at| !is_proven || is_offered(fields[at].1.text()));
        let found =
            [(Some(asked), Name::Question), (Some(list), Name::Choices), (right, Name::Right)];
        for (at, name) in found {
            if let Some(at) = at.filter(|&at| fields[at].0 == Name::Unknown) {
                self.told.insert(&node.fields()[at].0, name);
                self.has_learnt = true;
                self.has_guessed |= !is_proven && name != Name::Question;
            }
        }
        Some(())
    }
}
