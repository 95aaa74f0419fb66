//! Reads a question's value, difficulty, topic and kind as people and platforms write them.

use super::SkipReason;
use crate::words::{among, fold, number};

/// The points in `200`, `$1,000`, `1.000`, `200.0` or `300 pts`.
pub(super) fn value(text: &str) -> Option<u32> {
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

/// Why a kind of question cannot be played, if its name shows that.
pub(super) fn unplayable_kind(name: &str) -> Option<SkipReason> {
    const KINDS: [(&str, SkipReason); 3] = [
        ("match matching ddmatch randomsamatch ordering reorder categorize", SkipReason::Matching),
        (
            "essay short shortanswer open fill fib numerical numeric calculated calculatedsimple",
            SkipReason::WrittenAnswer,
        ),
        ("poll survey draw slide dropdowns upload cloze", SkipReason::OtherKind),
    ];
    let name = fold(name);
    let named = |words| name.split(' ').any(|word| among(words, word));
    KINDS.iter().find(|(words, _)| named(words)).map(|&(_, reason)| reason)
}
