//! Tells a choice that is marked as right from one that only happens to stand out.

use crate::read::document::{BOLD, COLOURED, HIGHLIGHTED, ITALIC, Look, STARRED, UNDERLINED};

/// A choice as it was written.
pub(super) struct Offered<'a> {
    /// Its first line, whole.
    pub raw: &'a str,
    /// Boxes and bullets have none.
    pub label: Option<char>,
    pub is_bullet: bool,
    pub place: usize,
    pub text: String,
    pub is_ticked: bool,
    /// How its words look, and how its label does.
    pub looks: [Look; 2],
}

/// The words of a choice without a tick beside them, if they have one.
pub(super) fn unticked(text: &str) -> Option<&str> {
    const TICKS: [char; 4] = ['✓', '✔', '✅', '☑'];
    const WORDS: [&str; 9] = [
        "correct",
        "correct answer",
        "right answer",
        "correcta",
        "correta",
        "richtig",
        "верно",
        "правильный ответ",
        "נכון",
    ];
    let text = text.trim_end_matches(['\u{fe0f}', ' ']);
    let bracketed = || {
        let (words, remark) = text.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        WORDS.contains(&remark.to_lowercase().as_str()).then_some(words)
    };
    let words = text.strip_suffix(TICKS).or_else(|| text.strip_prefix(TICKS)).or_else(bracketed)?;
    Some(words.trim_start_matches('\u{fe0f}').trim()).filter(|words| !words.is_empty())
}

/// The words of a choice without a sign that it is wrong, which would give the right one away.
pub(super) fn uncrossed(text: &str) -> &str {
    const SIGNS: [&str; 8] =
        ["❌", "✗", "✘", "(incorrect)", "(Incorrect)", "(wrong)", "(Wrong)", "[incorrect]"];
    let words = SIGNS.iter().find_map(|sign| text.strip_suffix(sign).or(text.strip_prefix(sign)));
    words.map(str::trim).filter(|words| !words.is_empty()).unwrap_or(text)
}

/// The words of a choice without a star or a plus beside them, if they have one.
pub(super) fn unstarred(text: &str) -> Option<&str> {
    let words = match text.strip_prefix('*') {
        Some(rest) => rest.trim_matches('*'),
        None if text.ends_with('*') => text.trim_end_matches('*'),
        None => ["(*)", "(+)", " +"].iter().find_map(|mark| text.strip_suffix(mark))?,
    };
    Some(words.trim()).filter(|words| !words.is_empty())
}

/// The looks that a test uses for its right choices: those that set some choices apart in most of
/// its questions.
#[derive(Clone, Copy)]
pub(super) struct Marking {
    looks: [Look; 2],
    /// Whether there are enough questions to hold this against a written key.
    is_firm: bool,
}

impl Marking {
    pub fn of<'c, 'a: 'c>(questions: impl Iterator<Item = &'c [Offered<'a>]>) -> Self {
        let apart: Vec<_> = questions.filter(|choices| choices.len() > 1).map(apart).collect();
        let in_most = |part: usize, ways: Look| {
            apart.iter().filter(|looks| looks[part] & ways != 0).count() * 2 > apart.len()
        };
        let ways = [BOLD, UNDERLINED, HIGHLIGHTED, COLOURED, ITALIC, STARRED];
        let mut looks = [0, 1].map(|part| ways.into_iter().filter(|&way| in_most(part, way)).sum());
        // Several authors may each have had a way of their own.
        let usual = BOLD | UNDERLINED | HIGHLIGHTED | COLOURED | STARRED;
        if looks == [0, 0] && in_most(0, usual) {
            looks[0] = usual;
        }
        Self { looks, is_firm: apart.len() >= 3 }
    }

    /// The marking as it counts for a question that has a written key, or has none.
    pub fn beside_keys(self, is_keyed: bool) -> Self {
        if is_keyed && !self.is_firm { Self { looks: [0, 0], ..self } } else { self }
    }

    /// The places of the choices that are marked.
    pub fn marked(self, choices: &[Offered]) -> Vec<usize> {
        let apart = apart(choices);
        let is_marked = |choice: &&Offered| {
            (0..2).any(|part| choice.looks[part] & apart[part] & self.looks[part] != 0)
        };
        choices.iter().filter(is_marked).map(|choice| choice.place).collect()
    }

    /// A choice's words without a mark that would give it away.
    pub fn words<'c>(self, choice: &'c Offered) -> &'c str {
        let text = choice.text.trim();
        unstarred(text).filter(|_| self.looks[0] & choice.looks[0] & STARRED != 0).unwrap_or(text)
    }
}

/// The looks that some of a question's choices have, and not all.
pub(super) fn apart(choices: &[Offered]) -> [Look; 2] {
    [0, 1].map(|part| {
        let looks = choices.iter().map(|choice| choice.looks[part]);
        let (any, all) = looks.fold((0, Look::MAX), |(any, all), look| (any | look, all & look));
        any & !all
    })
}
