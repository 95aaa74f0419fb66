use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use questions::{Item, MixedBank, MixedTopic, OpenQuestion, PictureId, Question};

use super::fonts::Face;
use super::row::{Ink, Mark};
use super::*;
use crate::picture::Add;

fn open(text: &str, answer: &str) -> Item {
    OpenQuestion::new(text, answer).unwrap().into()
}

fn choice(text: &str, choices: &[&str], key: usize) -> Item {
    Question::new(text, choices.iter().copied(), key).unwrap().into()
}

fn job(paper: Paper, questions: Questions) -> Print {
    let labels = Labels {
        subtitle: format!("{paper:?}"),
        name: "Name".into(),
        date: "Date".into(),
        final_question: "Final".into(),
        tie_break: "Tie-break".into(),
        rtl: false,
    };
    Print { paper, title: "Quiz".into(), questions, labels, pictures: vec![], letter_size: false }
}

fn of_bank(paper: Paper, items: Vec<Item>) -> Print {
    let bank = MixedBank::new("Quiz", items).unwrap();
    job(paper, Questions::Bank(crate::document::encode(&bank).into()))
}

fn of_board(paper: Paper) -> Print {
    let owls = Question::new("Which fly?", ["Bats", "Cats", "Owls", "A and C"], 3).unwrap();
    let owls = owls.with_explanation("They have wings.").into();
    let topic = MixedTopic::new("Animals", vec![Some(owls), Some(open("Who moos?", "Cows"))]);
    let board = MixedBoard::new("Quiz", vec![100, 200], vec![topic])
        .unwrap()
        .with_doubles([(0, 1)])
        .with_final(Some(open("Who hums?", "Bees").with_topic("Insects")))
        .with_tie_break(Some(open("How many legs?", "6")));
    job(paper, Questions::Board(board))
}

/// Each page's lines as they are seen from left to right, with ƒ for a formula and ▣ for a picture.
fn seen(job: &Print) -> Vec<Vec<String>> {
    let fonts = Fonts::new();
    let letters = [Face::Sans, Face::Typewriter].map(|face| {
        let mut pairs: Vec<_> = fonts.get(face).charmap.mappings().collect();
        pairs.reverse();
        let pairs =
            pairs.into_iter().map(|(code, id)| (id.to_u32(), char::from_u32(code).unwrap()));
        pairs.collect::<std::collections::HashMap<_, _>>()
    });
    let words = |mark: &Mark| {
        let (baseline, text) = match &mark.ink {
            Ink::Glyphs(style, glyphs) => {
                let letters = &letters[style.face as usize];
                (mark.y, glyphs.iter().map(|glyph| letters[&glyph.id.into()]).collect())
            }
            Ink::Formula { outline, scale, .. } => {
                (mark.y + outline.height * scale, "ƒ".to_owned())
            }
            Ink::Image { .. } => (mark.y, "▣".to_owned()),
            Ink::Bar { .. } => return None,
        };
        Some(((baseline * 7.0).round() as i32, mark.x as i32, text.trim().to_owned()))
    };
    let lines = |marks: &Vec<Mark>| {
        let mut words: Vec<_> = marks.iter().filter_map(words).collect();
        words.sort();
        let lines = words.chunk_by(|a, b| a.0 == b.0);
        lines.map(|line| Vec::from_iter(line.iter().map(|word| &*word.2)).join(" ")).collect()
    };
    job.pages(&fonts).unwrap().0.marks.iter().map(lines).collect()
}

/// The lines of a one-page worksheet between its head and its foot.
fn body(item: Item) -> Vec<String> {
    let lines = seen(&of_bank(Paper::Worksheet, vec![item])).remove(0);
    lines[3..lines.len() - 1].to_vec()
}

fn count(pdf: &[u8], part: &[u8]) -> usize {
    pdf.windows(part.len()).filter(|window| *window == part).count()
}

fn photograph() -> Picture {
    let image = RgbImage::from_fn(160, 120, |x, y| Rgb([x as u8, y as u8, (x * y / 40) as u8]));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Jpeg).unwrap();
    Add::File(file.into_inner().into()).run().unwrap()
}

fn drawing() -> Picture {
    let image = RgbaImage::from_fn(60, 60, |x, y| Rgba([0, 90, 200, if x < y { 255 } else { 0 }]));
    let pixels = crate::picture::Pixels { width: 60, height: 60, rgba: image.into_raw().into() };
    Add::Pixels(pixels).run().unwrap()
}

const QUESTION: [&str; 6] =
    ["Animals", "1. Which fly? 100", "A) Bats", "B) Cats", "C) Owls", "D) A and C"];

#[test]
fn the_key_gives_answers_in_words() {
    let rest = [
        "✓ D) A and C",
        "A) Bats",
        "C) Owls",
        "They have wings.",
        "2. Who moos? 200 ×2",
        "✓ Cows",
        "Final: Insects",
        "3. Who hums?",
        "✓ Bees",
        "Tie-break",
        "4. How many legs?",
        "✓ 6",
        "Quiz 1 / 1",
    ];
    let wanted = [&["Quiz", "AnswerKey"][..], &QUESTION, &rest].concat();
    assert_eq!(seen(&of_board(Paper::AnswerKey)), [wanted]);
}

#[test]
fn the_worksheet_gives_nothing_away() {
    let rest = ["2. Who moos? 200", "Quiz 1 / 1"];
    let wanted = [&["Quiz", "Worksheet", "Name Date"][..], &QUESTION, &rest].concat();
    assert_eq!(seen(&of_board(Paper::Worksheet)), [wanted]);
}

#[test]
fn hebrew_reads_from_the_right_around_latin_digits_and_formulas() {
    let item = choice(r"DNA אב (גד) 12 \(x\) הו?", &["-5", "ATP או ADP"], 0);
    assert_eq!(body(item), ["?וה ƒ 12 (דג) בא DNA .1", "-5 (A", "ADP וא ATP (B"]);
    assert_eq!(body(open("What does אב mean?", "Father")), ["1. What does בא mean?"]);
}

#[test]
fn a_long_hebrew_question_begins_on_its_first_line() {
    let lines = body(open(&format!("אב {}הו", "גד ".repeat(40)), "כן"));
    assert!(lines.len() == 2 && lines[0].ends_with("דג בא .1") && lines[1].starts_with("וה דג"));
}

#[test]
fn code_and_a_formula_that_does_not_parse_show_their_source() {
    let item = open("Что такое \\(\\oops\\)?\n```\nif a < b {\n```\n\\[x\\]", "Ошибка");
    assert_eq!(body(item), [r"1. Что такое \(\oops\)?", "if a < b {", "ƒ"]);
}

#[test]
fn choices_that_are_letters_are_numbered() {
    assert_eq!(body(choice("Which vitamin?", &["C", "A"], 0))[1..], ["1) C", "2) A"]);
}

#[test]
fn a_bank_is_printed_by_topic() {
    let item = |text, topic| open(text, "Yes").with_topic(topic);
    let items = vec![item("a?", "Y"), item("b?", "X"), item("c?", "Y"), open("d?", "No")];
    let lines = seen(&of_bank(Paper::Worksheet, items)).remove(0);
    assert_eq!(lines[3..9], ["1. d?", "Y", "2. a?", "3. c?", "X", "4. b?"]);
}

#[test]
fn only_a_question_taller_than_a_page_is_split() {
    let tall = |lines| open(&format!("first\n{}last", "more\n".repeat(lines)), "Yes");
    let pages = seen(&of_bank(Paper::Worksheet, vec![tall(25), tall(25), tall(70)]));
    let ends = pages.iter().map(|lines| {
        Vec::from_iter(lines.iter().filter(|line| line.ends_with("st")))
            .into_iter()
            .cloned()
            .collect::<Vec<_>>()
            .join(" ")
    });
    assert_eq!(ends.collect::<Vec<_>>(), ["1. first last", "2. first last", "3. first", "last"]);
    assert_eq!(pages[3].last().unwrap(), "Quiz 4 / 4");
}

#[test]
fn an_endless_word_is_wrapped_and_cut_short() {
    let lines = seen(&of_bank(Paper::Worksheet, vec![open(&"w".repeat(100_000), "Yes")])).concat();
    let text = lines.concat();
    assert_eq!((text.matches('w').count(), text.matches('…').count()), (5000, 1));
    assert!(lines.iter().all(|line| line.len() < 60));
}

#[test]
fn what_is_beyond_the_limit_is_counted() {
    let items = (0..MOST_QUESTIONS + 7).map(|number| open(&number.to_string(), "1")).collect();
    assert_eq!(of_bank(Paper::Worksheet, items).pages(&Fonts::new()).unwrap().1, 7);
}

#[test]
fn a_picture_is_embedded_once_and_a_missing_one_is_described() {
    let pictures = vec![photograph(), drawing()];
    let [photograph, drawing] = [0, 1].map(|at| pictures[at].id.reference("a sight"));
    let lost = PictureId::of(b"lost").reference("a leaf");
    let item = open(&format!("Look:\n{photograph}\n{drawing}\n{photograph}\n{lost}"), "Yes");
    let job = Print { pictures, ..of_bank(Paper::Worksheet, vec![item]) };
    assert_eq!(seen(&job)[0][3..8], ["1. Look:", "▣", "▣", "▣", "[a leaf]"]);
    let jpeg = job.pictures[0].bytes.clone();
    let pdf = job.run().unwrap().pdf;
    assert_eq!((count(&pdf, b"/Subtype /Image"), count(&pdf, &jpeg)), (2, 1));
}

#[test]
fn the_file_has_its_paper_size_and_searchable_letters() {
    let job = |text| of_bank(Paper::AnswerKey, vec![open(text, "Yes")]);
    let a4 = job("Жук?\t\u{200f}").run().unwrap();
    assert!(a4.pdf.starts_with(b"%PDF-") && !a4.lacks_letters);
    assert_eq!(count(&a4.pdf, b"/MediaBox [0 0 595.28 841.89]"), 1);
    assert_eq!(count(&a4.pdf, b"> <0416>"), 1);
    let letter = Print { letter_size: true, ..job("水?") }.run().unwrap();
    assert!(letter.lacks_letters);
    assert_eq!(count(&letter.pdf, b"/MediaBox [0 0 612 792]"), 1);
}

#[test]
fn a_damaged_bank_is_refused() {
    let job = job(Paper::AnswerKey, Questions::Bank(b"{".to_vec().into()));
    assert_eq!(job.run().err(), Some(Unusable::Damaged));
}
