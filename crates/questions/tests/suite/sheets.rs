//! Spreadsheets: templates, home-made sheets, their keys, and the ways they are saved.

use questions::{Format, KeyStyle, ReadOptions, read, read_with};

use crate::samples::{ods, ods_row, xlsx, xlsx_row, zip};
use crate::{assert_reads, details, line};

const TWO: [&str; 2] = ["Red planet?|Venus|*Mars|Earth", "Ringed planet?|*Saturn|Mars|Venus"];

/// The two questions under a header, with these keys.
fn planets(header: &str, keys: [&str; 2]) -> String {
    let [first, second] = keys;
    format!(
        "{header}\nRed planet?,Venus,Mars,Earth,{first}\nRinged planet?,Saturn,Mars,Venus,{second}\n"
    )
}

#[test]
fn headers_in_seven_languages_and_many_spellings() {
    for header in [
        " QUESTION , a , b , c , KEY ",
        "question_text,optionA,option_b,OPTIONC,correctAnswer",
        "Item,Choice (A),Choice (B),Choice (C),Right answer",
        "Question,Answer,Answer,Answer,Correct",
        "Question,Choices,,,Answer",
        "Question,First,Second,Third,Answer",
        "Question,A,B,C,Which one",
        "Pregunta,Opción 1,Opción 2,Opción 3,Respuesta correcta",
        "Frage,Antwort A,Antwort B,Antwort C,Lösung",
        "Énoncé,Réponse 1,Réponse 2,Réponse 3,Bonne réponse",
        "Pergunta,Alternativa A,Alternativa B,Alternativa C,Gabarito",
        "Вопрос,Вариант 1,Вариант 2,Вариант 3,Правильный ответ",
        "שאלה,תשובה א,תשובה ב,תשובה ג,התשובה הנכונה",
        "",
    ] {
        assert_reads(planets(header, ["B", "A"]), &TWO);
    }
}

#[test]
fn keys_in_many_spellings() {
    for keys in [
        ["b", "(A)"],
        ["2", "1.0"],
        ["Option B", "option_a"],
        ["Answer 2", "Answer 1"],
        ["MARS ", "Saturn."],
        ["B) Mars", "A - Saturn"],
        ["б", "а"],
        ["ב", "א"],
        ["B", "Saturn"],
    ] {
        assert_reads(planets("Question,A,B,C,Answer", keys), &TWO);
    }
}

#[test]
fn a_doubtful_key_skips_its_row() {
    let sheet = |key| planets("Question,A,B,C,Answer", ["B", key]);
    for key in ["D", "1", "Saturnus", "A) Mars"] {
        assert_reads(sheet(key), &[TWO[0], "row 3: Invalid(NoSuchAnswer)"][..]);
    }
    for key in ["\"A, C\"", "AC", "A and C"] {
        assert_reads(sheet(key), &[TWO[0], "row 3: SeveralRight"]);
    }
    assert_reads(sheet(""), &[TWO[0], "row 3: NoKey"]);
    // This В is Cyrillic.
    assert_reads(sheet("В"), &[TWO[0], "row 3: AmbiguousKey"]);
}

#[test]
fn keys_go_by_label_whatever_the_order_or_the_blanks() {
    assert_reads(
        "Answer,C,A,Question,B\nA,z,x,Which?,y\nC,z,x,Gap?,\nB,z,x,Blank?,",
        &["Which?|*x|y|z", "Gap?|x|*z", "row 4: Invalid(NoSuchAnswer)"],
    );
    assert_reads(
        "Question,A,B,D,Answer\nWhich?,x,y,z,D\nLost?,x,y,z,C",
        &["Which?|x|y|*z", "row 3: Invalid(NoSuchAnswer)"],
    );
}

#[test]
fn the_whole_column_decides_between_number_and_text() {
    let sums = "Question,A,B,C,Answer\n1+1?,2,3,4,2\n";
    assert_reads(format!("{sums}5+5?,9,10,11,10"), &["1+1?|*2|3|4", "5+5?|9|*10|11"]);
    let proof = "5+5?,9,11,10,3\n".repeat(10);
    let reading = read(format!("{sums}{proof}").as_bytes()).unwrap();
    assert_eq!((line(&reading.questions[0]), reading.unsure), ("1+1?|2|*3|4".into(), None));
}

#[test]
fn one_key_that_is_both_a_place_and_an_answer_is_asked_about() {
    use KeyStyle::{Letter, Number, Text};
    let vitamins = "Question,A,B,C,D,Answer\nFor scurvy?,A,B12,D,C,C\nPet?,ox,cat,eel,hen,B";
    assert_reads(vitamins, &["Pet?|ox|*cat|eel|hen", "row 2: AmbiguousKey"]);
    assert_asks(vitamins, &[(Letter, "For scurvy?|A|B12|*D|C"), (Text, "For scurvy?|A|B12|D|*C")]);
    let as_text = read_with(vitamins.as_bytes(), ReadOptions::default().with_key(Text)).unwrap();
    assert_eq!((as_text.questions[1].right_choice(), as_text.unsure), ("cat", None));
    assert_asks(
        "Question,A,B,C,Answer\n1+1?,2,3,4,2\n5+5?,9,11,10,3",
        &[(Number, "1+1?|2|*3|4"), (Text, "1+1?|*2|3|4")],
    );
    // The heading says which it is.
    assert_reads(
        vitamins.replace("Answer", "Correct letter"),
        &["For scurvy?|A|B12|*D|C", "Pet?|ox|*cat|eel|hen"],
    );
}

#[test]
fn one_and_zero_beside_true_and_false_may_be_places_or_words() {
    assert_asks(
        "Question,A,B,Answer\nIce floats.,True,False,1\nLead floats.,True,False,0\nIron floats.,True,False,0",
        &[
            (KeyStyle::NumberFromZero, "Ice floats.|True|*False"),
            (KeyStyle::Text, "Ice floats.|*True|False"),
        ],
    );
}

#[track_caller]
fn assert_asks(sheet: &str, options: &[(KeyStyle, &str)]) {
    let reading = read(sheet.as_bytes()).unwrap();
    assert_eq!(reading.key_options, options.iter().map(|option| option.0).collect::<Vec<_>>());
    for &(style, first) in options {
        assert!(reading.questions.iter().all(|question| line(question) != first));
        let picked = read_with(sheet.as_bytes(), ReadOptions::default().with_key(style)).unwrap();
        assert_eq!(line(&picked.questions[0]), first);
        assert_eq!(picked.key_options, reading.key_options);
    }
}

#[test]
fn the_user_decides_what_the_column_cannot() {
    use KeyStyle::{FirstChoice, Letter, Number, NumberFromZero, Text};
    assert_asks(
        "Question,A,B,C,Answer\n1+1?,2,3,1,2\n3-2?,1,2,3,1",
        &[(Number, "1+1?|2|*3|1"), (Text, "1+1?|*2|3|1")],
    );
    assert_asks(
        "Question,1,2,3,Answer\nVowel?,B,A,C,A",
        &[(Letter, "Vowel?|*B|A|C"), (Text, "Vowel?|B|*A|C")],
    );
    let zero = planets("Question,A,B,C,Answer", ["1", "0"]);
    assert_asks(&zero, &[(Number, "Red planet?|*Venus|Mars|Earth"), (NumberFromZero, TWO[0])]);
    assert_asks("Question,A,B\nPet?,cat,eel", &[(FirstChoice, "Pet?|*cat|eel")]);
    assert_asks("Pet?\tcat\teel\tox\nTree?\toak\tivy\trye", &[(FirstChoice, "Pet?|*cat|eel|ox")]);
    assert_asks(
        "1+1?,2,3,4,1\n2+2?,4,3,5,2",
        &[(Number, "1+1?|*2|3|4"), (FirstChoice, "1+1?|*2|3|4|1")],
    );
}

#[test]
fn keys_counted_from_zero() {
    assert_reads(planets("question,a,b,c,answer_index", ["1", "0"]), &TWO);
    assert_reads(
        planets("Question,A,B,C,Answer", ["1", "0"]) + "Pet?,cat,eel,ox,0",
        &[TWO[0], TWO[1], "Pet?|*cat|eel|ox"],
    );
}

#[test]
fn templates_of_the_quiz_sites() {
    let kahoot = ",Quiz template\n,Fill in the rows.\n\n\n\n\n\n\
        ,Question - max 95 characters,Answer 1 - max 60,Answer 2 - max 60,Answer 3 - max 60,Time limit (sec),Correct answer(s) - one or more\n\
        1,1+1?,3,2,1,20,2\n2,Even?,2,4,5,20,\"1,2\"\n3,,,,,20,\n4";
    assert_eq!(assert_reads(kahoot, &["1+1?|3|*2|1", "row 10: SeveralRight"]).title, None);
    let blooket = "\"Blooket\nImport Template\",,,\nQuestion #,Question Text,Answer 1,Answer 2,\"Answer 3\n(Optional)\",\"Time Limit (sec)\n(Max: 300)\",\"Correct Answer(s)\n(Answer #)\"\n1,Tag?,@Test,@Run,,5,1\n2,,,,,,";
    assert_reads(blooket, &["Tag?|*@Test|@Run"]);
    let quizizz = "Question Text,Question Type,Option 1,Option 2,Correct Answer,Time in seconds,Image Link\n\
        What to ask (required),Its type,A choice (required),A choice (required),Which,How long (optional),\n\
        Pet?,Multiple Choice,eel,cat,2,20,\nType it,Fill-in-the-Blank,cat,Cat,,,\nLike it?,Poll,yes,no,,,\nWho?,,me,you,1,,me.png";
    assert_reads(
        quizizz,
        &["Pet?|eel|*cat", "row 4: WrittenAnswer", "row 5: OtherKind", "row 6: NeedsMedia"],
    );
    let gimkit = "Import Template\nQuestion,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)\n1+1?,2,1,3\nGrade?,B,A,\nWhat, then?,x,y,z";
    assert_reads(gimkit, &["1+1?|*2|1|3", "Grade?|*B|A", "row 5: Malformed"]);
}

#[test]
fn other_layouts() {
    assert_reads(
        "Question,Options,Answer\nPet?,eel | cat,cat\nTree?,\"['oak', 'ivy']\",oak",
        &["Pet?|eel|*cat", "Tree?|*oak|ivy"],
    );
    assert_reads("Question,A,B\nPet?,eel,*cat", &["Pet?|eel|*cat"]);
    assert_reads(
        "Question,A,B,Answer\nPet?,A) eel,B) cat,B\nFish swim.,,,T",
        &["Pet?|eel|*cat", "Fish swim.|*True|False"],
    );
    assert_reads("Question,Answer,Option 2,Option 3\nPet?,cat,eel,ox", &["Pet?|*cat|eel|ox"]);
    assert_reads(
        "| Question | A | B | Answer |\n|---|---|---|---|\n| Pet? | eel | cat | B |",
        &["Pet?|eel|*cat"],
    );
    assert_reads(
        "Frage;Antwort\nEis ist kalt.;wahr\nEis ist heiß.;FALSCH",
        &["Eis ist kalt.|*Wahr|Falsch", "Eis ist heiß.|Wahr|*Falsch"],
    );
    assert_reads(
        "Question,A,B,Answer\nIs <b> bold?,List<String>,&amp;,A",
        &["Is <b> bold?|*List<String>|&amp;"],
    );
}

#[test]
fn topics_values_difficulty_and_explanations() {
    let sheet = "Unit 4\nCategory;Points;Question;A;B;Answer;Level;Answer explanation\n\
        Sea;$1,000;a?;x;y;A;hard;So.\n;200.0;b?;x;y;A;1;\nSky;1.000;c?;x;y;A;;\n;n/a;d?;x;y;A;Fácil;";
    let reading = read(sheet.as_bytes()).unwrap();
    assert_eq!(details(&reading), ["Sea|1000|3|So.", "Sea|200|1|", "Sky|1000||", "Sky||1|"]);
    assert_eq!(reading.title.as_deref(), Some("Unit 4"));
}

#[test]
fn columns_found_without_a_header() {
    for sheet in [
        "1,Red planet?,Venus,Mars,Earth,20,2\n2,Ringed planet?,Saturn,Mars,Venus,30,1",
        "Red planet?\tMars\tVenus\tMars\tEarth\nRinged planet?\tSaturn\tSaturn\tMars\tVenus",
        "Planets\n\nB;Red planet?;Venus;Mars;Earth\nA;Ringed planet?;Saturn;Mars;Venus",
    ] {
        assert_reads(sheet, &TWO);
    }
    let full = "Space,100,Red planet?,Venus,Mars,Earth,B,It is rusty.\nSpace,200,Ringed planet?,Saturn,Mars,Venus,A,Of ice.";
    assert_eq!(
        details(&assert_reads(full, &TWO)),
        ["Space|100||It is rusty.", "Space|200||Of ice."]
    );
    assert_reads(
        "Pet?,eel,cat,B\nTree?,ivy,rye,oak,C\nFish?,eel,ox,cat,hen,A",
        &["Pet?|eel|*cat", "Tree?|ivy|rye|*oak", "Fish?|*eel|ox|cat|hen"],
    );
    let statements = "Mar;El mar es salado;true;1\nMar;El coral es una planta;false;1";
    assert_reads(
        statements,
        &["El mar es salado|*True|False", "El coral es una planta|True|*False"],
    );
    assert_reads(
        "Pet?,eel,cat,ox,1,2\nTree?,oak,ivy,rye,3,1",
        &["row 1: AmbiguousKey", "row 2: AmbiguousKey"],
    );
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let clean =
        "Pregunta,A,B,Respuesta\n¿Qué estación sigue al otoño…?,El invierno,La “primavera”,A\n";
    let utf_16 =
        |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 10] = [
        format!("\u{feff}{clean}").into(),
        utf_16(u16::to_le_bytes, &format!("\u{feff}{}", clean.replace(',', "\t"))),
        utf_16(u16::to_be_bytes, &format!("\u{feff}{clean}")),
        encoding_rs::WINDOWS_1252.encode(clean).0.into(),
        clean.replace('\n', "\r").into(),
        clean.replace(',', ";").replace('\n', ";\r\n;;;\r\n").into(),
        format!("sep=^\n{}", clean.replace(',', "^")).into(),
        format!("Repaso, tema 2\n\n{clean}").into(),
        clean.replace(",El invierno", " , \"El invierno\" ").into(),
        format!("```csv\n{clean}```").into(),
    ];
    for file in files {
        assert_reads(file, &["¿Qué estación sigue al otoño…?|*El invierno|La “primavera”"]);
    }
    let russian = "Вопрос;А;Б;Ответ\nКакая река длиннее?;Волга;Нева;А";
    assert_reads(encoding_rs::WINDOWS_1251.encode(russian).0, &["Какая река длиннее?|*Волга|Нева"]);
    let hebrew = "שאלה,א,ב,תשובה\nאיזה ים מלוח יותר?,ים המלח,הים התיכון,א";
    assert_reads(
        encoding_rs::WINDOWS_1255.encode(hebrew).0,
        &["איזה ים מלוח יותר?|*ים המלח|הים התיכון"],
    );
}

#[test]
fn a_stray_quote_costs_no_other_row() {
    let sheet = "Question,A,B,Answer\n\"Open?,x,y,A\n\"Hi\" means?,x,y,B\n\"Last, too?\",x,y,A";
    assert_reads(sheet, &["\"Open?|*x|y", "\"Hi\" means?|x|*y", "Last, too?|*x|y"]);
}

#[test]
fn a_workbook_is_read_as_it_is_shown() {
    let header = xlsx_row(&["Question", "A", "B", "C", "D", "Answer"]);
    let numbers = "<row><c t=\"str\"><v>Half?</v></c><c s=\"1\"><v>0.5</v></c><c s=\"2\"><v>36526</v></c>\
        <c s=\"3\"><v>2</v></c><c><v>0.30000000000000004</v></c><c><v>1</v></c></row>\
        <row r=\"1048576\"><c r=\"XFD1048576\"><v>7</v></c></row>";
    let sheets = [
        ("Read me", &xlsx_row(&["Class", "7b"])[..]),
        ("Sums", &(header.clone() + numbers)),
        (
            "Pets",
            &(header
                + &xlsx_row(&["Pet?", "eel", "cat", "", "", "B"])
                + &xlsx_row(&["Lost?", "x", "y"])),
        ),
    ];
    let reading = assert_reads(
        zip(&xlsx(&sheets)),
        &["Half?|*50%|2000-01-01|2.00|0.3", "Pet?|eel|*cat", "row 3 of Pets: NoKey"],
    );
    assert_eq!(
        (reading.format, details(&reading)),
        (Format::Xlsx, vec!["Sums|||".into(), "Pets|||".into()])
    );
}

#[test]
fn open_document_repeats_are_counted() {
    let rows = [
        ods_row(&["Question", "A", "B", "Answer"]),
        "<table:table-row table:number-rows-repeated=\"1000000\"><table:table-cell/></table:table-row>".into(),
        ods_row(&["a<text:s text:c=\"2\"/>&amp; b?", "x", "<text:span>y</text:span>", "B"]),
        ods_row(&["Lost?", "x", "y"]),
    ];
    assert_reads(zip(&ods(&rows.concat())), &["a  & b?|x|*y", "row 1000003: NoKey"]);
}

#[test]
fn a_column_marked_as_right_is_a_choice_and_no_key() {
    assert_reads("Question,Answer 1 (correct),Answer 2,Answer 3\n1+1?,2,3,4", &["1+1?|*2|3|4"]);
}

#[test]
fn a_tick_beside_each_choice() {
    for sheet in [
        "Question,Answer 1,Correct 1,Answer 2,Correct 2\nPet?,eel,0,cat,1\nBoth?,a,x,b,x",
        "\nMC\tPet?\teel\tincorrect\tcat\tcorrect\nMA\tBoth?\ta\tcorrect\tb\tcorrect",
    ] {
        assert_reads(sheet, &["Pet?|eel|*cat", "row 3: SeveralRight"]);
    }
}

#[test]
fn a_row_that_only_looks_like_a_header_or_like_gift() {
    let first = "Which question?|*Correct|Wrong";
    assert_reads("Which question?,Correct,Wrong,A\nPet?,eel,cat,B", &[first, "Pet?|eel|*cat"]);
    assert_reads(
        "Is {=} one?,x,y,A\nb?,x,y,B\nc?,x,y,B",
        &["Is {=} one?|*x|y", "b?|x|*y", "c?|x|*y"],
    );
    let opposites = read(b"up\tdown\nin\tout\nhot\tcold\nfront\tback\nwet\tdry").unwrap();
    assert_eq!(opposites.questions.len(), 5);
}

#[test]
fn rows_with_more_or_less_than_the_header() {
    let sheet = "Question,A,B,Answer\nNoted?,x,y,B,ask Ana\nOne, two?,x,B,A\nc?,x,y,A\nd?,x,y,A";
    assert_reads(sheet, &["Noted?|x|*y", "c?|*x|y", "d?|*x|y", "row 3: Malformed"]);
    assert_reads("No,A,B,Answer\n1,x,y,A", &["row 2: Invalid(NoText)"]);
}

#[test]
fn a_statement_among_clues_lends_no_choice() {
    let reading = read(b"Clue,Answer\nPet?,cat\nIce floats.,True\nTree?,oak").unwrap();
    assert_eq!(line(&reading.questions[1]), "Ice floats.|*True|False");
    assert_eq!(reading.questions[0].choices().len(), 2);
}

#[test]
fn a_pick_for_one_sheet_leaves_the_others_alone() {
    let sheet = |rows: &[[&str; 4]]| {
        xlsx_row(&["Question", "A", "B", "Answer"])
            + &rows.iter().map(|r| xlsx_row(r)).collect::<String>()
    };
    let open = sheet(&[["1+1?", "2", "3", "2"]]);
    let clear = sheet(&[["4-2?", "2", "6", "2"], ["5+5?", "9", "10", "10"]]);
    let file = zip(&xlsx(&[("Open", &open), ("Clear", &clear)]));
    let reading = read_with(&file, ReadOptions::default().with_key(KeyStyle::Number)).unwrap();
    let lines: Vec<String> = reading.questions.iter().map(line).collect();
    assert_eq!(lines, ["1+1?|2|*3", "4-2?|*2|6", "5+5?|9|*10"]);
}

#[test]
fn a_fraction_is_not_taken_for_whole_points() {
    let points = |cell: &str| {
        let sheet = format!("Points;Question;A;B;Answer\n{cell};a?;x;y;A");
        read(sheet.as_bytes()).unwrap().questions[0].value()
    };
    assert_eq!(["0.500", "0,250", ".5", "$.50", "1.5"].map(points), [None; 5]);
    assert_eq!(["1.500", "Rs.500", "5.00"].map(points), [1500, 500, 5].map(Some));
}
