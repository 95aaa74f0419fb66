//! Every `@tr` text under ui/ has a Russian and a Hebrew translation that fits it, and no other has.
//! A failure prints the missing entries ready to be pasted into the catalogue.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rspolib::POEntry;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Message {
    context: Option<String>,
    text: String,
    plural: Option<String>,
}

impl Message {
    fn of(entry: &POEntry) -> Self {
        Self {
            context: entry.msgctxt.clone(),
            text: entry.msgid.clone(),
            plural: entry.msgid_plural.clone(),
        }
    }

    fn as_blank_entry(&self, file: &str, forms: usize) -> String {
        let mut entry = POEntry::new(0);
        (entry.msgctxt, entry.msgid) = (self.context.clone(), self.text.clone());
        entry.msgid_plural = self.plural.clone();
        entry.msgstr_plural = vec![String::new(); if self.plural.is_some() { forms } else { 0 }];
        entry.occurrences = vec![(file.into(), String::new())];
        entry.to_string()
    }
}

/// Reads the string literal at the start of `source`, and returns it with what follows it.
fn literal(source: &str) -> (String, &str) {
    let mut rest = source.trim_start().strip_prefix('"').expect("@tr takes a literal").chars();
    let mut text = String::new();
    loop {
        match rest.next().unwrap() {
            '"' => return (text, rest.as_str().trim_start()),
            '\\' => text.push(match rest.next().unwrap() {
                'n' => '\n',
                'u' => {
                    let digits: String = rest.by_ref().skip(1).take_while(|&c| c != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).unwrap()).unwrap()
                }
                other => other,
            }),
            other => text.push(other),
        }
    }
}

fn messages_in(source: &str) -> impl Iterator<Item = Message> {
    source.split("@tr(").skip(1).map(|call| {
        let (first, rest) = literal(call);
        let (context, (text, rest)) = match rest.strip_prefix("=>") {
            Some(rest) => (Some(first), literal(rest)),
            None => (None, (first, rest)),
        };
        Message { context, text, plural: rest.strip_prefix('|').map(|rest| literal(rest).0) }
    })
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Each message of the UI, with a file that uses it.
fn messages() -> BTreeMap<Message, String> {
    let mut all = BTreeMap::new();
    for path in files_under(&Path::new(ROOT).join("ui")) {
        let name = path.strip_prefix(ROOT).unwrap().display().to_string();
        all.extend(
            messages_in(&fs::read_to_string(&path).unwrap()).map(|message| (message, name.clone())),
        );
    }
    all
}

/// The arguments that a text uses, by number. A plural's count may be spelt out instead, so it is left out.
fn placeholders(text: &str) -> BTreeSet<String> {
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let numbered = names.filter(|&name| name != "n").enumerate();
    numbered
        .map(|(place, name)| if name.is_empty() { place.to_string() } else { name.into() })
        .collect()
}

fn check(language: &str, forms: usize) {
    let path = format!("{ROOT}/assets/translations/{language}/LC_MESSAGES/parlor-ui.po");
    let mut missing = messages();
    let mut faults = Vec::new();
    for entry in rspolib::pofile(Path::new(&path)).unwrap().entries {
        let message = Message::of(&entry);
        let (source, translations, wanted) = match &message.plural {
            Some(plural) => (plural, entry.msgstr_plural, forms),
            None => (&message.text, Vec::from_iter(entry.msgstr), 1),
        };
        let fits = |text: &String| !text.is_empty() && placeholders(text) == placeholders(source);
        if missing.remove(&message).is_none() {
            faults.push(format!("unused, or there twice: {message:?}"));
        } else if translations.len() != wanted || !translations.iter().all(fits) {
            faults.push(format!("empty, or with other placeholders: {message:?}"));
        } else if entry.flags.iter().any(|flag| flag == "fuzzy") {
            faults.push(format!("marked as fuzzy: {message:?}"));
        }
    }
    let mut missing: Vec<_> = missing.iter().collect();
    missing.sort_by_key(|(_, file)| *file);
    faults.extend(missing.into_iter().map(|(message, file)| message.as_blank_entry(file, forms)));
    assert!(faults.is_empty(), "{language}:\n{}", faults.join("\n"));
}

#[test]
fn russian_is_complete() {
    check("ru", 3);
}

#[test]
fn hebrew_is_complete() {
    check("he", 2);
}

#[test]
fn every_form_of_tr_is_found() {
    let source = r#"a: @tr("Say \"hi\"", x); b: @tr( "card" => "{n} J" | "{n} Js" % count);"#;
    let expected = [
        Message { context: None, text: "Say \"hi\"".into(), plural: None },
        Message {
            context: Some("card".into()),
            text: "{n} J".into(),
            plural: Some("{n} Js".into()),
        },
    ];
    assert!(messages_in(source).eq(expected));
    assert_eq!(placeholders("{} beats {}"), placeholders("{1} is beaten by {0}, {n}"));
    assert_ne!(placeholders("{} beats {}"), placeholders("{0} wins"));
}
