//! The four-sided top and its letters.

use std::fmt;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// A side of the dreidel. The order is that of the spin-off: Nun is highest.
///
/// ```
/// use games::dreidel::Letter;
///
/// assert!(Letter::Nun > Letter::Gimel && Letter::Hey > Letter::Shin);
/// assert_eq!(Letter::Gimel.to_string(), "Gimel");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Letter {
    /// ש: put in. An Israeli dreidel shows פ, Pe, on this side.
    Shin,
    /// ה: take half the pot.
    Hey,
    /// ג: take the whole pot.
    Gimel,
    /// נ: nothing happens.
    Nun,
}

impl Letter {
    /// The letters as they are read: *Nes Gadol Haya Sham*.
    pub const ALL: [Self; 4] = [Self::Nun, Self::Gimel, Self::Hey, Self::Shin];

    /// Its place in [`Letter::ALL`].
    pub fn index(self) -> usize {
        Self::Nun as usize - self as usize
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nun => "Nun",
            Self::Gimel => "Gimel",
            Self::Hey => "Hey",
            Self::Shin => "Shin",
        })
    }
}

/// A fair top. Only a spin changes the side that is up.
///
/// ```
/// let mut dreidel = games::dreidel::Dreidel::new();
/// let letter = dreidel.spin(&mut rand::rng());
/// assert_eq!(dreidel.face(), letter);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dreidel {
    face: Letter,
}

impl Dreidel {
    /// A dreidel that lies with Nun up.
    pub fn new() -> Self {
        Self { face: Letter::Nun }
    }

    /// Spins it, and returns the letter that ends up on top.
    pub fn spin(&mut self, rng: &mut impl Rng) -> Letter {
        self.face = Letter::ALL[rng.random_range(0..Letter::ALL.len())];
        self.face
    }

    /// The letter on top.
    pub fn face(&self) -> Letter {
        self.face
    }
}

impl Default for Dreidel {
    fn default() -> Self {
        Self::new()
    }
}
