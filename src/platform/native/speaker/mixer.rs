//! Adds up the sounds that are playing, between the thread that makes them and the device.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The samples that are yet to be played. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Mixer(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    samples: VecDeque<f32>,
    unplugged: bool,
}

impl Mixer {
    /// Starts `samples` now, over whatever is playing.
    pub(super) fn add(&self, samples: &[f32]) {
        let queue = &mut self.lock().samples;
        queue.resize(queue.len().max(samples.len()), 0.0);
        for (queued, sample) in queue.iter_mut().zip(samples) {
            *queued += sample;
        }
    }

    /// Fills a device's buffer, whose frames have `channels` samples each.
    pub(super) fn fill(&self, buffer: &mut [f32], channels: usize) {
        let queue = &mut self.lock().samples;
        for frame in buffer.chunks_mut(channels) {
            // One sound passes almost unchanged; a pile of them is squeezed instead of clipped.
            let sample = queue.pop_front().map_or(0.0, f32::tanh);
            // Left and right come first. Surround speakers stay silent.
            for (channel, out) in frame.iter_mut().enumerate() {
                *out = if channel < 2 { sample } else { 0.0 };
            }
        }
    }

    /// How many samples are yet to be played.
    pub(super) fn remaining(&self) -> usize {
        self.lock().samples.len()
    }

    /// Notes that the device has gone, as when headphones are pulled out.
    pub(super) fn unplug(&self) {
        self.lock().unplugged = true;
    }

    pub(super) fn is_unplugged(&self) -> bool {
        self.lock().unplugged
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::Mixer;

    fn take<const N: usize>(mixer: &Mixer, channels: usize) -> [f32; N] {
        let mut buffer = [9.0; N];
        mixer.fill(&mut buffer, channels);
        buffer.map(|sample| (sample * 100.0).round())
    }

    #[test]
    fn a_later_sound_plays_over_the_rest_of_an_earlier_one() {
        let mixer = Mixer::default();
        mixer.add(&[0.01, 0.02, 0.03]);
        assert_eq!(take(&mixer, 1), [1.0]);
        mixer.add(&[0.1]);
        assert_eq!(take(&mixer, 1), [12.0, 3.0, 0.0]);
    }

    #[test]
    fn only_left_and_right_sound() {
        let mixer = Mixer::default();
        mixer.add(&[0.01, 0.02]);
        assert_eq!(take(&mixer, 3), [1.0, 1.0, 0.0, 2.0, 2.0, 0.0]);
    }

    #[test]
    fn a_pile_of_sounds_stays_in_range() {
        let mixer = Mixer::default();
        (0..50).for_each(|_| mixer.add(&[0.3, -0.3]));
        assert_eq!(take(&mixer, 1), [100.0, -100.0]);
    }
}
