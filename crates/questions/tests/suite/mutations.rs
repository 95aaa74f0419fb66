//! Every format reads its own sample, and no change to a sample makes a reader panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use questions::{Bank, KeyStyle, MixedBank, ReadOptions, read, read_with};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::pictures::{self, illustrated};
use crate::samples::{Item, KINDS, file, parts, zip};

/// What means something to one reader or another.
const PIECES: &[&str] = &[
    "",
    "\n",
    "\n\n",
    "\t",
    ",",
    ";",
    "|",
    "\"",
    "{",
    "}",
    "=",
    "~",
    "#",
    "%",
    "\\",
    "::",
    "<",
    ">",
    "</",
    "&",
    "*",
    "(",
    "0",
    "99999999999999999999",
    "-1",
    "é",
    "В",
    "😀",
    "\0",
    "<pre>",
    "<sup>",
    "</sup>",
    "<li>",
    "```\n",
    "\nA) ",
    "\nANSWER: ",
    "Answer",
    "Options",
    " r=\"A4294967295\"",
    " s=\"2\"",
    "\n1. ",
    "\n2) ",
    "\nAnswers:\n",
    "\nAnswer:\n",
    "\nQ: ",
    " A: ",
    "\n+",
    "、",
    "\n- ",
    "\n# ",
    "\n---\n",
    "[x] ",
    "**",
    "✓",
    "[",
    "]",
    ": ",
    " &a ",
    " *a",
    "<details><summary>Answer</summary>",
    "{mlang en}",
    "</w:p><w:p>",
    "<w:tr><w:tc><w:p>",
    "<w:tab/>",
    "<m:oMath><m:f>",
    "\\(",
    "\\)",
    "\\[",
    "$$",
    "![",
    "![a](data:image/png;base64,YmFk)",
    "<img src=\"data:image/png;base64,Y2F0\">",
    "<anki-mathjax>",
    "</anki-mathjax>",
    "\u{10e000}",
    "\u{fffc}",
    "../",
];

const ZIPS: [&str; 7] = ["xlsx", "ods", "qti", "qti 2", "docx", "h5p", "sigame"];

/// Where to cut, how much, and what to put there.
type Edit = (Index, usize, Vec<u8>);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let piece = prop_oneof![4 => select(PIECES).prop_map(Vec::from), 1 => vec(any::<u8>(), 1..3)];
    vec((any::<Index>(), prop_oneof![0..2_usize, 0..60_usize], piece), 1..10)
}

fn mutate(mut bytes: Vec<u8>, edits: &[Edit]) -> Vec<u8> {
    for (at, cut, piece) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + cut), piece.iter().copied());
    }
    bytes
}

/// `MUTATIONS=200000` asks for a longer run.
fn cases() -> u32 {
    std::env::var("MUTATIONS").ok().and_then(|cases| cases.parse().ok()).unwrap_or(2500)
}

/// Whatever is read must make a board.
fn play(file: &[u8], key: Option<KeyStyle>) {
    if let Ok((reading, _)) = illustrated(file)
        && let Ok(bank) = MixedBank::new("", reading.items())
    {
        assert!(bank.deal(&[], &mut StdRng::seed_from_u64(1)).board.question_count() > 0);
    }
    let Ok(reading) = read_with(file, ReadOptions::default().with_key(key)) else { return };
    let Ok(reading) = reading.with_drawn_choices() else { return };
    let Ok(bank) = Bank::new("", reading.questions) else { return };
    assert!(bank.deal(&[], &mut StdRng::seed_from_u64(1)).board.question_count() > 0);
}

#[test]
fn every_format_reads_its_sample() {
    for kind in KINDS {
        let reading = read(&file(kind, 9)).unwrap();
        assert!(kind.starts_with(&reading.format.to_string()), "{kind} as {}", reading.format);
        let found: Vec<_> = reading
            .questions
            .iter()
            .map(|q| format!("{} {}", q.text(), q.right_choice()))
            .chain(reading.open.iter().map(|q| format!("{} {}", q.text(), q.answer())))
            .collect();
        let written: Vec<_> =
            (0..9).map(Item::new).map(|i| format!("{} {}", i.text, i.right())).collect();
        assert_eq!(found, written, "{kind}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(cases()))]

    #[test]
    fn no_change_to_a_file_panics(
        kind in select(&KINDS[..]),
        edits in edits(),
        key in select(&[None, None, Some(KeyStyle::Text), Some(KeyStyle::FirstChoice)][..]),
    ) {
        play(&mutate(file(kind, 3), &edits), key);
    }

    #[test]
    fn no_change_inside_a_zip_panics(kind in select(&ZIPS[..]), part: Index, edits in edits()) {
        let mut parts: Vec<_> = parts(kind, 2).into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
        let (_, content) = part.get_mut(&mut parts);
        *content = mutate(std::mem::take(content), &edits);
        play(&zip(&parts), None);
    }

    #[test]
    fn no_change_to_a_file_with_pictures_panics(file in select(pictures::loose_files()), edits in edits()) {
        play(&mutate(file.into_bytes(), &edits), None);
    }

    #[test]
    fn no_change_to_a_package_with_pictures_panics(
        parts in select(pictures::packages()),
        part: Option<Index>,
        edits in edits(),
    ) {
        let mut parts: Vec<_> = parts.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
        if let Some(part) = part {
            let (_, content) = part.get_mut(&mut parts);
            *content = mutate(std::mem::take(content), &edits);
        }
        play(&mutate(zip(&parts), if part.is_some() { &[] } else { &edits }), None);
    }

    #[test]
    fn no_jumble_of_syntax_panics(pieces in vec(select(PIECES), 0..40)) {
        play(pieces.concat().as_bytes(), None);
    }
}
