//! The synthesiser: a stretch of silence that notes, knocks and rustles are added to.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Seconds that a struck note takes to rise. An instant start would be heard as a click.
const ATTACK: f32 = 0.002;
/// Seconds over which the end of a track fades out.
const RELEASE: f32 = 0.03;

/// How a struck thing rings: its partials, as multiples of its pitch, each with its loudness.
pub(super) type Timbre = &'static [(f32, f32)];

/// Mono samples in the making. Times are in seconds, pitches in hertz.
pub(super) struct Track {
    samples: Vec<f32>,
    rate: f32,
    noise: StdRng,
}

impl Track {
    pub(super) fn new(seconds: f32, rate: u32) -> Self {
        let rate = rate as f32;
        Self {
            samples: vec![0.0; (seconds * rate) as usize],
            rate,
            noise: StdRng::seed_from_u64(0),
        }
    }

    /// Adds `wave`, a function of the time since `start`, for `length` or to the end of the track.
    pub(super) fn add(&mut self, start: f32, length: f32, wave: impl FnMut(f32) -> f32) {
        mix(&mut self.samples, self.rate, start, length, wave);
    }

    /// Strikes a note that falls to about a third in `decay`. Higher partials die sooner.
    pub(super) fn strike(&mut self, start: f32, timbre: Timbre, pitch: f32, decay: f32, gain: f32) {
        for &(multiple, share) in timbre {
            let (pitch, decay) = (pitch * multiple, decay / multiple.sqrt());
            // Above half the rate, a partial would fold back as a false low note.
            if pitch < self.rate / 2.0 {
                self.add(start, 8.0 * decay, |time| {
                    let envelope = (time / ATTACK).min(1.0) * (-time / decay).exp();
                    gain * share * envelope * (TAU * pitch * time).sin()
                });
            }
        }
    }

    /// Adds noise around `pitch`, whose loudness follows `envelope` from 0 to 1 over `length`.
    pub(super) fn rustle(
        &mut self,
        start: f32,
        length: f32,
        pitch: f32,
        envelope: impl Fn(f32) -> f32,
    ) {
        // White noise through a state-variable band-pass filter, which is stable while `step` < 1.
        let step = (2.0 * (PI * pitch / self.rate).sin()).min(0.9);
        let (mut low, mut band) = (0.0, 0.0);
        // A higher rate spreads the noise over more frequencies and leaves less of it in the band.
        let level = (self.rate / 48_000.0).sqrt();
        mix(&mut self.samples, self.rate, start, length, |time| {
            low += step * band;
            band += step * (self.noise.random_range(-level..level) - low - 0.8 * band);
            band * envelope(time / length)
        });
    }

    /// The samples, faded at both ends and scaled so that the loudest is `peak`.
    pub(super) fn finish(mut self, peak: f32) -> Vec<f32> {
        let last = self.samples.len().saturating_sub(1);
        for (index, sample) in self.samples.iter_mut().enumerate() {
            let (gone, left) = (index as f32 / self.rate, (last - index) as f32 / self.rate);
            *sample *= (gone / ATTACK).min(left / RELEASE).min(1.0);
        }
        let loudest = self.samples.iter().fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        self.samples.into_iter().map(|sample| sample * peak / loudest).collect()
    }
}

fn mix(samples: &mut [f32], rate: f32, start: f32, length: f32, mut wave: impl FnMut(f32) -> f32) {
    let span = samples.iter_mut().skip((start * rate) as usize).take((length * rate) as usize);
    for (index, sample) in span.enumerate() {
        *sample += wave(index as f32 / rate);
    }
}
