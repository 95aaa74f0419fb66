//! Reads a question's value, difficulty, topic and kind as people and platforms write them.

use super::report::SkipReason;
use crate::words::{among, fold, narrow, number};

/// The points in `200`, `$1,000`, `1.000`, `200.0` or `300 pts`.
pub(super) fn value(text: &str) -> Option<u32> {
    let text = &*narrow(text);
    if text.contains(['e', 'E']) && number(text).is_some() {
        return weight(text);
    }
    let is_sign = |c| matches!(c, '-' | '−' | '(');
    let digits = text.trim_matches(|c: char| !c.is_ascii_digit() && !is_sign(c));
    let lead_in = &text[..text.find(digits)?];
    // In `.5` the point begins a fraction; in `Rs.500` it ends a word.
    if lead_in.strip_suffix(['.', ',']).is_some_and(|word| !word.ends_with(char::is_alphabetic)) {
        return None;
    }
    let groups: Vec<&str> = digits.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let (first, rest) = groups.split_first()?;
    if *first != "0" && rest.iter().all(|group| group.len() == 3) {
        return groups.concat().parse().ok();
    }
    let is_whole = rest.len() <= 1 && rest.concat().bytes().all(|digit| digit == b'0');
    first.parse().ok().filter(|_| is_whole)
}

/// A platform's weight for a question, such as `2.0000000`, if it is whole.
pub(super) fn weight(text: &str) -> Option<u32> {
    number(text).filter(|weight| weight.fract() == 0.0).map(|weight| weight as u32)
}

/// A number as it is, or a word: easy is 1, medium 2 and hard 3.
pub(super) fn difficulty(text: &str) -> Option<u8> {
    value(text).and_then(|level| u8::try_from(level).ok()).or_else(|| difficulty_word(text))
}

pub(super) fn difficulty_word(text: &str) -> Option<u8> {
    const LEVELS: [&str; 4] = [
        "easy beginner basic low simple facil baja leicht einfach facile легкий легко легкая \
         простой низкая קל קלה",
        "medium moderate intermediate normal average medio media intermedio mittel moyen moyenne \
         средний средне средняя בינוני בינונית",
        "hard difficult advanced high dificil alta schwer schwierig difficile сложный сложно \
         сложная трудный высокая קשה",
        "expert experto experte эксперт מומחה",
    ];
    let text = fold(text);
    let (very, word) = match text.split_once(' ') {
        Some((very, word)) if among("very muy sehr tres muito очень", very) => (true, word),
        _ => (false, text.as_str()),
    };
    let level = (1..).zip(LEVELS).find(|(_, words)| among(words, word))?.0;
    Some(match level {
        1 if very => 0,
        3 if very => 4,
        level => level,
    })
}

/// The topic in a Moodle category such as `$course$/top/Cells`, where `//` is a plain slash.
pub(super) fn category(path: &str) -> String {
    let path = path.replace("//", "\0");
    match path.rsplit('/').map(str::trim).find(|name| !name.is_empty()).unwrap_or_default() {
        "top" => String::new(),
        name if name.starts_with('$') && name.ends_with('$') => String::new(),
        name => name.strip_prefix("Default for ").unwrap_or(name).replace('\0', "/"),
    }
}

/// Whether a kind of question is a statement to be judged.
pub(super) fn is_true_false_kind(name: &str) -> bool {
    const NAMES: &str = "tf vf boolean bool truefalse trueorfalse verdaderofalso verdadeirofalso \
        vraifaux wahrfalsch richtigfalsch";
    name.len() < 30 && among(NAMES, &fold(name).replace(' ', ""))
}

/// Whether a kind of question takes a long answer, of which a sheet can give only an example.
pub(super) fn is_essay_kind(name: &str) -> bool {
    among("essay ess multiline openended", &fold(name).replace(' ', ""))
}

/// Whether a cell is the name or address of a picture, a sound or a video.
pub(super) fn is_media(cell: &str) -> bool {
    const ENDINGS: &str = "png jpg jpeg gif svg webp bmp mp3 wav ogg m4a mp4 webm";
    let name = cell.split('?').next().unwrap_or(cell);
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() <= 4 && among(ENDINGS, &ending.to_lowercase()))
}

/// Whether an address is plainly that of a sound or a video.
pub(super) fn is_sound(address: &str) -> bool {
    const SIGNS: [&str; 8] = [".mp3", ".wav", ".ogg", ".m4a", ".mp4", ".webm", "youtu", "vimeo."];
    let address = address.to_lowercase();
    !address.starts_with("data:image/") && SIGNS.iter().any(|sign| address.contains(sign))
}

/// Whether cells only name their rows, as `Q1`, `Q2` and `Q3` do.
pub(super) fn are_labels<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let stem = |cell: &'a str| {
        let stem = cell.trim_end_matches(|c: char| c.is_numeric() || ".:)-_ ".contains(c));
        let is_name = stem.chars().all(|c| c.is_alphanumeric() || "#-_ .".contains(c));
        let is_numbered = cell[stem.len()..].contains(char::is_numeric);
        (is_name && is_numbered && (1..=16).contains(&stem.len())).then_some(stem)
    };
    cells.next().and_then(stem).is_some_and(|first| cells.all(|cell| stem(cell) == Some(first)))
}

/// Why a kind of question cannot be played, if its name shows that.
pub(super) fn unplayable_kind(name: &str) -> Option<SkipReason> {
    const KINDS: [(&str, SkipReason); 3] = [
        (
            "match matching ddmatch randomsamatch ordering reorder categorize mat ord",
            SkipReason::Matching,
        ),
        (
            "essay short shortanswer open fill fib numerical numeric calculated calculatedsimple \
 ess sr num",
            SkipReason::WrittenAnswer,
        ),
        (
            "poll survey draw slide dropdowns upload cloze fil op jumbled bowl",
            SkipReason::OtherKind,
        ),
    ];
    let name = fold(name);
    match name.as_str() {
        "fib plus" => return Some(SkipReason::OtherKind),
        "single line" | "multi line" => return Some(SkipReason::WrittenAnswer),
        _ => {}
    }
    let named = |words| name.split(' ').any(|word| among(words, word));
    KINDS.iter().find(|(words, _)| named(words)).map(|&(_, reason)| reason)
}
