//! One spin as a function of time: up, whirl, wobble, topple, teeter on an edge, rest.
//!
//! It is choreographed rather than simulated, because it has to end on a letter chosen beforehand.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::time::Duration;

use games::dreidel::Letter;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::space::{Pose, Vector, vector};

// Moments, as parts of the whole spin.
const UPRIGHT: f32 = 0.08;
const FALLS: f32 = 0.48;
const LANDS: f32 = 0.58;
const TEETERS: f32 = 0.62;
const TIPS: f32 = 0.9;
const LIES: f32 = 0.955;

/// How a finger moved across the top, in parts of the table's size. A tap is no movement.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Flick {
    pub right: f32,
    pub down: f32,
}

impl Flick {
    /// No further than across the table, whatever another device has said.
    pub fn within_reach(self) -> Self {
        Self { right: self.right.clamp(-1.0, 1.0), down: self.down.clamp(-1.0, 1.0) }
    }
}

/// A spin from one pose to rest.
#[derive(Clone, Debug)]
pub(in crate::dreidel) struct Spin {
    from: Pose,
    /// Its angles count whole turns too.
    to: Pose,
    duration: Duration,
    /// 1 for anticlockwise, -1 for clockwise.
    sense: f32,
    /// How far it strays in mid-spin.
    drift: Vector,
    /// The size and the starting angle of the loops in which it wanders.
    loops: (f32, f32),
    /// The tilt from which it can no longer recover.
    last_tilt: f32,
    /// The roll at which it stands on the edge between its letter and one beside that.
    edge: f32,
}

impl Spin {
    /// A spin that ends with `letter` up. `flick` and `rng` decide only how it gets there.
    pub fn new(from: Pose, letter: Letter, flick: Flick, rng: &mut impl Rng) -> Self {
        let force = (flick.right.hypot(flick.down) * 2.0).min(1.0);
        let anticlockwise = if flick.right.abs() > 0.05 { flick.right > 0.0 } else { rng.random() };
        let sense = if anticlockwise { 1.0 } else { -1.0 };
        let mut about = |middle: f32, spread: f32| middle + rng.random_range(-spread..spread);
        // The angle that looks like `end` and is nearest to `turns` beyond `start`.
        let wind = |start: f32, turns: f32, end: f32| {
            end + TAU * ((start - end) / TAU + sense * turns).round()
        };
        let from = Pose { heading: from.heading % TAU, roll: from.roll % TAU, ..from };
        let rest = Pose::lying(letter);
        // The stem ends up pointing away, to one side or the other, so that the letter can be read.
        let heading = about(0.58, 0.19).copysign(about(0.0, 1.0));
        let to = Pose {
            place: vector(about(0.0, 0.35), about(0.0, 0.2), 0.0),
            heading: wind(from.heading, about(2.3, 0.4), heading),
            roll: wind(from.roll, about(5.0, 0.6) + 1.5 * force, rest.roll),
            ..rest
        };
        let push = vector(flick.right.clamp(-0.4, 0.4), -flick.down.clamp(-0.3, 0.3), 0.0);
        Self {
            // Either neighbour is as likely, so the teetering tells nothing of which side will be up.
            edge: to.roll + FRAC_PI_4.copysign(about(0.0, 1.0)),
            from,
            to,
            duration: Duration::from_secs_f32(about(2.9, 0.12) + 0.2 * force),
            sense,
            drift: push * 1.8 + vector(about(0.0, 0.45), about(0.0, 0.3), 0.0),
            loops: (about(0.45, 0.15), about(0.0, PI)),
            last_tilt: about(0.52, 0.08),
        }
    }

    /// When it is at rest.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// When its side hits the table.
    pub fn lands_after(&self) -> Duration {
        self.duration.mul_f32(LIES)
    }

    /// The pose when `elapsed` has passed.
    pub fn pose(&self, elapsed: Duration) -> Pose {
        let time = elapsed.div_duration_f32(self.duration);
        if time >= 1.0 {
            return self.to;
        }
        let speed = part(time, 0.0, UPRIGHT) * (1.0 - part(time, 0.15, FALLS));
        let travelled = part(time, 0.0, TEETERS + 0.08);
        Pose {
            place: self.place(travelled),
            heading: mix(self.from.heading, self.to.heading, smooth(travelled.powf(1.25))),
            tilt: self.tilt(time),
            roll: self.roll(time),
            whirl: self.sense * speed,
        }
    }

    fn roll(&self, time: f32) -> f32 {
        // Friction slows it from the start.
        let rolled = 1.0 - (1.0 - part(time, 0.0, TEETERS + 0.03)).powf(1.6);
        let teetered = part(time, TEETERS, TIPS);
        let sway = 0.5 * (teetered * 1.5 * TAU).sin() * (1.0 - 0.6 * teetered);
        let settled = part(time, LIES, 1.0);
        let tipped = part(time, TIPS, LIES).powi(2) - 0.14 * (settled * PI).sin();
        mix(self.from.roll, self.edge, rolled)
            + self.sense * sway
            + (self.to.roll - self.edge) * tipped
    }

    fn tilt(&self, time: f32) -> f32 {
        const STEADY: f32 = 0.05;
        if time < UPRIGHT {
            mix(self.from.tilt, STEADY, smooth(time / UPRIGHT))
        } else if time < FALLS {
            let tired = part(time, UPRIGHT, FALLS);
            let nod = 0.05 * tired * (tired * 4.0 * TAU).sin();
            mix(STEADY, self.last_tilt, tired * tired) + nod
        } else if time < LANDS {
            let fallen = part(time, FALLS, LANDS);
            mix(self.last_tilt, FRAC_PI_2, 0.3 * fallen + 0.7 * fallen * fallen)
        } else {
            let settled = part(time, LANDS, LANDS + 0.1);
            FRAC_PI_2 - 0.26 * (settled * TAU).sin().abs() * (1.0 - settled).powi(2)
        }
    }

    fn place(&self, time: f32) -> Vector {
        let (size, angle) = self.loops;
        let astray = (PI * time).sin().powi(2);
        let around = vector(size, 0.0, 0.0).turned(angle + self.sense * 1.4 * TAU * time);
        let hop = 0.45 * (PI * part(time, 0.0, 0.15)).sin().max(0.0);
        self.from.place
            + (self.to.place - self.from.place) * smooth(time)
            + (self.drift + around) * astray
            + vector(0.0, 0.0, hop)
    }
}

/// How far `time` is on the way from `start` to `end`, from 0 to 1.
fn part(time: f32, start: f32, end: f32) -> f32 {
    ((time - start) / (end - start)).clamp(0.0, 1.0)
}

fn smooth(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

pub(super) fn mix(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::super::shape::on_side;
    use super::*;

    /// Each spin starts where the one before ended.
    fn spins(count: usize) -> impl Iterator<Item = (Letter, Spin)> {
        let mut rng = StdRng::seed_from_u64(1);
        let mut pose = Pose::STANDING;
        (0..count).map(move |_| {
            let letter = games::dreidel::Dreidel::new().spin(&mut rng);
            let [right, down] = [(); 2].map(|()| rng.random_range(-1.0_f32..1.0).powi(5));
            let spin = Spin::new(pose, letter, Flick { right, down }, &mut rng);
            pose = spin.pose(spin.duration());
            (letter, spin)
        })
    }

    #[test]
    fn the_side_that_is_up_at_rest_is_the_letter_scored() {
        for (letter, spin) in spins(10_000) {
            let rest = spin.pose(spin.duration());
            let middle = rest.orient(on_side(letter, 50.0, 50.0));
            assert!(middle.z > 0.999, "{letter} is not up: {rest:?}");
            let upright = rest.orient(on_side(letter, 50.0, 0.0)) - middle;
            assert!(upright.unit().y > 0.7, "{letter} cannot be read: {rest:?}");
        }
    }

    #[test]
    fn it_teeters_between_its_letter_and_another_and_the_way_it_leans_tells_nothing() {
        let mut told = 0;
        for (letter, spin) in spins(4_000) {
            let uppermost = |time| {
                let pose = spin.pose(spin.duration().mul_f32(mix(TEETERS, TIPS, time)));
                let height = |side| pose.orient(on_side(side, 50.0, 50.0)).z;
                Letter::ALL.into_iter().max_by(|&a, &b| height(a).total_cmp(&height(b))).unwrap()
            };
            let [before, last] = [0.5, 0.83].map(uppermost);
            assert!(before != last && [before, last].contains(&letter));
            told += usize::from(last == letter);
        }
        assert!((1_900..2_100).contains(&told), "{told}");
    }

    #[test]
    fn a_spin_lasts_about_three_seconds_and_never_jumps() {
        let mut ends = Vec::new();
        for (_, spin) in spins(100) {
            assert!((2.7..3.3).contains(&spin.duration().as_secs_f32()));
            let stem = |ms| {
                let pose = spin.pose(Duration::from_millis(ms));
                pose.place + pose.orient(vector(1.0, 0.0, 1.0))
            };
            for step in (0..3_300).step_by(2).map(|ms| stem(ms + 2) - stem(ms)) {
                assert!(step.dot(step).sqrt() < 0.13, "{step:?}");
            }
            assert!(!ends.contains(&spin.to), "two spins were alike");
            ends.push(spin.to);
        }
    }
}
