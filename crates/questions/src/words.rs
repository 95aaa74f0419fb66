//! Compares what people type loosely, and knows true from false in several languages.

/// Words for true and false, as [`fold`] leaves them.
const TRUE_FALSE: [(&str, &str); 9] = [
    ("true", "false"),
    ("verdadero", "falso"),
    ("cierto", "falso"),
    ("wahr", "falsch"),
    ("vrai", "faux"),
    ("verdadeiro", "falso"),
    ("верно", "неверно"),
    ("правда", "ложь"),
    ("נכון", "לא נכון"),
];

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
    let word = fold(text);
    let word = if word == "richtig" { "wahr" } else { &word };
    TRUE_FALSE.iter().find_map(|&(yes, no)| (word == yes || word == no).then_some(word == yes))
}
