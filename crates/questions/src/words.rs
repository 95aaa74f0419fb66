//! Compares what people type loosely, and knows true from false in several languages.

use std::borrow::Cow;

/// The letters that name choices in each alphabet.
pub(crate) const ALPHABETS: [&str; 3] = ["abcdefghijkl", "абвгдежз", "אבגדהוזח"];

/// True and false as choices, each with its spelling after [`fold`].
const TRUE_FALSE: [[(&str, &str); 2]; 14] = [
    [("True", "true"), ("False", "false")],
    [("Verdadero", "verdadero"), ("Falso", "falso")],
    [("Cierto", "cierto"), ("Falso", "falso")],
    [("Verdadeiro", "verdadeiro"), ("Falso", "falso")],
    [("Vero", "vero"), ("Falso", "falso")],
    [("Prawda", "prawda"), ("Fałsz", "fałsz")],
    [("正确", "正确"), ("错误", "错误")],
    [("Wahr", "wahr"), ("Falsch", "falsch")],
    [("Richtig", "richtig"), ("Falsch", "falsch")],
    [("Vrai", "vrai"), ("Faux", "faux")],
    [("Верно", "верно"), ("Неверно", "неверно")],
    [("Правда", "правда"), ("Ложь", "ложь")],
    [("Истина", "истина"), ("Ложь", "ложь")],
    [("נכון", "נכון"), ("לא נכון", "לא נכון")],
];

/// Whether a word is in a list of words one space apart.
pub(crate) fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The place that a letter names, from 0, in any of the [`ALPHABETS`].
pub(crate) fn letter_place(letter: char) -> Option<usize> {
    let letter = letter.to_lowercase().next()?;
    ALPHABETS.iter().find_map(|alphabet| alphabet.chars().position(|c| c == letter))
}

/// The only character of a text that has just one.
pub(crate) fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// A text without what typing varies: case, spacing, the style of quotes and a final stop.
/// Unlike [`fold`], it keeps the signs and accents that can tell two answers apart.
pub(crate) fn loosen(text: &str) -> String {
    let mut loose = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !loose.is_empty() {
            loose.push(' ');
        }
        loose.extend(word.chars().flat_map(char::to_lowercase).map(|c| match c {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '–' | '−' => '-',
            _ => c,
        }));
    }
    if loose.len() > 1 && loose.ends_with('.') {
        loose.pop();
    }
    loose
}

/// The text with full-width signs, and circled, Arabic and Persian digits, as their ASCII forms.
pub(crate) fn narrow(text: &str) -> Cow<'_, str> {
    let plain = |c: char| {
        let (first, ascii) = match c {
            '！'..='～' => ('！', b'!'),
            '①'..='⑨' => ('①', b'1'),
            '\u{660}'..='\u{669}' => ('\u{660}', b'0'),
            '\u{6f0}'..='\u{6f9}' => ('\u{6f0}', b'0'),
            _ => return c,
        };
        char::from(ascii + (u32::from(c) - u32::from(first)) as u8)
    };
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().map(plain).collect() }
}

/// The number that a text is, if it is nothing else.
pub(crate) fn number(text: &str) -> Option<f64> {
    narrow(text.trim()).parse().ok().filter(|number: &f64| number.is_finite())
}

/// The words and numbers of a text in lower case, without accents, one space apart.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars().flat_map(char::to_lowercase) {
        match c {
            'à'..='å' => folded.push('a'),
            'ç' => folded.push('c'),
            'è'..='ë' => folded.push('e'),
            'ì'..='ï' => folded.push('i'),
            'ñ' => folded.push('n'),
            'ò'..='ö' => folded.push('o'),
            'ù'..='ü' => folded.push('u'),
            'ß' => folded.push_str("ss"),
            'ё' => folded.push('е'),
            // Combining accents and Hebrew vowel points.
            '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}' | '\u{5c1}' | '\u{5c2}' => {}
            _ if c.is_alphanumeric() => folded.push(c),
            _ if folded.is_empty() || folded.ends_with(' ') => {}
            _ => folded.push(' '),
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// What a word for true or false says.
pub(crate) fn truth(text: &str) -> Option<bool> {
    const LONGEST: usize = 20;
    // "!true" is code, and means the opposite.
    if text.len() > LONGEST || !text.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let word = fold(text);
    TRUE_FALSE.iter().find_map(|pair| pair.iter().position(|side| side.1 == word)).map(|i| i == 0)
}

/// The choices true and false, in the language of as many of `words` as can be.
pub(crate) fn true_false<'a>(words: impl Iterator<Item = &'a str>) -> [&'static str; 2] {
    const ENOUGH: usize = 50;
    let words: Vec<String> = words.filter(|w| truth(w).is_some()).take(ENOUGH).map(fold).collect();
    let foreign = |pair: &&[(&str, &str); 2]| {
        words.iter().filter(|word| pair.iter().all(|side| side.1 != *word)).count()
    };
    TRUE_FALSE.iter().min_by_key(foreign).unwrap_or(&TRUE_FALSE[0]).map(|side| side.0)
}

/// The start of a text, on one line.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = chars.by_ref().take(most).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}
