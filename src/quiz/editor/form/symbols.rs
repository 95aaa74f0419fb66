//! Puts a sign, or the LaTeX of a fraction or a root, at a field's cursor.

use std::ops::Range;

/// The signs that have a name in LaTeX, by which they go inside a formula.
const NAMED: [(&str, &str); 16] = [
    ("→", r"\rightarrow "),
    ("←", r"\leftarrow "),
    ("↔", r"\leftrightarrow "),
    ("⇌", r"\rightleftharpoons "),
    ("↑", r"\uparrow "),
    ("↓", r"\downarrow "),
    ("°", r"^\circ "),
    ("±", r"\pm "),
    ("×", r"\times "),
    ("÷", r"\div "),
    ("≤", r"\le "),
    ("≥", r"\ge "),
    ("≠", r"\ne "),
    ("≈", r"\approx "),
    ("π", r"\pi "),
    ("Δ", r"\Delta "),
];

/// `text` with `symbol` in the place of its selection, which has these `ends`, and the new selection.
///
/// A symbol in LaTeX has a sample in its first braces. That gives way to what was selected, or is
/// selected to be typed over.
pub(super) fn insert(text: &str, ends: [usize; 2], symbol: &str) -> (String, Range<usize>) {
    let [one, other] = ends.map(|end| text.floor_char_boundary(end));
    let (start, end) = (one.min(other), one.max(other));
    let (before, selected, after) = (&text[..start], &text[start..end], &text[end..]);
    let in_formula = ends_in_formula(before);
    let Some((head, (sample, tail))) =
        symbol.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)))
    else {
        let named = NAMED.iter().find(|(sign, _)| in_formula && *sign == symbol);
        let sign = named.map_or(symbol, |(_, name)| name);
        let cursor = start + sign.len();
        return ([before, sign, after].concat(), cursor..cursor);
    };
    let (open, close) = if in_formula { ("", "") } else { (r"\(", r"\)") };
    let inner = if selected.is_empty() { sample } else { selected };
    let front = [before, open, head, "{"].concat();
    let selection = front.len()..front.len() + inner.len();
    ([&front, inner, "}", tail, close, after].concat(), selection)
}

/// Whether a formula has been opened and not yet closed.
fn ends_in_formula(text: &str) -> bool {
    let is_open = |open, close| text.rfind(open) > text.rfind(close);
    is_open(r"\(", r"\)") || is_open(r"\[", r"\]") || text.matches("$$").count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::insert;

    #[test]
    fn a_sign_replaces_the_selection_and_goes_by_its_name_in_a_formula() {
        assert_eq!(insert("90 degrees", [10, 2], "°"), ("90°".into(), 4..4));
        assert_eq!(insert(r"\(2r\)", [3, 3], "π"), (r"\(2\pi r\)".into(), 7..7));
        assert_eq!(insert("я", [1, 99], "²"), ("²".into(), 2..2));
    }

    #[test]
    fn latex_takes_in_the_selection_and_opens_a_formula_only_where_there_is_none() {
        assert_eq!(insert("Is ", [3, 3], r"\frac{a}{b}"), (r"Is \(\frac{a}{b}\)".into(), 11..12));
        assert_eq!(insert("$$1+25$$", [4, 6], r"\sqrt{x}"), (r"$$1+\sqrt{25}$$".into(), 10..12));
    }
}
