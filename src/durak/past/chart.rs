//! The line of a chart.

use slint::SharedString;

/// Path commands for a line through `points`, which run from 0 to 1 each way, from the left edge, and for the area under it.
pub(super) fn chart(points: &[(f32, f32)]) -> (SharedString, SharedString) {
    let (Some(&(_, first)), Some(&(end, _))) = (points.first(), points.last()) else {
        return Default::default();
    };
    let corner =
        |&(x, chance): &(f32, f32)| format!("{:.2} {:.2}", 100.0 * x, 100.0 - 100.0 * chance);
    let corners: Vec<_> = [(0.0, first)].iter().chain(points).map(corner).collect();
    let curve = format!("M {}", corners.join(" L "));
    (curve.as_str().into(), slint::format!("{curve} L {} L 0 100 Z", corner(&(end, 0.0))))
}
