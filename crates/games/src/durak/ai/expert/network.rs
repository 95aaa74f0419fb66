//! A small neural network that turns [`Inputs`] into the mover's expected score.
//!
//! Its hidden layers are integers, which are fast in vectors and the same on every processor.

use std::sync::LazyLock;

use super::Opponent;
use super::features::{HEADS, INPUTS, Inputs};
use crate::durak::{Move, Position};

pub(super) const WIDE: usize = 128;
pub(super) const NARROW: usize = 32;
/// Weights and the first layer's values are in units of one over this.
pub(super) const SCALE: f32 = 1024.0;
/// The first layer is summed in parts of this many units, which fit in the registers.
pub(super) const PART: usize = 64;

/// Learned by self-play. `cargo run --release -p games --example train` makes the file again.
pub(super) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// Two hidden layers with rectified units, and a logistic output. Some input is always on, so the
/// first layer needs no bias.
pub(super) struct Layers<T> {
    pub(super) first: Vec<Row<T>>,
    pub(super) heads: Vec<Head<T>>,
}

/// One weight for each unit of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<T>(pub(super) [T; WIDE]);

/// The upper layers for one kind of position.
#[derive(Clone)]
pub(super) struct Head<T> {
    pub(super) second: [Row<T>; NARROW],
    pub(super) bias: [T; NARROW],
    pub(super) last: [T; NARROW],
}

impl<T: Copy> Layers<T> {
    /// Takes the weights from `weight`, which is told how many inputs the unit has.
    pub(super) fn new(mut weight: impl FnMut(usize) -> T) -> Self {
        use std::array::from_fn;
        let first = (0..INPUTS).map(|_| Row(from_fn(|_| weight(INPUTS)))).collect();
        let head = |_| Head {
            second: from_fn(|_| Row(from_fn(|_| weight(WIDE)))),
            bias: from_fn(|_| weight(INPUTS)),
            last: from_fn(|_| weight(NARROW)),
        };
        Self { first, heads: (0..HEADS).map(head).collect() }
    }

    /// In the order of [`Layers::new`].
    pub(super) fn weights(&self) -> impl Iterator<Item = T> {
        let of_head = |head: &Head<T>| {
            head.second.into_iter().flat_map(|row| row.0).chain(head.bias).chain(head.last)
        };
        self.first.iter().flat_map(|row| row.0).chain(self.heads.iter().flat_map(of_head))
    }
}

pub(super) type Network = Layers<i16>;

impl Network {
    /// The file has every weight's low byte and then every high one, which compresses better. The
    /// sign is in the lowest bit.
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let (low, high) = bytes.split_at(bytes.len() / 2);
        let mut stored = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
        Self::new(|_| stored.next().map_or(0, |bits| (bits >> 1) as i16 ^ -((bits & 1) as i16)))
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let stored = || self.weights().map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
        stored().map(|[low, _]| low).chain(stored().map(|[_, high]| high)).collect()
    }

    pub(super) fn score(&self, inputs: &Inputs) -> f32 {
        let mut wide = Row([0i16; WIDE]);
        for (part, values) in wide.0.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
            let mut sums = [0i16; PART];
            for &input in inputs.on() {
                let weights = &self.first[usize::from(input)].0.as_chunks::<PART>().0[part];
                for unit in 0..PART {
                    sums[unit] = sums[unit].saturating_add(weights[unit]);
                }
            }
            *values = sums.map(|sum| sum.max(0));
        }
        let head = &self.heads[inputs.head];
        let unit = |unit: usize| {
            let sum = dot(&wide, &head.second[unit]) / SCALE as i32 + i32::from(head.bias[unit]);
            i64::from(sum.max(0)) * i64::from(head.last[unit])
        };
        logistic((0..NARROW).map(unit).sum::<i64>() as f32 / (SCALE * SCALE))
    }
}

#[inline(never)]
fn dot(a: &Row<i16>, b: &Row<i16>) -> i32 {
    let products = a.0.iter().zip(&b.0).map(|(&a, &b)| i32::from(a).wrapping_mul(b.into()));
    products.fold(0, i32::wrapping_add)
}

/// Asks a network about moves against one kind of opponent, and counts that work.
pub(super) struct Rater<'a> {
    network: &'a Network,
    opponent: Opponent,
    inputs: Inputs,
    pub(super) ratings: usize,
}

impl Rater<'static> {
    pub(super) fn trained(opponent: Opponent) -> Self {
        Self::new(&TRAINED, opponent)
    }
}

impl<'a> Rater<'a> {
    pub(super) fn new(network: &'a Network, opponent: Opponent) -> Self {
        Self { network, opponent, inputs: Inputs::NONE, ratings: 0 }
    }

    pub(super) fn opponent(&self) -> Opponent {
        self.opponent
    }

    /// The mover's expected score after `mv`.
    pub(super) fn rate(&mut self, position: &Position, mv: Move) -> f32 {
        self.ratings += 1;
        self.inputs.describe(position, mv, self.opponent);
        self.network.score(&self.inputs)
    }

    /// What the network was told for the last rating.
    pub(super) fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The best-rated of `moves`, with its rating.
    pub(super) fn best(&mut self, position: &Position, moves: &[Move]) -> (Move, f32) {
        let rated = moves.iter().map(|&mv| (mv, self.rate(position, mv)));
        rated.fold((Move::Pass, -1.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// The network's own move, without search.
    pub(super) fn choose(&mut self, position: &Position) -> Move {
        match &position.options()[..] {
            [only] => *only,
            moves => self.best(position, moves).0,
        }
    }
}

pub(super) fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

/// Close to `f32::exp`, whose last bits differ between platforms.
#[inline]
pub(super) fn exp(x: f32) -> f32 {
    (0..10).fold(1.0 + x.clamp(-30.0, 30.0) / 1024.0, |power, _| power * power)
}
