//! What the keys mean during a game, on Latin, Russian and Hebrew keyboards.

use slint::SharedString;

use crate::shell::{Handle, latin_key};

/// A key that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Choice(usize),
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
            (key @ 'a'..='h', _) => Self::Choice(key as usize - 'a' as usize),
            (key @ '1'..='8', _) => Self::Choice(key as usize - '1' as usize),
            ('p', _) => Self::Pass,
            ('x', _) => Self::Discard,
            ('t', _) => Self::EndCountdown,
            ('s', _) => Self::Scores,
            ('\n' | ' ', _) => Self::Proceed,
            _ => return None,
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
        for key in ["h", "H", "Р", "י", "8"] {
            assert_eq!(Shortcut::of(key, false), Some(Shortcut::Choice(7)), "{key}");
        }
        for key in ["z", "я", "ז"] {
            assert_eq!(Shortcut::of(key, true), Some(Shortcut::Undo), "{key}");
            assert_eq!(Shortcut::of(key, false), None, "{key}");
        }
        assert_eq!(Shortcut::of("c", true), None);
    }
}
