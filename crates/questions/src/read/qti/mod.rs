//! Reads QTI, the learning platforms' common export, as a zip or as one XML file.

mod manifest;
mod one;
mod two;

use std::collections::HashSet;

use super::archive::Archive;
use super::collect::{Collector, Outcome};
use super::error::ReadError;
use super::pictures::Pictures;
use super::report::{Format, Place, Reading, SkipReason};
use super::xml::{self, Visit};
use crate::words::excerpt;
use crate::{OpenQuestion, Question};

pub(super) fn read(text: &str, pictures: Pictures) -> Result<Reading, ReadError> {
    let mut package = Package::new();
    package.add_file(text, "", pictures)?;
    Ok(package.finish())
}

pub(super) fn read_zip(zip: &mut Archive, pictures: Pictures) -> Result<Reading, ReadError> {
    let mut files = Vec::new();
    for name in zip.names() {
        let lower = name.to_lowercase();
        let is_xml = [".xml", ".qti", ".dat"].iter().any(|ending| lower.ends_with(ending));
        if is_xml && !lower.starts_with("__macosx/") {
            match zip.text(&name) {
                Ok(text) => files.push((name, text)),
                Err(ReadError::Unrecognised) => {}
                Err(error) => return Err(error),
            }
        }
    }
    let contents = manifest::Contents::of(&files);
    files.sort_by_cached_key(|(name, _)| contents.place(name));
    let mut package = Package::new();
    package.out.offer_title(&contents.title);
    let mut found = false;
    for (name, text) in &files {
        let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        found |= package.add_file(text, contents.section(name), pictures.in_folder(folder))?;
    }
    if found { Ok(package.finish()) } else { Err(ReadError::Unrecognised) }
}

struct Package {
    out: Collector,
    /// The items of earlier files: a course export holds each quiz twice, and may give the copies
    /// of an item different identifiers.
    seen: HashSet<[String; 2]>,
}

impl Package {
    fn new() -> Self {
        Self { out: Collector::new(Format::Qti), seen: HashSet::new() }
    }

    /// Says whether the file is one that holds questions.
    fn add_file(
        &mut self,
        text: &str,
        section: &str,
        pictures: Pictures,
    ) -> Result<bool, ReadError> {
        let walked = match xml::root(text).as_deref() {
            Some("questestinterop") => self.add_quizzes(text, pictures),
            Some("assessmentitem") => self.add_item(text, "assessmentItem", section, pictures),
            Some("qti-assessment-item") => {
                self.add_item(text, "qti-assessment-item", section, pictures)
            }
            _ => return Ok(false),
        };
        self.out.survive(walked)?;
        Ok(true)
    }

    fn add_quizzes(&mut self, text: &str, pictures: Pictures) -> Result<(), ReadError> {
        let mut quiz = String::new();
        let mut items = Vec::new();
        let walked = xml::walk(text, "item", |visit| match visit {
            Visit::Outer(element) => {
                if matches!(element.name(), "assessment" | "objectbank") {
                    quiz = excerpt(&element.attribute("title").unwrap_or_default(), 200);
                    self.out.offer_title(&quiz);
                }
                Ok(())
            }
            Visit::Item(item) => {
                let stem = one::stem(item, pictures);
                let by_name = [item.attribute("ident").unwrap_or_default(), stem.text.clone()];
                let by_content =
                    [quiz.clone(), format!("{}\n{}", stem.text, one::choice_texts(item, pictures))];
                if !by_name[0].is_empty() && self.seen.contains(&by_name)
                    || self.seen.contains(&by_content)
                {
                    return Ok(());
                }
                items.extend([by_name, by_content]);
                self.add(
                    &stem.text,
                    one::open(item, &stem, pictures),
                    || one::question(item, &stem, pictures),
                    &quiz,
                )
            }
        });
        self.seen.extend(items);
        walked
    }

    fn add_item(
        &mut self,
        text: &str,
        root: &str,
        section: &str,
        pictures: Pictures,
    ) -> Result<(), ReadError> {
        xml::walk(text, root, |visit| {
            let Visit::Item(item) = visit else { return Ok(()) };
            let item = two::Item::new(item, pictures);
            self.add(&item.stem.text, item.open(), || item.question(), section)
        })
    }

    /// Adds an item as `open` if it is one to be answered in writing.
    fn add(
        &mut self,
        text: &str,
        open: Option<Result<OpenQuestion, SkipReason>>,
        question: impl FnOnce() -> Outcome,
        topic: &str,
    ) -> Result<(), ReadError> {
        let at = Place::Question(self.out.count() + 1);
        match open {
            Some(open) => self.out.add(at, text, open.map(|open| open.with_topic(topic))),
            None => self.out.add(at, text, question().map(|question| question.with_topic(topic))),
        }
    }

    fn finish(mut self) -> Reading {
        // The quizzes of a package are its topics; a lone quiz only names the whole.
        let Reading { questions, open, title, .. } = &mut self.out.reading;
        let topics =
            questions.iter().map(Question::topic).chain(open.iter().map(OpenQuestion::topic));
        if topics.collect::<HashSet<_>>().len() <= 1 {
            *open = open.drain(..).map(|question| question.with_topic("")).collect();
            self.out.amend(0, |question| question.with_topic(""));
        } else if !self.seen.is_empty() {
            *title = None;
        }
        self.out.drop_uniform_values();
        self.out.reading
    }
}
