//! Points in space, and the top's place among them.
//!
//! The table is the plane z = 0, with x to the right and y away from the player. The unit is half
//! the width of the top.

use std::f32::consts::FRAC_PI_2;
use std::ops::{Add, Mul, Sub};

use games::dreidel::Letter;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

pub(super) const fn vector(x: f32, y: f32, z: f32) -> Vector {
    Vector { x, y, z }
}

impl Vector {
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        let (a, b) = (self, other);
        vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }

    pub fn unit(self) -> Self {
        self * self.dot(self).sqrt().recip()
    }

    /// Turned anticlockwise about the z axis.
    pub fn turned(self, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        vector(self.x * cos - self.y * sin, self.x * sin + self.y * cos, self.z)
    }

    /// Turned about the x axis, so that what was up leans away from the player.
    pub fn leaned(self, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        vector(self.x, self.y * cos + self.z * sin, self.z * cos - self.y * sin)
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Vector {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        vector(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// How the top stands or lies at one instant. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::dreidel) struct Pose {
    /// Where its middle is on the table; z is the gap between the table and its lowest point.
    pub(super) place: Vector,
    /// The direction in which the stem leans: 0 is away from the player.
    pub(super) heading: f32,
    /// How far the stem leans: a right angle when the top lies.
    pub(super) tilt: f32,
    /// The turn about its own axis.
    pub(super) roll: f32,
    /// From 0 to 1: how much its speed blurs it. Negative for a clockwise spin.
    pub(super) whirl: f32,
}

impl Pose {
    /// On its point, as for a portrait.
    pub const STANDING: Self =
        Self { place: vector(0.0, 0.0, 0.0), heading: -1.3, tilt: 0.24, roll: 2.25, whirl: 0.0 };

    /// At rest with `letter` up.
    pub fn lying(letter: Letter) -> Self {
        Self { heading: -0.6, tilt: FRAC_PI_2, roll: -side_angle(letter), ..Self::STANDING }
    }

    /// Turns a direction on the top into a direction in the room.
    pub(super) fn orient(&self, direction: Vector) -> Vector {
        direction.turned(self.roll).leaned(self.tilt).turned(self.heading)
    }
}

/// How far round the top from Nun's side this letter's side is.
pub(super) fn side_angle(letter: Letter) -> f32 {
    -(letter.index() as f32) * FRAC_PI_2
}
