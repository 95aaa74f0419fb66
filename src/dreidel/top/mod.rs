//! The spinning top: how it moves, what shape it has, and how that looks from the player's chair.

mod look;
mod motion;
mod painter;
mod shape;
mod space;

use games::dreidel::Letter;

pub(super) use look::Look;
pub(super) use motion::{Flick, Spin};
pub(super) use painter::paint;
pub(super) use space::Pose;

/// Which of the five pictures and names is `letter`'s: Nun, Gimel, Hey, Shin or, in Israel, Pe.
pub(super) fn face(letter: Letter, israeli: bool) -> usize {
    letter.index() + usize::from(israeli && letter == Letter::Shin)
}
