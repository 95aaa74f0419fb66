//! The same three questions as different people type them, or lay them out in a sheet.

use questions::read;

use crate::{assert_reads, open};

const THREE: [&str; 3] = ["Pet?|eel|*cat|ant", "Tree?|*oak|ivy|rye", "Sea?|Tan|Buff|*Red"];

/// Those three questions, each as `pattern` has it. `{m1}` to `{m3}` become the first of
/// `marks` at the right choice, and the second at a wrong one.
fn three(pattern: &str, marks: [&str; 2]) -> String {
    let write = |(number, question): (usize, &str)| {
        let (text, choices) = question.split_once('|').unwrap();
        let mut typed = pattern.replace("{n}", &number.to_string()).replace("{q}", text);
        for (place, choice) in (1..).zip(choices.split('|')) {
            let right = choice.strip_prefix('*');
            typed = (typed.replace(&format!("{{{place}}}"), right.unwrap_or(choice)))
                .replace(&format!("{{m{place}}}"), marks[usize::from(right.is_none())]);
            if let Some(right) = right {
                typed = (typed.replace("{letter}", ["A", "B", "C"][place - 1]))
                    .replace("{number}", &place.to_string())
                    .replace("{text}", right);
            }
        }
        typed
    };
    (1..).zip(THREE).map(write).collect()
}

#[test]
fn choices_and_keys_typed_in_other_ways() {
    for (pattern, marks) in [
        ("{n}、{q}\nA、{1}\nB、{2}\nC、{3}\n答案：{letter}\n", ["", ""]),
        ("Q.{n} {q}\n(a) {1}\n(b) {2}\n(c) {3}\nAns. ({letter})\n\n", ["", ""]),
        ("Вопрос: {q}\nA) {1}\nB) {2}\nC) {3}\nОтвет: {number}\n\n", ["", ""]),
        ("{q}\n{1}\n{2}\n{3}\nAnswer: {text}\n\n", ["", ""]),
        ("{q}\n{1}\n{2}\n{3}\nAnswer: {letter}\n\n", ["", ""]),
        ("{q}\n{m1}{1}\n{m2}{2}\n{m3}{3}\n\n", ["*", ""]),
        ("{q}\n{m1}{1}\n{m2}{2}\n{m3}{3}\n\n", ["+", "-"]),
        ("- {q}\n  - {m1} {1}\n  - {m2} {2}\n  - {m3} {3}\n", ["[x]", "[ ]"]),
        ("- question: {q}\n\toptions: [{1}, {2}, {3}]\n\tanswer:\u{a0}{text}\n", ["", ""]),
        ("\t// question: {n}\n\t::{n}::{q}{\n\t{m1}{1}\n\t{m2}{2}\n\t{m3}{3}\n\t}\n\n", ["=", "~"]),
        ("{kysymys: '{q}', vaihtoehdot: ['{1}', '{2}', '{3}'], oikea: '{text}'},\n", ["", ""]),
        (
            "{q: '<p>{q}</p>', options: [{text: '{1}', score: {m1}}, {text: '{2}', score: {m2}}, \
             {text: '{3}', score: {m3}}]},\n",
            ["2", "0"],
        ),
    ] {
        assert_eq!(assert_reads(three(pattern, marks), &THREE).unsure, None, "{pattern}");
    }
}

#[test]
fn a_number_that_a_choice_holds_does_not_count_the_choices() {
    let test = "Legs of a hen?\nA) 2 legs\nB) 4 legs\nAnswer: 2\n\n".repeat(3);
    assert_eq!(read(test.as_bytes()).unwrap().questions, []);
}

#[test]
fn a_minus_is_kept_unless_every_wrong_choice_has_one() {
    assert_reads("1 - 2?\n1\n*-1\n-3\n\n0 - 2?\n*-2\n2\n", &["1 - 2?|1|*-1|-3", "0 - 2?|*-2|2"]);
}

#[test]
fn bare_letters_at_the_end_are_keys_only_if_each_question_has_one() {
    let test = three("{n}. {q}\nA. {1}\nB. {2}\nC. {3}\n\n", ["", ""]);
    for keys in ["Answers: B, A, C", "Answer key\nB\nA\nC\n"] {
        assert_reads(format!("{test}{keys}"), &THREE);
    }
    for keys in ["Answers: B, C", "Answers: B, A, A, C"] {
        assert_eq!(read(format!("{test}{keys}").as_bytes()).unwrap().questions, []);
    }
}

#[test]
fn a_paragraph_after_each_key_explains_it() {
    let test =
        three("{q}\nA. {1}\nB. {2}\nC. {3}\nANSWER: {letter}\n\nSee page {n}.\n\n", ["", ""]);
    let explained = ["|||See page 1.", "|||See page 2.", "|||See page 3."];
    assert_eq!(crate::details(&assert_reads(test, &THREE)), explained);
}

#[test]
fn questions_and_answers_under_other_labels_can_be_given_choices() {
    for pattern in [
        "Q - {q}\nA - {text}\n",
        "Q: {q} A: {text}\n",
        "Q) {q}\nAns) {text}\n\n",
        "Question {n}: {q}\nAnswer {n}: {text}\n",
    ] {
        let reading = assert_reads(three(pattern, ["", ""]), &[]);
        assert_eq!(open(&reading), ["Pet?|cat", "Tree?|oak", "Sea?|Red"], "{pattern}");
        let drawn = reading.with_drawn_choices().unwrap();
        let right = drawn.questions.iter().map(|q| (q.right_choice(), q.choices().len()));
        assert!(right.eq([("cat", 3), ("oak", 3), ("Red", 3)]) && drawn.open.is_empty());
    }
    let alone = read(b"Pet? {=cat}").unwrap().with_drawn_choices().unwrap();
    assert_eq!(open(&alone), ["Pet?|cat"]);
}

#[test]
fn sheets_whose_headings_mislead() {
    for (header, pattern) in [
        (
            "Question,Answer 1,Response 1,Answer 2,Response 2,Answer 3,Response 3,Correct\n",
            "{q},{1},Hm,{2},Well,{3},So,{number}\n",
        ),
        ("question,option_1,option_2,option_2,correct\n", "{q},{1},{2},{3},{text}\n"),
        ("topic_key,question,a,b,c,correct_option_id\n", "life,{q},{1},{2},{3},{number}\n"),
        ("Question,Wording,A,B,C,Key\n", "BIO-{n}a,{q},{1},{2},{3},{letter}\n"),
        ("Question,Image,A,B,C,Key\n", "{q},none.png,{1},{2},{3},{letter}\n"),
        ("Question,A,B,C,Key\n", "<p><b>{q}</b></p>,{1},{2},{3},{letter}\n"),
        ("Question,Answers\n", "{q},{1}{m1} / {2}{m2} / {3}{m3}\n"),
        ("設問,ア,イ,ウ,番号\n", "{q},{1},{2},{3},{number}\n"),
        ("", "{q},{1}|{2}|{3},{text}\n"),
        ("", "{letter},{1},{2},{3},{q}\n"),
    ] {
        let sheet = header.to_owned() + &three(pattern, [" (correct)", ""]);
        assert_eq!(assert_reads(&sheet, &THREE).unsure, None, "{sheet}");
    }
}

#[test]
fn many_rows_prove_what_a_few_cannot() {
    let rows = |key: fn(usize) -> usize| {
        String::from_iter((0..30).map(|n| format!("Ship {n}?,a{n},b{n},c{n},{}\n", key(n))))
    };
    let from_zero =
        format!("Question,A,B,C,Answer\n{}", rows(|n| if n < 2 { 0 } else { 1 + n % 2 }));
    for (sheet, last) in [(from_zero, "c29"), (rows(|_| 1), "a29")] {
        let reading = read(sheet.as_bytes()).unwrap();
        assert_eq!((reading.unsure, reading.questions[29].right_choice()), (None, last));
    }
}

#[test]
fn definitions_of_several_lines_between_blank_ones() {
    let reading = read(b"mesa - a hill\nwith a flat top\n\ndune - a hill\nof sand\n").unwrap();
    let answers = Vec::from_iter(reading.questions.iter().map(|q| q.right_choice()));
    assert_eq!(answers, ["a hill\nwith a flat top", "a hill\nof sand"]);
}
