//! Each limit refuses what is past it, and lets through what is not.

use questions::{MAX_FILE_BYTES, ReadError, read};

use crate::samples::{ods, xlsx, zip};

fn count(file: impl AsRef<[u8]>) -> Result<usize, ReadError> {
    read(file.as_ref()).map(|reading| reading.questions.len())
}

#[test]
fn file_size() {
    assert_eq!(count(vec![b' '; MAX_FILE_BYTES + 1]), Err(ReadError::TooLarge));
    assert_eq!(count(" \n"), Err(ReadError::Empty));
    assert_eq!(count(b"\xD0\xCF\x11\xE0"), Err(ReadError::OldOrLocked));
}

#[test]
fn number_of_questions() {
    assert_eq!(count("a{T}\n\n".repeat(50_000)), Ok(50_000));
    assert_eq!(count("a{T}\n\n".repeat(50_001)), Err(ReadError::TooManyQuestions));
}

#[test]
fn depth_of_xml() {
    let nested = |depth: usize| {
        format!("<quiz>{}{}</quiz>", "<a>".repeat(depth - 1), "</a>".repeat(depth - 1))
    };
    assert_eq!(count(nested(100)), Ok(0));
    assert_eq!(count(nested(101)), Err(ReadError::TooDeep));
    assert_eq!(count(zip(&xlsx(&[("Deep", &nested(101))]))), Err(ReadError::TooDeep));
}

#[test]
fn a_zip_that_declares_too_much() {
    const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
    const SIZE_FIELD: usize = 24;
    let mut file = zip(&[("quiz.xml".into(), "<questestinterop/>")]);
    assert_eq!(count(&file), Ok(0));
    let size = file.windows(4).position(|bytes| bytes == DIRECTORY_ENTRY).unwrap() + SIZE_FIELD;
    file[size..size + 4].copy_from_slice(&(101_u32 << 20).to_le_bytes());
    assert_eq!(count(file), Err(ReadError::TooLargeUnpacked));
}

#[test]
fn repeats_count_as_unpacking() {
    let repeated = |text: &str, columns: usize| {
        count(zip(&ods(&format!(
            "<table-row number-rows-repeated=\"4000000000\"><table-cell number-columns-repeated=\"{columns}\">\
             <p>{text}</p></table-cell></table-row>"
        ))))
    };
    assert_eq!(repeated(&"x".repeat(10_000), 999_999), Err(ReadError::TooLargeUnpacked));
    assert_eq!(repeated("x", 1), Err(ReadError::TooManyQuestions));
}

#[test]
fn entities_that_a_file_defines_stay_unexpanded() {
    let file = "<?xml version=\"1.0\"?><!DOCTYPE quiz [<!ENTITY a \"ha\"><!ENTITY b \"&a;&a;&a;\">]><quiz>\
        <question type=\"truefalse\"><questiontext><text>&b;</text></questiontext>\
        <answer fraction=\"100\"><text>true</text></answer><answer><text>false</text></answer></question></quiz>";
    crate::assert_reads(file, &["&b;|*True|False"]);
}

#[test]
fn depth_of_json_yaml_and_markdown() {
    assert_eq!(count("[".repeat(100_000)), Err(ReadError::TooDeep));
    assert_eq!(count("{a:".repeat(100_000)), Err(ReadError::TooDeep));
    assert_eq!(
        count(format!("- question: a\n  b:\n  {}x", "- ".repeat(200))),
        Err(ReadError::TooDeep)
    );
    let test = "## Pet?\n- [x] cat\n- [ ] eel\n".to_owned() + &"\n".repeat(70_000);
    assert_eq!(count(test + &">".repeat(200)), Err(ReadError::TooDeep));
}

#[test]
fn aliases_count_as_unpacking() {
    let level = |n: usize| format!("- &a{} [{}]\n", n + 1, format!("*a{n},").repeat(9));
    let file = format!(
        "- question: &a0 {}\n{}",
        "x".repeat(10_000),
        (0..12).map(level).collect::<String>()
    );
    assert_eq!(count(file), Err(ReadError::TooLargeUnpacked));
}

#[test]
fn number_of_questions_in_the_newer_formats() {
    for file in ["Q: a\nA: b\n".repeat(50_001), format!("[{}]", "{q:'a',a:'b'},".repeat(50_001))] {
        assert_eq!(count(file), Err(ReadError::TooManyQuestions));
    }
}
