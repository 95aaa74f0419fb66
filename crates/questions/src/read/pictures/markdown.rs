//! Finds Markdown's `![description](address)` in texts that are not otherwise read as Markdown.

use std::borrow::Cow;

use super::Pictures;
use crate::read::report::SkipReason;

impl Pictures<'_> {
    /// Marks the pictures that a whole file holds as `data:` addresses, so that their bulk does
    /// not hide its format.
    pub fn mark_data(self, text: &str) -> Cow<'_, str> {
        if self.is_blind() || !text.contains("](data:image/") {
            return Cow::Borrowed(text);
        }
        Cow::Owned(replace(text, |address, description| {
            // Escapes and quotes are for the file's own reader to take off.
            let is_bare = !address.contains(['\\', '"']) && !description.contains(['\\', '"']);
            (is_bare && address.starts_with("data:image/")).then(|| self.mark(address, description))
        }))
    }

    /// Marks the pictures of one text, and says why any other is missing.
    pub fn mark_markdown(self, text: &str) -> (String, Option<SkipReason>) {
        let mut missing = None;
        let text = replace(text, |address, description| {
            self.find(address, description).map_err(|reason| missing = Some(reason)).ok()
        });
        (text, missing)
    }
}

/// Puts in the mark that `mark` gives for an address and a description.
fn replace(text: &str, mut mark: impl FnMut(&str, &str) -> Option<char>) -> String {
    let mut pieces = text.split("![");
    let mut marked = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let found = piece.split_once("](").and_then(|(description, rest)| {
            let (target, after) = rest.split_once(')').filter(|_| !description.contains('\n'))?;
            // A title may follow the address.
            let address = target.split_whitespace().next()?.trim_matches(['<', '>']);
            Some((mark(address, description)?, after))
        });
        match found {
            Some((mark, after)) => marked.extend([mark].into_iter().chain(after.chars())),
            None => marked.extend(["![", piece]),
        }
    }
    marked
}
