//! Tests that were written in Word or Markdown, and the documents that are only named.

use questions::{ForeignFormat, Format, ReadError, read};

use crate::samples::{docx, listed, run, zip};
use crate::{assert_reads, details, open};

const BOTH: [&str; 2] = ["Pet?|eel|*cat", "Tree?|*oak|ivy"];

fn word(body: &str) -> Vec<u8> {
    zip(&docx(body))
}

fn paragraphs(text: &str) -> String {
    text.split('\n').map(|line| format!("<w:p>{}</w:p>", run("", line))).collect()
}

fn table(rows: &[&[&str]]) -> String {
    let cells = |row: &[&str]| -> String {
        row.iter().map(|cell| format!("<w:tc>{}</w:tc>", paragraphs(cell))).collect()
    };
    let rows: String = rows.iter().map(|row| format!("<w:tr>{}</w:tr>", cells(row))).collect();
    format!("<w:tbl>{rows}</w:tbl>")
}

/// A question in Word's own lists, each choice with its settings.
fn question(text: &str, choices: [(&str, &str); 2]) -> String {
    listed(0, &run("<w:b/>", text)) + &choices.map(|(look, c)| listed(1, &run(look, c))).concat()
}

#[test]
fn word_marks_the_right_choice_by_its_look() {
    for look in [
        "<w:b/>",
        "<w:rStyle w:val=\"Strong\"/>",
        "<w:u w:val=\"single\"/>",
        "<w:highlight w:val=\"yellow\"/>",
        "<w:color w:val=\"FF0000\"/>",
    ] {
        let plain = "<w:b w:val=\"0\"/><w:color w:val=\"333333\"/>";
        let body = paragraphs("Nature\nName: ______\nChoose the best answer:")
            + &question("Pet?", [(plain, "eel"), (look, "cat")])
            + &question("Tree?", [(look, "oak"), ("", "ivy")]);
        let reading = assert_reads(word(&body), &BOTH);
        assert_eq!((reading.format, reading.title.as_deref()), (Format::Docx, Some("Nature")));
    }
}

#[test]
fn a_look_that_is_no_habit_or_that_the_key_denies_is_not_played() {
    let plain = question("Tree?", [("", "oak"), ("", "ivy")]);
    let bold = question("Pet?", [("", "eel"), ("<w:b/>", "cat")]);
    let body = format!("{bold}{plain}{plain}");
    assert_reads(word(&body), &["question 1: NoKey", "question 2: NoKey", "question 3: NoKey"]);
    let body = bold.repeat(3) + &paragraphs("Answers\n1. b\n2. a\n3. b");
    assert_reads(word(&body), &[BOTH[0], BOTH[0], "question 2: AmbiguousKey"]);
}

#[test]
fn word_tables_and_tabs() {
    let tabbed = "<w:p><w:r><w:t>A. oak</w:t><w:tab/><w:t>B. ivy</w:t></w:r></w:p>";
    for body in [
        table(&[
            &["Question", "A", "B", "Answer"],
            &["Pet?", "eel", "cat", "B"],
            &["Tree?", "oak", "ivy", "A"],
        ]),
        paragraphs("1. Pet?")
            + &table(&[&["a.", "eel", "b.", "cat"]])
            + &paragraphs("2. Tree?")
            + tabbed
            + &paragraphs("Answer key")
            + &table(&[&["1", "B"], &["2", "A"]]),
        paragraphs("Pet? {~eel =cat}\n\nTree? {=oak ~ivy}"),
    ] {
        assert_eq!(assert_reads(word(&body), &BOTH).format, Format::Docx);
    }
}

#[test]
fn word_scripts_equations_changes_and_pictures() {
    let low = "<w:vertAlign w:val=\"subscript\"/>";
    let math = |text: &str| format!("<m:r><m:t>{text}</m:t></m:r>");
    let fraction = format!(
        "<m:oMath>{}<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f></m:oMath>",
        math("2"),
        math("1"),
        math("x+1")
    );
    let stem = [
        run("", "C"),
        run(low, "1"),
        run(low, "2"),
        format!("<w:del>{}</w:del>", run("", " not")),
        run("", " or "),
        fraction,
    ];
    let rest = paragraphs("a) x\nb) y\nANS: B PTS: 1");
    let body = listed(0, &stem.concat())
        + &rest
        + "<w:p><w:r><w:drawing/></w:r></w:p>"
        + &listed(0, &run("", "Who?"))
        + &rest;
    assert_reads(word(&body), &["C₁₂ or 2 1/(x+1)|x|*y", "question 2: NeedsMedia"]);
}

#[test]
fn markdown_as_people_and_chats_write_it() {
    for text in [
        "# Nature\n\n#### Q1. Pet?\n\n- [ ] eel\n- [x] cat\n\n[Source](a.html)\n\n#### Q2. Tree?\n\n- [x] `oak`\n- [ ] ivy\n\nBecause:\n\n- it is tall\n- it is wood",
        "---\ntitle: Nature\n---\n1. Pet?\n   - eel\n   - **cat**\n1. Tree?\n   - **oak**\n   - ivy",
        "**1. Pet?**\nA) eel\nB) cat\n**Answer:** B\n---\n**2. Tree?**\nA) oak\nB) ivy\n**Answer: A) oak**",
        "1. Pet?\n    - A. eel\n    - B. cat\n\n    <details markdown=1><summary>Answer</summary>\n      Correct answer: B\n    </details>\n\n\
         2. Tree?\n    - A. oak\n    - B. ivy\n\n    <details><summary>Answer</summary>\n\n    A\n\n    </details>",
        "## Question 1\nPet?\n1. [ ] eel\n1. [x] cat\n\n## Question 2\nTree?\n1. [x] oak\n1. [ ] ivy",
        "## Quiz\n\n1. Pet?\n   a) eel\n   b) cat\n2. Tree?\n   a) oak\n   b) ivy\n\n## Answers\n\n| # | Answer |\n|---|---|\n| 1 | b |\n| 2 | a |",
    ] {
        assert_eq!(assert_reads(text, &BOTH).format, Format::Markdown);
    }
}

#[test]
fn markdown_keeps_code_topics_and_lines() {
    let text = "# Quiz\n\n## Sums\n\n### What is 2*3*4 in __main__?\n\n```py\n# a) x\nf()\n```\n\n- [x] <div>\n- [ ] H<sub>2</sub>\n\n\
        ### Both?\n- [x] a\n- [x] b\n\n## Art\n\n### Who? ![](a.png)\n- [x] a\n- [ ] b\n\n### Pet?\n\n**Answer:** The cat";
    let reading = assert_reads(
        text,
        &[
            "What is 2*3*4 in __main__?\n```\n# a) x\nf()\n```|*<div>|H₂",
            "line 15: SeveralRight",
            "line 21: NeedsMedia",
        ],
    );
    assert_eq!((reading.title.as_deref(), &details(&reading)[0][..]), (Some("Quiz"), "Sums|||"));
    assert_eq!(open(&reading), ["Pet?|The cat"]);
}

#[test]
fn what_is_not_read_is_named() {
    let stream: Vec<u8> = "WordDocument\0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, format, advice) in [
        (b"%PDF-1.7".to_vec(), ForeignFormat::Pdf, "copy its text"),
        ([&b"\xD0\xCF\x11\xE0"[..], &stream].concat(), ForeignFormat::OldWord, ".docx"),
        (b"{\\rtf1".to_vec(), ForeignFormat::OtherDocument, ".docx"),
        (zip(&[("collection.anki21b".into(), "")]), ForeignFormat::AnkiPackage, "Plain Text"),
        (zip(&[("Index/Document.iwa".into(), "")]), ForeignFormat::PagesOrNumbers, "Export To"),
        (zip(&[("ppt/presentation.xml".into(), "")]), ForeignFormat::Slides, "paste"),
    ] {
        let error = read(&file).unwrap_err();
        assert_eq!(error, ReadError::Foreign(format));
        assert!(error.to_string().contains(advice), "{error}");
    }
}
