//! A text taken apart into its words and its pictures, so that no field shows a picture's reference.

use questions::{PictureId, RichPart, pictures_in, rich_parts};

pub(super) struct Illustrated {
    words: String,
    pictures: Vec<Shown>,
}

/// A picture in a text.
pub(super) struct Shown {
    pub(super) id: PictureId,
    pub(super) description: String,
    /// The line of the words that it stands above. `None` is under them all.
    above: Option<usize>,
}

impl From<&str> for Illustrated {
    fn from(text: &str) -> Self {
        let (mut lines, mut pictures) = (Vec::new(), Vec::new());
        for line in text.split('\n') {
            match rich_parts(line)[..] {
                [RichPart::Picture { id, description }] => {
                    let (description, above) = (description.to_owned(), Some(lines.len()));
                    pictures.push(Shown { id, description, above });
                }
                _ => lines.push(line),
            }
        }
        for picture in &mut pictures {
            picture.above.take_if(|line| *line == lines.len());
        }
        Self { words: lines.join("\n"), pictures }
    }
}

impl Illustrated {
    pub(super) fn words(&self) -> &str {
        &self.words
    }

    pub(super) fn pictures(&self) -> &[Shown] {
        &self.pictures
    }

    pub(super) fn set_words(&mut self, words: &str) {
        words.clone_into(&mut self.words);
    }

    pub(super) fn add(&mut self, id: PictureId) {
        self.pictures.push(Shown { id, description: String::new(), above: None });
    }

    pub(super) fn describe(&mut self, at: usize, description: &str) {
        if let Some(picture) = self.pictures.get_mut(at) {
            description.clone_into(&mut picture.description);
        }
    }

    pub(super) fn remove(&mut self, at: usize) {
        if at < self.pictures.len() {
            self.pictures.remove(at);
        }
    }

    /// The text as it is stored.
    pub(super) fn joined(&self) -> String {
        let text = self.joined_by(|picture| picture.above);
        // In a block of code a reference would be shown as it is written.
        let is_swallowed = pictures_in(&text).count() < self.pictures.len();
        if is_swallowed { self.joined_by(|_| Some(0)) } else { text }
    }

    fn joined_by(&self, above: impl Fn(&Shown) -> Option<usize>) -> String {
        let words = self.words.split('\n').filter(|_| !self.words.is_empty());
        let mut lines: Vec<String> = words.map(String::from).collect();
        let end = lines.len();
        for picture in self.pictures.iter().rev() {
            let at = above(picture).map_or(end, |line| line.min(end));
            lines.insert(at, picture.id.reference(&picture.description));
        }
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_keep_their_places_while_the_words_change() {
        let [map, flag] = ["A map", "A flag"].map(|it| PictureId::of(it.as_bytes()).reference(it));
        let mut text = Illustrated::from(&*format!("Look:\n{map}\nWhere?\n{flag}"));
        assert_eq!(text.words(), "Look:\nWhere?");
        text.set_words("See:\nWhere?\nWhy?\n");
        assert_eq!(text.joined(), format!("See:\n{map}\nWhere?\nWhy?\n\n{flag}"));
        assert_eq!(Illustrated::from(&*text.joined()).words(), "See:\nWhere?\nWhy?\n");
        text.set_words("");
        assert_eq!(text.joined(), format!("{map}\n{flag}"));
        text.set_words("```\nx = 1");
        assert_eq!(text.joined(), format!("{map}\n{flag}\n```\nx = 1"));
    }
}
