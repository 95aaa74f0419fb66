//! What the keys mean during a game, on Latin, Russian and Hebrew keyboards.

use games::contest::ShownCard;
use slint::SharedString;

use crate::quiz::words::label;
use crate::shell::{Handle, latin_key};

/// Each team's buzzer. None of them means anything else, so a team that presses too late does no harm.
pub(super) const BUZZERS: [char; 6] = ['Z', 'M', 'O', 'V', 'U', 'L'];

/// A key that means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Choice(usize),
    Digit(u32),
    Erase,
    Buzzer(usize),
    Reveal,
    Judge(bool),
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
            (key @ '0'..='9', _) => Self::Digit(key.to_digit(10)?),
            ('\u{8}', _) => Self::Erase,
            ('r', _) => Self::Reveal,
            ('y', _) => Self::Judge(true),
            ('n', _) => Self::Judge(false),
            ('p', _) => Self::Pass,
            ('x', _) => Self::Discard,
            ('t', _) => Self::EndCountdown,
            ('s', _) => Self::Scores,
            ('\n' | ' ', _) => Self::Proceed,
            (key, _) => {
                Self::Buzzer(BUZZERS.iter().position(|own| own.eq_ignore_ascii_case(&key))?)
            }
        })
    }

    /// The place of the choice on `card` that this key gives.
    pub(crate) fn place_on(self, card: &ShownCard) -> Option<usize> {
        (0..card.choices.len()).find(|&place| {
            let keys = [
                Self::Choice(place),
                Self::Digit(place as u32 + 1),
                Self::Lettered(label(card, place)),
            ];
            keys.contains(&self)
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
        assert_eq!(Shortcut::of("8", false), Some(Shortcut::Digit(8)));
        for key in ["z", "я", "ז"] {
            assert_eq!(Shortcut::of(key, true), Some(Shortcut::Undo), "{key}");
            assert_eq!(Shortcut::of(key, false), Some(Shortcut::Buzzer(0)), "{key}");
        }
        assert_eq!(Shortcut::of("c", true), None);
    }
}
