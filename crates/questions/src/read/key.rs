//! Finds the choice that a key names, and decides how a whole column of keys is meant.

use std::collections::BTreeSet;

use super::collect::NO_SUCH_ANSWER;
use super::headings::{Heading, Role};
use super::options::KeyStyle;
use super::report::SkipReason;
use crate::words::{among, letter_place, loosen, narrow, number, only_char, truth};

/// A key and the choices it is about. Blank choices keep their places.
#[derive(Clone, Copy)]
pub(super) struct Keyed<'a> {
    pub key: &'a str,
    pub choices: &'a [&'a str],
}

/// A key that names a place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Letter(usize),
    Number(usize),
}

impl Mark {
    /// Reads `B`, `b)`, `(B)`, `2`, `2.0`, `Option B` and `answer_2`.
    fn parse(key: &str) -> Option<Self> {
        const LONGEST: usize = 40;
        let key = &*narrow(Some(key).filter(|key| key.len() <= LONGEST)?);
        let bare = key.trim_matches(|c: char| c.is_whitespace() || "()[].:'\"׳*".contains(c));
        if let Some(place) = only_char(bare).and_then(letter_place) {
            return Some(Self::Letter(place));
        }
        let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| bare.strip_suffix(zeros));
        let whole = whole.unwrap_or(bare);
        if whole.len() <= 2 && whole.bytes().all(|b| b.is_ascii_digit()) && !key.starts_with('.') {
            return whole.parse().ok().map(Self::Number);
        }
        if !bare.starts_with(char::is_alphabetic) {
            return None;
        }
        // Only a text that ends in a label can be a heading of one, and few do.
        let last = bare.chars().next_back()?;
        let has_word = bare.chars().filter(|c| c.is_alphabetic()).count() > 2;
        if !has_word || !last.is_ascii_digit() && letter_place(last).is_none() {
            return None;
        }
        let heading = Heading::parse(key).filter(|heading| heading.exact)?;
        let place =
            heading.place().filter(|_| matches!(heading.role, Role::Choice | Role::Answer))?;
        Some(if last.is_ascii_digit() { Self::Number(place) } else { Self::Letter(place) })
    }

    fn place(self, style: KeyStyle) -> Option<usize> {
        match (self, style) {
            (Self::Letter(place), KeyStyle::Letter) => Some(place),
            (Self::Number(number), KeyStyle::Number) => number.checked_sub(1),
            (Self::Number(number), KeyStyle::NumberFromZero) => Some(number),
            _ => None,
        }
    }
}

/// Whether a cell could be a letter or number key.
pub(super) fn is_mark(cell: &str) -> bool {
    Mark::parse(cell).is_some()
}

/// What a key says of a statement: a word for true or false, or its initial.
pub(super) fn stated_truth(key: &str) -> Option<bool> {
    match key {
        "T" | "t" | "V" | "v" | "W" | "w" => Some(true),
        "F" | "f" => Some(false),
        _ => truth(key),
    }
}

/// What the key of a row that is known to be true/false says, which may be a number or "yes".
pub(super) fn judgement(key: &str) -> Option<bool> {
    stated_truth(key).or_else(|| flag(key).filter(|_| !key.eq_ignore_ascii_case("x")))
}

/// What a cell beside a choice says of it.
pub(super) fn flag(cell: &str) -> Option<bool> {
    let word = cell.to_lowercase();
    let yes = among("1 x ✓ ✔ yes correct sí si ja oui sim да כן", &word).then_some(true);
    yes.or(among("0 no incorrect nein non não нет לא", &word).then_some(false))
        .or_else(|| truth(cell))
}

/// Splits `B) Paris` into its label and its text.
pub(super) fn split_label(text: &str) -> Option<(char, &str)> {
    let mut chars = text.strip_prefix(['(', '[', '（']).unwrap_or(text).chars();
    let label = chars.next().filter(|&c| c.is_ascii_digit() || letter_place(c).is_some())?;
    let rest = chars.as_str();
    let after = match rest.strip_prefix(" -").or_else(|| rest.strip_prefix(" –")) {
        Some(after) => after.strip_prefix(' ')?,
        None => rest
            .trim_start_matches([' ', '׳'])
            .strip_prefix([')', '.', ':', ']', '）', '．', '、'])?,
    };
    let is_decimal = label.is_ascii_digit() && after.starts_with(|c: char| c.is_ascii_digit());
    let after = after.strip_prefix(')').filter(|_| rest.starts_with('.')).unwrap_or(after);
    (!is_decimal).then_some((label, after.trim()))
}

impl Keyed<'_> {
    /// The place of the right choice if keys are written in `style`.
    pub fn resolve(self, style: KeyStyle) -> Result<usize, SkipReason> {
        if self.key.is_empty() && style != KeyStyle::FirstChoice {
            return Err(SkipReason::NoKey);
        }
        // A key that spells out its answer is clear in any column, unless it could be a place.
        let spelt_out = || {
            let is_initial = stated_truth(self.key).is_some();
            let could_be_place = is_mark(self.key) && !is_initial || self.lists_several();
            self.by_text().filter(|_| !could_be_place)
        };
        self.strictly(style).or_else(spelt_out).ok_or_else(|| {
            if self.lists_several() { SkipReason::SeveralRight } else { NO_SUCH_ANSWER }
        })
    }

    fn strictly(self, style: KeyStyle) -> Option<usize> {
        let place = match style {
            KeyStyle::Text => self.by_text(),
            KeyStyle::FirstChoice => Some(0),
            _ => {
                Mark::parse(self.key).map_or_else(|| self.by_both(style), |mark| mark.place(style))
            }
        };
        place.filter(|&place| self.choices.get(place).is_some_and(|choice| !choice.is_empty()))
    }

    /// The choice that the key spells, if as a place in `style` it names another one.
    pub fn rival(self, style: KeyStyle) -> Option<usize> {
        let is_spelt = |&choice: &&str| {
            choice == self.key || matches!(self.key, "0" | "1") && truth(choice) == flag(self.key)
        };
        let spelt = self.choices.iter().position(is_spelt)?;
        let place = Mark::parse(self.key).and_then(|_| self.strictly(style))?;
        (!is_spelt(&self.choices[place])).then_some(spelt)
    }

    /// A key such as `B) Paris`, whose label and text must agree.
    fn by_both(self, style: KeyStyle) -> Option<usize> {
        let (label, rest) = self.key.split_once([' ', ')', '.'])?;
        let place = Mark::parse(label)?.place(style)?;
        let choice = loosen(self.choices.get(place)?);
        let rest = rest.trim_start();
        let undashed = rest.strip_prefix("- ").or_else(|| rest.strip_prefix("– "));
        let unbracketed = rest.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let mut texts = [Some(rest), undashed, unbracketed].into_iter().flatten();
        texts.any(|text| loosen(text) == choice).then_some(place)
    }

    /// Compares ever more loosely, and stops at the first way that matches anything.
    pub fn by_text(self) -> Option<usize> {
        if self.key.is_empty() {
            return None;
        }
        if let Some(place) = self.choices.iter().position(|&choice| choice == self.key) {
            return Some(place);
        }
        let (loose, amount, says) = (loosen(self.key), amount(self.key), stated_truth(self.key));
        // Beside the choices true and false, 1 and 0 may be those words.
        let says = says.or_else(|| flag(self.key).filter(|_| matches!(self.key, "0" | "1")));
        let ways: [&dyn Fn(&str) -> bool; 4] = [
            &|choice| loosen(choice) == loose,
            &|choice| split_label(choice).is_some_and(|(_, text)| loosen(text) == loose),
            &|choice| amount.is_some() && self::amount(choice) == amount,
            &|choice| says.is_some() && truth(choice) == says,
        ];
        let matches = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.choices.len()).filter(|&place| same(self.choices[place])).collect()
        };
        match ways.into_iter().map(matches).find(|places| !places.is_empty())?[..] {
            [place] => Some(place),
            _ => None,
        }
    }

    /// Whether the key is like `1,3`, `A and C` or `AC`.
    pub fn lists_several(self) -> bool {
        let parts = self.key.split([',', ';', '/', '|', '&', '+', ' ', '.']);
        let is_part = |part: &&str| !part.is_empty() && !among("and y und et и", part);
        let parts: Vec<&str> = parts.filter(is_part).take(self.choices.len() + 1).collect();
        let in_range = |part: &&str| match Mark::parse(part) {
            Some(Mark::Letter(place)) => place < self.choices.len(),
            Some(Mark::Number(number)) => number <= self.choices.len(),
            None => false,
        };
        let run = self.key.len() > 1
            && self.key.bytes().is_sorted_by(|a, b| a < b)
            && self.key.bytes().all(|b| b >= b'A' && usize::from(b - b'A') < self.choices.len());
        run || parts.len() > 1 && parts.iter().all(in_range)
    }
}

/// The number in a cell, whatever format shows it: a key of 0.25 names the choice 1/4 or 25%.
fn amount(cell: &str) -> Option<f64> {
    if let Some(share) = cell.strip_suffix('%') {
        return number(share).map(|share| share / 100.0);
    }
    if let Some((above, below)) = cell.split_once('/') {
        return Some(number(above)? / number(below)?);
    }
    number(cell).or_else(|| number(&cell.strip_prefix(['$', '£'])?.replace(',', "")))
}

/// Whether some key of a column that is written in `style` could as well be the answer itself.
pub(super) fn is_contested(column: &[Keyed], style: KeyStyle) -> bool {
    /// Answers are often small numbers, so this many keys that can only be places settle it.
    const PROOF: usize = 10;
    let is_only_place = |row: &&Keyed| row.strictly(style).is_some() && row.by_text().is_none();
    column.iter().any(|row| row.rival(style).is_some())
        && (style == KeyStyle::Letter
            || column.iter().filter(is_only_place).nth(PROOF - 1).is_none())
}

/// How a column of keys can be meant.
pub(super) struct Keying {
    /// One style if the column is clear, several if it is not.
    pub styles: Vec<KeyStyle>,
    /// How many keys name a choice in the best of them.
    pub fitting: usize,
    /// The places that they name in the first of them.
    pub named: BTreeSet<usize>,
}

impl Keying {
    /// Whether the keys are numbers that count the choices.
    pub fn counts(&self) -> bool {
        matches!(self.styles[..], [KeyStyle::Number | KeyStyle::NumberFromZero, ..])
    }

    pub fn is_text(&self) -> bool {
        self.styles == [KeyStyle::Text]
    }
}

/// Decides by which style explains most of a column. `hint` is what its heading says.
pub(super) fn decide(column: &[Keyed], hint: Option<KeyStyle>) -> Keying {
    use KeyStyle::{Letter, Number, NumberFromZero, Text};
    let places = |style| column.iter().map(|row| row.strictly(style)).collect::<Vec<_>>();
    let readings = [Letter, Number, NumberFromZero, Text].map(|style| (style, places(style)));
    let [letter, one, zero, text] = readings.each_ref().map(|(_, p)| p.iter().flatten().count());

    // Only a 0, or a key as high as the last choice, tells the two ways of counting apart.
    let only = |these: &[Option<usize>], those: &[Option<usize>]| {
        these.iter().zip(those).filter(|(this, that)| this.is_some() && that.is_none()).count()
    };
    let zeros = column.iter().filter(|row| Mark::parse(row.key) == Some(Mark::Number(0))).count();
    let tops = only(&readings[1].1, &readings[2].1);
    // A rare 0 may stand for "no key", unless many rows never name their last choice.
    let is_habit = zeros * 10 >= zero || tops == 0 && zero >= 20;
    let (from_one, from_zero) = match hint {
        Some(Number) if zeros <= 1 || tops >= zeros => (true, false),
        Some(NumberFromZero) if tops == 0 => (zeros == 0, true),
        _ if tops >= zeros => (true, false),
        _ if zeros >= 2 && zeros >= 5 * tops && is_habit && hint != Some(Number) => (false, true),
        _ => (true, true),
    };
    let numbers = usize::max(one * usize::from(from_one), zero * usize::from(from_zero));
    let best = letter.max(numbers).max(text);
    let rivals = [
        letter == best,
        numbers == best && from_one,
        numbers == best && from_zero,
        // Chance does not put nearly every key among its choices; a typing slip can spoil one.
        text * 10 >= best * 9,
    ];
    let mut rivals: Vec<_> = readings.iter().zip(rivals).filter(|r| r.1).map(|r| r.0).collect();

    if let Some(hinted) = hint.filter(|&hint| hint != NumberFromZero)
        && rivals.iter().any(|(style, _)| *style == hinted)
    {
        rivals
            .retain(|(style, _)| *style == hinted || (hinted, *style) == (Number, NumberFromZero));
    }
    let agree = |a: &[Option<usize>], b: &[Option<usize>]| {
        a.iter().zip(b).all(|(a, b)| a.is_none() || b.is_none() || a == b)
    };
    if rivals.iter().all(|(_, places)| agree(places, &rivals[0].1)) {
        rivals.truncate(1);
    }
    let named = rivals.iter().take(1).flat_map(|(_, places)| places).flatten().copied().collect();
    Keying { styles: rivals.iter().map(|(style, _)| *style).collect(), fitting: best, named }
}

/// The answer that every one of `styles` gives.
pub(super) fn agreed(row: Keyed, styles: &[KeyStyle]) -> Result<usize, SkipReason> {
    let mut answers = styles.iter().map(|&style| row.resolve(style));
    let first = answers.next().unwrap_or(Err(SkipReason::NoKey));
    if answers.all(|answer| answer == first) { first } else { Err(SkipReason::AmbiguousKey) }
}

/// Cyrillic В is third in its alphabet but looks like B. This gives the one of the two that cannot
/// be trusted among `letters`, the keys and labels of a sheet or question.
pub(super) fn false_friend(letters: impl Iterator<Item = char>) -> Option<char> {
    let letters: String = letters.flat_map(char::to_lowercase).collect();
    match (letters.contains(['б', 'г']), letters.contains(['c', 'd', 'с'])) {
        (false, true) => Some('в'),
        (true, false) => Some('b'),
        _ => None,
    }
}

/// Whether a key is the letter that [`false_friend`] warned of.
pub(super) fn is_letter(key: &str, letter: Option<char>) -> bool {
    letter.is_some() && only_char(&key.trim_end_matches([')', '.']).to_lowercase()) == letter
}
