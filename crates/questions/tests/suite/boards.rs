//! Questions, the order of their choices, and the boards dealt from banks.

use std::collections::HashSet;

use proptest::prelude::*;
use questions::{Bank, Board, BoardError, Question, QuestionError, TextPart, Topic, text_parts};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::json;

fn question(n: usize) -> Question {
    Question::new(n.to_string(), ["no", "yes"], 1).unwrap()
}

fn bank(count: usize, describe: impl Fn(usize, Question) -> Question) -> Bank {
    Bank::new("Bank", (0..count).map(|n| describe(n, question(n))).collect()).unwrap()
}

/// The board of a first deal, a column a line.
fn drawn(bank: &Bank) -> Vec<String> {
    let board = bank.deal(&[], &mut StdRng::seed_from_u64(1)).board;
    let column = |topic: &Topic| {
        let tiles = topic.questions().iter().map(|tile| tile.as_ref().map_or("-", Question::text));
        format!("{}: {}", topic.name(), tiles.collect::<Vec<_>>().join(" "))
    };
    [format!("{:?}", board.values())].into_iter().chain(board.topics().iter().map(column)).collect()
}

fn orders(choices: &[&str]) -> HashSet<Vec<usize>> {
    let question = Question::new("?", choices, 0).unwrap();
    let mut rng = StdRng::seed_from_u64(1);
    (0..200).map(|_| question.shuffled_order(&mut rng)).collect()
}

#[test]
fn a_question_is_checked_when_made_and_when_loaded() {
    let nine = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    let cases: [(&str, &[&str], usize, QuestionError); 6] = [
        (" \0", &["a", "b"], 0, QuestionError::NoText),
        ("?", &["a"], 0, QuestionError::TooFewChoices),
        ("?", &nine, 0, QuestionError::TooManyChoices),
        ("?", &["a", " "], 0, QuestionError::EmptyChoice),
        ("?", &["a", "b"], 2, QuestionError::NoSuchAnswer),
        ("?", &["a", "b", "a "], 0, QuestionError::RepeatedAnswer),
    ];
    for (text, choices, answer, error) in cases {
        assert_eq!(Question::new(text, choices, answer), Err(error));
        let loaded = serde_json::from_value::<Question>(
            json!({"text": text, "choices": choices, "answer": answer}),
        );
        assert_eq!(loaded.unwrap_err().to_string(), error.to_string());
    }
}

#[test]
fn a_board_is_checked() {
    let board =
        |values: &[u32], tiles| Board::new("", values.to_vec(), vec![Topic::new("", tiles)]);
    assert_eq!(board(&[], vec![]), Err(BoardError::Size));
    assert_eq!(board(&[1; 9], vec![Some(question(0)); 9]), Err(BoardError::Size));
    assert_eq!(board(&[0], vec![Some(question(0))]), Err(BoardError::Value));
    assert_eq!(board(&[1, 2], vec![Some(question(0))]), Err(BoardError::Ragged));
    assert_eq!(board(&[1], vec![None]), Err(BoardError::NoQuestions));
}

#[test]
fn code_keeps_its_indentation() {
    let parts = text_parts("Run:\n```java\n  a();\n\n  b();\n```\nThen ```this```?");
    let code = TextPart::Code("  a();\n\n  b();");
    assert_eq!(parts, [TextPart::Prose("Run:"), code, TextPart::Prose("Then ```this```?")]);
}

#[test]
fn choices_that_sum_up_stay_last() {
    for last in [
        "None of the above.",
        "All of these",
        "Neither",
        "Todas las anteriores",
        "Ninguna de las anteriores",
        "Keine der genannten Antworten",
        "Aucune de ces réponses",
        "Nenhuma das alternativas",
        "Всё вышеперечисленное",
        "Нет правильного ответа",
        "כל התשובות נכונות",
        "אף תשובה אינה נכונה",
    ] {
        assert_eq!(
            orders(&["oak", last, "elm"]),
            HashSet::from([vec![0, 2, 1], vec![2, 0, 1]]),
            "{last}"
        );
    }
}

#[test]
fn choices_that_name_each_other_keep_their_order() {
    for naming in [
        "A and B",
        "Both (a) and (b)",
        "Only 1 and 2",
        "A, B",
        "Same as option 2",
        "A y B",
        "А и Б",
        "א ו-ב",
    ] {
        assert_eq!(orders(&["oak", "elm", naming]), HashSet::from([vec![0, 1, 2]]), "{naming}");
    }
    assert_eq!(orders(&["Verdadero", "Falso"]), HashSet::from([vec![0, 1]]));
}

#[test]
fn other_choices_take_every_order() {
    for ordinary in ["All mammals breathe air", "Vitamin A", "1.2", "A compiler error", "-1"] {
        assert_eq!(orders(&["oak", "elm", ordinary]).len(), 6, "{ordinary}");
    }
}

#[test]
fn a_small_bank_keeps_its_questions_and_their_order() {
    assert_eq!(drawn(&bank(5, |_, q| q)), ["[100, 200]", "I: 0 1", "II: 2 3", "III: 4 -"]);
    let valued =
        bank(3, |n, q| q.with_topic(["Sea", "Sky", "SEA"][n]).with_value([400, 400, 200][n]));
    assert_eq!(drawn(&valued), ["[200, 400]", "SEA: 2 0", "Sky: - 1"]);
    let graded = bank(4, |n, q| q.with_difficulty([3, 1, 2, 1][n]));
    assert_eq!(drawn(&graded), ["[100, 200]", "I: 1 2", "II: 3 0"]);
}

#[test]
fn a_large_bank_deals_every_question_before_any_twice() {
    let by_tile = |n: usize, q: Question| {
        q.with_topic((n % 12).to_string()).with_value(100 * (1 + n as u32 / 24))
    };
    for bank in [bank(120, |_, q| q), bank(120, by_tile)] {
        let (mut used, mut rng) = (Vec::new(), StdRng::seed_from_u64(1));
        for _ in 0..4 {
            let deal = bank.deal(&used, &mut rng);
            assert_eq!((deal.board.topics().len(), deal.board.values().len()), (6, 5));
            used.extend(deal.used);
        }
        assert_eq!(used.iter().collect::<HashSet<_>>().len(), 120);
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_bank_deals_a_board_of_its_own_questions(
        count in 1..150_usize, topics in 0..40_usize, values in 0..12_usize, seed: u64,
    ) {
        let pick = |n: usize, among: usize| (n.wrapping_mul(seed as usize | 1) >> 3).checked_rem(among);
        let bank = bank(count, |n, q| {
            q.with_topic(pick(n, topics).map(|t| t.to_string()).unwrap_or_default())
                .with_value(pick(n + 99, values).map(|v| v as u32 + 1))
        });
        let deal = bank.deal(&[0, 0, 3, 999], &mut StdRng::seed_from_u64(seed));
        let texts: Vec<String> = deal.board.tiles().map(|tile| tile.2.text().to_owned()).collect();
        prop_assert_eq!(texts, deal.used.iter().map(usize::to_string).collect::<Vec<_>>());
        prop_assert_eq!(deal.used.iter().collect::<HashSet<_>>().len(), deal.used.len());
        prop_assert_eq!(bank.fits_one_board(), deal.used.len() == count);
        prop_assert!(count > 30 || bank.fits_one_board());
    }
}
