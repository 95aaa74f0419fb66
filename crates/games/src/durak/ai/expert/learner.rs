//! The network in floating point, as it learns. Sums are made in a fixed order, so that a run can be
//! repeated.

use rand::RngExt;

use super::features::Inputs;
use super::network::{Layers, NARROW, Network, PART, Row, SCALE, WIDE, logistic};
use crate::durak::ai::Dice;

const LANES: usize = 16;
/// The upper layers are touched by every example, so they take smaller steps.
const UPPER_RATE: f32 = 0.25;

pub(super) type Learner = Layers<f32>;

impl Learner {
    pub(super) fn untrained(dice: &mut Dice) -> Self {
        let mut learner =
            Self::new(|inputs| dice.random_range(-1.0..1.0) * (6.0 / inputs as f32).sqrt());
        // Heads that start alike ask the first layer for the same things.
        let first = learner.heads[0].clone();
        learner.heads.fill(first);
        learner
    }

    pub(super) fn rounded(&self) -> Network {
        let mut network = Network::new(|_| 0);
        self.round_into(&mut network);
        network
    }

    pub(super) fn round_into(&self, network: &mut Network) {
        for (rounded, row) in network.first.iter_mut().zip(&self.first) {
            round(&mut rounded.0, &row.0);
        }
        for (rounded, head) in network.heads.iter_mut().zip(&self.heads) {
            for (rounded, row) in rounded.second.iter_mut().zip(&head.second) {
                round(&mut rounded.0, &row.0);
            }
            round(&mut rounded.bias, &head.bias);
            round(&mut rounded.last, &head.last);
        }
    }

    /// Shrinks the first layer, so that an input which is seldom or never on says nothing.
    pub(super) fn forget(&mut self, share: f32) {
        for row in &mut self.first {
            row.0.iter_mut().for_each(|weight| *weight *= 1.0 - share);
        }
    }

    /// One step of gradient descent on the cross-entropy between the score and `target`.
    pub(super) fn learn(&mut self, inputs: &Inputs, target: f32, rate: f32) {
        let wide = self.first_layer(inputs);
        let head = &mut self.heads[inputs.head];
        let narrow: [f32; NARROW] =
            std::array::from_fn(|unit| (dot(&wide, &head.second[unit]) + head.bias[unit]).max(0.0));
        let score = logistic(narrow.iter().zip(head.last).map(|(value, last)| value * last).sum());
        let step = rate * (target - score);

        let mut wide_step = [0.0; WIDE];
        for unit in (0..NARROW).filter(|&unit| narrow[unit] > 0.0) {
            let unit_step = step * head.last[unit];
            add_scaled(&mut wide_step, &head.second[unit].0, unit_step);
            add_scaled(&mut head.second[unit].0, &wide.0, UPPER_RATE * unit_step);
            head.bias[unit] += UPPER_RATE * unit_step;
        }
        add_scaled(&mut head.last, &narrow, UPPER_RATE * step);
        for (step, value) in wide_step.iter_mut().zip(wide.0) {
            *step = if value > 0.0 { *step } else { 0.0 };
        }
        for &input in inputs.on() {
            add_scaled(&mut self.first[usize::from(input)].0, &wide_step, 1.0);
        }
    }

    fn first_layer(&self, inputs: &Inputs) -> Row<f32> {
        let mut wide = Row([0.0; WIDE]);
        for (part, values) in wide.0.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
            let mut sums = [0.0; PART];
            for &input in inputs.on() {
                add_scaled(&mut sums, &self.first[usize::from(input)].0.as_chunks().0[part], 1.0);
            }
            *values = sums.map(|sum| sum.max(0.0));
        }
        wide
    }
}

#[inline]
fn round<const N: usize>(rounded: &mut [i16; N], weights: &[f32; N]) {
    // Added to this, a small number lands in the low bits as a rounded integer. Unlike `as`, that
    // works on whole vectors.
    const SHIFT: f32 = (3 << 22) as f32;
    for (rounded, weight) in rounded.iter_mut().zip(weights) {
        *rounded = (weight * SCALE + SHIFT).to_bits() as i16;
    }
}

#[inline]
fn add_scaled<const N: usize>(sum: &mut [f32; N], other: &[f32; N], factor: f32) {
    for (sum, other) in sum.iter_mut().zip(other) {
        *sum += other * factor;
    }
}

/// Sums in lanes, which the compiler may not do by itself with floats.
#[inline]
fn dot(a: &Row<f32>, b: &Row<f32>) -> f32 {
    let mut lanes = [0.0; LANES];
    for (a, b) in a.0.as_chunks::<LANES>().0.iter().zip(b.0.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}
