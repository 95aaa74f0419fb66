//! The files of `tests/hard`, each with a trap of its own, read as its `expected.json` says.
//! They are model-written and model-labelled.

use std::fs;
use std::path::Path;

use questions::{KeyStyle, Pairs, ReadOptions, read_with};
use serde::Deserialize;

#[derive(Deserialize)]
struct File {
    file: String,
    may_ask: bool,
    questions: Vec<Expected>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Expected {
    text: String,
    answer: String,
    /// `None` where the file has none.
    choices: Option<Vec<String>>,
}

#[test]
fn every_file_reads_right_and_asks_only_if_it_must() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hard");
    let files: Vec<File> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for File { file, may_ask, questions } in files {
        let bytes = fs::read(folder.join(&file)).unwrap();
        let options = ReadOptions::default().with_pairs(Pairs::Open);
        let mut reading = read_with(&bytes, options).unwrap();
        assert!(may_ask || reading.unsure.is_none(), "{file}");
        if reading.key_options.contains(&KeyStyle::FirstChoice) {
            reading = read_with(&bytes, options.with_key(KeyStyle::FirstChoice)).unwrap();
        }
        let entry = |text: &str, answer: &str, choices| Expected {
            text: text.to_owned(),
            answer: answer.to_owned(),
            choices,
        };
        let chosen = reading.questions.iter();
        let chosen = chosen.map(|q| entry(q.text(), q.right_choice(), Some(q.choices().to_vec())));
        let open = reading.open.iter().map(|q| entry(q.text(), q.answer(), None));
        assert_eq!(Vec::from_iter(chosen.chain(open)), questions, "{file}");
    }
}
