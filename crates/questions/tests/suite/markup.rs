//! The formats that programs export: Moodle XML, QTI and JSON, and the HTML inside them.

use questions::{ReadError, read};

use crate::samples::zip;
use crate::{assert_reads, details};

fn moodle(kind: &str, stem: &str, rest: &str) -> String {
    format!(
        "<question type=\"{kind}\"><questiontext format=\"html\"><text><![CDATA[{stem}]]></text></questiontext>{rest}</question>"
    )
}

fn answers(fractions: [i32; 2]) -> String {
    let answer = |i: usize| {
        format!(
            "<answer fraction=\"{}\"><text>{}</text></answer>",
            fractions[i],
            ["true", "false"][i]
        )
    };
    answer(0) + &answer(1)
}

#[test]
fn html_becomes_text() {
    for (html, text) in [
        (
            "<p>a&nbsp;&amp;\n <b>b</b>.</p><p>Next</p><p>line<br/>break</p>",
            "a & b. Next\nline\nbreak",
        ),
        (
            "CO<sub>2</sub>, 10<sup>-3</sup>, e<sup>k t</sup>, v<sub>f</sub>, 1<sup>st</sup>",
            "CO₂, 10⁻³, e^(k t), v_f, 1st",
        ),
        (
            "Run<pre>\nif (a &lt; b)<br>  <b>go</b>();</pre>now",
            "Run\n```\nif (a < b)\n  go();\n```\nnow",
        ),
        ("a < b, List<String> <!-- x --><style>p {}</style><o:p></o:p>", "a < b, List<String>"),
        ("<ol type=\"I\"><li>x<li>y</ol><ul><li>z</li></ul>", "I. x\nII. y\n• z"),
        (
            "<table><tr><td>a</td><td>b</td></tr><tr><td>1</td><td>2</td></tr></table>",
            "a | b\n1 | 2",
        ),
        (
            "<a title=\"a > b\">Is</a> <img class=\"equation_image\" data-equation-content=\"x&lt;2\">?",
            "Is x<2?",
        ),
    ] {
        let file = format!("<quiz>{}</quiz>", moodle("multichoice", html, &answers([100, 0])));
        assert_reads(file, &[&format!("{text}|*true|false")]);
    }
}

#[test]
fn moodle_kinds() {
    let items = [
        "<question type=\"category\"><category><text>$course$/top/Default for Ice</text></category></question>".to_owned(),
        moodle("truefalse", "Sinks.", &(answers([0, 100]) + "<generalfeedback><text>Q&A: no<br>never</text></generalfeedback>")),
        moodle("multichoice", "Nearly?", &answers([50, 100])),
        moodle("multichoice", "Both?", &(answers([50, 50]) + "<single>false</single>")),
        moodle("shortanswer", "Type.", &answers([100, 0])),
        moodle("matching", "Pair.", ""),
        moodle("multichoice", "<a href=\"x.mp3\">Hear</a>", &answers([100, 0])),
        "<question type=\"multichoice\"><questiontext>".to_owned(),
    ];
    let reading = assert_reads(
        format!("<?xml version=\"1.0\"?><quiz>{}", items.concat()),
        &[
            "Sinks.|True|*False",
            "Nearly?|true|*false",
            "question 3: SeveralRight",
            "question 5: Matching",
            "question 6: NeedsMedia",
            "question 7: Malformed",
        ],
    );
    assert_eq!(details(&reading)[0], "Ice|||Q&A: no\nnever");
    assert_eq!((reading.open[0].text(), reading.open[0].answer()), ("Type.", "true"));
}

fn qti_item(stem: &str, conditions: &[(&str, &str)]) -> String {
    let label = |id| {
        format!(
            "<response_label ident=\"{id}\"><material><mattext>&lt;{id}&gt;</mattext></material></response_label>"
        )
    };
    let rule = |(test, effect): &(&str, &str)| {
        format!("<respcondition><conditionvar>{test}</conditionvar>{effect}</respcondition>")
    };
    format!(
        "<item ident=\"i\"><presentation><material><mattext texttype=\"text/html\">{stem}</mattext></material>\
         <response_lid><render_choice>{}{}</render_choice></response_lid></presentation>\
         <resprocessing>{}</resprocessing></item>",
        label("a"),
        label("b"),
        conditions.iter().map(rule).collect::<String>()
    )
}

#[test]
fn qti_keys_come_from_the_score() {
    let (a, b, full) = ("<varequal>a</varequal>", "<varequal>b</varequal>", "<setvar>100</setvar>");
    let items = [
        qti_item("Feedback?", &[(a, "<displayfeedback/>"), (b, full)]),
        qti_item(
            "Ten?",
            &[(a, "<setvar action=\"Add\">0</setvar>"), (b, "<setvar>10.00</setvar>")],
        ),
        qti_item("Not?", &[(&format!("<and><not>{a}</not>{b}</and>"), full)]),
        qti_item(
            "Counted?",
            &[(a, "<setvar varname=\"D2L_Incorrect\">100</setvar>"), (b, "<setvar>1</setvar>")],
        ),
        qti_item("Both?", &[(&format!("<and>{a}{b}</and>"), full)]),
        qti_item("Survey?", &[]),
        qti_item("See <img src=\"x.png\"/> here", &[(a, full)]),
    ];
    let quiz = format!(
        "<questestinterop><assessment title=\"Week 1\">{}</assessment></questestinterop>",
        items.concat()
    );
    let package = zip(&[("q/q.xml".into(), &quiz), ("non_cc_assessments/q.xml.qti".into(), &quiz)]);
    let reading = assert_reads(
        package,
        &[
            "Feedback?|<a>|*<b>",
            "Ten?|<a>|*<b>",
            "Not?|<a>|*<b>",
            "Counted?|<a>|*<b>",
            "question 5: SeveralRight",
            "question 6: NoKey",
            "question 7: NeedsMedia",
        ],
    );
    assert_eq!(reading.title.as_deref(), Some("Week 1"));
}

#[test]
fn open_trivia_db_in_each_encoding() {
    for item in [
        r#""question": "Is &quot;x&quot; <b>?", "correct_answer": "S&iacute;", "incorrect_answers": ["No"]"#,
        r#""question": "Is%20%22x%22%20%3Cb%3E%3F", "correct_answer": "S%C3%AD", "incorrect_answers": ["No"]"#,
        r#""type": "bXVsdGlwbGU=", "question": "SXMgIngiIDxiPj8=", "correct_answer": "U8Ot", "incorrect_answers": ["Tm8="]"#,
    ] {
        let reply =
            format!(r#"{{"response_code": 0, "results": [{{{item}}}, {{"question": "Lost?"}}]}}"#);
        assert_reads(reply, &["Is \"x\" <b>?|*Sí|No", "question 2: NoKey"]);
    }
    let list = r#"[{"category": "Ice", "difficulty": "hard", "question": "Sinks.", "correct_answer": "False", "incorrect_answers": ["True"]}]"#;
    assert_eq!(details(&assert_reads(list, &["Sinks.|True|*False"])), ["Ice||3|"]);
}

#[test]
fn a_bad_tile_of_a_parlor_board_becomes_a_gap() {
    let file = r#"{"format": "parlor-board", "version": 1, "title": "T", "values": [1, 2], "topics": [{"name": "N",
        "questions": [{"text": "Bad?", "choices": ["x", "y"], "answer": 2}, {"text": "Good?", "choices": ["x", "y"], "answer": 1}]}]}"#;
    let board =
        assert_reads(file, &["Good?|x|*y", "question 1: Invalid(NoSuchAnswer)"]).board.unwrap();
    assert_eq!(board.tiles().map(|(column, row, _)| (column, row)).collect::<Vec<_>>(), [(0, 1)]);
    assert_eq!(
        read(file.replace("\"version\": 1", "\"version\": 2").as_bytes()),
        Err(ReadError::NewerVersion)
    );
}

#[test]
fn moodle_languages_and_order() {
    let spans = "<span lang=\"en\" class=\"multilang\">Pet <span>?</span></span><span class=\"multilang\" lang=\"de\"><span>T</span>ier?</span>";
    let items = [
        moodle(
            "multichoice",
            spans,
            &(answers([100, 0]) + "<shuffleanswers>false</shuffleanswers>"),
        ),
        moodle(
            "multichoice",
            "{mlang en}Tree{mlang}{mlang de}Baum{mlang}? x<y</p>",
            &answers([100, 0]),
        ),
    ];
    let reading = assert_reads(
        format!("<quiz>{}</quiz>", items.concat()),
        &["Pet ?|*true|false", "Tree? x<y|*true|false"],
    );
    let stored = serde_json::to_string(&reading).unwrap();
    let questions = serde_json::from_str::<questions::Reading>(&stored).unwrap().questions;
    assert_eq!([questions[0].has_fixed_order(), questions[1].has_fixed_order()], [true, false]);
}

#[test]
fn qti_emphasis_feedback_and_copies() {
    let feedback = "<itemfeedback ident=\"b_fb\"><material><mattext>Just so.</mattext></material></itemfeedback></item>";
    let item = qti_item(
        "Which is</mattext><matemtext>not</matemtext><mattext>?",
        &[("<varequal>b</varequal>", "<setvar>1</setvar>")],
    );
    let typed = "<item><presentation><material><mattext>Pet?</mattext></material><response_str><render_fib/></response_str></presentation>\
        <resprocessing><respcondition><conditionvar><varequal>cat</varequal></conditionvar><setvar>100</setvar></respcondition></resprocessing></item>";
    let quiz = format!(
        "<questestinterop><assessment title=\"W\">{}{typed}</assessment></questestinterop>",
        item.replace("</item>", feedback)
    );
    let copy = quiz.replace("ident=\"i\"", "ident=\"j\"");
    let reading = assert_reads(
        zip(&[("a.xml".into(), quiz), ("b.xml.qti".into(), copy)]),
        &["Which is not?|<a>|*<b>"],
    );
    assert_eq!(details(&reading), ["|||Just so."]);
    assert_eq!(crate::open(&reading), ["Pet?|cat"]);
}

#[test]
fn open_trivia_db_with_pluses() {
    let reply = r#"{"response_code": 0, "results": [
        {"question": "Ice+is+this.", "correct_answer": "Cold+water", "incorrect_answers": ["C%2B%2B"]},
        {"question": "1+1=?", "correct_answer": "2", "incorrect_answers": ["1+2"]}]}"#;
    assert_reads(reply, &["Ice is this.|*Cold water|C++", "1+1=?|*2|1+2"]);
}
