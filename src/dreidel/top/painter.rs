//! Projects and lights the top, as flat paths for Slint to fill from back to front.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt::Write;

use games::dreidel::Letter;
use slint::Color;

use super::look::{Look, Tint};
use super::motion::mix;
use super::shape::{BODY, Drawing, LETTERS, Part, Plate, SHOULDER, STEM, on_side};
use super::space::{Pose, Vector, vector};
use crate::ui::Facet;

/// The picture is a square of this size, in the paths' units.
const CANVAS: f32 = 1000.0;
/// The way to the light, which is above the player's left shoulder.
const LIGHT: Vector = vector(-0.42, -0.5, 0.76);

type Outline = Vec<[f32; 2]>;

/// The picture of the top in `pose`. An `israeli` one has Pe for Shin.
pub(in crate::dreidel) fn paint(pose: &Pose, look: &Look, israeli: bool) -> Vec<Facet> {
    let mut painter = Painter::new(pose, look);
    painter.shadow();
    painter.streaks(false);
    let stem_is_in_front = painter.faces_eye(vector(0.0, 0.0, SHOULDER), vector(0.0, 0.0, 1.0));
    if !stem_is_in_front {
        painter.solid(&STEM);
    }
    painter.solid(&BODY);
    for letter in Letter::ALL {
        painter.side(letter, &LETTERS[super::face(letter, israeli)]);
    }
    if stem_is_in_front {
        painter.solid(&STEM);
    }
    painter.streaks(true);
    painter.facets
}

struct Painter<'a> {
    pose: &'a Pose,
    look: &'a Look,
    /// Where the top's middle is in the room.
    middle: Vector,
    /// The point that the eye looks at, and how steeply it looks down.
    focus: Vector,
    elevation: f32,
    /// The part of the picture's width that one unit takes.
    zoom: f32,
    facets: Vec<Facet>,
}

impl<'a> Painter<'a> {
    const EYE_DISTANCE: f32 = 15.0;

    fn new(pose: &'a Pose, look: &'a Look) -> Self {
        let lowest = corners(&BODY).map(|corner| pose.orient(corner).z).fold(0.0, f32::min);
        // The eye leans over the table as the top goes down, as a player does to read the letter.
        let down = (pose.tilt / FRAC_PI_2).powi(2);
        Self {
            pose,
            look,
            middle: pose.place - vector(0.0, 0.0, lowest),
            focus: vector(0.0, 0.0, mix(2.25, 1.2, down)),
            elevation: mix(0.4, 1.16, down),
            zoom: mix(0.165, 0.195, down),
            facets: Vec::new(),
        }
    }

    fn in_room(&self, point: Vector) -> Vector {
        self.middle + self.pose.orient(point)
    }

    fn towards_eye(&self) -> Vector {
        vector(0.0, -1.0, 0.0).leaned(self.elevation)
    }

    fn project(&self, in_room: Vector) -> [f32; 2] {
        let seen = (in_room - self.focus).leaned(-self.elevation);
        let scale = self.zoom * CANVAS * Self::EYE_DISTANCE / (Self::EYE_DISTANCE + seen.y);
        [CANVAS / 2.0 + seen.x * scale, CANVAS / 2.0 - seen.z * scale]
    }

    fn outline(&self, points: impl Iterator<Item = Vector>) -> Outline {
        points.map(|point| self.project(self.in_room(point))).collect()
    }

    fn faces_eye(&self, point: Vector, normal: Vector) -> bool {
        let eye = self.focus + self.towards_eye() * Self::EYE_DISTANCE;
        self.pose.orient(normal).dot(eye - self.in_room(point)) > 0.0
    }

    /// `tint` as it looks on a surface that faces `normal`.
    fn lit(&self, tint: Tint, normal: Vector) -> Tint {
        let normal = self.pose.orient(normal);
        let light = (0.5 + 0.5 * normal.dot(LIGHT)).powf(1.3);
        let gloss = normal.dot((LIGHT + self.towards_eye()).unit()).max(0.0).powi(24);
        [0, 1, 2].map(|i| tint[i] * mix(self.look.shade[i], 1.08, light) + self.look.gloss * gloss)
    }

    /// Several faint shadows from lights a little apart make one soft shadow.
    fn shadow(&mut self) {
        for step in 0..5_u8 {
            let slant =
                vector(0.2, 0.22, -1.0) + vector(0.05, 0.0, 0.0).turned(f32::from(step) * 1.26);
            let cast = |plates| {
                let points = corners(plates).map(|corner| self.in_room(corner));
                hull(points.map(|point| self.project(point + slant * point.z)).collect())
            };
            self.fill(&[cast(&BODY), cast(&STEM)], [2.0, 3.0, 16.0], 0.13 * self.look.opacity);
        }
    }

    fn solid(&mut self, plates: &[Plate]) {
        // Smoothed edges leave hairlines between plates. This shows through them, not the table.
        let (look, opacity) = (self.look, self.look.opacity);
        let core = look.tint(Part::Side).map(|part| part * 0.72);
        self.fill(&[hull(self.outline(corners(plates)))], core, opacity);
        for Plate { corners, part } in plates {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[1]).unit();
            if self.faces_eye(corners[0], normal) {
                let tint = self.lit(look.tint(*part), normal);
                let opacity = if matches!(part, Part::Trim) { opacity.sqrt() } else { opacity };
                self.fill(&[self.outline(corners.iter().copied())], tint, opacity);
            }
        }
    }

    fn side(&mut self, letter: Letter, glyph: &Drawing) {
        // A side is one unit from the axis, so its middle is also its normal.
        let normal = on_side(letter, 50.0, 50.0);
        if !self.faces_eye(normal, normal) {
            return;
        }
        let Look { pattern: (pattern, paint, cover), inks, .. } = *self.look;
        let mut draw = |drawing: &Drawing, [right, down]: [f32; 2], tint, opacity| {
            let place = |&[x, y]: &[f32; 2]| on_side(letter, x + right, y + down);
            let outlines: Vec<_> =
                drawing.iter().map(|o| self.outline(o.iter().map(place))).collect();
            self.fill(&outlines, self.lit(tint, normal), opacity);
        };
        draw(&pattern.on(letter), [0.0; 2], paint, cover);
        // An edge below the letter makes a dark one look cut in, and a light one raised.
        let ink = inks[letter.index()];
        draw(
            glyph,
            [1.2, 1.8],
            if ink[1] < 128.0 { [255.0, 240.0, 205.0] } else { [20.0, 16.0, 40.0] },
            0.8,
        );
        draw(glyph, [0.0; 2], ink, 1.0);
    }

    /// Arcs of light that circle a fast top: their halves in front of it, or those behind.
    fn streaks(&mut self, in_front: bool) {
        let Pose { whirl, roll, .. } = *self.pose;
        if whirl.abs() < 0.02 {
            return;
        }
        for (height, radius, lag) in [(0.75, 1.75, 0.0), (-0.1, 1.95, 2.3), (-1.0, 1.6, 4.2)] {
            let start = if in_front { PI } else { 0.0 };
            let edge = |step: u8, side: f32| {
                let angle = start + PI * f32::from(step) / 20.0;
                let width = 0.05 * (angle - roll - lag).sin().max(0.0);
                let around = vector(radius, 0.0, side * width).turned(angle);
                self.project(self.in_room(vector(0.0, 0.0, height)) + around)
            };
            let arc = (0..=20).map(|s| edge(s, 1.0)).chain((0..=20).rev().map(|s| edge(s, -1.0)));
            self.fill(&[arc.collect()], [255.0, 236.0, 180.0], 0.55 * whirl.abs());
        }
    }

    fn fill(&mut self, outlines: &[Outline], tint: Tint, opacity: f32) {
        const MARGIN: f32 = 8.0;
        let mut commands = String::new();
        let (mut low, mut high) = ([f32::MAX; 2], [f32::MIN; 2]);
        for outline in outlines {
            for (index, &[x, y]) in outline.iter().enumerate() {
                let verb = if index == 0 { 'M' } else { 'L' };
                write!(commands, "{verb}{x:.1} {y:.1}").expect("a string takes any text");
                (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
            }
            commands.push('Z');
        }
        let [red, green, blue] = tint.map(|part| part as u8);
        self.facets.push(Facet {
            commands: commands.into(),
            tint: Color::from_argb_u8((opacity * 255.0) as u8, red, green, blue),
            left: low[0] - MARGIN,
            top: low[1] - MARGIN,
            width: high[0] - low[0] + 2.0 * MARGIN,
            height: high[1] - low[1] + 2.0 * MARGIN,
        });
    }
}

/// The corners of a solid. Each is the first corner of a plate, or a corner of the lid.
fn corners(plates: &[Plate]) -> impl Iterator<Item = Vector> {
    let lid = plates.last().into_iter().flat_map(|lid| &lid.corners);
    plates.iter().map(|plate| &plate.corners[0]).chain(lid).copied()
}

/// The convex hull, by Andrew's monotone chain.
fn hull(mut points: Outline) -> Outline {
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let mut hull = Outline::new();
    for _half in 0..2 {
        let mut chain = Outline::new();
        for &c in &points {
            while let [.., a, b] = chain[..]
                && (b[0] - a[0]) * (c[1] - a[1]) <= (b[1] - a[1]) * (c[0] - a[0])
            {
                chain.pop();
            }
            chain.push(c);
        }
        chain.pop();
        hull.append(&mut chain);
        points.reverse();
    }
    hull
}
