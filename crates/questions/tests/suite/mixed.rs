//! Open questions stand beside those with choices: in readings, in banks and on boards.

use questions::{Bank, Board, Item, MixedBank, MixedBoard, OpenQuestion, Question, Topic, read};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

use crate::pictures::assert_shows;

fn plain() -> Board {
    let question = Question::new("2 + 2?", ["3", "4"], 1).unwrap();
    Board::new("Sums", vec![100, 200], vec![Topic::new("Adding", vec![Some(question), None])])
        .unwrap()
}

#[test]
fn a_plain_board_is_written_as_it_always_was() {
    const JSON: &str = r#"{"format":"parlor-board","version":1,"title":"Sums","values":[100,200],"topics":[{"name":"Adding","questions":[{"text":"2 + 2?","choices":["3","4"],"answer":1},null]}]}"#;
    const CSV: &str = "\u{feff}Parlor board,Sums,1 x 2\r\n\
        Topic,Value,Question,Choice A,Choice B,Choice C,Choice D,Correct letter,Explanation\r\n\
        Adding,100,2 + 2?,3,4,,,B,\r\nAdding,200,,,,,,,\r\n";
    let mixed = MixedBoard::from(plain());
    assert_eq!(
        [serde_json::to_string(&plain()).unwrap(), serde_json::to_string(&mixed).unwrap()],
        [JSON; 2]
    );
    assert_eq!([plain().to_csv(), mixed.to_csv()], [CSV; 2]);
}

#[test]
fn only_a_mixed_board_reads_version_2() {
    let last = OpenQuestion::new("Why?", "So").unwrap().with_topic("Logic").with_value(5);
    let board = MixedBoard::from(plain()).with_doubles([(0, 1), (0, 0), (0, 0), (9, 9)]);
    let mut json = serde_json::to_value(board.with_final(Some(last.into()))).unwrap();
    assert_eq!((&json["version"], &json["doubles"]), (&json!(2), &json!([[0, 0]])));
    assert_eq!(json["final"], json!({"text": "Why?", "answer": "So", "topic": "Logic"}));
    assert!(serde_json::from_value::<Board>(json.clone()).is_err());
    assert_eq!(read(json.to_string().as_bytes()).unwrap().board, None);

    json["version"] = json!(3);
    assert!(serde_json::from_value::<MixedBoard>(json.clone()).is_err());
    assert_eq!(read(json.to_string().as_bytes()), Err(questions::ReadError::NewerVersion));
}

#[test]
fn an_item_is_checked_as_the_kind_that_it_is() {
    for bad in [
        json!({"text": "Why?", "answer": 1}),
        json!({"text": "Why?", "answer": " "}),
        json!({"text": "Why?", "choices": ["a", "b"], "answer": "a"}),
    ] {
        assert!(serde_json::from_value::<Item>(bad).is_err());
    }
}

#[test]
fn both_banks_deal_alike() {
    let question = |n| {
        Question::new(format!("{n}?"), ["a", "b"], 0).unwrap().with_topic(format!("T{}", n % 7))
    };
    let bank = Bank::new("Many", (0..100).map(question).collect()).unwrap();
    let mixed: MixedBank = serde_json::from_value(serde_json::to_value(&bank).unwrap()).unwrap();
    let rng = || StdRng::seed_from_u64(3);
    let (deal, mixed) = (bank.deal(&[1, 2], &mut rng()), mixed.deal(&[1, 2], &mut rng()));
    assert_eq!((MixedBoard::from(deal.board), deal.used), (mixed.board, mixed.used));
}

#[test]
fn items_keep_the_order_of_the_file() {
    let file = "One? {=1}\n\nTwo? {=a ~b}\n\nThree? {#3}\n\nFour? {=4}\n\nFive? {=a ~b}\n";
    assert_shows(file, &["One?|=1", "Two?|*a|b", "Three?|=3", "Four?|=4", "Five?|*a|b"]);
}

#[test]
fn blackboards_short_answers_and_numbers_are_open() {
    let file = "FIB\tRed planet: ___\tMars\tmars\nNUM\tLegs of an ant?\t6\t0\nSR\tWho purrs?\tA cat\n\
        MC\tPet?\tcat\tcorrect\teel\tincorrect\n";
    assert_shows(
        file,
        &["Red planet: ___|=Mars", "Legs of an ant?|=6", "Who purrs?|=A cat", "Pet?|*cat|eel"],
    );
}

#[test]
fn a_typed_answer_may_run_over_several_lines() {
    let file = "1. Pet?\na) cat\nb) eel\nAnswer: a\n\
        2. Why is ice light?\nAnswer: Its molecules\nstand further apart.\n\
        3. Name two metals.\nAnswer: These two:\n- iron\n- tin\n\
        4. Capital of Peru?\nAnswer: Lima\nIt is on the coast.\n\
        5. Quote the rhyme.\nAnswer:\nRoses are red\nViolets are blue\n";
    assert_shows(
        file,
        &[
            "Pet?|*cat|eel",
            "Why is ice light?|=Its molecules\nstand further apart.",
            "Name two metals.|=These two:\n- iron\n- tin",
            "Capital of Peru?|=Lima#It is on the coast.",
            "Quote the rhyme.|=Roses are red\nViolets are blue",
        ],
    );
}

#[test]
fn an_odd_item_among_pairs_is_read_or_listed() {
    let file = "Q: One?\nA: 1\n\nWhat is two?\nIt is 2\n\nRound two\n\nQ: Three?\nA: 3\n\
        Question: Four?\nAnswer: 4\nQ: Five?\nA: 5\nAnd six?\n6\n";
    let expected =
        ["One?|=1", "Three?|=3", "Four?|=4", "Five?|=5", "line 4: Malformed", "line 15: Malformed"];
    assert_shows(file, &expected);
}

#[test]
fn a_sheet_may_have_a_row_for_each_choice() {
    let repeated = "Question,Option,Correct,Topic\nPet?,eel,0,A\nPet?,cat,1,A\nTree?,oak,1,B\nTree?,ivy,0,B\n\
        Both?,x,1,B\nBoth?,y,1,B\n";
    assert_shows(repeated, &["Pet?|eel|*cat", "Tree?|*oak|ivy", "row 6: SeveralRight"]);
    let unclear = "Question,Option,Correct\nPet?,eel,0\nPet?,cat,1\nTree?,oak,1\nTree?,ivy,n/a\n";
    assert_shows(unclear, &["Pet?|eel|*cat", "row 4: NoKey"]);
    let blank = "Nature\nQuestion,Answer,Is correct\nPet?,eel,\n,cat,x\nTree?,oak,x\n,ivy,\n";
    assert_shows(blank, &["Pet?|eel|*cat", "Tree?|*oak|ivy"]);
}
