//! JSON and YAML in the shapes that people give them.

use questions::{Doubt, Format, KeyStyle, ReadError, ReadOptions, read, read_with};

use crate::{assert_reads, details, line, open};

#[test]
fn one_question_in_many_shapes() {
    for text in [
        r#"[{"question": "Pet?", "options": ["eel", "cat"], "answer": "cat"}]"#,
        r#"{"data": {"items": [{"q": "Pet?", "o": ["eel", "cat"], "a": "B", "key": "1"}]}}"#,
        r#"{"title": "Pet?", "choices": ["A) eel", "B) cat"], "correct": 2}"#,
        r#"[{"prompt": "Pet?", "answers": [{"text": "eel"}, {"text": "cat", "isCorrect": true}]}]"#,
        r#"[{"question": "Pet?", "options": {"a": "eel", "b": "cat"}, "correctAnswer": "b"}]"#,
        r#"[{"question": "Pet?", "options": {"eel": false, "cat": true}}]"#,
        r#"[{"question": "Pet?", "option1": "eel", "option2": "cat", "answer": "option2"}]"#,
        r#"[{"question": "Pet?", "options": [{"id": 7, "text": "eel"}, {"id": 1, "text": "cat"}], "correctOptionId": 1}]"#,
        r#"[{"question": "Pet?", "answers": {"answer_a": "eel", "answer_b": "cat", "answer_c": null},
            "correct_answers": {"answer_a_correct": "false", "answer_b_correct": "true", "answer_c_correct": "false"}}]"#,
        "// Week 1\nconst quiz = [{question: 'Pet?', answers: ['eel', 'cat',], correct: 'cat'},];",
        "- question: Pet?\n  options: [eel, cat]\n  answer: cat",
        "---\nвопрос: Pet?\nварианты:\n- eel\n- cat\nответ: Б",
    ] {
        assert_eq!(assert_reads(text, &["Pet?|eel|*cat"]).unsure, None, "{text}");
    }
}

#[test]
fn numbers_are_trusted_only_when_they_show_how_they_count() {
    let file = |keys: [u8; 2]| {
        let item = |key| {
            format!(r#"{{"text": "Pet?", "choices": ["eel", "cat", "ant"], "answer": {key}}}"#)
        };
        format!(r#"{{"title": "Pets", "questions": [{}]}}"#, keys.map(item).join(","))
    };
    assert_reads(file([0, 1]), &["Pet?|*eel|cat|ant", "Pet?|eel|*cat|ant"]);
    assert_reads(file([3, 1]), &["Pet?|eel|cat|*ant", "Pet?|*eel|cat|ant"]);
    let unsure =
        assert_reads(file([1, 2]), &["question 1: AmbiguousKey", "question 2: AmbiguousKey"]);
    assert_eq!(unsure.unsure, Some(Doubt::Key));
    assert_eq!(unsure.key_options, [KeyStyle::Number, KeyStyle::NumberFromZero]);
    let options = ReadOptions::default().with_key(KeyStyle::NumberFromZero);
    let picked = read_with(file([1, 2]).as_bytes(), options).unwrap();
    assert_eq!(line(&picked.questions[0]), "Pet?|eel|*cat|ant");
    let sums = r#"[{"question": "1 + 2?", "options": [3, 4, 5], "answer": 3}]"#;
    assert_eq!(
        assert_reads(sums, &["question 1: AmbiguousKey"]).key_options,
        [KeyStyle::Number, KeyStyle::Text]
    );
}

#[test]
fn topics_values_and_other_kinds() {
    let text = "title: Review\ncategories:\n  - name: Sea\n    clues:\n      - {clue: Red or Dead, answer: 007, value: $200}\n\
        \x20     - question: Country code?\n        choices: &codes [NO, 1.10]\n        answer: NO\n        why: Norway\n\
        \x20     - {question: Both, choices: *codes, answer: [NO, 1.10]}\n      - {question: Who, image: a.png, answer: Ann}\n\
        \x20     - {question: Ice sinks., answer: false}";
    let reading = assert_reads(
        text,
        &[
            "Country code?|*NO|1.10",
            "Ice sinks.|True|*False",
            "question 3: SeveralRight",
            "question 4: NeedsMedia",
        ],
    );
    assert_eq!((reading.format, reading.title.as_deref()), (Format::Yaml, Some("Review")));
    assert_eq!(details(&reading), ["Sea|||Norway", "Sea|||"]);
    assert_eq!(
        (open(&reading), reading.open[0].value()),
        (vec!["Red or Dead|007".into()], Some(200))
    );
}

#[test]
fn broken_syntax_names_its_line() {
    for text in ["[{\"question\":\n\"Pet?\" \"answer\": 1}]", "- question: Pet?\n  answer: a: b"] {
        let Err(ReadError::Damaged(cause)) = read(text.as_bytes()) else { panic!("{text}") };
        assert!(cause.contains("line 2"), "{cause}");
    }
}
