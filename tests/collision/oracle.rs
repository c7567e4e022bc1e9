//! Slow, plain answers about triangles, in double precision.

use kerf::glam::{DVec3, Vec3};
use std::f64::consts::PI;

type Triangle = [DVec3; 3];

/// Triangles in nested balls.
pub struct Surface {
    center: DVec3,
    radius: f64,
    /// The sum of the triangles' areas along their normals.
    flux: DVec3,
    parts: Parts,
}

enum Parts {
    Triangles(Vec<(Triangle, [u32; 3])>),
    Halves(Box<[Surface; 2]>),
}

impl Surface {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let corners = |&ids: &[u32; 3]| (ids.map(|id| positions[id as usize].as_dvec3()), ids);
        Self::of(&mut triangles.iter().map(corners).collect::<Vec<_>>())
    }

    fn of(triangles: &mut [(Triangle, [u32; 3])]) -> Self {
        let points = || triangles.iter().flat_map(|triangle| triangle.0);
        let (low, high) =
            (points().fold(DVec3::MAX, DVec3::min), points().fold(DVec3::MIN, DVec3::max));
        let center = (low + high) / 2.0;
        let radius =
            points().map(|point| point.distance_squared(center)).fold(0.0, f64::max).sqrt();
        let flux = triangles.iter().map(|([a, b, c], _)| (b - a).cross(c - a) / 2.0).sum();
        let parts = if triangles.len() <= 6 {
            Parts::Triangles(triangles.to_vec())
        } else {
            let (axis, half) = ((high - low).max_position(), triangles.len() / 2);
            triangles.select_nth_unstable_by(half, |a, b| a.0[0][axis].total_cmp(&b.0[0][axis]));
            let (first, second) = triangles.split_at_mut(half);
            Parts::Halves(Box::new([Self::of(first), Self::of(second)]))
        };
        Self { center, radius, flux, parts }
    }

    /// The solid angle over 4π. Distant groups count as dipoles, which is right to about 0.1.
    pub fn winding_number(&self, point: DVec3) -> f64 {
        let way = self.center - point;
        if way.length() > 2.0 * self.radius {
            return self.flux.dot(way) / (4.0 * PI * way.length().powi(3));
        }
        match &self.parts {
            Parts::Halves(halves) => halves.iter().map(|half| half.winding_number(point)).sum(),
            Parts::Triangles(triangles) => {
                triangles
                    .iter()
                    .map(|(corners, _)| solid_angle(corners.map(|it| it - point)))
                    .sum::<f64>()
                    / (4.0 * PI)
            }
        }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.winding_number(point.as_dvec3()) > 0.5
    }

    fn for_each_near(
        &self,
        point: DVec3,
        radius: f64,
        visit: &mut impl FnMut(&Triangle, [u32; 3]),
    ) {
        if self.center.distance(point) <= self.radius + radius {
            match &self.parts {
                Parts::Halves(halves) => {
                    halves.iter().for_each(|it| it.for_each_near(point, radius, visit))
                }
                Parts::Triangles(triangles) => triangles.iter().for_each(|it| visit(&it.0, it.1)),
            }
        }
    }

    /// The distance to the surface, or `limit` if that is less.
    pub fn distance(&self, point: Vec3, limit: f64) -> f64 {
        let (point, mut least) = (point.as_dvec3(), limit);
        self.for_each_near(point, limit, &mut |triangle, _| {
            least = least.min(distance(triangle, point))
        });
        least
    }

    /// How deep the deepest point of any edge lies, sampled every `spacing`.
    pub fn deepest_edge(&self, positions: &[Vec3], triangles: &[[u32; 3]], spacing: f32) -> f64 {
        let mut deepest = 0.0f64;
        for [a, b] in
            edges(triangles).into_iter().map(|edge| edge.map(|end| positions[end as usize]))
        {
            let parts = (a.distance(b) / spacing).ceil().max(2.0);
            for point in (1..parts as u32).map(|part| a.lerp(b, part as f32 / parts)) {
                if self.contains(point) {
                    deepest = deepest.max(self.distance(point, 0.1));
                }
            }
        }
        deepest
    }
}

pub fn edges(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges: Vec<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// How many edges pass through a triangle that they share no vertex with.
pub fn crossing_edges(positions: &[Vec3], triangles: &[[u32; 3]]) -> usize {
    let surface = Surface::new(positions, triangles);
    let crosses = |edge: &[u32; 2]| {
        let ([p, q], mut found) = (edge.map(|end| positions[end as usize].as_dvec3()), false);
        surface.for_each_near((p + q) / 2.0, p.distance(q) / 2.0, &mut |&[a, b, c], ids| {
            let volume = |a: DVec3, b: DVec3, c: DVec3, d: DVec3| (b - a).cross(c - a).dot(d - a);
            let turns = [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)];
            found |= !edge.iter().any(|end| ids.contains(end))
                && volume(a, b, c, p) * volume(a, b, c, q) < 0.0
                && (turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0));
        });
        found
    };
    edges(triangles).into_iter().filter(crosses).count()
}

/// How many pairs of triangles without a common vertex pass through each other.
pub fn crossing_triangles(positions: &[Vec3], triangles: &[[u32; 3]]) -> usize {
    let corners = |ids: &[u32; 3]| ids.map(|id| positions[id as usize]);
    let longest = triangles.iter().map(corners).map(|[a, b, c]| a.distance(b).max(a.distance(c)));
    let reach = 2.0 * longest.fold(0.0, f32::max);
    let cross = |(at, first): (usize, &[u32; 3])| {
        let is_candidate = |second: &&[u32; 3]| {
            corners(first)[0].distance(corners(second)[0]) <= reach
                && !first.iter().any(|corner| second.contains(corner))
        };
        let others = triangles[..at].iter().filter(is_candidate);
        others.filter(|second| crossing_edges(positions, &[*first, **second]) > 0).count()
    };
    triangles.iter().enumerate().map(cross).sum()
}

fn solid_angle([a, b, c]: Triangle) -> f64 {
    let [x, y, z] = [a, b, c].map(DVec3::length);
    2.0 * a.dot(b.cross(c)).atan2(x * y * z + a.dot(b) * z + b.dot(c) * x + c.dot(a) * y)
}

fn distance(&[a, b, c]: &Triangle, point: DVec3) -> f64 {
    let (normal, sides) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if sides.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return normal.normalize().dot(point - a).abs();
    }
    let to_side = |(from, to): (DVec3, DVec3)| {
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    sides.map(to_side).into_iter().fold(f64::MAX, f64::min)
}
