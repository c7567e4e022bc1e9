//! Fuses edges that lie on each other, as the walls of parts that an artist pushed together do.
//!
//! Such edges cross back and forth by rounding, and no region between them can be traced. This
//! is only for outlines of surfaces that are not closed: it moves edges onto other points.

use glam::Vec2;

/// What counts as one place, as a fraction of the outline's size.
const TOLERANCE: f32 = 5e-5;
/// An edge looks at no more points than this. It bounds the work on shredded meshes.
const REACH: usize = 2048;

/// Joins points that are at one place, and parts each edge at the points that lie on it.
pub(super) fn fuse(edges: &[[u32; 2]], places: &[Vec2]) -> Vec<[u32; 2]> {
    let place = |point: u32| places[point as usize];
    let mut points = edges.as_flattened().to_vec();
    points.sort_unstable_by(|&a, &b| place(a).x.total_cmp(&place(b).x).then(a.cmp(&b)));
    points.dedup();
    let grow =
        |(min, max): (Vec2, Vec2), &point: &u32| (min.min(place(point)), max.max(place(point)));
    let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), grow);
    let tolerance = TOLERANCE * (max - min).max_element();

    let (mut kept, mut stand_ins) = (Vec::new(), vec![0; places.len()]);
    for point in points {
        let is_in_range = |other: &&u32| place(point).x - place(**other).x <= tolerance;
        let mut near = kept.iter().rev().take(REACH).take_while(is_in_range);
        let twin = near.find(|&&other| place(point).distance(place(other)) <= tolerance).copied();
        stand_ins[point as usize] = twin.unwrap_or(point);
        kept.extend(twin.is_none().then_some(point));
    }

    let (mut fused, mut stops) = (Vec::with_capacity(edges.len()), Vec::new());
    for edge in edges {
        let [from, to] = edge.map(|point| stand_ins[point as usize]);
        let (start, along) = (place(from), place(to) - place(from));
        let rank = |x: f32| kept.partition_point(|&point| place(point).x < x);
        let range =
            rank(start.x.min(place(to).x) - tolerance)..rank(start.x.max(place(to).x) + tolerance);
        stops.extend([(0.0, from), (1.0, to)]);
        for &point in kept[range].iter().take(REACH) {
            let offset = place(point) - start;
            let t = offset.dot(along) / along.length_squared();
            if t > 0.0 && t < 1.0 && offset.distance(along * t) <= tolerance {
                stops.push((t, point));
            }
        }
        stops.sort_by(|a: &(f32, u32), b| a.0.total_cmp(&b.0));
        fused.extend(stops.windows(2).map(|pair| [pair[0].1, pair[1].1]).filter(|[a, b]| a != b));
        stops.clear();
    }
    fused
}
