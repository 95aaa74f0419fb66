//! The packages of QTI 2 and 3, H5P and SIGame.

use crate::samples::{h5p, sigame, zip};
use crate::{assert_reads, details, open};

fn item(declared: &str, body: &str) -> String {
    format!(
        "<assessmentItem><responseDeclaration identifier=\"R\">{declared}</responseDeclaration><itemBody>{body}</itemBody></assessmentItem>"
    )
}

#[test]
fn qti_2_follows_its_test() {
    let choices = "<choiceInteraction responseIdentifier=\"R\" shuffle=\"false\"><prompt>Pet?</prompt>\
        <simpleChoice identifier=\"e\">&lt;eel&gt;</simpleChoice><simpleChoice identifier=\"c\">cat\
        <feedbackInline identifier=\"c\">Yes!</feedbackInline></simpleChoice></choiceInteraction>";
    let gap = "<p>H<sub>2</sub>O is <inlineChoiceInteraction responseIdentifier=\"R\"><inlineChoice identifier=\"w\">wet</inlineChoice>\
        <inlineChoice identifier=\"d\">dry</inlineChoice></inlineChoiceInteraction>.</p>";
    let right = |values: &str| format!("<correctResponse>{values}</correctResponse>");
    let test = "<assessmentTest title=\"Week 1\"><assessmentSection title=\"Sea\"><assessmentItemRef href=\"../b.xml\"/></assessmentSection>\
        <assessmentSection title=\"Land\"><assessmentItemRef href=\"../a.xml\"/></assessmentSection></assessmentTest>";
    let files = [
        ("a.xml", item(&right("<value>c</value>"), choices)),
        (
            "b.xml",
            item(
                "<mapping><mapEntry mapKey=\"d\" mappedValue=\"-1\"/><mapEntry mapKey=\"w\" mappedValue=\"2\"/></mapping>",
                gap,
            ),
        ),
        ("c.xml", item(&right("<value>c</value><value>e</value>"), choices)),
        ("d.xml", item(&right("<value>c</value>"), &format!("<img src=\"a.png\"/>{choices}"))),
        (
            "e.xml",
            item(
                &right("<value>oak</value>"),
                "<p>Tree? <textEntryInteraction responseIdentifier=\"R\"/></p>",
            ),
        ),
        ("f.xml", item("", "<orderInteraction/>")),
        ("tests/test.xml", test.into()),
    ];
    let reading = assert_reads(
        zip(&files.map(|(name, text)| (name.to_owned(), text))),
        &[
            "H₂O is _____.|*wet|dry",
            "Pet?|<eel>|*cat",
            "question 3: SeveralRight",
            "question 4: NeedsMedia",
            "question 6: Matching",
        ],
    );
    assert_eq!(details(&reading), ["Sea|||", "Land|||Yes!"]);
    assert_eq!(
        (open(&reading), reading.title.as_deref()),
        (vec!["Tree?|oak".into()], Some("Week 1"))
    );
    assert!(reading.questions[1].has_fixed_order());
}

#[test]
fn qti_3_on_its_own() {
    let file = "<qti-assessment-item><qti-response-declaration identifier=\"R\"><qti-correct-response><qti-value>c</qti-value>\
        </qti-correct-response></qti-response-declaration><qti-item-body><p>Pet?</p><qti-choice-interaction response-identifier=\"R\">\
        <qti-simple-choice identifier=\"e\">eel</qti-simple-choice><qti-simple-choice identifier=\"c\">cat</qti-simple-choice>\
        </qti-choice-interaction></qti-item-body></qti-assessment-item>";
    assert_reads(file, &["Pet?|eel|*cat"]);
}

#[test]
fn h5p_activities() {
    let set = r#"{"choices": [{"question": "<p>Pet?</p>", "answers": ["<p>cat</p>", "<p>eel</p>"]}, {}]}"#;
    assert_reads(zip(&h5p("H5P.SingleChoiceSet", set)), &["Pet?|*cat|eel"]);
    let book = r#"{"chapters": [{"library": "H5P.Column 1.16", "params": {"content": [
        {"content": {"library": "H5P.TrueFalse 1.8", "params": {"question": "Eis sinkt.", "correct": "false",
            "media": {"type": {"params": {}}}, "l10n": {"trueText": "Wahr", "falseText": "Falsch"}}}},
        {"content": {"library": "H5P.TrueFalse 1.8", "params": {"question": "Red?", "correct": "true",
            "media": {"type": {"params": {"file": {"path": "a.png"}}}}}}},
        {"content": {"library": "H5P.Blanks 1.14", "params": {"questions": ["<p>A *cat/kitten:pet* purrs.</p>"]}}},
        {"content": {"library": "H5P.DragText 1.10", "params": {}}}]}}]}"#;
    let reading = assert_reads(
        zip(&h5p("H5P.InteractiveBook", book)),
        &["Eis sinkt.|Wahr|*Falsch", "question 2: NeedsMedia", "question 4: Matching"],
    );
    assert_eq!(open(&reading), ["A _____ purrs.|cat"]);
}

#[test]
fn sigame_of_both_versions() {
    let clue = |body: &str, answer: &str| {
        format!("<question price=\"200\">{body}<right><answer>{answer}</answer></right></question>")
    };
    let asks = "<param name=\"question\" type=\"content\"><item>Pet?</item></param>";
    let options = "<param name=\"answerType\">select</param><param name=\"answerOptions\" type=\"group\">\
        <param name=\"A\"><item>eel</item></param><param name=\"B\"><item>cat</item></param></param>";
    let clues = [
        clue(
            "<scenario><atom>Tree?</atom><atom type=\"marker\"/><atom type=\"image\">@a.png</atom></scenario>",
            "Oak",
        ),
        clue("<scenario><atom type=\"voice\">@a.mp3</atom></scenario>", "Bach"),
        clue(&format!("<params>{asks}</params>"), "Cat"),
        clue(&format!("<params>{asks}{options}</params>"), "B"),
    ];
    let reading =
        assert_reads(zip(&sigame(&clues.concat())), &["Pet?|eel|*cat", "question 2: NeedsMedia"]);
    assert_eq!(open(&reading), ["Tree?|Oak", "Pet?|Cat"]);
    assert_eq!((reading.open[0].topic(), reading.open[0].value()), (Some("Sea"), Some(200)));
}
