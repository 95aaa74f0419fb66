//! A small neural network that turns [`Inputs`] into the mover's expected score.
//!
//! It uses only addition, multiplication and division, in a fixed order, so it gives the same bits
//! on every processor.

use std::sync::LazyLock;

use super::features::{self, INPUTS, Inputs};
use crate::durak::{Move, Position};

const WIDE: usize = 96;
const NARROW: usize = 32;
/// Weights are stored as little-endian `i16`, in units of one over this.
const STORED_SCALE: f32 = 4096.0;

/// Learned by self-play. `cargo run --release -p games --example train` makes both files again.
pub(super) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));
/// The same, trained further against the habit of always playing the cheapest card.
pub(super) static LURING: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("luring.bin")));

/// Two hidden layers with rectified units, and a logistic output. Some input is always on, so the
/// first layer needs no bias.
pub(super) struct Network {
    first: Vec<[f32; WIDE]>,
    second: [[f32; NARROW]; WIDE],
    second_bias: [f32; NARROW],
    last: [f32; NARROW],
}

/// The values in the hidden layers and the output, for one set of inputs.
struct Pass {
    wide: [f32; WIDE],
    narrow: [f32; NARROW],
    score: f32,
}

impl Network {
    /// Takes the weights from `weight`, which is told how many inputs the unit has.
    pub(super) fn new(mut weight: impl FnMut(usize) -> f32) -> Self {
        use std::array::from_fn;
        Self {
            first: (0..INPUTS).map(|_| from_fn(|_| weight(INPUTS))).collect(),
            second: from_fn(|_| from_fn(|_| weight(WIDE))),
            second_bias: from_fn(|_| weight(INPUTS)),
            last: from_fn(|_| weight(NARROW)),
        }
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let stored = bytes.as_chunks().0.iter();
        let mut weights = stored.map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / STORED_SCALE);
        Self::new(|_| weights.next().unwrap_or_default())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let layers =
            [self.first.as_flattened(), self.second.as_flattened(), &self.second_bias, &self.last];
        let stored = |weight: &f32| ((weight * STORED_SCALE).round() as i16).to_le_bytes();
        layers.into_iter().flatten().flat_map(stored).collect()
    }

    /// The mover's expected score after `mv`, in a game of two.
    pub(super) fn rate(&self, position: &Position, mv: Move) -> f32 {
        self.score(&features::inputs(position, mv))
    }

    /// The best-rated of `moves`, with its rating.
    pub(super) fn best(&self, position: &Position, moves: &[Move]) -> (Move, f32) {
        let rated = moves.iter().map(|&mv| (mv, self.rate(position, mv)));
        rated.fold((Move::Pass, -1.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// The network's own move, without search.
    pub(super) fn choose(&self, position: &Position) -> Move {
        match &position.options()[..] {
            [only] => *only,
            moves => self.best(position, moves).0,
        }
    }

    pub(super) fn score(&self, inputs: &Inputs) -> f32 {
        self.forward(inputs).score
    }

    #[inline]
    fn forward(&self, inputs: &Inputs) -> Pass {
        let mut wide = [0.0; WIDE];
        for &input in inputs {
            add_scaled(&mut wide, &self.first[usize::from(input)], 1.0);
        }
        let mut narrow = self.second_bias;
        for unit in lit(&wide) {
            add_scaled(&mut narrow, &self.second[unit], wide[unit]);
        }
        let narrow = narrow.map(|value| value.max(0.0));
        Pass { wide, narrow, score: 1.0 / (1.0 + exp(-dot(&narrow, &self.last))) }
    }

    /// One step of gradient descent on the cross-entropy between the score and `target`.
    pub(super) fn learn(&mut self, inputs: &Inputs, target: f32, rate: f32) {
        let pass = self.forward(inputs);
        let step = rate * (target - pass.score);
        let narrow_step: [f32; NARROW] =
            std::array::from_fn(
                |unit| if pass.narrow[unit] > 0.0 { step * self.last[unit] } else { 0.0 },
            );
        add_scaled(&mut self.last, &pass.narrow, step);
        add_scaled(&mut self.second_bias, &narrow_step, 1.0);
        let mut wide_step = [0.0; WIDE];
        for unit in lit(&pass.wide) {
            wide_step[unit] = dot(&self.second[unit], &narrow_step);
            add_scaled(&mut self.second[unit], &narrow_step, pass.wide[unit]);
        }
        for &input in inputs {
            add_scaled(&mut self.first[usize::from(input)], &wide_step, 1.0);
        }
    }
}

/// The units above zero, found without a branch that the processor would guess wrongly half the time.
#[inline]
fn lit(layer: &[f32; WIDE]) -> impl Iterator<Item = usize> + use<> {
    let (mut units, mut count) = ([0u8; WIDE + 1], 0);
    for (unit, &value) in layer.iter().enumerate() {
        units[count] = unit as u8;
        count += usize::from(value > 0.0);
    }
    units.into_iter().take(count).map(usize::from)
}

#[inline]
fn add_scaled<const N: usize>(sum: &mut [f32; N], other: &[f32; N], factor: f32) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += other * factor;
    }
}

/// Sums in eight lanes, which the compiler may not do by itself with floats.
#[inline]
fn dot(a: &[f32; NARROW], b: &[f32; NARROW]) -> f32 {
    let mut lanes = [0.0; 8];
    for (index, (a, b)) in a.iter().zip(b).enumerate() {
        lanes[index % 8] += a * b;
    }
    lanes.iter().sum()
}

/// Close to `f32::exp`, whose last bits differ between platforms.
#[inline]
pub(super) fn exp(x: f32) -> f32 {
    (0..10).fold(1.0 + x.clamp(-30.0, 30.0) / 1024.0, |power, _| power * power)
}
