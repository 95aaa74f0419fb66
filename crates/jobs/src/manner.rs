//! What a question has in common on the screen and on paper: the way it reads, and its choices' labels.

/// Whether a letter is Hebrew or Arabic.
pub fn is_rtl(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// Whether most words are Hebrew or Arabic, the first counting double. A lone Latin letter is a
/// label or a variable, and no word. `None` if there are no words.
pub fn reads_rtl(text: &str) -> Option<bool> {
    let is_word =
        |word: &&str| word.contains(is_rtl) || word.matches(char::is_alphabetic).count() > 1;
    let words = text.split_whitespace().filter(is_word);
    let mut votes = words.map(|word| if word.contains(is_rtl) { 1 } else { -1 });
    Some(2 * votes.next()? + votes.sum::<i32>() >= 0)
}

/// What a class calls these choices: letters, or numbers where the choices are letters themselves, as
/// vitamins and blood groups are. Choices that name each other keep their letters.
pub fn labels(choices: &[String]) -> impl Iterator<Item = char> + use<> {
    let is_letter = |choice: &String| {
        let name = choice.trim_end_matches(|sign: char| !sign.is_alphabetic());
        matches!(name.to_uppercase().parse(), Ok('A'..='H' | 'А' | 'В' | 'С' | 'Е' | 'Н'))
    };
    let is_short = |choice: &String| choice.split_whitespace().nth(2).is_none();
    let is_numbered = choices.iter().any(is_letter) && choices.iter().all(is_short);
    (if is_numbered { '1' } else { 'A' }..).take(choices.len())
}
