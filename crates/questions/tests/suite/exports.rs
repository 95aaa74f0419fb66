//! What Parlor writes reads back the same, and is safe in a spreadsheet.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use questions::{
    Bank, Board, Item, MixedBank, MixedBoard, MixedTopic, OpenQuestion, Question, Topic, read,
    safe_csv, share_file, template_csv,
};

use crate::pictures::illustrated;

/// Texts that a reader or a spreadsheet could take for something else.
fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\n", " ", "*", "A", "B", "1", "2", "A) ",
        "B) ", "Question", "Answer", "Topic", "true", "<b>", "&amp;", "{=a ~b}", "```", "שלום",
        "é", "\u{200b}",
    ];
    vec(proptest::sample::select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat())
}

fn question() -> impl Strategy<Value = Question> {
    (text(), vec(text(), 2..=8), 0..8_usize, text()).prop_map(|(text, mut choices, answer, why)| {
        let answer = answer % choices.len();
        Question::new(&text, &choices, answer)
            .or_else(|_| {
                choices.iter_mut().enumerate().for_each(|(n, choice)| *choice += &format!("#{n}"));
                Question::new(text + "?", &choices, answer)
            })
            .unwrap()
            .with_explanation(why)
    })
}

fn board() -> impl Strategy<Value = Board> {
    let of_height = |values: Vec<u32>| {
        let topic = (text(), vec(option::weighted(0.7, question()), values.len()));
        (text(), Just(values), vec(topic.prop_map(|(name, tiles)| Topic::new(name, tiles)), 1..=8))
    };
    vec(1..2000_u32, 1..=4)
        .prop_flat_map(of_height)
        .prop_filter_map("all gaps", |(title, values, topics)| {
            Board::new(title, values, topics).ok()
        })
}

/// An item of either kind; `open` is the chance that it is open.
fn item(open: f64) -> impl Strategy<Value = Item> {
    (question(), proptest::bool::weighted(open), any::<bool>(), text()).prop_map(
        |(q, is_open, is_fixed, topic)| {
            let open = OpenQuestion::new(q.text(), q.right_choice()).unwrap();
            let open = open.with_explanation(q.explanation().unwrap_or_default());
            if is_open { Item::from(open) } else { q.with_fixed_order(is_fixed).into() }
                .with_topic(topic)
        },
    )
}

fn chance() -> impl Strategy<Value = f64> {
    proptest::sample::select(vec![0.0, 0.3, 0.9, 1.0])
}

fn mixed_board() -> impl Strategy<Value = MixedBoard> {
    let of_height = |(values, open): (Vec<u32>, f64)| {
        let topic = (text(), vec(option::weighted(0.7, item(open)), values.len()));
        let topics = vec(topic.prop_map(|(name, tiles)| MixedTopic::new(name, tiles)), 1..=4);
        let extras =
            (vec((0..4_usize, 0..4_usize), 0..4), option::of(item(open)), option::of(item(open)));
        (text(), Just(values), topics, extras)
    };
    (vec(1..2000_u32, 1..=4), chance()).prop_flat_map(of_height).prop_filter_map(
        "all gaps",
        |(title, values, topics, (doubles, last, tie_break))| {
            let board = MixedBoard::new(title, values, topics).ok()?;
            Some(board.with_doubles(doubles).with_final(last).with_tie_break(tie_break))
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_mixed_board_reads_back_from_every_export(board in mixed_board()) {
        let json = serde_json::to_vec(&board).unwrap();
        prop_assert_eq!(&serde_json::from_slice::<MixedBoard>(&json).unwrap(), &board);
        for file in [board.to_csv().into_bytes(), share_file(&json, []), json] {
            for reading in [read(&file).unwrap(), illustrated(&file).unwrap().0] {
                prop_assert_eq!(reading.mixed_board.as_ref(), Some(&board));
                prop_assert_eq!(reading.items().len(), board.items().count());
                prop_assert_eq!((reading.unsure, reading.skipped), (None, vec![]));
            }
        }
    }

    #[test]
    fn a_mixed_bank_reads_back_from_every_export(
        items in chance().prop_flat_map(|open| vec((item(open), option::of(1..900_u32), option::of(0..9_u8)), 1..9)),
    ) {
        let items = items.into_iter().map(|(item, value, level)| item.with_value(value).with_difficulty(level));
        let bank = MixedBank::new("=Unit 1", items.collect()).unwrap();
        let mut json = serde_json::to_value(&bank).unwrap();
        json["version"] = 2.into();
        let json = json.to_string().into_bytes();
        for file in [bank.to_csv().into_bytes(), share_file(&json, []), json] {
            for reading in [read(&file).unwrap(), illustrated(&file).unwrap().0] {
                prop_assert_eq!(reading.unsure, None);
                let read = MixedBank::new(reading.title.as_deref().unwrap(), reading.items());
                prop_assert_eq!(read.as_ref(), Ok(&bank));
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_board_reads_back_from_csv_and_json(board in board()) {
        for file in [board.to_csv(), serde_json::to_string(&board).unwrap()] {
            let reading = read(file.as_bytes()).unwrap();
            prop_assert_eq!(reading.board.as_ref(), Some(&board));
            let placed = board.tiles().map(|(column, row, question)| {
                question.clone().with_topic(board.topics()[column].name()).with_value(board.values()[row])
            });
            prop_assert_eq!(reading.questions, placed.collect::<Vec<_>>());
            prop_assert_eq!(reading.skipped, []);
        }
    }

    #[test]
    fn a_bank_reads_back_from_csv(
        items in vec((question(), text(), option::of(1..900_u32), option::of(0..9_u8)), 1..9),
    ) {
        let described = |(q, topic, value, level): (Question, String, Option<u32>, Option<u8>)| {
            q.with_topic(topic).with_value(value).with_difficulty(level)
        };
        let bank = Bank::new("=Unit 1", items.into_iter().map(described).collect()).unwrap();
        let reading = read(bank.to_csv().as_bytes()).unwrap();
        prop_assert_eq!(Bank::new(reading.title.unwrap(), reading.questions), Ok(bank));
    }
}

#[test]
fn no_cell_starts_a_formula() {
    let csv = safe_csv([["=1", "+1", "-1", "@a", " =1", "'=1", "'a'", "a,b"]]);
    assert_eq!(csv, "\u{feff}'=1,'+1,'-1,'@a,' =1,''=1,'a',\"a,b\"\r\n");
}

#[test]
fn an_export_with_an_added_row_is_still_read() {
    let question = Question::new("Old?", ["x", "y"], 1).unwrap();
    let board = Board::new("T", vec![100], vec![Topic::new("Sea", vec![Some(question)])]).unwrap();
    let edited = board.to_csv() + "Sky,100,New?,p,q,,,A,\r\n";
    assert_eq!(crate::assert_reads(edited, &["Old?|x|*y", "New?|*p|q"]).board, None);
}

#[test]
fn the_template_is_playable() {
    let reading = read(template_csv().as_bytes()).unwrap();
    let answers: Vec<&str> = reading.questions.iter().map(Question::right_choice).collect();
    assert_eq!(answers, ["Mercury", "False", "56", "29"]);
}

#[test]
fn a_bank_survives_a_bad_first_item_but_not_a_newer_version() {
    let bank = |version: u32| {
        let good = r#"{"text": "2 + 2?", "choices": ["3", "4"], "answer": 1}"#;
        read(
            format!(r#"{{"version": {version}, "title": "", "questions": [{{}}, {good}]}}"#)
                .as_bytes(),
        )
    };
    let reading = bank(1).unwrap();
    assert_eq!((reading.questions.len(), reading.skipped.len()), (1, 1));
    assert!(matches!(bank(2), Err(questions::ReadError::NewerVersion)));
}
