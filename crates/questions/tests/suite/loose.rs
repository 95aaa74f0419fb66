//! Typed tests with few labels, or with unusual ones.

use questions::{KeyStyle, read};

use crate::{assert_reads, open};

const BOTH: [&str; 2] = ["Who purrs?|Dog|*Cat|Cow", "Who moos?|Dog|Cat|*Cow"];

#[test]
fn bare_lines_end_in_their_key() {
    let file = |first: &str, second: &str| {
        format!("Who purrs?\nDog\nCat\nCow\n{first}\nWho moos?\nDog\nCat\nCow\n{second}\n")
    };
    for (first, second) in [("b", "c"), ("2", "3"), ("Cat", "Cow")] {
        assert_eq!(assert_reads(file(first, second), &BOTH).unsure, None);
    }
    let reading = read(file("1", "2").as_bytes()).unwrap();
    assert_eq!(reading.key_options, [KeyStyle::Number, KeyStyle::NumberFromZero]);
    assert!(reading.questions.is_empty());
}

#[test]
fn typed_tests_mark_their_choices_in_many_ways() {
    for file in [
        "Who purrs?\nDog\nCat*\nCow\n\nWho moos?\nDog\nCat\nCow*\n",
        "Who purrs?\nA) Dog\nB) Cat\nC) Cow\nB\n\nWho moos?\nA) Dog\nB) Cat\nC) Cow\nC\n",
        "Who purrs?\na.Dog\nb.Cat\nc.Cow\nb\nWho moos?\na.Dog\nb.Cat\nc.Cow\nc\n",
        "## Who purrs?\n- Dog ❌\n- Cat ✅\n- Cow ❌\n\n## Who moos?\n- Dog ❌\n- Cat ❌\n- Cow ✅\n",
        "Who purrs?\nA) Dog (incorrect)\nB) Cat (correct)\nC) Cow (incorrect)\n\nWho moos?\nA) Dog\nB) Cat\nC) Cow (correct)\n",
        "Who purrs?\nOption 1: Dog\nOption 2: Cat\nOption 3: Cow\nAnswer: 2\n\nWho moos?\nOptions: Dog, Cat, Cow\nAnswer: Cow\n",
        "1. Who purrs?\nA. Dog\nB. Cat\nC. Cow\n【答案】B\n\nCâu 2: Who moos?\nA. Dog\nB. Cat\nC. Cow\nĐáp án: C\n",
        "Quiz title: Pets\n\n1.  Who purrs?\n+   Yes, a cat.\na)  Dog\n... It barks.\n*b) Cat\nc)  Cow\n\nTitle: Farm\n2.  Who moos?\na)  Dog\nb)  Cat\n*c) Cow\n",
    ] {
        assert_eq!(assert_reads(file, &BOTH).unsure, None);
    }
}

#[test]
fn a_typed_answer_that_is_only_a_place_or_a_lead_in_is_not_played() {
    let file =
        "1. A?\nOptions: x, y, z\nAnswer: 2\n\n2. B?\nAnswer: these two:\n\n3. C?\nAnswer: Paris\n";
    let reading = assert_reads(file, &["line 1: AmbiguousKey", "line 5: Malformed"]);
    assert_eq!(open(&reading), ["C?|Paris"]);
}

#[test]
fn empty_boxes_are_a_test_without_its_key() {
    assert_reads(
        "A?\n- [ ] x\n- [ ] y\n\nB?\n- [ ] x\n- [ ] y\n",
        &["line 1: NoKey", "line 5: NoKey"],
    );
}

#[test]
fn an_answer_may_stand_under_its_question_with_no_label() {
    let file = "Who purrs?\nA cat\n\nWho moos?\nA cow\n\nWho barks?\nDog, cat, cow\n";
    let reading = assert_reads(file, &["line 7: Malformed"]);
    assert_eq!(open(&reading), ["Who purrs?|A cat", "Who moos?|A cow"]);
}
