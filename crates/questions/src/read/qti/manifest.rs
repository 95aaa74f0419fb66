//! Finds the order and the sections of a QTI 2 or 3 package, which has a file for each question.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::two::plain_name;
use crate::read::limits::MAX_QUESTIONS;
use crate::read::xml::{self, Visit};
use crate::words::excerpt;

#[derive(Default)]
pub(super) struct Contents {
    pub title: String,
    /// Each listed file's place and section, by its path in the zip.
    files: HashMap<String, (usize, String)>,
}

impl Contents {
    /// A test's own order comes before the manifest's. A broken list only loses the order.
    pub fn of(files: &[(String, String)]) -> Self {
        let mut contents = Self::default();
        for list in ["assessmenttest", "manifest"] {
            let is_list = |text| xml::root(text).is_some_and(|root| plain_name(&root) == list);
            for (name, text) in files.iter().filter(|(_, text)| is_list(text)) {
                contents.add_list(name, text);
            }
        }
        contents
    }

    fn add_list(&mut self, path: &str, text: &str) {
        let mut section = String::new();
        let _ = xml::walk(text, "", |visit| {
            let Visit::Outer(element) = visit else { return Ok(()) };
            let attribute = |name| element.attribute(name).unwrap_or_default();
            let is_item = match plain_name(element.name()).as_str() {
                "assessmenttest" if self.title.is_empty() => {
                    self.title = attribute("title");
                    false
                }
                "assessmentsection" => {
                    section = excerpt(&attribute("title"), 200);
                    false
                }
                "assessmentitemref" => true,
                "resource" => attribute("type").starts_with("imsqti_item"),
                _ => false,
            };
            if is_item && self.files.len() <= MAX_QUESTIONS {
                let listed = (self.files.len(), section.clone());
                self.files.entry(beside(path, &attribute("href"))).or_insert(listed);
            }
            Ok(())
        });
    }

    /// Files that are not listed come last.
    pub fn place(&self, path: &str) -> usize {
        self.files.get(path).map_or(usize::MAX, |listed| listed.0)
    }

    pub fn section(&self, path: &str) -> &str {
        self.files.get(path).map_or("", |listed| &listed.1)
    }
}

/// The path that `link` names from the file at `path`.
fn beside(path: &str, link: &str) -> String {
    const LONGEST_PATH: usize = 512;
    let link = percent_decode_str(link).decode_utf8_lossy();
    let mut steps: Vec<&str> = path[..path.floor_char_boundary(LONGEST_PATH)].split('/').collect();
    steps.pop();
    for step in link.split('/') {
        match step {
            "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
