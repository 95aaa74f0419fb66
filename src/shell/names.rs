//! Makes a typed name safe to put in a sentence or a log.

/// `typed` as one line of at most `longest` characters, without the marks that would turn the text
/// around it round.
pub(crate) fn tidy_name(typed: &str, longest: usize) -> String {
    let steers_text = |c| matches!(c, '\u{200b}' | '\u{200e}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = typed.split(|c: char| c.is_whitespace() || c.is_control() || steers_text(c));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(longest).collect::<String>().trim_end().to_owned()
}
