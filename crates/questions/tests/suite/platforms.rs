//! Sheets that are no plain list: boards laid out as grids, and the exports of learning platforms.

use questions::{Doubt, Pairs, ReadOptions, Reading, read, read_with};

use crate::{assert_reads, details};

fn by_kind(file: &str) -> Reading {
    read_with(file.as_bytes(), ReadOptions::default().with_pairs(Pairs::ByKind)).unwrap()
}

/// Each open question as `topic|value|text|answer`.
fn clues(reading: &Reading) -> Vec<String> {
    let clue = |q: &questions::OpenQuestion| {
        format!(
            "{}|{}|{}|{}",
            q.topic().unwrap_or(""),
            q.value().unwrap_or(0),
            q.text(),
            q.answer()
        )
    };
    reading.open.iter().map(clue).collect()
}

pub const GRIDS: [&str; 7] = [
    ",Sky,Farm\n100,Red planet?,It moos?\nAnswer,Mars,Cow\n200,Our star?,It clucks?\nAnswer,Sun,Hen",
    "Review\nPoints,Sky,Farm\n$100,Red planet?,It moos?\n,Mars,Cow\n$200,Our star?,It clucks?\n,Sun,Hen",
    ",Sky,,Farm,\n100,Red planet?,Mars,It moos?,Cow\n200,Our star?,Sun,It clucks?,Hen",
    ",Sky,Farm\n100,Red planet? (Mars),It moos? (Cow)\n200,Our star? (Sun),It clucks? (Hen)",
    ",Sky,Farm\n100,Red planet?,It moos?\n200,Our star?,It clucks?\n\nKey\n,Sky,Farm\n100,Mars,Cow\n200,Sun,Hen",
    "Sky,Farm\n100,100\nRed planet?,It moos?\nMars,Cow\n200,200\nOur star?,It clucks?\nSun,Hen",
    ",100,200\nSky,Red planet?,Our star?\nAnswer,Mars,Sun\nFarm,It moos?,It clucks?\nAnswer,Cow,Hen",
];

#[test]
fn a_board_laid_out_as_a_grid() {
    for grid in GRIDS {
        let reading = by_kind(grid);
        let expected = [
            "Sky|100|Red planet?|Mars",
            "Sky|200|Our star?|Sun",
            "Farm|100|It moos?|Cow",
            "Farm|200|It clucks?|Hen",
        ];
        assert_eq!(clues(&reading), expected, "{grid}");
        assert_eq!((reading.unsure, reading.skipped), (None, vec![]), "{grid}");
        assert_eq!(read(grid.as_bytes()).unwrap().questions[3].right_choice(), "Hen");
    }
    let unanswered = by_kind(",Sky,Farm\n100,Red planet?,It moos?\n200,Our star?,It clucks?");
    assert_eq!(
        (unanswered.open.len(), unanswered.skipped.len(), unanswered.key_options),
        (0, 4, vec![])
    );
}

#[test]
fn on_television_the_answer_is_the_clue() {
    let file = "category,value,answer,question\nSky,100,This planet is red.,Mars\nSky,200,It shines by day.,The Sun";
    let reading = by_kind(file);
    assert_eq!(
        clues(&reading),
        ["Sky|100|This planet is red.|Mars", "Sky|200|It shines by day.|The Sun"]
    );
    assert_eq!(reading.unsure, Some(Doubt::Sides));
    let plain = by_kind("Question,Answer\nWhat is a delta?,Low land where a river meets the sea.");
    assert_eq!((plain.open[0].text(), plain.unsure), ("What is a delta?", None));
}

pub const BRIGHTSPACE: &str = "//Made by hand,,,\nNewQuestion,MC,,\nTitle,Pets,,\nQuestionText,<p>Pet?</p>,HTML,\n\
    Points,2,,\nDifficulty,3,,\nImage,,,\nOption,25,eel,,Wet.\nOption,100,cat,,\nFeedback,It purrs.,,\n,,,\n\
    NewQuestion,TF\nQuestionText,Lead floats.\nPoints,1\nTRUE,0\nFALSE,100\n\
    NewQuestion,MS\nQuestionText,Both?\nOption,1,a\nOption,1,b\n\
    NewQuestion,SA\nQuestionText,Our star?\nAnswer,100,Sun\n\
    NewQuestion,MC\nQuestionText,Who?\nImage,images/who.jpg\nOption,100,me\nOption,0,you\n\
    NewQuestion,O\nQuestionText,Sort.\nItem,a";

#[test]
fn brightspace() {
    let expected = [
        "Pet?|eel|*cat",
        "Lead floats.|True|*False",
        "row 17: SeveralRight",
        "row 21: WrittenAnswer",
        "row 24: NeedsMedia",
        "row 29: Matching",
    ];
    assert_eq!(details(&assert_reads(BRIGHTSPACE, &expected))[0], "|2|3|It purrs.");
    assert_eq!(clues(&by_kind(BRIGHTSPACE)), ["|0|Our star?|Sun"]);
}

pub const BLACKBOARD: &str = "TF\tLead floats.\tfalse\nMC\tPet?\teel\tIncorrect\tcat\tCorrect\n\
    FIB\tOur star?\tSun\tSol\nNUM\t2 + 2?\t4\t0\nESS\tDiscuss.\tAn example\nMAT\tPair.\ta\tb\tc\td";

#[test]
fn blackboard() {
    let written = ["row 3: WrittenAnswer", "row 4: WrittenAnswer", "row 5: WrittenAnswer"];
    let played = ["Lead floats.|True|*False", "Pet?|eel|*cat"];
    assert_reads(BLACKBOARD, &[&played[..], &written, &["row 6: Matching"]].concat());
    assert_eq!(clues(&by_kind(BLACKBOARD)), ["|0|Our star?|Sun", "|0|2 + 2?|4"]);
}

pub const SENSEI: &str = "ID,Question,Type,Random Answer Order,Categories,Answer,Feedback,Teacher Notes\n\
    1,Pet?,multiple-choice,1,Farm,\"Wrong:\"\"Ox, big\"\", Right:Cat, Wrong:Eel\",It purrs.,\n\
    2,Lead floats.,boolean,0,,0,,\n3,Both?,multiple-choice,1,,\"Right:a,Right:b,Wrong:c\",,\n\
    4,Our star?,single-line,0,,Sun,,";

#[test]
fn sensei() {
    let expected = [
        "Pet?|Ox, big|*Cat|Eel",
        "Lead floats.|True|*False",
        "row 4: SeveralRight",
        "row 5: WrittenAnswer",
    ];
    assert_eq!(details(&assert_reads(SENSEI, &expected))[0], "Farm|||It purrs.");
    assert_eq!(clues(&by_kind(SENSEI)), ["|0|Our star?|Sun"]);
}

#[test]
fn moodle_s_second_answer_is_a_second_right_choice() {
    let file = "questionname,questiontext,A,B,C,D,Answer 1,Answer 2,answernumbering,correctfeedback\n\
        One,Pet?,ox,cat,eel,hen,B,,abc,Your answer is correct.\nTwo,Tree?,oak,rye,ivy,elm,A,D,abc,Your answer is correct.\n\
        Three,Fish?,ox,cat,eel,hen,C,,abc,Your answer is correct.\nFour,Bird?,ox,cat,eel,hen,D,,abc,Your answer is correct.";
    let expected = [
        "Pet?|ox|*cat|eel|hen",
        "Fish?|ox|cat|*eel|hen",
        "Bird?|ox|cat|eel|*hen",
        "row 3: SeveralRight",
    ];
    assert_eq!(details(&assert_reads(file, &expected))[0], "|||");
}

#[test]
fn choices_that_carry_their_mark() {
    for choices in [
        "1. eel | 2. cat [Correct] | 3. ox",
        "a) eel; b) cat (correct); c) ox",
        "A) eel B) *cat C) ox",
        "[ ] eel | [x] cat | [ ] ox",
        "eel | cat ✓ | ox",
    ] {
        assert_reads(format!("Question,Answer choices\nPet?,{choices}"), &["Pet?|eel|*cat|ox"]);
    }
}

#[test]
fn one_and_zero_for_true_and_false() {
    let expected = ["Ice floats.|*True|False", "Lead floats.|True|*False"];
    let typed = "Question,Type,Answer\nIce floats.,True/False,1\nLead floats.,True/False,0";
    assert_eq!(assert_reads(typed, &expected).unsure, None);
    let bare = "Question,Answer\nIce floats.,1\nLead floats.,0";
    assert_eq!(assert_reads(bare, &expected).unsure, Some(Doubt::TrueFalse));
    assert_reads(
        "Question,Type,A,B,Answer\nIce floats.,TF,,,1\nLead floats.,TF,,,0\nPet?,MC,eel,cat,2",
        &[expected[0], expected[1], "Pet?|eel|*cat"],
    );
}

#[test]
fn quizlet_does_not_quote_its_definitions() {
    let backs = |file: &str| {
        let reading = read(file.as_bytes()).unwrap();
        assert_eq!((reading.unsure, &reading.skipped[..]), (None, &[][..]), "{file}");
        Vec::from_iter(reading.questions.iter().map(|q| q.right_choice().to_owned()))
    };
    let commas = "fjord,a long, deep inlet\ncay,a low island\nmesa,a high, flat, dry hill";
    for file in [commas, &format!("Term,Definition\n{commas}"), &commas.replace(",a", ", a")] {
        assert_eq!(backs(file), ["a long, deep inlet", "a low island", "a high, flat, dry hill"]);
    }
    assert_eq!(
        backs("fjord\tan inlet\nlong, deep\ncut by ice\ncay\tan island\nmesa\ta hill\nflat"),
        ["an inlet\nlong, deep\ncut by ice", "an island", "a hill\nflat"]
    );
}

#[test]
fn a_grid_without_values() {
    let grid = |cell: fn(&str, &str) -> String| {
        let row =
            |rank| ["cat", "oak", "sea"].map(|it| cell(&format!("This is a {rank} {it}"), it));
        format!("Pets,Trees,Water\n{}\n{}\n", row("big").join(","), row("wee").join(","))
    };
    let reading = by_kind(&grid(|clue, answer| format!("{clue} | {answer}")));
    let last = &reading.open[5];
    assert_eq!((last.text(), last.answer()), ("This is a wee sea", "sea"));
    assert_eq!((last.topic(), last.value()), (Some("Water"), Some(200)));

    let unanswered = by_kind(&grid(|clue, _| clue.to_owned()));
    assert!(unanswered.unsure.is_some() && unanswered.key_options.is_empty());
}
