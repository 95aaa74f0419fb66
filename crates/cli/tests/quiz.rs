//! Runs `parlor-cli quiz check` as a teacher or a script would.

use std::process::Command;

use serde_json::{Value, json};

struct Run {
    status: Option<i32>,
    out: String,
    error: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn check(file: Option<&[u8]>, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my quiz.txt");
    if let Some(content) = file {
        std::fs::write(&path, content).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor-cli"));
    let output = command.args(["quiz", "check"]).arg(path).args(options).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), error: text(output.stderr) }
}

const GIFT: &[u8] = b"Largest ocean? {~Indian =Pacific}\n\nPair up. {=a -> 1 =b -> 2}\n";

#[test]
fn json_has_the_questions_and_what_was_skipped() {
    let run = check(Some(GIFT), &["--json"]);
    assert_eq!(run.status, Some(0));
    let report = run.json();
    assert_eq!(report["format"], "gift");
    let question = json!({"text": "Largest ocean?", "choices": ["Indian", "Pacific"], "answer": 1,
        "topic": null, "value": null, "difficulty": null, "explanation": null});
    assert_eq!(report["questions"], json!([question]));
    assert_eq!(report["skipped"][0]["at"], "line 3");
    assert!(report["skipped"][0]["reason"].as_str().unwrap().contains("matching"));
}

#[test]
fn people_see_the_key_and_a_summary() {
    let out = check(Some(GIFT), &[]).out;
    assert!(out.contains("    A) Indian\n  * B) Pacific\n"), "{out}");
    assert!(out.ends_with("Read as gift: 1 playable, 1 skipped.\n"), "{out}");
}

#[test]
fn an_ambiguous_key_names_the_options_and_takes_one() {
    let sheet = Some(&b"Question,A,B,C,Answer\n1 + 1?,2,3,4,2\n"[..]);
    let run = check(sheet, &["--json"]);
    assert_eq!(run.status, Some(1));
    assert_eq!(run.json()["key_options"], json!(["number", "text"]));
    assert!(run.error.contains("--key number") && run.error.contains("--key text"));
    for (key, answer) in [("text", 0), ("number", 1)] {
        assert_eq!(
            check(sheet, &["--json", "--key", key]).json()["questions"][0]["answer"],
            answer
        );
    }
    assert_eq!(check(sheet, &["--key", "colour"]).status, Some(2));
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    let oversized = vec![b'a'; questions::MAX_FILE_BYTES + 1];
    let cases: [(Option<&[u8]>, &str); 5] = [
        (None, "my quiz.txt"),
        (Some(b""), "empty"),
        (Some(&oversized), "20 MB"),
        (Some(b"Question,A,B,Answer\n"), "no questions"),
        (Some(b"::Essay:: Describe a tide. {}"), "line 1"),
    ];
    for (file, cause) in cases {
        let run = check(file, &[]);
        assert_eq!((run.status, run.error.lines().count()), (Some(1), 1), "{}", run.error);
        assert!(run.error.contains(cause), "{}", run.error);
    }
}

#[test]
fn a_guess_is_reported_and_the_columns_settle_it() {
    let sheet =
        Some("Kysymys,Oikea,Väärä 1,Väärä 2,Väärä 3,Viikko\nPet?,cat,eel,ox,hen,7".as_bytes());
    let run = check(sheet, &["--json"]);
    assert_eq!(
        (run.status, &run.json()["unsure"]),
        (Some(1), &json!("What each column holds is a guess."))
    );
    assert!(
        run.error.contains("--columns") && run.error.contains("question,right,wrong"),
        "{}",
        run.error
    );

    let columns = ["--columns", "question,right,wrong,wrong,wrong"];
    let report = check(sheet, &["--json", columns[0], columns[1]]).json();
    assert_eq!((&report["unsure"], &report["key_options"]), (&Value::Null, &json!([])));
    assert_eq!(report["questions"][0]["choices"], json!(["cat", "eel", "ox", "hen"]));
    assert_eq!(
        report["columns"],
        json!(["question", "right", "wrong", "wrong", "wrong", "ignore"])
    );
    assert!(check(sheet, &columns).out.contains("Not used: Viikko\n"));
}

#[test]
fn a_layout_that_cannot_be_the_file_s_is_refused() {
    let sheet = &b"Question,A,B,Answer\nPet?,eel,cat,B\n"[..];
    let cases: [(&[u8], [&str; 2], &str); 5] = [
        (sheet, ["--columns", "question,choice,choice,choice,key"], "the sheet has 4"),
        (sheet, ["--columns", "topic,choice,choice,key"], "one column as the question"),
        (sheet, ["--header", "9"], "row 9"),
        (sheet, ["--table", "2"], "up to 1"),
        (GIFT, ["--columns", "question,right"], "gift"),
    ];
    for (file, options, cause) in cases {
        let run = check(Some(file), &options);
        assert!(run.status == Some(1) && run.error.contains(cause), "{}", run.error);
    }
    assert_eq!(check(Some(sheet), &["--columns", "question,colour"]).status, Some(2));
}

#[test]
fn questions_without_choices_are_open_unless_choices_are_asked_for() {
    let sheet = Some(&b"Topic,Question,Answer\nFarm,Pet?,cat\nWood,Tree?,oak\n"[..]);
    let run = check(sheet, &["--json"]);
    let open = json!({"text": "Pet?", "answer": "cat", "topic": "Farm", "value": null,
        "difficulty": null, "explanation": null});
    assert_eq!(
        (run.status, &run.json()["open"][0], &run.json()["questions"]),
        (Some(0), &open, &json!([]))
    );
    let drawn = check(sheet, &["--json", "--pairs", "drawn"]).json();
    assert_eq!(
        (&drawn["drawn"], &drawn["open"], &drawn["questions"][1]["text"]),
        (&json!(true), &json!([]), &json!("Tree?"))
    );
}

#[test]
fn pictures_are_read_only_when_asked_for() {
    let file = b"[markdown]Flag? ![](data:image/gif;base64,R0lGODlh) {=Mali ~Chad}\n\n\
        [markdown]Map? ![](data:image/bmp;base64,Qk0x) {=Mali ~Chad}\n";
    assert_eq!(check(Some(file), &[]).status, Some(1));
    let report = check(Some(file), &["--pictures", "--json"]).json();
    let reference = questions::PictureId::of(b"GIF89a").reference("");
    assert_eq!(report["questions"][0]["text"], format!("Flag?\n{reference}"));
    assert_eq!(report["skipped"][0]["reason"], "the picture is not a PNG, JPEG, WebP or GIF");
}
