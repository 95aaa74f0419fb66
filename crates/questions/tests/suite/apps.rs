//! JSON, YAML and sheets as small quiz programs keep them.

use questions::{Doubt, read};

use crate::assert_reads;

const BOTH: [&str; 2] = ["Who purrs?|Dog|*Cat|Cow", "Who moos?|Dog|Cat|*Cow"];

#[test]
fn a_choice_without_its_text_spoils_its_question() {
    let file = r#"[
        {"question": "A?", "answers": [{"text": "x", "correct": true}, {"correct": false}]},
        {"question": "B?", "answers": [{"text": "x", "correct": true}, {"text": "y"}, {"id": 3, "correct": false}]},
        {"question": "C?", "answers": [{"text": "x", "correct": true}, {"text": "y"}, {"text": "", "correct": false}]},
        {"question": "D?", "answers": [{"Left": true}, {"Right": false}]}]"#;
    assert_reads(
        file,
        &["C?|*x|y", "D?|*Left|Right", "question 1: Malformed", "question 2: Malformed"],
    );
}

#[test]
fn a_flag_and_a_key_must_agree() {
    let choices = r#""options": [{"text": "x", "correct": true}, {"text": "y"}]"#;
    let file = format!(
        r#"[{{"question": "A?", {choices}, "answer": "x"}}, {{"question": "B?", {choices}, "answer": "y"}}]"#
    );
    assert_reads(file, &["A?|*x|y", "question 2: AmbiguousKey"]);
}

#[test]
fn an_unknown_flag_that_never_moves_is_asked_about() {
    let item = r#"{"question": "A?", "options": [{"text": "x"}, {"text": "y", "isOther": true}]}"#;
    let reading = read(format!("[{item}, {item}, {item}]").as_bytes()).unwrap();
    assert_eq!(reading.unsure, Some(Doubt::Key));
}

#[test]
fn the_choice_that_is_not_wrong_is_right() {
    let file = r#"[{"question": "A?", "options": [{"text": "x", "wrong": true}, {"text": "y", "wrong": false}]}]"#;
    assert_reads(file, &["A?|x|*y"]);
}

#[test]
fn json_choices_may_be_one_text_or_numbered_in_words() {
    let file = r#"questions = [
        {"question": "Who purrs?", "options": "Dog | Cat | Cow", "answer": "Cat"},
        {"question": {"text": "Who moos?", "options": ["Dog", "Cat", "Cow"], "answer": "Cow"}}]"#;
    assert_reads(file, &BOTH);
    let file = r#"[{"question": "A?", "optionOne": "x", "optionTwo": "y", "answer": 2}]"#;
    assert_reads(file, &["A?|x|*y"]);
}

#[test]
fn the_place_of_a_choice_that_was_not_found_is_no_answer() {
    let file = r#"[{"question": "A?", "red": "x", "blue": "y", "green": "z", "answer": 2}]"#;
    assert!(assert_reads(file, &["question 1: Malformed"]).open.is_empty());
}

#[test]
fn commas_inside_listed_choices_do_not_shift_the_key() {
    let file = "Question,Options,Answer\nA?,\"1,000, 2,500, 3,000\",B\nB?,\"1. red, dark, 2. blue\",B\nC?,A)x|B)y,B\n";
    assert_reads(file, &["A?|1,000|*2,500|3,000", "B?|red, dark|*blue", "C?|x|*y"]);
}

#[test]
fn more_languages_are_known() {
    let file = r#"[{"testo": "Chi...", "opzioni": ["x", "y"], "risposta_corretta": 0}]"#;
    assert_eq!(assert_reads(file, &["Chi...|*x|y"]).unsure, None);
    assert_reads("Питання,Варіант 1,Варіант 2,Відповідь\nХто?,x,y,y\n", &["Хто?|x|*y"]);
    assert_reads(
        "题目,答案\n天是蓝的。,正确\n雪是黑的。,错误\n",
        &["天是蓝的。|*正确|错误", "雪是黑的。|正确|*错误"],
    );
}

#[test]
fn a_choice_is_its_words_and_not_its_letter() {
    let file = r#"quiz = {"all": [
        {"question": "A?", "answers": [{"answerLetter": "A", "answer": "x", "correct": false},
                                       {"answerLetter": "B", "answer": "y", "correct": true}]},
        {"question": "B?", "(A)": "x", "(B)": "y", "answer": "b"}]}"#;
    assert_reads(file, &["A?|x|*y", "B?|x|*y"]);
}

#[test]
fn yaml_is_told_by_its_list_of_choices() {
    let file = "Questions:\n  1:\n    Content: A?\n    Answers: [\"x\", \"y\"]\n    Correct: 2\n";
    assert_reads(file, &["A?|x|*y"]);
}

#[test]
fn points_beside_each_choice_tell_the_right_one() {
    let file = "Question,Answer 1,Points 1,Answer 2,Points 2\nA?,x,1,y,0\nB?,x,0,y,1\n";
    assert_eq!(assert_reads(file, &["A?|*x|y", "B?|x|*y"]).unsure, None);
}

#[test]
fn a_link_to_a_picture_is_one_in_other_languages_too() {
    let file = "Вопрос,Вариант 1,Вариант 2,Ответ,Ссылка на изображение\nКто?,x,y,y,\nЧто?,x,y,x,sign.png\n";
    assert_reads(file, &["Кто?|x|*y", "row 3: NeedsMedia"]);
}
