//! What each sound is made of. Pitches stay above 250 Hz, below which a phone's speaker is silent.

use std::f32::consts::{PI, TAU};

use super::Sound;
use super::track::{Timbre, Track};

const WOOD: Timbre = &[(1.0, 1.0), (2.3, 0.5), (4.1, 0.2)];
const METAL: Timbre = &[(1.0, 1.0), (1.73, 0.55), (2.33, 0.3)];
const CHIME: Timbre = &[(1.0, 1.0), (2.0, 0.3), (3.0, 0.1), (4.0, 0.05)];
const REED: Timbre = &[(1.0, 1.0), (2.0, 0.45), (3.0, 0.35), (5.0, 0.08)];

const SPIN_SECONDS: f32 = 2.0;

impl Sound {
    /// The sound as mono samples, `rate` of them to a second.
    pub(crate) fn samples(self, rate: u32) -> Vec<f32> {
        let (seconds, peak, compose): (_, _, fn(&mut Track)) = match self {
            Self::Whirr => (SPIN_SECONDS, 0.12, whirr),
            Self::Topple => (0.5, 0.3, topple),
            Self::Coins => (0.6, 0.16, coins),
            Self::Card => (0.14, 0.22, card),
            Self::Shuffle => (0.5, 0.15, shuffle),
            Self::Tick => (0.1, 0.2, |track| track.strike(0.0, WOOD, 1050.0, 0.014, 1.0)),
            Self::TimeUp => (1.0, 0.25, |track| tune(track, REED, &[0, 0, -5], 0.16, 0.16)),
            Self::Right => (0.8, 0.22, |track| tune(track, CHIME, &[10, 15], 0.1, 0.15)),
            Self::Wrong => (0.7, 0.2, |track| tune(track, REED, &[-5, -9], 0.17, 0.11)),
            Self::Fanfare => (1.5, 0.28, fanfare),
        };
        let mut track = Track::new(seconds, rate);
        compose(&mut track);
        track.finish(peak)
    }
}

/// The pitch so many semitones above concert A.
fn note(semitones: i8) -> f32 {
    440.0 * (f32::from(semitones) / 12.0).exp2()
}

fn tune(track: &mut Track, timbre: Timbre, notes: &[i8], beat: f32, decay: f32) {
    for (index, &semitones) in notes.iter().enumerate() {
        track.strike(index as f32 * beat, timbre, note(semitones), decay, 1.0);
    }
}

/// A hum and a hiss that sink, and wobble ever more slowly and widely, as the top loses speed.
fn whirr(track: &mut Track) {
    let loudness = |done: f32| {
        let turns = 34.0 * done - 12.0 * done * done;
        let wobble = 1.0 - (0.15 + 0.3 * done) * (1.0 + (TAU * turns).sin());
        (done * 25.0).min(1.0) * (1.0 - done).sqrt() * wobble
    };
    track.add(0.0, SPIN_SECONDS, |time| {
        let phase = TAU * (430.0 * time - 40.0 * time * time);
        0.25 * loudness(time / SPIN_SECONDS) * (phase.sin() + 0.3 * (2.0 * phase).sin())
    });
    track.rustle(0.0, SPIN_SECONDS, 900.0, loudness);
    track.strike(0.0, WOOD, 760.0, 0.012, 0.6);
}

/// Bounces that come sooner and softer each time.
fn topple(track: &mut Track) {
    let (mut time, mut gap, mut gain) = (0.0, 0.12, 1.0);
    for pitch in [520.0, 610.0, 540.0, 640.0, 570.0, 660.0] {
        track.strike(time, WOOD, pitch, 0.018, gain);
        track.rustle(time, 0.015, 1800.0, |done| gain * (PI * done).sin());
        time += gap;
        gap *= 0.72;
        gain *= 0.66;
    }
}

fn coins(track: &mut Track) {
    let clinks =
        [(0.0, 2350.0, 1.0), (0.07, 2790.0, 0.7), (0.16, 2090.0, 0.85), (0.21, 3130.0, 0.45)];
    for (time, pitch, gain) in clinks {
        track.strike(time, METAL, pitch, 0.07, gain);
    }
}

/// A slide over the felt, and a pat.
fn card(track: &mut Track) {
    track.rustle(0.0, 0.06, 2200.0, |done| 0.5 * (PI * done).sin());
    track.rustle(0.04, 0.06, 700.0, |done| 2.5 * (done * 20.0).min(1.0) * (1.0 - done).powi(4));
    track.strike(0.04, WOOD, 260.0, 0.012, 0.35);
}

fn shuffle(track: &mut Track) {
    let flicks = [(1900.0, 0.6), (2400.0, 0.8), (2100.0, 1.0), (2600.0, 0.8), (2000.0, 0.6)];
    for (index, (pitch, gain)) in flicks.into_iter().enumerate() {
        track.rustle(index as f32 * 0.085, 0.09, pitch, |done| gain * (PI * done.sqrt()).sin());
    }
}

/// C major, climbing, and then the whole chord.
fn fanfare(track: &mut Track) {
    tune(track, CHIME, &[3, 7, 10], 0.11, 0.13);
    for semitones in [3, 7, 10, 15] {
        track.strike(0.36, CHIME, note(semitones), 0.28, 0.55);
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::{self, *};

    const ALL: [Sound; 10] =
        [Whirr, Topple, Coins, Card, Shuffle, Tick, TimeUp, Right, Wrong, Fanfare];

    fn peak(samples: &[f32]) -> f32 {
        assert!(samples.iter().all(|sample| sample.is_finite()));
        samples.iter().fold(0.0, |most, sample| most.max(sample.abs()))
    }

    /// Checks every sound at a headset's, a desktop's and a studio's rate.
    fn each(check: impl Fn(&[f32], usize) -> bool) {
        for rate in [8_000, 44_100, 96_000] {
            for sound in ALL {
                assert!(check(&sound.samples(rate), rate as usize), "{sound:?} at {rate} Hz");
            }
        }
    }

    #[test]
    fn sounds_are_short() {
        each(|samples, rate| (rate / 20..=rate * 2).contains(&samples.len()));
    }

    #[test]
    fn sounds_are_quiet_but_heard() {
        each(|samples, _| (0.1..0.33).contains(&peak(samples)));
    }

    #[test]
    fn sounds_start_and_end_without_a_click() {
        each(|samples, rate| {
            let (start, end) = (&samples[..=rate / 8_000], &samples[samples.len() - rate / 200..]);
            samples[0] == 0.0 && peak(start) < 0.01 && peak(end) < 0.002
        });
    }

    #[test]
    fn sounds_have_no_offset_to_thump_a_speaker() {
        each(|samples, _| (samples.iter().sum::<f32>() / samples.len() as f32).abs() < 0.001);
    }
}
