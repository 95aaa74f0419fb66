//! The formats that people type: Aiken, GIFT and lists of terms.

use questions::{Format, ReadError, SkipReason, read};

use crate::{assert_reads, details, open};

#[test]
fn aiken_as_people_type_it() {
    for text in [
        "Pet?\nA. eel\nB. cat\nANSWER: B\nTree?\nA)oak\nB)ivy\nANSWER: A",
        "Nature quiz\n\n1. Pet?\n\n  a) eel\n  b) cat\n\nAnswer: b\n\n2) Tree?\n(a) oak\n(b) ivy\nanswer:a.",
        "Question 1\nPet?\nA: eel\nB: cat\nCorrect answer: B) cat\n---\nQ2: Tree?\nA: oak\nB: ivy\nAns = oak",
        "Pet?\na) eel  b) cat\nRespuesta: b\n\nTree?\na) oak  b) ivy\nAnswer A",
        "Pet?\na. eel\n*b. cat\n\nTree?\n*a. oak\nb. ivy",
        "Pet?\n1) eel\n2) cat\nAnswer: 2\n\nTree?\n1) oak\n2) ivy\nAnswer: 1",
        "Pet?\nа) eel\nб) cat\nОтвет: Б\n\nTree?\nא. oak\nב. ivy\nתשובה: א",
    ] {
        assert_eq!(assert_reads(text, &["Pet?|eel|*cat", "Tree?|*oak|ivy"]).format, Format::Aiken);
    }
}

#[test]
fn aiken_with_longer_parts() {
    let text = "Topic: Cells\nE. coli is a <b>?\nA) virus\nB) germ, which\nis small\nANSWER: B\nExplanation: It has\na cell.\n\n\
        What prints?\nint[] a = {};\n  f(a);\nA) 1.5\nB) 2\nANSWER: A\n\nIce floats.\nAnswer: true";
    let reading = assert_reads(
        text,
        &[
            "E. coli is a <b>?|virus|*germ, which\nis small",
            "What prints?\nint[] a = {};\n  f(a);|*1.5|2",
            "Ice floats.|*True|False",
        ],
    );
    assert_eq!(details(&reading)[..2], ["Cells|||It has a cell.", "Cells|||"]);
}

#[test]
fn a_broken_aiken_question_never_lends_or_borrows_a_key() {
    let text = "No key?\nA) x\nB) y\nGood?\nA) x\nB) y\nANSWER: A\n\nANSWER: B\n\nNo C?\nA) x\nB) y\nD) z\nANSWER: C\n\n\
        Two?\nA) x\nB) y\nANSWER: A, B\n\nTwice?\nA) x\nB) y\nB) z\nANSWER: B\n\nUnfinished?\nA) x\nB) y\n\nNo choices?\nANSWER: A";
    assert_reads(
        text,
        &[
            "Good?|*x|y",
            "line 1: NoKey",
            "line 9: Invalid(NoText)",
            "line 11: Invalid(NoSuchAnswer)",
            "line 17: SeveralRight",
            "line 22: Malformed",
            "line 28: NoKey",
            "line 32: Invalid(TooFewChoices)",
        ],
    );
}

#[test]
fn gift_choices() {
    for (text, expected) in [
        ("Pet?{~eel=cat}", "Pet?|eel|*cat"),
        ("// note\n::One::Pet?\n{\n\n~eel # 1 = wet\n\n=cat # Yes\n}", "Pet?|eel|*cat"),
        ("A {~eel =cat} purrs.", "A _____ purrs.|eel|*cat"),
        ("Pet? {~%50%eel ~%100%cat}", "Pet?|eel|*cat"),
        ("Ice sinks. {f}", "Ice sinks.|True|*False"),
        (r"1 \= \{1\}\: <b>?{=a\~b ~c\#d ~C#}", "1 = {1}: <b>?|*a~b|c#d|C#"),
        ("Solve.{\n~x = 1\n=x=2\n}", "Solve.|x = 1|*x=2"),
        ("Solve.{~x = 1 =x = 2}", "Solve.|x = 1|*x = 2"),
        ("After int[] a = {1, 2}; what? {=two ~one}", "After int[] a = {1, 2}; what?|*two|one"),
        ("[html]<p>H<sub>2</sub>O?</p>{=<b>wet</b> ~[plain]<b>}", "H₂O?|*wet|<b>"),
    ] {
        assert_eq!(assert_reads(text, &[expected]).format, Format::Gift);
    }
}

#[test]
fn gift_lists_what_it_cannot_play() {
    let text = "$CATEGORY: $course$/top/Land//Sea\nEssay {}\nPair {=a->1 =b->2}\nType {=a =b}\nCount {#3:1}\nBoth {~%50%a ~%50%b ~c}\n\
        None {~a ~b}\n\nOpen {=a ~b\n\nGood? {=a#Because. ~b}\n\n{=a ~b} and {=c ~d}\n\n[html]<img src\\=\"a.png\">Who?{T}";
    let reading = assert_reads(
        text,
        &[
            "Good?|*a|b",
            "line 2: WrittenAnswer",
            "line 3: Matching",
            "line 6: SeveralRight",
            "line 7: NoKey",
            "line 9: Malformed",
            "line 13: OtherKind",
            "line 15: NeedsMedia",
        ],
    );
    assert_eq!(details(&reading), ["Land/Sea|||Because."]);
    assert_eq!(open(&reading), ["Type|a", "Count|3"]);
}

#[test]
fn lists_of_terms() {
    for text in [
        "cat\tKatze, die\ndog\tHund\nbird\tVogel",
        "Term,Definition\ncat,\"Katze, die\"\ndog,Hund\nbird,Vogel",
        "cat - Katze, die\ndog - Hund\nbird - Vogel",
        "cat,Katze, die;dog,Hund;bird,Vogel;",
        "#separator:Semicolon\n#html:true\n#guid column:1\n#deck column:2\nx;A::B;cat [sound:c.mp3];<i>Katze</i>, die\ny;A::B;dog;dog<hr id=answer>Hund\nz;A::B;bird;Vogel",
    ] {
        let questions = read(text.as_bytes()).unwrap().questions;
        let pairs: Vec<_> =
            questions.iter().map(|q| (q.text(), q.right_choice(), q.choices().len())).collect();
        assert_eq!(
            pairs,
            [("cat", "Katze, die", 3), ("dog", "Hund", 3), ("bird", "Vogel", 3)],
            "{text}"
        );
    }
}

#[test]
fn a_borrowed_choice_is_never_right_too() {
    let text = "bank\tshore\nbank\tlender\ncoast\tShore.\n2 x 3\t6\n3 x 2\t6.0\n2 x 2\t4";
    let questions = read(text.as_bytes()).unwrap().questions;
    let sorted = |index: usize| {
        let mut choices = questions[index].choices().to_vec();
        choices.sort();
        choices
    };
    assert_eq!(sorted(0), ["4", "6", "shore"]);
    assert_eq!(sorted(2), ["4", "6", "Shore.", "lender"]);
    assert_eq!(sorted(4), ["4", "6.0", "lender", "shore"]);
}

#[test]
fn anki_pictures_and_clozes() {
    let text = "#html:true\n<img src=\"a.png\">\tOwl\nA {{c1::cat::pet}} purrs.\t\n{{c1::a}} {{c2::b}}\t\nBarks\tdog";
    let reading = read(text.as_bytes()).unwrap();
    assert_eq!(
        (reading.questions[0].text(), reading.questions[0].right_choice()),
        ("A _____ purrs.", "cat")
    );
    let reasons: Vec<_> = reading.skipped.iter().map(|item| item.reason).collect();
    assert_eq!(reasons, [SkipReason::NeedsMedia, SkipReason::OtherKind]);
}

#[test]
fn other_texts_are_refused() {
    for text in [
        &b"Dear class,\nthe test is on Monday, so rest, eat and read.\nSee you then.\nBest wishes"
            [..],
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\x02\x03\x04\x05",
        b"<!DOCTYPE html><html><body>a, b\nc, d</body></html>",
        b"{\"name\": \"settings\"}",
        b"fn main() {\n    run();\n}\n",
    ] {
        assert_eq!(read(text), Err(ReadError::Unrecognised), "{}", String::from_utf8_lossy(text));
    }
}

#[test]
fn aiken_lines_that_only_look_like_fields() {
    let text = "Key: C has how many sharps?\nA. 0\nB. 1\nANSWER: A\n\nSection 2\n\nPet?\nA. eel\nB. cat\nANSWER: B";
    let reading = assert_reads(text, &["Key: C has how many sharps?|*0|1", "Pet?|eel|*cat"]);
    assert_eq!(details(&reading), ["|||", "|||"]);
    assert_reads("x = 5\n\nWhat is 2x?\nA. 7\nB. 10\nANSWER: B", &["x = 5\nWhat is 2x?|7|*10"]);
}

#[test]
fn keys_in_a_list_at_the_end() {
    let test = "Review\nCircle your answers\n\n1. Pet?\nA. eel\nB. cat\n\n2. Tree?\nA. oak\nB. ivy\n\n3. Sea?\nA. Red\nB. Tan\n";
    for keys in [
        "\nAnswer Key\n1. B\n2. A\n3. A",
        "Answers: 1-b, 2-a, 3-a",
        "\nUnit 3 answer key (teacher's copy)\n\n1) B) cat\n2) oak\n3) A - it is south of Suez",
        "\nVastaukset\n1B 3A\n2A",
        "\nОтветы\n№\t1\t2\t3\nОтвет\tB\tA\tA",
        "\nAnswers\n1. Pet?\nAnswer: B\n2. Tree?\nAnswer: A\n3. Sea?\nAnswer: A",
    ] {
        let reading = assert_reads(
            format!("{test}{keys}"),
            &["Pet?|eel|*cat", "Tree?|*oak|ivy", "Sea?|*Red|Tan"],
        );
        assert_eq!((reading.unsure, reading.title.as_deref()), (None, Some("Review")), "{keys}");
    }
    let numbered = "1. Pet?\n1) eel\n2) cat\n2. Tree?\n1) oak\n2) ivy\n3. Sea?\n1) Red\n2) Tan\n\nКлюч: 1-2, 2-1, 3-1";
    assert_reads(numbered, &["Pet?|eel|*cat", "Tree?|*oak|ivy", "Sea?|*Red|Tan"]);
    let spoken = "1. Pet?\n2. Ice sinks.\n3. Sea?\n\nAnswers\n1. The cat\n2. False\n3. Red";
    assert_eq!(
        open(&assert_reads(spoken, &["Ice sinks.|True|*False"])),
        ["Pet?|The cat", "Sea?|Red"]
    );
}

#[test]
fn a_list_of_keys_never_shifts() {
    let part = |name: &str| format!("1. {name}?\nA. x\nB. y\n\n2. {name} too?\nA. x\nB. y\n\n");
    let (one, two) = (part("One"), part("Two"));
    let all = ["One?|*x|y", "One too?|x|*y", "Two?|x|*y", "Two too?|*x|y"];
    assert_reads(format!("{one}Key\n1. A\n2. B\n\n{two}Key\n1. B\n2. A"), &all);
    assert_reads(format!("{one}{two}Key\nPart I\n1. A\n2. B\nPart II\n1. B\n2. A"), &all);
    assert_reads(
        format!("{one}{two}Key\n1. A\n2. B"),
        &[
            "line 1: AmbiguousKey",
            "line 5: AmbiguousKey",
            "line 9: AmbiguousKey",
            "line 13: AmbiguousKey",
        ],
    );
    assert_reads(format!("{one}Key\n2. B"), &["One too?|x|*y", "line 1: NoKey"]);
    assert_reads(format!("{one}Key\n1. A, B\n2. B"), &["One too?|x|*y", "line 1: SeveralRight"]);
    let longer = assert_reads(format!("{one}Key\n1. A\n2. B\n3. A"), &all[..2]);
    assert_eq!(longer.unsure, Some(questions::Doubt::KeyList));
}

#[test]
fn marks_beside_the_right_choice() {
    for mark in ["*", " *", " ✓", " (correct)", " ✅"] {
        let text = format!("Pet?\nA. eel\nB. cat{mark}\n\nTree?\nA. oak{mark}\nB. ivy");
        assert_reads(text, &["Pet?|eel|*cat", "Tree?|*oak|ivy"]);
    }
    assert_reads("Value?\nA. int*\nB. int\nANSWER: B", &["Value?|int*|*int"]);
    assert_reads("Pet?\nA. eel B. cat C. ant\nANSWER: B", &["Pet?|eel|*cat|ant"]);
    assert_reads("Pet?\nA. eel\nB. cat\nANSWER: B) eel", &["line 1: Invalid(NoSuchAnswer)"]);
}

#[test]
fn feedback_under_a_key_is_no_part_of_the_next_question() {
    let text = "Pet?\nA. eel\nB. cat\nANSWER: B\nIt purrs.\n\nTree?\nA. oak\nB. ivy\nANSWER: A\nIvy climbs.";
    let reading = assert_reads(text, &["Pet?|eel|*cat", "Tree?|*oak|ivy"]);
    assert_eq!(details(&reading), ["|||It purrs.", "|||Ivy climbs."]);
}

#[test]
fn questions_with_written_answers() {
    for text in [
        "Q: Pet?\nA: The cat\n\nQ: Tree?\nA: Oak\nQ: Ice sinks.\nA: false",
        "Review\n\nВ1. Pet?\nО1. The cat\nВ2. Tree?\nО2. Oak\nВ3. Ice sinks.\nО3. False",
        "1. Pet?\nAnswer: The cat\n2. Tree?\nAnswer:\nOak\n3. Ice sinks.\nAnswer: false",
    ] {
        assert_eq!(
            open(&assert_reads(text, &["Ice sinks.|True|*False"])),
            ["Pet?|The cat", "Tree?|Oak"]
        );
    }
}

#[test]
fn gift_as_moodle_shows_it() {
    for (text, expected) in [
        ("What a {=cat ~eel}!", "What a _____!|*cat|eel"),
        ("Far?{\n=about ~5 km\n~about ~9 km\n}", "Far?|*about ~5 km|about ~9 km"),
        ("Home?{\n~cd /\n=cd ~/\n~let x =1\n}", "Home?|cd /|*cd ~/|let x =1"),
        ("Pet?{\n~eel ~ant\n=cat ~bee\n}", "Pet?|eel|ant|*cat|bee"),
        ("<p>H<sub>2</sub>O?</p>{=<b>wet</b> ~<p></p>}", "H₂O?|*wet|<p></p>"),
        ("What does <br> do?{=breaks ~bolds}", "What does <br> do?|*breaks|bolds"),
        ("Who? <img src\\=\"a.png\"> {=a ~b}", "line 1: NeedsMedia"),
    ] {
        assert_reads(text, &[expected]);
    }
    let text = "Sinks.{F#Look again.#It floats.}\n\nMelts.{T#It does.}\n\nPi?{#3.14:0.01}\n\nDie?{#1..6}\n\nPet?{=%50%kitty =cat#Yes}";
    let reading = assert_reads(text, &["Sinks.|True|*False", "Melts.|*True|False"]);
    assert_eq!(details(&reading), ["|||It floats.", "|||It does."]);
    assert_eq!(open(&reading), ["Pi?|3.14", "Die?|1–6", "Pet?|cat"]);
}

#[test]
fn anki_after_a_spreadsheet_and_with_media() {
    let text = "#separator:tab;;\n\"#html:true\";;\n#tags column:3;;\ncat[sound:a.mp3][sound:b.mp3];Katze;pets\ndog;Hund;pets\n\
        {{c1::image-occlusion:rect:left=.1}};<img src=a.png>;";
    let reading = read(text.as_bytes()).unwrap();
    let pairs: Vec<_> = reading.questions.iter().map(|q| (q.text(), q.right_choice())).collect();
    assert_eq!(pairs, [("cat", "Katze"), ("dog", "Hund")]);
    assert_eq!(reading.skipped[0].reason, SkipReason::NeedsMedia);
}

#[test]
fn xml_in_a_code_page() {
    let file = "<?xml version='1.0' encoding='windows-1251'?><quiz><question type='shortanswer'>\
        <questiontext><text>Какая река впадает в Каспийское море?</text></questiontext>\
        <answer fraction='100'><text>Волга</text></answer></question></quiz>";
    let reading = read(&encoding_rs::WINDOWS_1251.encode(file).0).unwrap();
    assert_eq!(open(&reading), ["Какая река впадает в Каспийское море?|Волга"]);
}
