//! When a sheet's reading is sure, when it asks, and how the user sets it right.

use questions::ColumnRole::{Choice, Ignore, Key, Question, Right, Topic, Wrong};
use questions::{
    Doubt, KeyStyle, Layout, Pairs, ReadOptions, Reading, read, read_laid_out, read_with,
};

use crate::samples::{xlsx, xlsx_row, zip};
use crate::{assert_reads, details, line};

const FOUR: [&str; 4] = [
    "Which one purrs?|Ox|*Cat|Eel|Hen",
    "Which one has acorns?|Ivy|Rye|*Oak|Elm",
    "Which one is red?|*Mars|Venus|Saturn|Earth",
    "Which one is a metal?|Salt|Glass|Wax|*Tin",
];

/// The four questions under a header, each in a row of this pattern.
fn sheet(header: &str, pattern: &str) -> String {
    let row = |(index, question): (usize, &&str)| {
        let (text, choices) = question.split_once('|').unwrap();
        let mut choices: Vec<&str> = choices.split('|').collect();
        let key = choices.iter().position(|choice| choice.starts_with('*')).unwrap();
        choices[key] = &choices[key][1..];
        let mut wrong = choices.clone();
        let fields = [
            ("{right}", wrong.remove(key).to_owned()),
            ("{wrong}", wrong.join(",")),
            ("{q}", text.to_owned()),
            ("{choices}", choices.join(",")),
            (
                "{remarked}",
                choices.iter().map(|c| format!("{c},On {c}.")).collect::<Vec<_>>().join(","),
            ),
            ("{letter}", ["A", "B", "C", "D"][key].to_owned()),
            ("{number}", (key + 1).to_string()),
            ("{row}", (index + 1).to_string()),
            ("{topic}", ["Pets", "Trees", "Space", "Stuff"][index].to_owned()),
            ("{points}", ["2", "1", "3", "1"][index].to_owned()),
        ];
        fields.iter().fold(format!("{pattern}\n"), |row, (name, cell)| row.replace(name, cell))
    };
    format!("{header}\n{}", FOUR.iter().enumerate().map(row).collect::<String>())
}

fn roles(reading: &Reading) -> String {
    reading.tables[0].roles.iter().map(|role| role.name()).collect::<Vec<_>>().join(",")
}

fn laid_out(file: &str, layouts: &[Layout]) -> Reading {
    read_laid_out(file.as_bytes(), ReadOptions::default(), layouts).unwrap()
}

fn lines(reading: &Reading) -> Vec<String> {
    reading.questions.iter().map(line).collect()
}

fn answers(reading: &Reading) -> Vec<&str> {
    reading.questions.iter().map(|question| question.right_choice()).collect()
}

const PROVEN: [(&str, &str); 17] = [
    ("Question,A,B,C,D,Answer", "{q},{choices},{letter}"),
    (
        "Kysymys,Aihe,Valinta 1,Valinta 2,Valinta 3,Valinta 4,Oikea",
        "{q},{topic},{choices},{number}",
    ),
    ("Nro,Kysymys,Kuva,V1,V2,V3,V4,Oikea", "{row},{q},ei,{choices},{number}"),
    (
        "Kérdés,1. válasz,2. válasz,3. válasz,4. válasz,Helyes válasz,Pont",
        "{q},{choices},{number},{points}",
    ),
    ("番号,設問,図,肢一,肢二,肢三,肢四,答", "{row},{q},なし,{choices},{number}"),
    ("题目,选项Ａ,选项Ｂ,选项Ｃ,选项Ｄ,答案", "{q},{choices},{letter}"),
    ("Câu hỏi,Đáp án A,Đáp án B,Đáp án C,Đáp án D,Đáp án đúng", "{q},{choices},{right}"),
    ("Fråga,Val A,Om A,Val B,Om B,Val C,Om C,Val D,Om D,Rätt", "{q},{remarked},{letter}"),
    ("Question,A,Note,B,Note,C,Note,D,Note,Answer", "{q},{remarked},{letter}"),
    (
        "Question,Option A,Option A reply,Option B,Option B reply,Option C,Option C reply,Option D,Option D reply,Key",
        "{q},{remarked},{letter}",
    ),
    ("Question,Question text,A,B,C,D,Answer", "Q{row},{q},{choices},{letter}"),
    ("Question,Wording,A,B,C,D,Answer", "{row},{q},{choices},{letter}"),
    (
        "questionname,questiontext,A,B,C,D,Answer 1,Answer 2",
        "{topic},<p>{q}</p>,{choices},{letter},",
    ),
    ("", "{q},{choices},{number}"),
    ("", "{q},none,{choices},{number}"),
    ("", "{q},{choices},It is in chapter {row} of the book.,{letter}"),
    ("", "{q},{choices},See page {row},{letter}"),
];

#[test]
fn what_headings_or_cells_prove_is_not_asked() {
    for (header, pattern) in PROVEN {
        let reading = assert_reads(sheet(header, pattern), &FOUR);
        assert_eq!((reading.unsure, reading.key_options), (None, vec![]), "{header} {pattern}");
    }
}

#[test]
fn the_roles_that_are_shown_give_the_same_reading() {
    for (header, pattern) in PROVEN {
        let file = sheet(header, pattern);
        let table = &read(file.as_bytes()).unwrap().tables[0];
        assert_eq!(lines(&laid_out(&file, &[table.layout()])), FOUR, "{file}");
        // With one more role, they are no longer just confirmed.
        let wider = file.replace('\n', ",,,Week\n").replacen(",,,Week", "", 1);
        let table = &read(wider.as_bytes()).unwrap().tables[0];
        let changed =
            table.layout().with_role(table.roles.len() - 1, questions::ColumnRole::Difficulty);
        assert_eq!(
            answers(&laid_out(&wider, &[changed])),
            ["Cat", "Oak", "Mars", "Tin"],
            "{wider}"
        );
    }
}

#[test]
fn a_guess_that_bears_on_the_key_holds_the_questions_back() {
    use KeyStyle::{FirstChoice, Letter, Number, Text};
    let cases: [(&str, &str, &[KeyStyle]); 6] = [
        (
            "Kysymys,Oikea,Väärä 1,Väärä 2,Väärä 3,Pisteet",
            "{q},{right},{wrong},{points}",
            &[Number, FirstChoice],
        ),
        ("Kysymys,Oikea,Väärä,Väärä,Väärä", "{q},{right},{wrong}", &[FirstChoice]),
        ("Kysymys,Väärä 1,Väärä 2,Väärä 3,Oikea", "{q},{wrong},{right}", &[Text]),
        ("Question,Best,Option 1,Option 2,Option 3", "{q},{right},{wrong}", &[FirstChoice]),
        ("", "{q},{right},{wrong},{points}", &[Number, FirstChoice]),
        ("", "{q},{choices},{topic},{letter}", &[Letter]),
    ];
    for (header, pattern, options) in cases {
        let file = sheet(header, pattern);
        let reading = read(file.as_bytes()).unwrap();
        assert_eq!((reading.unsure, reading.questions.len()), (Some(Doubt::Columns), 0), "{file}");
        assert_eq!(reading.key_options, options, "{file}");
        let pick = ReadOptions::default().with_key(options[options.len() - 1]);
        let picked = read_with(file.as_bytes(), pick).unwrap();
        assert_eq!(answers(&picked), ["Cat", "Oak", "Mars", "Tin"], "{file}");
        assert_eq!((picked.unsure, &picked.key_options[..]), (None, options));
    }
}

#[test]
fn the_first_choice_is_not_offered_where_the_file_says_otherwise() {
    for file in [
        "Question,A,B,C\nPet?,ox,cat,E\nTree?,oak,rye,F\nFish?,eel,hen,G",
        "Question,A,B\nPet?,ox,*cat\nTree?,oak,rye\nFish?,eel,hen",
    ] {
        let reading = read(file.as_bytes()).unwrap();
        assert_eq!((reading.unsure, reading.key_options), (Some(Doubt::Columns), vec![]), "{file}");
    }
}

#[test]
fn the_user_sets_the_roles() {
    let file = sheet("", "{q},{topic},{choices},{letter}");
    let layout =
        Layout::default().with_roles([Question, Topic, Choice, Choice, Choice, Choice, Key]);
    let reading = laid_out(&file, &[layout]);
    assert_eq!((lines(&reading), reading.unsure), (FOUR.map(String::from).to_vec(), None));
    assert_eq!(details(&reading)[1], "Trees|||");

    let file =
        sheet("Kysymys,Oikea,Väärä 1,Väärä 2,Väärä 3,Pisteet", "{q},{right},{wrong},{points}");
    let layout = Layout::default().with_roles([Question, Right, Wrong, Wrong, Wrong]);
    let reading = laid_out(&file, &[layout]);
    assert_eq!(
        (&lines(&reading)[0][..], reading.unsure),
        ("Which one purrs?|*Cat|Ox|Eel|Hen", None)
    );
    assert_eq!(roles(&reading), "question,right,wrong,wrong,wrong,ignore");
    assert_eq!(reading.tables[0].unused, [5]);
}

#[test]
fn the_user_sets_the_header() {
    let file = "Maa,Pääkaupunki\nPeru,Lima\nKuuba,Havanna";
    assert_eq!(answers(&laid_out(file, &[Layout::default().with_header(1)])), ["Lima", "Havanna"]);
    let file = "Country,Capital\nPeru,Lima\nCuba,Havana";
    assert_eq!(answers(&laid_out(file, &[])), ["Lima", "Havana"]);
    let reading = laid_out(file, &[Layout::default().with_header(None)]);
    assert_eq!((answers(&reading).len(), reading.tables[0].header), (3, None));
}

#[test]
fn a_layout_is_remembered_by_its_headings() {
    let file = sheet("Kysymys,Oikea,Väärä,Väärä,Väärä", "{q},{right},{wrong}");
    let table = read(file.as_bytes()).unwrap().tables.remove(0);
    let stored = serde_json::to_string(&table.layout_to_remember()).unwrap();
    assert_eq!(
        stored,
        format!(
            r#"{{"target":{{"headings":"{}"}},"header":"find","roles":["question","right","wrong","wrong","wrong"]}}"#,
            "b564eb75c6f1e620"
        )
    );
    let remembered = [serde_json::from_str(&stored).unwrap()];

    let next = laid_out(
        "Viikko 2\n\nKYSYMYS;Oikea; Väärä;Väärä;Väärä\nKala?;hauki;kissa;koira;kana",
        &remembered,
    );
    assert_eq!((lines(&next), next.unsure), (vec!["Kala?|*hauki|kissa|koira|kana".into()], None));
    assert_eq!(lines(&laid_out(&sheet(PROVEN[0].0, PROVEN[0].1), &remembered)), FOUR);
}

#[test]
fn the_preview_names_what_was_not_used() {
    let file =
        "Unit 2\nWeek,Question,A,B,Answer,Blank,Notes,,Value\n7,Pet?,eel,cat,B,,It purrs.,x,２００";
    let reading = read(file.as_bytes()).unwrap();
    assert_eq!(details(&reading), ["|200||It purrs."]);
    let table = &reading.tables[0];
    assert_eq!(
        roles(&reading),
        "ignore,question,choice,choice,key,ignore,explanation,ignore,value"
    );
    assert_eq!(
        table.unused.iter().map(|&c| table.column_name(c)).collect::<Vec<_>>(),
        ["Week", "H"]
    );
    assert_eq!(
        (table.header, table.rows[2].number, &table.rows[2].cells[1][..]),
        (Some(2), 3, "Pet?")
    );
    assert_eq!(
        serde_json::from_str::<Reading>(&serde_json::to_string(&reading).unwrap()).unwrap(),
        reading
    );
}

#[test]
fn the_remark_on_the_right_choice_explains_it() {
    let reading = read(sheet(PROVEN[8].0, PROVEN[8].1).as_bytes()).unwrap();
    assert_eq!(details(&reading)[..2], ["|||On Cat.", "|||On Oak."]);
}

#[test]
fn a_second_table_has_its_own_columns() {
    for (first, second) in [
        ("Question,A,B,C,D,Answer", "\nRound two\nAnswer,Question,A,B,C,D"),
        ("Question,A,B,C,D,Answer", "Answer,Question,A,B,C,D"),
        ("Kysymys,A,B,C,D,Oikea", "\nOikea,Kysymys,A,B,C,D"),
        ("", "\nAnswer,Question,A,B,C,D"),
    ] {
        let file =
            sheet(first, "{q},{choices},{letter}") + &sheet(second, "{letter},{q},{choices}");
        let reading = assert_reads(file, &[FOUR, FOUR].concat());
        assert_eq!((reading.tables.len(), reading.unsure, reading.title), (2, None, None));
    }
    let page = sheet("Page\nQuestion,A,B,C,D,Answer", "{q},{choices},{letter}");
    assert_eq!(assert_reads(page.repeat(2), &[FOUR, FOUR].concat()).tables.len(), 1);
}

#[test]
fn a_sheet_that_was_passed_over_can_be_taken_and_another_left() {
    let quiz =
        xlsx_row(&["Question", "A", "B", "Answer"]) + &xlsx_row(&["Pet?", "eel", "cat", "B"]);
    let list = xlsx_row(&["hund", "dog"]) + &xlsx_row(&["katt", "cat"]);
    let file = zip(&xlsx(&[("Words", &list), ("Quiz", &quiz)]));
    let tables = read(&file).unwrap().tables;
    assert_eq!(
        Vec::from_iter(tables.iter().map(|t| (&t.sheet[..], t.is_read))),
        [("Words", false), ("Quiz", true)]
    );
    let layouts =
        [tables[0].layout().with_roles([Right, Question]), tables[1].layout().with_roles([Ignore])];
    assert_eq!(
        answers(&read_laid_out(&file, ReadOptions::default(), &layouts).unwrap()),
        ["hund", "katt"]
    );
}

#[test]
fn questions_are_open_and_terms_get_choices_unless_the_user_says() {
    let count = |file: &str, pairs| {
        let reading = read_with(file.as_bytes(), ReadOptions::default().with_pairs(pairs)).unwrap();
        (reading.questions.len(), reading.open.len(), reading.pairs.unwrap())
    };
    let (open, drawn) = ((0, 2, Pairs::Open), (2, 0, Pairs::Drawn));
    for (file, by_kind) in [
        ("Question,Answer\nPet?,cat\nTree?,oak", open),
        ("Pet?\tcat\nTree?\toak", open),
        ("Term,Definition\nhund,dog\nkatt,cat", drawn),
        ("hund - dog\nkatt - cat", drawn),
    ] {
        let counts = [Pairs::ByKind, Pairs::Open, Pairs::Drawn].map(|pairs| count(file, pairs));
        assert_eq!(counts, [by_kind, open, drawn], "{file}");
    }
}

#[test]
fn the_names_of_two_columns_are_no_card() {
    for (file, first) in [
        ("Element,Symbol\nIron,Fe\nGold,Au", "Iron"),
        ("English\tSwedish\ndog\thund\ncat\tkatt", "dog"),
        ("Siege,When\nAcre,1291\nVienna,1683", "Acre"),
        ("Spørsmål,Svar\nHva maler?,Katt\nHva bjeffer?,Hund", "Hva maler?"),
        ("Peru,Lima\nCuba,Havana\nChad,N'Djamena", "Peru"),
        ("book,libro\ncat,gato\ndog,perro", "book"),
    ] {
        let reading = read(file.as_bytes()).unwrap();
        assert_eq!((reading.questions[0].text(), reading.unsure), (first, None));
    }
}
