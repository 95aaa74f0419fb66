//! Says how the questions of a file differ from those that were kept of it before.

use std::collections::HashMap;

use questions::{Item, pictures_in};
use serde::{Deserialize, Serialize};

/// How many questions are named for each kind of change.
const EXAMPLES: usize = 3;
const EXAMPLE_LENGTH: usize = 80;

/// What counts of a question. Its topic and value belong to its place on the board.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Entry<'a> {
    text: &'a str,
    answer: &'a str,
    choices: &'a [String],
    explanation: Option<&'a str>,
}

impl<'a> From<&'a Item> for Entry<'a> {
    fn from(question: &'a Item) -> Self {
        let (text, explanation) = (question.text(), question.explanation());
        Self { text, answer: question.right_answer(), choices: question.choices(), explanation }
    }
}

/// The questions that changed in one way.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// How many they are.
    pub count: usize,
    /// The first words of the first few.
    pub examples: Vec<String>,
}

impl Change {
    fn note(&mut self, entry: &Entry) {
        self.count += 1;
        if self.examples.len() < EXAMPLES {
            let words = entry.text.lines().filter(|line| pictures_in(line).next().is_none());
            let words = Vec::from_iter(words).join("\n");
            let mut rest = words.chars();
            let start: String = rest.by_ref().take(EXAMPLE_LENGTH).collect();
            self.examples.push(start + rest.next().map_or("", |_| "…"));
        }
    }
}

/// A question is known by its text, so one that was reworded is removed and added.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    /// Those whose right answer is another.
    pub rekeyed: Change,
    /// Those with other choices or another explanation.
    pub edited: Change,
    /// Those that are new.
    pub added: Change,
    /// Those that are gone.
    pub removed: Change,
    /// How many are as they were.
    pub unchanged: usize,
}

impl Changes {
    pub(crate) fn between<'a>(
        old: impl Iterator<Item = Entry<'a>>,
        new: impl Iterator<Item = Entry<'a>>,
    ) -> Self {
        let old: Vec<Entry> = old.collect();
        let mut changes = Self::default();
        let mut unmatched: HashMap<&Entry, usize> = HashMap::new();
        old.iter().for_each(|entry| *unmatched.entry(entry).or_default() += 1);
        // Several questions may ask the same, so those that are alike in all pair off first.
        let mut take = |entry: &Entry<'a>| {
            let left = unmatched.get_mut(entry).filter(|left| **left > 0);
            left.map(|left| *left -= 1).is_some()
        };
        let (same, new): (Vec<_>, Vec<_>) = new.partition(&mut take);
        let old: Vec<&Entry> = old.iter().filter(|entry| take(entry)).collect();
        changes.unchanged = same.len();

        let mut answers: HashMap<&str, Vec<&str>> = HashMap::new();
        for entry in old.iter().rev() {
            answers.entry(entry.text).or_default().push(entry.answer);
        }
        let mut earlier = |entry: &Entry| answers.get_mut(entry.text).and_then(Vec::pop);
        for entry in &new {
            match earlier(entry) {
                Some(answer) if answer == entry.answer => changes.edited.note(entry),
                Some(_) => changes.rekeyed.note(entry),
                None => changes.added.note(entry),
            }
        }
        let gone = old.into_iter().filter(|entry| earlier(entry).is_some());
        gone.for_each(|entry| changes.removed.note(entry));
        changes
    }

    /// Whether any question is asked in both.
    pub fn overlaps(&self) -> bool {
        self.unchanged + self.rekeyed.count + self.edited.count > 0
    }
}

#[cfg(test)]
mod tests {
    use questions::Question;

    use super::*;

    #[test]
    fn each_question_changes_in_one_way() {
        let ask =
            |(text, choices, answer)| Item::from(Question::new(text, choices, answer).unwrap());
        let (ab, ac, cd) = (["a", "b"], ["a", "c"], ["c", "d"]);
        let old =
            [("Twin", ab, 0), ("Twin", cd, 0), ("Key", ab, 0), ("Edit", ab, 0), ("Gone", ab, 0)];
        let new = [("New", ab, 0), ("Edit", ac, 0), ("Key", ab, 1), ("Twin", cd, 0)];
        let (old, new) = (old.map(ask), new.map(ask));
        let Changes { rekeyed, edited, added, removed, unchanged } =
            Changes::between(old.iter().map(Entry::from), new.iter().map(Entry::from));
        let named = [rekeyed, edited, added, removed].map(|change| change.examples.join(" "));
        assert_eq!(named, ["Key", "Edit", "New", "Twin Gone"]);
        assert_eq!(unchanged, 1);
    }
}
