//! Writes sub- and superscripts in plain text.

use crate::words::among;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Script {
    Sub,
    Super,
}

impl Script {
    /// `text` in small letters, or as `^(text)` where Unicode has none.
    pub fn write(self, text: &str) -> String {
        let (usual, small, sign) = match self {
            Self::Sub => ("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", '_'),
            Self::Super => ("0123456789+-−–=()nixy", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱˣʸ", '^'),
        };
        let shrink = |c| usual.chars().position(|u| u == c).and_then(|at| small.chars().nth(at));
        let inner = text.trim();
        let mut written = match inner.chars().map(shrink).collect::<Option<String>>() {
            Some(small) => small,
            None if self == Self::Super && among("st nd rd th er re ® ™ °", inner) => {
                inner.into()
            }
            None if inner.chars().count() == 1 => format!("{sign}{inner}"),
            None => format!("{sign}({inner})"),
        };
        written.extend(text.ends_with(' ').then_some(' '));
        written
    }
}
