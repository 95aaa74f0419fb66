//! Players' names and emblems: putting right what was typed.

use games::dreidel::Player;

use crate::shell::tidy_name;

/// How many emblems there are.
const EMBLEMS: u8 = 12;
/// The most characters in a name.
pub(crate) const LONGEST: usize = 16;

/// The player's emblem, as an index that is valid even for a hand-edited file.
pub(crate) fn emblem(player: &Player) -> i32 {
    (player.emblem % EMBLEMS).into()
}

/// The first emblem from `wanted` on that none of `others` has.
pub(crate) fn free_emblem(wanted: u8, others: &[Player]) -> u8 {
    let wanted = wanted % EMBLEMS;
    let is_free = |&free: &u8| others.iter().all(|other| emblem(other) != i32::from(free));
    (wanted..EMBLEMS).chain(0..wanted).find(is_free).unwrap_or(wanted)
}

pub(crate) fn are_alike(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// `typed` on one line, short enough for a purse, and unlike the names of `others`. It may be empty.
pub(crate) fn tidy(typed: &str, others: &[Player]) -> String {
    let cut = |length| tidy_name(typed, length);
    let is_taken = |name: &str| !name.is_empty() && others.iter().any(|o| are_alike(&o.name, name));
    let mut name = cut(LONGEST);
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        let suffix = format!(" {number}");
        name = cut(LONGEST - suffix.len()) + &suffix;
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_put_right_once_and_then_left_alone() {
        let others = ["Ana", "Ana 2", "Bartholomew Cubb", ""].map(|name| Player::new(name, 0));
        for (typed, tidied) in [
            ("  Ben \n Gold ", "Ben Gold"),
            (" \u{202e}", ""),
            ("ANA", "ANA 3"),
            ("Bartholomew Cubbins", "Bartholomew Cu 2"),
            ("סבתא רבקה", "סבתא רבקה"),
        ] {
            assert_eq!(tidy(typed, &others), tidied);
            assert_eq!(tidy(tidied, &others), tidied);
        }
    }
}
