//! Finding and changing single questions of a stored bank.

use questions::{Item, MixedBank, RichPart, Span, rich_parts};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::bank::NewBank;
use crate::document::{self, Unusable};
use crate::{Job, Pages};

/// A question and its place in the bank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    /// Counted from 0.
    pub at: usize,
    /// The question.
    pub item: Item,
}

/// The questions that a search finds.
#[derive(Serialize, Deserialize)]
pub struct Found {
    /// How many questions the whole bank has.
    pub total: usize,
    /// In the bank's order.
    pub questions: Pages<Placed>,
}

impl Found {
    fn among(items: &[Item], query: &str) -> Self {
        let query = query.to_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        let is_wanted = |item: &Item| {
            words.is_empty() || {
                let text = searchable(item);
                words.iter().all(|word| text.contains(word))
            }
        };
        let wanted = items.iter().enumerate().filter(|(_, item)| is_wanted(item));
        let found: Vec<_> = wanted.map(|(at, item)| Placed { at, item: item.clone() }).collect();
        Self { total: items.len(), questions: Pages::new(&found) }
    }
}

/// What a reader sees of a question, in lower case. A picture's id would match stray digits.
fn searchable(item: &Item) -> String {
    let mut seen = Vec::from_iter(item.topic());
    for part in item.texts().flat_map(rich_parts) {
        match part {
            RichPart::Prose(spans) => seen.extend(spans.iter().filter_map(|span| match *span {
                Span::Words(text) | Span::Formula { source: text, .. } => Some(text),
                _ => None,
            })),
            RichPart::Code(text) | RichPart::Picture { description: text, .. } => seen.push(text),
            _ => {}
        }
    }
    seen.join(" ").to_lowercase()
}

/// Finds the questions that hold every word of a query, in any text or in their topic.
#[derive(Serialize, Deserialize)]
pub struct Search {
    /// The content of the bank's file.
    pub stored: ByteBuf,
    /// Without a word, it finds all.
    pub query: String,
}

impl Job for Search {
    const NAME: &str = "quiz/search-bank";
    type Output = Result<Found, Unusable>;

    fn run(self) -> Self::Output {
        let bank: MixedBank = document::decode(&self.stored)?;
        Ok(Found::among(bank.questions(), &self.query))
    }
}

/// A change to a bank. Another window may have moved its questions, so a place is only where one is
/// looked for first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// A place past the end is the end.
    Insert(Placed),
    /// The old question, and the new one.
    Replace(Placed, Item),
    /// A bank's last question stays.
    Remove(Placed),
}

impl Change {
    /// The change that takes this one back.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Insert(new) => Self::Remove(new),
            Self::Replace(Placed { at, item }, new) => {
                Self::Replace(Placed { at, item: new }, item)
            }
            Self::Remove(old) => Self::Insert(old),
        }
    }

    /// Keeps places in the bank on the questions that they stood for before this change.
    pub fn renumber(&self, places: &mut Vec<usize>) {
        match *self {
            Self::Insert(Placed { at, .. }) => {
                let later = places.iter_mut().filter(|place| **place >= at);
                later.for_each(|place| *place = place.saturating_add(1));
            }
            Self::Replace(..) => {}
            Self::Remove(Placed { at, .. }) => {
                places.retain(|&place| place != at);
                places.iter_mut().filter(|place| **place > at).for_each(|place| *place -= 1);
            }
        }
    }

    /// Makes the change, if it can be made, and returns it with its true place.
    fn make(self, items: &mut Vec<Item>) -> Option<Self> {
        let find = |Placed { at, item }: Placed| {
            let is_there = items.get(at) == Some(&item);
            let at = if is_there { at } else { items.iter().position(|other| *other == item)? };
            Some(Placed { at, item })
        };
        match self {
            Self::Insert(Placed { at, item }) => {
                let at = at.min(items.len());
                items.insert(at, item.clone());
                Some(Self::Insert(Placed { at, item }))
            }
            Self::Replace(old, new) => {
                let old = find(old)?;
                items[old.at] = new.clone();
                Some(Self::Replace(old, new))
            }
            Self::Remove(old) => {
                let old = find(old).filter(|_| items.len() > 1)?;
                items.remove(old.at);
                Some(Self::Remove(old))
            }
        }
    }
}

/// Makes a change to a bank, and searches what comes of it.
#[derive(Serialize, Deserialize)]
pub struct Revise {
    /// The content of its file.
    pub stored: ByteBuf,
    /// What is to change.
    pub change: Change,
    /// As in [`Search`].
    pub query: String,
    /// Decides the sample.
    pub seed: u64,
}

/// What came of [`Revise`].
#[derive(Serialize, Deserialize)]
pub struct Revised {
    /// The change as it was made, and the bank with it. `None` if its question is no longer there.
    pub made: Option<(Change, NewBank)>,
    /// What the query finds now.
    pub found: Found,
}

impl Job for Revise {
    const NAME: &str = "quiz/revise-bank";
    type Output = Result<Revised, Unusable>;

    fn run(self) -> Self::Output {
        let old: MixedBank = document::decode(&self.stored)?;
        let mut items = old.questions().to_vec();
        let change = self.change.make(&mut items);
        let found = Found::among(&items, &self.query);
        let made = change.zip(MixedBank::new(old.title(), items).ok());
        let made = made.map(|(change, bank)| (change, NewBank::of(&bank, self.seed)));
        Ok(Revised { made, found })
    }
}

#[cfg(test)]
mod tests {
    use questions::{OpenQuestion, PictureId};

    use super::*;

    fn item(text: &str) -> Item {
        OpenQuestion::new(text, "yes").unwrap().into()
    }

    fn placed(at: usize, text: &str) -> Placed {
        Placed { at, item: item(text) }
    }

    #[test]
    fn a_search_wants_every_word_and_sees_a_picture_as_its_description() {
        let picture = PictureId::of(b"owl").reference("A barn owl");
        let items = [item("Совы спят?").with_topic("Birds"), item(&picture), item("Do owls hoot?")];
        let places = |query| {
            let found = Found::among(&items, query).questions.page(0);
            found.iter().map(|found| found.at).collect::<Vec<_>>()
        };
        assert_eq!(places(" "), [0, 1, 2]);
        assert_eq!(places("birds СОВЫ"), [0]);
        assert_eq!(places("owl yes"), [1, 2]);
        assert_eq!(places("picture"), [0; 0]);
    }

    #[test]
    fn a_change_follows_a_question_that_has_moved_and_spares_one_that_was_changed() {
        let mut items = ["a", "b", "c"].map(item).to_vec();
        let made = Change::Replace(placed(0, "c"), item("d")).make(&mut items);
        assert_eq!(made, Some(Change::Replace(placed(2, "c"), item("d"))));
        assert_eq!(Change::Remove(placed(2, "c")).make(&mut items), None);
        made.unwrap().reversed().make(&mut items);
        assert_eq!(items, ["a", "b", "c"].map(item));
        assert_eq!(Change::Remove(placed(0, "a")).make(&mut vec![item("a")]), None);
    }

    #[test]
    fn used_places_stay_on_their_questions() {
        let (removal, mut used) = (Change::Remove(placed(2, "c")), vec![3, 2, 0, 3]);
        removal.renumber(&mut used);
        assert_eq!(used, [2, 0, 2]);
        removal.reversed().renumber(&mut used);
        assert_eq!(used, [3, 0, 3]);
    }
}
