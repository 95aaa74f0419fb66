//! What the tops are made of. It changes how they are drawn, and nothing else.

use super::shape::{Part, Pattern};

/// Red, green and blue, from 0 to 255.
pub(super) type Tint = [f32; 3];

pub(in crate::dreidel) struct Look {
    /// The sides and the stem, the cone and the lid, and the edges and tips.
    parts: [Tint; 3],
    /// The paint of Nun, Gimel, Hey and Shin or Pe.
    pub(super) inks: [Tint; 4],
    /// How much of each colour is left in the shade.
    pub(super) shade: [f32; 3],
    pub(super) gloss: f32,
    pub(super) opacity: f32,
    /// What lies under the letters, with its paint and opacity.
    pub(super) pattern: (Pattern, Tint, f32),
}

const BRASS: Tint = [232.0, 178.0, 62.0];
const WHITE: Tint = [255.0; 3];
const COBALT: Tint = [24.0, 52.0, 150.0];

const WOOD: Look = Look {
    parts: [[244.0, 200.0, 136.0], [204.0, 140.0, 80.0], BRASS],
    inks: [[24.0, 52.0, 140.0], [168.0, 28.0, 36.0], [14.0, 98.0, 62.0], [96.0, 36.0, 132.0]],
    // Wood in shade turns red-brown, not grey.
    shade: [0.44, 0.33, 0.28],
    gloss: 22.0,
    opacity: 1.0,
    pattern: (Pattern::Grain, [150.0, 88.0, 36.0], 0.13),
};
const CLAY: Look = Look {
    parts: [[222.0, 134.0, 88.0], [196.0, 108.0, 68.0], [206.0, 118.0, 76.0]],
    inks: [[66.0, 24.0, 14.0]; 4],
    gloss: 0.0,
    pattern: (Pattern::Speckles, [90.0, 40.0, 20.0], 0.3),
    ..WOOD
};
const SILVER: Look = Look {
    parts: [[214.0, 221.0, 232.0], [170.0, 180.0, 198.0], [246.0, 249.0, 255.0]],
    inks: [[30.0, 38.0, 64.0]; 4],
    shade: [0.3, 0.33, 0.42],
    gloss: 70.0,
    pattern: (Pattern::Frame, [90.0, 100.0, 125.0], 0.6),
    ..WOOD
};
const GLASS: Look = Look {
    parts: [[130.0, 220.0, 245.0], [90.0, 180.0, 235.0], [235.0, 252.0, 255.0]],
    inks: [WHITE; 4],
    shade: [0.5, 0.62, 0.8],
    gloss: 90.0,
    opacity: 0.36,
    pattern: (Pattern::Speckles, WHITE, 0.5),
};
const PAINTED: Look = Look {
    parts: [[206.0, 44.0, 58.0], [30.0, 150.0, 120.0], [255.0, 214.0, 70.0]],
    inks: [[255.0, 246.0, 214.0]; 4],
    pattern: (Pattern::Beads, [255.0, 214.0, 70.0], 1.0),
    ..WOOD
};
const CHOCOLATE: Look = Look {
    parts: [[128.0, 76.0, 48.0], [96.0, 54.0, 34.0], [240.0, 220.0, 186.0]],
    inks: [[255.0, 240.0, 210.0]; 4],
    pattern: (Pattern::Frame, [50.0, 24.0, 12.0], 0.55),
    ..WOOD
};
const PORCELAIN: Look = Look {
    parts: [[250.0, 250.0, 246.0], [236.0, 240.0, 248.0], [60.0, 100.0, 210.0]],
    inks: [COBALT; 4],
    shade: [0.5, 0.53, 0.62],
    gloss: 30.0,
    pattern: (Pattern::Beads, COBALT, 0.8),
    ..WOOD
};
const STARRY: Look = Look {
    parts: [[104.0, 62.0, 190.0], [70.0, 40.0, 150.0], BRASS],
    inks: [[255.0, 224.0, 120.0]; 4],
    pattern: (Pattern::Speckles, WHITE, 0.95),
    ..SILVER
};
const GOLD: Look = Look {
    parts: [[255.0, 204.0, 66.0], [226.0, 160.0, 36.0], [255.0, 240.0, 170.0]],
    inks: [[124.0, 20.0, 34.0]; 4],
    gloss: 80.0,
    pattern: (Pattern::Frame, [160.0, 96.0, 10.0], 0.7),
    ..WOOD
};

impl Look {
    /// The top that is always there, and then each night's.
    pub const ALL: &[Self; 9] =
        &[WOOD, CLAY, SILVER, GLASS, PAINTED, CHOCOLATE, PORCELAIN, STARRY, GOLD];

    pub fn numbered(number: u8) -> &'static Self {
        Self::ALL.get(usize::from(number)).unwrap_or(&Self::ALL[0])
    }

    pub(super) fn tint(&self, part: Part) -> Tint {
        self.parts[part as usize]
    }
}
