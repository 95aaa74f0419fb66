//! The app's languages, and keeping text of one direction from disturbing the other.

use serde::{Deserialize, Serialize};
use slint::SharedString;

/// A language that Parlor speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// The language of the sources, and the fallback.
    #[serde(rename = "en")]
    English,
    /// Russian.
    #[serde(rename = "ru")]
    Russian,
    /// Hebrew, which mirrors the layout.
    #[serde(rename = "he")]
    Hebrew,
}

impl Language {
    /// All of them, in the order of the Settings screen.
    pub const ALL: [Self; 3] = [Self::English, Self::Russian, Self::Hebrew];

    /// The language for a system locale such as `ru_RU.UTF-8` or `he-IL`.
    pub(super) fn of_locale(locale: &str) -> Self {
        match locale.split(['-', '_', '.']).next().unwrap_or_default().to_lowercase().as_str() {
            "ru" => Self::Russian,
            // Older Android versions still use Hebrew's former code.
            "he" | "iw" => Self::Hebrew,
            _ => Self::English,
        }
    }

    /// Its folder in assets/translations.
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Russian => "ru",
            Self::Hebrew => "he",
        }
    }
}

/// Wraps a user's text in Unicode isolates, so that a Hebrew name cannot turn an English sentence
/// round, nor the reverse.
pub(crate) fn isolate(text: &str) -> SharedString {
    slint::format!("\u{2068}{text}\u{2069}")
}

#[cfg(test)]
mod tests {
    use super::Language::{self, *};

    #[test]
    fn locales_are_read_in_every_spelling() {
        let locales = ["ru_RU.UTF-8", "RU", "he-IL", "iw_IL", "de-DE", "rue", "C", ""];
        let expected = [Russian, Russian, Hebrew, Hebrew, English, English, English, English];
        assert_eq!(locales.map(Language::of_locale), expected);
    }
}
