//! The top as an object: its body, its stem and what is painted on its sides. Its axis is z.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;

use games::dreidel::Letter;

use super::space::{Vector, side_angle, vector};

#[derive(Clone, Copy)]
pub(super) enum Part {
    Side,
    End,
    Trim,
}

/// Where the stem meets the body.
pub(super) const SHOULDER: f32 = 1.08;

/// A flat piece of the surface, with its corners anticlockwise as seen from outside.
pub(super) struct Plate {
    pub corners: Vec<Vector>,
    pub part: Part,
}

/// A cube with bevelled edges, on a point. It is convex, so its plates never hide each other.
pub(super) static BODY: LazyLock<Vec<Plate>> = LazyLock::new(|| {
    let corner = [vector(1.0, 0.87, 0.0), vector(0.87, 1.0, 0.0)];
    let section = (0..4_u8).flat_map(|side| corner.map(|c| c.turned(f32::from(side) * FRAC_PI_2)));
    let profile = [
        (-2.25, 0.04, Part::Trim),
        (-1.95, 0.28, Part::End),
        (-1.1, 0.93, Part::Trim),
        (-0.96, 1.0, Part::Side),
        (0.96, 1.0, Part::Trim),
        (SHOULDER, 0.89, Part::End),
    ];
    solid(&section.collect::<Vec<_>>(), &profile)
});

/// A round peg with a trimmed end, convex too.
pub(super) static STEM: LazyLock<Vec<Plate>> = LazyLock::new(|| {
    let section = (0..16_u8).map(|step| vector(1.0, 0.0, 0.0).turned(f32::from(step) * TAU / 16.0));
    let profile = [(SHOULDER, 0.23, Part::Side), (2.3, 0.27, Part::Trim), (2.45, 0.17, Part::Trim)];
    solid(&section.collect::<Vec<_>>(), &profile)
});

/// Sweeps `section` up the axis. Each step of `profile` is a height, a size, and the part above it.
fn solid(section: &[Vector], profile: &[(f32, f32, Part)]) -> Vec<Plate> {
    let ring = |(z, size, _): (f32, f32, Part)| -> Vec<Vector> {
        section.iter().map(|&point| point * size + vector(0.0, 0.0, z)).collect()
    };
    let mut plates = Vec::new();
    for band in profile.windows(2) {
        let (low, high) = (ring(band[0]), ring(band[1]));
        plates.extend((0..section.len()).map(|this| {
            let next = (this + 1) % section.len();
            Plate { corners: vec![low[this], low[next], high[next], high[this]], part: band[0].2 }
        }));
    }
    plates.extend(profile.last().map(|&lid| Plate { corners: ring(lid), part: lid.2 }));
    plates
}

/// The point of `letter`'s side that shows the point `x`, `y` of a drawing 100 wide and high.
pub(super) fn on_side(letter: Letter, x: f32, y: f32) -> Vector {
    const SIZE: f32 = 1.62 / 100.0;
    vector((x - 50.0) * SIZE, -1.0, (50.0 - y) * SIZE).turned(side_angle(letter))
}

/// Closed outlines in a drawing 100 wide and high, made of straight lines.
pub(super) type Drawing = Vec<Vec<[f32; 2]>>;

/// Nun, Gimel, Hey, Shin and Pe.
pub(super) static LETTERS: LazyLock<[Drawing; 5]> = LazyLock::new(|| {
    [
        include_str!("../../../assets/art/letters/nun.svg"),
        include_str!("../../../assets/art/letters/gimel.svg"),
        include_str!("../../../assets/art/letters/hey.svg"),
        include_str!("../../../assets/art/letters/shin.svg"),
        include_str!("../../../assets/art/letters/pe.svg"),
    ]
    .map(outlines)
});

/// What a side has beside its letter.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Grain,
    Speckles,
    Frame,
    Beads,
}

impl Pattern {
    pub fn on(self, letter: Letter) -> Drawing {
        let dot = |[x, y]: [f32; 2], size: f32| {
            let rim = (0..6_u8).map(|step| (f32::from(step) * TAU / 6.0).sin_cos());
            Vec::from_iter(rim.map(|(sin, cos)| [x + size * cos, y + size * sin]))
        };
        let round_sides =
            |[x, y]: [f32; 2]| [[x, y], [100.0 - y, x], [100.0 - x, 100.0 - y], [y, 100.0 - x]];
        match self {
            Self::Grain => grain(letter),
            Self::Speckles => {
                // Steps of these two lengths spread dots evenly, with no rows.
                let speckle = |number: usize| {
                    let place =
                        [0.7549, 0.5698].map(|step| (number as f32 * step).fract() * 102.0 - 1.0);
                    dot(place, 0.9 + 0.5 * (number % 3) as f32)
                };
                (0..20).map(|number| speckle(number + 20 * letter.index())).collect()
            }
            Self::Frame => {
                let corners = [[0.0, 0.0], [100.0, 0.0], [97.5, 2.5], [2.5, 2.5]].map(round_sides);
                (0..4).map(|edge| corners.iter().map(|corner| corner[edge]).collect()).collect()
            }
            Self::Beads => {
                let beads =
                    (0..6_u8).flat_map(|step| round_sides([2.0 + 16.0 * f32::from(step), 2.0]));
                beads.map(|place| dot(place, 3.2)).collect()
            }
        }
    }
}

/// Thin, wavy streaks along a side, different on each.
fn grain(letter: Letter) -> Drawing {
    let streak = |number: u8| {
        let phase = f32::from(number) * 2.4 + letter.index() as f32 * 1.7;
        let edge = move |step: u8, side: f32| {
            let along = f32::from(step) / 6.0;
            let middle = 18.0 * f32::from(number) + 5.0 + 3.5 * (phase + 3.0 * along).sin();
            [middle + side * (1.1 + (2.0 * phase + 4.0 * along).sin()), 118.0 * along - 9.0]
        };
        (0..=6).map(|step| edge(step, -1.0)).chain((0..=6).rev().map(|s| edge(s, 1.0))).collect()
    };
    (0..6).map(streak).collect()
}

/// Reads the path of one of our letters, which use only absolute M, L, C and Z, set apart by spaces.
fn outlines(svg: &str) -> Drawing {
    let path =
        svg.split(" d=\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap_or_default();
    let outline = |commands: &str| {
        let mut points: Vec<[f32; 2]> = Vec::new();
        for command in commands.split(['M', 'L', 'C']) {
            let numbers: Vec<f32> = command.split_whitespace().flat_map(str::parse).collect();
            match (numbers.as_chunks().0, points.last()) {
                (&[end], _) => points.push(end),
                (&[a, b, end], Some(&start)) => points.extend(curve([start, a, b, end])),
                _ => {}
            }
        }
        points
    };
    path.split_terminator('Z').map(outline).collect()
}

/// Points along a cubic Bézier curve, without its start.
fn curve([a, b, c, d]: [[f32; 2]; 4]) -> [[f32; 2]; 5] {
    [0.2, 0.4, 0.6, 0.8, 1.0].map(|t: f32| {
        let s = 1.0 - t;
        [0, 1].map(|i| s * s * (s * a[i] + 3.0 * t * b[i]) + t * t * (3.0 * s * c[i] + t * d[i]))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_letter_is_read_from_its_picture() {
        assert_eq!(super::LETTERS.each_ref().map(Vec::len), [1, 1, 2, 1, 1]);
        assert!(super::LETTERS.iter().all(|letter| letter[0].len() > 30));
    }
}
