//! Tells what a field of home-made JSON or YAML holds, from its name.

use std::collections::HashMap;

use crate::read::headings::{Heading, Role};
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
            ("ques qn quest", Self::Question),
            ("id", Self::Id),
        ];
        let word = fold(&narrow(name)).replace(' ', "");
        if let Some((_, name)) = lists.into_iter().find(|(list, _)| among(list, &word)) {
            return name;
        }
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
pub(super) struct Names<'a>(HashMap<&'a str, Name>);

impl<'a> Names<'a> {
    pub fn of(&mut self, name: &'a str) -> Name {
        *self.0.entry(name).or_insert_with(|| Name::parse(name))
    }
}
