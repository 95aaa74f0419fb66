//! Hebrew words in a formula. The layout sets every character to the right of the one before it.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// The source with its Hebrew phrases turned round. `None` if it has Arabic, whose letters would have
/// to be joined.
pub(super) fn in_visual_order(latex: &str) -> Option<String> {
    if latex.chars().any(|letter| bidi_class(letter) == BidiClass::AL) {
        return None;
    }
    let mut visual = String::with_capacity(latex.len());
    let mut rest = latex;
    while !rest.is_empty() {
        let (phrase, after) = rest.split_at(rest.find(ends_phrase).unwrap_or(rest.len()));
        push_phrase(&mut visual, phrase);
        let (syntax, after) = after.split_at(syntax_length(after));
        visual.push_str(syntax);
        rest = after;
    }
    Some(visual)
}

/// LaTeX's syntax stays in place, and so do the two sides of an equation or a sum.
fn ends_phrase(letter: char) -> bool {
    r"\{}[]$&^_%=+<>".contains(letter)
}

/// The length of the command or the one sign that `text` starts with.
fn syntax_length(text: &str) -> usize {
    match text.strip_prefix('\\') {
        Some(name) => 1 + name.bytes().take_while(u8::is_ascii_alphabetic).count(),
        None => text.len().min(1),
    }
}

fn push_phrase(visual: &mut String, phrase: &str) {
    if !phrase.chars().any(|letter| bidi_class(letter) == BidiClass::R) {
        return visual.push_str(phrase);
    }
    // Spaces at its ends part it from its neighbours, which do not move.
    let words = phrase.trim();
    visual.push_str(&phrase[..phrase.len() - phrase.trim_start().len()]);
    let (levels, runs) =
        ParagraphBidiInfo::new(words, Some(Level::rtl())).visual_runs(0..words.len());
    for run in runs {
        if levels[run.start].is_rtl() {
            visual.extend(words[run].chars().rev().map(mirrored));
        } else {
            visual.push_str(&words[run]);
        }
    }
    visual.push_str(&phrase[phrase.trim_end().len()..]);
}

fn mirrored(letter: char) -> char {
    match letter {
        '(' => ')',
        ')' => '(',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::in_visual_order;

    #[test]
    fn phrases_are_turned_round_and_numbers_are_not() {
        for (source, visual) in [
            (r"\frac{a}{b} \\ \{x\}\", r"\frac{a}{b} \\ \{x\}\"),
            (r"5\text{ אב}", r"5\text{ בא}"),
            (r"\text{אב 12 (גד)}", r"\text{(דג) 12 בא}"),
            (r"אב = \alpha גד", r"בא = \alpha דג"),
        ] {
            assert_eq!(in_visual_order(source).unwrap(), visual);
        }
    }
}
