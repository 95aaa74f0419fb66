//! What the keys mean during a game, on Latin, Russian and Hebrew keyboards.

use games::quiz::ShownCard;
use slint::SharedString;

use crate::quiz::words::label;
use crate::shell::{Handle, latin_key};

/// A key that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Choice(usize),
    /// The choice that is shown with this capital, if one is.
    Lettered(char),
    Pass,
    Discard,
    EndCountdown,
    Scores,
    Proceed,
    Undo,
}

impl Shortcut {
    fn of(text: &str, control: bool) -> Option<Self> {
        Some(match (latin_key(text).parse().ok()?, control) {
            ('z', true) => Self::Undo,
            (_, true) => return None,
            (key @ 'a'..='h', _) => Self::Lettered(key.to_ascii_uppercase()),
            (key @ '1'..='8', _) => Self::Choice(key as usize - '1' as usize),
            ('p', _) => Self::Pass,
            ('x', _) => Self::Discard,
            ('t', _) => Self::EndCountdown,
            ('s', _) => Self::Scores,
            ('\n' | ' ', _) => Self::Proceed,
            _ => return None,
        })
    }

    /// The place of the choice on `card` that this key gives.
    pub(crate) fn place_on(self, card: &ShownCard) -> Option<usize> {
        (0..card.choices.len()).find(|&place| {
            self == Self::Choice(place) || self == Self::Lettered(label(card, place))
        })
    }
}

/// A page's `key` callback, which hands shortcuts to `press` and rejects other keys.
pub(crate) fn callback<T: 'static>(
    this: &Handle<T>,
    press: fn(&mut T, Shortcut),
) -> impl Fn(SharedString, bool) -> bool + use<T> {
    let press = this.call1(press);
    move |text, control| Shortcut::of(&text, control).map(&press).is_some()
}

#[cfg(test)]
mod tests {
    use super::Shortcut;

    #[test]
    fn a_key_means_the_same_in_every_layout() {
        for key in ["h", "H", "Р", "י"] {
            assert_eq!(Shortcut::of(key, false), Some(Shortcut::Lettered('H')), "{key}");
        }
        assert_eq!(Shortcut::of("8", false), Some(Shortcut::Choice(7)));
        for key in ["z", "я", "ז"] {
            assert_eq!(Shortcut::of(key, true), Some(Shortcut::Undo), "{key}");
            assert_eq!(Shortcut::of(key, false), None, "{key}");
        }
        assert_eq!(Shortcut::of("c", true), None);
    }
}
